"""An attempt at a challenge: twenty rounds with no bets, no tally and no advice."""

import time

from bj.cli.play.host import Setting, TerminalHost
from bj.cli.play.narrators import AnyNarrator
from bj.cli.report.challenge import print_result
from bj.cli.terminal.prompts import ask, squeezed
from bj.cli.terminal.screen import Style, grading_progress, say, styled
from bj.db.queries.challenges import Attempt, first_attempt, load_scorecards, rounds_so_far
from bj.db.recording.entries import Entry, timed_id
from bj.db.recording.unfinished import Unfinished
from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.challenge.token import Token
from bj.game.errors import BadInput
from bj.game.games import AnyRound
from bj.game.replay import replay
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Dealt

_TO_SEE_A_RESULT = 0.8  # seconds


class ChallengeHost(TerminalHost):
    """It goes on from the rounds `so_far`. `command` is what brings the player back to it."""

    def __init__(
        self, setting: Setting, attempt: Attempt, so_far: list[Entry], command: str
    ) -> None:
        self.attempt, self._command = attempt, command
        left = None
        if so_far and replay((last := so_far[-1]).script).abandoned:
            left = Unfinished(last.stamp, last.script, {1: attempt.player}, [], ())
        self._already_answered = left.script.actions if left else ()
        challenge, seated = attempt.challenge, {1: Sitter(attempt.player)}
        sitting = Sitting(challenge.rules, challenge.shoe(1), seated, length=ROUNDS)
        super().__init__(setting, sitting, Dealt.CHALLENGE, left, attempt.session)
        self.recorder.rounds = len(so_far)
        sitting.rounds = len(so_far) - bool(left)

    @classmethod
    def of(cls, setting: Setting, challenge: Challenge, name: str, command: str) -> "ChallengeHost":
        """For a player's first attempt, which is their only one."""
        with setting.ledger.reading() as connection:
            attempt = first_attempt(connection, challenge, name)
            so_far = rounds_so_far(connection, attempt.sitting) if attempt else []
        if so_far and so_far[-1].round != len(so_far):
            raise BadInput(f"{name}'s attempt lacks some rounds here: import the rest of it")
        return cls(
            setting, attempt or Attempt(challenge, name, timed_id(time.time())), so_far, command
        )

    def wants_a_round(self) -> bool:
        self.sitting.shoe = self.attempt.challenge.shoe(self.sitting.rounds + 1)
        return True

    def begin_round(self, shuffled: bool) -> None:
        say()
        say(styled(f"--- Round {self.sitting.rounds + 1} of {ROUNDS} ---", Style.BOLD))

    def moved_on(self, round_: AnyRound) -> None:
        """A round that was left is dealt again, and brought to where it stood."""
        for action in self._already_answered:
            round_.apply(action)
        self._already_answered = ()
        super().moved_on(round_)

    def ask_for(self, narrator: AnyNarrator) -> Action:
        def read(answer: str) -> Action:
            if squeezed(answer) == "?":
                raise BadInput("a challenge has no advice: the end shows any mistakes")
            return narrator.read(answer)

        return ask(narrator.question(), read, help_=narrator.help())

    def end_round(self, round_: AnyRound) -> None:
        if self.setting.faces.drawn and not self.sitting.over:
            time.sleep(_TO_SEE_A_RESULT)

    def way_back(self) -> str:
        return f"`{self._command}` goes on from here"


def show_result(host: ChallengeHost) -> None:
    from bj.game.coach.advice import advise  # only now, so that the first prompt comes sooner

    ledger, faces = host.setting.ledger, host.setting.faces
    challenge, _, sitting = host.attempt
    scores = load_scorecards(ledger, grading_progress)
    with ledger.reading() as connection:
        player = host.recorder.player(connection, host.attempt.player)
        # Another terminal may have begun first, and then that attempt is the one that counts.
        first = player and first_attempt(connection, challenge, player.name)
        rounds = rounds_so_far(connection, sitting)
    if not first or first.sitting != sitting:
        raise BadInput("an earlier attempt counts in place of this one: see `bj challenge results`")
    actions = tuple(action for entry in rounds for action in entry.script.actions)
    best = challenge.play(lambda round_: advise(round_.situation()).best)
    best_payoff = sum(hand.payoff for record in best for hand in record.hands)
    print_result(Token(challenge, first.player, sitting, actions), scores, best_payoff, faces)
