"""A challenge's cards. They follow from its code, in a way that may never change."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from random import Random

from bj.game.cards import UNKNOWN
from bj.game.errors import BadInput, Contradiction, IllegalAction, quoted
from bj.game.names import MAX_LENGTH, name_key
from bj.game.record import RoundRecord, Script, Seat
from bj.game.round import Round
from bj.game.rules import VEGAS, Rules
from bj.game.shoe import Shoe
from bj.game.terms import Action

ROUNDS = 20
USUAL_TABLE = replace(VEGAS, bets=False)

_ONE_SEAT = (Seat(1),)


@dataclass(frozen=True, slots=True)
class Challenge:
    code: str
    rules: Rules = USUAL_TABLE

    @classmethod
    def of(cls, code: str, rules: Rules = VEGAS) -> "Challenge":
        return cls(parse_code(code), replace(rules, bets=False))

    @classmethod
    def daily(cls, day: date) -> "Challenge":
        return cls(day.isoformat())

    @property
    def day(self) -> date | None:
        """If it is a daily."""
        if self.rules == USUAL_TABLE and re.fullmatch(r"\d{4}-\d\d-\d\d", self.code):
            with suppress(ValueError):
                return date.fromisoformat(self.code)
        return None

    def shoe(self, number: int) -> Shoe:
        """A full one for each round, so that no deal depends on what was done before it."""
        seed = int.from_bytes(sha256(f"{self.code}:{number}".encode()).digest(), "big")
        return Shoe(Random(seed), self.rules.decks, self.rules.penetration)

    def deal(self, number: int) -> Round:
        (shoe := self.shoe(number)).start_round()
        return Round(self.rules, _ONE_SEAT, shoe.draw, watched=False)

    def play(self, choose: Callable[[Round], Action]) -> Iterator[RoundRecord]:
        for number in range(1, ROUNDS + 1):
            round_ = self.deal(number)
            while not round_.over:
                round_.apply(choose(round_))
            yield round_.record()

    def replay(self, actions: Sequence[Action]) -> list[RoundRecord]:
        """A whole attempt, from all its actions in a row."""
        left = list(reversed(actions))
        try:
            records = list(self.play(lambda _: left.pop()))
        except (IllegalAction, IndexError):
            records = []
        if left or not records:
            raise Contradiction("its plays are not legal with that challenge's cards")
        return records

    def has_dealt(self, number: int, script: Script) -> bool:
        (shoe := self.shoe(number)).start_round()
        its_own = (script.table, script.seats, script.table.bets) == (self.rules, _ONE_SEAT, False)
        same_cards = (card in (shoe.draw(), UNKNOWN) for card in script.cards)
        return its_own and number <= ROUNDS and all(same_cards)


def parse_code(text: str) -> str:
    """Folded as names are."""
    code = name_key(text)
    if not (0 < len(code) <= MAX_LENGTH and code.isprintable()) or code.startswith("-"):
        raise BadInput(
            f"{quoted(text)} is not a code: use 1 to {MAX_LENGTH} characters that show, "
            "with no dash first, like friday"
        )
    return code
