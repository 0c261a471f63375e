"""Hosting an evening: the servers, the host's keyboard and the lobby, put together and run."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

from bj.cli.hosting.connection import Event
from bj.cli.hosting.games.evening import Evening
from bj.cli.hosting.games.next_game import GameOptions
from bj.cli.hosting.lobby.clock import Clock
from bj.cli.hosting.lobby.dispatcher import Dispatcher
from bj.cli.hosting.lobby.lobby import Lobby, WorkDone
from bj.cli.hosting.lobby.views import show
from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting, Tonight
from bj.cli.hosting.terminals import KeyboardConnection
from bj.cli.ledger import ledger_at
from bj.cli.play.running.coaching import load_the_solver_meanwhile
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import screen

_LITTLE_GARBAGE = 5000  # objects


def host_games(
    hosting: Hosting,
    db: str | None,
    wanted: GameOptions,
    earlier: Tonight | None,
    *,
    coach: bool = False,
) -> None:
    """Host games until the table is closed. A restart keeps the link of the `earlier` start."""
    inbox, own = SimpleQueue[Event | WorkDone](), screen()
    with (
        closing(Servers(hosting, inbox.put, earlier)) as servers,
        ledger_at(db, writable=True) as ledger,
        ThreadPoolExecutor(2) as workers,
        suppress(Quit),
    ):
        keyboard = KeyboardConnection(own.ascii, own.plain, own.at_the_door, is_named=True)
        lobby = Lobby(keyboard, ledger, Clock(hosting.clock), inbox, workers)
        evening = Evening(
            Dispatcher(lobby, servers.invite, pages_come_back=bool(earlier)),
            wanted,
            coach=coach,
            hosted_with=hosting.to_store,
            on_hosts_seats=lambda names: servers.tonight(names).save(ledger.location),
        )
        load_the_solver_meanwhile()
        # Start-up is over. From here, garbage is collected little and often, which nobody notices.
        gc.freeze()
        gc.set_threshold(_LITTLE_GARBAGE)
        ledger.notify = partial(_tell_of_a_wait, lobby)
        with servers.running(str(ledger.location)):
            servers.invite(keyboard)
            with keyboard.reporting_to(inbox.put):
                lobby.host_can_be_asked = not keyboard.is_script
                evening.run()


def _tell_of_a_wait(lobby: Lobby, message: str) -> None:
    """The message names the ledger, so it is for the host alone."""
    lobby.host.reply(message)
    for guest in lobby.audience[1:]:
        guest.reply("The table is held up: the host's computer is busy with the record.")
    show(lobby, lobby.everyone)
