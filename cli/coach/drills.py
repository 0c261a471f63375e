"""The drills: of the chart, of a count's index plays, and of the running and the true count."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple, cast

from bj.cli.coach.counting import indices_with_progress
from bj.cli.terminal.answers import (
    KEYS,
    KINDOF_HELP,
    KINDOF_QUESTION,
    MEANINGS,
    decision_help,
    decision_menu,
    read_deal_more,
    read_decision,
)
from bj.cli.terminal.drawing import CARD_WIDTH, draw_cards, fitted_cards, show_hand, side_by_side
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Hint, Kind, Question, Quit, ask
from bj.cli.terminal.screen import (
    ERASE_THE_LINE,
    Style,
    note,
    say,
    say_verbatim,
    screen,
    styled,
)
from bj.cli.terminal.wording import (
    UNITS,
    as_argument,
    as_typed,
    company_in_words,
    cost,
    signed,
    spoken_name,
    total_name,
)
from bj.db.queries.answers import count_answered
from bj.db.queries.practice import drilled, load_memories
from bj.db.queries.selection import Selection
from bj.db.recording.entries import write_cards
from bj.db.recording.players import Player
from bj.db.recording.recorder import AnswerBook
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.cards import ACE, Card
from bj.game.coach.chart import chart_play
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.errors import BadInput, quoted
from bj.game.games import only_blackjack, total_of
from bj.game.practice.questions import (
    HandQuestion,
    Queue,
    RunningQuestion,
    TrueQuestion,
    chart_questions,
    deal_situation,
    index_chapters,
    index_questions,
    running_question,
    true_question,
)
from bj.game.practice.syllabus import Memories, Response, syllabus_for
from bj.game.practice.terms import Answer, Part, Skill, Topic
from bj.game.record import Situation, TableChoice, Target
from bj.game.rules import Doubling, Rules
from bj.game.terms import Action, Game
from bj.game.words import listed, plural, some_of, squeezed

_MOST_NAMED = 3


class Drill(NamedTuple):
    """One drill: `ask` puts its questions, and a drill of hands adds to its `memories`."""

    ask: Callable[[], None]
    memories: Memories | None = None


class Trainer:
    """One player's drill at one table. If an answer can't be stored, the drill goes on without."""

    def __init__(
        self, ledger: Ledger, name: str, table: TableChoice, count: Count | None, rng: Random
    ) -> None:
        self.ledger, self.name, self.table, self.rng = ledger, name, table, rng
        self._count = count
        self.book: AnswerBook | None = AnswerBook(ledger, name, table, count)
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
                screen().suggest(f"To try it at the table: {self._play_command(typed_rules)}")

    def note(self, answer: Answer, *, first_try: bool) -> None:
        try:
            with interrupts_held():
                if self.book:
                    self.book.record(answer)
        except LedgerError as error:
            self.book = None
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
        if answer.correct and any(miss.topic == answer.topic for miss in before.open_misses):
            self._improved[answer.topic.name] = None
        if not memories[answer.topic].mastered:
            self._mastered.pop(before.chapter.name, None)
        elif not before.mastered:
            self._mastered[before.chapter.name] = None

    def _sum_up(self) -> None:
        tries, memories = self._first_tries, self._memories
        asked = plural(len(tries), "situation" if memories else "count")
        say()
        say(f"{sum(answer.correct for answer in tries)} of {asked} right at the first try.")
        if not memories:
            seconds = fmean(answer.seconds for answer in tries)
            say(f"An answer took {seconds:.1f} seconds on average.")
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


_Prompt = tuple[str, Callable[[str], Action], Sequence[str]]  # with its reader and its help

_PLAYING_ON = ("h", "hit", "s", "stand")  # to an offer, these are a no


def chart_drill(trainer: Trainer, pupil: Player, only: Part | None, rounds: int) -> Drill:
    syllabus = syllabus_for(trainer.table)
    with trainer.ledger.reading() as connection:
        memories = load_memories(connection, pupil, syllabus)
    is_newcomer = not count_answered(trainer.ledger, Selection((pupil,)))
    asked = chart_questions(syllabus, only, memories, rounds, trainer.rng)

    def ask_all() -> None:
        if is_newcomer and isinstance(trainer.table, Rules):
            _introduce(trainer.table)
        _ask_all(trainer, asked, None, rounds)

    return Drill(ask_all, memories)


def index_drill(trainer: Trainer, pupil: Player, count: Count, most: int, rounds: int) -> Drill:
    counter = IndexPlay(count, most)
    rules = only_blackjack(trainer.table, "--count")
    indices_with_progress(rules, count)
    with trainer.ledger.reading() as connection:
        answers = drilled(connection, pupil, rules, count)
    memories = Memories(index_chapters(rules, counter), answers, time.time())
    asked = index_questions(rules, counter, memories, rounds, trainer.rng)
    return Drill(partial(_ask_all, trainer, asked, count, rounds), memories)


def _introduce(rules: Rules) -> None:
    offered = {
        Action.DOUBLE: rules.double is not Doubling.NO,
        Action.SPLIT: rules.splits,
        Action.SURRENDER: rules.surrender,
    }
    say()
    say("Choose the best play for each hand, by its letter:")
    for action, key in KEYS.items():
        if offered.get(action, True):
            say(f"- {key}, to {action}: {MEANINGS[action]}.")
    say("A hand is soft while an ace counts 11 in it, so that no one card can bust it.")


def _ask_all(
    trainer: Trainer, questions: Iterable[HandQuestion], count: Count | None, rounds: int
) -> None:
    queue, asked = Queue(questions), 0
    for question in queue:
        asked += not queue.misses
        heading = "Once more" if queue.misses else f"{asked} of {rounds}"
        say(styled(f"\n--- {heading} ---", Style.BOLD))
        if count and question.at_count is not None:
            say(f"The {count.kind} is {signed(question.at_count)}.")
        if not (answer := _ask_one(trainer, question)):
            if queue.bring_back():
                say("It will come back.")
            continue
        trainer.note(answer, first_try=not queue.misses)
        if answer.correct:
            say(f"{styled('Right:', Style.GREEN)} {_praise(question, Action(answer.answer))}")
            continue
        unit = UNITS[question.situation.table.game]
        again = " It will come back." if queue.bring_back() else ""
        say(f"{styled('Missed:', Style.RED)} {styled(question.rule, Style.BOLD)}.")
        say(
            f"Here best is {question.taught}, "
            f"and {answer.answer} costs {cost(answer.cost)} {unit}s.{again}"
        )


def _ask_one(trainer: Trainer, question: HandQuestion) -> Answer | None:
    """Ask one question. If they peek, that is no test of memory, and there is no answer."""
    peeks, started = [], time.monotonic()

    def peek() -> str:
        peeks.append(question)
        return f"{question.rule}."

    action, cards = ask_hand(question.situation, trainer.rng, peek)
    if peeks:
        return None
    return Answer(
        answered_at=int(time.time()),
        skill=Skill.CHART if question.at_count is None else Skill.INDICES,
        topic=question.topic,
        cards=write_cards(cards),
        answer=action.value,
        best=question.taught.value,
        correct=action not in question.costs,
        cost=question.costs.get(action, 0.0),
        seconds=screen().less_the_wait(time.monotonic() - started),
    )


def _praise(question: HandQuestion, action: Action) -> str:
    if action is question.taught:
        return f"{question.rule}."
    if action is chart_play(question.situation):
        return f"the chart says {action}. A finer point: {question.rule}."
    return f"with these very cards {action} is best, though the chart says {question.taught}."


def ask_hand(
    situation: Situation, rng: Random, peek: Callable[[], str]
) -> tuple[Action, list[Card]]:
    """Ask about a hand, and return the answer and the cards. `peek` answers a `?`."""
    hand, upcards = deal_situation(situation, rng)
    show = {Game.BLACKJACK: _show_blackjack, Game.KINDOF: _show_kindof}[situation.table.game]
    prompt, read, help_ = show(situation, hand, upcards)
    question = Question(
        prompt, read, help_, Kind.DECISION, advice=lambda: Hint(f"The answer: {peek()}")
    )
    return question.ask(), hand + upcards


def _show_kindof(situation: Situation, hand: list[Card], _: list[Card]) -> _Prompt:
    say(f"Target lower bound: {cast(Target, situation.table).lower}")
    show_hand(hand, sum(situation.values))
    return KINDOF_QUESTION, read_deal_more, KINDOF_HELP


def _show_blackjack(situation: Situation, hand: list[Card], upcards: list[Card]) -> _Prompt:
    legal, total = situation.legal, total_name(*total_of(situation))
    if screen().draws:
        own = [*fitted_cards(screen(), hand, (screen().width or 80) - 20), f"You: {total}"]
        dealer = [*draw_cards(screen(), upcards), "Dealer"]
        say_verbatim("\n".join(side_by_side([own, ["", "", "against"], dealer])))
    else:
        where = spoken_name(situation.table)
        say(f"At {where}: {screen().cards(hand)} ({total}) against {screen().cards(upcards)}")
    if company := company_in_words(situation):
        say(company)

    def read(answer: str) -> Action:
        if Action.DECLINE in legal and squeezed(answer) in _PLAYING_ON:
            return Action.DECLINE
        return read_decision(answer, legal, lambda action: f"you can't {action} here")

    return decision_menu(legal), read, decision_help(legal)


A_NUMBER = "(a number): "
_TRAY_COLUMNS = 32
_TO_THE_HALF = re.compile(r"[+-]?(\d{1,3}([.,][05])?|[.,]5)", re.ASCII)


def running_count_drill(trainer: Trainer, count: Count, rounds: int, speed: float) -> Drill:
    def ask_all() -> None:
        for asked in range(1, rounds + 1):
            question = running_question(count, trainer.table.decks, trainer.rng)
            say(styled(f"\n--- {asked} of {rounds} ---", Style.BOLD))
            _show_going_by(question, speed and max(speed, 0.1))
            if not _ask(trainer, Skill.RUNNING, question.topic, question.cards, question.answer):
                tags = " ".join(f"{count.tags[card.points - ACE]:+g}" for card in question.cards)
                cards = f"{screen().cards(question.cards)}\n" if speed and screen().draws else ""
                say(f"{cards}They count {tags}.")

    return Drill(ask_all)


def true_count_drill(trainer: Trainer, count: Count, rounds: int) -> Drill:
    def ask_all() -> None:
        for asked in range(1, rounds + 1):
            question = true_question(count, trainer.table.decks, trainer.rng)
            say(styled(f"\n--- {asked} of {rounds} ---", Style.BOLD))
            _show_tray(question)
            if not _ask(trainer, Skill.TRUE, question.topic, (), question.answer):
                left = question.decks - question.discarded
                say(
                    f"Divide by the decks unseen, and round down: "
                    f"{question.running:zg} / {left:g} = {question.running / left:.2f}."
                )

    return Drill(ask_all)


def _ask(trainer: Trainer, skill: Skill, topic: Topic, cards: Sequence[Card], right: float) -> bool:
    started = time.monotonic()
    given = ask(
        f"{topic.hand.capitalize()}? {A_NUMBER}", read_count, help_=["The count, like 3 or -2."]
    )
    answer = count_answer(skill, topic, cards, given, right, time.monotonic() - started)
    trainer.note(answer, first_try=True)
    if answer.correct:
        say(f"{styled('Right:', Style.GREEN)} {right:+zg}, in {answer.seconds:.1f} seconds.")
    else:
        say(f"{styled('Missed:', Style.RED)} it is {right:+zg}.")
    return answer.correct


def _show_going_by(question: RunningQuestion, speed: float) -> None:
    """Show the cards at `speed` a second or, at 0, all at once."""
    say(f"The count is {signed(question.start)}, and these cards go by:")
    if speed and screen().draws:
        for place, card in enumerate(question.cards, 1):  # the number tells two like cards apart
            screen().write(
                f"{ERASE_THE_LINE}{styled(f'{place:2}', Style.DIM)}  {screen().card(card)} "
            )
            time.sleep(1 / speed)
        screen().write(ERASE_THE_LINE)
        return
    per_line = 1 if screen().plain else max((screen().width or 80) // CARD_WIDTH, 1)
    for place, card in enumerate(question.cards, 1):
        last = place % per_line == 0 or place == len(question.cards)
        screen().write(screen().card(card) + ("\n" if last else "  "))
        if speed:
            time.sleep(1 / speed)


def _show_tray(question: TrueQuestion) -> None:
    """On a terminal that draws, the decks are judged by eye, as at a table."""
    say(f"The running count is {f'{question.running:+g}' if question.running else 0}.")
    columns = 4 * question.decks * (_TRAY_COLUMNS // (4 * question.decks))  # whole to a quarter
    gone = round(columns * question.discarded / question.decks)
    full, empty = "#." if screen().in_letters else "█░"
    tray, decks = f"[{full * gone}{empty * (columns - gone)}]", plural(question.decks, "deck")
    if screen().draws:
        say(f"The tray has the cards that are gone, of {decks}:")
        say_verbatim(tray)
    else:
        picture = "" if screen().plain else f"{tray} "
        say(f"The tray {picture}holds {question.discarded:g} of {decks}.")


def read_count(answer: str) -> float:
    text = squeezed(answer).replace("\N{MINUS SIGN}", "-")
    if not _TO_THE_HALF.fullmatch(text):
        raise BadInput(f"{quoted(answer)} is not a count: type a number like 3, -2 or 1.5; q quits")
    return float(text.replace(",", "."))


def count_answer(
    skill: Skill, topic: Topic, cards: Sequence[Card], given: float, right: float, seconds: float
) -> Answer:
    words = f"{given:zg}", f"{right:zg}"
    return Answer(
        int(time.time()), skill, topic, write_cards(cards), *words, given == right, 0, seconds
    )
