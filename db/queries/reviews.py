"""One player's review, from their kept grades."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import attrgetter, mul
from typing import TYPE_CHECKING, NamedTuple, cast

from bj.db.queries.gradebook import ProgressBar, Step, gradebook, silently
from bj.db.queries.selection import Selection
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import FINE
from bj.game.coach.review import Account, Review
from bj.game.coach.review_fields import ReviewFields, review_fields
from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.money import UNIT

if TYPE_CHECKING:
    from bj.game.coach.counted import Counting


class Reviewed(NamedTuple):
    name: str
    review: Review
    counting: "Counting | None"

    def fields(self) -> ReviewFields:
        by_count: Mapping[str, object] = self.counting.fields() if self.counting else {}
        return cast(ReviewFields, {**review_fields(self.name, self.review), **by_count})


def review_player(
    ledger: Ledger,
    selection: Selection,
    count: Count | None = None,
    indices: int | None = None,
    progress: ProgressBar = silently,
    *,
    running: bool = False,
) -> Reviewed:
    """Review a selection of one player. The `running` result takes memory for every round."""
    player, counting = selection.players[0], None
    if count:
        from bj.db.queries.replays import review_by_count  # these load the solver
        from bj.game.coach.counted import Counting

        counting = Counting.of(count, indices)
        review = review_by_count(ledger, selection, counting, progress)
    else:
        with gradebook(ledger, selection, progress, summed=True) as book:
            review = book.review(player)
            book.add_mistakes(review, player)
            if running:
                book.add_running(review, player)
    if not review.accounts:
        raise BadInput(
            f"{player.name} has no finished hands to review: play some, or use fewer filters"
        )
    return Reviewed(player.name, review, counting)


def account_in_chips(steps: Sequence[Step]) -> tuple[Account, list[float], list[float]]:
    """Each round weighs as much as its bet, so with no bets this is a review's own account.

    With it come what best play expects and the result, at the start and after each round.
    """
    bets = [(step.bet or UNIT) // UNIT for step in steps]

    def weighed(figure: str) -> Iterator[int]:
        return map(mul, bets, map(attrgetter(figure), steps))

    expected, won = (list(accumulate(weighed(it), initial=0)) for it in ("expected", "payoff"))
    cost, finer = sum(weighed("cost")), sum(weighed("finer"))
    account = Account(len(steps), payoff=won[-1], expected=expected[-1], cost=cost, finer=finer)
    return account, [it / FINE for it in expected], [it / UNIT for it in won]
