"""An evening: one hosted game after another, in the same lobby."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bj.cli.hosting.connection import Ending
from bj.cli.hosting.games.first_deal import wait_for_the_host
from bj.cli.hosting.games.game import HostedGame
from bj.cli.hosting.games.next_game import GameOptions, NextGame
from bj.cli.hosting.games.notices import Stage
from bj.cli.hosting.games.open_bets import OpenBets
from bj.cli.hosting.games.room import HostedRoom
from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.lobby.dispatcher import Dispatcher
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.play.starting.start_table import TableOptions, start_table
from bj.cli.play.starting.start_tournament import start_tournament
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.prompts import Quit
from bj.db.store.location import LedgerError
from bj.game.errors import BadInput
from bj.game.words import capitalised

_CLOSED = "The host has closed the table."
_HOST_ENDED_IT = "The host has ended the game."


class Evening:
    """Making one starts its first game, which may ask questions at the host's own keyboard."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        wanted: GameOptions,
        *,
        coach: bool,
        hosted_with: str,
        on_hosts_seats: Callable[[list[str]], None],
    ) -> None:
        self._dispatcher, self._lobby = dispatcher, dispatcher.lobby
        self._coach, self._hosted_with, self._on_hosts_seats = coach, hosted_with, on_hosts_seats
        self._next_game = NextGame()
        self._is_one_game = isinstance(wanted, TableOptions) and bool(wanted.rounds)
        self._start(wanted)

    def _start(self, wanted: GameOptions) -> None:
        room = HostedRoom(self._dispatcher, self._hosted_with)
        setup, open_bets = GameSetup(self._lobby.ledger, room, self._coach), partial(OpenBets, room)
        if isinstance(wanted, TableOptions):
            dealer = start_table(replace(setup, count=wanted.count), wanted, open_bets)
        else:
            dealer = start_tournament(setup, wanted, open_bets)
        self._next_game.note(wanted, dealer.sitting)
        self._lobby.game = self._game = HostedGame(room, dealer, self._on_hosts_seats)

    def run(self) -> None:
        """Play until the host closes the table. However that happens, every guest is told."""
        try:
            if self._play() and not self._is_one_game:
                self._play_more_games()
        except LedgerError:
            why = "The game has stopped: the host's computer can't store the rounds."
            self._game.end(why, with_summaries=False)
            raise
        finally:
            self._close()

    def _play_more_games(self) -> None:
        lobby = self._lobby
        while lobby.host_can_be_asked and lobby.quitting is not Quitting.AT_ONCE:
            if not (wanted := self._next_game.ask(self._game, self._dispatcher.listen)):
                lobby.announce(_CLOSED)
                return
            self._start_the_next(wanted)
            self._play()

    def _play(self) -> bool:
        """Play the game that has been started. Returns whether the host ever began it."""
        game = self._game
        with suppress(Quit):
            wait_for_the_host(game)
        if has_begun := game.stage is Stage.PLAYING:
            game.dealer.play()
        game.end("The game is over." if self._lobby.quitting is Quitting.NO else _HOST_ENDED_IT)
        if self._lobby.quitting is not Quitting.AT_ONCE:
            self._lobby.quitting = Quitting.NO
        self._wait_for_summaries()
        return has_begun

    def _wait_for_summaries(self) -> None:
        self._game.update()
        while self._lobby.jobs_running:
            self._dispatcher.listen()

    def _close(self) -> None:
        lobby = self._lobby
        if not self._game.is_over:
            self._game.end(_HOST_ENDED_IT)
        self._wait_for_summaries()
        for guest in lobby.guests:
            if guest.state not in GONE or guest.connection:
                lobby.hang_up(guest, guest.ending or Ending(_CLOSED))

    def _start_the_next(self, wanted: GameOptions) -> None:
        """The host has just said so, so it begins at once if it can."""
        self._lobby.keyboard.start_a_game()
        self._start(wanted)
        for guest in self._lobby.guests:
            if guest.connection and guest.state is not State.NAMING:
                guest.connection.start_a_game()
                self._game.describe(guest.connection)
        try:
            self._game.begin()
        except BadInput as error:
            self._lobby.host.reply(f"{capitalised(str(error))}.")
