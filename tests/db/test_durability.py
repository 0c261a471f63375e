"""Nothing is lost: real processes that are killed, crowded, blocked or out of disk."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from random import Random

import pytest

from bj import api
from bj.db.queries.selection import Selection
from bj.db.queries.stats import count_selected
from bj.db.recording.recorder import Recorder
from bj.db.store.ledger import Sqlite
from bj.db.store.location import LedgerError, locate
from bj.db.store.opening import open_ledger, open_to_read
from bj.db.upkeep.check import problems
from bj.game.terms import Dealt

from support import WIN, answer, deal, finish, read_until, record_hands, sql, start, unix_only

STANDS = b"s\n" * 5000
ONE_ROUND = ("play --player al --rounds 1 --cards", WIN[0])


def rounds_stored():
    return sql("SELECT count(*) FROM rounds")[0][0]


def endless_game(*names, **how):
    game = start("play --rounds 1500", *(f"--player={name}" for name in names), **how)
    game.stdin.write(STANDS)
    game.stdin.flush()
    return game


def file_size_limit(size):
    resource = pytest.importorskip("resource", reason="no limits on a process here")
    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))


def test_kill_9_loses_no_round_that_was_shown_and_leaves_no_half_round(bj, db):
    rng, stored, left = Random(1), 0, 0
    for _ in range(6):
        game = endless_game("a", "b", "c")
        screen = read_until(game, "Round 2").encode() + game.stdout.read(rng.randrange(5000))
        game.kill()
        shown = (screen + game.stdout.read()).count(b"Dealer turns over")
        finish(game)
        finished = sql("SELECT count(*) FROM rounds WHERE undealt IS NULL")[0][0]
        assert finished - (stored - left) in (shown, shown + 1)
        assert rounds_stored() - stored in (shown, shown + 1)
        left = rounds_stored() - finished
        stored = rounds_stored()
    assert sql("SELECT count(*) FROM hands") == [(3 * stored,)]
    assert bj("db check").code == 0


def in_a_thread():
    with ThreadPoolExecutor() as pool:
        pool.submit(api.play, lambda _: "stand", db=locate()).result()


def in_a_process():
    assert finish(start(*ONE_ROUND), b"s\n").code == 0


@pytest.mark.parametrize("other_game", [in_a_thread, in_a_process])
@pytest.mark.parametrize("moment", range(1, 6))
def test_a_game_that_is_overtaken_on_a_new_ledger_stores_its_rounds(
    ledger_path, monkeypatch, other_game, moment
):
    """The other game makes the ledger just after one of this game's questions about the file."""
    questions = count(1)

    def overtaken(ask, path, *more, **how):
        try:
            return ask(path, *more, **how)
        finally:
            if str(path) == str(ledger_path) and next(questions) == moment:
                other_game()

    for name in ("stat", "access"):
        monkeypatch.setattr(os, name, partial(overtaken, getattr(os, name)))
    api.play(lambda _: "stand", rounds=3, db=ledger_path)
    assert rounds_stored() == 4


def test_a_copy_takes_no_writes(ledger_path, monkeypatch):
    record_hands("al", WIN)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with open_to_read(ledger_path) as copy, pytest.raises(LedgerError, match="reading only"):
        Recorder(copy, {1: "al"}, Dealt.RANDOM).save(deal(*WIN))


def test_games_for_chips_under_one_name_run_side_by_side_in_threads(bj, db):
    def game(_):
        return api.play(lambda hand: hand.legal[-1], rounds=15, rules="vegas", bet=1, db=db)

    with ThreadPoolExecutor(4) as pool:
        played = [hand for hands in pool.map(game, range(4)) for hand in hands]
    assert sql("SELECT count(*) FROM hands WHERE NOT assisted") == [(len(played),)]
    assert rounds_stored() == 60


def test_games_for_chips_under_one_name_run_side_by_side_in_processes(db):
    games = [start("play --player al --rules classic,bets=yes --bet 1 --rounds 20") for _ in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        assert [ran.code for ran in pool.map(partial(finish, stdin=STANDS), games)] == [0] * 4
    assert sql("SELECT count(*) FROM hands WHERE NOT assisted") == [(80,)]


def test_eight_games_that_open_one_new_ledger_at_once_record_every_round(bj, db):
    games = [start(f"play --player shared --player p{seat} --rounds 20") for seat in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert [ran.code for ran in pool.map(partial(finish, stdin=STANDS), games)] == [0] * 8
    assert bj("stats --player shared --format json").json[0]["hands"] == 160
    assert bj("db check").code == 0


@unix_only
def test_a_game_waits_out_a_long_write_and_shows_no_result_until_it_has_committed(db):
    with open_ledger(locate()) as ledger:
        game = start(*ONE_ROUND)
        read_until(game, "(h/s): ")
        with ledger.writing():
            answer(game, "s")
            assert b"Waiting for another program" in game.stderr.readline()
            os.set_blocking(game.stdout.fileno(), False)
            assert game.stdout.read() == b"s\n"
            os.set_blocking(game.stdout.fileno(), True)
            game.send_signal(signal.SIGINT)  # even this lets the round finish committing
        assert finish(game).code == 130
    assert sql("SELECT outcome FROM hands") == [("win",)]


def test_a_game_records_beside_an_export_left_in_a_pager(bj, db):
    bj("simulate --rounds 3000 --export big.csv")
    bj("history import big.csv")
    export = start("history export")
    first = read_until(export, "blackjack")
    assert finish(start(*ONE_ROUND), b"s\n").code == 0
    assert export.poll() is None
    assert len((first.encode() + export.stdout.read()).splitlines()) == 1 + 3000
    assert (finish(export).code, rounds_stored()) == (0, 3001)


def test_games_record_throughout_an_import(bj, db):
    bj("simulate --rounds 15000 --export big.csv")
    importing, games = start("history import big.csv"), 0
    while importing.poll() is None:
        assert bj(*ONE_ROUND, answers="s").code == 0
        games += 1
    assert (finish(importing).code, rounds_stored()) == (0, 15000 + games)


def test_a_full_disk_stops_the_game_and_leaves_a_sound_ledger(bj):
    record_hands("al", WIN)
    ran = finish(endless_game("al", preexec_fn=file_size_limit(400_000)))
    assert "was not recorded: the disk is full" in ran.refusal
    assert 1 < rounds_stored() == 1 + ran.out.count("Dealer  ")
    assert bj("db check").code == 0


def test_an_export_that_fails_leaves_the_old_file_and_no_draft(bj, tmp_path):
    record_hands("al", *[WIN] * 200)
    (tmp_path / "out").mkdir()
    old = tmp_path / "out" / "old.csv"
    old.write_text("old")
    ran = finish(start("history export --force -o", old, preexec_fn=file_size_limit(40_000)))
    assert "can't write" in ran.refusal
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


def test_a_backup_during_play_has_every_round_shown(bj):
    game = endless_game("al")
    read_until(game, "Round 6")
    assert bj("db backup copy.db").code == 0
    game.kill()
    finish(game)
    assert bj("db check --db copy.db --format json").json["rounds"] >= 5


def test_a_backup_overwrites_nothing_unasked_and_never_the_ledger(bj, ledger_path):
    record_hands("al", WIN)
    bj("db backup copy.db")
    assert "--force" in bj("db backup copy.db").refusal
    assert bj("db backup copy.db --force").code == 0
    assert "ledger itself" in bj("db backup --force", ledger_path).refusal


def test_the_log_is_moved_into_the_ledger_only_while_writers_are_held_off(ledger_path, monkeypatch):
    """SQLite can lose a write that starts the log again during another's checkpoint."""
    connect, writers_held_off = Sqlite.connect, []

    def try_writing(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(ledger_path, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    writers_held_off.append(False)
                except sqlite3.OperationalError:
                    writers_held_off.append(True)

    def watched(self):
        (connection := connect(self)).set_trace_callback(try_writing)
        return connection

    monkeypatch.setattr(Sqlite, "connect", watched)
    with open_ledger(ledger_path) as ledger:
        for number in range(20):
            with ledger.writing() as connection:
                assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
                insert = "INSERT INTO players (name, key) VALUES (?, ?)"
                connection.exec_driver_sql(insert, ("x" * 1_000_000, number))
        assert ledger_path.with_name("ledger.db-wal").stat().st_size < 6_000_000
    assert set(writers_held_off) == {True}


@pytest.mark.parametrize("owner_was_there_first", [False, True])
def test_a_reader_who_cannot_write_keeps_one_view_while_the_owner_plays(
    ledger_path, monkeypatch, owner_was_there_first
):
    record_hands("alice", *[WIN] * 3)
    with ExitStack() as stack:
        if owner_was_there_first:
            stack.enter_context(open_ledger(ledger_path))
        record_hands("alice", WIN)
        with monkeypatch.context() as reader:
            reader.setattr(os, "access", lambda *_: False)
            ledger = stack.enter_context(open_to_read(ledger_path))
        record_hands("bob", *[WIN] * 200)
        assert list(problems(ledger)) == []
        assert count_selected(ledger, Selection()) == 4
