"""What `bj review --count` says: first what a counter can control, and then what nobody can."""

from collections import Counter

from bj.cli.coach.review import print_skill
from bj.cli.report.tables import print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import signed
from bj.game.coach.counted import Counting, CountingFields
from bj.game.coach.review import Review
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
    _print_indices(found, most)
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
    say(_FOLLOWED[found["followed"]])
    say()
    cells = [
        [signed(it["count"]), f"{it['rounds']:,}", f"{it['mean_bet']:.2f}"]
        for it in found["by_count"]
    ]
    if cells:
        print_table(cells, [f"{system.label} {system.kind}", "Rounds", "Mean bet"], left=())
        say()


def _print_indices(found: CountingFields, most: int) -> None:
    plays: Counter[str] = Counter()
    for it in found["missed_indices"]:
        hand = Topic(it["hand"], it["upcard"]).name
        when = (
            f"at {signed(it['index'])} or more"
            if it["count"] >= it["index"]
            else f"under {signed(it['index'])}"
        )
        plays[f"{hand}: {it['best']} {when}"] += it["times"]
    say(f"Index plays missed: {plays.total():,}.")
    for play, times in plays.most_common(most):
        say(f"- {play}. {plural(times, 'time')}.")
