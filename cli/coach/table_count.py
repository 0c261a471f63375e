"""`bj play --count`: advice from the cards that are left, and the count asked now and then."""

import time
from collections.abc import Callable
from random import Random

from bj.cli.coach.counting import tags_in_words, warn_of_shuffles
from bj.cli.coach.questions import count_answer, read_count
from bj.cli.coach.remarks import explanation
from bj.cli.play.blackjack import BlackjackTable
from bj.cli.play.sitting import LiveSitting
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import Style, say, styled
from bj.cli.terminal.wording import signed
from bj.db.recording.answers import AnswerBook
from bj.db.store.ledger import Ledger
from bj.game.cards import DECK
from bj.game.coach.advice import advise, advise_from_what_is_left, others_seen
from bj.game.counting import Count
from bj.game.games import AnyRound
from bj.game.practice.questions import RUNNING_TOPIC
from bj.game.practice.terms import Answer, Skill
from bj.game.sitting import Sitting

_NOW_AND_THEN = 6  # rounds between questions, on average


class CountCheck:
    """`record` stores an answer, when there is one player to give it to."""

    def __init__(
        self, system: Count, sitting: Sitting, rng: Random, record: Callable[[Answer], None] | None
    ) -> None:
        self._system, self._sitting, self._rng, self._record = system, sitting, rng, record

    def advise(self, round_: AnyRound) -> None:
        system, seen, situation = self._system, self._sitting.seen(round_), round_.situation()
        decks = self._sitting.table.decks
        counts = f"running count {system.running(seen, system.start(decks)):+zg}"
        if system.is_balanced:
            counts += f", true count {signed(system.after(seen, decks))}"
        advice = advise_from_what_is_left(situation, others_seen(situation, seen))
        left = f"{decks - len(seen) / len(DECK):.1f} decks unseen"
        say(f"{styled(f'{system.label}:', Style.CYAN)} {counts}, with {left}.")
        if advice.best is advise(situation).best:
            say(f"From the cards left, best is {advice.best} too.")
        else:
            say(f"From the cards left, {explanation(situation, advice)}")

    def after_round(self, round_: AnyRound) -> None:
        """Enter passes."""
        shuffle = self._sitting.shoe.needs_shuffle
        if not shuffle and self._rng.randrange(_NOW_AND_THEN):
            return
        system, started = self._system, time.monotonic()
        right = system.running(self._sitting.seen(round_), system.start(self._sitting.table.decks))
        prompt = "Before the shuffle, the running count? " if shuffle else "Running count? "
        given = ask(prompt, lambda answer: read_count(answer) if answer else None)
        if given is None:
            say(f"It is {right:+zg}.")
            return
        verdict = styled("Right:", Style.GREEN) if given == right else styled("Missed:", Style.RED)
        if self._record:
            seconds = time.monotonic() - started
            self._record(count_answer(Skill.RUNNING, RUNNING_TOPIC, (), given, right, seconds))
        say(f"{verdict} it is {right:+zg}.")


def check_the_count(
    ledger: Ledger, system: Count, table: BlackjackTable, live: LiveSitting, seed: int | None
) -> None:
    rules, (first, *others) = table.sitting.table, live.names.values()
    warn_of_shuffles(rules, system)
    say(tags_in_words(system, rules.decks))
    record = None if others else AnswerBook(ledger, first, rules, system).record
    # A generator of its own, so that a seed deals the same cards with and without a count.
    check = CountCheck(system, table.sitting, Random(seed), record)
    live.more_advice, table.after_round = check.advise, check.after_round
