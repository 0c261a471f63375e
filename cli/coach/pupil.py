"""Whose drill it is: their past answers, and somewhere to store new ones if that can be had."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from bj.cli.ledger import ledger_at
from bj.cli.terminal.screen import is_interactive, note
from bj.db.queries.answers import count_answered
from bj.db.queries.practice import drilled, load_memories, usual_table
from bj.db.queries.selection import Selection
from bj.db.recording.answers import AnswerBook
from bj.db.recording.players import Player, all_players, near_names, vet_name
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError, is_missing, locate
from bj.game.counting import Count
from bj.game.names import name_key
from bj.game.practice.memory import Memories, Response
from bj.game.practice.syllabus import Syllabus
from bj.game.practice.terms import Answer
from bj.game.record import TableChoice
from bj.game.terms import Game


@dataclass
class Pupil:
    """With no `ledger`, nothing is known of them. Unless it is `writable`, nothing is stored."""

    name: str
    ledger: Ledger | None = None
    player: Player | None = None
    writable: bool = False

    def usual_table(self, game: Game | None) -> TableChoice | None:
        if not (self.ledger and self.player):
            return None
        with self.ledger.reading() as connection:
            return usual_table(connection, self.player, game)

    def chart_memories(self, syllabus: Syllabus) -> Memories:
        if not (self.ledger and self.player):
            return Memories(syllabus.chapters, (), time.time())
        with self.ledger.reading() as connection:
            return load_memories(connection, self.player, syllabus)

    def index_answers(self, table: TableChoice, count: Count) -> list[Response]:
        if not (self.ledger and self.player):
            return []
        with self.ledger.reading() as connection:
            return drilled(connection, self.player, table, count)

    @property
    def is_newcomer(self) -> bool:
        """To the drill."""
        return not (
            self.ledger and self.player and count_answered(self.ledger, Selection((self.player,)))
        )

    def recorder(self, table: TableChoice, count: Count | None) -> Callable[[Answer], None]:
        book = AnswerBook(self.ledger, self.name, table, count) if self.ledger else None

        def record(answer: Answer) -> None:
            try:
                if book and self.writable:
                    book.record(answer)
            except LedgerError as error:
                self.writable = False
                _warn(error)

        return record


@contextmanager
def pupil_called(who: Callable[[Ledger | None], str], db: str | None) -> Iterator[Pupil]:
    """`who` gives the name, with the help of the ledger if there is one."""
    with ExitStack() as cleanup:
        pupil, location = Pupil(""), locate(db)
        try:
            pupil.ledger, pupil.writable = cleanup.enter_context(ledger_at(db, writable=True)), True
        except LedgerError as error:
            _warn(error)
            with suppress(LedgerError):
                if not is_missing(location):
                    pupil.ledger = cleanup.enter_context(ledger_at(db))
        pupil.name = who(pupil.ledger)
        if pupil.ledger:
            _look_up(pupil, pupil.ledger)
        yield pupil


def _look_up(pupil: Pupil, ledger: Ledger) -> None:
    with ledger.reading() as connection:
        vet_name(connection, pupil.name)
        players = all_players(connection)
    if player := players.get(name_key(pupil.name)):
        pupil.player, pupil.name = player, player.name
    elif not is_interactive() and (near := near_names(players, pupil.name)):  # nobody was asked
        note(f"Note: {pupil.name} is a new player here: did you mean {near[0]}?")


def _warn(error: LedgerError) -> None:
    note(f"Note: answers won't be recorded: {error}")
