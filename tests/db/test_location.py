from pathlib import Path

import pytest

from bj.db.store.location import LedgerError, locate


def test_the_option_then_the_variable_then_the_data_folder(monkeypatch, ledger_path, tmp_path):
    assert locate("given.db") == tmp_path / "given.db"
    assert locate() == ledger_path
    monkeypatch.delenv("BJ_DB")
    # Windows is asked for its data folder, and ignores the variables.
    assert locate().is_relative_to(tmp_path / "home") or "AppData" in locate().parts


def test_an_sqlite_url_is_a_path():
    assert locate("sqlite:////data/bj.db") == Path("/data/bj.db").absolute()


@pytest.mark.parametrize("text", ["", ":memory:", "sqlite://", "mysql://al:secret@127.0.0.1/bj"])
def test_a_place_that_cannot_keep_a_ledger_is_refused(text):
    with pytest.raises(LedgerError):
        locate(text)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://al:hunter2@127.0.0.1:1/bj",
        "postgres://al:hunter2%40x@127.0.0.1:1/bj",
        "postgresql+psycopg2://al:x@hunter2@127.0.0.1:1/bj",
        "postgresql://al:x/hunter2 ?@127.0.0.1:1/bj",
        "postgresql://al@127.0.0.1:1/bj?password=hunter2",
        "postgresql://al:hunter2@127.0.0.1:port/bj",
        "postgresql://al@127.0.0.1:1/bj?password=x@hunter2",
        "host=127.0.0.1 port=1 password=hunter2",
        "postgresql:/al:hunter2@127.0.0.1:1/bj",
    ],
)
def test_a_password_never_appears_and_a_dead_server_is_one_line(bj, address):
    assert "hunter2" not in bj("db path --db", address).out
    for mistake in ("stats --db", "db backup copy.db --db", "stats"):
        assert "hunter2" not in bj(mistake, address).refusal


def test_backup_points_to_pg_dump(bj):
    assert "pg_dump" in bj("db backup copy --db postgresql://al@127.0.0.1:1/bj").refusal
