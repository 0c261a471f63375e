"""Released functions that bj itself no longer calls. They stay for the programs that do."""

from collections import Counter
from collections.abc import Sequence

from bj.game.simulation.blocks import Block, count_payoffs
from bj.game.simulation.cores import Advance, map_on_cores


def play_on_cores(blocks: Sequence[Block], jobs: int, advance: Advance) -> Counter[int]:
    """How many rounds ended on each payoff."""
    payoffs: Counter[int] = Counter()
    for result in map_on_cores(count_payoffs, blocks, jobs):
        payoffs += result
        advance(result.total())
    return payoffs
