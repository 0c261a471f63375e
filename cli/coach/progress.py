"""A player's progress on one screen: the last weeks, the rules to learn, and their edge."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter

from bj.cli.terminal.drawing import Lines, evenly_spaced, flowed, plot_points, side_by_side
from bj.cli.terminal.screen import Style, say, say_verbatim, screen, styled
from bj.cli.terminal.wording import as_argument, percentage, spoken_name
from bj.db.queries.practice import ProgressFields
from bj.db.queries.reviews import WeekFields
from bj.game.coach.grades import FLAWLESS
from bj.game.counting import Count
from bj.game.practice.progress import ENOUGH_DECISIONS, ENOUGH_TO_TELL, StateMap, Trend, state_map
from bj.game.practice.syllabus import State, Syllabus
from bj.game.record import TableChoice
from bj.game.terms import Game
from bj.game.words import listed, plural, some_of

_TRENDS = {
    Trend.BETTER: ("Yes", ": mistakes are fewer or cheaper than they were."),
    Trend.WORSE: ("No", ": mistakes have grown lately."),
    Trend.SAME: ("No", ": mistakes are no fewer lately."),
    Trend.UNKNOWN: ("Too soon to tell", f": that takes {ENOUGH_TO_TELL} rounds or answers."),
}
_TOO_UNSURE = 0.2  # bets or points a round, give or take
_WEEKS_SHOWN = 4
_BAR_COLUMNS = 12
_RULES_SHOWN, _RULES_NAMED = 5, 4  # in full, and then by their hands
# In Unicode, in letters, and its colour.
_SIGNS = {
    State.MASTERED: ("█", "#", Style.GREEN),
    State.LEARNING: ("▒", "+", Style.YELLOW),
    State.UNSEEN: ("·", ".", Style.DIM),
}


def print_progress(syllabus: Syllabus, found: ProgressFields, typed: str) -> None:
    table, name = syllabus.table, found["player"]
    where = spoken_name(table, typed)
    ink = "" if screen().plain else "#" if screen().in_letters else "█"
    say(f"Is {name} improving? {styled(_TRENDS[found['trend']][0], Style.BOLD)}{_why(found)}")
    say_verbatim("\n".join(["", *_weeks(found["weeks"], ink), ""]))
    if any(cell["asked"] for cell in found["cells"]):
        rules, left = len(syllabus.chapters), found["rules_to_learn"]
        say(
            f"{name} at {where}: {rules - len(left)} of {plural(rules, 'rule')} mastered, "
            f"and {found['due']} due now."
        )
        _print_rules(left, found["days_to_go"])
    else:
        say(f"To learn the chart at {where}: bj drill --player {as_argument(name)}")
    for count, rows in groupby(found["counting"], itemgetter("count")):
        skills = (
            f"{row['skill']} {row['right']}/{row['asked']} in {row['mean_seconds']} s"
            for row in rows
        )
        say(f"{Count(str(count)).label}: {', '.join(skills)}.")
    say(_edge(found, table))


def _why(found: ProgressFields) -> str:
    faultless = all(week["right_pct"] == 100 for week in found["weeks"])
    if found["trend"] is Trend.SAME and faultless:
        return ": there has been no mistake to improve on."
    return _TRENDS[found["trend"]][1]


def print_map(syllabus: Syllabus, found: ProgressFields) -> None:
    """Every cell of the chart."""

    def sign(state: State) -> str:
        block, letter, colour = _SIGNS[state]
        return styled(letter if screen().in_letters else block, colour)

    grids = state_map(syllabus, found["cells"])
    counts = Counter(cell["state"] for cell in found["cells"])
    if screen().plain:
        say(
            f"\nOf the chart's cells, {listed(f'{counts[state]} are {state}' for state in _SIGNS)}."
        )
        return
    key = "   ".join(f"{sign(state)} {counts[state]} {state}" for state in _SIGNS)
    insurance = grids.pop("insurance", None)
    say()
    say_verbatim(key + (f"   Insurance: {sign(insurance['']['A'])}" if insurance else ""))
    first, *others = _blocks(grids, sign)
    say_verbatim("\n".join(flowed([first, side_by_side(others)], screen().width or 80)))


def _print_rules(rules: Sequence[str], days: int | None) -> None:
    if not rules:
        return
    say(f"To learn, in about {plural(days, 'more day')}:" if days else "To learn:")
    for rule in rules[:_RULES_SHOWN]:
        say(f"- {rule}")
    if names := [rule.partition(":")[0] for rule in rules[_RULES_SHOWN:]]:
        say(f"- then {'; '.join(some_of(names, _RULES_NAMED))}")


def _blocks(grids: StateMap, sign: Callable[[State], str]) -> list[Lines]:
    """The map's grids as blocks of lines. Kind Of's one long grid is cut in two."""
    blocks = []
    for name, grid in grids.items():
        columns = list(next(iter(grid.values())))
        gap = " " if len(grids) > 1 else "  "  # an upcard's heading is one letter, a target's two
        heading = " ".join(
            [name.title(), *("T" if column == "10" else column for column in columns)]
        )
        rows = [
            row.ljust(len(name) + 1)
            + gap.join(sign(states[column]) if column in states else " " for column in columns)
            for row, states in grid.items()
        ]
        parts = (
            [rows] if len(grids) > 1 else [rows[: len(rows) // 2 + 1], rows[len(rows) // 2 + 1 :]]
        )
        blocks += [[styled(heading, Style.BOLD), *part] for part in parts]
    return blocks


def _weeks(weeks: Sequence[WeekFields], ink: str) -> Lines:
    if not (shown := weeks[-_WEEKS_SHOWN:]):
        return []
    return [styled("Week of    Decisions   Right  Score", Style.BOLD)] + [
        f"{week['starts']} {week['decisions']:9,} {percentage(week['right_pct']):>7} "
        f"{week['score']:6.1f} "
        f"{ink * ceil(_BAR_COLUMNS * week['score'] / FLAWLESS)}"
        for week in shown
    ]


def _edge(found: ProgressFields, table: TableChoice) -> str:
    own, doubt, best, name = found["edge"], found["edge_doubt"], found["best_edge"], found["player"]
    if own is None or (doubt or 0) > _TOO_UNSURE:
        needed = ENOUGH_DECISIONS if own is None else "more"
        return f"Too soon to tell what mistakes cost {name}: that takes {needed} decisions."
    if table.game is Game.KINDOF:
        return (
            f"A round is worth {own:+.3f} points to {name}, give or take {doubt:.3f}, "
            f"and {best:+.3f} to best play."
        )
    alone = " when alone" if table.dealer_reacts else ""
    return (
        f"House edge{alone}: {-own:.2%} against {name}, give or take {doubt:.2%}; "
        f"{-best:.2%} against best play."
    )


def plot_weeks(weeks: Sequence[WeekFields], *, beside_data: bool) -> None:
    points = [(place, week["score"]) for place, week in enumerate(weeks)]
    ticks = {place: weeks[place]["starts"] for place in evenly_spaced(len(weeks) - 1, 4)}
    plot_points("The score, by week", {"score": points}, ticks, beside_data=beside_data)
