"""A sitting of either game: who sits where, with how many chips, and when it is over."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import cast

from bj.game.cards import Card
from bj.game.errors import BadInput
from bj.game.games import AnyRound, deal_round
from bj.game.names import look_of
from bj.game.record import RoundRecord, Seat, TableChoice, Target
from bj.game.rules import CLASSIC, MAX_SEATS
from bj.game.shoe import Shoe, parse_stacks
from bj.game.tally import Tally
from bj.game.terms import BUY_IN, MAX_CHIPS, UNIT, Action, Dealt, Game
from bj.game.view import SeatView, TableView, Turn

FIRST_BET = 10


class Decider(ABC):
    """The source of a seat's bets and decisions: a person, the chart, a computer or a bot."""

    character: str | None = None  # if it is a computer player, which answers at once

    def choose_bet(self, view: TableView, seat: SeatView) -> int:
        """A number of chips. 0 sits the round out."""
        return view.fixed_bet or seat.usual_bet

    def consider(self, view: TableView, turn: Turn) -> None:
        """Hear of an offer while the seats before this one are still deciding."""
        return

    @abstractmethod
    def choose_action(self, view: TableView, turn: Turn) -> Action: ...


@dataclass(eq=False)
class Sitter:
    """Someone at the table. `stack` is in tenths, or None for no limit; `last_bet` is in chips.

    A dealer at the terminal asks a person for anyone who sits down with no `decider`.
    """

    name: str
    stack: int | None = None
    last_bet: int = FIRST_BET
    tally: Tally = field(default_factory=Tally)
    rebuys: int = 0
    decider: Decider | None = None

    @property
    def character(self) -> str | None:
        return self.decider.character if self.decider else None


class Sitting:
    """One run of a game. `seated` is by seat, and `sitters` keeps those who have left too.

    `targets` are for Kind Of's first rounds. It ends after `length` rounds, if that is given or
    the game has a length of its own.
    """

    def __init__(
        self,
        table: TableChoice,
        shoe: Shoe,
        seated: Mapping[int, Sitter],
        *,
        fixed_bet: int | None = None,
        length: int | None = None,
        rng: Random | None = None,
        targets: Sequence[Target] = (),
    ) -> None:
        self.table = table
        self.shoe = shoe
        self.seated = dict(seated)
        self.sitters = list(seated.values())
        self.fixed_bet = fixed_bet
        self.length = length or table.rounds
        self.rounds = 0
        self.least_bet, self.most_bet = fixed_bet or 1, MAX_CHIPS
        self.bets: dict[Sitter, int] = {}  # for the next deal
        self._rng = rng or SystemRandom()
        self._targets = list(targets)

    @property
    def over(self) -> bool:
        return not self.people or self.rounds == self.length

    @property
    def names(self) -> dict[int, str]:
        return {seat: sitter.name for seat, sitter in self.seated.items()}

    @property
    def people(self) -> dict[int, str]:
        """The names in the seats, but for those of computer players."""
        return {seat: sitter.name for seat, sitter in self.seated.items() if not sitter.character}

    @property
    def everyone(self) -> list[str]:
        """The names of all the people who have sat down."""
        return [sitter.name for sitter in self.sitters if not sitter.character]

    @property
    def house(self) -> Tally:
        return sum((sitter.tally for sitter in self.sitters), Tally()).mirrored()

    @property
    def broke(self) -> list[Sitter]:
        """Those in a seat who can't cover a bet."""
        short = [sitter for sitter in self.seated.values() if not self.can_bet(sitter)]
        return short if self.table.bets else []

    def highest_bet(self, sitter: Sitter) -> int:
        return self.most_bet if sitter.stack is None else min(sitter.stack // UNIT, self.most_bet)

    def can_bet(self, sitter: Sitter) -> bool:
        return self.highest_bet(sitter) >= self.least_bet

    def seat_of(self, sitter: Sitter) -> int | None:
        return next((seat for seat, other in self.seated.items() if other is sitter), None)

    def decider_at(self, seat: int) -> Decider:
        return cast(Decider, self.seated[seat].decider)

    def view(self, round_: AnyRound | None = None) -> TableView:
        return TableView(
            self.table,
            tuple(map(self.view_of, self.seated.values())),
            self.rounds + 1,
            self.length,
            self.least_bet,
            self.fixed_bet,
            tuple(self.seen(round_)),
            round_.view() if round_ else None,
            self.most_bet,
        )

    def view_of(self, sitter: Sitter) -> SeatView:
        seat, highest = cast(int, self.seat_of(sitter)), self.highest_bet(sitter)
        usual, bet = min(sitter.last_bet, highest), self.bets.get(sitter)
        return SeatView(seat, sitter.name, sitter.stack, bet, usual, highest, sitter.character)

    def sitter_called(self, name: str) -> Sitter | None:
        return next(
            (sitter for sitter in self.sitters if look_of(sitter.name) == look_of(name)), None
        )

    def free_seat(self, name: str) -> int:
        """The seat that someone would take. Raises if they can't have one."""
        if (known := self.sitter_called(name)) and known in self.seated.values():
            raise BadInput(f"{known.name} is already at the table")
        for seat in range(1, self.table.max_seats + 1):
            if seat not in self.seated:
                return seat
        most = self.table.max_seats
        raise BadInput(f"all {most} seats are taken: someone must leave first{_more_room(most)}")

    def join(self, sitter: Sitter) -> None:
        self.seated = dict(sorted({**self.seated, self.free_seat(sitter.name): sitter}.items()))
        if sitter not in self.sitters:
            self.sitters.append(sitter)

    def leave(self, sitter: Sitter) -> None:
        self.seated = {seat: other for seat, other in self.seated.items() if other is not sitter}
        self.bets.pop(sitter, None)

    def ask_for_bet(self, sitter: Sitter) -> None:
        """Place whatever a seat's decider bets. Without chips, there is nothing to ask."""
        seat, decider = self.view_of(sitter), cast(Decider, sitter.decider)
        self.place_bet(sitter, decider.choose_bet(self.view(), seat) if self.table.bets else 1)

    def place_bet(self, sitter: Sitter, bet: int) -> None:
        """A bet of 0 sits the round out. At a table without chips, any other plays it."""
        most = self.highest_bet(sitter)
        if not 0 <= bet <= most:
            raise BadInput(f"a bet is a whole number from 1 to {most:,}, not {bet:,}")
        self.bets[sitter] = bet

    def deal(self) -> AnyRound | None:
        """Deal to those who have placed a bet, if any of them is a person."""
        bets, self.bets = self.bets, {}
        for sitter, bet in bets.items() if self.table.bets else ():
            sitter.last_bet = bet or sitter.last_bet
        seats = [
            Seat(number, bets[sitter] * UNIT, sitter.stack, sitter.character)
            if self.table.bets
            else Seat(number, computer=sitter.character)
            for number, sitter in self.seated.items()
            if bets.get(sitter)
        ]
        if all(seat.computer for seat in seats):
            return None
        table = self._targets.pop(0) if self._targets else self.table.for_round(self._rng)
        return deal_round(table, seats, self.shoe.draw)

    def seen(self, round_: AnyRound | None = None) -> list[Card]:
        """The cards shown since the shuffle: before a round, or during `round_`."""
        return self.shoe.discards + (round_.shown if round_ else [])

    def settle(self, record: RoundRecord) -> None:
        """Count a round that was dealt here, and pay it."""
        self.rounds += 1
        self.count(record, self.seated)
        for seat in record.script.seats if self.table.bets else ():
            self.seated[seat.number].stack = record.stack_after(seat)

    def count(self, record: RoundRecord, sitters: Mapping[int, Sitter]) -> None:
        """Add a round to the tallies of these of its seats."""
        for hand in record.hands:
            if sitter := sitters.get(hand.seat.number):
                sitter.tally += Tally.of(hand.outcome, net=hand.net)


def check_seats(players: int, most: int) -> None:
    if not 1 <= players <= most:
        way_out = f"seat fewer{_more_room(most)}" if players > most else "seat someone"
        raise BadInput(f"this table seats 1 to {most}, not {players}: {way_out}")


def _more_room(seats: int) -> str:
    """Words that end a refusal at a table of so many `seats`, if a larger one exists."""
    return f", or play with --rules vegas, which seats {MAX_SEATS}" if seats < MAX_SEATS else ""


def check_stakes(table: TableChoice, bet: int | None, chips: int | None) -> None:
    """Refuse a fixed bet or a buy-in that the table can't take."""
    if (bet or chips) and not table.bets:
        with_bets = f"--rules {table.label},bets=yes or " if table.label else ""
        raise BadInput(
            f"{'--bet' if bet else '--chips'} needs a table with bets: use {with_bets}--rules vegas"
        )
    if bet and bet > (chips or BUY_IN):
        raise BadInput(
            f"--bet {bet} is more than the buy-in of {chips or BUY_IN:,}: bet less or raise --chips"
        )


def chance_from(seed: int | None) -> Random:
    """The generator that `--seed` means. With no seed it is the operating system's own."""
    return SystemRandom() if seed is None else Random(seed)


def set_up_dealing(
    game: Game, seed: int | None, cards: str | None, rules: TableChoice = CLASSIC
) -> tuple[Random, Shoe, Dealt]:
    """What `--seed` and `--cards` mean. Kind Of deals like classic: a full deck each round."""
    rng = chance_from(seed)
    stacks = parse_stacks(cards, rules.decks, game) if cards else []
    dealt = Dealt.STACKED if any(stacks) else Dealt.RANDOM if seed is None else Dealt.SEEDED
    return rng, Shoe(rng, rules.decks, rules.penetration, stacks), dealt
