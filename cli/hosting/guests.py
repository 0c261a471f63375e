"""The states of a hosted evening's guests, and every change between them.

It needs no socket, ledger or clock. Being connected is no state, so losing a connection changes
none.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from bj.game.errors import BadInput, quoted
from bj.game.names import look_of
from bj.game.words import listed

C = TypeVar("C")  # a connection, of which nothing is needed here

_MOST_WAITING = 64  # requests that are kept for browsers that are not connected


class State(Enum):
    NAMING = auto()  # giving a name
    WAITING = auto()  # for the host to let them in
    WATCHING = auto()  # in the queue for a seat
    SEATED = auto()
    AWAY = auto()  # they keep their seat, and nobody waits for them
    UNSEATED = auto()  # away, and with no seat: a watcher has taken it
    HOME = auto()
    REMOVED = auto()


VISITING = (State.NAMING, State.WAITING)
ABSENT = (State.AWAY, State.UNSEATED)
GONE = (State.HOME, State.REMOVED)


class Origin(NamedTuple):
    """Where a connection comes from: a browser, by the hash of its cookie, or an `ssh` address."""

    browser: str | None = None
    address: str | None = None


UNKNOWN = Origin()


class Verdict(Enum):
    """The answer to a request for a name."""

    LET_IN = auto()
    PROBE = auto()  # it is theirs only if the owner's connection turns out to be dead
    ASK_THE_HOST = auto()


@dataclass(eq=False)
class Guest(Generic[C]):
    """A visitor's `name` is only the one that they ask for. A guest's is their own."""

    origin: Origin = UNKNOWN  # of their latest connection
    state: State = State.NAMING
    name: str = ""
    connection: C | None = None
    origins: set[Origin] = field(default_factory=set)  # that get their name back unasked
    rounds_away: int = 0

    @property
    def is_connected(self) -> bool:
        return self.connection is not None

    @property
    def is_let_in(self) -> bool:
        """Whether they have been given their name, and have not gone."""
        return self.state not in (*VISITING, *GONE)

    def time_out(self) -> None:
        """A watcher is only asked about a hand of theirs in a round that was left."""
        self.state = State.AWAY if self.state is State.SEATED else State.UNSEATED


G = TypeVar("G", bound=Guest[Any])


class Guests(Generic[G]):
    """Everyone but the host. They are kept in the order of the queue for a seat."""

    def __init__(self) -> None:
        self._all: list[G] = []
        self._names_had: set[str] = set()  # by anyone since this `bj` started, as they look
        self._removed_from: set[Origin] = set()

    def __iter__(self) -> Iterator[G]:
        return iter(list(self._all))

    def those(self, *states: State) -> list[G]:
        return [guest for guest in self._all if guest.state in states]

    def called(self, name: str) -> G | None:
        """The guest who owns a name, even if they have gone."""
        owners = (guest for guest in self._all if guest.state not in VISITING)
        return next((guest for guest in owners if look_of(guest.name) == look_of(name)), None)

    def asking_for(self, name: str) -> list[G]:
        """In the order in which they came, but with the disconnected and the removed last."""
        asking = (one for one in self.those(State.WAITING) if look_of(one.name) == look_of(name))
        return sorted(asking, key=lambda one: (self.was_removed(one), not one.is_connected))

    def at_browser(self, origin: Origin) -> list[G]:
        """Whoever has used this browser tonight. An address may be several people's."""
        theirs = (one for one in self._all if origin == one.origin or origin in one.origins)
        return list(theirs) if origin.browser else []

    def was_removed(self, visitor: G) -> bool:
        """Whether they come from where a removed guest did. A shared address needs the name too."""
        owner = self.called(visitor.name)
        is_its_owner = owner and owner.state is State.REMOVED and owner.origin == visitor.origin
        return visitor.origin in self._removed_from or bool(is_its_owner)

    # Coming

    def arrive(self, visitor: G) -> None:
        self._all.append(visitor)

    def expect(self, guest: G) -> None:
        """Keep a seat for someone from before a restart. Nobody has had their name yet."""
        guest.state = State.SEATED
        self._all.append(guest)

    def keep_for_the_host(self, name: str) -> None:
        """Someone at the host's keyboard has this name, which was free or a gone guest's."""
        self._names_had.add(look_of(name))
        if (owner := self.called(name)) and not owner.is_let_in:
            self._all.remove(owner)

    def ask_for(self, visitor: G, name: str, *, has_record: bool, is_theirs: bool) -> Verdict:
        """The ledger says whether the name has a record, and whether that is this browser's."""
        visitor.state, visitor.name, owner = State.WAITING, name, self.called(name)
        if self.was_removed(visitor) or (owner and owner.state is State.REMOVED):
            return Verdict.ASK_THE_HOST
        if owner and visitor.origin in owner.origins:
            is_in_use = owner.is_connected and owner.is_let_in and visitor.origin.address
            return Verdict.PROBE if is_in_use else Verdict.LET_IN
        is_taken = owner or has_record or look_of(name) in self._names_had
        return Verdict.ASK_THE_HOST if is_taken and not is_theirs else Verdict.LET_IN

    def first_to_let_in(self, name: str) -> G:
        """Whom the host's `let NAME` means."""
        if not (asking := self.asking_for(name)):
            others = dict.fromkeys(visitor.name for visitor in self.those(State.WAITING))
            way_out = f": name {listed(others, 'or')}" if others else ""
            raise BadInput(f"nobody called {quoted(name)} is waiting to be let in{way_out}")
        if (owner := self.called(name)) and owner.is_connected and owner.is_let_in:
            raise BadInput(
                f"{owner.name} is connected, so that is someone else: have them type another name"
            )
        return asking[0]

    def names_for_the_first_enter(self) -> list[str]:
        """Those that are asked for, and that nobody has had since this `bj` started."""
        asking = (one for one in self.those(State.WAITING) if not self.was_removed(one))
        names = {look_of(visitor.name): visitor.name for visitor in asking}
        return [name for look, name in names.items() if look not in self._names_had]

    def let_in(self, visitor: G, name: str, *, has_seat: bool) -> G:
        """Give a visitor a name, as it is spelled here, and return the guest whom they become."""
        guest = self.called(name) or visitor
        for other in self.at_browser(visitor.origin):
            other.origins.discard(visitor.origin)
            other.origin = visitor.origin if other is visitor else UNKNOWN
        if guest is not visitor:
            self._all.remove(visitor)
        guest.name, guest.origin, guest.connection = name, visitor.origin, visitor.connection
        guest.origins |= {visitor.origin} - {UNKNOWN}
        self._names_had.add(look_of(name))
        self._removed_from.discard(visitor.origin)
        if has_seat and not guest.is_let_in:
            self.seat(guest)
        elif not guest.is_let_in:
            self.queue(guest)
        return guest

    def refuse(self, visitor: G) -> None:
        visitor.state, visitor.name = State.NAMING, ""
        if not visitor.is_connected:
            self._all.remove(visitor)

    def disconnect(self, guest: G) -> None:
        """Only a visitor who could not be known again is forgotten."""
        guest.connection = None
        is_kept = guest.state is State.WAITING and guest.origin.browser
        if guest.state in VISITING and not is_kept:
            self._all.remove(guest)
        kept = [one for one in self.those(State.WAITING) if not one.is_connected]
        if len(kept) > _MOST_WAITING:
            self._all.remove(kept[0])

    # Seats

    def seat(self, guest: G) -> None:
        guest.state, guest.rounds_away = State.SEATED, 0

    def queue(self, guest: G) -> None:
        """Put someone last in the queue for a seat."""
        guest.state = State.WATCHING
        self._all.remove(guest)
        self._all.append(guest)

    def bring_back(self, guest: G) -> None:
        """Someone who was absent has given a sign of life."""
        guest.rounds_away = 0
        if guest.state is State.AWAY:
            self.seat(guest)
        elif guest.state is State.UNSEATED:
            self.queue(guest)

    def count_a_round(self) -> None:
        """Bets have closed, and whoever is away misses the whole of that round."""
        for guest in self.those(State.AWAY):
            guest.rounds_away += 1

    def give_up_a_seat(self) -> G | None:
        """Unseat whoever has been away longest, if that is for a whole round."""
        guest = max(self.those(State.AWAY), key=lambda one: one.rounds_away, default=None)
        if not (guest and guest.rounds_away):
            return None
        guest.state = State.UNSEATED
        return guest

    def clear_the_seats(self) -> None:
        """A game has ended. Its players are first for the next, and whoever was away is last."""
        in_order = (State.SEATED, State.WATCHING, State.AWAY, State.UNSEATED)
        for guest in [guest for state in in_order for guest in self.those(state)]:
            self.queue(guest)

    # Going

    def go_home(self, guest: G) -> None:
        if guest.state in VISITING:
            self._all.remove(guest)
        guest.state = State.HOME

    def remove(self, guest: G) -> None:
        """From now on they wait for the host under any name, unless they share their address."""
        others = (other for other in self._all if other is not guest and other.is_let_in)
        shared = {origin for other in others for origin in other.origins}
        self._removed_from |= {guest.origin, *guest.origins} - shared - {UNKNOWN}
        self.go_home(guest)
        guest.state, guest.origins = State.REMOVED, set()
