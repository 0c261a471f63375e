"""The ledger as a command opens it: with its waits and upgrades told to the user."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection

from bj.cli.terminal.prompts import confirm
from bj.cli.terminal.screen import note, say, say_verbatim
from bj.db.models import AnswerRow, HandRow
from bj.db.recording.players import HOW_TO_START, all_players
from bj.db.store.damage import blaming_damage, has_records
from bj.db.store.files import is_stream, output_file
from bj.db.store.ledger import Ledger
from bj.db.store.location import is_missing, locate
from bj.db.store.opening import open_ledger
from bj.game.errors import BadInput

_EMPTY_EXPORT = re.compile(
    rb"(\xef\xbb\xbf)?(\[\]|\w+_id,[\w,]+)?\s*|.*<p>No hands yet.*", re.DOTALL
)


@contextmanager
def ledger_at(
    db: str | None, *, writable: bool = False, as_it_is: bool = False
) -> Iterator[Ledger]:
    """`as_it_is` is for a command that promises to change nothing, not even by an upgrade."""
    opened = open_ledger(locate(db), note, writable=writable, stand_in_if_old=as_it_is)
    with opened as ledger, blaming_damage(ledger):
        yield ledger


@contextmanager
def ledger_to_write_out(
    db: str | None, output: Path | None, *kinds: type[HandRow | AnswerRow]
) -> Iterator[Ledger]:
    """A mistyped ledger has none of these `kinds`, and must not wipe what the right one wrote."""
    at_risk = output and not is_stream(output) and _has_rows(output)
    if at_risk and is_missing(locate(db)):
        raise BadInput(f"there is no ledger at {locate(db)}, so {output} was kept: check --db")
    with ledger_at(db) as ledger:
        if at_risk and not has_records(ledger, *kinds):
            what = kinds[0].__tablename__
            raise BadInput(f"{ledger.location} has no {what}, so {output} was kept: check --db")
        yield ledger


@contextmanager
def writing_out(output: Path | None, ledger: Ledger) -> Iterator[BinaryIO]:
    """The file, or else standard output."""
    with output_file(output, ledger.location) if output else nullcontext(sys.stdout.buffer) as out:
        yield out
        out.flush()


def note_nothing_found(ledger: Ledger, instead: str = "") -> None:
    with ledger.reading() as connection:
        anyone = bool(all_players(connection))
    empty = f"No hands yet in {ledger.location}: {HOW_TO_START}."
    note(f"No hands match: try fewer filters{instead and f', or {instead}'}." if anyone else empty)


def delete_after_backup(
    ledger: Ledger, what: str, remove: Callable[[Connection], None], *, yes: bool
) -> None:
    from bj.db.store.backup import back_up_before_deleting

    confirm(f"Delete {what}?", yes=yes, done="deleted")
    with ledger.writing() as connection:
        backup = back_up_before_deleting(ledger, connection)
        remove(connection)
    say(f"Deleted {what}.")
    say_verbatim(f"The backup is {backup}")


def _has_rows(file: Path) -> bool:
    """Is there more in it than an empty ledger's export?"""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return not _EMPTY_EXPORT.fullmatch(opened.read(16384))
