"""Players side by side, by skill."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import TypedDict

from bj.game.coach.grades import points_lost
from bj.game.coach.review import Review
from bj.game.names import name_key
from bj.game.tally import Tally, percent, tally_fields

MOST_ASSISTED = Fraction(1, 10)  # of a ranked player's rounds


class RankFields(TypedDict):
    """Assisted rounds add only their mistakes to the figures of skill."""

    player: str
    rounds: int
    win_pct: Decimal | None
    net: float | None
    right_pct: Decimal | None
    mistakes_per_100: float | None
    luck: float
    ranked: bool
    assisted: int
    score: float | None


def ranking(
    reviews: Mapping[str, Review], tallies: Mapping[str, Tally], min_hands: int
) -> list[RankFields]:
    """The best score first. Those with too few hands or too much help are provisional, and last."""

    def place(row: RankFields) -> tuple[bool, Fraction | float, int, str]:
        own = reviews[row["player"]].skill
        lost = points_lost(own.thrown_away, own.rounds) if own.rounds else inf
        return not row["ranked"], lost, -row["rounds"], name_key(row["player"])

    rows = (_row(name, review, tallies[name], min_hands) for name, review in reviews.items())
    return sorted(rows, key=place)


def _had_much_help(review: Review) -> bool:
    """Asking at each hard decision would leave a score for the easy ones alone."""
    return review.assisted > MOST_ASSISTED * review.total.rounds


def _row(name: str, review: Review, tally: Tally, min_hands: int) -> RankFields:
    total, own = review.total, review.skill
    return {
        "player": name,
        "rounds": total.rounds,
        "win_pct": percent(tally.wins, tally.hands),
        "net": tally_fields(tally)["net"],
        "right_pct": percent(own.right, own.decisions),
        "mistakes_per_100": own.mistakes_per_100,
        "luck": total.luck,
        "ranked": own.hands >= max(min_hands, 1) and not _had_much_help(review),
        "assisted": review.assisted,
        "score": own.score,
    }
