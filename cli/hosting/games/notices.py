"""The sentence that tells someone why they are not playing just now."""

from enum import Enum, auto

from bj.cli.hosting.guests import State
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.lobby.participant import Participant
from bj.cli.hosting.lobby.reception import why_they_went
from bj.cli.play.running.seats import Seats


class Stage(Enum):
    """How far a game has come."""

    NOT_BEGUN = auto()
    PLAYING = auto()
    OVER = auto()


def notice_for(
    guest: Participant, lobby: Lobby, seats: Seats, stage: Stage, *, has_a_stake: bool
) -> str:
    match guest.state:
        case State.WAITING if guest.probe_ends_at is not None:
            return f"{guest.name} is at the table. Checking that they are still there..."
        case State.WAITING if lobby.guests.was_removed(guest):
            return "You were removed tonight, so the host is asked to let you in."
        case State.WAITING:
            return f"The name {guest.name} is in use here, so the host is asked to let you in."
        case State.HOME | State.REMOVED:
            hand = "The chart finishes your hand, and its result counts."
            return f"{why_they_went(guest)} {hand}" if has_a_stake else ""
        case _ if stage is Stage.OVER:
            return "The host is choosing the next game."
        case _ if lobby.clock.is_paused:
            return "The host has paused the game."
        case State.AWAY:
            return "You are away."
        case State.UNSEATED:
            return "You are away, and have no seat."
        case State.WATCHING:
            return _why_they_watch(guest, seats)
    return "Waiting for the host to deal." if stage is Stage.NOT_BEGUN else ""


def _why_they_watch(guest: Participant, seats: Seats) -> str:
    if not seats.takes_newcomers:
        was_in_it = guest.name in seats.sitting.everyone
        return f"{'You are out' if was_in_it else 'It has begun'}, so you watch, and can talk."
    if seats.has_a_free_seat:
        return "You sit down when this round ends."
    most = seats.sitting.table.max_seats
    return f"All {most} seats are taken, so you watch, and get the next that is free."
