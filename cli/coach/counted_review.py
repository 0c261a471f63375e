"""What `bj review --count` says: first what a counter can control, and then what nobody can."""

from collections import Counter

from bj.cli.coach.counting import folded
from bj.cli.coach.review import print_skill
from bj.cli.report.tables import print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import signed
from bj.game.coach.counted import Counting, CountingFields
from bj.game.coach.review import ORDINARY_Z, Review
from bj.game.coach.review_fields import review_warnings
from bj.game.practice.terms import Topic
from bj.game.words import plural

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
        say("Other mistakes:")
        for mistake, times in others:
            say(f"- {mistake}. {plural(times, 'time')}.")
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
    rows = {it["count"]: it for it in found["by_count"]}
    cells = []
    for label, counts in folded({count: row["rounds"] for count, row in rows.items()}):
        rounds = sum(rows[it]["rounds"] for it in counts)
        staked = sum(rows[it]["rounds"] * rows[it]["mean_bet"] for it in counts)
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
        say(f"- {name}. {plural(times, 'time')}.")
    if rarer := counting.missed.total() - plays.total():
        say(
            f"Beyond the {counting.listed} that `bj chart` prints, a rarer one applied "
            f"{plural(rarer, 'time')}; --indices all lists them."
        )
