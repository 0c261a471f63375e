"""Splitting a record into `expected - mistakes - finer points + luck`, and ranking by skill."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import reduce
from math import inf, sqrt
from typing import NamedTuple, TypedDict

from bj.game.coach.grades import FINE, Grade, Graded, Mistake, points_lost
from bj.game.hand import situation_name
from bj.game.names import name_key
from bj.game.record import Situation, Table
from bj.game.tally import Tally, percent, tally_fields
from bj.game.terms import UNIT, Action, Game, as_number
from bj.game.words import plural

ORDINARY_Z = 1.96  # 19 records in 20 fall within this many standard deviations
ENOUGH_ROUNDS = 100  # with fewer, that range is too wide to tell anyone anything
_DECIMALS = 8  # a database sums chips as floats, whose last digits depend on the order


class Account(Grade):
    """The sum of a player's grades at one game, with amounts in chips, opening bets or points."""

    @property
    def result(self) -> float:
        return self.payoff / UNIT

    @property
    def fair(self) -> float:
        """What best play expects."""
        return self.expected / FINE

    @property
    def mistakes(self) -> float:
        return self.thrown_away / FINE

    @property
    def finer_points(self) -> float:
        return self.finer / FINE

    @property
    def luck(self) -> float:
        return self.result - self.fair + self.mistakes + self.finer_points

    @property
    def z(self) -> float:
        """Luck in standard deviations."""
        return self.luck / sqrt(self.variance / FINE) if self.variance else 0

    @property
    def normal_win_rates(self) -> tuple[float, float]:
        """The range that best play lands in 19 times in 20, over this many hands."""
        if not self.hands:
            return 0, 1
        rate = self.expected_wins / self.expected_hands
        spread = ORDINARY_Z * sqrt(rate * (1 - rate) / self.hands)
        return max(rate - spread, 0), min(rate + spread, 1)


class Part(StrEnum):
    EXPECTED = "Expected"
    MISTAKES = "Mistakes"
    FINER_POINTS = "Finer points"
    LUCK = "Luck"
    UNFINISHED = "Unfinished rounds"


class Breakdown(NamedTuple):
    """A result and what it is made of, in the unit that was played for."""

    game: Game
    account: Account
    in_chips: bool = False  # and not in opening bets or points
    unfinished: int = 0  # tenths that rounds won or lost before they were abandoned

    @property
    def result(self) -> float:
        return as_number(self.account.payoff + self.unfinished)

    @property
    def parts(self) -> dict[Part, float]:
        """They add up to the result. Finer points and unfinished rounds are left out if nil."""
        parts = {
            Part.EXPECTED: self.account.fair,
            Part.MISTAKES: -self.account.mistakes,
            Part.FINER_POINTS: -self.account.finer_points,
            Part.LUCK: self.account.luck,
            Part.UNFINISHED: self.unfinished / UNIT,
        }
        if_any = (Part.FINER_POINTS, Part.UNFINISHED)
        return {part: amount for part, amount in parts.items() if amount or part not in if_any}

    @property
    def plain_parts(self) -> dict[Part, float]:
        """The same for friends, with finer points as part of what the chart's play expects."""
        parts = self.parts
        parts[Part.EXPECTED] += parts.pop(Part.FINER_POINTS, 0)
        return parts


@dataclass
class Leak:
    """One mistake, however often it was made. `situation` and `round_id` are its latest time."""

    game: Game
    situation: Situation
    played: Action
    best: Action
    round_id: str
    times: int = 0
    cost: float = 0.0  # in bets or points
    chips: float = 0.0  # that it cost in rounds with bets
    rule: str = ""


@dataclass
class Review:
    """One player's rounds, added oldest first. Abandoned rounds are counted but not graded."""

    accounts: dict[Game, Account] = field(default_factory=lambda: defaultdict(Account))
    abandoned: int = 0
    stacked: int = 0
    dailies: int = 0  # rounds, of which only the mistakes are counted
    in_chips: Account = field(default_factory=Account)  # the rounds that had bets
    net: int | None = None  # tenths of a chip, if abandoned rounds may have added to them
    _leaks: dict[tuple[Table, str, Action, Action], Leak] = field(default_factory=dict)
    assisted: int = 0
    skills: dict[Game, Grade] = field(default_factory=lambda: defaultdict(Grade))

    def add_round(
        self,
        game: Game,
        graded: Graded,
        round_id: str,
        assisted: bool = False,
        bet: int | None = None,
    ) -> None:
        self.add_grade(game, graded.grade, assisted)
        self.add_mistakes(graded.mistakes, round_id, bet)
        self.in_chips = self.in_chips.plus(graded.grade.in_chips(bet))

    def add_grade(self, game: Game, grade: Grade, assisted: bool = False) -> None:
        """An assisted round is part of the result, but of its decisions only mistakes count."""
        self.abandoned += grade.abandoned
        self.stacked += grade.stacked
        if grade.rounds:
            own = grade.if_assisted if assisted else grade
            self.assisted += grade.rounds - own.rounds
            self.skills[game] = self.skills[game].plus(own)
            counted = grade._replace(decisions=own.decisions, right=own.right)
            self.accounts[game] = self.accounts[game].plus(counted)

    def add_mistakes(self, mistakes: Iterable[Mistake], round_id: str, bet: int | None) -> None:
        for _, situation, played, best, cost, rule in mistakes:
            key = (situation.table, situation_name(situation), played, best)
            if not (leak := self._leaks.get(key)):
                leak = self._leaks[key] = Leak(situation.table.game, situation, played, best, "")
            leak.situation, leak.round_id, leak.rule = situation, round_id, rule
            leak.times += 1
            leak.cost += cost / FINE
            leak.chips += cost * (bet or 0) / (FINE * UNIT)

    def breakdown(self, game: Game) -> Breakdown:
        """The result at a game. Of someone who played for chips, only those rounds count."""
        if game is Game.BLACKJACK and self.chips:
            return self.chips
        return Breakdown(game, self.accounts.get(game, Account()))

    @property
    def chips(self) -> Breakdown | None:
        """The result of the rounds with bets, each weighted by its opening bet."""
        if not self.in_chips.rounds:
            return None
        unfinished = 0 if self.net is None else self.net - self.in_chips.payoff
        return Breakdown(Game.BLACKJACK, self.in_chips, True, unfinished)

    @property
    def total(self) -> Account:
        return reduce(Account.plus, self.accounts.values(), Account())

    @property
    def skill(self) -> Grade:
        """What the score rests on, in both games."""
        return reduce(Grade.plus, self.skills.values(), Grade())

    @property
    def worst(self) -> list[Leak]:
        """Every mistake, costliest in total first."""
        return sorted(self._leaks.values(), key=lambda leak: leak.cost, reverse=True)

    @property
    def worst_in_chips(self) -> list[Leak]:
        """The same, but those that cost the most chips come first."""
        return sorted(self.worst, key=lambda leak: leak.chips, reverse=True)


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


class ChipsFields(TypedDict):
    result: float
    expected: float
    mistakes: float
    finer_points: float
    luck: float
    z: float


class ReviewFields(AccountFields):
    player: str
    games: dict[Game, AccountFields]
    abandoned: int
    stacked: int
    assisted: int
    warnings: list[str]
    worst: list[LeakFields]
    chips: ChipsFields | None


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
        "chips": chips_fields(review),
    }


def chips_fields(review: Review) -> ChipsFields | None:
    if not (chips := review.chips):
        return None
    return {
        "result": chips.result,
        "expected": round(chips.account.fair, _DECIMALS),
        "mistakes": round(chips.account.mistakes, _DECIMALS),
        "finer_points": round(chips.account.finer_points, _DECIMALS),
        "luck": round(chips.account.luck, _DECIMALS),
        "z": round(chips.account.z, _DECIMALS),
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
            0 < rounds < ENOUGH_ROUNDS
        ),
        f"The daily's cards are chosen, so its {plural(review.dailies, 'round')} "
        "count only among the costliest mistakes.": review.dailies,
        f"Stacked cards bias the luck ({plural(review.stacked, 'round')}): "
        "leave them out with --dealt random.": review.stacked,
        f"Abandoned rounds are left out ({review.abandoned:,}), "
        "which biases the luck if they were going badly.": review.abandoned,
        f"Advice or the chart helped in {plural(review.assisted, 'round')}: "
        "those earn no score, though their mistakes count.": review.assisted,
    }
    return [warning for warning, applies in warnings.items() if applies]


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
    luck_chips: float | None


def ranking(
    reviews: Mapping[str, Review], tallies: Mapping[str, Tally], min_rounds: int
) -> list[RankFields]:
    """The best score first. Those with too few rounds or too much help are provisional.

    They come last. If everyone is provisional, those who had too much help do.
    """
    rows = [
        _row(name, review, tallies.get(name, Tally()), min_rounds)
        for name, review in reviews.items()
    ]
    any_ranked = any(row["ranked"] for row in rows)

    def place(row: RankFields) -> tuple[bool, Fraction | float, int, str]:
        own = reviews[row["player"]].skill
        lost = points_lost(own.thrown_away, own.rounds) if own.rounds else inf
        is_last = not row["ranked"] if any_ranked else _had_much_help(reviews[row["player"]])
        return is_last, lost, -row["rounds"], name_key(row["player"])

    return sorted(rows, key=place)


def has_places(rows: Iterable[RankFields]) -> bool:
    """Being best takes a rival."""
    return sum(row["ranked"] for row in rows) > 1


def _had_much_help(review: Review) -> bool:
    """Asking at each hard decision would leave a score for the easy ones alone."""
    return review.assisted > MOST_ASSISTED * review.total.rounds


def _row(name: str, review: Review, tally: Tally, min_rounds: int) -> RankFields:
    total, own, chips = review.total, review.skill, chips_fields(review)
    return {
        "player": name,
        "rounds": total.rounds,
        "win_pct": percent(tally.wins, tally.hands),
        "net": tally_fields(tally)["net"],
        "right_pct": percent(own.right, own.decisions),
        "mistakes_per_100": own.mistakes_per_100,
        "luck": total.luck,
        "ranked": own.rounds >= max(min_rounds, 1) and not _had_much_help(review),
        "assisted": review.assisted,
        "score": own.score,
        "luck_chips": chips["luck"] if chips else None,
    }
