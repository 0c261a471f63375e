"""One player's review, from their kept grades."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter, mul

from bj.db.queries.gradebook import ProgressBar, Step, gradebook, silently
from bj.db.queries.selection import Selection
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import FINE, Grade
from bj.game.coach.review import Account, Review
from bj.game.errors import BadInput
from bj.game.money import UNIT


def review_rounds(
    ledger: Ledger, selection: Selection, progress: ProgressBar = silently, *, running: bool = True
) -> Review:
    """For a selection of one player. The `running` result takes memory for every round."""
    player = selection.players[0]
    with gradebook(ledger, selection, progress, summed=True) as book:
        review = book.review(player)
        book.add_mistakes(review, player)
        if running:
            book.add_running(review, player)
    return review


def require_rounds(name: str, review: Review) -> None:
    if not review.accounts:
        raise BadInput(f"{name} has no finished hands to review: play some, or use fewer filters")


def account_in_chips(steps: Sequence[Step]) -> tuple[Account, list[float], list[float]]:
    """Each round weighs as much as its bet, so with no bets this is a review's own account.

    With it come what best play expects and the result, at the start and after each round.
    """
    bets = [(step.bet or UNIT) // UNIT for step in steps]

    def weighed(figure: str) -> Iterator[int]:
        return map(mul, bets, map(attrgetter(figure), steps))

    expected, won = (list(accumulate(weighed(it), initial=0)) for it in ("expected", "payoff"))
    cost, finer = sum(weighed("cost")), sum(weighed("finer"))
    grade = Grade(len(steps), payoff=won[-1], expected=expected[-1], cost=cost, finer=finer)
    return Account.of(grade), [it / FINE for it in expected], [it / UNIT for it in won]
