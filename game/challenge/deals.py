"""A challenge's cards. They follow from its code, in a way that may never change."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bj.game.cards import UNKNOWN
from bj.game.challenge.daily import DAILY_ROUNDS, WEEK, Deal, deals_of, generator_for
from bj.game.errors import BadInput, Contradiction, IllegalAction, quoted
from bj.game.names import MAX_LENGTH, name_key
from bj.game.record import RoundRecord, Script, Seat
from bj.game.round import Round
from bj.game.rules import VEGAS, Rules
from bj.game.shoe import Shoe
from bj.game.terms import DAILY, Action

ROUNDS = 20
USUAL_TABLE = replace(VEGAS, bets=False)

_ONE_SEAT = (Seat(1),)


@dataclass(frozen=True, slots=True)
class Challenge:
    """Rounds that are the same for everyone: a day's daily, or twenty under any other code."""

    code: str
    rules: Rules = USUAL_TABLE

    @classmethod
    def of(cls, code: str, rules: Rules = VEGAS) -> "Challenge":
        """The challenge that somebody typed."""
        if code.startswith(DAILY) and (day := _day_in(code.removeprefix(DAILY))):
            return cls.daily(day)
        return cls(parse_code(code), replace(rules, bets=False))

    @classmethod
    def daily(cls, day: date) -> "Challenge":
        return cls(f"{DAILY}{day}", WEEK[day.weekday()].rules)

    @classmethod
    def of_the_day(cls, day: date) -> tuple["Challenge", "Challenge"]:
        """A day's daily, and the twenty rounds under its bare date, which count as one too."""
        return cls.daily(day), cls(day.isoformat())

    @property
    def day(self) -> date | None:
        """The day that it is the daily of, if any."""
        day = _day_in(self.code.removeprefix(DAILY))
        return day if day and self in self.of_the_day(day) else None

    @property
    def deals(self) -> list[Deal]:
        """The chosen deals of a daily. Any other challenge is dealt as the cards fall."""
        day = self.day if self.code.startswith(DAILY) else None
        return deals_of(day) if day else []

    @property
    def rounds(self) -> int:
        return DAILY_ROUNDS if self.code.startswith(DAILY) else ROUNDS

    def shoe(self, number: int) -> Shoe:
        """A full shoe for each round, so that no deal depends on what was done before it."""
        rng = generator_for(f"{self.code}:{number}")
        stacks = [deal.cards for deal in self.deals[number - 1 : number]]
        return Shoe(rng, self.rules.decks, self.rules.penetration, stacks)

    def deal(self, number: int) -> Round:
        (shoe := self.shoe(number)).start_round()
        return Round(self.rules, _ONE_SEAT, shoe.draw, watched=False)

    def play(self, choose: Callable[[Round], Action]) -> Iterator[RoundRecord]:
        for number in range(1, self.rounds + 1):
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
        return its_own and number <= self.rounds and all(same_cards)


def parse_code(text: str) -> str:
    """Folded as names are."""
    code = name_key(text)
    if not (0 < len(code) <= MAX_LENGTH and code.isprintable()) or code.startswith("-"):
        raise BadInput(
            f"{quoted(text)} is not a code: use 1 to {MAX_LENGTH} characters that show, "
            "with no dash first, like friday"
        )
    return code


def _day_in(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text) if re.fullmatch(r"[12]\d{3}-\d\d-\d\d", text) else None
    return None
