"""A chart as rules to remember: one for each run of like rows, so that no two overlap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import groupby, pairwise

from bj.game.cards import TEN, points_name
from bj.game.coach.advice import advise
from bj.game.coach.chart import (
    GRIDS,
    MARKS,
    STOOD_HIGH,
    UPCARDS,
    Company,
    cell_of,
    chart_cells,
    chart_mark,
    chart_play,
    departures,
    kindof_chart,
    mark_of,
    row_name,
)
from bj.game.hand import pair_name
from bj.game.record import ANY_TARGET, HIGH_HAND, AnyTarget, Situation, TableChoice, Target
from bj.game.rules import Rules
from bj.game.terms import Action
from bj.game.words import listed

_KIND_OF_VERBS = {Action.HIT: "deal more", Action.STAND: "stop"}
_USUAL_FIRST = ("H", "S", "P", "D", "Ds", "R", "Rs", "Rp")  # for what is done `otherwise`
_WITH = {Company.HIGH: "beside a high hand", Company.LOW: "with a hand still to play"}
_WHEN = {
    Company.HIGH: f"if another hand has stood on {STOOD_HIGH} or more, or waits with at least "
    f"hard {HIGH_HAND[False]} or soft {HIGH_HAND[True]}",
    Company.LOW: "if any hand is still to play",
}


@dataclass(frozen=True, eq=False)
class RuleOfThumb:
    """One rule. `marks` are by upcard or target, and with three or more cards `longer` wins."""

    grid: str
    rows: tuple[int, ...]
    hands: str  # like `hard 13 or 14`
    marks: Mapping[str, str]
    longer: Mapping[str, Action] = field(default_factory=dict)

    @property
    def columns_to_know(self) -> set[str]:
        """Those on either side of each change of play, both ends, and the commonest upcard."""
        columns = list(self.marks)
        changes = (pair for pair in pairwise(columns) if len({*map(self.marks.get, pair)}) > 1)
        ends = {columns[0], columns[-1], points_name(TEN)} & set(columns)
        return ends | {column for pair in changes for column in pair}

    @cached_property
    def text(self) -> str:
        if self is NO_INSURANCE:
            return "insurance: never take it, unless you count cards"
        *special, usual = sorted(set(self.marks.values()), key=_USUAL_FIRST.index, reverse=True)
        clauses = [
            self._clause(mark, self._columns(self.marks, mark), MARKS[usual][0])
            for mark in dict.fromkeys(self.marks.values())
            if mark in special
        ]
        clauses.append(f"{'otherwise' if special else 'always'} {self._clause(usual, '', None)}")
        longer = [
            f"; with three or more cards, {action}{self._columns(self.longer, action)}"
            for action in dict.fromkeys(self.longer.values())
        ]
        return f"{self.hands}: {', '.join(clauses)}{''.join(longer)}"

    def beside(self, lone_marks: Mapping[str, str]) -> Iterator[str]:
        """Its plays that are new for these rows, like `stand on hard 14 against 2 to 6`."""
        new = {mark for column, mark in self.marks.items() if mark != lone_marks[column]}
        for mark in sorted(new, key=_USUAL_FIRST.index):
            verb, *fallback = MARKS[mark]
            if_barred = f" ({fallback[0]} if you can't)" if fallback == [Action.STAND] else ""
            on = " on" if verb is Action.STAND else ""
            yield f"{verb}{on} {self.hands}{self._columns(self.marks, mark)}{if_barred}"

    def _clause(self, mark: str, columns: str, otherwise: Action | None) -> str:
        action, *fallback = MARKS[mark]
        if_barred = f" ({fallback[0]} if you can't)" if fallback not in ([], [otherwise]) else ""
        return f"{_KIND_OF_VERBS[action] if self.grid == 'value' else action}{columns}{if_barred}"

    def _columns(self, plays: Mapping[str, object], play: object) -> str:
        runs = (
            list(run)
            for has, run in groupby(self.marks, lambda column: plays.get(column) == play)
            if has
        )
        spans = [span for run in runs for span in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)]
        return f" {'with target' if self.grid == 'value' else 'against'} {listed(spans, 'or')}"


NO_INSURANCE = RuleOfThumb("insurance", (0,), "insurance", {"A": "S"})


@lru_cache(maxsize=32)
def rules_of_thumb(table: TableChoice) -> list[RuleOfThumb]:
    if isinstance(table, AnyTarget):
        return list(_kindof_rules()) if table == ANY_TARGET else rules_of_thumb(ANY_TARGET)
    rules = [rule for grid in GRIDS for rule in _blackjack_rules(table, grid)]
    return [*rules, NO_INSURANCE] if table.offers_insurance else rules


@lru_cache(maxsize=32)
def company_rules(table: TableChoice) -> list[str]:
    """A sentence for each kind of company, on what it changes in the chart."""
    if not isinstance(table, Rules) or not table.dealer_reacts:
        return []
    return [
        f"{_WHEN[kind]}: {', '.join(changes)}"
        for kind in _WHEN
        if (changes := _changes(table, kind))
    ]


def place_of(situation: Situation) -> tuple[str, int, str]:
    """A situation's grid, row and column. A pair that may not be split goes by its total."""
    table, legal = situation.table, situation.legal
    if isinstance(table, Target):
        return "value", sum(situation.values), str(table.lower)
    if Action.INSURE in legal:
        return "insurance", 0, "A"
    barred = table.splits and Action.SPLIT not in legal and Action.DECLINE not in legal
    grid, row, upcard = cell_of(situation, as_total=barred)
    return grid, row, points_name(upcard)


def rule_for(situation: Situation) -> RuleOfThumb | None:
    """The rule for a hand, or None for the few off the chart, like aces that can't resplit."""
    grid, row, _ = place_of(situation)
    if isinstance(table := situation.table, Rules) and (company := Company.of(situation)) in _WITH:
        by_total = grid == "pairs" and not table.splits
        place = cell_of(situation, as_total=True)[:2] if by_total else (grid, row)
        if marks := _marks_if_changed(table, *place, company):
            hands = f"{row_name((*place, 0))} {_WITH[company]}"
            return RuleOfThumb(place[0], place[1:], hands, marks)
    rules = rules_of_thumb(table)
    return next((rule for rule in rules if rule.grid == grid and row in rule.rows), None)


def taught(situation: Situation) -> Action:
    """What the rules of thumb say to do."""
    rule, column = rule_for(situation), place_of(situation)[2]
    if rule and rule.grid == "value":
        return MARKS[rule.marks[column]][0]
    if rule and len(situation.values) > 2 and rule.longer.get(column) in situation.legal:
        return rule.longer[column]
    return chart_play(situation) or advise(situation).best


@lru_cache(maxsize=20_000)
def rule_behind(situation: Situation, best: Action) -> str:
    """The rule that gives this play, or nothing where the exact cards overrule it."""
    rule = rule_for(situation)
    return rule.text if rule and taught(situation) is best else ""


def _blackjack_rules(table: Rules, grid: str) -> Iterator[RuleOfThumb]:
    # The chart's own notes on longer hands belong to the rule, so that the two teach alike.
    noted = {
        (departure.hand, departure.upcard): departure.action for departure in departures(table)
    }

    def plays(row: int) -> tuple[dict[str, str], dict[str, Action]]:
        name = f"{row_name((grid, row, 0))} of 3+ cards"
        marks = _marks(table, grid, row, Company.NONE)
        return marks, {column: noted[name, column] for column in marks if (name, column) in noted}

    rows = _rows(table, grid)
    for (marks, longer), alike in groupby(rows, plays):
        run, always = tuple(alike), {*marks.values(), *longer.values()}
        if grid == "hard" and run[0] == rows[0] and always == {"H"}:
            run, hands = (run[0] - 1, *run), f"hard {run[-1]} or less"
        elif grid != "pairs" and run[-1] == rows[-1] and always == {"S"}:
            run, hands = (*run, run[-1] + 1), f"{grid} {run[0]} or more"
        else:
            hands = _hands_name(grid, run)
        yield RuleOfThumb(grid, run, hands, marks, longer)


def _changes(table: Rules, company: Company) -> list[str]:
    def new_plays(grid: str, row: int, hands: str = "") -> list[str]:
        rule = RuleOfThumb(grid, (row,), hands, _marks_if_changed(table, grid, row, company))
        return list(rule.beside(_marks(table, grid, row, Company.NONE)))

    changes: list[str] = []
    for grid in GRIDS:
        for _, alike in groupby(_rows(table, grid), partial(new_plays, grid)):
            run = tuple(alike)
            changes += new_plays(grid, run[0], _hands_name(grid, run))
    return changes


def _rows(table: Rules, grid: str) -> list[int]:
    return list(dict.fromkeys(row for its_grid, row, _ in chart_cells(table) if its_grid == grid))


def _marks(table: Rules, grid: str, row: int, company: Company) -> dict[str, str]:
    """A row's marks, by upcard."""
    marks = {upcard: chart_mark(table, (grid, row, upcard), company) for upcard in UPCARDS}
    return {points_name(upcard): mark for upcard, mark in marks.items() if mark}


@lru_cache(maxsize=1024)
def _marks_if_changed(table: Rules, grid: str, row: int, company: Company) -> dict[str, str]:
    marks = _marks(table, grid, row, company)
    return marks if marks != _marks(table, grid, row, Company.NONE) else {}


def _hands_name(grid: str, rows: Sequence[int]) -> str:
    if grid != "pairs":
        return f"{grid} {_span(rows)}"
    return f"pair of {_span([pair_name(row).removeprefix('pair of ') for row in rows])}"


def _kindof_rules() -> Iterator[RuleOfThumb]:
    """A higher value has fewer targets left, and is like the one before if it agrees on those."""
    runs: list[tuple[list[int], dict[str, str]]] = []
    for value, cells in kindof_chart().items():
        marks = {target: mark_of(ranking) for target, ranking in cells.items()}
        if not runs or not marks.items() <= runs[-1][1].items():
            runs.append(([], marks))
        runs[-1][0].append(int(value))
    for values, marks in runs:
        yield RuleOfThumb("value", tuple(values), f"value {_span(values)}", marks)


def _span(rows: Sequence[object]) -> str:
    return f"{rows[0]} to {rows[-1]}" if rows[2:] else listed(map(str, rows), "or")
