"""What comes between two rounds at a hosted table: everyone bets at once, and the deal follows."""

from dataclasses import replace
from functools import partial
from typing import cast

from bj.cli.hosting.games.room import HostedRoom
from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion, Participant
from bj.cli.hosting.lobby.timeouts import has_onlookers
from bj.cli.play.running.between_rounds import BetweenRounds
from bj.cli.play.running.person import Person
from bj.cli.play.running.resuming_dealer import waiting_round
from bj.cli.play.running.seats import Seats
from bj.cli.play.telling.questions import ready_question, rebuy_question
from bj.cli.terminal.prompts import Kind, Question, next_id
from bj.game.sitting import Sitter


class OpenBets(BetweenRounds):
    def __init__(self, room: HostedRoom, seats: Seats) -> None:
        super().__init__(seats)
        self._room, self._lobby = room, room.lobby
        self._asked: dict[Sitter, OpenQuestion] = {}
        self._clock_started_at: float | None = None

    @property
    def is_over(self) -> bool:
        """An empty table waits for guests, if it takes any."""
        sitting = self.sitting
        if self._lobby.quitting is not Quitting.NO or sitting.rounds == sitting.length:
            return True
        return sitting.over and not self.seats.takes_newcomers

    def goes_on(self, *, after_a_round: bool) -> bool:
        self._room.prepare_a_round()
        return not self.is_over

    def explain_quitting(self) -> None:
        """There is no need: a guest's `q` ends nobody else's game."""

    def offer_rebuys(self) -> None:
        """Those that can be offered come with the bets, and hold nobody up."""
        self.seats.see_to_the_broke()

    def take_bets(self) -> None:
        """Deal once all who are present have answered, or the clock has run from the first."""
        self._clock_started_at = None
        with self._room.opening_the_seats():
            if self._room.everyone_is_ready and not self._asks_for_bets:
                self._deal_everyone_in()
            self._room.everyone_is_ready = False
            is_to_be_dealt = self._wait_for_bets()
        for sitter, open_question in list(self._asked.items()):
            if open_question.question.kind is not Kind.REBUY:
                self._withdraw(sitter)
        if is_to_be_dealt:
            self.seats.close_the_betting()
        else:
            self.sitting.bets.clear()

    def _wait_for_bets(self) -> bool:
        """Returns False if the game is over, or a newcomer's unfinished round must come first."""
        checked = self.sitting.people
        while True:
            self._lobby.game.update()
            if self.is_over:
                return False
            if self.sitting.people != checked and waiting_round(self.seats.dealer):
                self.room.say("A round that was left comes first. Bets open again after it.")
                return False
            checked = self.sitting.people
            self._put_questions()
            if self._is_closed():
                if self.sitting.bets or not self.seats.takes_newcomers:
                    return True
                self._lobby.guests.count_a_round()  # nobody bet, and a watcher may have a seat
            self._room.show_the_seats(self.sitting.view())
            self._room.listen()

    @property
    def _asks_for_bets(self) -> bool:
        return self.sitting.table.bets and not self.sitting.fixed_bet

    def _owner(self, sitter: Sitter) -> Participant:
        return self._room.participant(sitter.name) or self._lobby.host

    def _deal_everyone_in(self) -> None:
        for sitter in self.seats.in_betting_order():
            if sitter not in self.sitting.broke and not self.room.is_away(sitter.name):
                self.sitting.place_bet(sitter, self.sitting.fixed_bet or 1)

    def _is_closed(self) -> bool:
        if self._lobby.clock.is_paused or self._clock_started_at is None:
            return False
        awaited = (sitter for sitter, asked in self._asked.items() if asked.holds_up_the_table)
        return all(self.room.is_away(sitter.name) for sitter in awaited)

    def _put_questions(self) -> None:
        """Ask whoever has not been asked yet, and start or stop the clock."""
        sitting = self.sitting
        for sitter, open_question in list(self._asked.items()):
            if not sitting.seat_of(sitter) or open_question not in self._owner(sitter).questions:
                self._withdraw(sitter)
        should_run = bool(sitting.bets) or self._must_go_on_unasked()
        if should_run != (self._clock_started_at is not None):
            self._set_the_clock(self._lobby.clock.playing_time if should_run else None)
        for sitter in self.seats.in_betting_order():
            is_new = sitter not in sitting.bets and sitter not in self._asked
            if is_new and self._owner(sitter).state not in GONE:
                self._ask(sitter, cast(Person, sitter.decider))

    def _must_go_on_unasked(self) -> bool:
        """Whether nobody is there to bet, while others wait or a tournament must be played out."""
        owners = [self._owner(sitter) for sitter in self.seats.in_betting_order()]
        if any(one.is_connected and one.state is State.SEATED for one in owners):
            return False
        have_all_gone = bool(owners) and all(one.state in GONE for one in owners)
        return have_all_gone or has_onlookers(self._lobby)

    def _ask(self, sitter: Sitter, person: Person) -> None:
        view, seat = self.sitting.view(), self.sitting.view_of(sitter)
        if sitter in self.sitting.broke:
            buy_in = self.seats.bank.buy_in
            self._offer_a_rebuy(sitter, rebuy_question(seat, buy_in, "watch, until you say yes"))
            return
        question = (person.bet_question if self._asks_for_bets else ready_question)(view, seat)
        since = self._clock_started_at
        then = partial(self._bet, sitter)
        is_late = since is not None and since < self._lobby.clock.playing_time
        self._put(
            sitter,
            OpenQuestion(question, then, since, shares_its_clock=True, was_asked_late=is_late),
        )

    def _put(self, sitter: Sitter, open_question: OpenQuestion) -> None:
        self._asked[sitter] = open_question
        self._owner(sitter).put(open_question)

    def _withdraw(self, sitter: Sitter) -> None:
        question = self._asked.pop(sitter).question
        for participant in self._lobby.everyone:
            participant.withdraw(question)

    def _bet(self, sitter: Sitter, bet: int) -> None:
        del self._asked[sitter]
        self.sitting.place_bet(sitter, bet)
        self.seats.tell_of_bet(sitter)

    def _set_the_clock(self, started_at: float | None) -> None:
        self._clock_started_at = started_at
        for asked in self._asked.values():
            if asked.shares_its_clock:
                asked.since, asked.was_asked_late, asked.holds_up_the_table = (
                    started_at,
                    False,
                    True,
                )

    def _offer_a_rebuy(self, sitter: Sitter, question: Question[bool]) -> None:
        then = partial(self._rebuy, sitter, question)
        since = self._lobby.clock.playing_time  # which runs only while they are disconnected
        self._put(sitter, OpenQuestion(question, then, since, holds_up_the_table=False))

    def _rebuy(self, sitter: Sitter, question: Question[bool], says_yes: bool) -> None:
        del self._asked[sitter]
        label, buy_in = self.seats.labels[sitter], self.seats.bank.buy_in
        if says_yes:
            self.seats.bank.rebuy(sitter)
            self.room.say(f"{label} buys in again.")
        else:
            prompt = f"{label} is watching. Rebuy {buy_in:,}? (y/n): "
            again = replace(question, prompt=prompt, title="Watching. Rebuy?", id=next_id())
            self._offer_a_rebuy(sitter, again)
