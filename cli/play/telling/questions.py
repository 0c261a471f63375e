"""What a table asks a person, and how each answer is read."""

from functools import partial
from typing import cast

from bj.cli.names import label_of
from bj.cli.play.telling.narrator import hand_label
from bj.cli.terminal.answers import (
    KEYS,
    KINDOF_HELP,
    KINDOF_QUESTION,
    YES_OR_NO,
    decision_help,
    decision_menu,
    read_bet,
    read_deal_more,
    read_decision,
    read_yes_no,
)
from bj.cli.terminal.prompts import Kind, Question
from bj.cli.terminal.screen import Style, styled
from bj.cli.terminal.wording import chips, total_name
from bj.game.cards import points_name
from bj.game.rules import Rules
from bj.game.sitting import FIRST_BET
from bj.game.terms import UNIT, Action
from bj.game.view import SeatView, TableView, Turn
from bj.game.words import capitalised, squeezed


def turn_question(turn: Turn, name: str) -> Question[Action]:
    """A decision of either game, or an offer."""
    choices = YES_OR_NO
    if not (turn.hand and turn.holding):
        return Question(KINDOF_QUESTION, read_deal_more, KINDOF_HELP, Kind.DECISION, name, choices)
    hand, legal = turn.hand, turn.legal
    who = hand_label(label_of(name, turn.seat.number), hand)
    against = f"{total_name(hand.total, hand.soft)} vs {points_name(turn.situation.upcard)}"
    prompt = f"{styled(who, Style.BOLD)}, {against}: {decision_menu(legal)}"
    title = "Surrender?" if turn.is_offer else f"Your turn: {against}"
    if Action.INSURE in legal:
        offer = f"insurance for {chips(turn.seat.insurance or 0)}?"
        prompt, title = f"{who}, {offer} (y/n): ", capitalised(offer)
    if not turn.is_offer:
        choices = {action.title(): KEYS[action] for action in legal}
    objection = partial(cast(Rules, turn.situation.table).objection, hand=turn.holding)
    read = partial(read_decision, legal=legal, objection=objection)
    return Question(prompt, read, decision_help(legal), Kind.DECISION, name, choices, title=title)


def answer_for(turn: Turn, action: Action) -> str:
    """What a player types to take this action."""
    if turn.is_offer or not turn.hand:
        return "y" if action is turn.legal[0] else "n"
    return action


def key_for(turn: Turn, action: Action) -> str:
    """The same as one letter, which is what its button sends."""
    answer = answer_for(turn, action)
    return KEYS[action] if answer == action else answer


def bet_question(
    view: TableView, seat: SeatView, *, person_present: bool, may_sit_out: bool
) -> Question[int]:
    least, most, usual = view.least_bet, seat.highest_bet, seat.usual_bet
    if person_present and usual == (seat.stack or 0) // UNIT:
        usual = min(max(FIRST_BET, least), most)  # nobody goes all in by pressing Enter
    words = {"": usual, "all": most, "allin": most}
    help_ = [f"A number up to {most:,}, or all. Enter: {usual:,}."]
    if may_sit_out:
        words["0"] = 0
    if least == 1:
        help_.append("0: sit this round out.")

    def read(answer: str) -> int:
        if (meant := words.get(squeezed(answer))) is not None:
            return meant
        return read_bet(answer, most, least=least)

    prompt = f"{label_of(seat.name, seat.number)} has {chips(seat.stack or 0)}. Bet? [{usual}]: "
    choices, limits = {"Sit out": "0"} if may_sit_out else {}, (least, most)
    title = f"Your bet, from {least:,} to {most:,}"
    return Question(prompt, read, help_, Kind.BET, seat.name, choices, str(usual), limits, title)


def ready_question(view: TableView, seat: SeatView) -> Question[int]:
    """What takes a bet's place at a hosted table, where the bet is fixed or there is none."""

    def read(answer: str) -> int:
        if squeezed(answer) in ("", "ready") or (answer != "0" and read_yes_no(answer)):
            return view.fixed_bet or 1
        return 0

    prompt = f"{label_of(seat.name, seat.number)}, ready? [Enter]: "
    help_ = ["Enter: play this round. n: sit it out."]
    choices = {"Ready": "", "Sit out": "n"}
    return Question(prompt, read, help_, Kind.READY, seat.name, choices, title="Next round?")


def rebuy_question(seat: SeatView, buy_in: int, otherwise: str) -> Question[bool]:
    """`otherwise` says what a no leads to."""
    label = label_of(seat.name, seat.number)
    prompt = f"{label} has {chips(seat.stack or 0)}. Rebuy {buy_in:,}? (y/n): "
    help_ = [f"y: take {buy_in:,} more chips. n: {otherwise}."]
    title = f"Out of chips. Rebuy {buy_in:,}?"
    return Question(prompt, read_yes_no, help_, Kind.REBUY, seat.name, YES_OR_NO, title=title)
