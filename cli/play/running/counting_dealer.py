"""`bj play --count`: a game in which the count is asked now and then."""

import time
from typing import cast

from bj.cli.coach.counting import tags_in_words, warn_of_shuffles
from bj.cli.coach.drills import A_NUMBER, count_answer, read_count
from bj.cli.play.running.bank import Bank
from bj.cli.play.running.between_rounds import KindOfBetweenRounds
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.telling.room import Away, GameSetup
from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import Style, styled
from bj.db.recording.recorder import AnswerBook
from bj.game.counting import Count
from bj.game.games import AnyRound
from bj.game.practice.questions import RUNNING_TOPIC
from bj.game.practice.terms import Skill
from bj.game.sitting import Sitting, chance_from
from bj.game.terms import Dealt

_HELP = ["The running count, like 3 or -2. Enter: be told it."]
_NOW_AND_THEN = 6  # rounds between questions, on average


class CountingDealer(BlackjackDealer):
    """Answers are stored only when there is one player to give them to."""

    lines_before_the_prompt = 2

    def __init__(
        self,
        setup: GameSetup,
        sitting: Sitting,
        dealt: Dealt,
        bank: Bank,
        between_rounds: KindOfBetweenRounds,
        seed: int | None,
    ) -> None:
        super().__init__(setup, sitting, dealt, bank, between_rounds)
        # A generator of its own, so that a seed deals the same cards with and without a count.
        self._system, self._rng = cast(Count, setup.count), chance_from(seed)
        warn_of_shuffles(sitting.table, self._system)
        self.room.here.say(tags_in_words(self._system, sitting.table.decks))

    def end_round(self, round_: AnyRound) -> None:
        """Ask for the count before a shuffle, and now and then."""
        super().end_round(round_)
        shuffle = self.sitting.shoe.needs_shuffle
        if not self.seats.at_the_keyboard or (not shuffle and self._rng.randrange(_NOW_AND_THEN)):
            return
        system, started = self._system, time.monotonic()
        right = system.running(self.sitting.seen(round_), system.start(self.sitting.table.decks))
        prompt = f"{'Before the shuffle, the running' if shuffle else 'Running'} count? {A_NUMBER}"
        question = Question(prompt, lambda answer: read_count(answer) if answer else None, _HELP)
        try:
            given = self.room.ask(question)
        except Away:
            return
        if given is None:
            self.room.say(f"It is {right:+zg}.")
            return
        verdict = styled("Right:", Style.GREEN) if given == right else styled("Missed:", Style.RED)
        first, *others = self.sitting.everyone
        if not others:
            seconds = time.monotonic() - started
            answer = count_answer(Skill.RUNNING, RUNNING_TOPIC, (), given, right, seconds)
            AnswerBook(self.setup.ledger, first, self.sitting.table, system).record(answer)
        self.room.say(f"{verdict} it is {right:+zg}.")
