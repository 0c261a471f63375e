"""The ledger as a command opens it: with its waits and upgrades told to the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from bj.cli.terminal.screen import note
from bj.db.recording.players import HOW_TO_START, all_players
from bj.db.store.check import blaming_damage
from bj.db.store.ledger import Ledger
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger


@contextmanager
def ledger_at(db: str | None, *, writable: bool = False) -> Iterator[Ledger]:
    with open_ledger(locate(db), note, writable=writable) as ledger, blaming_damage(ledger):
        yield ledger


def note_nothing_found(ledger: Ledger) -> None:
    with ledger.reading() as connection:
        anyone = bool(all_players(connection))
    empty = f"No hands yet in {ledger.location}: {HOW_TO_START}."
    note("No hands match: try fewer filters." if anyone else empty)
