"""What the tests share: playing given cards, and reading what a command printed."""

import csv
import ctypes
import html
import io
import json
import os
import re
import select as selectors
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random
from unittest.mock import patch

import pyte
import pytest
import sqlalchemy
from hypothesis import strategies as st

from bj.cli.terminal.answers import KEYS
from bj.db.recording.entries import timed_id
from bj.db.recording.recorder import Recorder
from bj.db.store.ledger import Ledger
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import Token
from bj.game.coach.advice import advise
from bj.game.errors import BadInput
from bj.game.kindof import KindOfRound
from bj.game.record import Seat, Target
from bj.game.round import Round
from bj.game.rules import ALL_CHOICES, Rules, parse_rules
from bj.game.shoe import Shoe, parse_stacks
from bj.game.terms import UNIT, Action, Dealt, Game

from forked import Forked

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
BJ = shutil.which("bj", path=sysconfig.get_path("scripts"))

# One seat's classic rounds: the cards, and the answers.
WIN = ("10S 10C 10H 9C", "s")
LOSS = ("10S 10C 8S 9C", "s")
PUSH = ("10S 10C 9S 9C", "s")
NATURAL = ("AS 9C KS 2C", "")
BUST = ("10S 10C 6S 6C KH", "h")
LEFT = ("10S 10C 6S 6C", "")

# alice stands on every hand of the challenge `friday`. Every later bj must read it.
SAMPLE_TOKEN = "bj1xagrk5a4wdv4glem67lrwn24dleaamztsnfsgc6ifmfwgsy3fcjesjesjesjgfmcxe4"

_KEYS = {key: action for action, key in KEYS.items()}


def _sound_table(**keys):
    try:
        return Rules(**keys)
    except BadInput:
        return None


any_rules = st.builds(
    _sound_table, **{key: st.sampled_from(list(choice)) for key, choice in ALL_CHOICES.items()}
).filter(bool)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def rows(self):
        assert self.code == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))

    @property
    def refusal(self):
        """The one line of a command that failed."""
        assert self.code != 0
        (line,) = self.err.splitlines()
        assert line.startswith("bj: ")
        return line


def deal(cards, answers="", rules="classic", *, seats=1, bet=10, chips=1000):
    """A blackjack round from these cards, after these answers."""
    table = parse_rules(rules)
    stack = iter(parse_stacks(cards, table.decks, Game.BLACKJACK)[0])
    money = (bet * UNIT, chips * UNIT) if table.bets else ()
    round_ = Round(table, [Seat(seat, *money) for seat in range(1, seats + 1)], stack.__next__)
    for answer in answers.split():
        offer = round_.legal[0] if Action.DECLINE in round_.legal else Action.INSURE
        round_.apply({"y": offer, "n": Action.DECLINE, **_KEYS}[answer])
    return round_


def deal_kindof(cards, target, answers=""):
    round_ = KindOfRound(Target(target), iter(parse_stacks(cards, 1, Game.KINDOF)[0]).__next__)
    for answer in answers.split():
        round_.apply(Action.HIT if answer == "y" else Action.STAND)
    return round_


def random_rounds(rules, seats, seed, rounds, *, quitting=0.0, most=25):
    """Rounds from one shoe with random stakes and random legal actions, splits favoured."""
    rng = Random(seed)
    shoe = Shoe(rng, rules.decks, rules.penetration)
    for _ in range(rounds):
        shoe.start_round()
        sitting = []
        for number in range(1, seats + 1):
            bet = rng.randint(1, most) * UNIT
            money = (bet, rng.randint(bet, 6 * bet)) if rules.bets else ()
            sitting.append(Seat(number, *money))
        round_ = Round(rules, sitting, shoe.draw)
        while not round_.over:
            if rng.random() < quitting:
                round_.abandon()
            else:
                round_.apply(
                    rng.choice([*round_.legal, *[a for a in round_.legal if a == "split"] * 9])
                )
        yield round_


def record(rounds, *names, at=1_750_000_000, dealt=Dealt.RANDOM, db=None):
    """Store rounds as one sitting at a given time. An unfinished round is abandoned."""
    with open_ledger(locate(db)) as ledger:
        recorder = Recorder(ledger, dict(enumerate(names, 1)), dealt, clock=lambda: at)
        ids = []
        for round_ in rounds:
            round_.abandon()
            ids.append(recorder.save(round_).round_id)
    return ids


def record_hands(name, *hands, **how):
    return record([deal(*hand) for hand in hands], name, **how)


def best_play(round_):
    return advise(round_.situation()).best


def stand(round_):
    return Action.DECLINE if Action.DECLINE in round_.legal else Action.STAND


def answers_for(day, habit=best_play):
    """What to type to play a day's daily so."""
    typed = []

    def choose(round_):
        action = habit(round_)
        is_offer = Action.DECLINE in round_.legal
        typed.append(("n" if action is Action.DECLINE else "y") if is_offer else str(action))
        return action

    list(Challenge.daily(day).play(choose))
    return typed


def token_of(name, code="friday", habit=best_play, at=None):
    """An attempt from another ledger, at a code or a day's daily. With no `habit`, it stands."""
    challenge = Challenge.daily(code) if isinstance(code, date) else Challenge.of(code)
    rounds = challenge.play(habit or stand)
    actions = tuple(action for round_ in rounds for action in round_.script.actions)
    return str(Token(challenge, name, timed_id(at or time.time()), actions))


def page_text(ran):
    """What a report's page says, without its markup."""
    assert ran.code == 0, ran.err
    return flat(html.unescape(re.sub("<[^>]*>", " ", ran.out.partition("</style>")[2])))


def sql(*statements, db=None):
    """Reach into the ledger behind bj's back. Returns the last statement's rows."""
    with closing(Ledger(locate(db))) as ledger, ledger.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        rows = result.all() if result.returns_rows else None
        connection.commit()
    return rows


def start(line, *more, **how):
    """The command as a real process: a fork, unless it matters how Python starts."""
    arguments, streams = [*line.split(), *map(str, more)], {"stdin", "stdout", "stderr"}
    fresh = os.environ.keys() & {"PYTHONIOENCODING", "PYTHONPROFILEIMPORTTIME", "NUMBA_CACHE_DIR"}
    if fresh or how.keys() - streams or sys.platform != "linux":
        return subprocess.Popen([BJ, *arguments], **(dict.fromkeys(streams, subprocess.PIPE) | how))
    return Forked(arguments, **how)


def finish(process, stdin=b""):
    out, err = process.communicate(stdin or None, timeout=120)
    return Ran(process.returncode, *map(as_text, (out, err)))


def as_text(output):
    return (output or b"").decode(errors="replace").replace(os.linesep, "\n")


def read_until(process, text):
    """A running process's output, up to the end of `text`."""
    seen = b""
    while not seen.endswith(text.encode()):
        byte = process.stdout.read(1)
        assert byte, f"it ended without {text!r}: {seen.decode()}"
        seen += byte
    return seen.decode()


def answer(process, text):
    process.stdin.write(f"{text}\n".encode())
    process.stdin.flush()


class Terminal:
    """The command on a terminal. `text` is all that it has shown."""

    _start = staticmethod(start)

    def __init__(self, line, *more, size=(80, 24), **how):
        if not hasattr(os, "openpty"):
            pytest.skip("there are no Unix terminals here")
        self._ours, theirs = os.openpty()
        pytest.importorskip("termios").tcsetwinsize(theirs, size[::-1])
        with patch.dict(os.environ, COLUMNS=str(size[0]), LINES=str(size[1])):
            self.process = self._start(
                line, *more, stdin=theirs, stdout=theirs, stderr=theirs, **how
            )
        self._size = size
        os.close(theirs)
        self._bytes, self._read_to = b"", 0

    @property
    def text(self):
        return self._bytes.decode(errors="replace").replace("\r\n", "\n")

    @property
    def length(self):
        return len(self._bytes)

    def tail(self, start=0):
        """The last of what it has shown, from that `length` on."""
        return self._bytes[max(start, self.length - 4000) :].decode(errors="replace")

    def fileno(self):
        return self._ours

    def until(self, text):
        """What is shown from here to the end of `text`, without colours."""
        return self.until_any(text)

    def until_any(self, *texts):
        wanted = re.compile("|".join(map(re.escape, texts)))
        while not (found := wanted.search(news := uncoloured(self.text)[self._read_to :])):
            assert self.read_more(), f"it ended without {texts!r}:\n{self.text}"
        news = news[: found.end()]
        self._read_to += len(news)
        return news

    @property
    def screen(self):
        """The lines that are in view now."""
        return [line.rstrip() for line in self._emulated().display]

    @property
    def cells(self):
        """The same, as characters with their colours."""
        (columns, lines), screen = self._size, self._emulated()
        return [[screen.buffer[y][x] for x in range(columns)] for y in range(lines)]

    def _emulated(self):
        screen = pyte.Screen(*self._size)
        pyte.ByteStream(screen).feed(self._bytes)
        return screen

    def prompt(self):
        """Wait for the next question, and return all that was shown up to its end."""
        while not re.search(
            r"(?:[\])]|y/n|name): $", news := uncoloured(self.text)[self._read_to :]
        ):
            assert self.read_more(), f"it ended without a question:\n{self.text}"
        self._read_to += len(news)
        return news

    def answer(self, *lines):
        """Each line at its own prompt."""
        for line in lines:
            self.prompt()
            self.type(line)
        return self

    def on(self, text, line):
        """Type a line once `text` is shown."""
        self.until(text)
        return self.type(line)

    def play_out(self, until="play again?"):
        """Stand and decline, whatever is dealt. Returns what was shown, up to that prompt."""
        shown = ""
        while until not in (news := self.prompt()).splitlines()[-1]:
            assert "play again?" not in news, self.text
            self.type("n" if news.endswith(("(y/n): ", "y/n: ")) else "s" if "(h/s" in news else "")
            shown += news
        return shown + news

    def stand(self):
        """Stand and decline until the game ends by itself. Returns all that it showed."""
        while self.read_more():
            if re.search(r"[\])]: $", text := uncoloured(self.text)):
                self.type("n" if text.endswith("(y/n): ") else "s")
        return self.wait()

    def type(self, *lines):
        return self.send("".join(f"{line}\n" for line in lines))

    def paste(self, text):
        """As a terminal marks a paste."""
        return self.send(f"\x1b[200~{text.replace(chr(10), chr(13))}\x1b[201~")

    def send(self, keys):
        """A little at a time, reading what is echoed, so that neither side's buffer fills."""
        data = keys.encode()
        for start in range(0, len(data), 500):
            while start and selectors.select([self._ours], [], [], 0.01)[0] and self.read_more():
                pass
            os.write(self._ours, data[start : start + 500])
        return self

    def wait(self, code=0):
        while self.read_more():
            pass
        os.close(self._ours)
        assert self.process.wait(60) == code, self.text
        return self.text

    def read_more(self):
        assert selectors.select([self._ours], [], [], 60)[0], f"it is stuck:\n{self.text}"
        try:
            chunk = os.read(self._ours, 65536)
        except OSError:  # how Linux says that the other end has closed
            return False
        self._bytes += chunk
        return bool(chunk)


def uncoloured(text):
    return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", text)


def flat(screen):
    return " ".join(uncoloured(screen).split())


def on_a_terminal(line, *more, typed=""):
    """Type each line at its own prompt, and return all that was shown."""
    return Terminal(line, *more).answer(*typed.splitlines()).wait()


def released_ledger(db, revision="0001", file=None):
    """Fill an empty database as an earlier release left it."""
    dump = (file or DATA / f"ledger-{revision}.sql").read_text("utf-8")
    if not db.startswith("postgresql"):
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(dump + "PRAGMA journal_mode=WAL;")
        return
    upgrade = [sys.executable, "-m", "alembic", "-x", f"db={db}", "upgrade", revision]
    subprocess.run(upgrade, cwd=ROOT, check=True)
    with closing(sqlite3.connect(":memory:")) as source, closing(Ledger(locate(db))) as ledger:
        source.executescript(dump)
        with ledger.writing() as connection:
            for name in (
                "players",
                "sessions",
                "rounds",
                "hands",
                "answers",
                "grades",
                "former_names",
                "marks",
            ):
                if not source.execute(f"PRAGMA table_info({name})").fetchall():
                    continue
                table = sqlalchemy.Table(name, sqlalchemy.MetaData(), autoload_with=connection)
                rows = source.execute(f"SELECT * FROM {name}")
                columns = [column[0] for column in rows.description]
                for row in rows:
                    connection.execute(table.insert(), dict(zip(columns, row, strict=True)))
            for name in ("players", "rounds"):
                connection.exec_driver_sql(f"SELECT setval('{name}_id_seq', 100)")


unix_only = pytest.mark.skipif(os.name == "nt", reason="it takes Unix's signals, limits or files")


def without_roots_powers():
    """For `preexec_fn`: a process that file modes bind, even when the tests run as root."""
    if os.geteuid() == 0:
        drop_from_bounding_set, override_modes = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_modes, 0, 0, 0) == 0


def as_a_user(line, *more, stdin=b""):
    return finish(start(line, *more, preexec_fn=without_roots_powers), stdin)


def program(name):
    """The path of an installed program, or a skip."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or pytest.skip(f"{name} is not installed")


def as_exported_today(row):
    """A row of an older export, which gave a hand without a bet +1, 0 or -1."""
    return row | {"net": ""} if row["game"] == "blackjack" and not row["bet"] else row


def assert_same_cells(rows, file, face_down=()):
    """The rows have all that a released export has, but the card of each `face_down` round."""
    with file.open(encoding="utf-8") as text:
        released = [as_exported_today(row) if "net" in row else row for row in csv.DictReader(text)]
    for row in released:
        if row.get("round_id") in face_down:
            cards = row["round_cards"].split()
            cards[len(row["round_seats"].split())] = "??"
            upcard = row["dealer_cards"].split()[1]
            row |= {
                "round_cards": " ".join(cards),
                "dealer_cards": f"?? {upcard}",
                "dealer_total": "",
            }
    assert [{key: row[key] for key in released[0]} for row in rows] == released


def waiting_rounds(db=None):
    unfinished = "SELECT uuid FROM rounds WHERE undealt IS NOT NULL AND target IS NULL"
    return [round_id for (round_id,) in sql(unfinished, db=db)]
