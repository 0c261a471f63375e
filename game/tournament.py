"""A tournament: everyone starts level, and the most chips after the last round wins.

Someone alone plays on a ladder, with more or sharper rivals on each rung.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bj.game.record import Script, Seat
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import UNIT
from bj.game.view import SeatView

STARTING_CHIPS, LEAST_BET, MOST_BET, FIRST_BET = 1000, 10, 500, 50
USUAL_ROUNDS, MOST_ROUNDS = 12, 1000
RIVALS = {
    1: ("timid", "copycat"),
    2: ("timid", "copycat", "chaser"),
    3: ("copycat", "chaser", "rider", "shadow"),
    4: ("copycat", "chaser", "rider", "shadow", "sleeper"),
    5: ("chaser", "rider", "shadow", "sleeper", "bold", "shark"),
}
TOP_RUNG = max(RIVALS)


class Tournament(NamedTuple):
    """What was settled at its start. It has a `rung` only on the ladder."""

    rounds: int
    rung: int | None
    seats: tuple[Seat, ...]

    def fault_in(self, number: int, script: Script, chips: Mapping[int, int] | None) -> str | None:
        """What is wrong with a round, given everyone's `chips` before it, if those are known."""
        seats = [Seat(seat.number, computer=seat.computer) for seat in script.seats]
        if number > self.rounds or not set(seats) <= set(self.seats):
            return f"round {number} is not one of its rounds, or has other seats"
        if not all(LEAST_BET * UNIT <= (seat.bet or 0) <= MOST_BET * UNIT for seat in script.seats):
            return f"round {number} has a bet that is not from {LEAST_BET} to {MOST_BET}"
        still_in = {seat: stack for seat, stack in (chips or {}).items() if not is_out(stack)}
        if chips and still_in != {seat.number: seat.stack for seat in script.seats}:
            return f"round {number} does not start with the chips that its seats had"
        return None

    @property
    def starting_chips(self) -> dict[int, int]:
        return {seat.number: STARTING_CHIPS * UNIT for seat in self.seats}


class TournamentSitting(Sitting):
    """Its bets have limits, and are sealed until the deal. Its view has everyone's place."""

    def __init__(self, rules: Rules, shoe: Shoe, seated: Mapping[int, Sitter], rounds: int) -> None:
        super().__init__(rules, shoe, seated, length=rounds)
        self.least_bet, self.most_bet = LEAST_BET, MOST_BET

    def view_of(self, sitter: Sitter) -> SeatView:
        place = self.place(sitter) if self.rounds else None
        return super().view_of(sitter)._replace(bet=None, place=place)

    def place(self, sitter: Sitter) -> int:
        chips = dict(enumerate(other.stack or 0 for other in self.sitters))
        return place_of(sitter.stack or 0, chips)


def is_out(stack: int) -> bool:
    return stack < LEAST_BET * UNIT


def place_of(stack: int, everyones: Mapping[int, int]) -> int:
    """Equals share a place."""
    return 1 + sum(other > stack for other in everyones.values())


def step_on_the_ladder(stack: int, everyones: Mapping[int, int]) -> int:
    """First place goes up a rung, and last place or going broke goes down one."""
    if is_out(stack):
        return -1
    if place_of(stack, everyones) == 1:
        return 1
    return -1 if stack == min(everyones.values()) else 0


def rung_after(rung: int, step: int) -> int:
    return min(max(rung + step, 1), TOP_RUNG)
