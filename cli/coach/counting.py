"""What the commands that count cards have in common."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from bj.cli.terminal.interrupts import exiting_at_once
from bj.cli.terminal.screen import note, progress
from bj.cli.terminal.wording import signed
from bj.game.cards import ACE, points_name
from bj.game.coach.chart import UPCARDS
from bj.game.coach.indices import STEPS, Index, Indices, indices_for
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.practice.terms import Topic
from bj.game.record import TableChoice
from bj.game.rules import Rules
from bj.game.simulation.blocks import Results
from bj.game.simulation.runs import Run, has_kernel, log_run, play_run
from bj.game.simulation.shoes import Log

_LONG_RUN = 500_000  # rounds
_RARE = 0.01  # of rounds


def warn_of_shuffles(table: TableChoice, count: Count | None) -> None:
    if count and not table.penetration:
        note(
            "Note: this table shuffles before every round, so no bet can follow the count, and "
            "counting earns nothing. Try one with a cut card, like --rules vegas."
        )


def indices_with_progress(rules: Rules, count: Count) -> Indices:
    with progress("Solving", STEPS) as advance:
        return indices_for(rules, count, advance)


def play_with_progress(run: Run, jobs: int) -> Results:
    with _playing(run) as advance:
        return play_run(run, jobs, advance)


def log_with_progress(run: Run) -> Log:
    with _playing(run) as advance:
        return log_run(run, advance)


@contextmanager
def _playing(run: Run) -> Iterator[Callable[[int], None]]:
    warn_of_shuffles(run.table, run.count)
    if run.suits_the_kernel and run.rounds >= _LONG_RUN and not has_kernel():
        note("Note: this is about 100 times as quick with the extra `fast`: pip install '.[fast]'")
    if isinstance(run.strategy, IndexPlay):
        indices_with_progress(cast(Rules, run.table), run.strategy.system)
    with exiting_at_once(), progress("Playing", run.rounds) as advance:
        yield advance


def index_in_words(index: Index) -> str:
    """`hard 16 vs 10: stand at 0 or more, else hit`."""
    hand = Topic(index.hand, index.upcard).name
    when = f" ({index.condition})" if index.condition else ""
    return f"{hand}{when}: {index.action} at {signed(index.at)} or more, else {index.below}"


def tags_in_words(count: Count, decks: int) -> str:
    by_tag: dict[float, list[str]] = defaultdict(list)
    for points in UPCARDS:
        by_tag[count.tags[points - ACE]].append(points_name(points))
    tags = "; ".join(f"{tag:+g} for {' '.join(cards)}" for tag, cards in by_tag.items() if tag)
    start = "" if count.is_balanced else f" It starts at {count.start(decks)}."
    return f"{count.label} counts {tags}.{start}"


def folded(weights: Mapping[int, float]) -> list[tuple[str, list[int]]]:
    """The rows of a table by count, each with its label. The rare counts at each end share one."""
    counts, rare = sorted(weights), _RARE * sum(weights.values())
    if not (common := [it for it in counts if weights[it] >= rare]):
        return []
    low, high = [it for it in counts if it < common[0]], [it for it in counts if it > common[-1]]
    rows = [(signed(it), [it]) for it in counts if common[0] <= it <= common[-1]]
    if low:
        rows.insert(0, (f"{signed(low[-1])} or less", low))
    if high:
        rows.append((f"{signed(high[0])} or more", high))
    return rows
