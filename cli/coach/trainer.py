"""What the four drills share: storing each answer, and summing up."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import NamedTuple

from bj.cli.coach.pupil import Pupil
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import CardFaces, say
from bj.game.counting import Count
from bj.game.practice.memory import Attempt, State
from bj.game.practice.progress import count_due
from bj.game.practice.syllabus import INSURANCE_TOPIC
from bj.game.practice.terms import Answer, Topic
from bj.game.record import TableChoice
from bj.game.words import listed, plural

_MOST_NAMED = 3


class Drill(NamedTuple):
    """`ask` puts all its questions. `topics` are those that can fall due."""

    ask: Callable[[], None]
    topics: Collection[Topic] = ()


class Trainer:
    def __init__(
        self, pupil: Pupil, table: TableChoice, count: Count | None, faces: CardFaces, rng: Random
    ) -> None:
        self.pupil, self.table, self.faces, self.rng = pupil, table, faces, rng
        self.memories, self._record = pupil.memories(table, count), pupil.recorder(table, count)
        self._first_tries: list[Answer] = []
        self._improved: dict[Topic, None] = {}  # in order
        self._mastered: dict[Topic, None] = {}

    def run(self, drill: Drill) -> None:
        say(f"Drilling {self.pupil.name}.{' ? shows the answer.' if drill.topics else ''} q quits.")
        try:
            with suppress(Quit):
                drill.ask()
        finally:
            self._sum_up(drill.topics)

    def _sum_up(self, topics: Collection[Topic]) -> None:
        if not (tries := self._first_tries):
            return
        noun = "situation" if topics else "count"
        right, seconds = sum(it.correct for it in tries), fmean(it.seconds for it in tries)
        say()
        say(f"{right} of {plural(len(tries), noun)} right at the first try.")
        if not topics:
            say(f"An answer took {seconds:.1f} seconds on average.")
            return
        if self._improved:
            say(f"Improved: {_named(self._improved)}.")
        if self._mastered:
            say(f"Mastered: {_named(self._mastered)}.")
        now = time.time()
        due, soon = (count_due(topics, self.memories, now + days * 86_400) for days in (0, 2))
        unseen = sum(self.memories[topic].state(now) is State.UNSEEN for topic in topics)
        say(f"Due: {due} now, and {soon - due} more within two days. {unseen} are still unseen.")

    def note(self, answer: Answer, *, first_try: bool) -> None:
        with interrupts_held():
            self._record(answer)
        if first_try:
            self._first_tries.append(answer)
        memory, now = self.memories[answer.topic], answer.answered_at
        was_missed, was = memory.missed, memory.state(now)
        memory.attempts.append(Attempt(now, answer.correct, answer.cost))
        if was_missed and answer.correct:
            self._improved[answer.topic] = None
        if was is not State.MASTERED and memory.state(now) is State.MASTERED:
            self._mastered[answer.topic] = None


def _named(topics: Collection[Topic]) -> str:
    names = [topic.hand if topic == INSURANCE_TOPIC else " vs ".join(topic) for topic in topics]
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])
