"""Matching a game's seats to the lobby's guests."""

from bj.cli.hosting.connection import Ending, Topic
from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.lobby.participant import Participant
from bj.cli.play.running.seats import Seats
from bj.game.errors import BadInput
from bj.game.words import capitalised


def change_seats(lobby: Lobby, seats: Seats) -> None:
    """Between rounds, free the seats of those who have gone, and seat those who wait."""
    for guest in lobby.guests.those(*GONE):
        # Someone who only goes home stays in a tournament, and may come back to it.
        if seats.is_seated(guest.name) and (seats.takes_newcomers or guest.state is State.REMOVED):
            seats.remove(guest.name)
    for guest in lobby.guests.those(State.WATCHING) if seats.takes_newcomers else ():
        if not (seats.has_a_free_seat or _free_a_seat(lobby, seats, guest)):
            return
        try:
            seats.seat_guest(guest.name)
            lobby.guests.seat(guest)
        except BadInput as error:
            lobby.guests.go_home(guest)
            lobby.hang_up(guest, Ending(f"{capitalised(str(error))}."))


def _free_a_seat(lobby: Lobby, seats: Seats, watcher: Participant) -> bool:
    if not (owner := lobby.guests.give_up_a_seat()):
        return False
    seats.remove(owner.name)
    words = f"You were away for a whole round, so {watcher.name} has your seat."
    lobby.send([owner], Topic.PRIVATE, words)
    return True
