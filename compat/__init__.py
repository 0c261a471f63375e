"""Keeps the import paths of earlier releases working. Nothing here loads until one is used."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# A module that has moved or lost names, and where they are now. They are looked for in this order.
MOVED = {
    "cli.access": "cli.ledger db.queries.filters",
    "cli.coaching": "compat.retired cli.coach.remarks",
    "cli.days": "db.queries.days",
    "cli.dealing": "game.dealing",
    "cli.drilling": "compat.first_drill",
    "cli.interrupts": "cli.terminal.interrupts",
    "cli.kindof_narrator": "cli.play.kindof_narrator",
    "cli.narrator": "cli.play.narrator",
    "cli.options": "compat.retired",
    "cli.plot": "cli.terminal.plots",
    "cli.prompts": "cli.terminal.prompts compat.retired",
    "cli.reports": "cli.report.tables game.tally compat.retired",
    "cli.retelling": "cli.play.replay",
    "cli.review_report": "cli.coach.review game.coach.review_fields",
    "cli.rules_wording": "cli.terminal.rules_wording",
    "cli.screen": "cli.terminal.screen",
    "cli.seating": "cli.play.seating",
    "cli.simulating": "db.transfer.simulated compat.retired",
    "cli.sitting": "compat.first_table cli.play.greeting",
    "cli.table": "compat.first_table game.sitting",
    "cli.wording": "cli.terminal.wording game.words",
    "db.backup": "db.upkeep.backup db.store.copies",
    "db.check": "db.upkeep.check",
    "db.engines": "db.store.engines",
    "db.entries": "db.recording.entries",
    "db.files": "db.store.files",
    "db.grouping": "db.queries.grouping",
    "db.highlights": "db.queries.highlights",
    "db.history": "db.queries.history db.queries.sittings",
    "db.ledger": "db.store.ledger",
    "db.location": "db.store.location",
    "db.notation": "db.recording.notation",
    "db.opening": "db.store.opening",
    "db.players": "db.recording.players",
    "db.recorder": "db.recording.recorder",
    "db.reviews": "db.queries.reviews",
    "db.selection": "db.queries.selection",
    "db.stats": "db.queries.standings",
    "db.transfer.formats": "db.recording.notation compat.retired",
    "db.versus": "db.queries.versus",
    "game.coach.advice": "game.hand_names",
    "game.coach.drill": "compat.first_drill game.practice.questions",
    "game.coach.simulation": "compat.retired game.simulation.blocks",
    "game.kindof": "compat.retired",
    "game.record": "game.terms",
    "game.replay": "compat.retired",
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
        if not (name.startswith("bj.") and name.removeprefix("bj.") in MOVED):
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader_state, spec.loader = spec.loader, self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.loader_state else _Alias(spec.name)

    def exec_module(self, module: Any) -> None:
        """A module that is still there turns to its alias for the names that it has lost."""
        if loader := module.__spec__.loader_state:
            module.__loader__ = module.__spec__.loader = loader
            loader.exec_module(module)
            module.__getattr__ = partial(_lost_name, _Alias(module.__name__))


def _lost_name(alias: _Alias, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(alias, name)


sys.meta_path.insert(0, _Importer())
