"""Strategy charts: the exact values, averaged over the hands that share a cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bj.game.cards import points_name
from bj.game.coach.advice import advise
from bj.game.hand import count
from bj.game.kindof import CHOICES, TARGETS, verdict
from bj.game.record import Situation, Target
from bj.game.rules import BLACKJACK, Rules
from bj.game.solver.blackjack import deals, opening
from bj.game.solver.kindof import Values, next_hands
from bj.game.terms import Action

Ranking = list[Action]  # best first
Grid = dict[str, dict[str, Ranking]]  # by row, then by column
Weighted = tuple[float, Situation]


def opening_situations(rules: Rules) -> Iterator[Weighted]:
    """Every first decision at a table, with the chance of being dealt it."""
    for chance, values, upcard in deals(rules):
        if count(values)[0] < BLACKJACK:
            yield chance, opening(rules, values, upcard)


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


def blackjack_chart(rules: Rules) -> dict[str, Grid]:
    """The `hard`, `soft` and `pairs` grids, each with the upcards 2 to 10 and then the ace."""
    cells: dict[tuple[str, int, int], list[Weighted]] = defaultdict(list)
    for chance, situation in opening_situations(rules):
        low, high = situation.values
        total, soft = count(situation.values)
        section, row = ("pairs", low) if low == high else ("soft" if soft else "hard", total)
        cells[section, row, situation.upcard].append((chance, situation))

    def ace_last(points: int) -> int:
        return count([points])[0]

    chart: dict[str, Grid] = {"hard": {}, "soft": {}, "pairs": {}}
    for section, row, upcard in sorted(cells, key=lambda cell: tuple(map(ace_last, cell[1:]))):
        name = f"{points_name(row)},{points_name(row)}" if section == "pairs" else str(row)
        ranking = _rank(cells[section, row, upcard])
        chart[section].setdefault(name, {})[points_name(upcard)] = ranking
    return chart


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


def _rank(hands: Iterable[Weighted]) -> Ranking:
    worth: dict[Action, float] = defaultdict(float)
    for chance, situation in hands:
        for action, value in advise(situation).values.items():
            worth[action] += chance * value
    return sorted(worth, key=worth.__getitem__, reverse=True)
