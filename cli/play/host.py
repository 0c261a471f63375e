"""A sitting of either game at the terminal: ask, record each step, and only then show it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from bj.cli.play.narrators import AnyNarrator, narrator_for, title_of
from bj.cli.play.seating import seat_labels
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit, ask
from bj.cli.terminal.screen import CardFaces, Style, is_interactive, note, say, styled
from bj.cli.terminal.wording import COMMANDS, local_time
from bj.db.queries.unfinished import find_unfinished
from bj.db.recording.notation import iso_time
from bj.db.recording.players import find_player
from bj.db.recording.recorder import Recorder, RoundTaken
from bj.db.recording.unfinished import Unfinished
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.errors import BadInput
from bj.game.games import AnyRound
from bj.game.loop import Host, play_round
from bj.game.record import RoundRecord, Situation
from bj.game.shoe import Shoe
from bj.game.sitting import Sitting, take_up
from bj.game.terms import Action, Dealt, Game
from bj.game.words import listed


class Setting(NamedTuple):
    """What stays the same for all the rounds that one command plays."""

    ledger: Ledger
    faces: CardFaces
    coach: bool = False


class TerminalHost(Host):
    """However a round ends, even by `kill -9`, all that was shown of it is stored."""

    def __init__(
        self, setting: Setting, sitting: Sitting, dealt: Dealt, resuming: Unfinished | None = None
    ) -> None:
        self.setting, self.sitting, self.dealt = setting, sitting, dealt
        self.recorder = Recorder(setting.ledger, sitting.names, dealt, resuming=resuming)
        self.played: dict[str, RoundRecord] = {}  # by id
        self._resuming = resuming
        self._narrator: AnyNarrator | None = None  # of the latest round, unless it is unsaved
        self._answered: tuple[AnyNarrator, Situation] | None = None

    @property
    def shoe(self) -> Shoe | None:
        return self.sitting.shoe

    def wants_a_round(self) -> bool:
        """On a terminal, nobody is dealt a new round while a randomly dealt one waits for them."""
        while is_interactive():
            with self.setting.ledger.reading() as connection:
                game, names = self.sitting.table.game, self.sitting.names.values()
                waiting = find_unfinished(connection, game, names, Dealt.RANDOM)
            if not waiting:
                break
            finish(self.setting, waiting)
        return True

    def begin_round(self, shuffled: bool) -> None:
        say()
        say(styled(f"--- Round {self.recorder.rounds + 1} ---", Style.BOLD))

    def choose_action(self, round_: AnyRound) -> Action:
        narrator = self._narrator or self.narrator_for(round_)
        action = ask(narrator.question(), narrator.read, partial(self.advise, round_))
        self._narrator, self._answered = None, (narrator, round_.situation())
        return action

    def moved_on(self, round_: AnyRound) -> None:
        narrator, situation = self._answered or (self.narrator_for(round_), None)
        self._answered = None
        with interrupts_held():
            if situation or not self._resuming:
                self._save(round_)
            self._narrator = narrator
        if situation and self.setting.coach:
            from bj.cli.coach.remarks import remark_on

            remark_on(situation, round_.actions[-1])
        self.tell(narrator)

    def narrator_for(self, round_: AnyRound) -> AnyNarrator:
        return narrator_for(round_, seat_labels(self.sitting.names), self.setting.faces)

    def tell(self, narrator: AnyNarrator) -> None:
        narrator.tell()

    def advise(self, round_: AnyRound) -> None:
        from bj.cli.coach.remarks import give_advice  # loads the solver, unlike plain play

        give_advice(round_.situation())

    def say_goodbye(self) -> None:
        if self.setting.coach and self.played:
            from bj.cli.coach.remarks import sum_up

            sum_up(list(self.played.items()), self.sitting.names, self.dealt)

    @contextmanager
    def until_quit(self) -> Iterator[None]:
        """The block ends quietly on `q`, and with a goodbye even on Ctrl-C."""
        try:
            with suppress(Quit), self.leaving_tidily():
                yield
        except KeyboardInterrupt:
            self.say_goodbye()
            raise
        self.say_goodbye()

    @contextmanager
    def leaving_tidily(self) -> Iterator[None]:
        """If the player leaves in mid-round, say what becomes of the round."""
        try:
            yield
        except (Quit, KeyboardInterrupt):
            narrator, self._narrator = self._narrator, None
            if narrator:
                waits = not narrator.round.over and (is_interactive() or self._resuming)
                if not waits:
                    narrator.round.abandon()
                self.tell(narrator)
                if waits:
                    say(f"The round is saved unfinished: {self._way_back()}.")
            raise

    def _way_back(self) -> str:
        command = COMMANDS[self.sitting.table.game]
        if self.dealt is Dealt.RANDOM:
            return f"`{command}` deals you back into it"
        return f"`{command} --resume` finishes it"

    def _save(self, round_: AnyRound) -> None:
        begun = bool(round_.actions)
        lost = "your last answer was not recorded" if begun else "this round was not recorded"
        try:
            round_id = self.recorder.save(round_, self.shoe).round_id
        except RoundTaken:
            raise
        except LedgerError as error:
            raise LedgerError(f"{lost}: {error}") from error
        except KeyboardInterrupt:
            note(f"{lost.capitalize()}.")
            raise
        self.played[round_id] = round_.record()


def finish(setting: Setting, waiting: Unfinished) -> None:
    """Tell a stored round up to where it was left, and play it on from there."""
    script, stamp = waiting.script, waiting.stamp
    top = [*script.cards, *waiting.upcoming]
    shoe = Shoe.part_dealt(SystemRandom(), script.table.decks, waiting.discards, top)
    sitting, round_ = take_up(script, waiting.names, shoe)
    say()
    say(styled(f"--- Unfinished since {local_time(iso_time(stamp.played_at))} ---", Style.BOLD))
    say(title_of(round_, seat_labels(waiting.names)))
    host = TerminalHost(setting, sitting, Dealt(stamp.dealt), waiting)
    with host.leaving_tidily():
        play_round(round_, host)


def resume(setting: Setting, game: Game, names: Sequence[str] | None) -> None:
    """`--resume`: finish one round, however it was dealt. With no `names`, it is anyone's."""
    with setting.ledger.reading() as connection:
        for name in names or ():
            find_player(connection, name)
        waiting = find_unfinished(connection, game, names)
    if not waiting:
        whose = f" for {listed(names, 'or')}" if names else ""
        raise BadInput(f"there is no unfinished round{whose}: leave out --resume to play a new one")
    with suppress(Quit):
        finish(setting, waiting)
