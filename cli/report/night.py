"""A night in a few lines, for the farewell and for `bj history night`."""

from collections.abc import Mapping

from bj.cli.report.tables import HANDS, NET, PLAYER, TALLY_COLUMNS, print_rows
from bj.cli.terminal.screen import CardFaces, Style, say, styled
from bj.cli.terminal.wording import signed, won_or_lost
from bj.db.queries.nights import Summary
from bj.db.recording.entries import Entry
from bj.db.recording.notation import read_cards
from bj.game.money import as_number
from bj.game.nights import scores, winners
from bj.game.rules import BLACKJACK
from bj.game.tally import Tally
from bj.game.terms import Game
from bj.game.words import SHORT_ID, listed, plural


def print_night(summary: Summary, faces: CardFaces) -> None:
    if tallies := summary.blackjack:
        say(styled(verdict(tallies), Style.BOLD))
        money = [NET] if _for_chips(tallies) else []
        columns = [PLAYER, HANDS._replace(spare=True), *TALLY_COLUMNS[::2], *money]
        print_rows(summary.rows(Game.BLACKJACK), columns)
    if summary.kindof:
        points = (f"{name} {won_or_lost(it.net or 0)}" for name, it in summary.kindof.items())
        say(f"Points at Kind Of: {', '.join(points)}.")
    if best := summary.best_hand:
        cards = faces.cards(read_cards(best.cards))
        say(f"Hand of the night: {best.player}'s {cards} {how_it_won(best)}.")
        say(f"To see it again: bj history show {best.round_id[:SHORT_ID]}")


def verdict(tallies: Mapping[str, Tally], span: str = "the night") -> str:
    """Who won at blackjack, and by how much."""
    found, won = scores(tallies), winners(tallies)
    if won:
        verb = "wins" if len(won) == 1 else "share"
        return f"{listed(won)} {verb} {span}, {_amount(tallies, found[won[0]])} up."
    if taken := -sum(found.values()):
        return f"The house wins {span}, {_amount(tallies, taken)} up."
    return f"Nobody wins {span}: it is a draw."


def result_in_brief(tallies: Mapping[str, Tally]) -> str:
    """Like `bo +30`, `bo +2 hands` or `House +15`."""
    found, won = scores(tallies), winners(tallies)
    if not (score := found[won[0]] if won else -sum(found.values())):
        return "level"
    amount = signed(as_number(score)) if _for_chips(tallies) else f"+{plural(score, 'hand')}"
    return f"{', '.join(won) or 'House'} {amount}"


def how_it_won(hand: Entry) -> str:
    """Like `(21) against the dealer's 18, for +20`."""
    total = "blackjack" if hand.reason == "natural" else hand.total
    dealer = hand.dealer_total or 0
    against = "as the dealer bust" if dealer > BLACKJACK else f"against the dealer's {dealer}"
    played_out = hand.reason in ("dealer bust", "higher total")
    won = f", for {won_or_lost(hand.net)}" if hand.bet else ""
    return f"({total}){f' {against}' if played_out else ''}{won}"


def _for_chips(tallies: Mapping[str, Tally]) -> bool:
    return any(tally.net is not None for tally in tallies.values())


def _amount(tallies: Mapping[str, Tally], score: int) -> str:
    return plural(as_number(score), "chip") if _for_chips(tallies) else plural(score, "hand")
