"""Creating, refusing and upgrading ledgers."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from bj.db.store.opening import REVISIONS, alembic_config

from support import (
    DATA,
    ROOT,
    WIN,
    assert_same_cells,
    finish,
    record_hands,
    released_ledger,
    sql,
    start,
    waiting_rounds,
)

# `bj stats`, which dies as it is about to run a statement that starts with its argument.
DYING_BJ = """
import os, sys
from sqlalchemy import Engine, event
from bj.cli.main import run

@event.listens_for(Engine, "before_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.strip().startswith(sys.argv[1]):
        os._exit(9)

run(["stats"])
"""


def test_the_known_revisions_are_alembics():
    revisions = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert [revision.revision for revision in revisions] == list(reversed(REVISIONS))


def test_alembic_works_from_the_checkout_and_the_models_equal_the_schema(bj, db):
    for command in ("upgrade head", "check", "downgrade base", "upgrade head"):
        subprocess.run([sys.executable, "-m", "alembic", *command.split()], cwd=ROOT, check=True)
    assert sql("SELECT version_num FROM alembic_version") == [(REVISIONS[-1],)]


def test_alembic_is_not_loaded_for_a_current_ledger(monkeypatch):
    record_hands("al", WIN)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = finish(start("stats")).err.split()
    assert ("sqlalchemy" in imported, "alembic" in imported) == (True, False)


def assert_holds(bj, export, db=None):
    more = ["--db", db] if db else []
    assert_same_cells(bj("history export", *more).rows, export, waiting_rounds(db))
    assert bj("db check", *more).code == 0


@pytest.mark.parametrize("revision", [file.stem[-4:] for file in sorted(DATA.glob("ledger-*.sql"))])
def test_a_released_ledger_and_export_open_whole_and_merge_with_no_change(
    bj, db, new_database, revision
):
    released_ledger(db, revision)
    export, fresh = DATA / f"export-{revision}.csv", new_database()
    assert bj("history import", export).out.startswith("Added 0 hands")
    assert_holds(bj, export)
    assert bj("history import --db", fresh, export).code == 0
    assert_holds(bj, export, fresh)
    assert bj("play --player Zoë --rounds 1 --cards", WIN[0], answers="s").code == 0


def test_released_practice_opens_whole(bj, db):
    released_ledger(db, "0003")
    practice = DATA / "practice-0003.csv"
    assert bj("history import", practice).out.startswith("Added 0 drill answers; 4 already")
    assert_same_cells(bj("history export --practice").rows[:4], practice)


def test_an_upgrade_first_takes_a_backup_of_the_old_ledger(bj, db):
    released_ledger(db)
    backup = bj("stats").err.split()[-1]
    prefix, where = (f"{backup}.", db) if db.startswith("postgresql") else ("", backup)
    assert sql(f"SELECT version_num FROM {prefix}alembic_version", db=where) == [("0001",)]
    assert sql(f"SELECT count(*) FROM {prefix}hands", db=where) == [(8,)]
    assert bj("stats").err == ""


@pytest.mark.parametrize("step", ["ALTER TABLE hands", "CREATE VIEW", "UPDATE alembic_version"])
def test_an_upgrade_that_is_killed_leaves_the_old_ledger_and_can_run_again(bj, db, step):
    released_ledger(db)
    before = sql("SELECT * FROM rounds ORDER BY id")
    assert subprocess.run([sys.executable, "-c", DYING_BJ, step]).returncode == 9
    assert sql("SELECT version_num FROM alembic_version") == [("0001",)]
    assert sql("SELECT * FROM rounds ORDER BY id") == before
    assert_holds(bj, DATA / "export-0001.csv")


def test_an_upgrade_that_is_killed_in_its_backup_leaves_nothing_hidden_after_the_next(
    bj, ledger_path
):
    released_ledger(str(ledger_path))
    dying = (
        "import os; os.fsync = lambda _: os._exit(9); from bj.cli.main import run; run(['stats'])"
    )
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert list(ledger_path.parent.glob(".bj-*"))
    assert (bj("stats").code, list(ledger_path.parent.glob(".bj-*"))) == (0, [])


def test_a_round_abandoned_under_the_release_stays_so(bj, db):
    released_ledger(db)
    assert "no unfinished round" in bj("play --resume").err


def test_check_compares_rules_by_meaning_and_not_by_spelling(bj):
    record_hands("al", WIN)
    sql("UPDATE sessions SET rules = 'classic'")
    assert bj("db check").code == 0


def test_a_newer_ledger_is_refused(bj, db):
    record_hands("al", WIN)
    sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer bj" in bj("play --player al").refusal
    assert sql("SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"x", "not a bj ledger"),
        (b"my notes\n" * 500, "not a bj ledger"),
        ("CREATE TABLE players (name)", "not a bj ledger"),
        ("CREATE TABLE alembic_version AS SELECT 'abc' version_num", "not a bj ledger"),
        (
            "CREATE TABLE alembic_version AS SELECT '9999' version_num;"
            "CREATE TABLE players (x); CREATE TABLE rounds (x); CREATE TABLE hands (x)",
            "newer bj",
        ),
    ],
)
def test_a_file_that_is_not_ours_to_open_is_left_untouched(bj, ledger_path, contents, cause):
    if isinstance(contents, bytes):
        ledger_path.write_bytes(contents)
    else:
        with closing(sqlite3.connect(ledger_path)) as connection:
            connection.executescript(contents)
    before = ledger_path.read_bytes()
    for command in ("play --player al", "stats", "db check", "db backup copy.db"):
        assert cause in bj(command).refusal
    assert ledger_path.read_bytes() == before
    assert list(ledger_path.parent.iterdir()) == [ledger_path]


@pytest.mark.parametrize("path", ["file/ledger.db", ".", os.devnull, "x" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_the_deal(bj, tmp_path, path):
    (tmp_path / "file").touch()
    ran = bj("play --player al --db", path)
    assert "--db" in ran.refusal
    assert ran.out == ""


def test_odd_characters_in_a_path_are_only_characters(bj, tmp_path):
    path = tmp_path / "new folder" / ("100% sure#é.db" if os.name == "nt" else "100% sure?#é.db")
    assert bj("stats --db", path).code == 0
    assert path.exists()
