"""One question of a drill: deal it, ask, and explain the answer."""

from random import Random

from bj.cli.coach.remarks import explanation
from bj.cli.play.kindof_narrator import QUESTION, read_deal_more, show_hand
from bj.cli.terminal.prompts import action_menu, ask, read_action, read_insurance
from bj.cli.terminal.screen import CardFaces, Style, say, styled
from bj.cli.terminal.wording import total_name
from bj.game.coach.drill import Drill, deal_situation
from bj.game.hand import count
from bj.game.record import Situation, Target
from bj.game.terms import Action


def ask_next(drill: Drill, rng: Random, faces: CardFaces) -> None:
    situation = drill.waiting[0]
    say()
    action = _ask(situation, rng, faces)
    if drill.answer(action):
        say(f"{styled('Right:', Style.GREEN)} {explanation(situation)}")
    else:
        say(f"{styled('Missed:', Style.RED)} {explanation(situation)} It will come back.")


def _ask(situation: Situation, rng: Random, faces: CardFaces) -> Action:
    def peek() -> None:
        say(f"The answer: {explanation(situation)}")

    table, legal = situation.table, situation.legal
    hand, upcards = deal_situation(situation, rng)
    if isinstance(table, Target):
        say(f"Target lower bound: {table.lower}")
        show_hand(hand, sum(situation.values), faces)
        return ask(QUESTION, read_deal_more, peek)

    holds = f"{faces.cards(hand)} ({total_name(*count(situation.values))})"
    say(f"At {table.label}: {holds} against {faces.cards(upcards)}")
    if situation.rival:
        say(f"Another hand has stood on {situation.rival}.")
    if Action.INSURE in legal:
        return ask("insurance? (y/n): ", read_insurance, peek)
    return ask(
        action_menu(legal),
        lambda answer: read_action(answer, legal, lambda action: f"you can't {action} here"),
        peek,
    )
