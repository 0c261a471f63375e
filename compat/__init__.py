"""Keeps the import paths of earlier releases working. Nothing here loads until one is used."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A module that has moved, and where its names are now. They are looked for in this order.
MOVED = {
    "cli.access": "cli.ledger db.queries.selection",
    "cli.coaching": "cli.coach.remarks",
    "cli.days": "db.queries.days",
    "cli.dealing": "game.dealing",
    "cli.drilling": "compat.first_drill",
    "cli.interrupts": "cli.terminal.interrupts",
    "cli.kindof_narrator": "cli.play.kindof_narrator",
    "cli.narrator": "cli.play.narrator",
    "cli.plot": "cli.terminal.plots",
    "cli.prompts": "cli.terminal.prompts",
    "cli.reports": "cli.report.tables game.tally",
    "cli.retelling": "cli.play.replay",
    "cli.review_report": "cli.coach.review game.coach.answers",
    "cli.rules_wording": "cli.terminal.rules_wording",
    "cli.screen": "cli.terminal.screen",
    "cli.seating": "cli.play.seating",
    "cli.simulating": "game.simulation.cores db.transfer.simulated compat.retired",
    "cli.sitting": "cli.play.sitting cli.play.greeting",
    "cli.table": "cli.play.blackjack game.sitting",
    "cli.wording": "cli.terminal.wording game.words",
    "db.backup": "db.store.backup",
    "db.check": "db.store.check",
    "db.engines": "db.store.engines",
    "db.entries": "db.recording.entries",
    "db.files": "db.store.files",
    "db.grouping": "db.queries.grouping",
    "db.highlights": "db.queries.highlights",
    "db.history": "db.queries.history",
    "db.ledger": "db.store.ledger",
    "db.location": "db.store.location",
    "db.notation": "db.recording.notation",
    "db.opening": "db.store.opening",
    "db.players": "db.recording.players",
    "db.recorder": "db.recording.recorder",
    "db.reviews": "db.queries.reviews",
    "db.selection": "db.queries.selection",
    "db.stats": "db.queries.stats",
    "db.versus": "db.queries.versus",
    "game.coach.drill": "compat.first_drill game.practice.questions",
    "game.coach.simulation": "game.simulation.blocks",
}
RENAMED = {("db.entries", "Sitting"): "Session"}


class _Alias(ModuleType):
    """An old module, which reads and sets its names in their new homes."""

    def _home(self, name: str) -> tuple[ModuleType, str]:
        old = self.__name__.removeprefix("bj.")
        new_name = RENAMED.get((old, name), name)
        for path in MOVED[old].split():
            if hasattr(module := import_module(f"bj.{path}"), new_name):
                return module, new_name
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [it for it in dir(self) if not it.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(*self._home(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        else:
            setattr(*self._home(name), value)

    def __dir__(self) -> list[str]:
        old = self.__name__.removeprefix("bj.")
        names = {name for path in MOVED[old].split() for name in dir(import_module(f"bj.{path}"))}
        return sorted(names | {name for module, name in RENAMED if module == old})


class _Importer:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        moved = name.startswith("bj.") and name.removeprefix("bj.") in MOVED
        return ModuleSpec(name, self) if moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Alias(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """An alias has no code of its own."""


sys.meta_path.append(_Importer())
