"""`bj chart`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.game.terms import Game


class ChartFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    HTML = "html"


def chart(
    rules: options.RulesText = None,
    game: options.WhichGame = Game.BLACKJACK,
    format_: Annotated[
        ChartFormat,
        Option("--format", help="html is a card to print; csv can be edited and simulated."),
    ] = ChartFormat.TABLE,
    count: options.WhichCount = None,
) -> None:
    """Show the strategy chart, computed for any rules.

    Example: bj chart --rules vegas
    """
    from bj.cli.coach import chart as charts

    table = options.table_at(game, rules)
    sheet = charts.sheet_for(table, options.typed_rules(rules), count)
    {
        ChartFormat.TABLE: charts.print_chart,
        ChartFormat.JSON: charts.print_chart_json,
        ChartFormat.CSV: charts.print_chart_csv,
        ChartFormat.MARKDOWN: charts.print_chart_markdown,
        ChartFormat.HTML: charts.print_chart_html,
    }[format_](sheet)
