"""A review in plain sentences and one small table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from bj.cli.report.tables import print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    GAME_NAMES,
    UNITS,
    cost,
    percentage,
    share,
    spoken_name,
    up_or_down,
)
from bj.game.coach.grades import FLAWLESS
from bj.game.coach.review import (
    ENOUGH_ROUNDS,
    ORDINARY_Z,
    Account,
    Breakdown,
    Leak,
    Part,
    Review,
    review_warnings,
)
from bj.game.hand import situation_name
from bj.game.tally import percent
from bj.game.terms import Game
from bj.game.words import SHORT_ID, capitalised, how_often, listed, plural

if TYPE_CHECKING:
    from bj.db.queries.reviews import Running

_RARE_Z = 3.29  # one record in a thousand


def print_review(name: str, review: Review, most_mistakes: int) -> None:
    if review.accounts:
        _print_result(name, review)
    else:
        say(f"{name} has played only dailies, with {plural(len(review.worst), 'kind')} of mistake.")
    print_skill(review)
    if worst := review.worst_in_chips[:most_mistakes]:
        say()
        say("Costliest mistakes:")
        for place, leak in enumerate(worst, 1):
            say(f"{place}. {_mistake(leak)}")
            if leak.rule and leak.rule not in (earlier.rule for earlier in worst[: place - 1]):
                say(f"   The rule is {leak.rule}.")
            replay = f"Replay: bj history show {leak.round_id[:SHORT_ID]}"
            say(f"   {capitalised(times_and_cost(leak, review))}. {replay}")
    if warnings := review_warnings(review):
        say()
        for warning in warnings:
            say(warning)


def _print_result(name: str, review: Review) -> None:
    results = [review.breakdown(game) for game in Game if game in review.accounts]
    say(f"{name} is {listed(map(standing, results))}.")
    if review.chips and (others := review.accounts[Game.BLACKJACK].rounds - review.in_chips.rounds):
        say(f"That leaves out {plural(others, 'round')} without bets, which the score counts.")
    say()
    rows = [
        [part + " with best play" * (part is Part.EXPECTED)]
        + [share(one.parts.get(part, 0), unit_of(one)) for one in results]
        for part in Part
        if any(part in one.parts for one in results)
    ]
    rows.append(["Result", *(share(one.result, unit_of(one)) for one in results)])
    print_table(rows, ["", *(f"{GAME_NAMES[one.game]}, in {unit_of(one)}s" for one in results)])
    say()
    lucky = review.in_chips if review.chips else review.total
    if lucky.rounds >= ENOUGH_ROUNDS:
        say(_luck(lucky))
    for game, account in sorted(review.accounts.items()):
        low, high = account.normal_win_rates
        won = percentage(percent(account.wins, account.hands))
        hands = plural(account.hands, f"{GAME_NAMES[game]} hand")
        normal = f"; {low:.1%} to {high:.1%} is normal for best play"
        say(f"Won {won} of {hands}{normal if account.rounds >= ENOUGH_ROUNDS else ''}.")


def unit_of(result: Breakdown) -> str:
    return "chip" if result.in_chips else UNITS[result.game]


def standing(result: Breakdown) -> str:
    """Words like `470 chips down after 4 rounds of blackjack`."""
    rounds = f"{plural(result.account.rounds, 'round')} of {GAME_NAMES[result.game]}"
    return f"{up_or_down(result.result, unit_of(result))} after {rounds}"


def worded_parts(result: Breakdown) -> dict[str, str]:
    """Each part of a result with its amount, like `{"Luck": "-467.9"}`."""
    return {
        "The house edge" if part is Part.EXPECTED else part.value: share(amount, unit_of(result))
        for part, amount in result.plain_parts.items()
    }


def times_and_cost(leak: Leak, review: Review) -> str:
    """Words like `3 times, costing 12.5 chips`, in the unit of the review's result."""
    times = how_often(leak.times)
    if not review.breakdown(leak.game).in_chips:
        return f"{times}, costing {cost(leak.cost)} {UNITS[leak.game]}s"
    if not leak.chips:
        return f"{times}, with no chips at stake"
    amount = f"{leak.chips:,.1f}".removesuffix(".0") if round(leak.chips, 1) else cost(leak.chips)
    return f"{times}, costing {amount} {'chip' if amount == '1' else 'chips'}"


def print_skill(review: Review) -> None:
    if (own := review.skill).decisions:
        right = percentage(percent(own.right, own.decisions))
        verb = "was" if own.decisions == 1 else "were"
        say(f"{own.right:,} of {plural(own.decisions, 'decision')} {verb} right ({right}).")
        say(f"Score: {own.score} out of {FLAWLESS}.")
    if review.total.finer_points:
        say("A finer point is no mistake: it is what the chart's play costs beside the exact best.")


def plot_review(review: Review, running: Mapping[Game, "Running"], *, beside_data: bool) -> None:
    from bj.cli.terminal.drawing import plot

    for game, (result, expected) in running.items():
        unit = unit_of(review.breakdown(game))
        title = f"Result against what best play expects, in {unit}s, by rounds played"
        plot(title, {"result": result[1:], "expected": expected[1:]}, beside_data=beside_data)


def _luck(account: Account) -> str:
    kind = "good" if account.z > 0 else "bad"
    if abs(account.z) <= ORDINARY_Z:
        return "That luck is ordinary: the cards ran about as they do for anyone."
    odds = "20" if abs(account.z) < _RARE_Z else "1,000"
    return f"That luck is unusually {kind}: fewer than 1 player in {odds} has cards this far off."


def _mistake(leak: Leak) -> str:
    situation = leak.situation
    where = f" at {spoken_name(situation.table)}" if leak.game is Game.BLACKJACK else ""
    return f"{situation_name(situation)}{where}: best is {leak.best}, not {leak.played}."
