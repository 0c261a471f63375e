"""One game of a hosted evening, as the lobby sees it: its start, its guests and its end."""

from collections.abc import Callable
from functools import partial

from bj.cli.hosting.connection import Connection, Ending, GuestView
from bj.cli.hosting.games.notices import Stage, notice_for
from bj.cli.hosting.games.room import HostedRoom
from bj.cli.hosting.games.seating import change_seats
from bj.cli.hosting.guests import GONE, VISITING, State
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import Participant
from bj.cli.hosting.lobby.reception import why_they_went
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.telling.greeting import greet, introduce, teach
from bj.cli.play.telling.summary import Summary
from bj.cli.play.telling.tally import tally_rows
from bj.cli.terminal.answers import WHAT_TO_TYPE, Command
from bj.game.errors import BadInput, quoted
from bj.game.names import look_of
from bj.game.tournament import TournamentSitting
from bj.game.words import listed


class HostedGame:
    """`on_hosts_seats` is told who sits at the host's keyboard, whenever that changes."""

    def __init__(
        self,
        room: HostedRoom,
        dealer: BlackjackDealer,
        on_hosts_seats: Callable[[list[str]], None],
    ) -> None:
        self.room, self.dealer, self._on_hosts_seats = room, dealer, on_hosts_seats
        self._lobby, self._guests = room.lobby, room.lobby.guests
        self._seats, self._sitting = dealer.seats, dealer.sitting
        self.stage = Stage.NOT_BEGUN
        self._is_ending_told = False
        self._being_summed_up: set[Participant] = set()
        self._note_the_hosts_seats()
        self._seats.count_chips()

    def _note_the_hosts_seats(self) -> None:
        sitting = self._sitting
        people = sitting.people.values() if self.takes_newcomers else sitting.everyone
        self.hosts_names = [name for name in people if not self._guests.called(name)]
        for name in self.hosts_names:
            self._guests.keep_for_the_host(name)
        self._on_hosts_seats(self.hosts_names)

    @property
    def is_over(self) -> bool:
        return self.stage is Stage.OVER

    def begin(self) -> None:
        """Settle who plays. A tournament may refuse."""
        with self.room.opening_the_seats():
            self.update()
            self._seats.begin()
        self.stage = Stage.PLAYING

    # What the lobby asks

    @property
    def takes_newcomers(self) -> bool:
        return self._seats.takes_newcomers

    def has_seat(self, name: str) -> bool:
        return not self.is_over and self._seats.is_seated(name)

    def is_in_play(self, name: str) -> bool:
        broke = (sitter.name for sitter in self._sitting.broke)
        return self.has_seat(name) and name not in broke

    def name_for_a_guest(self, name: str) -> str:
        sitter = self._sitting.sitter_called(name)
        if (sitter and sitter.character) or look_of(name) in map(look_of, self.hosts_names):
            raise BadInput(f"the name {name} is already at the table: type another name")
        return sitter.name if sitter else name

    def describe(self, to: Connection) -> None:
        """A page draws all this from its view."""
        if to.draws_the_view:
            return
        self.dealer.describe(to)
        if not to.is_named:
            to.say(f"{WHAT_TO_TYPE} say TEXT talks to the table.")

    def welcome(self, guest: Participant, to: Connection, *, is_new: bool) -> None:
        ledger, sitting = self._lobby.ledger, self._sitting
        if is_new and guest.state is State.SEATED:  # their seat was kept through a restart
            self._lobby.announce(f"{guest.name} sits down again.")
        elif is_new:
            greet(to, ledger, guest.name, sitting.table.game)
            if not to.draws_the_view:
                self._show_around(guest, to)
        if is_new and guest.state is State.WATCHING and not self._seats.has_a_free_seat:
            self._lobby.announce(f"{guest.name} is watching.")
        if self.room.retell and to in self.room.terminals:
            self.room.retell(to)

    def _show_around(self, guest: Participant, to: Connection) -> None:
        teach(to, self._lobby.ledger, guest.name)
        introduce(to, self._sitting.seated.values())
        if names := self._sitting.names.values():
            to.say(f"At the table: {listed(names)}.")

    def obey(self, command: Command, typist: Connection) -> None:
        if command.word == "tally":
            self._seats.show_tally(typist)
            return
        if command.word == "leave" and not self._seats.is_seated(command.text):
            raise BadInput(f"nobody called {quoted(command.text)} is here: type their whole name")
        if self.is_over or not self.room.seats_are_open:
            raise BadInput(f"anyone here can {command.word} between rounds: type that at a bet")
        self._seats.obey(command, typist)
        if command.word == "join":
            self._guests.keep_for_the_host(command.text)
        self._note_the_hosts_seats()

    def update(self) -> None:
        if not self.is_over:
            self._tell_of_the_ending()
            for guest in self._guests.those(State.SEATED, State.AWAY):
                if not self.has_seat(guest.name):  # they are out of a tournament
                    self._guests.queue(guest)
            # A tournament that goes on may have an unfinished round, which needs all its seats.
            if self.room.seats_are_open and (self.stage is Stage.PLAYING or self.takes_newcomers):
                change_seats(self._lobby, self._seats)
        for guest in self._guests.those(*GONE):
            is_due = not (guest.ending or guest in self._being_summed_up)
            if is_due and not self._has_a_stake(guest.name):
                self._sum_up(guest, why_they_went(guest))

    def _has_a_stake(self, name: str) -> bool:
        """A bet stands in a tournament, even if its owner goes home before the deal."""
        return self.room.has_a_hand(name) or self._sitting.sitter_called(name) in self._sitting.bets

    def _tell_of_the_ending(self) -> None:
        is_ending = self._lobby.quitting is Quitting.AFTER_THIS_ROUND and self.room.retell
        if is_ending and not self._is_ending_told:
            self._is_ending_told = True
            self._lobby.announce("The host is ending the game, once this round is over.")
            self._lobby.host.reply("A second q stops it at once.")

    def view_for(self, participant: Participant) -> GuestView:
        sitting = self._sitting
        rounds = sitting.length if isinstance(sitting, TournamentSitting) else None
        game = GuestView(rules=sitting.table, tournament_rounds=rounds)
        if participant.state is State.NAMING:
            return game
        name = "" if participant.state in VISITING else participant.name
        bets = {sitter.name: bet for sitter, bet in sitting.bets.items()}
        has_a_stake = participant.state in GONE and self._has_a_stake(name)
        notice = notice_for(
            participant, self._lobby, self._seats, self.stage, has_a_stake=has_a_stake
        )
        return game._replace(
            name=name,
            table=self.room.table_for(participant),
            notice=notice,
            away=() if self.is_over else tuple(filter(self.room.is_away, sitting.people.values())),
            have_bet=tuple(bets),
            own_bet=bets.get(name),
            tally=tally_rows(sitting, self._seats.labels),
            last_hand=participant.last_hand,
            is_in_a_game=not self.is_over,
        )

    # The end

    def end(self, why: str, *, with_summaries: bool = True) -> None:
        """Give everyone their ending, as soon as it has been worked out."""
        if self.room.retell:
            why = f"{why} The unfinished round is kept, for when the table opens again."
        else:
            self.room.show_the_seats(self._sitting.view())
        self.stage = Stage.OVER
        self.room.prepare_a_round()
        self._sitting.bets.clear()
        self._lobby.host.questions = []
        self._guests.seat(self._lobby.host)
        self._lobby.clock.is_paused = False
        self._guests.clear_the_seats()
        for guest in self._guests:
            if guest.is_let_in:
                guest.questions, guest.ending = [], None
            if guest.is_let_in and with_summaries:
                self._sum_up(guest, why)
            elif guest.state is State.WAITING or not (with_summaries or guest.ending):
                guest.ending = Ending(why)

    def _sum_up(self, guest: Participant, why: str) -> None:
        had_gone = guest.state in GONE

        def give(summary: Summary | None) -> None:
            self._being_summed_up.discard(guest)
            if had_gone and guest.state in GONE:
                self._lobby.hang_up(guest, Ending(why, summary))
            elif not had_gone and guest.state not in GONE:
                guest.ending = Ending(why, summary)

        self._being_summed_up.add(guest)
        work = partial(self.dealer.summariser(), [guest.name])
        self._lobby.later(work, give, f"The summary for {guest.name}")
