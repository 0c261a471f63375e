"""The command tree."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bj.cli.commands import (
    chart,
    db,
    drill,
    edge,
    hint,
    history,
    kindof,
    play,
    players,
    progress,
    report,
    review,
    risk,
    rules,
    simulate,
    stats,
    transfer,
)
from bj.cli.terminal.screen import say_verbatim

_HEADINGS = {
    "Play and look back": ("play", "kindof", "stats", "history"),
    "Game night": ("players", "report", "rules"),
    "Learn": ("hint", "chart", "drill", "progress", "review"),
    "Odds and risk": ("edge", "risk", "simulate"),
    "Your data": ("db",),
}


class _UnderHeadings(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for heading, names in _HEADINGS.items():
            room = formatter.width - widest - 4
            rows = [(it.ljust(widest), self.commands[it].get_short_help_str(room)) for it in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


# Plain help: the boxed kind takes longer to load than the rest of `bj --help` together.
app = typer.Typer(
    cls=_UnderHeadings,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_help_if_bare(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        say_verbatim(context.get_help())


@app.callback(invoke_without_command=True)
def bj(
    context: typer.Context,
    version: Annotated[bool | None, typer.Option("--version", help="Show the version.")] = None,
) -> None:
    """Blackjack in the terminal that remembers every hand.

    Example: bj play --players 3
    """
    if version:
        from importlib.metadata import version as version_of

        say_verbatim(f"bj {version_of('bj')}")
        raise typer.Exit
    _show_help_if_bare(context)


def _add_group(name: str, about: str, commands: dict[str, Callable[..., None]]) -> None:
    group = typer.Typer(rich_markup_mode=None)
    group.callback(invoke_without_command=True, help=about)(_show_help_if_bare)
    for command_name, command in commands.items():
        group.command(command_name)(command)
    app.add_typer(group, name=name)


for _command in (
    *(play.play, kindof.kindof, stats.stats, report.report, rules.rules),
    *(
        hint.hint,
        chart.chart,
        edge.edge,
        review.review,
        drill.drill,
        progress.progress,
        simulate.simulate,
        risk.risk,
    ),
):
    app.command()(_command)

_add_group(
    "history",
    "Look back at hands, or export and import them.\n\nExample: bj history show last",
    {
        "list": history.list_hands,
        "sessions": history.sessions,
        "show": history.show,
        "export": transfer.export,
        "import": transfer.import_,
        "delete": history.delete,
    },
)
_add_group(
    "players",
    "The people in the ledger.\n\nExample: bj players list",
    {
        "list": players.list_players,
        "rename": players.rename,
        "merge": players.merge,
        "versus": players.versus,
        "rank": players.rank,
        "delete": players.delete,
    },
)
_add_group(
    "db",
    "Look after the ledger.\n\nExample: bj db check",
    {"path": db.path, "backup": db.backup, "check": db.check},
)
