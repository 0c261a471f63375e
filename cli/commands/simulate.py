"""`bj simulate`."""

import secrets
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import progress, say
from bj.cli.terminal.wording import UNITS
from bj.db.store.location import locate
from bj.db.transfer.formats import ExportFormat
from bj.game.errors import BadInput
from bj.game.names import check_new_name, parse_name
from bj.game.terms import Dealt, Game
from bj.game.words import plural


def simulate(
    rounds: Annotated[int, Option(min=1, max=10**9, metavar="N", help="How many.")] = 100_000,
    rules: options.RulesText = None,
    game: options.WhichGame = Game.BLACKJACK,
    target: options.TargetText = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int, Option(min=1, metavar="N", help="Cores to use. The result is the same.")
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
    db: Annotated[str | None, Option(hidden=True)] = None,  # only so that --export spares it
) -> None:
    """Play best strategy many times. Nothing is recorded.

    Example: bj simulate --rounds 10000 --rules vegas --seed 1
    """
    from bj.db.transfer.simulated import play_and_export
    from bj.game.simulation.blocks import plan
    from bj.game.simulation.cores import play_on_cores, simulation_fields

    if export == Path("-"):
        raise BadInput("standard output carries the result: give --export a file's name")
    table, name = options.table_at(game, rules, target), parse_name(player)
    check_new_name(name)
    blocks = list(plan(table, rounds, secrets.randbits(128) if seed is None else seed))
    started = time.perf_counter()
    with progress("Playing", rounds) as advance:
        if export:
            ExportFormat.of_file(export).check_room(rounds)
            dealt = Dealt.RANDOM if seed is None else Dealt.SEEDED
            payoffs = play_and_export(blocks, export, locate(db), name, dealt, advance)
        else:
            payoffs = play_on_cores(blocks, jobs, advance)
    found = simulation_fields(payoffs, time.perf_counter() - started)

    if format_ is Format.JSON:
        print_json(found)
        return
    ev, stderr, speed = found["ev"], found["stderr"], found["rounds_per_second"]
    error = "" if stderr is None else f", with a standard error of {stderr:.5f}"
    say(f"Best play made {ev:+.5f} {UNITS[game]}s a round{error}.")
    say(f"{plural(rounds, 'round')}, at {speed:,.0f} a second.")
