"""Grades are kept, but nothing depends on that: they equal fresh ones whatever happens."""

import os
import shutil
import time
from functools import partial
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bj import api
from bj.db.queries import replays
from bj.db.queries.terms import in_batches
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.coach import grades
from bj.game.coach.grading import Replayed
from bj.game.rules import VEGAS, parse_rules

from support import (
    WIN,
    as_a_user,
    finish,
    random_rounds,
    record,
    record_hands,
    sql,
    start,
    unix_only,
)

REVIEW = "review --player al --format json"


def kept():
    return sql("SELECT count(*) FROM grades")[0][0]


@pytest.fixture
def rounds():
    record(random_rounds(VEGAS, 2, 1, 25, quitting=0.05), "al", "bo")


def reports(bj, ledger):
    """Between them, these read every figure and every mistake that is kept."""
    ranks = [api.rank(dealt=dealt, db=ledger) for dealt in ("random", "seeded")]
    return ranks, bj("history list --mistakes --limit 99 --db", ledger).out


STEPS = [
    *("play --player al --player bo --rules vegas --bet 5 --seed {seed}", "play --resume"),
    *("kindof --player cy --seed {seed}", "import", "new grader", "players rename al di"),
    *("players merge cy bo --yes", "players delete bo --yes", "history delete last --yes"),
]


@settings(max_examples=8)
@given(st.lists(st.sampled_from(STEPS + STEPS[:2] * 2), min_size=3, max_size=6))
@example([*STEPS[:2], *STEPS])
@example([STEPS[0], "finished elsewhere", STEPS[8], "import"])
def test_kept_grades_equal_fresh_ones(bj, steps):
    record_hands("al", WIN, db=(here := f"{uuid4()}.db"))
    for seed, step in enumerate(steps):
        other = Path(f"{uuid4()}.db")
        if step == "new grader":
            sql("UPDATE grades SET version = version - 1, cost = 7, mistakes = NULL", db=here)
        elif step == "import":
            rounds = random_rounds(VEGAS, 2, seed, 5, quitting=0.1)
            record(rounds, "al", "cy", at=1_750_000_000 + seed, db=str(other))
        elif step == "finished elsewhere":
            shutil.copy(here, other)
            assert bj("play --resume --db", other, answers="s s s n").code == 0
        else:
            bj(step.format(seed=seed), "--db", here, answers="s s" if "resume" in step else "h q")
        if other.exists():
            bj("history import - --db", here, stdin=bj("history export --db", other).out.encode())
        sql("DELETE FROM grades", db=(fresh := shutil.copy(here, f"{uuid4()}.db")))
        assert reports(bj, here) == reports(bj, fresh)


def test_a_round_is_graded_once_and_the_sums_are_those_of_its_decisions(bj, db, rounds):
    first = bj(REVIEW).json
    with patch.object(replays, "grade_rounds", side_effect=AssertionError):
        assert (bj(REVIEW).json, kept(), bj("players rank").code) == (first, 50, 0)
    left = {hand["round_id"] for hand in api.hands("al") if hand["outcome"] == "abandoned"}
    costs = [
        decision["cost"] for decision in api.decisions("al") if decision["round_id"] not in left
    ]
    assert first["mistakes"] == pytest.approx(sum(costs))


def test_a_round_that_goes_on_while_it_is_graded_keeps_no_old_grade(bj, db):
    bj("play --player al --seed 1", answers="q")
    grade_rounds, once = replays.grade_rounds, [("play --resume", "s n")]

    def meanwhile(*arguments):
        graded = grade_rounds(*arguments)
        for line, answers in once:
            once.clear()
            bj(line, answers=answers)
        return graded

    with patch.object(replays, "grade_rounds", meanwhile):
        assert bj(REVIEW).json["rounds"] == 1


def test_a_change_to_any_grade_needs_a_new_version_of_the_grader():
    """If this fails, raise `GRADER`, so that ledgers drop the grades that they have kept."""
    graded = [
        Replayed.of(round_.record().script).graded(1, "random")
        for table in ("classic", "vegas", "single")
        for round_ in random_rounds(parse_rules(table), 3, 1, 30)
    ]
    gist = [
        (grade.cost // 10**7, grade.expected // 10**7, [m[5:] for m in ms]) for grade, ms in graded
    ]
    assert (grades.GRADER, sha256(repr(gist).encode()).hexdigest()[:8]) == (3, "d631e2fc")


def test_a_busy_ledger_is_graded_in_memory_without_waiting(bj, db, rounds):
    with open_ledger(locate()) as ledger, ledger.writing():
        in_memory = reports(bj, db)
    assert (kept(), in_memory) == (0, reports(bj, db))


@unix_only
def test_a_read_only_ledger_is_graded_in_memory(bj, ledger_path, rounds):
    ledger_path.chmod(0o444)
    found = as_a_user(REVIEW).json
    ledger_path.chmod(0o644)
    assert (kept(), found) == (0, bj(REVIEW).json)


def test_a_game_goes_on_while_a_report_is_grading(bj, db, rounds):
    grade_rounds, games = replays.grade_rounds, []

    def meanwhile(*arguments):
        games.append(finish(start("play --player cy --rounds 1 --cards", WIN[0]), b"s\n").code)
        return grade_rounds(*arguments)

    with (
        patch.object(replays, "in_batches", partial(in_batches, size=10)),
        patch.object(replays, "grade_rounds", meanwhile),
    ):
        assert (bj(REVIEW).code, games, kept()) == (0, [0, 0, 0], 50)


def test_a_kill_while_they_are_filled_loses_nothing(bj):
    bj("simulate --rules vegas --rounds 4000 --seed 1 --strategy dealer --export many.csv")
    bj("history import many.csv")
    review = f"review --format json --player {bj('players list --format json').json[0]['player']}"
    report = start(review)
    while not kept() and report.poll() is None:
        time.sleep(0.005)
    report.kill(), finish(report)
    assert 0 < kept() < 4000
    found = bj(review).json
    sql("DELETE FROM grades")
    assert (found, bj("db check").code) == (bj(review).json, 0)


@pytest.mark.parametrize(
    "line", ["stats --player al --by hand", "history night", REVIEW, "players rank"]
)
def test_the_solver_is_not_loaded_once_the_grades_are_kept(bj, rounds, line):
    if not line.startswith(("stats", "history")):
        bj(line)
    with patch.dict(os.environ, PYTHONPROFILEIMPORTTIME="1"):
        ran = finish(start(line))
    assert (ran.code, "sqlalchemy" in ran.err, "bj.game.solver" in ran.err) == (0, True, False)
