"""The dealer of an attempt at a challenge: rounds with no bets, no tally and no advice."""

from dataclasses import replace
from typing import cast

from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.play.running.person import Person
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import (
    door_or_shell,
)
from bj.cli.terminal.wording import headline
from bj.db.queries.challenges import (
    Attempt,
    first_attempt,
    new_attempt,
    rounds_so_far,
)
from bj.db.recording.entries import Entry
from bj.db.recording.unfinished import Unfinished
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import Token
from bj.game.errors import BadInput
from bj.game.games import AnyRound, caught_up, replay
from bj.game.rules import Rules
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Dealt
from bj.game.view import TableView, Turn
from bj.game.words import squeezed

TO_SEE_A_RESULT, _TO_READ_A_MISS = 1.6, 4  # pauses


class Challenger(Person):
    """Someone who is given no advice."""

    def with_help(
        self, question: Question[Action], view: TableView, turn: Turn
    ) -> Question[Action]:
        def read(answer: str) -> Action:
            if squeezed(answer) == "?":
                raise BadInput("a challenge has no advice: your own choice is what counts")
            return question.read(answer)

        table = table_in_words(cast(Rules, view.table))
        return replace(question, read=read, help=[*question.help, table])


class ChallengeDealer(TerminalDealer):
    """The dealer of an attempt, from the rounds `so_far`. `command` leads back to it."""

    kind_of_person = Challenger
    finishes_only_its_own_rounds = True
    marks_at_once = False

    def __init__(
        self, setup: GameSetup, attempt: Attempt, so_far: list[Entry], command: str
    ) -> None:
        self.attempt, self._command = attempt, command
        left = None
        if so_far and replay((last := so_far[-1]).script).abandoned:
            left = Unfinished(last.stamp, last.script, {1: attempt.player}, [], ())
        self._left_at = left.script if left else None
        challenge, seated = attempt.challenge, {1: Sitter(attempt.player)}
        sitting = Sitting(challenge.rules, challenge.shoe(1), seated, length=challenge.rounds)
        super().__init__(setup, sitting, Dealt.CHALLENGE, left, attempt.session)
        self.recorder.rounds = len(so_far)
        sitting.rounds = len(so_far) - bool(left)

    @classmethod
    def of(
        cls, setup: GameSetup, challenge: Challenge, name: str, command: str
    ) -> "ChallengeDealer":
        """The dealer of a player's first attempt, which is their only one."""
        with setup.ledger.reading() as connection:
            attempt = first_attempt(connection, challenge, name)
            attempt = attempt or new_attempt(connection, challenge, name)
            so_far = rounds_so_far(connection, attempt.sitting)
        if so_far and so_far[-1].round != len(so_far):
            raise BadInput(f"{name}'s attempt lacks some rounds here: import the rest of it")
        return cls(setup, attempt, so_far, command)

    def wants_a_round(self) -> bool:
        if not self.sitting.over:
            self.sitting.shoe = self.attempt.challenge.shoe(self.sitting.rounds + 1)
        return not self.sitting.over

    def round_title(self) -> str:
        return f"Round {self.sitting.rounds + 1} of {self.sitting.length}"

    def moved_on(self, round_: AnyRound) -> None:
        """A round that was left is dealt again, and brought to where it stood."""
        left_at, self._left_at = self._left_at, None
        super().moved_on(caught_up(left_at, round_) if left_at else round_)

    def end_round(self, round_: AnyRound) -> None:
        pauses = TO_SEE_A_RESULT
        if self.marks_at_once:
            from bj.cli.coach.marks import say_mark

            is_right = say_mark(
                self.room.here, self.attempt.challenge, self.sitting.rounds, round_.record().script
            )
            pauses = pauses if is_right else _TO_READ_A_MISS
        if not self.sitting.over:
            self.room.wait(pauses * self.room.pause)

    def way_back(self) -> str:
        at_the_door = "finish" if self.attempt.challenge.day else self._command
        return f"`{door_or_shell(at_the_door, self._command)}` goes on from here"

    def token(self) -> Token:
        """The token of an attempt that is over."""
        challenge, name, sitting = self.attempt
        with self.setup.ledger.reading() as connection:
            player = self.recorder.player(connection, name)
            # Another terminal may have begun first, and then that attempt is the one that counts.
            first = player and first_attempt(connection, challenge, player.name)
            rounds = rounds_so_far(connection, sitting)
        if not first or first.sitting != sitting:
            raise BadInput(
                "an earlier attempt counts in place of this one: see `bj challenge results`"
            )
        actions = tuple(action for entry in rounds for action in entry.script.actions)
        return Token(challenge, first.player, sitting, actions)


def table_in_words(rules: Rules) -> str:
    return f"The table: {headline(rules, drawn=True).partition(': ')[2]}"
