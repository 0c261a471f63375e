"""Arrivals at the lobby: who a connection is, which name it gets, and how it is caught up."""

from contextlib import suppress
from functools import partial

from bj.cli.hosting.connection import Connection, Ending, GuestView, Topic
from bj.cli.hosting.guests import GONE, VISITING, State, Verdict
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.lobby.participant import OpenQuestion, Participant
from bj.cli.hosting.lobby.talk import check_guests_name
from bj.cli.names import name_question
from bj.cli.terminal.prompts import Question
from bj.db.recording.identifiers import (
    Identifier,
    add_identifier,
    name_identified_by,
    remove_identifiers,
)
from bj.db.recording.players import all_players, as_spelled, player_called
from bj.game.errors import BadInput
from bj.game.names import look_of

PROBE_SECONDS = 3
_A_MINUTE = 60


class Reception:
    """After a restart on the same link, `pages_come_back` to their names by themselves."""

    def __init__(self, lobby: Lobby, *, pages_come_back: bool) -> None:
        self._lobby, self._guests, self._ledger = lobby, lobby.guests, lobby.ledger
        self._pages_come_back = pages_come_back
        self._told: dict[str, float] = {}  # to the host lately, and when

    # Connections

    def connect(self, connection: Connection) -> None:
        earlier = self._guests.at_browser(connection.origin)
        if known := next((one for one in earlier if not one.has_left), None):
            self._hand_over(known)
            known.origin, known.connection = connection.origin, connection
            self._welcome(known, is_new=False)
            return
        visitor = Participant(connection.origin, connection=connection)
        self._guests.arrive(visitor)
        visitor.ending = next((one.ending for one in earlier), None)
        name = next((one.name for one in earlier), None) or self._name_of_browser(visitor)
        if name and self._pages_come_back and not earlier:
            with suppress(BadInput):
                self._ask_for(visitor, self._lobby.game.name_for_a_guest(name))
                return
        self._lobby.game.describe(connection)
        self._ask_for_a_name(visitor, default=name or "")

    def disconnect(self, guest: Participant) -> None:
        connection = guest.connection
        guest.unheard.clear()
        self._guests.disconnect(guest)
        # A phone comes and goes whenever it locks, which is no news.
        if guest.state is State.SEATED and connection and not connection.draws_the_view:
            self._lobby.announce(f"{guest.name} is disconnected. The same name brings them back.")
        for visitor in self._guests.asking_for(guest.name) if guest.is_let_in else ():
            if visitor.state is State.WAITING and visitor.probe_ends_at is not None:
                self._ask_for(visitor, visitor.name)
            elif visitor.state is State.WAITING:
                self._tell_the_host(visitor)

    def _hand_over(self, guest: Participant) -> None:
        """They are about to be given a new connection."""
        if guest.connection:
            guest.connection.displace()
        guest.bells, guest.may_have_missed_it = 0, True

    def _welcome(self, guest: Participant, *, is_new: bool) -> None:
        """Show someone what they have missed. Whoever else asks for their name is refused."""
        for rival in self._guests.asking_for(guest.name) if guest.is_let_in else ():
            self._refuse(rival)
        if not (connection := guest.connection):
            return
        if guest.state is State.NAMING:
            self._lobby.game.describe(connection)
            return
        connection.is_named = True
        if guest.ending and not connection.draws_the_view:  # it came before the latest news
            connection.show(GuestView(guest.state, ending=guest.ending))
        if not is_new:
            connection.catch_up(guest.messages, guest.last_seen)
        if guest.state is State.SEATED and not (is_new or connection.draws_the_view):
            self._lobby.announce(f"{guest.name} is back.")
        self._lobby.bring_back(guest)
        self._lobby.game.welcome(guest, connection, is_new=is_new)

    # Names

    def _ask_for_a_name(self, visitor: Participant, default: str = "") -> None:
        """A `default` is only filled in, for a page."""

        def read(answer: str) -> str:
            (name,) = question.read(answer)
            check_guests_name(name)
            return self._lobby.game.name_for_a_guest(name)

        question = name_question(self._ledger)
        is_waiting = visitor.state is State.WAITING
        prompt = "Wait for the host, or type another name: " if is_waiting else question.prompt
        asked = Question(prompt, read, question.help, question.kind, default=default)
        then = partial(self._ask_for, visitor)
        visitor.questions = [OpenQuestion(asked, then, holds_up_the_table=False)]

    def _name_of_browser(self, visitor: Participant) -> str | None:
        """Whose it is in the ledger."""
        if not (browser := visitor.origin.browser):
            return None
        with self._ledger.reading() as connection:
            return name_identified_by(connection, Identifier.BROWSER, browser)

    def _ask_for(self, visitor: Participant, name: str) -> None:
        with self._ledger.reading() as connection:
            player = player_called(all_players(connection), name)
        is_theirs = bool(player and player.name == self._name_of_browser(visitor))
        verdict = self._guests.ask_for(visitor, name, has_record=bool(player), is_theirs=is_theirs)
        visitor.probe_ends_at, visitor.questions = None, []
        if verdict is Verdict.LET_IN:
            self._let_in(visitor)
            return
        owner = self._guests.called(name)
        if owner and owner.connection:
            owner.connection.probe()
        if verdict is Verdict.PROBE:
            visitor.probe_ends_at = self._lobby.clock.now + PROBE_SECONDS
        else:
            self._ask_the_host(visitor)

    def _ask_the_host(self, visitor: Participant) -> None:
        self._tell_the_host(visitor)
        if connection := visitor.connection:
            if not connection.is_named:
                connection.is_named = True
                self._lobby.game.welcome(visitor, connection, is_new=False)
            if not connection.is_script:
                self._ask_for_a_name(visitor)

    def _tell_the_host(self, visitor: Participant) -> None:
        """The same news is not given twice in a minute."""
        name, now = visitor.name, self._lobby.clock.now
        owner, asking = self._guests.called(name), self._guests.asking_for(name)
        if owner and owner.is_let_in and owner.is_connected:
            news = f"Someone asks to be {name}, who is connected. They may type another name."
        elif sum(one.is_connected for one in asking) > 1:
            news = f"A second person asks to be {name}. `let` and `leave` mean whoever came first."
        elif self._guests.was_removed(visitor):
            news = f"Someone who was removed tonight asks to be {name}: `let {name}` seats them."
        else:
            news = f"Someone asks to be {name}, who has played here: `let {name}` seats them."
        self._told = {said: at for said, at in self._told.items() if at > now - _A_MINUTE}
        if look_of(news) not in self._told:
            self._told[look_of(news)] = now
            self._lobby.host.reply(news)

    def end_probes(self) -> None:
        """Refuse a name if its owner's connection still answered after the probe."""
        for visitor in self._guests.those(State.WAITING):
            if visitor.probe_ends_at is not None and visitor.probe_ends_at < self._lobby.clock.now:
                self._refuse(visitor)

    def _refuse(self, visitor: Participant) -> None:
        visitor.reply(f"The name {visitor.name} is already at the table: type another name.")
        self._guests.refuse(visitor)
        visitor.probe_ends_at = None
        self._ask_for_a_name(visitor)

    def let(self, name: str) -> None:
        """The host's `let NAME`."""
        visitor = self._guests.first_to_let_in(name)
        visitor.name = self._lobby.game.name_for_a_guest(visitor.name)
        self._let_in(visitor)

    def _let_in(self, visitor: Participant) -> None:
        owner = self._guests.called(visitor.name)
        is_new = not (owner and owner.origins)
        with self._ledger.reading() as reader:
            name = owner.name if owner else as_spelled(reader, visitor.name)
        self._told.clear()
        if owner:
            self._hand_over(owner)
        if owner and owner.state in GONE:
            owner.ending = None
        visitor.questions, visitor.probe_ends_at = [], None
        guest = self._guests.let_in(visitor, name, has_seat=self._lobby.game.has_seat(name))
        guest.unheard = visitor.unheard
        self._remember_the_browser(guest)
        self._welcome(guest, is_new=is_new)

    def _remember_the_browser(self, guest: Participant) -> None:
        """A new player's is stored with their first hand instead."""
        with self._ledger.reading() as connection:
            player = player_called(all_players(connection), guest.name)
        if player and (browser := guest.origin.browser):
            self._ledger.write_if_free(
                partial(add_identifier, kind=Identifier.BROWSER, value=browser, player_id=player.id)
            )

    def _forget_the_browsers(self, guest: Participant) -> None:
        """The host may be undoing a `let`, and a restart must not seat them unasked."""
        if browsers := [origin.browser for origin in guest.origins if origin.browser]:
            with self._ledger.writing() as connection:
                remove_identifiers(connection, Identifier.BROWSER, browsers)

    # Going

    def send_home(self, guest: Participant, *, is_removed: bool = False) -> None:
        """A visitor goes at once. A guest's summary waits for their hand, which the game knows."""
        is_a_visitor = guest.state in VISITING
        if is_removed and not is_a_visitor:
            others = (one for one in self._lobby.audience if one is not guest)
            self._lobby.send(others, Topic.TABLE, f"The host has removed {guest.name}.")
        if is_removed:
            self._forget_the_browsers(guest)
            self._guests.remove(guest)
        else:
            self._guests.go_home(guest)
        guest.ending, guest.questions = None, []
        if is_a_visitor:
            self._lobby.hang_up(guest, Ending(why_they_went(guest)))


def why_they_went(guest: Participant) -> str:
    was_removed = guest.state is State.REMOVED
    return "The host has taken you off the table." if was_removed else "You have left the table."
