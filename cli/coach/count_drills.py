"""The two drills of counting: keeping the running count, and making it a true count."""

import re
import time
from collections.abc import Sequence

from bj.cli.coach.trainer import Drill, Trainer
from bj.cli.terminal.drawing import CARD_WIDTH
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import (
    Style,
    say,
    screen,
    styled,
    terminal_width,
)
from bj.cli.terminal.wording import signed
from bj.db.recording.notation import write_cards
from bj.game.cards import ACE, Card
from bj.game.counting import Count
from bj.game.errors import BadInput, quoted
from bj.game.practice.questions import (
    RunningQuestion,
    TrueQuestion,
    running_question,
    true_question,
)
from bj.game.practice.terms import Answer, Skill, Topic
from bj.game.words import plural, squeezed

_TRAY_COLUMNS = 24
_TO_THE_HALF = re.compile(r"[+-]?(\d{1,3}([.,][05])?|[.,]5)", re.ASCII)


def running_count_drill(trainer: Trainer, count: Count, rounds: int, speed: float) -> Drill:
    def ask_all() -> None:
        for _ in range(rounds):
            question = running_question(count, trainer.table.decks, trainer.rng)
            say()
            _show_going_by(question, speed and max(speed, 0.1))
            if not _ask(trainer, Skill.RUNNING, question.topic, question.cards, question.answer):
                tags = " ".join(f"{count.tags[card.points - ACE]:+g}" for card in question.cards)
                say(f"They count {tags}.")

    return Drill(ask_all)


def true_count_drill(trainer: Trainer, count: Count, rounds: int) -> Drill:
    def ask_all() -> None:
        for _ in range(rounds):
            question = true_question(count, trainer.table.decks, trainer.rng)
            say()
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
    given = ask(f"{topic.hand.capitalize()}? ", read_count, help_=["The count, like 3 or -2."])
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
    per_line = 1 if screen().plain else max((terminal_width() or 80) // CARD_WIDTH, 1)
    for place, card in enumerate(question.cards, 1):
        last = place % per_line == 0 or place == len(question.cards)
        screen().write(screen().card(card) + ("\n" if last else "  "))
        if speed:
            time.sleep(1 / speed)


def _show_tray(question: TrueQuestion) -> None:
    gone = round(_TRAY_COLUMNS * question.discarded / question.decks)
    full, empty = "#." if screen().in_letters else "█░"
    tray = "".join(full if column < gone else empty for column in range(_TRAY_COLUMNS))
    say(f"The running count is {f'{question.running:+g}' if question.running else 0}.")
    picture = "" if screen().plain else f"[{tray}] "
    say(f"The tray {picture}holds {question.discarded:g} of {plural(question.decks, 'deck')}.")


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
