"""A tournament: everyone starts level, and the most chips after the last round wins.

Someone alone plays on a ladder, with more or sharper rivals on each rung.
"""

from collections.abc import Collection, Mapping
from math import inf
from typing import NamedTuple

from bj.game.games import AnyRound
from bj.game.record import RoundRecord, Script, Seat
from bj.game.rules import VEGAS, Rules
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import UNIT
from bj.game.view import Place, SeatView, TableView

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

    @property
    def rivals(self) -> tuple[str, ...]:
        """The characters of its computer players."""
        return tuple(seat.computer for seat in self.seats if seat.computer)

    @property
    def starting_chips(self) -> dict[int, int]:
        return {seat.number: STARTING_CHIPS * UNIT for seat in self.seats}

    def fault_in(self, number: int, script: Script, chips: Mapping[int, int] | None) -> str | None:
        """What is wrong with a round, given the `chips` that the one before left, if known."""
        seats = [Seat(seat.number, computer=seat.computer) for seat in script.seats]
        if number > self.rounds or not set(seats) <= set(self.seats):
            return f"round {number} is not one of its rounds, or has other seats"
        if self.rung and (self.rivals != RIVALS[self.rung] or self.seats[len(self.rivals) + 1 :]):
            return f"those are not the rivals of rung {self.rung}"
        if self.rung and (self.rounds, script.table) != (USUAL_ROUNDS, VEGAS):
            return f"a tournament on the ladder is {USUAL_ROUNDS} rounds at vegas"
        if not all(LEAST_BET * UNIT <= (seat.bet or 0) <= MOST_BET * UNIT for seat in script.seats):
            return f"round {number} has a bet that is not from {LEAST_BET} to {MOST_BET}"
        if chips is None:
            return None
        still_in = {seat: stack for seat, stack in chips.items() if not is_broke(stack)}
        if any(seat.stack != still_in.get(seat.number) for seat in script.seats):
            return f"round {number} does not start with the chips that its seats had"
        # A person's seat is missing once they are withdrawn, which nobody is on the ladder.
        missing = [seat for seat in self.seats if seat.number in still_in and seat not in seats]
        if any(seat.computer or self.rung for seat in missing):
            return f"round {number} lacks a seat that still had chips"
        return None


class Entrant(NamedTuple):
    """Someone in a tournament. If they are out, `out_in` is the last round that they played."""

    seat: int
    name: str
    stack: int
    is_computer: bool
    out_in: int | None

    @property
    def is_out(self) -> bool:
        return self.out_in is not None


def is_broke(stack: int) -> bool:
    return stack < LEAST_BET * UNIT


def places_of(entrants: Collection[Entrant]) -> tuple[Place, ...]:
    """Everyone's place, the leader first.

    Whoever lasted longer is ahead, and then whoever has more chips. Equals share a place.
    """
    merits = {one: (inf if one.out_in is None else one.out_in, one.stack) for one in entrants}
    best_first = sorted(merits.values(), reverse=True)
    places = (
        Place(
            best_first.index(merit) + 1, one.seat, one.name, one.stack, one.is_out, one.is_computer
        )
        for one, merit in merits.items()
    )
    return tuple(sorted(places))


def is_decided(entrants: Collection[Entrant], rounds_left: int) -> bool:
    """Whether a round has ended it: the last round, or one that left one seat or no person."""
    still_in = [one for one in entrants if not one.is_out]
    return not rounds_left or len(still_in) < 2 or all(one.is_computer for one in still_in)


class TournamentSitting(Sitting):
    """Its bets have limits, and are sealed until the deal. Its view has everyone's place.

    It `is_finished` once a round has decided it. It is also `over`, but unfinished, if its last
    person is withdrawn, because no round is ever dealt to computers alone.
    """

    def __init__(self, rules: Rules, shoe: Shoe, seated: Mapping[int, Sitter], rounds: int) -> None:
        super().__init__(rules, shoe, seated, length=rounds)
        self.least_bet, self.most_bet = LEAST_BET, MOST_BET
        self.is_finished = False
        self._out: dict[int, Entrant] = {}  # by seat

    @property
    def over(self) -> bool:
        return self.is_finished or super().over

    @property
    def places(self) -> tuple[Place, ...]:
        return places_of(self._entrants())

    def view(self, round_: AnyRound | None = None) -> TableView:
        return super().view(round_)._replace(places=self.places)

    def view_of(self, sitter: Sitter) -> SeatView:
        seat = super().view_of(sitter)
        place = next((one.place for one in self.places if one.seat == seat.number), None)
        return seat._replace(bet=None, place=place if self.rounds else None)

    def settle(self, record: RoundRecord) -> None:
        super().settle(record)
        for sitter in self.broke:
            self._put_out(sitter)
        self.is_finished = is_decided(self._entrants(), (self.length or 0) - self.rounds)

    def withdraw(self, sitter: Sitter) -> None:
        """Between rounds, put a person out whatever their chips. After the finish, do nothing.

        The record shows it only by their missing seat, so another round is dealt even if one seat
        is left. Someone who has played no round gets no place.
        """
        if self.is_finished or not self.seat_of(sitter):
            return
        if self.rounds:
            self._put_out(sitter)
        self.leave(sitter)

    def resume(self, rounds: int, entrants: Collection[Entrant]) -> None:
        """Go on after so many `rounds`, with everyone as those left them."""
        self.rounds = rounds
        for entrant in entrants:
            sitter = self.seated[entrant.seat]
            sitter.stack = entrant.stack
            if entrant.is_out:
                self._out[entrant.seat] = entrant
                self.leave(sitter)

    def _put_out(self, sitter: Sitter) -> None:
        entrant = self._entrant(sitter, out_in=self.rounds)
        self._out[entrant.seat] = entrant

    def _entrant(self, sitter: Sitter, out_in: int | None = None) -> Entrant:
        stack = STARTING_CHIPS * UNIT if sitter.stack is None else sitter.stack
        return Entrant(
            self.seat_of(sitter) or 0, sitter.name, stack, bool(sitter.character), out_in
        )

    def _entrants(self) -> list[Entrant]:
        seated = {seat: self._entrant(sitter) for seat, sitter in self.seated.items()}
        return list((seated | self._out).values())


def step_on_the_ladder(places: Collection[Place]) -> int:
    """Its one person goes up a rung for a win, and down one for last place or going broke."""
    person = next(one for one in places if not one.is_computer)
    if person.is_winning:
        return 1
    return -1 if person.is_out or person.place == max(one.place for one in places) else 0


def rung_after(rung: int, step: int) -> int:
    return min(max(rung + step, 1), TOP_RUNG)
