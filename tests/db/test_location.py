from pathlib import Path

import pytest

from bj.db.store.location import LedgerError, data_folder, locate

from support import unix_only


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


@pytest.mark.parametrize(
    "address",
    [
        "postgresql//al:S3cret@localhost/x",
        "postgres:al:S3cret@localhost/x",
        "al:S3cret@localhost/x",
        "Server=db;Uid=al;Pwd=S3cret",
        "'postgresql://al:S3cret@localhost/x'",
        "DATABASE_URL=postgres://al:S3cret@localhost/x",
        "jdbc:postgresql://localhost/x?password=S3cret",
        "postgresql;//al:S3/cret@localhost/x",
    ],
)
@pytest.mark.parametrize("command", ["play --player al --db", "db path --db", "stats", "db backup"])
def test_a_mistyped_address_shows_no_password_and_makes_nothing(bj, tmp_path, command, address):
    assert "cret" not in bj(command, address).refusal
    assert list(tmp_path.iterdir()) == []


def test_a_path_with_an_at_sign_is_a_path(bj, tmp_path):
    assert bj("stats --db", path := tmp_path / "al@example.org" / "a.db").code == 0
    assert path.exists()


@unix_only
@pytest.mark.parametrize("made_before", [False, True])
def test_the_data_folder_is_its_owners_alone(bj, monkeypatch, made_before):
    monkeypatch.delenv("BJ_DB")
    if made_before:
        data_folder().mkdir(0o755, parents=True)
    bj("kindof --player al", answers="n n n")
    assert data_folder().stat().st_mode & 0o777 == 0o700


@unix_only
def test_a_folder_elsewhere_follows_the_umask(bj, tmp_path):
    (tmp_path / "plain").mkdir()
    bj("stats --db club/ledger.db")
    assert (tmp_path / "club").stat().st_mode == (tmp_path / "plain").stat().st_mode


@unix_only
def test_a_relative_data_home_is_ignored(bj, monkeypatch, tmp_path):
    monkeypatch.delenv("BJ_DB")
    monkeypatch.setenv("XDG_DATA_HOME", "here")
    assert bj("db path").out.startswith(str(tmp_path / "home"))
