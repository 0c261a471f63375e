"""What `--seed` and `--cards` mean for a sitting."""

from random import Random, SystemRandom
from typing import NamedTuple

from bj.game.record import TableChoice
from bj.game.rules import CLASSIC
from bj.game.shoe import Shoe, parse_stacks
from bj.game.terms import Dealt, Game


class Dealing(NamedTuple):
    rng: Random
    shoe: Shoe
    dealt: Dealt


def set_up_dealing(
    game: Game, seed: int | None, cards: str | None, rules: TableChoice = CLASSIC
) -> Dealing:
    """Kind Of deals like the classic table: one full deck each round."""
    rng = SystemRandom() if seed is None else Random(seed)
    stacks = parse_stacks(cards, rules.decks, game) if cards else []
    dealt = Dealt.STACKED if any(stacks) else Dealt.RANDOM if seed is None else Dealt.SEEDED
    return Dealing(rng, Shoe(rng, rules.decks, rules.penetration, stacks), dealt)
