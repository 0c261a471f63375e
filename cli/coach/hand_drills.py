"""The two drills that deal a hand: the chart, and a count's index plays."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import cast

from bj.cli.coach.counting import indices_with_progress
from bj.cli.coach.trainer import Drill, Trainer
from bj.cli.terminal.drawing import draw_cards, fitted_cards, side_by_side
from bj.cli.terminal.kindof_hand import HELP, QUESTION, read_deal_more, show_hand
from bj.cli.terminal.prompts import (
    KEYS,
    MEANINGS,
    Question,
    decision_help,
    decision_menu,
    read_decision,
)
from bj.cli.terminal.rules_wording import spoken_name
from bj.cli.terminal.screen import (
    Style,
    say,
    say_verbatim,
    screen,
    styled,
    terminal_width,
)
from bj.cli.terminal.wording import UNITS, company_in_words, cost, signed, total_name
from bj.db.queries.answers import count_answered
from bj.db.queries.practice import drilled, load_memories
from bj.db.queries.selection import Selection
from bj.db.recording.notation import write_cards
from bj.db.recording.players import Player
from bj.game.cards import Card
from bj.game.coach.chart import chart_play
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.games import only_blackjack
from bj.game.hand import count as total_of
from bj.game.practice.memory import Memories
from bj.game.practice.questions import (
    HandQuestion,
    chart_questions,
    deal_situation,
    index_chapters,
    index_questions,
)
from bj.game.practice.schedule import Queue
from bj.game.practice.syllabus import syllabus_for
from bj.game.practice.terms import Answer, Part, Skill
from bj.game.record import Situation, Target
from bj.game.rules import Doubling, Rules
from bj.game.terms import Action, Game
from bj.game.words import squeezed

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
        _ask_all(trainer, asked, None)

    return Drill(ask_all, memories)


def index_drill(trainer: Trainer, pupil: Player, count: Count, most: int, rounds: int) -> Drill:
    counter = IndexPlay(count, most)
    rules = only_blackjack(trainer.table, "--count")
    indices_with_progress(rules, count)
    with trainer.ledger.reading() as connection:
        answers = drilled(connection, pupil, rules, count)
    memories = Memories(index_chapters(rules, counter), answers, time.time())
    asked = index_questions(rules, counter, memories, rounds, trainer.rng)
    return Drill(partial(_ask_all, trainer, asked, count), memories)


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


def _ask_all(trainer: Trainer, questions: Iterable[HandQuestion], count: Count | None) -> None:
    queue = Queue(questions)
    for question in queue:
        say()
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
    """None if they peeked: being told is no test of memory, so it is not stored as one."""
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
        seconds=time.monotonic() - started,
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
    """Returns the answer, and the cards that it was asked with. `peek` answers a `?`."""
    hand, upcards = deal_situation(situation, rng)
    show = {Game.BLACKJACK: _show_blackjack, Game.KINDOF: _show_kindof}[situation.table.game]
    prompt, read, help_ = show(situation, hand, upcards)
    question = Question(prompt, read, help_, lambda: say(f"The answer: {peek()}"), is_decision=True)
    return question.ask(), hand + upcards


def _show_kindof(situation: Situation, hand: list[Card], _: list[Card]) -> _Prompt:
    say(f"Target lower bound: {cast(Target, situation.table).lower}")
    show_hand(hand, sum(situation.values))
    return QUESTION, read_deal_more, HELP


def _show_blackjack(situation: Situation, hand: list[Card], upcards: list[Card]) -> _Prompt:
    legal, total = situation.legal, total_name(*total_of(situation.values))
    if screen().draws:
        own = [*fitted_cards(hand, (terminal_width() or 80) - 20), f"You: {total}"]
        dealer = [*draw_cards(upcards), "Dealer"]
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
