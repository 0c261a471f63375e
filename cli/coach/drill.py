"""A sitting of drill: ask, store the answer, teach after a miss, and sum up."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from statistics import fmean

from bj.cli.coach.questions import ask_hand, count_answer, read_count, show_going_by, show_tray
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import CardFaces, Style, say, styled
from bj.cli.terminal.wording import UNITS, cost, signed
from bj.db.recording.notation import write_cards
from bj.game.cards import ACE, Card
from bj.game.counting import Count
from bj.game.practice.memory import Attempt, Memories, State
from bj.game.practice.progress import count_due
from bj.game.practice.questions import HandQuestion, RunningQuestion, TrueQuestion
from bj.game.practice.schedule import Queue
from bj.game.practice.syllabus import INSURANCE_TOPIC
from bj.game.practice.terms import Answer, Skill, Topic
from bj.game.terms import Action
from bj.game.words import listed, plural

_MOST_NAMED = 3


class Trainer:
    """`record` stores each answer as it is given."""

    def __init__(
        self, record: Callable[[Answer], None], memories: Memories, faces: CardFaces, rng: Random
    ) -> None:
        self._record, self._memories, self._faces, self._rng = record, memories, faces, rng
        self._first_tries: list[Answer] = []
        self._improved: dict[Topic, None] = {}  # in order
        self._mastered: dict[Topic, None] = {}

    def drill_hands(self, questions: Iterable[HandQuestion], count: Count | None) -> None:
        queue = Queue(questions)
        for question in queue:
            say()
            if count and question.at_count is not None:
                say(f"The {count.kind} is {signed(question.at_count)}.")
            answer, peeked = self._ask_hand(question)
            if peeked:  # being told is no test of memory, so it is not stored as one
                if queue.bring_back():
                    say("It will come back.")
                continue
            self._note(answer, first_try=not queue.misses)
            if answer.correct:
                praise = self._praise(question, Action(answer.answer))
                say(f"{styled('Right:', Style.GREEN)} {praise}")
                continue
            unit = UNITS[question.situation.table.game]
            again = " It will come back." if queue.bring_back() else ""
            say(f"{styled('Missed:', Style.RED)} {styled(question.rule, Style.BOLD)}.")
            say(
                f"Here best is {question.taught}, "
                f"and {answer.answer} costs {cost(answer.cost)} {unit}s.{again}"
            )

    def drill_running(
        self, questions: Iterable[RunningQuestion], count: Count, speed: float
    ) -> None:
        for question in questions:
            say()
            show_going_by(question, self._faces, speed)
            if not self._ask_count(Skill.RUNNING, question.topic, question.cards, question.answer):
                tags = " ".join(f"{count.tags[card.points - ACE]:+g}" for card in question.cards)
                say(f"They count {tags}.")

    def drill_true(self, questions: Iterable[TrueQuestion]) -> None:
        for question in questions:
            say()
            show_tray(question, self._faces)
            if not self._ask_count(Skill.TRUE, question.topic, (), question.answer):
                left = question.decks - question.discarded
                say(
                    f"Divide by the decks unseen, and round down: "
                    f"{question.running} / {left:g} = {question.running / left:.2f}."
                )

    def sum_up(self, topics: Collection[Topic]) -> None:
        """`topics` are those that can fall due."""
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
        due, soon = (count_due(topics, self._memories, now + days * 86_400) for days in (0, 2))
        unseen = sum(self._memories[topic].state(now) is State.UNSEEN for topic in topics)
        say(f"Due: {due} now, and {soon - due} more within two days. {unseen} are still unseen.")

    def _ask_hand(self, question: HandQuestion) -> tuple[Answer, bool]:
        peeks, started = [], time.monotonic()

        def peek() -> str:
            peeks.append(question)
            return f"{question.rule}."

        action, cards = ask_hand(question.situation, self._rng, self._faces, peek)
        answer = Answer(
            answered_at=int(time.time()),
            skill=Skill.CHART if question.at_count is None else Skill.INDICES,
            topic=question.topic,
            cards=write_cards(cards),
            answer=action.value,
            best=question.taught.value,
            correct=action not in question.costs,
            cost=question.costs.get(action, 0.0),
            seconds=time.monotonic() - started,
        )
        return answer, bool(peeks)

    def _ask_count(self, skill: Skill, topic: Topic, cards: Sequence[Card], right: float) -> bool:
        started = time.monotonic()
        given = ask(f"{topic.hand.capitalize()}? ", read_count)
        answer = count_answer(skill, topic, cards, given, right, time.monotonic() - started)
        self._note(answer, first_try=True)
        if answer.correct:
            say(f"{styled('Right:', Style.GREEN)} {right:+zg}, in {answer.seconds:.1f} seconds.")
        else:
            say(f"{styled('Missed:', Style.RED)} it is {right:+zg}.")
        return answer.correct

    def _note(self, answer: Answer, *, first_try: bool) -> None:
        with interrupts_held():
            self._record(answer)
        if first_try:
            self._first_tries.append(answer)
        memory, now = self._memories[answer.topic], answer.answered_at
        was_missed, was = memory.missed, memory.state(now)
        memory.attempts.append(Attempt(now, answer.correct, answer.cost))
        if was_missed and answer.correct:
            self._improved[answer.topic] = None
        if was is not State.MASTERED and memory.state(now) is State.MASTERED:
            self._mastered[answer.topic] = None

    @staticmethod
    def _praise(question: HandQuestion, action: Action) -> str:
        if action is question.taught:
            return f"{question.rule}."
        return f"with these very cards {action} is best, though the chart says {question.taught}."


def _named(topics: Collection[Topic]) -> str:
    names = [topic.hand if topic == INSURANCE_TOPIC else " vs ".join(topic) for topic in topics]
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed([*names[:_MOST_NAMED], *more])
