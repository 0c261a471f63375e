"""`bj rules`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.report.tables import Format, print_json, print_table
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    cut_card_warning,
    edge_in_words,
    limits_left_aside,
    sentences,
    table_name,
)
from bj.db.transfer.formats import AnyRow
from bj.game.errors import quoted
from bj.game.rules import ALL_CHOICES, PRESETS, Rules, spelling, valid_values

_SHORTHAND = (
    ("1d-8d", "decks"),
    ("h17, s17", "the dealer hits or stands on soft 17"),
    ("das, ndas", "doubling after a split, or not"),
    ("da2, d9, d10", "double on any two cards, on 9-11, or on 10-11"),
    ("ls, ns, es, es10", "late, no or early surrender; early but not against an ace"),
    ("rsa, nrsa, hsa", "resplit aces, or not; hit split aces"),
    ("sp2-sp4", "the most hands from a split"),
    ("enhc, obo", "no hole card; the same, but losing original bets only"),
    ("csm", "a machine shuffles after every round"),
    ("3:2, 6:5, 75%", "what a natural pays; how deep the shoe is dealt"),
)


def rules(
    table: Annotated[
        str | None, Argument(metavar="RULES", help="A preset, keys, or a casino's shorthand.")
    ] = None,
    format_: options.AnswerFormat = Format.TABLE,
) -> None:
    """List the presets and shorthand, or explain one table.

    Example: bj rules "6d h17 das ls 3:2"
    """
    if table is not None:
        _describe(table, format_)
    elif format_ is Format.JSON:
        print_json([_fields(preset) for preset in PRESETS.values()])
    else:
        _list_all()


def _describe(typed: str, format_: Format) -> None:
    from bj.game.coach.advice import prospects

    table = options.blackjack_table([typed])
    ev = prospects(table).value
    if format_ is Format.JSON:
        print_json({**_fields(table), "ev": ev})
        return
    say(f"Table {table_name(table, typed).removesuffix(' table')}")
    for sentence in sentences(table):
        say(f"- {sentence}")
    if limits := limits_left_aside(typed):
        say(limits.strip())
    say(f"With best play, {edge_in_words(ev)}.")
    if table.penetration:
        say(cut_card_warning(table, typed))


def _list_all() -> None:
    cells = [
        [key, *(spelling(getattr(preset, key)) for preset in PRESETS.values()), valid_values(key)]
        for key in ALL_CHOICES
    ]
    print_table(cells, ["Rule", *PRESETS, "Values"], left=range(len(cells[0])))
    say()
    print_table(_SHORTHAND, ["Shorthand", "Meaning"], left=(0, 1))
    say()
    say('Use a preset, keys or shorthand: --rules vegas,decks=8 or --rules "6d h17 das"')
    default = options.typed_rules(None)
    say(f"BJ_RULES sets the default, and is {quoted(default) if default else 'not set'}.")


def _fields(table: Rules) -> AnyRow:
    return {"name": table.label, **asdict(table)}
