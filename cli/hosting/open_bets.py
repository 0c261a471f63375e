"""What comes between two rounds at a hosted table: everyone bets at once, and the deal follows."""

from dataclasses import replace
from functools import partial
from typing import Protocol

from bj.cli.hosting.attendee import Asked, Attendee, Clock
from bj.cli.hosting.guests import Guests
from bj.cli.play.running.between_rounds import BetweenRounds
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.running.person import Person
from bj.cli.play.running.resuming_dealer import waiting_round
from bj.cli.play.telling.questions import ready_question, rebuy_question
from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.prompts import Kind, Question, Quit, next_id
from bj.game.sitting import Sitter
from bj.game.view import TableView
from bj.game.words import listed

_DEAL_HELP = ("Enter: start the game. After that it runs by itself, and guests can still come.",)


class Listener(Protocol):
    """What this needs of the hosted room."""

    clock: Clock
    view: TableView | None

    def attendee(self, name: str | None) -> Attendee: ...

    def listen(self) -> None: ...


class OpenBets(BetweenRounds):
    def __init__(self, dealer: BlackjackDealer, listener: Listener, guests: Guests) -> None:
        super().__init__(dealer.seats)
        self._dealer, self._listener, self._guests = dealer, listener, guests
        self._has_begun = False
        self._all_are_ready = False  # as the host's Enter says, for the first round
        self._asked: dict[Sitter, Asked] = {}
        self._first_bet_at: float | None = None

    @property
    def is_over(self) -> bool:
        """An empty table waits for guests, if it takes any."""
        sitting = self.sitting
        return sitting.rounds == sitting.length or (sitting.over and not self.seats.takes_newcomers)

    def goes_on(self, *, after_a_round: bool) -> bool:
        self._all_are_ready = not self._has_begun
        if not self._has_begun:
            self.seats.count_chips()
            self._tell_of_a_waiting_round()
            with self._guests.opening_the_seats():
                self._wait_for_the_host()
        return not self.is_over

    def _tell_of_a_waiting_round(self) -> None:
        if waiting := waiting_round(self._dealer):
            resuming, here = waiting
            if away := [name for seat, name in resuming.sitting.people.items() if seat not in here]:
                self.room.here.say(
                    f"A round is unfinished, with a hand for {listed(away)}. Send them the new "
                    "invitation: the chart plays for whoever is not back.\n"
                )

    def _wait_for_the_host(self) -> None:
        """Their Enter lets in those whom its prompt named, and nobody who came after."""
        host, named = self._listener.attendee(None), None
        while not self._has_begun:
            waiting = self._guests.waiting(even_if_removed=False)
            if (names := list(dict.fromkeys(one.claim for one in waiting))) != named:
                prompt = f"Enter lets {listed(names)} in, and deals: " if names else "Enter deals: "
                question = Question(prompt, lambda line: read_yes_no(line or "y"), _DEAL_HELP)
                host.questions, named = [Asked(question, partial(self._begin, names))], names
            self.room.show(self.sitting.view())
            self._listener.listen()
            named = named if host.questions else None

    def _begin(self, names: list[str], says_yes: bool) -> None:
        if not says_yes:
            raise Quit
        for name in names:
            self._guests.let(name)
        self.seats.begin()  # which may refuse, and then the host is asked again
        self._has_begun = True

    def offer_rebuys(self) -> None:
        """Those that can be offered come with the bets, and hold nobody up."""
        self.seats.see_to_the_broke()

    def take_bets(self) -> None:
        """Deal once all who are present have answered, or the clock has run from the first."""
        sitting, last = self.sitting, self._listener.view
        self._first_bet_at = None
        self._guests.remember_browsers()
        with self._guests.opening_the_seats():
            if self._all_are_ready and not self._asks_for_bets:
                self._deal_everyone_in()
            while self._put_questions():
                self.room.show(_with_the_last_round(sitting.view(), last))
                self._listener.listen()
        for sitter, asked in list(self._asked.items()):
            if asked.question.kind is not Kind.REBUY:
                self._withdraw(sitter)
        self.seats.close_the_betting()

    @property
    def _asks_for_bets(self) -> bool:
        return self.sitting.table.bets and not self.sitting.fixed_bet

    def _deal_everyone_in(self) -> None:
        for sitter in self.seats.in_betting_order():
            if sitter not in self.sitting.broke and not self.room.is_away(sitter.name):
                self.sitting.place_bet(sitter, self.sitting.fixed_bet or 1)
                self._first_bet_at = self._listener.clock.now

    def _put_questions(self) -> bool:
        """Ask whoever has not been asked yet. Returns whether the table has to wait."""
        sitting = self.sitting
        for sitter in [sitter for sitter in self._asked if not sitting.seat_of(sitter)]:
            self._withdraw(sitter)
        if not sitting.bets:  # whoever started the clock may have left
            self._start_the_clock(None)
        people = self.seats.in_betting_order()
        if people and all(self._listener.attendee(one.name).has_left for one in people):
            return False  # a tournament is played out for them
        for sitter in people:
            is_new = sitter not in sitting.bets and sitter not in self._asked
            if is_new and isinstance(sitter.decider, Person):
                self._ask(sitter, sitter.decider)
        awaited = (sitter for sitter, asked in self._asked.items() if asked.is_waited_for)
        return self._first_bet_at is None or not all(self.room.is_away(s.name) for s in awaited)

    def _ask(self, sitter: Sitter, person: Person) -> None:
        view, seat, since = self.sitting.view(), self.sitting.view_of(sitter), self._first_bet_at
        if sitter in self.sitting.broke:
            rebuy = rebuy_question(seat, self.seats.bank.buy_in, "watch, until you say yes")
            asked = Asked(rebuy, partial(self._rebuy, sitter, rebuy), is_waited_for=False)
        else:
            ask = person.bet_question if self._asks_for_bets else ready_question
            asked = Asked(ask(view, seat), partial(self._bet, sitter), since)
            asked.came_late = since is not None
        self._put(sitter, asked)

    def _put(self, sitter: Sitter, asked: Asked) -> None:
        self._asked[sitter] = asked
        self._listener.attendee(sitter.name).put(asked)

    def _withdraw(self, sitter: Sitter) -> None:
        self._listener.attendee(sitter.name).withdraw(self._asked.pop(sitter).question)

    def _bet(self, sitter: Sitter, bet: int) -> None:
        del self._asked[sitter]
        self.sitting.place_bet(sitter, bet)
        self.seats.tell_of_bet(sitter)
        if self._first_bet_at is None:
            self._start_the_clock(self._listener.clock.now)

    def _start_the_clock(self, at: float | None) -> None:
        self._first_bet_at = at
        for asked in self._asked.values():
            asked.since, asked.came_late = at, False
            asked.is_waited_for = asked.question.kind is not Kind.REBUY

    def _rebuy(self, sitter: Sitter, question: Question[bool], says_yes: bool) -> None:
        del self._asked[sitter]
        if says_yes:
            self.seats.bank.rebuy(sitter)
            self.room.say(f"{self.seats.labels[sitter]} buys in again.")
            return
        prompt = (
            f"{self.seats.labels[sitter]} is watching. Rebuy {self.seats.bank.buy_in:,}? (y/n): "
        )
        again = replace(question, prompt=prompt, title="Watching. Rebuy?", id=next_id())
        self._put(sitter, Asked(again, partial(self._rebuy, sitter, again), is_waited_for=False))


def _with_the_last_round(view: TableView, last: TableView | None) -> TableView:
    """Its cards stay on the table until the next deal, unless one of its seats changes hands."""
    names = {seat.number: seat.name for seat in view.seats}
    if not last or any(names.get(seat.number, seat.name) != seat.name for seat in last.seats):
        return view
    return view._replace(round=last.round)
