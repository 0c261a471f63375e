"""`bj chart`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import print_json
from bj.game.counting import ALL_INDICES, USUAL_INDICES, parse_indices
from bj.game.errors import BadInput
from bj.game.terms import Game


class ChartFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    HTML = "html"


def chart(
    rules: options.AdviceRules = None,
    game: options.WhichGame = Game.BLACKJACK,
    format_: Annotated[
        ChartFormat,
        Option("--format", help="html is a card to print; csv can be edited and simulated."),
    ] = ChartFormat.TABLE,
    count: options.WhichCount = None,
    words: Annotated[bool, Option("--words", help="As rules to remember.")] = False,
    indices: options.MostIndices = None,
) -> None:
    """Show the strategy chart, computed for any rules.

    Example: bj chart --rules vegas
    """
    from bj.cli.coach import chart as charts
    from bj.game.coach.chart_fields import chart_fields

    table, typed = options.table_for_advice(game, rules)
    if words and format_ not in (ChartFormat.TABLE, ChartFormat.JSON):
        raise BadInput(f"--words is for text and JSON: leave it out with --format {format_}")
    most = parse_indices(indices, count)
    if most is None:  # a file has them all
        most = ALL_INDICES if format_ in (ChartFormat.JSON, ChartFormat.CSV) else USUAL_INDICES
    sheet = charts.sheet_for(table, typed, count, most)
    if format_ is ChartFormat.JSON:
        print_json(chart_fields(table, count, most))
    elif words:
        charts.print_rules_of_thumb(sheet, table)
    else:
        {
            ChartFormat.TABLE: charts.print_chart,
            ChartFormat.CSV: charts.print_chart_csv,
            ChartFormat.MARKDOWN: charts.print_chart_markdown,
            ChartFormat.HTML: charts.print_chart_html,
        }[format_](sheet)
