"""Who is who: the marks that show it, and the one rule for files and tokens from elsewhere.

Rounds that are already here keep their player. Then a known mark finds its player. Otherwise a new
name makes a player, and a name in use is asked about. With nobody to ask, it is taken for the same
person, and nothing is learned from that.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from enum import Enum, StrEnum, auto
from itertools import chain, count
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from bj.db.models import IdentifierRow, PlayerRow
from bj.db.recording.players import Player, all_players, player_called
from bj.game.names import MAX_LENGTH, name_key


class Identifier(StrEnum):
    """The kinds of mark. A player's own `player_id` is one too, which `players` holds."""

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
    senders: tuple[str, ...] = ()


class Basis(Enum):
    """What an identification rests on."""

    MARK = auto()
    NEW_NAME = auto()
    ANSWER = auto()
    GUESS = auto()


# Given a name, the players here whom it may mean, and a name that is free, it returns one here.
Ask = Callable[[str, list[str], str], str]


def add_identifier(connection: Connection, kind: str, value: str, player_id: int) -> None:
    """Give a player a mark, which is taken from anyone else unless it is a former name."""
    held = delete(IdentifierRow).where(IdentifierRow.kind == kind, IdentifierRow.value == value)
    connection.execute(
        held.filter_by(player_id=player_id) if kind == Identifier.FORMER_NAME else held
    )
    connection.execute(
        insert(IdentifierRow), {"kind": kind, "value": value, "player_id": player_id}
    )


def name_identified_by(connection: Connection, kind: Identifier, value: str) -> str | None:
    marked = select(PlayerRow.name).join(IdentifierRow)
    return connection.scalar(marked.where(IdentifierRow.kind == kind, IdentifierRow.value == value))


class Roster:
    """The ledger's players and marks, with those that `learn` has added and `save` will store."""

    def __init__(self, connection: Connection) -> None:
        self.players = all_players(connection)
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)  # by kind and value
        self._learned: list[tuple[Identifier, str, str]] = []
        name_of = {player.id: player.name for player in self.players.values()}
        for mark in connection.execute(select(IdentifierRow).order_by(IdentifierRow.player_id)):
            self._names[mark.kind, mark.value].append(name_of[mark.player_id])
        for player in self.players.values():
            self._names[Identifier.PLAYER_ID, player.uuid] = [player.name]

    def with_id(self, player_id: str | None) -> str | None:
        return self._having(
            [Identifier.PLAYER_ID, Identifier.CONFIRMED_ID], [player_id] if player_id else []
        )

    def going_by(self, name: str) -> list[str]:
        """The player of that name, and those who used to have it."""
        holder = player_called(self.players, name)
        former = self._names[Identifier.FORMER_NAME, name_key(name)]
        return list(dict.fromkeys([holder.name, *former] if holder else former))

    def identify(
        self, claim: Claim, ask: Ask | None, others: Collection[str] = ()
    ) -> tuple[str, Basis]:
        """Apply the rule. `others` are players here who are known to be somebody else."""
        marked = self._having([Identifier.SENDER], claim.senders) or self._by_confirmed_name(claim)
        if name := self.with_id(claim.player_id) or (None if marked in others else marked):
            return name, Basis.MARK
        holder = player_called(self.players, claim.name)
        if not holder or holder.name in others:
            return self.free_name(claim.name), Basis.NEW_NAME
        if ask:
            return ask(claim.name, [holder.name], self.free_name(claim.name)), Basis.ANSWER
        return holder.name, Basis.GUESS

    def free_name(self, name: str) -> str:
        numbered = (f"{name[: MAX_LENGTH - 4]} {number}" for number in count(2))
        return next(free for free in chain([name], numbered) if name_key(free) not in self.players)

    def learn(self, claim: Claim, name: str, basis: Basis, *, is_signed: bool) -> str:
        """Take a claim for this player's from now on, and return their name as it is spelled here.

        One that `is_signed` is known by its id or its sender, and so never by its name.
        """
        is_new = name_key(name) not in self.players
        name = self.players.setdefault(name_key(name), Player(0, name)).name
        if basis is Basis.GUESS:
            return name
        if claim.player_id and is_new:
            self._names[Identifier.PLAYER_ID, claim.player_id] = [name]
        elif claim.player_id and not self.with_id(claim.player_id):
            self._add(Identifier.CONFIRMED_ID, claim.player_id, name)
        for sender in claim.senders:
            if not self._names[Identifier.SENDER, sender] or (is_signed and basis is Basis.ANSWER):
                self._add(Identifier.SENDER, sender, name)
        if basis is Basis.ANSWER and not is_signed:
            self._add(Identifier.CONFIRMED_NAME, name_key(claim.name), name)
        if name_key(claim.name) != name_key(name):
            self._add(Identifier.FORMER_NAME, name_key(claim.name), name)
        return name

    def save(self, connection: Connection) -> None:
        """Store the new marks, once their players are in the ledger."""
        players = all_players(connection)
        for kind, value, name in self._learned:
            if player := players.get(name_key(name)):
                add_identifier(connection, kind, value, player.id)

    def _having(self, kinds: list[Identifier], values: Collection[str]) -> str | None:
        return next((name for k in kinds for v in values for name in self._names[k, v]), None)

    def _by_confirmed_name(self, claim: Claim) -> str | None:
        """Once its player is known by an id or a sender, a claim with another is a namesake's."""
        name = self._having([Identifier.CONFIRMED_NAME], [name_key(claim.name)])
        better = (
            Identifier.CONFIRMED_ID
            if claim.player_id
            else Identifier.SENDER
            if claim.senders
            else None
        )
        has_one = name and any(k == better and name in who for (k, _), who in self._names.items())
        return None if has_one else name

    def _add(self, kind: Identifier, value: str, name: str) -> None:
        if name not in (holders := self._names[kind, value]):
            self._names[kind, value] = (
                [*holders, name] if kind is Identifier.FORMER_NAME else [name]
            )
            self._learned.append((kind, value, name))
