"""What the four drills share: storing each answer, and summing up."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import NamedTuple

from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import as_typed
from bj.cli.terminal.screen import note, say, suggest
from bj.cli.terminal.wording import as_argument
from bj.db.recording.answers import AnswerBook
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.counting import Count
from bj.game.practice.memory import Memories, Response
from bj.game.practice.terms import Answer
from bj.game.record import TableChoice
from bj.game.terms import Game
from bj.game.words import listed, plural, some_of

_MOST_NAMED = 3


class Drill(NamedTuple):
    """`ask` puts all its questions. A drill of hands has `memories`, which its answers add to."""

    ask: Callable[[], None]
    memories: Memories | None = None


class Trainer:
    """One player's drill at one table. If an answer can't be stored, the drill goes on without."""

    def __init__(
        self, ledger: Ledger, name: str, table: TableChoice, count: Count | None, rng: Random
    ) -> None:
        self.ledger, self.name, self.table, self.rng = ledger, name, table, rng
        self._count = count
        self._book: AnswerBook | None = AnswerBook(ledger, name, table, count)
        self._memories: Memories | None = None
        self._first_tries: list[Answer] = []
        self._improved: dict[str, None] = {}  # in order
        self._mastered: dict[str, None] = {}

    def run(self, drill: Drill, typed_rules: str) -> None:
        self._memories = drill.memories
        peeking = " ? shows the answer." if drill.memories else ""
        say(f"Drilling {self.name}.{peeking} q quits.")
        try:
            with suppress(Quit):
                drill.ask()
        finally:
            if self._first_tries:
                self._sum_up()
                suggest(f"To try it at the table: {self._play_command(typed_rules)}")

    def note(self, answer: Answer, *, first_try: bool) -> None:
        try:
            with interrupts_held():
                if self._book:
                    self._book.record(answer)
        except LedgerError as error:
            self._book = None
            note(f"Note: answers won't be recorded: {error}")
        if first_try:
            self._first_tries.append(answer)
        if not (memories := self._memories):
            return
        before = memories[answer.topic]
        at, two_cards = answer.answered_at, len(answer.cards.split()) <= 3  # and the upcard
        memories.add(
            Response(at, answer.topic, answer.correct, answer.cost, None, two_cards, answer.answer)
        )
        if answer.correct and any(it.topic == answer.topic for it in before.open_misses):
            self._improved[answer.topic.name] = None
        if not memories[answer.topic].mastered:
            self._mastered.pop(before.chapter.name, None)
        elif not before.mastered:
            self._mastered[before.chapter.name] = None

    def _sum_up(self) -> None:
        tries, memories = self._first_tries, self._memories
        asked = plural(len(tries), "situation" if memories else "count")
        say()
        say(f"{sum(it.correct for it in tries)} of {asked} right at the first try.")
        if not memories:
            say(f"An answer took {fmean(it.seconds for it in tries):.1f} seconds on average.")
            return
        if self._improved:
            say(f"Improved: {listed(some_of(self._improved, _MOST_NAMED))}.")
        if self._mastered:
            say(f"Mastered: {listed(some_of(self._mastered, _MOST_NAMED))}.")
        due, mastered = memories.count_due(), [memory.mastered for memory in memories]
        say(
            f"Due: {due} now, and {memories.count_due(2) - due} more within two days. "
            f"{sum(mastered)} of {plural(len(mastered), 'rule')} mastered."
        )

    def _play_command(self, typed_rules: str) -> str:
        table, words = self.table, ["--player", self.name]
        if table.game is Game.KINDOF:
            return f"bj kindof {' '.join(map(as_argument, words))}"
        words += ["--rules", typed_rules or as_typed(table) or str(table.label)]
        words += ["--count", self._count] if self._count else []
        return f"bj play {' '.join(map(as_argument, words))}"
