"""A sitting of either game: who sits where, with how many chips, and when it is over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from random import Random, SystemRandom

from bj.game.cards import Card
from bj.game.errors import BadInput
from bj.game.games import VARIANTS, AnyRound, deal_round
from bj.game.money import BUY_IN, MAX_CHIPS, UNIT
from bj.game.record import RoundRecord, Script, Seat, TableChoice, Target
from bj.game.shoe import Shoe
from bj.game.tally import Tally

FIRST_BET = 10


@dataclass
class Sitter:
    """`buy_in` is in tenths, or None for no limit. `last_bet` is in whole chips."""

    name: str
    buy_in: int | None = None
    last_bet: int = FIRST_BET
    seated: bool = True
    tally: Tally = field(default_factory=Tally)

    @property
    def stack(self) -> int:
        """In tenths."""
        return (self.buy_in or 0) + (self.tally.net or 0)

    @property
    def highest_bet(self) -> int:
        return MAX_CHIPS if self.buy_in is None else min(self.stack // UNIT, MAX_CHIPS)

    @property
    def usual_bet(self) -> int:
        return min(self.last_bet, self.highest_bet)


class Sitting:
    """`sitters` are by seat number. `targets` are for Kind Of's first rounds.

    It ends after `length` rounds, if that is given or the game has a length of its own.
    """

    def __init__(
        self,
        table: TableChoice,
        shoe: Shoe,
        sitters: Mapping[int, Sitter],
        *,
        fixed_bet: int | None = None,
        length: int | None = None,
        rng: Random | None = None,
        targets: Sequence[Target] = (),
    ) -> None:
        self.table = table
        self.shoe = shoe
        self.sitters = sitters
        self.fixed_bet = fixed_bet
        self.length = length or VARIANTS[table.game].rounds
        self.rounds = 0
        self._rng = rng or SystemRandom()
        self._targets = list(targets)

    @property
    def seated(self) -> dict[int, Sitter]:
        return {seat: sitter for seat, sitter in self.sitters.items() if sitter.seated}

    @property
    def over(self) -> bool:
        return not self.seated or self.rounds == self.length

    @property
    def names(self) -> dict[int, str]:
        return {seat: sitter.name for seat, sitter in self.sitters.items()}

    @property
    def house(self) -> Tally:
        return sum((sitter.tally for sitter in self.sitters.values()), Tally()).mirrored()

    def start_round(self) -> bool:
        """Returns whether the cards were shuffled."""
        return self.shoe.start_round()

    def deal(self, choose_bet: Callable[[Sitter], int] = attrgetter("usual_bet")) -> AnyRound:
        """`choose_bet` is asked for each seat in turn, unless the bet is fixed or there is none."""
        seats = [self._take_seat(seat, sitter, choose_bet) for seat, sitter in self.seated.items()]
        table = self._targets.pop(0) if self._targets else self.table.for_round(self._rng)
        return deal_round(table, seats, self.shoe.draw)

    def seen(self, round_: AnyRound | None = None) -> list[Card]:
        """The cards shown since the shuffle: before a round, or during `round_`."""
        return self.shoe.discards + (round_.shown if round_ else [])

    def settle(self, record: RoundRecord) -> list[Sitter]:
        """Count a round. Returns those who can no longer cover a bet, and so leave."""
        self.rounds += 1
        scored = self.table.bets or VARIANTS[self.table.game].has_points
        for hand in record.hands:
            net = hand.net if scored else None
            self.sitters[hand.seat.number].tally += Tally.of(hand.outcome, net=net)
        least = self.fixed_bet or 1
        broke = [it for it in self.seated.values() if self.table.bets and it.highest_bet < least]
        for sitter in broke:
            sitter.seated = False
        return broke

    def _take_seat(self, number: int, sitter: Sitter, choose_bet: Callable[[Sitter], int]) -> Seat:
        if not self.table.bets:
            return Seat(number)
        bet = self.fixed_bet or choose_bet(sitter)
        if not 1 <= bet <= sitter.highest_bet:
            raise BadInput(f"a bet is a whole number from 1 to {sitter.highest_bet}, not {bet}")
        sitter.last_bet = bet
        return Seat(number, bet * UNIT, None if sitter.buy_in is None else sitter.stack)


def check_stakes(table: TableChoice, bet: int | None, chips: int | None) -> None:
    """Refuse a fixed bet or a buy-in that the table can't take."""
    if (bet or chips) and not table.bets:
        with_bets = f"--rules {table.label},bets=yes or " if table.label else ""
        raise BadInput(
            f"{'--bet' if bet else '--chips'} needs a table with bets: use {with_bets}--rules vegas"
        )
    if bet and bet > (chips or BUY_IN):
        raise BadInput(
            f"--bet {bet} is more than the buy-in of {chips or BUY_IN}: bet less or raise --chips"
        )


def take_up(script: Script, names: Mapping[int, str], shoe: Shoe) -> tuple[Sitting, AnyRound]:
    """An unfinished round where it was left. The `shoe` has the script's cards on top."""
    round_ = deal_round(script.table, script.seats, shoe.draw)
    for action in script.actions:
        round_.apply(action)
    return Sitting(script.table, shoe, {seat: Sitter(it) for seat, it in names.items()}), round_
