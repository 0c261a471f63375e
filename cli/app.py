"""The command tree. A command's file is loaded only when it is needed, to keep start-up short."""

import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

from bj.cli.terminal.screen import SCREEN_FLAGS, say_verbatim


class _Group(NamedTuple):
    """A group of commands, each with the name of its function in `commands/`."""

    about: str
    commands: dict[str, str]


# Under the headings of `bj --help`. A command is the function of its name, in the file of its name.
_HEADINGS = {
    "Play and look back": ("play", "kindof", "stats", "history", "tournament"),
    "With friends": ("daily", "challenge", "season", "players", "report", "rules"),
    "Learn": ("hint", "chart", "drill", "progress", "review"),
    "Odds and risk": ("trip", "edge", "risk", "simulate"),
    "Your data": ("db",),
}
COMMANDS = [name for names in _HEADINGS.values() for name in names]
_REST = "More options"
_RANGE = re.compile(r" *\[[\d.<>=]*x[\d.<>=]+\]|; [\d.<>=]*x[\d.<>=]+(?=\])")
_GROUPS = {
    "history": _Group(
        "Look back at hands, or export and import them.\n\nExample: bj history show last",
        {
            "list": "history.list_hands",
            "night": "history.night",
            "sessions": "history.sessions",
            "tournaments": "history.tournaments",
            "show": "history.show",
            "export": "transfer.export",
            "import": "transfer.import_",
            "move": "history.move",
            "delete": "history.delete",
        },
    ),
    "players": _Group(
        "The people in the ledger.\n\nExample: bj players list",
        {
            "list": "players.list_players",
            **{name: f"players.{name}" for name in ("rename", "merge", "versus", "rank", "delete")},
        },
    ),
    "challenge": _Group(
        "The same cards for any friend, scored on skill.\n\nExample: bj challenge play friday",
        {name: f"challenge.{name}" for name in ("play", "add", "results", "week", "standings")},
    ),
    "db": _Group(
        "Look after the ledger.\n\nExample: bj db check",
        {name: f"db.{name}" for name in ("path", "backup", "check")},
    ),
}


class _UnderHeadings(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        for heading, names in _HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(widest), _summary(name)) for name in names])


class _PlainHelp(TyperCommand):
    """Leaves out types, and ranges like `1<=x<=9`. A command may name its `EVERYDAY` options."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (param for param in self.get_params(ctx) if param.param_type_name == "argument")
        return [
            "[OPTIONS]",
            *(
                (f"{param.metavar}" if param.required else f"[{param.metavar}]")
                + ("" if param.nargs == 1 else "...")
                for param in arguments
            ),
        ]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        everyday = getattr(sys.modules[self.callback.__module__], "EVERYDAY", ())
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], _REST: []}
        params = {param.name: param for param in self.get_params(ctx)}
        for name in dict.fromkeys([*everyday, *params]):
            if record := params[name].get_help_record(ctx):
                heading = _REST if everyday and name not in everyday else "Options"
                label, about = record[0], _RANGE.sub("", record[1]).replace("\\[", "[")
                if params[name].param_type_name == "argument":
                    heading, label = "Arguments", str(params[name].metavar)
                sections[heading].append((label, about))
        sections[_REST if everyday else "Options"][-1:-1] = SCREEN_FLAGS.items()
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def bj(
    context: typer.Context,
    version: Annotated[bool | None, typer.Option("--version", help="Show the version.")] = None,
) -> None:
    """Blackjack in the terminal that remembers every hand.

    On a terminal, bj alone offers the everyday things. Everything takes --plain and --ascii.

    Example: bj play --players 3
    """
    if version:
        from importlib.metadata import version as version_of

        say_verbatim(f"bj {version_of('bj')}")
        raise typer.Exit
    _show_help_if_bare(context)


def app_for(arguments: Sequence[str] = ()) -> typer.Typer:
    """Build the app with only the command that these arguments run, or else with them all."""
    first = arguments[0] if arguments else ""
    # Plain help: the boxed kind takes longer to load than the rest of `bj --help` together.
    app = typer.Typer(
        cls=_UnderHeadings,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(bj)
    for name in [first] if first in COMMANDS else [] if first in ("-h", "--help") else COMMANDS:
        if name in _GROUPS:
            app.add_typer(_group_app(_GROUPS[name]), name=name)
        else:
            app.command(cls=_PlainHelp)(_function(f"{name}.{name}"))
    return app


def _group_app(group: _Group) -> typer.Typer:
    app = typer.Typer(rich_markup_mode=None)
    app.callback(invoke_without_command=True, help=group.about)(_show_help_if_bare)
    for name, path in group.commands.items():
        app.command(name, cls=_PlainHelp)(_function(path))
    return app


def _function(path: str) -> Callable[..., None]:
    module, name = path.split(".")
    function: Callable[..., None] = getattr(import_module(f"bj.cli.commands.{module}"), name)
    return function


def _summary(name: str) -> str:
    about = _GROUPS[name].about if name in _GROUPS else _function(f"{name}.{name}").__doc__
    return (about or "").partition("\n")[0]


def _show_help_if_bare(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        say_verbatim(context.get_help())
