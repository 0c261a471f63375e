"""Who answers for a seat at the terminal's tables: a person, or the chart in their place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bj.cli.play.running.coaching import TableCoach
from bj.cli.play.telling.greeting import FirstTimes
from bj.cli.play.telling.questions import bet_question, turn_question
from bj.cli.play.telling.room import Away, Room
from bj.cli.terminal.answers import COMING_OR_GOING, HOW_TO_PLAY, Command, NotOnOffer, command_in
from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import door_or_shell
from bj.db.recording.recorder import Recorder
from bj.game.errors import BadInput
from bj.game.rules import CLASSIC
from bj.game.sitting import Decider
from bj.game.terms import Action, Game
from bj.game.view import SeatView, TableView, Turn

T = TypeVar("T")

_AT_A_BET = "join NAME, leave NAME: take or give up a seat. tally: wins, losses and chips."
_RAISING_THE_STAKE = (Action.DOUBLE, Action.SPLIT)


@dataclass
class CommandTyped(Exception):
    """A command was typed in place of a bet."""

    command: Command


@dataclass
class StandIn(Decider):
    """The chart, playing for someone who is away. That round earns them no score.

    It never doubles, splits or insures, so that nobody loses more than they staked.
    """

    room: Room
    recorder: Recorder

    def choose_action(self, view: TableView, turn: Turn) -> Action:
        from bj.game.coach.strategies import CHART  # loads the solver

        self.recorder.assist(turn.seat.number)
        allowed = tuple(action for action in turn.legal if action not in _RAISING_THE_STAKE)
        action = CHART.choose(turn.situation._replace(legal=allowed))  # which never insures
        self.room.played_for(view.seat(turn.seat.number).name, action)
        return action


@dataclass
class Person(Decider):
    """Someone who is asked, at this keyboard or at a screen of their own."""

    room: Room
    recorder: Recorder
    coach: TableCoach
    first_times: FirstTimes
    _offer: Question[Action] | None = None  # that is before them already

    def choose_bet(self, view: TableView, seat: SeatView) -> int:
        """Ask at this keyboard. With no `play again?`, this is where commands are typed."""
        if view.fixed_bet:
            return view.fixed_bet
        question = self.bet_question(view, seat)
        if not self.room.skips_play_again(view):
            return self.room.ask(replace(question, read=partial(self._read, view, question.read)))
        read = partial(_read_bet_or_command, question.read)
        return self.room.ask(replace(question, read=read, help=[*question.help, _AT_A_BET]))

    def bet_question(self, view: TableView, seat: SeatView) -> Question[int]:
        present = self.room.person_present
        # A script that sat alone, and sat out, would never end.
        may_sit_out = view.least_bet == 1 and (present or len(view.seats) > 1)
        question = bet_question(view, seat, person_present=present, may_sit_out=may_sit_out)
        return replace(question, help=[*self._how_to_play(view), *question.help])

    def consider(self, view: TableView, turn: Turn) -> None:
        self._offer = self._offer or self.room.ask_early(partial(self._question, view, turn))

    def choose_action(self, view: TableView, turn: Turn) -> Action:
        question, self._offer = self._offer or self._question(view, turn), None
        try:
            action = self.room.ask(question)
        except Away:
            return StandIn(self.room, self.recorder).choose_action(view, turn)
        self.coach.watch(view, turn, action)
        return action

    def _question(self, view: TableView, turn: Turn) -> Question[Action]:
        name = view.seat(turn.seat.number).name
        for line in self.first_times.explain(turn.legal, name, [seat.name for seat in view.seats]):
            self.room.say(line)
        return self.with_help(turn_question(turn, name), view, turn)

    def with_help(
        self, question: Question[Action], view: TableView, turn: Turn
    ) -> Question[Action]:
        return replace(
            question,
            read=partial(self._read, view, question.read),
            help=[*self._how_to_play(view), *question.help, *self._other_tables(view)],
            advice=partial(self.coach.advice, view, turn),
            on_advice=partial(self._note_advice, turn),
        )

    def _note_advice(self, turn: Turn) -> None:
        self.recorder.assist(turn.seat.number)
        self.coach.note_advice(turn)

    def _how_to_play(self, view: TableView) -> tuple[str, ...]:
        teaches = self.room.plays_quickly and view.table.game is Game.BLACKJACK
        return HOW_TO_PLAY if teaches else ()

    def _read(self, view: TableView, read: Callable[[str], T], answer: str) -> T:
        """Tell whoever asks for what can't be had now when or where it can."""
        command = command_in(answer, COMING_OR_GOING)
        if command and view.table.game is Game.BLACKJACK:
            where = "the next bet" if self.room.skips_play_again(view) else "`play again?`"
            raise BadInput(f"anyone can {command.word} after this round: type that at {where}")
        try:
            return read(answer)
        except NotOnOffer as error:
            sentences = "\n".join([f"{error}.", *self._other_tables(view)])
            raise BadInput(sentences.removesuffix(".")) from None

    def _other_tables(self, view: TableView) -> list[str]:
        """A line that points away from the classic table, where nothing else shows the others."""
        if view.table != CLASSIC or self.room.is_hosted:
            return []
        way = door_or_shell("new", "bj play --rules vegas")
        return [f"For chips, doubles and splits: q, and then `{way}`."]


def _read_bet_or_command(read: Callable[[str], int], answer: str) -> int:
    if command := command_in(answer, (*COMING_OR_GOING, "tally")):
        raise CommandTyped(command)
    return read(answer)
