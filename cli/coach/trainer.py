"""What the four drills share: storing each answer, and summing up."""

from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import NamedTuple

from bj.cli.coach.pupil import Pupil
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import as_typed
from bj.cli.terminal.screen import CardFaces, say
from bj.cli.terminal.ways_on import AT_THE_DOOR
from bj.cli.terminal.wording import as_argument
from bj.game.counting import Count
from bj.game.practice.memory import Memories, Response
from bj.game.practice.terms import Answer
from bj.game.record import TableChoice
from bj.game.terms import Game
from bj.game.words import listed, plural

_MOST_NAMED = 3


class Drill(NamedTuple):
    """`ask` puts all its questions. A drill of hands has `memories`, which its answers add to."""

    ask: Callable[[], None]
    memories: Memories | None = None


class Trainer:
    def __init__(
        self, pupil: Pupil, table: TableChoice, count: Count | None, faces: CardFaces, rng: Random
    ) -> None:
        self.pupil, self.table, self.faces, self.rng = pupil, table, faces, rng
        self._count, self._record = count, pupil.recorder(table, count)
        self._memories: Memories | None = None
        self._first_tries: list[Answer] = []
        self._improved: dict[str, None] = {}  # in order
        self._mastered: dict[str, None] = {}

    def run(self, drill: Drill, typed_rules: str) -> None:
        self._memories = drill.memories
        peeking = " ? shows the answer." if drill.memories else ""
        say(f"Drilling {self.pupil.name}.{peeking} q quits.")
        try:
            with suppress(Quit):
                drill.ask()
        finally:
            if self._first_tries:
                self._sum_up()
                if not AT_THE_DOOR.get():
                    say(f"To try it at the table: {self._play_command(typed_rules)}")

    def note(self, answer: Answer, *, first_try: bool) -> None:
        with interrupts_held():
            self._record(answer)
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
            say(f"Improved: {_named(self._improved)}.")
        if self._mastered:
            say(f"Mastered: {_named(self._mastered)}.")
        due, mastered = memories.count_due(), [memory.mastered for memory in memories]
        say(
            f"Due: {due} now, and {memories.count_due(2) - due} more within two days. "
            f"{sum(mastered)} of {plural(len(mastered), 'rule')} mastered."
        )

    def _play_command(self, typed_rules: str) -> str:
        table, words = self.table, ["--player", self.pupil.name]
        if table.game is Game.KINDOF:
            return f"bj kindof {' '.join(map(as_argument, words))}"
        words += ["--rules", typed_rules or as_typed(table) or str(table.label)]
        words += ["--count", self._count] if self._count else []
        return f"bj play {' '.join(map(as_argument, words))}"


def _named(things: Collection[str]) -> str:
    names = list(things)
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])
