"""The host of a game at the terminal: it asks, records each step, and only then shows it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from bj.cli.play.drawn_narrator import DrawnNarrator
from bj.cli.play.greeting import FirstTimes
from bj.cli.play.kindof_narrator import KindOfNarrator
from bj.cli.play.narrator import Narrator
from bj.cli.play.seating import seat_labels
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import NotOnOffer, Question, Quit, read_coming_or_going
from bj.cli.terminal.room import Away, Manner, Room
from bj.cli.terminal.screen import Style, door_or_shell, note, say, say_here, screen, styled
from bj.cli.terminal.wording import chips, headline, local_time
from bj.db.queries.earlier import find_unfinished
from bj.db.recording.entries import Session
from bj.db.recording.players import find_player
from bj.db.recording.recorder import Recorder, RoundTaken
from bj.db.recording.unfinished import Unfinished
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.counting import Count
from bj.game.errors import BadInput, Misdeal
from bj.game.games import AnyRound
from bj.game.loop import Host, play_round
from bj.game.record import RoundRecord, Situation
from bj.game.round import Round
from bj.game.rules import CLASSIC
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Dealt, Game
from bj.game.words import listed

T = TypeVar("T")
AnyNarrator = Narrator | KindOfNarrator
_WAYS_BACK = {
    Game.BLACKJACK: ("bj play --again", "bj play --resume"),
    Game.KINDOF: ("bj kindof", "bj kindof --resume"),
}


@dataclass(frozen=True)
class Setting:
    """What stays the same for all the rounds that one command plays."""

    ledger: Ledger
    manner: Manner
    coach: bool = False
    count: Count | None = None  # that the coach expects to be played by
    room: Room = field(default_factory=Room)


class Played(NamedTuple):
    at: int
    finished: bool


class TerminalHost(Host):
    """The host of one sitting. However it ends, even by `kill -9`, all that was shown is stored."""

    reserve = 1  # lines that must fit on the screen under a showdown
    _advised: Situation | None = None  # whose rule has just been given

    def __init__(
        self,
        setting: Setting,
        sitting: Sitting,
        dealt: Dealt,
        resuming: Unfinished | None = None,
        session: Session | None = None,
    ) -> None:
        self.setting, self.sitting, self.dealt = setting, sitting, dealt
        self.recorder = Recorder(
            setting.ledger,
            sitting.names,
            dealt,
            resuming=resuming,
            attended=setting.manner.attended,
            sitting=session,
            fixed_bet=sitting.fixed_bet,
            count=setting.count,
            guests=setting.room.guests,
        )
        self.played: dict[str, Played] = {}  # by id
        self._already_stored = bool(resuming)
        waits_anyway = dealt is Dealt.CHALLENGE or (dealt is Dealt.RANDOM and sitting.table.bets)
        self._rounds_wait = setting.manner.rounds_wait or bool(resuming) or waits_anyway
        self._first_times = FirstTimes(setting.ledger)
        self._narrator: AnyNarrator | None = None  # of the latest round, unless it is unsaved
        self._answered: tuple[AnyNarrator, Callable[[], None]] | None = None

    def begin_round(self, shuffled: bool) -> None:
        say()
        say(styled(f"--- Round {self.recorder.rounds + 1} ---", Style.BOLD))

    def choose_action(self, round_: AnyRound) -> Action:
        narrator = self._narrator or self.narrator_for(round_)
        action = self.decide(narrator)
        self._narrator, self._answered = None, (narrator, self._remark(round_, action))
        return action

    def _remark(self, round_: AnyRound, action: Action) -> Callable[[], None]:
        """What the coach will say of an action, once it is stored."""
        if not self.setting.coach:
            return lambda: None
        from bj.cli.coach.remarks import remark_on  # these load the solver
        from bj.game.coach.grading import Counted
        from bj.game.coach.strategies import IndexPlay

        situation, count, seen = round_.situation(), self.setting.count, self.sitting.seen(round_)
        counted = Counted.of(IndexPlay(count), situation, seen) if count else None
        name, with_rule = self.sitting.names[round_.seat.number], situation != self._advised

        def remark() -> None:
            with self.setting.room.aside(name):
                remark_on(situation, action, counted, with_rule=with_rule)

        return remark

    def decide(self, narrator: AnyNarrator) -> Action:
        round_, names = narrator.round, self.sitting.names
        self._first_times.explain(round_, names[round_.seat.number], list(names.values()))
        try:
            return self.ask_for(narrator)
        except Away:
            return self.by_the_chart(round_)

    def by_the_chart(self, round_: AnyRound) -> Action:
        """Play for someone who is away."""
        from bj.game.coach.strategies import CHART  # loads the solver

        self.recorder.assist(seat := round_.seat.number)
        action = CHART.choose(round_.situation())
        say(f"{self.sitting.names[seat]} is away, so the chart plays that hand: {action}.")
        return action

    def ask_for(self, narrator: AnyNarrator) -> Action:
        help_ = [*narrator.help(), *self._other_tables()]
        advise = partial(self.advise, narrator.round)
        question = Question(narrator.question(), self.guiding(narrator.read), help_, advise, True)
        return self.setting.room.ask(self.sitting.names[narrator.round.seat.number], question)

    def guiding(self, read: Callable[[str], T]) -> Callable[[str], T]:
        """Make a reader tell whoever asks for what can't be had now when or where it can."""

        def guide(answer: str) -> T:
            if word := read_coming_or_going(answer)[0]:
                raise BadInput(f"anyone can {word} after this round: type that at `play again?`")
            try:
                return read(answer)
            except NotOnOffer as error:
                raise BadInput("\n".join([f"{error}.", *self._other_tables()])[:-1]) from None

        return guide if self.sitting.table.game is Game.BLACKJACK else read

    def _other_tables(self) -> list[str]:
        """A line that points away from the classic table, where nothing else shows the others."""
        way = door_or_shell("new", "bj play --rules vegas")
        return [f"For chips, doubles and splits: q, and then `{way}`."] * (
            self.sitting.table == CLASSIC and not self.setting.room.is_hosted
        )

    def moved_on(self, round_: AnyRound) -> None:
        narrator, remark = self._answered or (self.narrator_for(round_), None)
        self._narrator = self._answered = None
        with interrupts_held():
            if not self._already_stored:
                self._save(round_)
            self._narrator, self._already_stored = narrator, False
        self.setting.room.retell = None if round_.over else partial(self._retell, round_)
        if remark:
            remark()
        self.tell(narrator)

    def narrator_for(self, round_: AnyRound) -> AnyNarrator:
        return narrator_for(round_, seat_labels(self.sitting.names), self.setting.manner.pause)

    def _retell(self, round_: AnyRound) -> None:
        narrator_for(round_, seat_labels(self.sitting.names)).tell()

    def tell(self, narrator: AnyNarrator) -> None:
        if isinstance(narrator, DrawnNarrator):
            narrator.reserve = self.reserve
        narrator.tell()

    def advise(self, round_: AnyRound) -> None:
        self.recorder.assist(round_.seat.number)  # first, so that no kill can lose it
        from bj.cli.coach.remarks import give_advice, give_counted_advice  # loads the solver

        self._advised = round_.situation()
        give_advice(self._advised)
        if self.setting.count:
            give_counted_advice(self._advised, self.setting.count, self.sitting.seen(round_))

    def way_back(self) -> str:
        """Words for how to get back to a round that was left unfinished."""
        by_itself, when_asked = _WAYS_BACK[self.sitting.table.game]
        if self.dealt is Dealt.RANDOM and not self.setting.manner.attended:
            return f"`{when_asked}` finishes it, or else the chart does before your next game"
        if self.dealt is Dealt.RANDOM:
            by_itself += " --host" * self.setting.room.is_hosted
            return f"`{door_or_shell('finish', by_itself)}` deals you back into it"
        return f"`{when_asked}` finishes it"

    def say_goodbye(self) -> None:
        if not (self.setting.coach and self.played):
            return
        from bj.cli.coach.remarks import sum_up
        from bj.db.queries.replays import review_of_rounds

        ledger = self.setting.ledger
        reviews = {
            player.name: review_of_rounds(ledger, player, self.played)
            for player in self.recorder.players(self.sitting.everyone)
        }
        sum_up(reviews, self.sitting.table)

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
            with self.recorder.in_play():
                yield
        except (Quit, KeyboardInterrupt):
            narrator, self._narrator = self._narrator, None
            if narrator:
                waits = not narrator.round.over and self._rounds_wait
                if not waits:
                    narrator.round.abandon()
                self.tell(narrator)
                if waits:
                    say_here(f"The round is saved unfinished: {self.way_back()}.")
            raise

    def _save(self, round_: AnyRound) -> None:
        begun = bool(round_.actions)
        lost = "your last answer was not recorded" if begun else "this round was not recorded"
        try:
            stamp = self.recorder.save(round_, self.sitting.shoe)
        except RoundTaken:
            raise
        except Misdeal:
            say("A round was left unfinished meanwhile. It comes first, and this deal is off.")
            raise
        except LedgerError as error:
            raise LedgerError(f"{lost}: {error}") from error
        except KeyboardInterrupt:
            note(f"{lost.capitalize()}.")
            raise
        self.played[stamp.round_id] = Played(stamp.played_at, not round_.record().abandoned)


def narrator_for(round_: AnyRound, names: Mapping[int, str], pause: float = 0) -> AnyNarrator:
    return (
        DrawnNarrator(round_, names, pause) if isinstance(round_, Round) else KindOfNarrator(round_)
    )


def title_of(round_: AnyRound, names: Mapping[int, str]) -> str:
    """The line that opens a stored round."""
    if isinstance(round_, Round):
        return headline(round_.rules, drawn=screen().draws)
    return f"{names[1]} at Blackjack - Kind Of."


class ResumingHost(TerminalHost):
    """The host of one unfinished round. The chart plays for anyone who is not `present`."""

    def __init__(self, setting: Setting, waiting: Unfinished, present: Collection[str]) -> None:
        self._round, shoe = waiting.deal_again()
        seated = {seat: Sitter(name) for seat, name in waiting.names.items()}
        sitting = Sitting(waiting.script.table, shoe, seated)
        count = waiting.stamp.counted_by  # the round is coached as its own sitting was
        setting = replace(setting, count=Count(count) if count else None)
        super().__init__(setting, sitting, Dealt(waiting.stamp.dealt), waiting)
        self._since, self._present = waiting.stamp.played_at, present

    def finish(self) -> RoundRecord:
        """Tell the round up to where it was left, and play it on from there."""
        say()
        say(styled(f"--- Unfinished since {local_time(self._since)} ---", Style.BOLD))
        say(title_of(self._round, seat_labels(self.sitting.names)))
        with self.leaving_tidily():
            play_round(self._round, self)
        return self._round.record()

    def decide(self, narrator: AnyNarrator) -> Action:
        is_here = self.sitting.names[self._round.seat.number] in self._present
        return super().decide(narrator) if is_here else self.by_the_chart(self._round)


def waiting_round(host: TerminalHost) -> tuple[ResumingHost, dict[int, Sitter]] | None:
    """Find a randomly dealt round that waits for anyone here, and which seats of it are theirs."""
    if not host.setting.manner.rounds_wait:
        return None
    with host.setting.ledger.reading() as connection:
        seated = host.sitting.seated.values()
        here = {
            player: sitter
            for sitter in seated
            if (player := host.recorder.player(connection, sitter.name))
        }
        ids = [player.id for player in here]
        waiting = find_unfinished(connection, host.sitting.table.game, ids, Dealt.RANDOM)
    if not waiting:
        return None
    present = {player.name: sitter for player, sitter in here.items()}
    seats = {seat: present[name] for seat, name in waiting.names.items() if name in present}
    return ResumingHost(host.setting, waiting, present), seats


def finish_one_round(setting: Setting, game: Game, names: Sequence[str]) -> None:
    """Finish one round, however it was dealt. With no `names`, it is anyone's."""
    with setting.ledger.reading() as connection:
        players = [find_player(connection, name) for name in names]
        waiting = find_unfinished(connection, game, [player.id for player in players] or None)
    if not waiting:
        whose = f" for {listed(names, 'or')}" if names else ""
        raise BadInput(f"there is no unfinished round{whose}: leave out --resume to play a new one")
    # A script answers for everyone.
    named = [player.name for player in players] if setting.manner.attended else []
    with suppress(Quit):
        ResumingHost(setting, waiting, named or waiting.names.values()).finish()


class KindOfHost(TerminalHost):
    def wants_a_round(self) -> bool:
        while waiting := waiting_round(self):
            waiting[0].finish()
        return True

    def end_round(self, round_: AnyRound) -> None:
        if self.sitting.over:
            say()
            say(f"Final score: {chips(self.sitting.seated[1].tally.net or 0)}")
