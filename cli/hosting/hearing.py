"""What a line at a hosted table means: an answer, a command, or talk."""

from collections.abc import Callable
from contextlib import suppress

from bj.cli.hosting.attendee import Asked, Attendee
from bj.cli.hosting.connection import LONGEST_LINE, SAY, Typed
from bj.cli.hosting.guests import Guests
from bj.cli.hosting.talk import line_of_talk, show_talk
from bj.cli.play.running.seats import Seats
from bj.cli.terminal.answers import could_be_an_answer
from bj.cli.terminal.prompts import QUITTING, AskAgain, Kind, Quit
from bj.cli.terminal.screen import Screen
from bj.game.errors import BadInput
from bj.game.names import look_of
from bj.game.words import capitalised, squeezed

_HELP = "say TEXT: talk to the table. tally: everyone's wins, losses and chips."
_HOSTS_HELP = "let NAME: let a guest in. leave NAME: remove one. invite: show the invitation."


class Hearing:
    """`invite` shows the invitation on a screen, and `later` does work on another thread."""

    def __init__(
        self,
        host: Attendee,
        guests: Guests,
        seats: Seats,
        invite: Callable[[Screen], None],
        later: Callable[[Callable[[], None]], None],
    ) -> None:
        self._host, self._guests, self._seats = host, guests, seats
        self._invite, self._later = invite, later

    def is_ready_for(self, speaker: Attendee) -> bool:
        """Whether their next line can be heard. A script's answers wait for their questions."""
        if not speaker.lines:
            return False
        line = speaker.lines[0].line or ""
        is_urgent = squeezed(line) in QUITTING or self._command_in(speaker, line)
        return bool(not speaker.link.is_script or speaker.asked or is_urgent)

    def hear(self, speaker: Attendee, typed: Typed) -> None:
        line = "q" if typed.line is None else typed.line
        speaker.link.heard(line)
        try:
            if len(line.removeprefix(SAY)) > LONGEST_LINE:
                raise BadInput(f"that is too long: a line has at most {LONGEST_LINE} characters")
            self._act_on(speaker, typed, line.strip())
        except BadInput as error:
            speaker.link.say(f"{capitalised(str(error))}.")

    def _act_on(self, speaker: Attendee, typed: Typed, line: str) -> None:
        asked = speaker.asked if speaker.asked and speaker.asked.is_answered_by(typed) else None
        could_answer = not line or could_be_an_answer(line)
        if squeezed(line) in QUITTING:
            if speaker is self._host:
                raise Quit
            self._guests.send_home(speaker, "You have left the table.")
        elif command := self._command_in(speaker, line):
            self._obey(speaker, *command)
        elif squeezed(line) == "help":
            self._help(speaker, asked)
        elif asked and (could_answer or typed.begun_at or _takes_any_line(speaker, asked)):
            self._take_answer(speaker, asked, line)
        elif not could_answer:
            self._obey(speaker, "say", line)
        elif speaker.is_away and not speaker.asked:
            self._bring_back(speaker)
        elif line and not speaker.link.draws_the_view:  # where it was only a late tap
            raise BadInput(f"nothing was played: you had not been asked. To talk, type say {line}")

    def _help(self, speaker: Attendee, asked: Asked | None) -> None:
        is_host = speaker is self._host
        if speaker.link.is_named:
            speaker.link.say(f"{_HELP} {_HOSTS_HELP}" if is_host else _HELP)
        if asked:
            self._take_answer(speaker, asked, "help")
        else:
            ends = "end the game for everyone" if is_host else "leave the table"
            speaker.link.say(f"When it is your turn, you are asked. q: {ends}.")

    def _take_answer(self, speaker: Attendee, asked: Asked, line: str) -> None:
        question, link = asked.question, speaker.link
        if (advice := question.advice) and squeezed(line) == "?" and not link.is_script:
            question.on_advice()
            self._later(lambda: link.say(advice().text))
            return
        with suppress(AskAgain):
            answer = question.hear(line, link)
            link.answered()
            speaker.withdraw(question)
            if speaker.is_away:
                self._bring_back(speaker)
            asked.then(answer)
            return
        if speaker is self._host:
            asked.misses += 1
            question.stop_a_lost_script(asked.misses)

    def _bring_back(self, speaker: Attendee) -> None:
        speaker.is_away = False
        self._seats.room.say(f"{self._name_of(speaker)} is back.")

    # Commands

    def _command_in(self, speaker: Attendee, line: str) -> tuple[str, str] | None:
        """A word and what follows it. `let me think` is only talk."""
        first, rest = [*line.split(maxsplit=1), "", ""][:2]
        word = squeezed(first)
        is_a_name = " " not in rest or self._seats.sitting.sitter_called(rest) or self._guest(rest)
        is_command = (
            word == "say"
            or (word in ("tally", "invite") and not rest)
            or (word in ("let", "leave", "join") and is_a_name)
            or (word == "join" and speaker is self._host and self._guests.seats_are_open)
        )
        return (word, rest) if is_command and speaker.link.is_named else None

    def _obey(self, speaker: Attendee, word: str, rest: str) -> None:
        seats, guests = self._seats, self._guests
        if word == "say":
            if not speaker.link.is_named:
                raise BadInput("give your name first")
            line = line_of_talk(speaker, self._name_of(speaker), rest)
            for screen in dict.fromkeys(
                [self._host.link, *(c for c in guests.connected if c.is_named)]
            ):
                show_talk(line, screen)
            for listener in guests.named.values():
                listener.recent_talk.append(line)
        elif word == "tally":
            seats.show_tally(speaker.link)
        elif speaker is not self._host:
            raise BadInput("only the host invites, seats or removes others. q leaves the table")
        elif word == "invite":
            self._invite(speaker.link)
        elif word == "let":
            guests.let(rest)
        elif word == "leave" and (guest := self._guest(rest)):
            guests.remove(guest)
        elif word == "join" and self._guest(rest):
            raise BadInput(f"{rest} is here as a guest")
        elif not guests.seats_are_open:
            raise BadInput(
                f"anyone here can {word} after this round: type that while bets are open"
            )
        else:
            if word == "join" and (gone := guests.called(rest)):
                del guests.named[gone.name]
            seats.come_or_go(word, rest)
            guests.change_seats()

    def _guest(self, name: str) -> Attendee | None:
        """The guest who has that name, or else one who asks for it."""
        guest = self._guests.called(name)
        if guest and (guest.is_connected or self._guests.is_seated(guest)):
            return guest
        return next((v for v in self._guests.waiting() if look_of(v.claim) == look_of(name)), None)

    def _name_of(self, speaker: Attendee) -> str:
        if speaker is not self._host:
            return speaker.name or f"{speaker.claim} (waiting)"
        people = self._seats.sitting.people.values()
        return next((name for name in people if name not in self._guests.named), "The host")


def _takes_any_line(speaker: Attendee, asked: Asked) -> bool:
    """A script doesn't chat, and a newcomer's first line is their name."""
    return speaker.link.is_script or (asked.question.kind is Kind.NAME and not speaker.claim)
