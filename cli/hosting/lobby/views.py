"""What each person is shown: the game's part of their view, and the lobby's."""

import math
from collections.abc import Collection

from bj.cli.hosting.connection import GuestView
from bj.cli.hosting.guests import State
from bj.cli.hosting.lobby.clock import WARNING_SECONDS
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.lobby.participant import Participant
from bj.cli.hosting.lobby.timeouts import seconds_left


def show(lobby: Lobby, participants: Collection[Participant]) -> None:
    clocks = {one: seconds_left(lobby, one) for one in lobby.everyone if _is_awaited(one)}
    for participant in participants:
        if participant.connection:
            participant.connection.show(_view_for(lobby, participant, clocks))


def _is_awaited(participant: Participant) -> bool:
    open_question = participant.open_question
    is_open = bool(open_question and open_question.holds_up_the_table)
    return is_open and participant.state in (State.SEATED, State.WATCHING)


def _view_for(
    lobby: Lobby, participant: Participant, clocks: dict[Participant, float | None]
) -> GuestView:
    view, open_question = lobby.game.view_for(participant), participant.open_question
    running = [clocks.get(participant)] if open_question else clocks.values()
    left = min((math.ceil(seconds) for seconds in running if seconds), default=0)
    awaited = (one.questions[0].question.who or "the host" for one in clocks)
    return view._replace(
        state=participant.state,
        question=open_question.question if open_question else None,
        hint=open_question.hint if open_question else None,
        waiting_for=tuple(awaited) if view.table else (),
        clock=lobby.clock.limit,
        seconds_left=left if view.table and 0 < left <= WARNING_SECONDS else None,
        is_paused=lobby.clock.is_paused,
        bells=participant.bells,
        missed_hand=participant.last_hand if participant.may_have_missed_it else None,
        ending=participant.ending,
    )
