"""Strategy charts: the exact values averaged over each cell's hands, and their exceptions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from bj.game.cards import ACE, DECK, TEN, points_name
from bj.game.coach.advice import Advice, advise
from bj.game.hand import count, hand_name, pair_name
from bj.game.kindof import CHOICES, TARGETS, verdict
from bj.game.record import ANY_LOW_HAND, Situation, Target
from bj.game.rules import BLACKJACK, DEALER_STANDS, Rules
from bj.game.solver.blackjack import deals, opening
from bj.game.solver.hands import shoe_of
from bj.game.solver.kindof import Values, next_hands
from bj.game.terms import Action

Ranking = list[Action]  # best first
Grid = dict[str, dict[str, Ranking]]  # by row, then by column
Weighted = tuple[float, Situation]


Cell = tuple[str, int, int]  # a grid, a total or a pair's value, and an upcard

GRIDS = ("hard", "soft", "pairs")
UPCARDS = (*range(2, TEN + 1), ACE)
# What a chart's cell says to do, in order of preference.
MARKS = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "D": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "R": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}


STOOD_HIGH = DEALER_STANDS - 1  # to beat it, the dealer must draw to 17


class Company(Enum):
    """The other hands, as a chart tells them apart. They count only if the dealer reacts."""

    NONE = auto()
    HIGH = auto()  # one has stood high, or is sure to
    LOW = auto()  # none is high, and some are still to play

    @classmethod
    def of(cls, situation: Situation) -> "Company":
        if situation.rival >= STOOD_HIGH or any(hand.is_high for hand in situation.waiting):
            return cls.HIGH
        return cls.LOW if situation.waiting else cls.NONE

    def around(self, situation: Situation) -> list[Situation]:
        """A lone hand's situation in each usual company of this kind."""
        if self is Company.LOW:
            return [situation.in_company(0, (ANY_LOW_HAND,) * hands) for hands in (1, 2)]
        return [situation.in_company(BLACKJACK, ()) if self is Company.HIGH else situation]


def opening_situations(rules: Rules) -> Iterator[Weighted]:
    """Every first decision at a table, with the chance of being dealt it."""
    for chance, values, upcard in deals(rules):
        if count(values)[0] < BLACKJACK:
            yield chance, opening(rules, values, upcard)


def insurance_offers(rules: Rules) -> list[Weighted]:
    offer = (Action.INSURE, Action.DECLINE)
    return [
        (chance, Situation(rules, values, offer, upcard))
        for chance, values, upcard in deals(rules)
        if upcard == ACE
    ]


def kindof_situations(target: Target) -> Iterator[Weighted]:
    """Every decision on the way to a target, with the chance of meeting it by dealing on."""
    level: dict[Values, float] = {(): 1.0}
    while level:
        before, level = level, defaultdict(float)
        for hand, reached in before.items():
            for chance, bigger in next_hands(hand):
                if not verdict(target, sum(bigger)):
                    level[bigger] += reached * chance
        for hand, reached in level.items():
            yield reached, Situation(target, hand, CHOICES)


@lru_cache(maxsize=64)
def chart_cells(rules: Rules) -> dict[Cell, list[Weighted]]:
    """The two-card hands that share each cell, in the order that a chart is read."""
    cells: dict[Cell, list[Weighted]] = defaultdict(list)
    for chance, situation in opening_situations(rules):
        cells[cell_of(situation)].append((chance, situation))

    def place(cell: Cell) -> tuple[int, int, int]:
        return GRIDS.index(cell[0]), count([cell[1]])[0], UPCARDS.index(cell[2])

    return {cell: cells[cell] for cell in sorted(cells, key=place)}


def cell_of(situation: Situation, *, as_total: bool = False) -> Cell:
    values = situation.values
    if len(values) == 2 and values[0] == values[1] and not as_total:
        return "pairs", values[0], situation.upcard
    total, soft = count(values)
    return "soft" if soft else "hard", total, situation.upcard


def row_name(cell: Cell) -> str:
    """A row as players say it: `hard 16`, `pair of 8s`."""
    grid, row, _ = cell
    return pair_name(row) if grid == "pairs" else f"{grid} {row}"


def blackjack_chart(rules: Rules) -> dict[str, Grid]:
    """The `hard`, `soft` and `pairs` grids, each with the upcards 2 to 10 and then the ace."""
    chart: dict[str, Grid] = {grid: {} for grid in GRIDS}
    for (grid, row, upcard), hands in chart_cells(rules).items():
        name = f"{points_name(row)},{points_name(row)}" if grid == "pairs" else str(row)
        chart[grid].setdefault(name, {})[points_name(upcard)] = _rank(hands)
    return chart


def mark_of(ranking: Sequence[Action]) -> str:
    """A double or a surrender is followed by what to do when it isn't allowed."""
    sometimes = (Action.DOUBLE, Action.SURRENDER)
    otherwise = next(action for action in ranking if action not in sometimes)
    wanted = (ranking[0], otherwise) if ranking[0] in sometimes else (ranking[0],)
    return next((mark for mark, actions in MARKS.items() if actions == wanted), "D")


@lru_cache(maxsize=4096)
def chart_mark(rules: Rules, cell: Cell, company: Company = Company.NONE) -> str | None:
    """A cell's mark, or None if it goes by its total, as an unsplit pair does in company."""
    by_total = cell[0] == "pairs" and company is not Company.NONE and not rules.splits
    if by_total or not (hands := chart_cells(rules).get(cell)):
        return None
    among = ((chance, each) for chance, hand in hands for each in company.around(hand))
    return mark_of(_rank(among))


def play_by(preferences: Callable[[Cell], Sequence[Action]], situation: Situation) -> Action:
    """The first legal action that a chart prefers. A pair that can't be split goes by its total."""
    legal = situation.legal
    if Action.INSURE in legal:
        return Action.DECLINE
    wanted = preferences(cell_of(situation))
    if Action.DECLINE in legal:
        return Action.SURRENDER if Action.SURRENDER in wanted[:1] else Action.DECLINE
    total = cell_of(situation, as_total=True)
    # Hard 4, 20 and 21, and soft 12, have no row.
    off_the_chart = Action.STAND if total[1] >= DEALER_STANDS else Action.HIT
    return next(
        action
        for action in (*wanted, *preferences(total), off_the_chart, Action.STAND)
        if action in legal
    )


def chart_play(situation: Situation) -> Action | None:
    """What the chart says. Kind Of's is near enough to exact to have no exceptions worth naming."""
    rules = situation.table
    if not isinstance(rules, Rules):
        return None
    company = Company.of(situation)
    return play_by(lambda cell: MARKS.get(chart_mark(rules, cell, company) or "", ()), situation)


@cache
def kindof_chart() -> Grid:
    """Hand values against targets. A value that reaches a target has no cell under it."""
    cells: dict[tuple[int, int], list[Weighted]] = defaultdict(list)
    for target in TARGETS:
        for chance, situation in kindof_situations(target):
            cells[sum(situation.values), target.lower].append((chance, situation))
    grid: Grid = {}
    for value, lower in sorted(cells):
        grid.setdefault(str(value), {})[str(lower)] = _rank(cells[value, lower])
    return grid


def mean_advice(hands: Iterable[Weighted], seen: tuple[int, ...] = ()) -> Advice:
    """The average advice for hands that share a cell, and so have the same actions."""
    worth: dict[Action, float] = defaultdict(float)
    weight, approximate = 0.0, False
    for chance, situation in hands:
        advice = advise(situation, seen) if seen else advise(situation)
        weight, approximate = weight + chance, approximate or advice.approximate
        for action, value in advice.values.items():
            worth[action] += chance * value
    values = {action: value / weight for action, value in worth.items()}
    return Advice(values, max(values, key=values.__getitem__), approximate)


def _rank(hands: Iterable[Weighted]) -> Ranking:
    values = mean_advice(hands).values
    return sorted(values, key=values.__getitem__, reverse=True)


_WORTH_KNOWING = 5
_NEGLIGIBLE = 2e-6  # of rounds


class Departure(NamedTuple):
    """A hand whose cards overrule the chart. `gain` is what knowing it adds to a round, in bets."""

    hand: str  # like `10,2`, or `hard 16 of 3+ cards`
    upcard: str
    action: Action
    chart: Action
    gain: float


@lru_cache(maxsize=8)
def hands_met(rules: Rules) -> list[Weighted]:
    """Every decision of an unsplit hand under best play, with how often it comes in a round."""
    shoe, size, met = shoe_of(rules.decks).tolist(), rules.decks * len(DECK), []
    level = {
        (situation.values, situation.upcard): chance
        for chance, situation in opening_situations(rules)
    }
    while level:
        hands, level = level, defaultdict(float)
        for (values, upcard), chance in hands.items():
            if chance < _NEGLIGIBLE or not (situation := opening(rules, values, upcard)).legal:
                continue
            met.append((chance, situation))
            if advise(situation).best is Action.HIT:
                gone = (*values, upcard)
                for points in range(ACE, min(TEN, BLACKJACK - sum(values)) + 1):
                    odds = (shoe[points - ACE] - gone.count(points)) / (size - len(gone))
                    level[tuple(sorted((*values, points))), upcard] += chance * odds
    return met


@lru_cache(maxsize=32)
def departures(rules: Rules) -> list[Departure]:
    """The few that matter most. Hands of three or more cards go together, by their total."""
    groups: dict[tuple[str, int], list[Weighted]] = defaultdict(list)
    for chance, situation in hands_met(rules):
        groups[_name(rules, situation), situation.upcard].append((chance, situation))
    found = []
    for (name, upcard), hands in groups.items():
        advice, chart = mean_advice(hands), chart_play(hands[0][1])
        if chart and (cost := advice.cost(chart)):
            gain = cost * sum(chance for chance, _ in hands)
            found.append(Departure(name, points_name(upcard), advice.best, chart, gain))
    return sorted(found, key=attrgetter("gain"), reverse=True)[:_WORTH_KNOWING]


def _name(rules: Rules, situation: Situation) -> str:
    size = len(situation.values)
    if size == 2:
        return ",".join(
            map(points_name, sorted(situation.values, key=lambda points: (points != ACE, -points)))
        )
    return f"{hand_name(situation)} of {size if rules.charlie else '3+'} cards"
