"""Where the two games meet: how each deals a round and counts a hand, and which table is meant.

Their tables answer the same questions, and their rounds are driven alike. What the coach and
the terminal do differently for each is looked up by `table.game`.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from bj.game.cards import Card
from bj.game.errors import BadInput
from bj.game.hand import count
from bj.game.kindof import ROUNDS, KindOfRound, card_value, parse_target
from bj.game.record import ANY_TARGET, Seat, Table, TableChoice
from bj.game.round import Round
from bj.game.rules import Rules, parse_rules
from bj.game.terms import Game

AnyRound = Round | KindOfRound
Draw = Callable[[], Card]


class Variant(NamedTuple):
    """How one game deals a round, and counts a hand."""

    deal: Callable[[Any, Sequence[Seat], Draw, bool], AnyRound]
    card_value: Callable[[Card], int]
    total: Callable[[Sequence[int]], tuple[int, bool]]  # a total, and whether it is soft
    rounds: int | None = None  # in a sitting, if that is fixed


VARIANTS = {
    Game.BLACKJACK: Variant(Round, attrgetter("points"), count),
    Game.KINDOF: Variant(
        lambda target, _, draw, watched: KindOfRound(target, draw, watched),
        card_value,
        lambda values: (sum(values), False),
        rounds=ROUNDS,
    ),
}


def deal_round(table: Table, seats: Sequence[Seat], draw: Draw, watched: bool = True) -> AnyRound:
    return VARIANTS[table.game].deal(table, seats, draw, watched)


def table_named(game: Game, rules: str | None = None, target: str | None = None) -> TableChoice:
    """What `--game`, `--rules` and `--target` name."""
    if game is Game.BLACKJACK:
        if target is not None:
            raise BadInput("--target is for Kind Of: add --game kindof, or leave it out")
        return parse_rules(rules or "")
    if rules is not None:
        raise BadInput("--rules is for blackjack: leave it out with --game kindof")
    return ANY_TARGET if target is None else parse_target(target)


def only_blackjack(table: TableChoice, option: str) -> Rules:
    """The table, for an option that Kind Of has no use for."""
    if not isinstance(table, Rules):
        raise BadInput(f"{option} is for blackjack: leave it out in Kind Of")
    return table
