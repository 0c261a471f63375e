"""Players side by side, by skill."""

from collections.abc import Mapping
from decimal import Decimal
from math import inf
from typing import TypedDict

from bj.game.coach.review import Review
from bj.game.names import name_key
from bj.game.tally import Tally, percent, tally_fields


class RankFields(TypedDict):
    """The figures of skill leave out assisted rounds."""

    player: str
    rounds: int
    win_pct: Decimal | None
    net: float | None
    right_pct: Decimal | None
    mistakes_per_100: float | None
    luck: float
    ranked: bool
    assisted: int


def ranking(
    reviews: Mapping[str, Review], tallies: Mapping[str, Tally], min_hands: int
) -> list[RankFields]:
    """Least cost of mistakes first, and those with too few hands last."""
    return sorted(
        (_standing(name, reviews[name], tally, min_hands) for name, tally in tallies.items()),
        key=lambda row: (
            not row["ranked"],
            inf if row["mistakes_per_100"] is None else row["mistakes_per_100"],
            -row["rounds"],
            name_key(row["player"]),
        ),
    )


def _standing(name: str, review: Review, tally: Tally, min_hands: int) -> RankFields:
    total, own = review.total, review.unaided
    return {
        "player": name,
        "rounds": total.rounds,
        "win_pct": percent(tally.wins, tally.hands),
        "net": tally_fields(tally)["net"],
        "right_pct": percent(own.right, own.decisions),
        "mistakes_per_100": own.mistakes_per_100,
        "luck": total.luck,
        # Asking at every decision would leave only the rounds that had none.
        "ranked": own.hands >= max(min_hands, 1) and bool(own.decisions or not review.assisted),
        "assisted": review.assisted,
    }
