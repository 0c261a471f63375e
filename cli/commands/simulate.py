"""`bj simulate`."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

from bj.cli import options
from bj.cli.ledger import ask_before_replacing
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import progress, say
from bj.db.store.files import CheckedFile
from bj.db.store.location import locate
from bj.game.counting import parse_indices, parse_ramp
from bj.game.errors import BadInput
from bj.game.names import check_new_name, parse_name
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.game.simulation.blocks import Results
    from bj.game.simulation.runs import Run


def simulate(
    rounds: Annotated[
        int | None,
        Option(min=1, max=10**10, metavar="N", help="[default: 100,000; more with --count]"),
    ] = None,
    rules: options.RulesText = None,
    game: options.WhichGame = Game.BLACKJACK,
    target: options.TargetText = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int, Option(min=1, metavar="N", help="Cores to use, with the extra `fast`. Same result.")
    ] = 1,
    export: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            callback=options.path,
            help="Write the rounds for `bj history import`, on one core.",
        ),
    ] = None,
    player: Annotated[str, Option(metavar="NAME", help="The name in the export.")] = "Simulator",
    format_: options.AnswerFormat = Format.TABLE,
    force: options.Force = False,
    strategy: Annotated[
        str | None,
        Option(metavar="NAME_OR_FILE", help="best, chart, dealer, never-bust, or your own chart."),
    ] = None,
    count: options.WhichCount = None,
    ramp: options.RampText = None,
    spread: options.Spread = None,
    indices: options.MostIndices = None,
) -> None:
    """Play a strategy many times, or count cards. Nothing is recorded.

    Example: bj simulate --rounds 10000 --rules vegas --seed 1
    """
    from bj.cli.coach.counting import play_with_progress
    from bj.cli.coach.simulation import print_simulation
    from bj.db.transfer.read_chart import read_strategy
    from bj.game.simulation.runs import Run, simulate_run

    table, bets = options.table_at(game, rules, target), parse_ramp(ramp, count, spread)
    run = Run.of(table, rounds, seed, read_strategy(strategy), count, parse_indices(indices, count))
    if export and count:
        raise BadInput("--export bets one chip every round: leave out --count, or --export")
    play = partial(play_with_progress, jobs=jobs)
    if export:
        play = partial(_export, file=export, player=player, force=force)
    bets, found = simulate_run(run, bets, spread, play)
    if format_ is Format.JSON:
        print_json(found)
    else:
        if spread:
            say(f"The best ramp from 1 to {spread} in these rounds: --ramp {bets}")
        elif count and ramp is None:
            say("Every bet is one unit. To raise it with the count, add --spread 12 or a --ramp.")
        print_simulation(run, bets, found)


def _export(run: "Run", file: Path, player: str, force: bool) -> "Results":
    from bj.db.transfer.formats import ExportFormat
    from bj.db.transfer.own_outputs import objection_to_export
    from bj.db.transfer.simulated import play_and_export

    if file == Path("-"):
        raise BadInput("standard output carries the result: give --export a file's name")
    check_new_name(name := parse_name(player))
    (format_ := ExportFormat.of_file(file)).check_room(run.rounds)
    objection = partial(objection_to_export, format_=format_)
    checked = cast(CheckedFile, ask_before_replacing(file, locate(), objection, force=force))
    with progress("Playing", run.rounds) as advance:
        payoffs = play_and_export(run.blocks(), checked, locate(), name, advance)
    return Counter({(0, payoff): rounds for payoff, rounds in payoffs.items()})
