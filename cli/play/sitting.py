"""What a sitting of either game does with a round: record each step, and only then show it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import SystemRandom

from bj.cli.play.games import TELLINGS, AnyNarrator
from bj.cli.play.seating import seat_labels
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit, ask
from bj.cli.terminal.screen import CardFaces, Style, is_interactive, note, say, styled
from bj.cli.terminal.wording import local_time
from bj.db.recording.players import find_player
from bj.db.recording.recorder import Recorder, RoundTaken
from bj.db.recording.unfinished import Unfinished, find_unfinished
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.db.transfer.formats import iso_time
from bj.game.errors import BadInput
from bj.game.games import AnyRound
from bj.game.record import RoundRecord
from bj.game.shoe import Shoe
from bj.game.sitting import take_up
from bj.game.terms import Dealt, Game
from bj.game.words import listed


class LiveSitting:
    """`names` are by seat number."""

    def __init__(
        self,
        ledger: Ledger,
        names: Mapping[int, str],
        dealt: Dealt,
        coach: bool,
        resuming: Unfinished | None = None,
    ) -> None:
        self._ledger = ledger
        self._recorder = Recorder(ledger, names, dealt, resuming=resuming)
        self._coach = coach
        self._resuming = resuming
        self._round_id = resuming.stamp.round_id if resuming else ""
        self._unsaved = False
        self.played: list[tuple[str, RoundRecord]] = []  # with their ids
        self.more_advice: Callable[[AnyRound], None] = lambda _: None  # after the coach's

    @property
    def names(self) -> Mapping[int, str]:
        return self._recorder.names

    @property
    def session_id(self) -> str:
        return self._recorder.sitting.id

    def announce_round(self) -> None:
        say()
        say(styled(f"--- Round {self._recorder.rounds + 1} ---", Style.BOLD))

    def finish_earlier_rounds(self, game: Game, faces: CardFaces) -> None:
        """On a terminal, nobody is dealt a new round while a randomly dealt one waits for them."""
        while is_interactive():
            with self._ledger.reading() as connection:
                names = self._recorder.names.values()
                waiting = find_unfinished(connection, game, names, Dealt.RANDOM)
            if not waiting:
                return
            finish(self._ledger, waiting, faces, self._coach)

    def play(
        self,
        narrator: AnyNarrator,
        before_telling: Callable[[], None] = lambda: None,
        shoe: Shoe | None = None,
    ) -> RoundRecord:
        """Play one round. However it ends, even by `kill -9`, all that was shown is stored."""
        round_ = narrator.round
        try:
            if not self._resuming:
                with interrupts_held():
                    self._save(round_, shoe)
            while not round_.over:
                before_telling()
                narrator.tell()
                self._take_turn(narrator, shoe)
        except (Quit, KeyboardInterrupt):
            if not self._unsaved:
                self._end(narrator, before_telling)
            raise
        return self._end(narrator, before_telling)

    def _take_turn(self, narrator: AnyNarrator, shoe: Shoe | None) -> None:
        situation = narrator.round.situation()
        action = ask(narrator.question(), narrator.read, partial(self._advise, narrator.round))
        with interrupts_held():
            narrator.apply(action)
            self._save(narrator.round, shoe)
        if self._coach:
            from bj.cli.coach.remarks import remark_on

            remark_on(situation, action)

    def _advise(self, round_: AnyRound) -> None:
        from bj.cli.coach.remarks import give_advice  # loads the solver, unlike plain play

        give_advice(round_.situation())
        self.more_advice(round_)

    def _save(self, round_: AnyRound, shoe: Shoe | None) -> None:
        self._unsaved = True
        begun = bool(round_.actions)
        lost = "your last answer was not recorded" if begun else "this round was not recorded"
        try:
            self._round_id = self._recorder.save(round_, shoe).round_id
        except RoundTaken:
            raise
        except LedgerError as error:
            raise LedgerError(f"{lost}: {error}") from error
        except KeyboardInterrupt:
            note(f"{lost.capitalize()}.")
            raise
        self._unsaved = False

    def _end(self, narrator: AnyNarrator, before_telling: Callable[[], None]) -> RoundRecord:
        round_ = narrator.round
        left, record = not round_.over, round_.record()
        self.played.append((self._round_id, record))
        before_telling()
        if left and (is_interactive() or self._resuming):
            narrator.tell()
            say(self._how_it_goes_on(record.script.game))
        else:
            round_.abandon()
            narrator.tell()
        return record

    def _how_it_goes_on(self, game: Game) -> str:
        command = TELLINGS[game].command
        if self._recorder.sitting.dealt is Dealt.RANDOM:
            return f"The round is saved unfinished: `{command}` deals you back into it."
        return f"The round is saved unfinished: `{command} --resume` finishes it."

    @contextmanager
    def until_quit(self, farewell: Callable[[], None] = lambda: None) -> Iterator[None]:
        """The block ends quietly on `q`. Then the coach, if there is one, sums up."""
        try:
            with suppress(Quit):
                yield
        except KeyboardInterrupt:
            self._sum_up()
            farewell()
            raise
        self._sum_up()
        farewell()

    def _sum_up(self) -> None:
        if self._coach and self.played:
            from bj.cli.coach.remarks import sum_up

            sum_up(self.played, self._recorder.names, self._recorder.sitting.dealt)


def finish(ledger: Ledger, waiting: Unfinished, faces: CardFaces, coach: bool) -> None:
    """Tell a stored round up to where it was left, and play it on from there."""
    script, stamp = waiting.script, waiting.stamp
    telling, names = TELLINGS[script.game], seat_labels(waiting.names)
    round_, shoe = take_up(script, waiting.discards, waiting.upcoming, SystemRandom())
    say()
    say(styled(f"--- Unfinished since {local_time(iso_time(stamp.played_at))} ---", Style.BOLD))
    say(telling.title(script.table, names))
    sitting = LiveSitting(ledger, waiting.names, Dealt(stamp.dealt), coach, waiting)
    sitting.play(telling.narrator(round_, names, faces), shoe=shoe)


def resume(
    ledger: Ledger, game: Game, names: Sequence[str] | None, faces: CardFaces, coach: bool
) -> None:
    """`--resume`: finish one round, however it was dealt. With no `names`, it is anyone's."""
    with ledger.reading() as connection:
        for name in names or ():
            find_player(connection, name)
        waiting = find_unfinished(connection, game, names)
    if not waiting:
        whose = f" for {listed(names, 'or')}" if names else ""
        raise BadInput(f"there is no unfinished round{whose}: leave out --resume to play a new one")
    with suppress(Quit):
        finish(ledger, waiting, faces, coach)
