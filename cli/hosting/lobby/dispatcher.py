"""The lobby's event loop, which a game turns whenever it waits."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty

from bj.cli.hosting.connection import Connected, Disconnected, Event, Typed, Typing
from bj.cli.hosting.lobby.clock import TICK
from bj.cli.hosting.lobby.input_router import InputRouter
from bj.cli.hosting.lobby.lobby import Lobby, WorkDone
from bj.cli.hosting.lobby.reception import Reception
from bj.cli.hosting.lobby.timeouts import run_the_clocks
from bj.cli.hosting.lobby.views import show
from bj.cli.terminal.screen import Screen


class Dispatcher:
    """It hands each event to the reception or the input router, and runs the clocks."""

    def __init__(
        self, lobby: Lobby, invite: Callable[[Screen], None], *, pages_come_back: bool = False
    ) -> None:
        self.lobby = lobby
        self.reception = Reception(lobby, pages_come_back=pages_come_back)
        self._router = InputRouter(lobby, self.reception, invite)

    def listen(self, most_seconds: float = TICK) -> None:
        """Show everyone how things stand, and then hear one line, or whatever happens next."""
        lobby = self.lobby
        if lobby.inbox.empty():
            show(lobby, lobby.everyone)
        if speaker := next(filter(self._router.is_ready_for, lobby.everyone), None):
            show(lobby, [speaker])  # a script's question comes before its answer
            self._router.hear(speaker, speaker.unheard.popleft())
        else:
            with suppress(Empty):
                self._dispatch(lobby.inbox.get(timeout=min(most_seconds, TICK)))
        lobby.clock.tick()
        if lobby.inbox.empty() and not any(map(self._router.is_ready_for, lobby.everyone)):
            self.reception.end_probes()
            run_the_clocks(lobby)  # only now, since an answer that has arrived is in time
        lobby.game.update()

    def _dispatch(self, event: Event | WorkDone) -> None:
        if isinstance(event, WorkDone):
            self.lobby.finish(event)
            return
        participant = self.lobby.at(event.connection)
        match event:
            case Connected(connection):
                self.reception.connect(connection)
            case Disconnected() if participant:
                self.reception.disconnect(participant)
            case Typing() if participant:
                self.lobby.bring_back(participant)
                if participant.open_question:
                    participant.open_question.is_typing = True
            case Typed() if participant:
                participant.unheard.append(event)
