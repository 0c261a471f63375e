"""An evening: one hosted game after another, in the same lobby."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bj.cli.hosting.connection import Ending
from bj.cli.hosting.games.game import HostedGame
from bj.cli.hosting.games.open_bets import OpenBets
from bj.cli.hosting.games.room import HostedRoom
from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.lobby.dispatcher import Dispatcher
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion
from bj.cli.play.starting.start_table import TableOptions, start_table
from bj.cli.play.starting.start_tournament import TournamentOptions, start_tournament
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.prompts import Question, Quit
from bj.db.store.location import LedgerError
from bj.game.errors import BadInput, quoted
from bj.game.games import only_blackjack
from bj.game.words import capitalised, squeezed

GameOptions = TableOptions | TournamentOptions

_NEXT_GAME_HELP = (
    "Enter: the same again. table: a game at a table. tournament: a tournament.",
    "Everyone who is here plays on, with no need to scan again.",
)
_CLOSED = "The host has closed the table."
_HOST_ENDED_IT = "The host has ended the game."


class Evening:
    """Making one starts its first game, which may ask questions at the host's own keyboard."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        wanted: GameOptions,
        *,
        coach: bool = False,
        hosted_with: str = "{}",
        on_hosts_seats: Callable[[list[str]], None] = lambda names: None,
    ) -> None:
        self._dispatcher, self._lobby = dispatcher, dispatcher.lobby
        self._coach, self._hosted_with, self._on_hosts_seats = coach, hosted_with, on_hosts_seats
        self._last_table: TableOptions | None = None
        self._last_tournament: TournamentOptions | None = None
        self._start(wanted)

    def _start(self, wanted: GameOptions) -> None:
        room = HostedRoom(self._dispatcher, self._hosted_with)
        setup, open_bets = GameSetup(self._lobby.ledger, room, self._coach), partial(OpenBets, room)
        if isinstance(wanted, TableOptions):
            self._last_table = wanted
            dealer = start_table(replace(setup, count=wanted.count), wanted, open_bets)
        else:
            dealer = start_tournament(setup, wanted, open_bets)
            rules, rounds = only_blackjack(dealer.sitting.table, "--host"), dealer.sitting.length
            self._last_tournament = replace(wanted, rules=rules, rounds=rounds, resume=False)
        self._wanted = wanted
        self._lobby.game = self._game = HostedGame(room, dealer, self._on_hosts_seats)

    def run(self) -> None:
        """Play until the host closes the table. However that happens, every guest is told."""
        try:
            self._play()
            has_begun = self._game.has_begun
            while has_begun and (wanted := self._ask_for_the_next_game()):
                self._start_the_next(wanted)
                self._play()
        except LedgerError:
            why = "The game has stopped: the host's computer can't store the rounds."
            self._game.end(why, with_summaries=False)
            raise
        finally:
            self._close()

    def _play(self) -> None:
        game = self._game
        with suppress(Quit):
            game.wait_for_the_host()
        if game.has_begun:
            game.dealer.play()
        game.end("The game is over." if self._lobby.quitting is Quitting.NO else _HOST_ENDED_IT)
        if self._lobby.quitting is not Quitting.AT_ONCE:
            self._lobby.quitting = Quitting.NO
        self._wait_for_summaries()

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

    # The next game

    def _ask_for_the_next_game(self) -> GameOptions | None:
        lobby, host = self._lobby, self._lobby.host
        if isinstance(self._wanted, TableOptions) and self._wanted.rounds:
            return None
        chosen: list[GameOptions | None] = []
        question = Question("", self._read_the_next_game, _NEXT_GAME_HELP)
        while not chosen and lobby.quitting is Quitting.NO and lobby.host_can_be_asked:
            choices = "Enter: the same again. Or table, tournament or q"
            prompt = f"{lobby.who_is_not_connected()}Next game? ({choices}): "
            if prompt != question.prompt:
                question = replace(question, prompt=prompt)
                host.questions = [OpenQuestion(question, chosen.append)]
            self._dispatcher.listen()
        host.questions = []
        if not (wanted := next(iter(chosen), None)) and question.prompt:
            lobby.announce(_CLOSED)
        return wanted

    def _read_the_next_game(self, answer: str) -> GameOptions | None:
        same = "table" if isinstance(self._wanted, TableOptions) else "tournament"
        word = squeezed(answer)
        word = same if word in ("", "y", "yes", "same", "again") else word
        if word in ("n", "no"):
            return None
        if word not in ("table", "tournament"):
            raise BadInput(
                f"{quoted(answer)} is not a game: press Enter, or type table, tournament or q"
            )
        return self._next_table() if word == "table" else self._next_tournament()

    def _next_table(self) -> TableOptions:
        """As the last table was or, if there was none, by the tournament's rules."""
        rules, names = (
            only_blackjack(self._game.dealer.sitting.table, "--host"),
            self._game.hosts_names,
        )
        last = self._last_table or TableOptions(rules, is_hosted=True, is_interactive=True)
        return replace(
            last,
            names=names,
            players=len(names),
            computers=self._computers(),
            seed=_next_seed(last.seed),
            last=None,
            names_are_settled=True,
        ).checked()

    def _next_tournament(self) -> TournamentOptions:
        """As the last one was or, if there was none, by the table's rules if those have bets."""
        sitting, names = self._game.dealer.sitting, self._game.hosts_names
        rules = only_blackjack(sitting.table, "--host")
        last = self._last_tournament or TournamentOptions(
            rules=rules if rules.bets else None, is_hosted=True
        )
        wanted = replace(
            last,
            names=names,
            has_no_seat=not names,
            computers=self._computers(),
            seed=_next_seed(last.seed),
            names_are_settled=True,
        )
        wanted.check()
        return wanted

    def _computers(self) -> int:
        sitting = self._game.dealer.sitting
        stayed = sitting.seated.values() if self._game.takes_newcomers else sitting.sitters
        return sum(bool(sitter.character) for sitter in stayed)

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


def _next_seed(seed: int | None) -> int | None:
    """A seeded evening is the same each time, but no two of its games are."""
    return None if seed is None else seed + 1
