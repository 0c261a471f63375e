"""The coach's answers as plain data: what `--format json` prints and `bj.api` returns."""

from decimal import Decimal
from typing import TypedDict

from bj.game.coach.advice import Advice, prospects
from bj.game.coach.chart import chart_play
from bj.game.coach.question import seen_values
from bj.game.coach.review import ENOUGH_ROUNDS, Account, Review
from bj.game.games import only_blackjack
from bj.game.hand_names import situation_name
from bj.game.record import Situation, TableChoice
from bj.game.solver.blackjack import table_prospects
from bj.game.tally import percent
from bj.game.terms import Action, Game
from bj.game.words import plural


class HintFields(TypedDict):
    best: Action
    values: dict[Action, float]
    approximate: bool
    situation: str
    rules: str | None


class EdgeFields(TypedDict):
    ev: float
    win_pct: float
    loss_pct: float
    push_pct: float
    approximate: bool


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


class LeakFields(TypedDict):
    game: Game
    rules: str | None
    situation: str
    played: Action
    best: Action
    times: int
    cost: float
    round_id: str
    exception: bool


class ReviewFields(AccountFields):
    player: str
    games: dict[Game, AccountFields]
    abandoned: int
    stacked: int
    warnings: list[str]
    worst: list[LeakFields]


def hint_fields(situation: Situation, advice: Advice) -> HintFields:
    return {
        "best": advice.best,
        "values": advice.values,
        "approximate": advice.approximate,
        "situation": situation_name(situation),
        "rules": situation.table.label,
    }


def edge_fields(table: TableChoice, seen: str | None = None) -> EdgeFields:
    if seen:
        rules = only_blackjack(table, "--seen")
        fair = table_prospects(rules, seen_values(rules, seen))
    else:
        fair = prospects(table)
    return {
        "ev": fair.value,
        "win_pct": 100 * fair.wins / fair.hands,
        "loss_pct": 100 * fair.losses / fair.hands,
        "push_pct": 100 * fair.pushes / fair.hands,
        "approximate": table.dealer_reacts and table.splits,
    }


def review_fields(name: str, review: Review) -> ReviewFields:
    return {
        "player": name,
        **_account_fields(review.total),
        "games": {game: _account_fields(account) for game, account in review.accounts.items()},
        "abandoned": review.abandoned,
        "stacked": review.stacked,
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
                "exception": leak.played is chart_play(leak.situation),
            }
            for leak in review.worst
        ],
    }


def _account_fields(account: Account) -> AccountFields:
    return {
        "rounds": account.rounds,
        "result": account.result,
        "expected": account.expected,
        "mistakes": account.mistakes,
        "luck": account.luck,
        "z": account.z,
        "hands": account.hands,
        "win_pct": percent(account.wins, account.hands),
        "normal_win_pct": [round(100 * rate, 2) for rate in account.normal_win_rates],
        "decisions": account.decisions,
        "right_pct": percent(account.right, account.decisions),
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
        f"Figures are approximate for {plural(review.shared, 'round')} in which the dealer played "
        "to beat several hands: that helps a player a little, and shows as luck.": review.shared,
    }
    return [warning for warning, applies in warnings.items() if applies]
