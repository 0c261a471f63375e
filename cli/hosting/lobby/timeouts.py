"""Whose clock is running, and what happens when it runs out."""

from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.lobby.clock import USUAL_SECONDS, WARNING_SECONDS
from bj.cli.hosting.lobby.lobby import Lobby, Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion, Participant


def is_alone(lobby: Lobby, participant: Participant) -> bool:
    """Whether nobody else is held up while they think."""
    if not participant.is_connected and has_onlookers(lobby):
        return False
    return not any(_is_held_up(lobby, one) for one in lobby.everyone if one is not participant)


def has_onlookers(lobby: Lobby) -> bool:
    """Whether anyone who has no seat is waiting for one, or for the next game."""
    hosts = lobby.game.hosts_names
    host_is_out = bool(hosts) and not any(map(lobby.game.has_seat, hosts))
    return host_is_out or any(one.is_connected for one in lobby.guests.those(State.WATCHING))


def _is_held_up(lobby: Lobby, other: Participant) -> bool:
    if other is lobby.host:
        is_playing = any(map(lobby.game.is_in_play, lobby.game.hosts_names))
        return lobby.quitting is not Quitting.NO or (is_playing and other.state is State.SEATED)
    if other.state is State.WATCHING:
        return lobby.game.takes_newcomers
    if other.state is State.SEATED:
        return lobby.game.is_in_play(other.name)
    return other.state in GONE and not other.has_left  # their summary waits for the round


def seconds_left(lobby: Lobby, participant: Participant) -> float | None:
    """Even with no clock, the table doesn't wait for ever on a dropped connection."""
    if not (open_question := participant.open_question) or open_question.since is None:
        return None
    if not lobby.is_waited_for(participant) or is_alone(lobby, participant):
        return None
    if participant.is_connected and not open_question.holds_up_the_table:
        return None
    limit = lobby.clock.limit or (0 if participant.is_connected else USUAL_SECONDS)
    return open_question.seconds_left(lobby.clock.playing_time, limit)


def run_the_clocks(lobby: Lobby) -> None:
    for participant in lobby.everyone:
        open_question = participant.open_question
        if open_question and open_question.since is not None:
            _run_the_clock(lobby, participant, open_question)


def _run_the_clock(lobby: Lobby, participant: Participant, open_question: OpenQuestion) -> None:
    left = seconds_left(lobby, participant)
    if left is None:
        if lobby.is_waited_for(participant):  # theirs starts afresh when there is one again
            open_question.since = lobby.clock.playing_time
    elif left <= 0 and open_question.was_asked_late:
        open_question.holds_up_the_table, open_question.since = False, None
    elif left <= 0:
        participant.time_out()
        participant.may_have_missed_it = True
        name = open_question.question.who or "The host"
        lobby.announce(f"{name} has run out of time, and is away.")
    elif left <= WARNING_SECONDS and not open_question.is_warned:
        open_question.is_warned = True
        participant.bells += 1
