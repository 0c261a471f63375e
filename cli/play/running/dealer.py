"""The dealer at the terminal, who stores each step of a round, and only then shows it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bj.cli.names import seat_labels
from bj.cli.play.running.coaching import TableCoach, load_the_solver_meanwhile
from bj.cli.play.running.person import Person
from bj.cli.play.telling.drawn_narrator import DrawnNarrator
from bj.cli.play.telling.greeting import FirstTimes
from bj.cli.play.telling.narrators import AnyNarrator, narrator_for
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import Style, door_or_shell, styled
from bj.db.recording.entries import Session
from bj.db.recording.recorder import Recorder, RoundTaken
from bj.db.recording.unfinished import Unfinished
from bj.db.store.location import LedgerError
from bj.game.errors import Misdeal
from bj.game.games import AnyRound
from bj.game.loop import Dealer, play_sitting
from bj.game.sitting import Decider, Sitting
from bj.game.terms import Dealt, Game

_WAYS_BACK = {
    Game.BLACKJACK: ("bj play --again", "bj play --resume"),
    Game.KINDOF: ("bj kindof", "bj kindof --resume"),
}


class Played(NamedTuple):
    at: int
    finished: bool


class TerminalDealer(Dealer):
    """The dealer of one sitting. Even if it is killed, all that was shown is stored."""

    kind_of_person = Person
    finishes_only_its_own_rounds = False  # and no other game finishes those
    reserve = 1  # lines that must fit on the screen under a showdown

    def __init__(
        self,
        setup: GameSetup,
        sitting: Sitting,
        dealt: Dealt,
        resuming: Unfinished | None = None,
        session: Session | None = None,
    ) -> None:
        self.setup, self.room, self.sitting, self.dealt = setup, setup.room, sitting, dealt
        self.recorder = Recorder(
            setup.ledger,
            sitting.people,
            dealt,
            resuming=resuming,
            person_present=self.room.person_present,
            sitting=session,
            fixed_bet=sitting.fixed_bet,
            count=setup.count,
            guests=self.room.guests,
            hosted_with=self.room.hosted_with,
        )
        self.played: dict[str, Played] = {}  # by id
        self.pause = self.room.pause
        self._coach, self._first_times = TableCoach(setup), FirstTimes(setup.ledger)
        for sitter in sitting.sitters:
            sitter.decider = sitter.decider or self.new_person()
        self._already_stored = bool(resuming)
        if any(sitter.character for sitter in sitting.sitters):
            load_the_solver_meanwhile()
        waits_anyway = self.finishes_only_its_own_rounds or (
            dealt is Dealt.RANDOM and sitting.table.bets
        )
        self._rounds_wait = self.room.person_present or bool(resuming) or waits_anyway
        self._narrator: AnyNarrator | None = None  # of a round that is not yet told to its end
        self._actions_stored = 0  # of that round

    def new_person(self) -> Decider:
        return self.kind_of_person(self.room, self.recorder, self._coach, self._first_times)

    def play(self) -> None:
        """Play the sitting. It ends quietly on `q`, and with a goodbye even on Ctrl-C."""
        try:
            with suppress(Quit), self.leaving_tidily():
                play_sitting(self)
        except KeyboardInterrupt:
            self.say_goodbye()
            raise
        self.say_goodbye()

    def begin_round(self, shuffled: bool) -> None:
        self.room.narrate(f"\n{styled(f'--- {self.round_title()} ---', Style.BOLD)}")

    def round_title(self) -> str:
        return f"Round {self.recorder.rounds + 1}"

    def moved_on(self, round_: AnyRound) -> None:
        with interrupts_held():
            if not self._already_stored:
                self._save(round_)
            self._already_stored, self._actions_stored = False, len(round_.actions)
            if not self._narrator or self._narrator.round is not round_:
                self._narrator = narrator_for(round_, seat_labels(self.sitting.names), self.pause)
        self._coach.remark()
        self.tell(self._narrator)
        if round_.over:
            self._narrator = None

    def tell(self, narrator: AnyNarrator) -> None:
        if isinstance(narrator, DrawnNarrator):
            narrator.reserve, self.room.retell = self.reserve, narrator.retell
        narrator.tell(self.room, self.sitting.view(narrator.round))
        if narrator.round.over:
            self.room.retell = None

    def way_back(self) -> str:
        """Words for how to get back to a round that was left unfinished."""
        by_itself, when_asked = _WAYS_BACK[self.sitting.table.game]
        if self.dealt is not Dealt.RANDOM:
            return f"`{when_asked}` finishes it"
        if not self.room.person_present:
            return f"`{when_asked}` finishes it, or else the chart does before your next game"
        return f"`{door_or_shell('finish', self.room.command(by_itself))}` deals you back into it"

    def say_goodbye(self) -> None:
        if self.setup.coach and self.played:
            players = self.recorder.players(self.sitting.everyone)
            self._coach.sum_up(players, list(self.played), self.sitting.table)

    @contextmanager
    def leaving_tidily(self) -> Iterator[None]:
        """If the player leaves in mid-round, say what becomes of the round."""
        try:
            with self.recorder.in_play():
                yield
        except (Quit, KeyboardInterrupt):
            narrator, self._narrator = self._narrator, None
            if narrator and len(narrator.round.actions) == self._actions_stored:
                waits = not narrator.round.over and self._rounds_wait
                if not waits:
                    narrator.round.abandon()
                self.tell(narrator)
                if waits:
                    self.room.here.say(f"The round is saved unfinished: {self.way_back()}.")
            raise

    def _save(self, round_: AnyRound) -> None:
        begun = self._narrator and self._narrator.round is round_
        lost = "your last answer was not recorded" if begun else "this round was not recorded"
        try:
            stamp = self.recorder.save(round_, self.sitting.shoe)
        except RoundTaken:
            raise
        except Misdeal:
            self.room.say(
                "A round was left unfinished meanwhile. It comes first, and this deal is off."
            )
            raise
        except LedgerError as error:
            raise LedgerError(f"{lost}: {error}") from error
        except KeyboardInterrupt:
            self.setup.ledger.notify(f"{lost.capitalize()}.")
            raise
        self.played[stamp.round_id] = Played(stamp.played_at, not round_.record().abandoned)
