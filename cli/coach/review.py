"""A review in plain sentences and one small table, or as JSON."""

from bj.cli.report.tables import print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    GAME_NAMES,
    UNITS,
    cost,
    percentage,
    share,
    spoken_name,
    won_or_lost,
)
from bj.game.coach.grades import FLAWLESS
from bj.game.coach.review import ENOUGH_ROUNDS, ORDINARY_Z, Account, Leak, Review, review_warnings
from bj.game.hand import situation_name
from bj.game.tally import percent
from bj.game.terms import Game, as_number
from bj.game.words import SHORT_ID, listed, plural

_RARE_Z = 3.29  # one record in a thousand


def print_review(name: str, review: Review, most_mistakes: int, net: int | None = None) -> None:
    """Print a review. `net` is the tenths of a chip won, if they played for any."""
    if review.accounts:
        _print_result(name, review, net)
    else:
        say(f"{name} has played only dailies, with {plural(len(review.worst), 'kind')} of mistake.")
    print_skill(review)
    if worst := review.worst[:most_mistakes]:
        say()
        say("Costliest mistakes:")
        for place, leak in enumerate(worst, 1):
            say(f"{place}. {_mistake(leak)}")
            if leak.rule and leak.rule not in (earlier.rule for earlier in worst[: place - 1]):
                say(f"   The rule is {leak.rule}.")
            say(
                f"   {plural(leak.times, 'time')}, costing {cost(leak.cost)} {UNITS[leak.game]}s. "
                f"Replay: bj history show {leak.round_id[:SHORT_ID]}"
            )
    if warnings := review_warnings(review):
        say()
        for warning in warnings:
            say(warning)


def _print_result(name: str, review: Review, net: int | None) -> None:
    accounts = {game: review.accounts[game] for game in Game if game in review.accounts}
    say(f"{name} is {listed(_standing(game, account) for game, account in accounts.items())}.")
    if net is not None:
        say(f"In chips that is {won_or_lost(net)}. Below, every round's bet counts alike.")
    say()
    each = [account.parts | {"Result": account.result} for account in accounts.values()]
    rows = [[part, *(share(parts.get(part, 0)) for parts in each)] for part in max(each, key=len)]
    rows[0][0] += " with best play"
    print_table(
        rows,
        ["", *(f"{GAME_NAMES[game]}, in {UNITS[game]}s" for game in accounts)],
    )
    say()
    total = review.total
    if total.rounds >= ENOUGH_ROUNDS:
        say(_luck(total))
    for game, account in accounts.items():
        low, high = account.normal_win_rates
        won = percentage(percent(account.wins, account.hands))
        hands = plural(account.hands, f"{GAME_NAMES[game]} hand")
        normal = f"; {low:.1%} to {high:.1%} is normal for best play"
        say(f"Won {won} of {hands}{normal if account.rounds >= ENOUGH_ROUNDS else ''}.")


def night_in_brief(name: str, review: Review) -> str:
    """Someone's night of blackjack: its edge, mistakes and luck, and the costliest mistake."""
    total = review.total
    if not total.rounds:
        return f"{name} finished no round tonight."
    parts = (
        f"{'the house edge' if part == 'Expected' else part.lower()} {share(amount)}"
        for part, amount in total.parts.items()
    )
    worst = f"Costliest mistake: {_mistake(review.worst[0])}" if review.worst else "No mistakes."
    return f"{name} is {_standing(Game.BLACKJACK, total)}: {listed(parts)}.\n{worst}"


def print_skill(review: Review) -> None:
    if (own := review.skill).decisions:
        right = percentage(percent(own.right, own.decisions))
        say(f"{own.right:,} of {plural(own.decisions, 'decision')} were right ({right}).")
        say(f"Score: {own.score} out of {FLAWLESS}.")
    if review.total.finer_points:
        say("A finer point is no mistake: it is what the chart's play costs beside the exact best.")


def plot_review(review: Review, *, beside_data: bool) -> None:
    from bj.cli.terminal.drawing import plot

    result, expected = zip(*review.running, strict=True)
    units = listed(f"{UNITS[game]}s" for game in review.accounts)
    title = f"Result against what best play expects, in {units}, by rounds played"
    plot(title, {"result": result, "expected": expected}, beside_data=beside_data)


def _standing(game: Game, account: Account) -> str:
    amount = plural(as_number(abs(account.payoff)), UNITS[game])
    where = f"{amount} {'up' if account.result > 0 else 'down'}" if account.result else "level"
    return f"{where} after {plural(account.rounds, 'round')} of {GAME_NAMES[game]}"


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
