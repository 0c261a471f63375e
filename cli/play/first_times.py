"""Saying what a double, a split, a surrender or insurance is, the first time a player meets it."""

from dataclasses import dataclass, field

from bj.cli.terminal.prompts import MEANINGS
from bj.cli.terminal.screen import Style, say, styled
from bj.db.queries.choices_met import choices_met
from bj.db.store.ledger import Ledger
from bj.game.games import AnyRound
from bj.game.terms import Action

_NAMES = {
    Action.DOUBLE: "Double",
    Action.SPLIT: "Split",
    Action.SURRENDER: "Surrender",
    Action.INSURE: "Insurance",
}


@dataclass
class FirstTimes:
    ledger: Ledger
    _met: dict[str, set[Action]] = field(default_factory=dict)

    def explain(self, round_: AnyRound, name: str, watching: list[str]) -> None:
        """`name` is being asked. Those `watching` read it too, and are not told again."""
        if not (unusual := [action for action in round_.legal if action in _NAMES]):
            return
        for action in unusual:
            if action not in self._known_to(name):
                say(f"{styled(f'{_NAMES[action]}:', Style.CYAN)} {MEANINGS[action]}.")
                for other in watching:
                    self._known_to(other).add(action)

    def _known_to(self, name: str) -> set[Action]:
        if name not in self._met:
            with self.ledger.reading() as connection:
                self._met[name] = choices_met(connection, name)
        return self._met[name]
