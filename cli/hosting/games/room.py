"""The room that the lobby hands a game: it tells every guest, and asks each on their own screen."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from bj.cli.hosting.connection import LastHand, Topic
from bj.cli.hosting.guests import ABSENT, GONE, VISITING
from bj.cli.hosting.lobby.clock import TICK
from bj.cli.hosting.lobby.dispatcher import Dispatcher
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion, Participant
from bj.cli.hosting.lobby.timeouts import is_alone
from bj.cli.play.telling.drawn_narrator import insurance_in_brief, verdict_on
from bj.cli.play.telling.room import Away, Room
from bj.cli.play.telling.summary import Summary
from bj.cli.terminal.prompts import Kind, Question, Quit
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import total_name, won_or_lost
from bj.db.store.ledger import Ledger
from bj.game.events import Result
from bj.game.terms import Action
from bj.game.view import TableView
from bj.game.words import listed

T = TypeVar("T")


class HostedRoom(Room):
    """The room of one game. `hosted_with` are the settings, as the ledger keeps them."""

    rebuys_on_sitting_down = False

    def __init__(self, dispatcher: Dispatcher, hosted_with: str) -> None:
        super().__init__()
        self.lobby, self.reception = dispatcher.lobby, dispatcher.reception
        self._dispatcher = dispatcher
        self.here, self.person_present, self.hosted_with = self.lobby.keyboard, True, hosted_with
        self.seats_are_open = False
        self.everyone_is_ready = False  # as the host's Enter says, for the first round
        self._is_in_a_round = False  # from its deal until the next is prepared
        self._round: TableView | None = None  # as the latest one was last shown
        self._seats: TableView | None = None  # between rounds
        self._seats_with_cards: TableView | None = None  # those of the latest round
        self._seen_only_by: Collection[str] | None = None  # if that round is another game's
        self._is_private = False  # while such a round is being played
        self._answers: dict[int, Any] = {}  # by question, until they are collected
        self._last_asked: Participant | None = None  # who needs no bell for more cards
        self._played_for: set[str] = set()  # in this round

    @property
    def is_hosted(self) -> bool:
        return True

    def guests(self) -> Mapping[str, Collection[str]]:
        return {
            guest.name: [origin.browser for origin in guest.origins if origin.browser]
            for guest in self.lobby.guests
            if guest.state not in VISITING
        }

    def command(self, command: str) -> str:
        return f"{command} --host"

    def listen(self, most_seconds: float = TICK) -> None:
        self._dispatcher.listen(most_seconds)
        if self.lobby.quitting is Quitting.AT_ONCE:
            raise Quit

    @contextmanager
    def opening_the_seats(self) -> Iterator[None]:
        were_open, self.seats_are_open = self.seats_are_open, True
        try:
            yield
        finally:
            self.seats_are_open = were_open

    # Who is who

    def participant(self, name: str | None) -> Participant | None:
        """Whoever answers for a seat. A round of another game may have someone who is not here."""
        if name is None or name in self.lobby.game.hosts_names:
            return self.lobby.host
        return self.lobby.guests.called(name)

    def is_away(self, name: str) -> bool:
        participant = self.participant(name)
        return not participant or participant.state in (*ABSENT, *GONE)

    def expect(self, names: Collection[str]) -> None:
        for name in names:
            self.lobby.guests.expect(Participant(name=name))

    # Telling

    def _may_see_the_round(self, participant: Participant) -> bool:
        if self._seen_only_by is None or participant is self.lobby.host:
            return True
        return participant.state not in VISITING and participant.name in self._seen_only_by

    @property
    def _audience(self) -> list[Participant]:
        everyone = self.lobby.audience
        return list(filter(self._may_see_the_round, everyone)) if self._is_private else everyone

    @contextmanager
    def shown_only_to(self, names: Collection[str]) -> Iterator[None]:
        self._seen_only_by, self._is_private = names, True
        try:
            yield
        finally:
            self._is_private = False

    @property
    def terminals(self) -> Sequence[Screen]:
        connections = (participant.connection for participant in self._audience)
        return [one for one in connections if one and not one.draws_the_view]

    def say(self, text: str = "") -> None:
        self.lobby.send(self._audience, Topic.TABLE, text)

    def tell(self, name: str, text: str) -> None:
        if participant := self.participant(name):
            self.lobby.send([participant], Topic.PRIVATE, text)

    def played_for(self, name: str, action: Action) -> None:
        self._played_for.add(name)
        if self.is_away(name):
            super().played_for(name, action)
        else:  # the host, who has ended the game
            self.say(f"The chart plays {name}'s hand: {action}.")

    def sum_up(self, summarise: Callable[[], Summary | None]) -> None:
        def say(summary: Summary | None) -> None:
            if summary:
                summary.say(self.here)

        self.lobby.later(summarise, say, "Your summary", wait=True)

    def show(self, view: TableView) -> None:
        if not (self._is_in_a_round or self._is_private):
            self._seen_only_by = None
            self.lobby.guests.count_a_round()
        self._is_in_a_round, self._round = True, view
        if view.round and view.round.results:
            self._keep_each_hand(view, view.round.results)

    def prepare_a_round(self) -> None:
        self.everyone_is_ready &= not self._is_in_a_round
        self._is_in_a_round = False
        self._last_asked = None
        self._played_for.clear()

    def show_the_seats(self, view: TableView) -> None:
        """Between rounds, the last one's cards stay on the table."""
        self._seats = view
        self._seats_with_cards = view.with_the_cards_of(self._round) if self._round else view

    def table_for(self, participant: Participant) -> TableView | None:
        if not self._may_see_the_round(participant):
            return self._seats
        return self._round if self._is_in_a_round else self._seats_with_cards

    def has_a_hand(self, name: str) -> bool:
        """Whether a hand of theirs has been dealt, and is not yet in their chips and tally."""
        view = self._round
        if not (self._is_in_a_round and view and view.round):
            return False
        return any(view.seat(hand.seat.number).name == name for hand in view.round.hands)

    def _keep_each_hand(self, view: TableView, results: Sequence[Result]) -> None:
        """Keep a guest's own hand, in case they did not see how it ended."""
        for seat in view.seats:
            own = [result for result in results if result.hand.seat.number == seat.number]
            guest = self.lobby.guests.called(seat.name)
            if guest and own and all(result.hand.reason for result in own):
                guest.last_hand = LastHand(view, seat.name in self._played_for)
                guest.may_have_missed_it |= seat.name in self._played_for
                words = f"In round {view.number}, {listed(map(_result_in_words, own))}."
                self.lobby.send([guest], Topic.OWN_HAND, words)

    # Asking

    def discard_typed_ahead(self) -> None:
        """There is no need: a line answers only the question that was showing."""

    def name_meant(self, ledger: Ledger, name: str, seated: Collection[str]) -> str:
        """The table can't stop for that question."""
        return name

    def ask_early(self, question: Callable[[], Question[T]]) -> Question[T]:
        self._put(asked := question())
        return asked

    def _put(self, question: Question[T]) -> None:
        if not (participant := self.participant(question.who)):
            return
        keep = partial(self._answers.__setitem__, question.id)
        participant.put(OpenQuestion(question, keep, self.lobby.clock.playing_time))
        if participant is not self._last_asked and not is_alone(self.lobby, participant):
            participant.bells += 1

    def ask(self, question: Question[T]) -> T:
        if not (participant := self.participant(question.who)):
            raise Away
        is_put = any(one.question is question for one in participant.questions)
        if not (is_put or question.id in self._answers) and self.lobby.is_waited_for(participant):
            connection = participant.connection
            if question.kind is Kind.DECISION and connection and not connection.is_script:
                self.wait(question.wait_for_a_doubled_key(connection))
            self._put(question)
        self._last_asked = participant
        try:
            while question.id not in self._answers:
                if not self.lobby.is_waited_for(participant):
                    raise Away
                self.listen()
        finally:
            participant.withdraw(question)
        return cast(T, self._answers.pop(question.id))

    def wait(self, seconds: float) -> None:
        """The table goes on talking meanwhile."""
        clock = self.lobby.clock
        clock.tick()
        until = clock.now + seconds
        while clock.now < until:
            self.listen(until - clock.now)


def _result_in_words(result: Result) -> str:
    """Like `you had 16: loses -250`."""
    words = [f"you had {total_name(result.hand.total, result.hand.soft)}:", verdict_on(result)[0]]
    words += [won_or_lost(result.won)] if result.won else []
    return " ".join([*words, insurance_in_brief(result)]).strip()
