"""`bj rules`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.report.tables import Format, print_json, print_table
from bj.cli.terminal.rules_wording import sentences
from bj.cli.terminal.screen import say
from bj.game.rules import CHOICES, PRESETS, Rules, parse_rules, valid_values
from bj.game.tally import Row


def rules(
    table: Annotated[
        str | None, Argument(metavar="[RULES]", help="A preset, overrides or both.")
    ] = None,
    format_: options.AnswerFormat = Format.TABLE,
) -> None:
    """List the presets, or put one table's rules in words.

    Example: bj rules vegas,decks=8,soft17=hit
    """
    chosen = None if table is None else parse_rules(table)
    if format_ is Format.JSON:
        print_json(_fields(chosen) if chosen else [_fields(preset) for preset in PRESETS.values()])
    elif chosen:
        say(f"Table {chosen.label}")
        for sentence in sentences(chosen):
            say(f"- {sentence}")
    else:
        cells = [
            [key, *(preset.settings()[key] for preset in PRESETS.values()), valid_values(key)]
            for key in CHOICES
        ]
        print_table(cells, ["Rule", *PRESETS, "Values"], left=range(len(cells[0])))
        say()
        say("Use a preset, overrides or both: bj play --rules vegas,decks=8,soft17=hit")


def _fields(table: Rules) -> Row:
    return {"name": table.label, **asdict(table)}
