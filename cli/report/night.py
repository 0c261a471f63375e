"""A night in a few lines, for the farewell and for `bj history night`."""

from collections.abc import Mapping

from bj.cli.report.tables import HANDS, NET, PLAYER, TALLY_COLUMNS, print_rows
from bj.cli.terminal.screen import Style, say, screen, styled, suggest
from bj.cli.terminal.wording import signed, won_or_lost
from bj.db.queries.nights import Summary
from bj.db.recording.entries import Entry
from bj.db.recording.notation import read_cards
from bj.game.names import HOUSE
from bj.game.rules import BLACKJACK
from bj.game.tally import Tally, Verdict
from bj.game.terms import Game
from bj.game.words import SHORT_ID, listed, plural

ONLY_STACKED = "These hands were all dealt from stacked cards."


def print_night(summary: Summary) -> None:
    if tallies := summary.blackjack:
        say(styled(verdict(tallies), Style.BOLD))
        columns = [PLAYER, HANDS._replace(spare=True), *TALLY_COLUMNS[::2], NET]
        print_rows(summary.rows(Game.BLACKJACK), columns)
    if summary.kindof:
        points = (f"{name} {won_or_lost(it.net or 0)}" for name, it in summary.kindof.items())
        say(f"Points at Kind Of: {', '.join(points)}.")
    if best := summary.best_hand:
        cards = screen().cards(read_cards(best.cards))
        say(f"Hand of the night: {best.player}'s {cards} {how_it_won(best)}.")
        suggest(f"To see it again: bj history show {best.round_id[:SHORT_ID]}")
    if summary.stacked and (summary.blackjack or summary.kindof):
        say(ONLY_STACKED)


def verdict(tallies: Mapping[str, Tally], span: str = "the night") -> str:
    """Who came first at blackjack, and what the house took. Someone alone plays the house."""
    names, _, best, taken, unit = Verdict.of(tallies)
    if names:
        up = f", {plural(best, unit)} up" if best > 0 else ""
        house = f"{'took' if taken > 0 else 'lost'} {plural(abs(taken), unit)}"
        return (
            f"{listed(names)} {'come joint' if names[1:] else 'comes'} first{up}. "
            f"The house {house if taken else 'broke even'}."
        )
    if taken:
        winner = "The house" if taken > 0 else next(iter(tallies))
        return f"{winner} wins {span}, {plural(abs(taken), unit)} up."
    return f"Nobody wins {span}: it is a draw."


def result_in_brief(tallies: Mapping[str, Tally]) -> str:
    """Like `bo +30`, `bo -2 hands` or, for someone alone who lost, `House +15`."""
    first, winners, best, taken, unit = Verdict.of(tallies)
    names = first or winners
    if not names and not taken:
        return "level"
    amount = best if names else taken
    shown = signed(amount) if unit == "chip" else "+" * (amount > 0) + plural(amount, unit)
    return f"{', '.join(names) or HOUSE} {shown}"


def how_it_won(hand: Entry) -> str:
    """Like `(21) against the dealer's 18, for +20`."""
    total = "blackjack" if hand.reason == "natural" else hand.total
    dealer = hand.dealer_total or 0
    against = "as the dealer bust" if dealer > BLACKJACK else f"against the dealer's {dealer}"
    played_out = hand.reason in ("dealer bust", "higher total")
    won = f", for {won_or_lost(hand.net)}" if hand.net else ""
    return f"({total}){f' {against}' if played_out else ''}{won}"
