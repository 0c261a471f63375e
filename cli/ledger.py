"""The ledger as a command opens it: with its waits and upgrades told to the user.

`bj --help` loads this file, so SQLAlchemy is imported only once a ledger is opened.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from io import BytesIO
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.prompts import Quit, ask, confirm, someone_agrees
from bj.cli.terminal.screen import note, say, say_verbatim
from bj.db.queries.terms import Filters
from bj.db.store.files import (
    CheckedFile,
    is_stream,
    output_file,
    refuse_any_database,
    refuse_the_ledger,
)
from bj.db.store.location import Location, is_missing, locate, read_path
from bj.game.errors import BadInput, BjError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from bj.db.queries.selection import Selection
    from bj.db.store.ledger import Ledger


@contextmanager
def ledger_at(
    db: str | None, *, writable: bool = False, as_it_is: bool = False
) -> Iterator["Ledger"]:
    """Open the ledger. `as_it_is` is for a command that changes nothing, not even by an upgrade."""
    from bj.db.store.opening import open_ledger, open_to_read
    from bj.db.upkeep.damage import blaming_damage

    opener = open_ledger if writable else partial(open_to_read, as_it_is=as_it_is)
    with opener(locate(db), note) as ledger, blaming_damage(ledger):
        yield ledger


@contextmanager
def selected(
    db: str | None, filters: Filters, output: Path | None = None
) -> Iterator[tuple["Ledger", "Selection"]]:
    """Open the ledger and find what the filters mean. A mistyped one must not wipe the `output`."""
    from bj.db.queries.history import select_hands

    if output and _has_contents(output) and is_missing(locate(db)):
        raise BadInput(f"there is no ledger at {locate(db)}, so {output} was kept: check --db")
    with ledger_at(db) as ledger:
        yield ledger, select_hands(ledger, filters)


def ask_where_to_save(name: str, *, may_print: bool = False) -> Path | None:
    """Offer a free file name like `name`, which Enter takes. None is the answer `-`, to print.

    A typed name that has no extension gets that of `name`.
    """
    usual = Path(name)
    numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in count(2))
    free = next(path for path in chain([usual], numbered) if not os.path.lexists(path))

    def read(answer: str) -> Path | None:
        try:
            is_wanted = read_yes_no(answer or "y")
        except BadInput:
            return _typed_file(answer, free, may_print=may_print)
        if not is_wanted:
            raise Quit
        return free

    or_print = " (- prints it here)" if may_print else ""
    help_ = [f"Enter: save it as {free}. Or type another file's name{or_print}."]
    try:
        return ask(f"Save it as{or_print}? [{free}]: ", read, help_)
    except Quit:
        raise BjError(f"nothing was saved: press Enter there, or add -o {free}") from None


def _typed_file(answer: str, free: Path, *, may_print: bool) -> Path | None:
    """A terminal puts quotes around a file that is dragged onto it."""
    text = answer.strip().strip("'\"")
    if text == "-" and may_print:
        return None
    if text in ("", "-") or not text.isprintable():
        raise BadInput(f"type a file's name, or press Enter for {free}")
    file = read_path(Path(text))
    if os.path.isdir(file):  # noqa: PTH112, which unlike Path's takes a name of any length
        return file / free
    return file if file.suffix else Path(f"{file}{free.suffix}")


def ask_before_replacing(
    file: Path | None, ledger: Location, objection: Callable[[Path], str | None], *, force: bool
) -> CheckedFile | None:
    """Go on unasked only if the file is new, or there is no `objection` to replacing it."""
    checked = CheckedFile.at(file) if file else None
    if file and _has_contents(file):
        refuse_the_ledger(file, ledger)
        refuse_any_database(file)
        doubt = None if force else objection(file)
        if doubt and not someone_agrees(f"{file} {doubt}. Replace it?"):
            raise BadInput(
                f"{file} {doubt}, so it was kept: name another file, or replace it with --force"
            )
    return checked


@contextmanager
def writing_out(
    output: CheckedFile | None, ledger: "Ledger", noun: str, *, empty: bool
) -> Iterator[BinaryIO]:
    """The file, or else standard output. What is `empty` replaces no file but its like."""
    if output and empty and _has_contents(file := output.path):
        yield (unsaved := BytesIO())
        size = unsaved.getbuffer().nbytes
        if file.stat().st_size != size or file.read_bytes() != unsaved.getvalue():
            raise BadInput(f"No {noun}s match, so {file} was kept: check --db and the filters")
        return
    with output_file(output, ledger.location) if output else nullcontext(sys.stdout.buffer) as out:
        yield out
        out.flush()


def note_nothing_found(ledger: "Ledger", instead: str = "") -> None:
    from bj.db.recording.players import HOW_TO_START, all_players

    with ledger.reading() as connection:
        anyone = bool(all_players(connection))
    empty = f"No hands yet in {ledger.location}: {HOW_TO_START}."
    note(f"No hands match: try fewer filters{instead and f', or {instead}'}." if anyone else empty)


def change_after_backup(
    ledger: "Ledger",
    question: str,
    change: Callable[["Connection"], object],
    done: str,
    *,
    yes: bool,
) -> None:
    """Ask, take a backup, make the change, and say that it is `done`."""
    from bj.db.store.copies import back_up_before_change

    confirm(question, yes=yes, done=done.split()[0].lower())
    with ledger.writing() as connection:
        backup = back_up_before_change(ledger, connection)
        change(connection)
    say(done)
    say_verbatim(f"The backup is {backup}")


def _has_contents(file: Path) -> bool:
    return file.is_file() and not is_stream(file) and file.stat().st_size > 0
