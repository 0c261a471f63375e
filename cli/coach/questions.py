"""Putting a drill's question on the screen, and reading the answer."""

import re
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import cast

from bj.cli.play.kindof_narrator import QUESTION, read_deal_more, show_hand
from bj.cli.terminal.drawing import CARD_WIDTH, draw_cards, fitted_cards, side_by_side
from bj.cli.terminal.prompts import ask, decision_menu, read_decision, squeezed
from bj.cli.terminal.rules_wording import spoken_name
from bj.cli.terminal.screen import CardFaces, is_interactive, say, say_verbatim, terminal_width
from bj.cli.terminal.wording import signed, total_name
from bj.db.recording.notation import write_cards
from bj.game.cards import Card
from bj.game.errors import BadInput, quoted
from bj.game.hand import count
from bj.game.practice.questions import RunningQuestion, TrueQuestion, deal_situation
from bj.game.practice.terms import Answer, Skill, Topic
from bj.game.record import Situation, Target
from bj.game.terms import Action, Game
from bj.game.words import plural

_Prompt = tuple[str, Callable[[str], Action]]  # and how its answer is read

_PLAYING_ON = ("h", "hit", "s", "stand")  # which at a real table is how an offer is waved away
_TRAY_COLUMNS = 24
_TO_THE_HALF = re.compile(r"[+-]?(\d{1,3}([.,][05])?|[.,]5)", re.ASCII)


def ask_hand(
    situation: Situation, rng: Random, faces: CardFaces, peek: Callable[[], str]
) -> tuple[Action, list[Card]]:
    """Returns the answer, and the cards that it was asked with. `peek` answers a `?`."""
    hand, upcards = deal_situation(situation, rng)
    show = {Game.BLACKJACK: _show_blackjack, Game.KINDOF: _show_kindof}[situation.table.game]
    prompt, read = show(situation, hand, upcards, faces)
    return ask(prompt, read, lambda: say(f"The answer: {peek()}")), [*hand, *upcards]


def _show_kindof(
    situation: Situation, hand: list[Card], _: list[Card], faces: CardFaces
) -> _Prompt:
    say(f"Target lower bound: {cast(Target, situation.table).lower}")
    show_hand(hand, sum(situation.values), faces)
    return QUESTION, read_deal_more


def _show_blackjack(
    situation: Situation, hand: list[Card], upcards: list[Card], faces: CardFaces
) -> _Prompt:
    legal, total = situation.legal, total_name(*count(situation.values))
    if faces.drawn:
        own = [*fitted_cards(hand, faces, (terminal_width() or 80) - 20), f"You: {total}"]
        dealer = [*draw_cards(upcards, faces), "Dealer"]
        say_verbatim("\n".join(side_by_side([own, ["", "", "against"], dealer])))
    else:
        where = spoken_name(situation.table)
        say(f"At {where}: {faces.cards(hand)} ({total}) against {faces.cards(upcards)}")
    if situation.rival:
        say(f"Another hand has stood on {situation.rival}.")

    def read(answer: str) -> Action:
        if Action.DECLINE in legal and squeezed(answer) in _PLAYING_ON:
            return Action.DECLINE
        return read_decision(answer, legal, lambda action: f"you can't {action} here")

    return decision_menu(legal), read


def show_going_by(question: RunningQuestion, faces: CardFaces, speed: float) -> None:
    """`speed` is in cards a second. A pipe, or a speed of 0, has them all at once."""
    say(f"The count is {signed(question.start)}, and these cards go by:")
    per_line = max((terminal_width() or 80) // CARD_WIDTH, 1)
    for place, card in enumerate(question.cards, 1):
        last = place % per_line == 0 or place == len(question.cards)
        print(faces.card(card), end="\n" if last else "  ", flush=True)
        if speed and is_interactive():
            time.sleep(1 / speed)


def show_tray(question: TrueQuestion, faces: CardFaces) -> None:
    gone = round(_TRAY_COLUMNS * question.discarded / question.decks)
    full, empty = "#." if faces.in_letters else "█░"
    tray = "".join(full if column < gone else empty for column in range(_TRAY_COLUMNS))
    say(f"The running count is {signed(question.running)}.")
    say(f"The tray [{tray}] holds {question.discarded:g} of {plural(question.decks, 'deck')}.")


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
