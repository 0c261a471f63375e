"""Computer players. Each has a way of playing and a way of betting, which can be learned.

They see only the table's view, and leave nothing to chance.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from bj.game.errors import BadInput
from bj.game.names import look_of
from bj.game.record import Seat, Situation
from bj.game.sitting import Decider, Sitter
from bj.game.terms import BUY_IN, UNIT, Action
from bj.game.tournament import LEAST_BET, MOST_BET
from bj.game.view import SeatView, TableView, Turn

_ROUND_TO = 5  # chips
_FAR_FROM_THE_END = 99  # rounds, at a table that has no end


class Race(NamedTuple):
    """How a seat stands, in chips. `behind` is negative for the leader."""

    chips: float
    behind: float
    rounds_left: int  # with the coming one


class Character(NamedTuple):
    name: str
    about: str
    strategy: str  # one of `STRATEGIES`
    bet: Callable[[Race], float]


def _chases_losses(race: Race) -> float:
    return 25 + max(BUY_IN - race.chips, 0)


def _rides_winnings(race: Race) -> float:
    return 50 + max(race.chips - BUY_IN, 0) / 2


def _shadows_the_leader(race: Race) -> float:
    if race.behind < 0:
        return LEAST_BET if race.rounds_left > 1 else -race.behind / 2
    return race.behind + 25 if race.rounds_left > 1 else 2 * race.behind + 50


def _strikes_late(race: Race) -> float:
    return LEAST_BET if race.rounds_left > 3 or race.behind < -100 else race.behind + 150


def _keeps_a_gap(race: Race) -> float:
    return race.behind + 150


# By the word that names its seat in the record, which therefore never changes.
CHARACTERS = {
    "timid": Character("Pip", "never risks a bust, and always bets 25", "never-bust", lambda _: 25),
    "copycat": Character("Dot", "copies the dealer, and always bets 50", "dealer", lambda _: 50),
    "chaser": Character(
        "Rex", "bets whatever it takes to win back his losses", "chart", _chases_losses
    ),
    "rider": Character("Viv", "bets more the more she has won", "chart", _rides_winnings),
    "bold": Character("Max", "bets a fifth of all he has", "chart", lambda race: race.chips / 5),
    "shadow": Character("Ada", "bets just enough to pass the leader", "chart", _shadows_the_leader),
    "sleeper": Character("Kit", "lies low until the last three rounds", "chart", _strikes_late),
    "shark": Character("Zed", "never rests until he leads by 150", "chart", _keeps_a_gap),
}
_USUAL_COMPANY = ("chaser", "timid", "rider", "copycat", "bold", "shadow")


class Computer(Decider):
    def __init__(self, character: str) -> None:
        self.character, self._ways = character, CHARACTERS[character]

    def choose_bet(self, view: TableView, seat: SeatView) -> int:
        chips = (seat.stack or 0) / UNIT
        rivals = ((other.stack or 0) / UNIT for other in view.seats if other.number != seat.number)
        left = view.length - view.number + 1 if view.length else _FAR_FROM_THE_END
        wanted = self._ways.bet(Race(chips, max(rivals, default=0) - chips, left))
        # They keep to a tournament's limits at any table.
        bet = max(round(wanted / _ROUND_TO) * _ROUND_TO, LEAST_BET, view.least_bet)
        return view.fixed_bet or min(bet, MOST_BET, seat.highest_bet)

    def choose_action(self, view: TableView, turn: Turn) -> Action:
        return self.play(turn.situation)

    def play(self, situation: Situation) -> Action:
        from bj.game.coach.strategies import STRATEGIES  # loads the solver

        return STRATEGIES[self._ways.strategy].plan(situation)[0]


def name_of(character: str, beside: Collection[str] = ()) -> str:
    """A computer's name. One that is also that of a person `beside` it says which it is."""
    name = CHARACTERS[character].name
    return f"{name} (computer)" if look_of(name) in map(look_of, beside) else name


def computer_sitter(character: str, beside: Collection[str]) -> Sitter:
    return Sitter(name_of(character, beside), decider=Computer(character))


def sitters_for(seats: Iterable[Seat], people: Mapping[int, str]) -> dict[int, Sitter]:
    """Everyone in these stored seats, given the names of the people."""
    return {
        seat.number: computer_sitter(seat.computer, people.values())
        if seat.computer
        else Sitter(people[seat.number])
        for seat in seats
    }


def company_of(number: int) -> tuple[str, ...]:
    return _USUAL_COMPANY[:number]


def check_room_for(computers: int, people: int, seats: int) -> None:
    """Refuse computers that would leave no seat for the people, or for at least one."""
    if computers > (room := seats - max(people, 1)):
        raise BadInput(f"this table has {seats} seats, and room for {room} computers: seat fewer")
