"""A player's progress on one screen: the chart as a map, the last weeks, and their edge."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter

from bj.cli.terminal.drawing import Lines, flowed, side_by_side
from bj.cli.terminal.plots import evenly_spaced, plot_points
from bj.cli.terminal.rules_wording import spoken_name
from bj.cli.terminal.screen import Style, say, say_verbatim, styled, terminal_width
from bj.cli.terminal.wording import percentage
from bj.db.queries.practice import ProgressFields
from bj.game.counting import Count
from bj.game.practice.memory import State
from bj.game.practice.progress import StateMap, WeekFields, state_map
from bj.game.practice.syllabus import Syllabus
from bj.game.terms import Game
from bj.game.words import plural

_ENOUGH = 100  # decisions, for an edge to be more than a guess
_WEEKS_SHOWN = 4
_BAR_COLUMNS = 14
# In Unicode, in letters, and its colour.
_SIGNS = {
    State.MASTERED: ("█", "#", Style.GREEN),
    State.LEARNING: ("▒", "+", Style.YELLOW),
    State.UNSEEN: ("·", ".", Style.DIM),
}


def print_progress(syllabus: Syllabus, found: ProgressFields, typed: str, in_letters: bool) -> None:
    def sign(state: State) -> str:
        block, letter, colour = _SIGNS[state]
        return styled(letter if in_letters else block, colour)

    table, grids = syllabus.table, state_map(syllabus, found["cells"])
    where = spoken_name(table, typed)
    counts = Counter(cell["state"] for cell in found["cells"])
    key = "   ".join(f"{sign(state)} {counts[state]} {state}" for state in _SIGNS)
    insurance = grids.pop("insurance", None)
    answers = plural(found["answers"], "answer")
    say(f"{found['player']} at {where}: {answers}, and {found['due']} due now.")
    say_verbatim(key + (f"   Insurance: {sign(insurance['']['A'])}" if insurance else ""))

    first, *others = _blocks(grids, sign)
    beside = [*side_by_side(others), *_weeks(found["weeks"], "#" if in_letters else "█")]
    say_verbatim("\n".join(flowed([first, beside], terminal_width() or 80)))
    for count, rows in groupby(found["counting"], itemgetter("count")):
        skills = (
            f"{it['skill']} {it['right']}/{it['asked']} in {it['mean_seconds']} s" for it in rows
        )
        say(f"{Count(str(count)).label}: {', '.join(skills)}.")
    say(styled(_edge(found, table.game), Style.BOLD))


def _blocks(grids: StateMap, sign: Callable[[State], str]) -> list[Lines]:
    """Kind Of's one long grid is cut in two."""
    blocks = []
    for name, grid in grids.items():
        columns = list(next(iter(grid.values())))
        gap = " " if len(grids) > 1 else "  "  # an upcard's heading is one letter, a target's two
        heading = " ".join([name.title(), *("T" if it == "10" else it for it in columns)])
        rows = [
            row.ljust(len(name) + 1)
            + gap.join(sign(states[it]) if it in states else " " for it in columns)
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
    worst = max(week["mistakes_per_100"] for week in shown) or 1
    return [styled("Week     Decisions   Right  Cost per 100 rounds", Style.BOLD)] + [
        f"{week['week']} {week['decisions']:9,} {percentage(week['right_pct']):>7} "
        f"{week['mistakes_per_100']:6.2f} "
        f"{ink * ceil(_BAR_COLUMNS * week['mistakes_per_100'] / worst)}"
        for week in shown
    ]


def _edge(found: ProgressFields, game: Game) -> str:
    own, best, name = found["edge"], found["best_edge"], found["player"]
    if own is None:
        return f"Nothing is known yet of how {name} plays here: start with `bj drill`."
    if game is Game.KINDOF:
        return f"A round is now worth {own:+.3f} points to {name}, and {best:+.3f} to best play."
    now = "is now" if sum(week["decisions"] for week in found["weeks"]) >= _ENOUGH else "may be"
    return f"The house's edge against {name} {now} {-own:.2%}; against best play it is {-best:.2%}."


def plot_weeks(weeks: Sequence[WeekFields], unit: str, *, beside_data: bool) -> None:
    points = [(place, week["mistakes_per_100"]) for place, week in enumerate(weeks)]
    ticks = {place: weeks[place]["week"] for place in evenly_spaced(len(weeks) - 1, 4)}
    title = f"The cost of mistakes, in {unit}s for 100 rounds, by week"
    plot_points(title, {"mistakes": points}, ticks, beside_data=beside_data)
