"""What a line at a hosted table means: an answer, a command, or talk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bj.cli.hosting.connection import LONGEST_LINE, SAY, Connection, Topic, Typed
from bj.cli.hosting.guests import ABSENT, GONE, State
from bj.cli.hosting.lobby.lobby import Lobby, Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion, Participant
from bj.cli.hosting.lobby.reception import Reception
from bj.cli.hosting.lobby.talk import count_a_line, plain_text
from bj.cli.terminal.answers import COMING_OR_GOING, Command, command_in, could_be_an_answer
from bj.cli.terminal.prompts import QUITTING, AskAgain, Hint, Kind
from bj.cli.terminal.screen import Screen
from bj.game.errors import BadInput
from bj.game.words import capitalised, squeezed

_ALONE_ON_A_LINE = ("tally", "invite", "pause", "resume")
_WITH_A_NAME = ("let", *COMING_OR_GOING)
_HELP = "say TEXT: talk to the table. tally: everyone's wins, losses and chips."
_HOSTS_HELP = (
    "let NAME: let a guest in. leave NAME: remove one. invite: show the invitation. "
    "pause, resume: stop and start the clock and the dealing."
)


class InputRouter:
    """`invite` shows the invitation on a screen."""

    def __init__(
        self, lobby: Lobby, reception: Reception, invite: Callable[[Screen], None]
    ) -> None:
        self._lobby, self._reception, self._invite = lobby, reception, invite

    def is_ready_for(self, speaker: Participant) -> bool:
        """Whether their next line can be heard. A script's answers wait for their questions."""
        if not speaker.unheard:
            return False
        typed = speaker.unheard[0]
        is_urgent = squeezed(typed.line or "") in QUITTING or self._command_in(speaker, typed.line)
        return bool(not typed.connection.is_script or speaker.questions or is_urgent)

    def hear(self, speaker: Participant, typed: Typed) -> None:
        line, connection = "q" if typed.line is None else typed.line, typed.connection
        connection.heard(line)
        speaker.last_seen = speaker.messages[-1].id if speaker.messages else 0
        try:
            if len(line.removeprefix(SAY)) > LONGEST_LINE:
                raise BadInput(f"that is too long: a line has at most {LONGEST_LINE} characters")
            self._route(speaker, typed, line.strip())
        except BadInput as error:
            connection.refuse(line, f"{capitalised(str(error))}.")

    def _route(self, speaker: Participant, typed: Typed, line: str) -> None:
        connection, open_question = typed.connection, speaker.open_question
        if open_question and not open_question.is_answered_by(typed):
            open_question = None
        if connection.draws_the_view and typed.entered_at:  # a field or a button, and no command
            self._lobby.bring_back(speaker)
            if open_question:
                self._take_answer(speaker, open_question, connection, line)
            return
        if squeezed(line) in QUITTING:
            self._quit(speaker, is_typed=typed.line is not None)
            return
        only_came_back = speaker.state in ABSENT and not speaker.questions
        self._lobby.bring_back(speaker)
        could_answer = not line or could_be_an_answer(line)
        if command := self._command_in(speaker, line):
            self._obey(speaker, connection, command)
        elif squeezed(line) == "help":
            self._help(speaker, connection, open_question)
        elif open_question and (could_answer or typed.begun_at or _takes_any_line(speaker, typed)):
            self._take_answer(speaker, open_question, connection, line)
        elif not could_answer:
            self._talk(speaker, line)
        elif line and not only_came_back:
            raise BadInput(f"nothing was played: you had not been asked. To talk, type say {line}")

    def _quit(self, speaker: Participant, *, is_typed: bool) -> None:
        """The end of the host's input is a `q`, but never the second."""
        lobby = self._lobby
        if speaker is lobby.host and not is_typed:
            lobby.host_can_be_asked = False
        if speaker is not lobby.host:
            if speaker.state not in GONE:
                self._reception.send_home(speaker)
        elif lobby.quitting is Quitting.NO:
            lobby.quitting, lobby.clock.is_paused = Quitting.AFTER_THIS_ROUND, False
        elif lobby.quitting is Quitting.AFTER_THIS_ROUND and is_typed:
            lobby.quitting = Quitting.AT_ONCE

    def _help(
        self, speaker: Participant, connection: Connection, open_question: OpenQuestion | None
    ) -> None:
        is_host = speaker is self._lobby.host
        if speaker.state is not State.NAMING:
            connection.say(f"{_HELP} {_HOSTS_HELP}" if is_host else _HELP)
        if open_question:
            with suppress(AskAgain):
                open_question.question.hear("help", connection)
        else:
            ends = "end the game, once the round is over" if is_host else "leave the table"
            connection.say(f"When it is your turn, you are asked. q: {ends}.")

    def _take_answer(
        self, speaker: Participant, open_question: OpenQuestion, connection: Connection, line: str
    ) -> None:
        question = open_question.question
        if question.advice and squeezed(line) == "?":
            self._advise(speaker, open_question, question.advice)
            return
        try:
            answer = question.take(line, connection)
        except BadInput as error:
            connection.refuse(line, f"{capitalised(str(error))}.")
            if speaker is self._lobby.host:
                open_question.misses += 1
                question.stop_a_lost_script(open_question.misses)
            return
        speaker.withdraw(question)
        if question.kind is not Kind.NAME:
            connection.answered()
            speaker.move_on()
        open_question.then(answer)

    def _advise(
        self, speaker: Participant, open_question: OpenQuestion, advice: Callable[[], Hint]
    ) -> None:
        """Nobody else waits for it. A script's next line does, so it gets its advice at once."""
        open_question.question.on_advice()
        open_question.hint = None
        self._lobby.later(
            advice,
            partial(setattr, open_question, "hint"),
            f"The advice for {self._lobby.name_of(speaker)}",
            wait=bool(speaker.connection and speaker.connection.is_script),
        )

    def _talk(self, speaker: Participant, text: str) -> None:
        lobby = self._lobby
        if speaker.state is State.NAMING:
            raise BadInput("give your name first")
        if not (text := plain_text(text)):
            raise BadInput("say what: type say and then your words")
        count_a_line(speaker.talked_at, lobby.clock.now)
        lobby.send(lobby.audience, Topic.TALK, text, speaker=lobby.name_of(speaker))

    # Commands

    def _command_in(self, speaker: Participant, line: str | None) -> Command | None:
        """`let me think` is only talk, and a visitor's `Tally` is their name."""
        command = command_in(line or "", ("say", *_ALONE_ON_A_LINE, *_WITH_A_NAME))
        if not command or speaker.state is State.NAMING:
            return None
        word, text = command
        if word in _ALONE_ON_A_LINE:
            return None if text else command
        is_a_name = " " not in text or self._lobby.game.has_seat(text) or self._guest_called(text)
        is_hosts_join = word == "join" and speaker is self._lobby.host
        return command if word == "say" or is_a_name or is_hosts_join else None

    def _obey(self, speaker: Participant, connection: Connection, command: Command) -> None:
        lobby, (word, text) = self._lobby, command
        if word == "say":
            self._talk(speaker, text)
        elif word == "tally":
            lobby.game.obey(command, connection)
        elif speaker is not lobby.host:
            raise BadInput(f"only the host can type {word}. q leaves the table")
        elif word == "invite":
            self._invite(connection)
        elif word in ("pause", "resume"):
            self._pause(word == "pause")
        elif not text:
            raise BadInput(f"say who: type {word} NAME")
        elif word == "let":
            self._reception.let(text)
        elif word == "leave" and (guest := self._guest_called(text)):
            self._reception.send_home(guest, is_removed=True)
        elif word == "join" and self._guest_called(text):
            raise BadInput(f"{text} is here as a guest: type another name")
        else:
            lobby.game.obey(command, connection)

    def _pause(self, is_paused: bool) -> None:
        clock = self._lobby.clock
        if clock.is_paused == is_paused:
            raise BadInput("it is paused already: type resume" if is_paused else "it is not paused")
        clock.is_paused = is_paused
        self._lobby.announce("The host has paused the game." if is_paused else "The game goes on.")

    def _guest_called(self, name: str) -> Participant | None:
        """The guest who has that name and is here or in a seat, or else one who asks for it."""
        guests = self._lobby.guests
        guest = guests.called(name)
        if guest and (guest.is_let_in or self._lobby.game.has_seat(name)):
            return guest
        return next(iter(guests.asking_for(name)), None)


def _takes_any_line(speaker: Participant, typed: Typed) -> bool:
    """A script doesn't chat, and a newcomer's first line is their name."""
    return typed.connection.is_script or speaker.state is State.NAMING
