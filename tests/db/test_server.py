"""PostgreSQL as it is really set up: other defaults, fewer rights, a pooler, a frozen link."""

import os
import socket
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from sqlalchemy import make_url

from bj.db.store.ledger import Ledger
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger

from support import (
    DATA,
    WIN,
    answer,
    finish,
    program,
    read_until,
    record_hands,
    released_ledger,
    sql,
    start,
    unix_only,
)

pytestmark = pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)

GAME = ("play --player al --rounds 1 --cards", WIN[0])


def admin(db, *statements):
    import psycopg

    with psycopg.connect(db, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement.format(db=make_url(db).database))


@pytest.fixture
def guest(db):
    """The address of the ledger for a role that has been granted nothing."""
    role = f"bj_guest_{uuid4().hex}"
    admin(db, f"CREATE ROLE {role} LOGIN PASSWORD 'x'", "REVOKE ALL ON SCHEMA public FROM PUBLIC")
    yield make_url(db).set(username=role, password="x").render_as_string(hide_password=False)
    admin(db, f"DROP OWNED BY {role} CASCADE", f"DROP ROLE {role}")


def test_games_that_wait_with_one_new_name_all_record_under_repeatable_read(bj, db):
    admin(db, "ALTER DATABASE {db} SET default_transaction_isolation = 'repeatable read'")
    games = [start("play --player new --rules vegas --rounds 1 --cards", WIN[0]) for _ in range(3)]
    for game in games:
        read_until(game, "Bet? [10]: ")
    with open_ledger(locate()) as ledger, ledger.writing():
        for game in games:
            answer(game, "10\ns")
        waiting = "SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database"
        while sql(f"{waiting} WHERE NOT granted AND datname = current_database()") != [(3,)]:
            assert all(game.poll() is None for game in games)
    assert [finish(game).code for game in games] == [0, 0, 0]
    assert bj("stats --player new --format json").json[0]["wins"] == 3


@pytest.mark.parametrize(
    ("grants", "cause"),
    [
        ([], "no schema"),
        (["USAGE ON SCHEMA public", "SELECT ON ALL TABLES IN SCHEMA public"], "permission denied"),
        (["USAGE ON SCHEMA public", "SELECT, INSERT ON ALL TABLES IN SCHEMA public"], "permission"),
    ],
)
def test_missing_rights_are_named_before_the_deal(bj, db, guest, grants, cause):
    record_hands("al", WIN)
    admin(db, *(f"GRANT {grant} TO {make_url(guest).username}" for grant in grants))
    ran = bj(*GAME, "--db", guest)
    assert (cause in ran.refusal, "check the address" in ran.refusal, ran.out) == (True, False, "")
    assert (bj("stats --db", guest).code == 0) == bool(grants)


def test_a_role_that_may_only_read_gets_its_grades_in_memory(bj, db, guest):
    record_hands("al", WIN, ("6 10 5 7", "s"))
    grants = ("USAGE ON SCHEMA public", "SELECT ON ALL TABLES IN SCHEMA public")
    admin(db, *(f"GRANT {grant} TO {make_url(guest).username}" for grant in grants))
    found = bj("review --player al --format json --db", guest).json
    assert sql("SELECT count(*) FROM grades") == [(0,)]
    assert found == bj("review --player al --format json").json


def test_a_read_only_database_is_named_before_the_deal(bj, db):
    record_hands("al", WIN)
    admin(db, "ALTER DATABASE {db} SET default_transaction_read_only = on")
    ran = bj(*GAME)
    assert ("read-only" in ran.refusal, ran.out, bj("stats").code) == (True, "", 0)


def test_a_role_that_may_not_make_a_schema_still_upgrades_after_a_backup(bj, db, guest):
    admin(db, f"GRANT ALL ON SCHEMA public TO {make_url(guest).username}")
    released_ledger(guest)
    assert "bj_backup_0001_" in bj("stats --db", guest).err
    assert sql("SELECT count(*) FROM bj_backup_0001_hands") == [(8,)]


def test_another_role_waits_for_the_owner_to_upgrade_and_then_plays_as_before(bj, db, guest):
    released_ledger(db)
    what = ("USAGE ON SCHEMA", "ALL ON ALL TABLES IN SCHEMA", "ALL ON ALL SEQUENCES IN SCHEMA")
    admin(db, *(f"GRANT {right} public TO {make_url(guest).username}" for right in what))
    assert "owner must run bj" in bj("stats --db", guest).refusal
    bj("stats")
    assert bj(*GAME, "--db", guest, answers="s").code == bj("db check --db", guest).code == 0
    assert sql("SELECT count(*) FROM hand_log", db=guest) == [(9,)]


def test_a_name_that_latin1_lacks_is_refused_before_the_deal(bj, db):
    admin(db, "CREATE DATABASE {db}_l1 TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    try:
        ran = bj("play --player 李雷 --db", f"{db}_l1")
        assert ("encoding" in ran.refusal, "Round" in ran.out) == (True, False)
        assert bj(*GAME, "--db", f"{db}_l1", answers="s").code == 0
    finally:
        admin(db, "DROP DATABASE {db}_l1 WITH (FORCE)")


def test_an_address_is_whatever_psql_takes(bj, db):
    url = make_url(db)
    user = db.partition("//")[2].rpartition("@")[0]
    folder = sql("SHOW unix_socket_directories")[0][0].split(",")[0].replace("/", "%2F")
    for address in (
        f"postgresql://{user}@{folder}:{url.port}/{url.database}",
        f"postgresql://{user}@127.0.0.1:1,{url.host}:{url.port}/{url.database}",
        f"host={url.host} port={url.port} user={url.username} dbname={url.database}",
    ):
        assert bj("stats --db", address).code == 0
    hint = bj("stats --db", "postgresql://al:a@b@127.0.0.1:1/x").refusal
    assert "postgresql://USER@HOST:PORT/DATABASE" in hint


@unix_only
def test_play_and_import_work_through_pgbouncer_in_transaction_mode(bj, db):
    url = make_url(db)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder, "pooler.ini")).write_text(
            f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        as_nobody = ["-u", "nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen(
            [program("pgbouncer"), *as_nobody, settings], stderr=subprocess.PIPE
        ) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                pooled = url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
                for _ in range(2):
                    assert (
                        bj("play --player al --rounds 9 --db", pooled, answers="s " * 9).err == ""
                    )
                    assert bj("history import --db", pooled, DATA / "export-0001.csv").err == ""
            finally:
                pooler.kill()
    assert bj("db check --format json").json["hands"] == 18 + 8


def test_libpq_is_told_to_notice_a_dead_host_unless_the_address_says_otherwise(db):
    with closing(Ledger(locate(f"{db}?keepalives_idle=99"))) as ledger, ledger.connect() as link:
        settings = link.connection.driver_connection.info.get_parameters()
    assert (settings["tcp_user_timeout"], settings["keepalives_idle"]) == ("25000", "99")
