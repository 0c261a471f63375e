"""What the commands that count cards say. Importing this loads the solver."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from bj.cli.coach.review import print_skill
from bj.cli.report.tables import print_table
from bj.cli.terminal.interrupts import exiting_at_once
from bj.cli.terminal.screen import note, progress, say
from bj.cli.terminal.wording import signed
from bj.game.cards import ACE, points_name
from bj.game.coach.chart import UPCARDS
from bj.game.coach.counted import Counting, CountingFields
from bj.game.coach.indices import STEPS, Index, Indices, indices_for
from bj.game.coach.review import ORDINARY_Z, Review, review_warnings
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.practice.terms import Topic
from bj.game.record import TableChoice
from bj.game.rules import Rules
from bj.game.simulation.blocks import Results
from bj.game.simulation.runs import Run, has_kernel, log_run, play_run
from bj.game.simulation.sittings import Log
from bj.game.words import how_often, plural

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
    """Words like `hard 16 vs 10: stand at 0 or more, else hit`."""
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
    if not (common := [count for count in counts if weights[count] >= rare]):
        return []
    low = [count for count in counts if count < common[0]]
    high = [count for count in counts if count > common[-1]]
    rows = [(signed(count), [count]) for count in counts if common[0] <= count <= common[-1]]
    if low:
        rows.insert(0, (f"{signed(low[-1])} or less", low))
    if high:
        rows.append((f"{signed(high[0])} or more", high))
    return rows


_FOLLOWED = {
    True: "The bets followed the count: they were higher at good counts than at poor ones.",
    False: "The bets did not follow the count: they were little or no higher at good counts.",
    None: "There are too few bets at good and poor counts to tell whether they followed it.",
}


def print_counted_review(name: str, review: Review, counting: Counting, most: int) -> None:
    found = counting.fields()
    if found["by_count"] or found["net"]:
        _print_bets(name, found)
    print_skill(review)
    _print_indices(counting, most)
    if others := counting.other_mistakes.most_common(most):
        say()
        say("Other mistakes, each with its best play:")
        for mistake, times in others:
            say(f"- {mistake}. {how_often(times).capitalize()}.")
    say()
    say(
        f"Only a perfect memory of every card could have saved {counting.beyond_the_count:.2f} "
        f"bets more in these {plural(review.total.rounds, 'round')}. That is no mistake."
    )
    if counting.unknown_shoe:
        say(f"{plural(counting.unknown_shoe, 'round')} had an unknown shoe, and so no count.")
    for warning in review_warnings(review):
        say(warning)


def _print_bets(name: str, found: CountingFields) -> None:
    net, expected, system = found["net"], found["expected_net"], found["count"]
    say(
        f"{name} {'won' if net >= 0 else 'lost'} {plural(abs(net), 'chip')}. At the counts where "
        f"they were made, those bets expect to {'win' if expected >= 0 else 'lose'} "
        f"{abs(expected):,.0f}."
    )
    if (z := found["net_z"]) is not None:
        cause = "unusually good luck" if z > 0 else "unusually bad luck, or mistakes"
        say(f"That gap is {'ordinary luck' if abs(z) <= ORDINARY_Z else cause}.")
    say(_FOLLOWED[found["followed"]])
    say()
    rows = {row["count"]: row for row in found["by_count"]}
    cells = []
    for label, counts in folded({count: row["rounds"] for count, row in rows.items()}):
        rounds = sum(rows[count]["rounds"] for count in counts)
        staked = sum(rows[count]["rounds"] * rows[count]["mean_bet"] for count in counts)
        cells.append([label, f"{rounds:,}", f"{staked / rounds:.2f}"])
    if cells:
        print_table(cells, [f"{system.label} {system.kind}", "Rounds", "Mean bet"], left=())
        say()


def _print_indices(counting: Counting, most: int) -> None:
    plays: Counter[str] = Counter()
    for (index, reached), times in counting.missed_of_listed.items():
        when = f"at {signed(index.at)} or more" if reached else f"under {signed(index.at)}"
        play = index.action if reached else index.below
        plays[f"{Topic(index.hand, index.upcard).name}: {play} {when}"] += times
    say(f"Index plays missed: {plays.total():,}.")
    for name, times in plays.most_common(most):
        say(f"- {name}. {how_often(times).capitalize()}.")
    if rarer := counting.missed.total() - plays.total():
        say(
            f"Beyond the {counting.listed} that `bj chart` prints, a rarer one applied "
            f"{how_often(rarer)}; --indices all lists them."
        )
