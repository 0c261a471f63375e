"""The ledger as a command opens it: with its waits and upgrades told to the user."""

from contextlib import AbstractContextManager

from bj.cli.terminal.screen import note
from bj.db.recording.players import HOW_TO_START, all_players
from bj.db.store.ledger import Ledger
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger


def ledger_at(db: str | None, *, writable: bool = False) -> AbstractContextManager[Ledger]:
    return open_ledger(locate(db), note, writable=writable)


def note_nothing_found(ledger: Ledger) -> None:
    with ledger.reading() as connection:
        anyone = bool(all_players(connection))
    empty = f"No hands yet in {ledger.location}: {HOW_TO_START}."
    note("No hands match: try fewer filters." if anyone else empty)
