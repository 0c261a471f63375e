"""Who is who: the identifiers that show it, and the one rule for files and tokens from elsewhere.

Rounds that are already here keep their player. Then a known identifier finds its player. Otherwise
a new name makes a player, and a name in use is asked about. With nobody to ask, an unknown id or
sender is refused, and a file or a token that has neither goes by its name.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from enum import StrEnum
from itertools import chain, count
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from bj.db.models import IdentifierRow, PlayerRow
from bj.db.recording.players import Player, all_players, player_called
from bj.game.errors import BadInput
from bj.game.names import MAX_LENGTH, name_key
from bj.game.words import listed


class Identifier(StrEnum):
    """The kinds of identifier. A player's own `player_id` is one too, which `players` holds."""

    PLAYER_ID = "player id"  # of someone who was merged into them
    CONFIRMED_ID = "confirmed id"  # theirs in another ledger
    SENDER = "sender"  # of their tokens
    BROWSER = "browser"  # the hash of the cookie of a guest's page
    CONFIRMED_NAME = "confirmed name"  # of a file or a token that had nothing but a name
    FORMER_NAME = "former name"  # the only kind that several players may share


class Claim(NamedTuple):
    """Who a file or a token says that somebody is."""

    name: str
    player_id: str | None = None
    senders: tuple[str, ...] = ()  # a token's, or those of a file's challenges

    @property
    def has_an_id(self) -> bool:
        """Whether it has more than a name. Those from older releases don't."""
        return bool(self.player_id or self.senders)


class Identity(NamedTuple):
    """Whom a claim means here, and whether a person said so."""

    name: str
    is_confirmed: bool = False


class Namesake(BadInput):
    """Only a person can tell whether a claim means the player who has its name here."""


# Given a name, the players here whom it may mean, and a name that is free, it returns one here.
Ask = Callable[[str, list[str], str], str]


def the_same_person(_name: str, likely: list[str], _free: str) -> str:
    """The `Ask` that `--yes` stands for. It can't choose between several players."""
    if likely[1:]:
        raise BadInput(f"it could be from {listed(likely, 'or')}: say which, with --as NAME")
    return likely[0]


def add_identifier(connection: Connection, kind: str, value: str, player_id: int) -> None:
    """Give a player an identifier, which is taken from anyone else unless it is a former name."""
    held = delete(IdentifierRow).where(IdentifierRow.kind == kind, IdentifierRow.value == value)
    connection.execute(
        held.filter_by(player_id=player_id) if kind == Identifier.FORMER_NAME else held
    )
    connection.execute(
        insert(IdentifierRow), {"kind": kind, "value": value, "player_id": player_id}
    )


def remove_identifiers(connection: Connection, kind: Identifier, values: Collection[str]) -> None:
    theirs = IdentifierRow.kind == kind, IdentifierRow.value.in_(values)
    connection.execute(delete(IdentifierRow).where(*theirs))


def name_identified_by(connection: Connection, kind: Identifier, value: str) -> str | None:
    names = select(PlayerRow.name).join(IdentifierRow)
    return connection.scalar(names.where(IdentifierRow.kind == kind, IdentifierRow.value == value))


class Roster:
    """The ledger's players and identifiers, with those that `learn` adds and `save` stores."""

    def __init__(self, connection: Connection) -> None:
        self.players = all_players(connection)
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)  # by kind and value
        self._learned: list[tuple[Identifier, str, str]] = []
        name_of = {player.id: player.name for player in self.players.values()}
        for row in connection.execute(select(IdentifierRow).order_by(IdentifierRow.player_id)):
            self._names[row.kind, row.value].append(name_of[row.player_id])
        for player in self.players.values():
            self._names[Identifier.PLAYER_ID, player.uuid] = [player.name]

    def with_id(self, player_id: str | None) -> str | None:
        own = self._having(Identifier.PLAYER_ID, player_id)
        return own or self._having(Identifier.CONFIRMED_ID, player_id)

    def going_by(self, name: str) -> list[str]:
        """The player of that name, and those who used to have it."""
        holder = player_called(self.players, name)
        former = self._names[Identifier.FORMER_NAME, name_key(name)]
        return list(dict.fromkeys([holder.name, *former] if holder else former))

    def identify(self, claim: Claim, ask: Ask | None, others: Collection[str] = ()) -> Identity:
        """Apply the rule. `others` are players here who are known to be somebody else."""
        if name := self.with_id(claim.player_id):
            return Identity(name)
        if claim.has_an_id:
            name = self._having(Identifier.SENDER, *claim.senders)
        else:
            name = self._having(Identifier.CONFIRMED_NAME, name_key(claim.name))
        if name and name not in others:
            return Identity(name)
        holder = player_called(self.players, claim.name)
        if not holder or holder.name in others:
            return Identity(self.free_name(claim.name))
        if ask:
            answer = ask(claim.name, [holder.name], self.free_name(claim.name))
            return Identity(answer, is_confirmed=True)
        if claim.has_an_id:
            raise Namesake(
                f"it may be from another {holder.name}: add --yes if that is the same person, "
                "or --as NAME if not"
            )
        return Identity(holder.name)

    def free_name(self, name: str) -> str:
        numbered = (f"{name[: MAX_LENGTH - 4]} {number}" for number in count(2))
        return next(free for free in chain([name], numbered) if name_key(free) not in self.players)

    def learn(self, claim: Claim, identity: Identity, *, by_name: bool) -> str:
        """Take a claim for this player's from now on, and return their name as it is spelled here.

        It is known `by_name` if it comes from a release that gave such a file or token no id.
        """
        is_new = name_key(identity.name) not in self.players
        name = self.players.setdefault(name_key(identity.name), Player(0, identity.name)).name
        if claim.player_id and is_new:
            self._names[Identifier.PLAYER_ID, claim.player_id] = [name]
        elif claim.player_id and not self.with_id(claim.player_id):
            self._add(Identifier.CONFIRMED_ID, claim.player_id, name)
        takes_from_others = identity.is_confirmed and not by_name
        for sender in claim.senders:
            if takes_from_others or not self._names[Identifier.SENDER, sender]:
                self._add(Identifier.SENDER, sender, name)
        if identity.is_confirmed and by_name:
            self._add(Identifier.CONFIRMED_NAME, name_key(claim.name), name)
        if name_key(claim.name) != name_key(name):
            self._add(Identifier.FORMER_NAME, name_key(claim.name), name)
        return name

    def save(self, connection: Connection) -> None:
        """Store the new identifiers, once their players are in the ledger."""
        players = all_players(connection)
        for kind, value, name in self._learned:
            if player := players.get(name_key(name)):
                add_identifier(connection, kind, value, player.id)

    def _having(self, kind: Identifier, *values: str | None) -> str | None:
        return next((name for value in values if value for name in self._names[kind, value]), None)

    def _add(self, kind: Identifier, value: str, name: str) -> None:
        if name not in (holders := self._names[kind, value]):
            self._names[kind, value] = (
                [*holders, name] if kind is Identifier.FORMER_NAME else [name]
            )
            self._learned.append((kind, value, name))
