"""`bj edge`."""

from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json, print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import UNITS, cut_card_warning, edge_in_words, percentage, table_title
from bj.game.cards import parse_cards
from bj.game.terms import Game
from bj.game.words import listed, plural


def edge(
    rules: options.AdviceRules = None,
    game: options.WhichGame = Game.BLACKJACK,
    target: options.TargetText = None,
    format_: options.AnswerFormat = Format.TABLE,
    seen: options.SeenCards = None,
    seats: Annotated[
        int | None, Option(min=1, metavar="N", help="The value of each seat among so many.")
    ] = None,
) -> None:
    """Show what a round is worth under best play.

    Example: bj edge --rules vegas
    """
    from bj.game.coach.question import edge_fields

    table, typed = options.table_for_advice(game, rules, target)
    found = edge_fields(table, seen, seats)
    if format_ is Format.JSON:
        print_json(found)
        return
    say(table_title(table, typed))
    if seen:
        say(f"The next round, with {plural(len(parse_cards(seen)), 'card')} out of the shoe.")
    verdict = f": {edge_in_words(found['ev'])}" if game is Game.BLACKJACK else ""
    say(f"Best play expects {found['ev']:+.6f} {UNITS[game]}s a round{verdict}.")
    if len(by_seat := found.get("seats", [])) > 1:
        if table.dealer_reacts:
            each = (f"seat {seat} {value:+.4f}" for seat, value in enumerate(by_seat, 1))
            say(f"That is the mean of {listed(each)}.")
        else:
            say("Every seat is worth the same, since this dealer ignores the players' hands.")
    say()
    rates = (percentage(found[key]) for key in ("win_pct", "loss_pct", "push_pct"))
    print_table([["Hands", *rates]], ["", "Win", "Loss", "Push"])
    if table.penetration and not seen:
        say(cut_card_warning(table, typed or str(table.label)))
