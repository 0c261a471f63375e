"""A review in plain sentences and one small table, or as JSON."""

from bj.cli.coach.remarks import why_an_exception
from bj.cli.report.tables import print_table
from bj.cli.terminal.rules_wording import spoken_name
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import GAME_NAMES, UNITS, cost, percentage, share, signed
from bj.game.coach.chart import chart_play
from bj.game.coach.counted import Bets
from bj.game.coach.fields import review_warnings
from bj.game.coach.review import ENOUGH_ROUNDS, ORDINARY_Z, Account, Leak, Review
from bj.game.hand_names import situation_name
from bj.game.money import as_number
from bj.game.tally import percent
from bj.game.terms import Game
from bj.game.words import SHORT_ID, listed, plural

_FOLLOWED = {
    True: "The bets followed the count: they were higher at +2 or more than at 0 or less.",
    False: "The bets did not follow the count: they were little or no higher at +2 or more.",
    None: "There are too few bets at high and low counts to tell whether they followed it.",
}
_RARE_Z = 3.29  # one record in a thousand


def print_review(name: str, review: Review, most_mistakes: int) -> None:
    accounts = {game: review.accounts[game] for game in Game if game in review.accounts}
    say(f"{name} is {listed(_standing(game, it) for game, it in accounts.items())}.")
    say()
    parts = {
        "Expected with best play": [it.expected for it in accounts.values()],
        "Mistakes": [-it.mistakes for it in accounts.values()],
        "Luck": [it.luck for it in accounts.values()],
        "Result": [it.result for it in accounts.values()],
    }
    print_table(
        [[part, *map(share, amounts)] for part, amounts in parts.items()],
        ["", *(f"{GAME_NAMES[game]}, in {UNITS[game]}s" for game in accounts)],
    )
    say()
    total = review.total
    say(_luck(total))
    for game, account in accounts.items():
        low, high = account.normal_win_rates
        won = percentage(percent(account.wins, account.hands))
        hands = plural(account.hands, f"{GAME_NAMES[game]} hand")
        say(f"Won {won} of {hands}; {low:.1%} to {high:.1%} is normal for best play.")
    if total.decisions:
        right = percentage(percent(total.right, total.decisions))
        say(f"{total.right:,} of {plural(total.decisions, 'decision')} were right ({right}).")
    if worst := review.worst[:most_mistakes]:
        say()
        say("Costliest mistakes:")
        for place, leak in enumerate(worst, 1):
            say(f"{place}. {_mistake(leak)}")
            say(
                f"   {plural(leak.times, 'time')}, costing {cost(leak.cost)} {UNITS[leak.game]}s. "
                f"Replay: bj history show {leak.round_id[:SHORT_ID]}"
            )
    if warnings := review_warnings(review):
        say()
        for warning in warnings:
            say(warning)


def print_bets(bets: Bets) -> None:
    found, system = bets.fields(), bets.system
    say()
    say("Each decision was graded against the cards that were really left.")
    if bets.unknown_shoe:
        say(f"{plural(bets.unknown_shoe, 'round')} had an unknown shoe, and got a full one.")
    if found["by_count"]:
        say()
        cells = [
            [signed(it["count"]), f"{it['rounds']:,}", f"{it['mean_bet']:.2f}"]
            for it in found["by_count"]
        ]
        print_table(cells, [f"{system.label} {system.kind}", "Rounds", "Mean bet"], left=())
        say()
    say(_FOLLOWED[found["followed"]])


def plot_review(review: Review, *, beside_data: bool) -> None:
    from bj.cli.terminal.plots import plot

    result, expected = zip(*review.running, strict=True)
    units = listed(f"{UNITS[game]}s" for game in review.accounts)
    title = f"Result against what best play expects, in {units}, by rounds played"
    plot(title, {"result": result, "expected": expected}, beside_data=beside_data)


def _standing(game: Game, account: Account) -> str:
    amount = plural(as_number(abs(account.result_tenths)), UNITS[game])
    where = f"{amount} {'up' if account.result > 0 else 'down'}" if account.result else "level"
    return f"{where} after {plural(account.rounds, 'round')} of {GAME_NAMES[game]}"


def _luck(account: Account) -> str:
    size = f"{account.z:+.1f} standard deviations"
    kind = "good" if account.z > 0 else "bad"
    if account.rounds < ENOUGH_ROUNDS:
        return f"Luck is {size} so far."
    if abs(account.z) <= ORDINARY_Z:
        return f"That luck is ordinary: {size}, where up to 2 is usual."
    odds = "20" if abs(account.z) < _RARE_Z else "1,000"
    return f"That luck is unusually {kind}: {size}, rarer than 1 record in {odds}."


def _mistake(leak: Leak) -> str:
    situation = leak.situation
    where = f" at {spoken_name(situation.table)}" if leak.game is Game.BLACKJACK else ""
    line = f"{situation_name(situation)}{where}: best is {leak.best}, not {leak.played}."
    if leak.played is chart_play(situation):
        return f"{line}\n   That is an exception to the chart: {why_an_exception(situation)}."
    return line
