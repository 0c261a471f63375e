"""`bj hint`."""

from typing import Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json, print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import CASINOS_DIFFER, UNITS, company_in_words, cost, table_title
from bj.game.terms import Game


def hint(
    hand: Annotated[list[str], Argument(metavar="HAND", help='Like "10 6", A7, 16 or "soft 18".')],
    dealer: Annotated[str | None, Option(metavar="CARD", help="The dealer's upcard.")] = None,
    rules: options.AdviceRules = None,
    seen: options.SeenCards = None,
    game: options.WhichGame = Game.BLACKJACK,
    target: options.TargetText = None,
    format_: options.AnswerFormat = Format.TABLE,
    stood: Annotated[
        list[str] | None, Option(metavar="TOTAL", help="Another hand that has stood. Repeatable.")
    ] = None,
    waiting: Annotated[
        list[str] | None,
        Option(metavar="HAND", help="A hand still to play. Repeat it in the order of play."),
    ] = None,
) -> None:
    """Show the exact value of each action for one hand.

    Example: bj hint "10 6" --dealer 10 --rules vegas --seen "5 5 K"
    """
    from bj.game.coach.question import ask_about, hint_fields
    from bj.game.hand import situation_name

    table, typed = options.table_for_advice(game, rules, target)
    situation, advice = ask_about(table, " ".join(hand), dealer, seen, stood or (), waiting or ())

    if format_ is Format.JSON:
        print_json(hint_fields(situation, advice))
        return
    say(f"Best for {situation_name(situation)}: {advice.best}.")
    say(table_title(table, typed))
    if company := company_in_words(situation):
        say(company)
    elif table.dealer_reacts:
        say(CASINOS_DIFFER)
    elif stood or waiting:
        say("Other hands change nothing here, since this dealer ignores them.")
    say()
    cells = [
        [action, f"{advice.values[action]:+.4f}", cost(advice.cost(action))]
        for action in sorted(advice.values, key=advice.cost)
    ]
    print_table(cells, ["Action", f"Expected {UNITS[game]}s", "Cost"])
