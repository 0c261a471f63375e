"""An attempt at a challenge: twenty rounds with no bets, no tally and no advice."""

import time
from collections.abc import Sequence
from datetime import date, timedelta

from bj.cli.play.host import AnyNarrator, Setting, TerminalHost
from bj.cli.play.seating import challengers
from bj.cli.report.challenge import left_unfinished, play_command, print_ending, title
from bj.cli.terminal.drawing import USUAL_SIZE
from bj.cli.terminal.prompts import Manner, Question, ask
from bj.cli.terminal.screen import (
    Style,
    door_or_shell,
    grading_progress,
    say,
    say_verbatim,
    screen,
    styled,
)
from bj.cli.terminal.wording import as_argument, headline, short_session
from bj.db.queries.challenges import (
    Attempt,
    first_attempt,
    has_left,
    load_scorecards,
    new_attempt,
    rounds_so_far,
    was_played_here,
    who_has_begun,
)
from bj.db.recording.entries import Entry
from bj.db.recording.players import Trace, owner_of, trace_of
from bj.db.recording.unfinished import Unfinished
from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.challenge.token import Token
from bj.game.errors import BadInput
from bj.game.games import AnyRound, caught_up, replay
from bj.game.loop import play_sitting
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Dealt
from bj.game.words import squeezed

_TO_SEE_A_RESULT = 1.6  # pauses


class ChallengeHost(TerminalHost):
    """It goes on from the rounds `so_far`. `command` is what brings the player back to it."""

    def __init__(
        self, setting: Setting, attempt: Attempt, so_far: list[Entry], command: str
    ) -> None:
        self.attempt, self._command = attempt, command
        left = None
        if so_far and replay((last := so_far[-1]).script).abandoned:
            left = Unfinished(last.stamp, last.script, {1: attempt.player}, [], ())
        self._left_at = left.script if left else None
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
            attempt = attempt or new_attempt(connection, challenge, name)
            so_far = rounds_so_far(connection, attempt.sitting)
        if so_far and so_far[-1].round != len(so_far):
            raise BadInput(f"{name}'s attempt lacks some rounds here: import the rest of it")
        return cls(setting, attempt, so_far, command)

    def wants_a_round(self) -> bool:
        self.sitting.shoe = self.attempt.challenge.shoe(self.sitting.rounds + 1)
        return True

    def begin_round(self, shuffled: bool) -> None:
        say()
        say(styled(f"--- Round {self.sitting.rounds + 1} of {ROUNDS} ---", Style.BOLD))

    def moved_on(self, round_: AnyRound) -> None:
        """A round that was left is dealt again, and brought to where it stood."""
        left_at, self._left_at = self._left_at, None
        super().moved_on(caught_up(left_at, round_) if left_at else round_)

    def ask_for(self, narrator: AnyNarrator) -> Action:
        def read(answer: str) -> Action:
            if squeezed(answer) == "?":
                raise BadInput("a challenge has no advice: the end shows any mistakes")
            return narrator.read(answer)

        return Question(narrator.question(), read, narrator.help(), is_decision=True).ask()

    def end_round(self, round_: AnyRound) -> None:
        if not self.sitting.over:
            time.sleep(_TO_SEE_A_RESULT * self.setting.manner.pause)

    def way_back(self) -> str:
        choice = "daily" if self.attempt.challenge.day == date.today() else "finish"
        return f"`{door_or_shell(choice, self._command)}` goes on from here"

    def token(self) -> Token:
        """Once it is over."""
        challenge, name, sitting = self.attempt
        with self.setting.ledger.reading() as connection:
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


def play_in_turn(setting: Setting, challenge: Challenge, given: Sequence[str]) -> None:
    """Play each one's attempt in turn. No mistake is shown until all have finished."""
    with setting.ledger.reading() as connection:
        begun = who_has_begun(connection)[challenge]
    finished = [name for name in begun if begun[name]]
    names = challengers(setting.ledger, given, finished, attended=setting.manner.attended)
    flags = (f"--player {as_argument(name)}" for name in names)
    command = " ".join([play_command(challenge), *flags])
    hosts, anyone_played = [], False
    with setting.ledger.reading() as connection:
        traces = {name: trace_of(connection, name) for name in names}
    for name in names:
        if anyone_played and _name_now(setting, name, traces[name]) not in finished:
            _pass_the_keyboard(setting.manner, name)
        name = _name_now(setting, name, traces[name])
        hosts.append(host := ChallengeHost.of(setting, challenge, name, command))
        if host.sitting.over:
            _say_it_is_played(setting, host.attempt)
            continue
        _introduce(setting, challenge, name, in_turn=len(names) > 1)
        with host.leaving_tidily():
            play_sitting(host)
        anyone_played = True
    tokens = [host.token() for host in hosts]
    print_ending(tokens, load_scorecards(setting.ledger, grading_progress))


def _name_now(setting: Setting, name: str, trace: Trace | None) -> str:
    """Someone who waits their turn may be renamed in another terminal."""
    with setting.ledger.reading() as connection:
        return player.name if (player := owner_of(connection, trace, name)) else name


def _introduce(setting: Setting, challenge: Challenge, name: str, *, in_turn: bool) -> None:
    say(f"The {title(challenge)}: twenty rounds, the same for everyone.")
    say("Only your decisions count, and luck doesn't. q leaves it for later.")
    say(f"The table: {headline(challenge.rules, drawn=True).partition(': ')[2]}")
    if challenge.day == date.today():
        yesterdays = Challenge.daily(date.today() - timedelta(1))
        with setting.ledger.reading() as connection:
            if has_left(connection, yesterdays, name):
                say(left_unfinished(name, yesterdays))
    if in_turn:
        say(styled(f"{name} plays now, with the others looking away.", Style.BOLD))


def _pass_the_keyboard(manner: Manner, name: str) -> None:
    """A person is asked, so that the last one's stray answer is not taken for the next one's."""
    if not manner.attended:
        say(f"Pass the keyboard to {name}.")
        return
    time.sleep(_TO_SEE_A_RESULT * manner.pause)
    say_verbatim("\n" * (screen().size or USUAL_SIZE)[1])
    ask(f"Pass the keyboard to {name}, who presses Enter [ready]: ", str)


def _say_it_is_played(setting: Setting, attempt: Attempt) -> None:
    challenge, name, sitting = attempt
    say(f"{name} has played the {title(challenge)}, and has only the one attempt.")
    with setting.ledger.reading() as connection:
        if not was_played_here(connection, sitting):
            move = f"bj history move {short_session(sitting)} {as_argument(name)} NAME"
            say(f"That one came from elsewhere. If it is another {name}'s, use `{move}`.")
