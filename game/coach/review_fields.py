"""A review as plain data: what `--format json` prints and `bj.api` returns."""

from decimal import Decimal
from typing import TypedDict

from bj.game.coach.grades import Grade
from bj.game.coach.review import ENOUGH_ROUNDS, Account, Review
from bj.game.hand_names import situation_name
from bj.game.tally import percent
from bj.game.terms import Action, Game
from bj.game.words import plural


class AccountFields(TypedDict):
    rounds: int
    result: float
    expected: float
    mistakes: float
    luck: float
    z: float
    hands: int
    win_pct: Decimal | None
    normal_win_pct: list[float]
    decisions: int
    right_pct: Decimal | None
    finer_points: float
    score: float | None


class LeakFields(TypedDict):
    game: Game
    rules: str | None
    situation: str
    played: Action
    best: Action
    times: int
    cost: float
    round_id: str
    rule: str | None


class ReviewFields(AccountFields):
    player: str
    games: dict[Game, AccountFields]
    abandoned: int
    stacked: int
    assisted: int
    warnings: list[str]
    worst: list[LeakFields]


def review_fields(name: str, review: Review) -> ReviewFields:
    return {
        "player": name,
        **_account_fields(review.total, review.skill),
        "games": {
            game: _account_fields(account, review.skills[game])
            for game, account in review.accounts.items()
        },
        "abandoned": review.abandoned,
        "stacked": review.stacked,
        "assisted": review.assisted,
        "warnings": review_warnings(review),
        "worst": [
            {
                "game": leak.game,
                "rules": leak.situation.table.label,
                "situation": situation_name(leak.situation),
                "played": leak.played,
                "best": leak.best,
                "times": leak.times,
                "cost": leak.cost,
                "round_id": leak.round_id,
                "rule": leak.rule or None,
            }
            for leak in review.worst
        ],
    }


def _account_fields(account: Account, skill: Grade) -> AccountFields:
    return {
        "rounds": account.rounds,
        "result": account.result,
        "expected": account.fair,
        "mistakes": account.mistakes,
        "luck": account.luck,
        "z": account.z,
        "hands": account.hands,
        "win_pct": percent(account.wins, account.hands),
        "normal_win_pct": [round(100 * rate, 2) for rate in account.normal_win_rates],
        "decisions": account.decisions,
        "right_pct": percent(account.right, account.decisions),
        "finer_points": account.finer_points,
        "score": skill.score,
    }


def review_warnings(review: Review) -> list[str]:
    rounds = review.total.rounds
    warnings = {
        f"That is too few hands to tell luck from skill: it takes {ENOUGH_ROUNDS} rounds.": (
            rounds < ENOUGH_ROUNDS
        ),
        f"Stacked cards bias the luck ({plural(review.stacked, 'round')}): "
        "leave them out with --dealt random.": review.stacked,
        f"Abandoned rounds are left out ({review.abandoned:,}), "
        "which biases the luck if they were going badly.": review.abandoned,
        f"Advice or the chart helped in {plural(review.assisted, 'round')}: "
        "those earn no score, though their mistakes count.": review.assisted,
    }
    return [warning for warning, applies in warnings.items() if applies]
