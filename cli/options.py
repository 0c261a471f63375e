"""Options that several commands share, declared once."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from bj.cli.report.tables import Format, ListFormat
from bj.cli.terminal.answers import read_bet
from bj.cli.terminal.keys import Keys
from bj.cli.terminal.screen import is_interactive, screen
from bj.cli.terminal.wording import as_typed
from bj.db.queries.terms import Filters
from bj.db.store.location import read_path
from bj.game.counting import MOST_SPREAD, Count
from bj.game.errors import BadInput
from bj.game.record import TableChoice
from bj.game.rules import Rules, parse_rules
from bj.game.terms import MAX_CHIPS, Dealt, Game

if TYPE_CHECKING:
    from bj.cli.hosting.settings import Hosting, Tonight


def path(given: Path | None) -> Path | None:
    """The callback of every option and argument that names a file."""
    return given and read_path(given)


def _output(given: Path | None) -> Path | None:
    return None if given in (Path("-"), Path("/dev/stdout")) else path(given)


def chips_option(about: str) -> Any:
    """An option for a number of chips, which is read as the bet's prompt reads one."""

    def read(text: str) -> int:
        try:
            return read_bet(str(text), MAX_CHIPS, "it")
        except BadInput as error:
            raise BadParameter(str(error)) from error

    return Option(parser=read, metavar="N", help=about)


Db = Annotated[
    str | None,
    Option(
        "--db",
        metavar="PATH_OR_URL",
        help="The ledger: a file or postgresql://... [default: BJ_DB, else your data folder]",
    ),
]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=_output,
        help="Write here, not to standard output.",
    ),
]
Force = Annotated[bool, Option("--force", help="Replace the file, whatever it holds.")]
AnswerFormat = Annotated[Format, Option("--format", help="How to print it.")]
RowsFormat = Annotated[ListFormat, Option("--format", help="How to print it.")]
Limit = Annotated[
    int, Option("--limit", "-n", metavar="N", min=1, max=10**9, help="How many to show.")
]

# At the table
RulesText = Annotated[
    list[str] | None,
    Option(
        "--rules",
        metavar="RULES",
        help='Like vegas, "6d h17 das" or vegas,decks=8. [default: BJ_RULES, else classic]',
    ),
]
Host = Annotated[
    bool, Option("--host", help="Let friends sit down from their phones, or with ssh.")
]
Listen = Annotated[
    str | None,
    Option(metavar="ADDRESS:PORT", help="Where --host listens. [default: everywhere, 2121]"),
]
Clock = Annotated[
    int | None,
    Option(min=0, max=3600, metavar="SECONDS", help="For each answer; 0 for none. [default: 45]"),
]
Web = Annotated[
    bool | None, Option("--web/--no-web", help="Whether --host serves a page. [default: it does]")
]
Quick = Annotated[
    bool | None,
    Option("--quick/--no-quick", help="Play by single keys, with no Enter. Or set BJ_QUICK=1."),
]
Computers = Annotated[
    int | None, Option(min=0, metavar="N", help="Seat N computer players beside you.")
]
AdviceRules = Annotated[
    list[str] | None,
    Option(
        "--rules",
        metavar="RULES",
        help='Like vegas or "6d h17 das". [default: BJ_RULES, else your last table]',
    ),
]
UsualRules = Annotated[
    list[str] | None,
    Option("--rules", metavar="RULES", help="[default: BJ_RULES, else the player's last table]"),
]
OwnName = Annotated[
    str | None,
    Option("--player", metavar="NAME", help="[default: BJ_PLAYER, else who last played alone]"),
]
Challengers = Annotated[
    list[str] | None,
    Option(
        "--player",
        metavar="NAME",
        help="Repeat it to play in turn. [default: BJ_PLAYER, else who last played alone]",
    ),
]
WhichGame = Annotated[Game, Option("--game", help="Which game.")]
TargetText = Annotated[
    str | None, Option("--target", metavar="17-22", help="Kind Of's lower bound.")
]
Seed = Annotated[
    int | None, Option("--seed", metavar="N", help="The same seed deals the same cards.")
]
Cards = Annotated[
    str | None,
    Option(
        "--cards",
        metavar="CARDS",
        help='The top of the deck in dealing order, with / between rounds: "AS KH 10D / 9C 9D".',
    ),
]
Coach = Annotated[bool, Option("--coach", help="Point out each mistake, and sum up at the end.")]
Resume = Annotated[bool, Option("--resume", help="Finish the round that was left, and stop.")]

WhichCount = Annotated[
    Count | None, Option("--count", metavar="SYSTEM", help=f"Count cards: {', '.join(Count)}.")
]
RampText = Annotated[
    str | None,
    Option(
        "--ramp",
        metavar="BETS",
        help="Units to bet: 1,2,4 from a count of 0 up, or in steps, like 1,-4:2,0:10.",
    ),
]
Spread = Annotated[
    int | None,
    Option("--spread", min=1, max=MOST_SPREAD, metavar="N", help="Find the best ramp from 1 to N."),
]
MostIndices = Annotated[
    str | None,
    Option("--indices", metavar="N|all", help="Only the N most valuable index plays of the count."),
]
SeenCards = Annotated[
    str | None, Option("--seen", metavar="CARDS", help="Other cards that are out of the shoe.")
]

# Which hands
Yes = Annotated[bool, Option("--yes", "-y", help="Don't ask first.")]
RankedFrom = Annotated[
    int,
    Option("--min-hands", min=0, metavar="N", help="Rank only who has played this many rounds."),
]


OnlyGame = Annotated[Game | None, Option("--game", help="Only this game.")]
_FILTERS = {
    "player": (list[str], "NAME", "Only this player. Repeatable."),
    "game": (Game, None, "Only this game."),
    "since": (str, "DAY", "From this local day: 2025-07-24, today or 7d."),
    "until": (str, "DAY", "Up to and including this local day."),
    "dealt": (Dealt, None, "Only sittings dealt this way."),
    "night": (str, "DAY|last", "From 04:00 on this day to 04:00 on the next."),
    "session": (str, "ID|last", "One sitting, by the start of its id."),
}


def filtered(*only: str, without: str = "") -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the filters as options. They reach it as one argument, `filters`."""
    names = [name for name in only or _FILTERS if name != without]

    def option(name: str) -> Parameter:
        kind, metavar, about = _FILTERS[name]
        declared: Any = Annotated[kind | None, Option(f"--{name}", metavar=metavar, help=about)]
        return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=declared)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_filters(**given: Any) -> None:
            command(filters=Filters(**{name: given.pop(name) for name in names}), **given)

        parameters: list[Parameter] = []
        for own in signature(command).parameters.values():
            is_filters = own.name == "filters"
            parameters += map(option, names) if is_filters else [own.replace(kind=own.KEYWORD_ONLY)]
        with_filters.__dict__["__signature__"] = Signature(parameters)
        return with_filters

    return decorate


def typed_rules(rules: Sequence[str] | None) -> str:
    """Each `--rules` that was given, as one table's text, or else `BJ_RULES`."""
    return ",".join(rules) if rules else os.environ.get("BJ_RULES", "")


def blackjack_table(rules: Sequence[str] | None) -> Rules:
    try:
        return parse_rules(typed_rules(rules))
    except BadInput as error:
        raise (error if rules else BadInput(f"in BJ_RULES, {error}")) from None


def table_at(game: Game, rules: Sequence[str] | None, target: str | None = None) -> TableChoice:
    from bj.game.games import table_named

    table = table_named(game, typed_rules(rules) if rules else None, target)
    return blackjack_table(rules) if game is Game.BLACKJACK else table


def table_if_named(game: Game | None, rules: Sequence[str] | None) -> TableChoice | None:
    if game is Game.KINDOF or typed_rules(rules):
        return table_at(game or Game.BLACKJACK, rules)
    return None


def table_for_advice(
    game: Game, rules: Sequence[str] | None, target: str | None = None
) -> tuple[TableChoice, str]:
    """The table that is named or else, for a person, their own, with the text that names it."""
    table, typed = table_at(game, rules, target), typed_rules(rules)
    if typed or game is not Game.BLACKJACK or not sys.stdin.isatty():
        return table, typed
    from bj.cli.names import your_table

    table = your_table() or table
    return table, as_typed(table)


def hosting(
    host: bool, listen: str | None, clock: int | None, web: bool | None
) -> "Hosting | None":
    """What `--host` and its companions ask for."""
    for flag, value in (("--listen", listen), ("--clock", clock), ("--no-web", web)):
        if value is not None and not host:
            raise BadInput(f"{flag} is for a hosted table: add --host, or leave it out")
    if not host:
        return None
    from bj.cli.hosting.settings import Hosting

    return Hosting(listen, clock, web)


def hosting_again(hosting: "Hosting", db: str | None) -> tuple["Hosting", "Tonight | None"]:
    """For a restart: the last hosted game's settings, and its link if that was tonight."""
    from bj.cli.hosting.settings import Tonight
    from bj.cli.ledger import ledger_at
    from bj.db.queries.earlier_games import last_hosted_with

    with ledger_at(db) as ledger, ledger.reading() as connection:
        return hosting.as_before(last_hosted_with(connection)), Tonight.load(ledger.location)


def set_pace(quick: bool | None, *, by_default: bool = False) -> None:
    """Turn quick play on or off: by the flag, or else by `BJ_QUICK`. A pipe never has it."""
    if quick is None:
        setting = os.environ.get("BJ_QUICK")
        quick = setting != "0" if setting else by_default
    screen().is_quick = quick and is_interactive()
    screen().keys = Keys() if quick and screen().draws else None
