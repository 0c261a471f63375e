"""Backups are always good, and no output file costs anyone what they had."""

import stat
from contextlib import suppress
from pathlib import Path

import pytest

from bj.db.store.files import CheckedFile, replacing
from bj.game.rules import VEGAS

from support import (
    DATA,
    WIN,
    as_a_user,
    finish,
    random_rounds,
    read_until,
    record,
    record_hands,
    released_ledger,
    sql,
    start,
    unix_only,
)

PAGE = 4096


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def drafts():
    return list(Path().glob(".bj-*"))


@pytest.fixture
def good_backup(bj):
    record(random_rounds(VEGAS, 2, 1, 40), "al", "bo")
    assert bj("db backup good.db").code == 0
    return Path("good.db").read_bytes()


def zero_page(path, number):
    with path.open("rb+") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def test_a_ledger_with_any_page_zeroed_replaces_no_backup(bj, ledger_path, good_backup):
    for number in range(len(good_backup) // PAGE):
        ledger_path.write_bytes(good_backup)
        zero_page(ledger_path, number)
        ran = bj("db backup good.db --force")
        if ran.code:
            assert (Path("good.db").read_bytes(), drafts()) == (good_backup, [])
        else:  # the page held nothing
            assert bj("db check --db good.db --format json").json["rounds"] == 40
            Path("good.db").write_bytes(good_backup)


def test_a_ledger_that_does_not_replay_or_is_empty_replaces_no_backup(bj, good_backup):
    sql("UPDATE hands SET total = 3")
    assert "damaged" in bj("db backup good.db --force").refusal
    bj("stats --db typo.db")
    assert "no hands" in bj("db backup good.db --force --db typo.db").refusal
    assert Path("good.db").read_bytes() == good_backup


def test_a_damaged_old_ledger_is_not_upgraded_over_its_backup(bj, ledger_path):
    released_ledger(str(ledger_path))
    (page,) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'ix_hands_seat'")[0]
    zero_page(ledger_path, page - 1)
    earlier = Path("ledger.db.0001.backup")
    earlier.write_text("good")
    assert "damaged" in bj("play --player al").refusal
    rescued = bj("history export")
    assert (len(rescued.rows), "damaged" in rescued.err, bj("db check").code) == (8, True, 1)
    assert earlier.read_text() == "good"


def test_only_using_an_old_ledger_upgrades_it_and_no_earlier_backup_is_replaced(bj, ledger_path):
    released_ledger(str(ledger_path))
    assert bj("db backup ledger.db.0001.backup").err == ""
    assert bj("history import --dry-run", DATA / "export-0001.csv").err == ""
    assert bj("stats --db ledger.db.0001.backup").err == ""
    for file in (ledger_path, "ledger.db.0001.backup"):
        assert sql("SELECT version_num FROM alembic_version", db=str(file)) == [("0001",)]
    assert bj("stats").err.endswith("ledger.db.0001_2.backup\n")


def test_a_backup_is_refused_onto_a_ledger_that_a_game_has_open(bj, good_backup):
    record_hands("cy", WIN, db="open.db")
    game = start("play --db open.db")
    read_until(game, "[1]: ")
    assert "in use" in bj("db backup open.db --force").refusal
    finish(game)


def test_a_backup_is_refused_where_a_crash_left_a_log(bj, good_backup):
    game = start("play --player cy --db left.db --cards", WIN[0])
    read_until(game, "(h/s): ")
    game.kill()
    finish(game)
    assert "left.db-wal" in bj("db backup left.db --force").refusal
    assert "database" in bj("history export -o left.db-wal").refusal
    assert bj("history export --db left.db").rows[0]["player"] == "cy"


def test_an_empty_ledger_replaces_no_file_that_has_hands(bj, good_backup):
    bj("history export -o good.csv")
    hands = Path("good.csv").read_bytes()
    bj("stats --db typo.db")
    assert "check --db" in bj("history export -o good.csv --db typo.db").refusal
    assert Path("good.csv").read_bytes() == hands
    assert [bj("history export -o none.csv --db typo.db").code for _ in range(2)] == [0, 0]


@unix_only
@pytest.mark.parametrize("command", ["history export -o", "simulate --rounds 3 --export"])
@pytest.mark.parametrize("stream", ["/dev/stdout", "/dev/fd/1", "/dev/stderr", "link"])
def test_a_stream_named_by_its_path_is_added_to(good_backup, command, stream):
    Path("link").symlink_to("/dev/fd/1")
    log = Path("log")
    log.write_text("earlier\n")
    with log.open("ab") as out:
        assert finish(start(command, stream, stdout=out, stderr=out)).code == 0
    assert log.read_text().startswith("earlier\nsession_id,")


@unix_only
def test_a_backup_is_as_private_as_its_ledger_and_a_read_only_file_stays(
    bj, ledger_path, good_backup
):
    ledger_path.chmod(0o600)
    bj("db backup new.db")
    bj("db backup good.db --force")
    assert (mode("new.db"), mode("good.db")) == (0o600, 0o600)
    Path("kept.csv").touch(0o444)
    Path("good.db").chmod(0o444)
    for line in (
        "history export -o kept.csv",
        "simulate --rounds 1 --export kept.csv",
        "db backup good.db --force",
    ):
        assert "read-only" in bj(line).refusal


def test_a_file_appears_whole_or_not_at_all():
    Path("out.csv").write_text("old")
    with suppress(KeyboardInterrupt), replacing(CheckedFile.at(Path("out.csv"))) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (Path("out.csv").read_text(), drafts()) == ("old", [])


def test_a_tilde_is_home_in_every_path(bj, tmp_path, good_backup):
    (tmp_path / "home").mkdir()
    for line in (
        "history export --output=~/a.csv",
        "history import ~/a.csv",
        "db backup ~/b.db",
        "simulate --rounds 1 --export=~/c.csv",
    ):
        assert bj(line).code == 0
    assert sorted(file.name for file in (tmp_path / "home").iterdir()) == ["a.csv", "b.db", "c.csv"]


@unix_only
class TestReadOnly:
    GAME = ("play --player al --rounds 1 --cards", WIN[0])

    @pytest.mark.parametrize("left_behind", [False, True])
    def test_a_read_only_spell_costs_no_round(self, ledger_path, left_behind):
        record_hands("al", WIN)
        ledger_path.chmod(0o444)
        assert as_a_user("stats").code == 0
        refused = as_a_user(*self.GAME)
        assert ("read-only" in refused.refusal, refused.out) == (True, "")
        ledger_path.chmod(0o644)
        if left_behind:
            Path("ledger.db-shm").write_bytes(bytes(32768))
            Path("ledger.db-shm").chmod(0o444)
        assert as_a_user(*self.GAME, stdin=b"s\n").code == 0
        assert sql("SELECT count(*) FROM hands") == [(2,)]

    @pytest.mark.parametrize("upgraded", [False, True])
    def test_a_ledger_in_a_read_only_folder_can_be_read(self, bj, tmp_path, upgraded):
        (shelf := tmp_path / "shelf").mkdir()
        released_ledger(ledger := str(shelf / "l.db"))
        if upgraded:
            bj("stats --db", ledger)
        before = {file: file.read_bytes() for file in shelf.iterdir()}
        shelf.chmod(0o555)
        for line in ("stats", "db check", "db backup copy.db"):
            assert as_a_user(line, "--db", ledger).err == ""
        assert len(as_a_user("history export --db", ledger).rows) == 8
        assert "folder is read-only" in as_a_user(*self.GAME, "--db", ledger).refusal
        assert {file: file.read_bytes() for file in shelf.iterdir()} == before
        assert len(bj("history export --db copy.db").rows) == 8
