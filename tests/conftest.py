import gc
import io
import os
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

import pytest
import typer
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from bj.cli import app
from bj.cli.main import run
from bj.db.store import opening
from bj.db.store.ledger import Sqlite

from forked import seeded_chance
from support import Ran, as_text, program

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `bj` itself does
gc.set_threshold(200_000)  # likewise
# A shell ignores Ctrl-C for a job in the background, and the games started here would too.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
collect_ignore_glob = ["cli/test_hosted_*"] * (os.name == "nt")  # they need Unix terminals


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test's "random" deals follow from its name, and from `BJ_TEST_SEED` if that is set."""
    with seeded_chance(item.nodeid + os.environ.get("BJ_TEST_SEED", "")):
        return (yield)


@pytest.fixture(autouse=True)
def ledger_path(tmp_path, monkeypatch):
    """Every test, and every process it starts, has its own ledger, home and working folder."""
    path = tmp_path / "ledger.db"
    monkeypatch.setenv("BJ_DB", str(path))
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in (
        "BJ_PLAYER",
        "BJ_PLAIN",
        "BJ_RULES",
        "BJ_QUICK",
        "NO_COLOR",
        "PYTHONDONTWRITEBYTECODE",  # or every process would compile bj again
        "PYTHONIOENCODING",
        "PYTHONUNBUFFERED",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.chdir(tmp_path)
    return path


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    with opening.open_ledger(path := tmp_path_factory.mktemp("empty") / "ledger.db"):
        return path


@pytest.fixture(autouse=True)
def _migrate_once(empty_ledger, monkeypatch):
    """In this process, a new SQLite ledger is a copy of one that the migrations made."""
    upgrade = opening._upgrade

    def copy_or_upgrade(ledger, **how):
        if isinstance(file := ledger.location, Path) and not file.stat().st_size:
            with (
                opening._ONE_UPGRADE_AT_A_TIME,
                closing(sqlite3.connect(empty_ledger)) as source,
                closing(sqlite3.connect(file)) as new,
            ):
                if not new.execute("SELECT 1 FROM sqlite_master").fetchone():  # or a thread has
                    source.backup(new)
        else:
            upgrade(ledger, **how)

    monkeypatch.setattr(opening, "_upgrade", copy_or_upgrade)


@pytest.fixture(scope="session", autouse=True)
def _build_and_compile_once():
    """In this process, commands share their parsers, and SQLite ledgers their compiled SQL."""
    app_for, engine_of, dialects, compiled = cache(app.app_for), Sqlite.engine, {}, {}

    def sharing_engine(self):
        engine = engine_of(self)
        # The dialect is part of a compiled statement's key.
        engine.dialect = dialects.setdefault(engine.name, engine.dialect)
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    with (
        patch.object(app, "app_for", lambda words=(): app_for(tuple(words[:1]))),
        patch.object(typer.main, "get_command", cache(typer.main.get_command)),
        patch.object(Sqlite, "engine", sharing_engine),
    ):
        yield


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, tmp_path):
    """A function that makes an empty database. A test that uses it runs on both engines."""
    if request.param == "sqlite":
        yield lambda: str(tmp_path / f"{uuid4().hex}.db")
        return
    if not os.environ.get("BJ_TEST_POSTGRES"):
        pytest.skip("no PostgreSQL server: set BJ_TEST_POSTGRES to its address")
    server = make_url(os.environ["BJ_TEST_POSTGRES"])
    admin = create_engine(server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    names = []
    with admin.connect() as connection:

        def create():
            names.append(f"bj_test_{uuid4().hex}")
            connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}")
            return server.set(database=names[-1]).render_as_string(hide_password=False)

        yield create
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture
def db(new_database, monkeypatch):
    """The test's ledger, on each engine in turn."""
    address = new_database()
    monkeypatch.setenv("BJ_DB", address)
    return address


@pytest.fixture
def bj(monkeypatch):
    """Run a command line in this process. `answers` is a list of lines, or words."""

    def command(line, *more, answers="", stdin=None):
        lines = answers.split() if isinstance(answers, str) else answers
        data = "".join(f"{answer}\n" for answer in lines).encode() if stdin is None else stdin
        streams = [io.TextIOWrapper(io.BytesIO(start), "utf-8") for start in (data, b"", b"")]
        with monkeypatch.context() as patch:
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            code = run([*line.split(), *map(str, more)])
        return Ran(code, *(as_text(stream.detach().getvalue()) for stream in streams[1:]))

    return command


@pytest.fixture
def time_zone(monkeypatch):
    """A function that moves this process to another time zone."""
    if not hasattr(time, "tzset"):
        pytest.skip("a process can't change its time zone here")

    def move(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def clock(monkeypatch):
    """A function that sets the local time, here and for the games that a test starts."""

    def move(when):
        monkeypatch.setenv("BJ_TEST_NOW", when)
        cleanup.enter_context(time_machine.travel(datetime.fromisoformat(when).timestamp()))

    if sys.platform != "linux":
        pytest.skip("only a forked game follows the test's clock")
    time_machine = pytest.importorskip("time_machine")
    with ExitStack() as cleanup:
        yield move


@pytest.fixture
def evening(monkeypatch):
    """A function that hosts an `Evening`. Whatever is still open at the end is interrupted."""
    from evenings import Evening  # which loads the servers

    monkeypatch.setattr("bj.cli.terminal.prompts.DOUBLED_KEY_SECONDS", 0)
    started = []

    def start(line, *more):
        started.append(Evening(line, *more))
        return started[-1]

    yield start
    for each in reversed(started):
        each.interrupt()


@pytest.fixture
def page():
    """A function that opens a file in Chromium, at a phone's width. It may fetch nothing else."""
    chromium, fetched = program("chromium"), []
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 360, "height": 740})
        tab.on("request", lambda request: fetched.append(request.url))

        def open_(file):
            fetched.clear()
            tab.goto(address := Path(file).resolve().as_uri())
            assert fetched == [address]
            assert tab.evaluate("document.documentElement.scrollWidth") <= 360
            return tab

        yield open_
        browser.close()


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip, not one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, tests in reasons.items():
        terminalreporter.write_line(f"{reason} ({tests} tests)", yellow=True)


def pytest_sessionfinish(session):
    """Where every test is meant to run, a skipped one is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("BJ_TEST_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nBJ_TEST_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
