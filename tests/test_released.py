"""Programs written against release 0.1.0 keep working. Its names and lines are in tests/data."""

import importlib
import inspect
import re
import shlex
import subprocess
import sys
from operator import attrgetter

import pytest

from support import DATA

RELEASE = DATA / "release-0.1.0"
NAMES = [line.split(" ", 1) for line in (RELEASE / "names.txt").read_text("utf-8").splitlines()]
MARKS = {
    inspect.Parameter.VAR_POSITIONAL: "*",
    inspect.Parameter.VAR_KEYWORD: "**",
    inspect.Parameter.KEYWORD_ONLY: ":",
}


def parameters(function):
    """As names.txt writes them: `:` is keyword-only, and `=` has a default."""
    return [
        MARKS.get(it.kind, "") + it.name + ("" if it.default is it.empty else "=")
        for it in inspect.signature(function).parameters.values()
    ]


@pytest.mark.parametrize("module", sorted({module for module, _ in NAMES}))
def test_every_public_name_imports_and_takes_its_parameters(module):
    for line in (line for home, line in NAMES if home == module):
        name, _, signature = line.removesuffix(")").partition("(")
        found = attrgetter(name)(importlib.import_module(module))
        if "(" not in line:
            continue
        old, now = signature.split(), parameters(found)
        for keyword_only in (False, True):
            before, after = (
                [it for it in it_ if it.startswith(":") == keyword_only] for it_ in (old, now)
            )
            kept = zip(before, after[: len(before)], strict=True)
            assert all(new in (was, f"{was}=") for was, new in kept), line
            assert all(it.endswith("=") for it in after[len(before) :]), line


def test_an_old_program_runs_in_a_fresh_process():
    program = """
from random import Random
from bj.db.entries import Sitting
from bj.db.location import locate
from bj.db.opening import open_ledger
from bj.db import stats
import bj.db.selection
from bj.cli.table import BlackjackTable
from bj.cli.screen import CardFaces
from bj.cli.sitting import LiveSitting
from bj.game.coach.simulation import Block, count_payoffs
from bj.game.record import Dealt
from bj.game.rules import CLASSIC
from bj.game.shoe import Shoe

with open_ledger(locate()) as ledger:
    table = BlackjackTable(CLASSIC, Shoe(Random(5)), {1: "al"}, 1000, None, CardFaces(True))
    table.play_round(LiveSitting(ledger, {1: "al"}, Dealt.SEEDED, False))
    with ledger.reading() as connection:
        print(stats.standings(connection, bj.db.selection.Selection())[0].tally.losses)
print(count_payoffs(Block(None, 5, "1")).total(), Sitting.starting(1, Dealt.RANDOM).dealt)
"""
    ran = subprocess.run([sys.executable, "-c", program], input=b"s\n", capture_output=True)
    assert ran.stdout.split()[-3:] == [b"1", b"5", b"random"], ran.stderr


def test_seeded_piped_games_print_the_same_lines(bj):
    games = re.split(r"^\$ (.*) <<< (.*)\n", (RELEASE / "games.txt").read_text("utf-8"), flags=re.M)
    assert len(games) == 1 + 3 * 6
    for line, answers, printed in zip(games[1::3], games[2::3], games[3::3], strict=True):
        ran = bj("", *shlex.split(line), answers=answers)
        assert (ran.code, ran.out) == (0, printed)


@pytest.mark.parametrize(
    ("table", "ev"),
    [
        ("--rules vegas", -0.0045),
        ("--rules classic", -0.0628),
        ("--rules single,penetration=90", -0.02385),
        ("--game kindof", 0.2496),
    ],
)
def test_a_seed_simulates_the_same_rounds(bj, table, ev):
    assert bj(f"simulate --seed 1 --rounds 20000 --format json {table}").json["ev"] == ev
