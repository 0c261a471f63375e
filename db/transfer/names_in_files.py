"""Who the names in an import are: somebody here, somebody new, or a name that was garbled."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from bj.db.recording.players import all_players, former_names
from bj.db.transfer.source import WAY_OUT, Source
from bj.game.errors import BadInput
from bj.game.names import name_key
from bj.game.words import listed

# A program that can't save a letter puts one of these in its place.
_LOST_LETTER = re.compile(r"\ufffd|\?[^\W\d]")


class Doubts(NamedTuple):
    all_names: list[str]
    spellings: list[str]  # new names that may be garbled
    namesakes: list[str]  # names in use here, with nothing to show that they are the same people

    def refuse_spellings(self) -> None:
        if self.spellings:
            raise BadInput(f"{listed(self.spellings[:5])} may be garbled: {WAY_OUT}")


class Cast(NamedTuple):
    """By the key of each name in the file."""

    names: dict[str, str]  # its name here
    answered: set[str]  # those that somebody was asked about
    stays_with: dict[str, list[int]]  # who else keeps the seats that they have here under it


# It returns the name here of each namesake.
Ask = Callable[[Doubts], Mapping[str, str]]


def cast_names(
    connection: Connection,
    source: Source,
    names: list[str],
    holders: Mapping[str, Counter[int]],
    ask: Ask | None,
) -> Cast:
    """`holders` count, for each name's key, whose rows of the file the ledger already has.

    Those rows show who is meant. So does an earlier answer. With nobody to `ask`, a name in use
    is taken for the same person, and one that may be garbled is refused.
    """
    players, former = all_players(connection), former_names(connection)
    name_of = {player.id: player.name for player in players.values()}
    cast, doubts = Cast({}, set(), {}), Doubts(names, [], [])
    for key, name in {name_key(name): name for name in reversed(names)}.items():
        others = former.get(key, {})
        known_so = {*others, *([players[key].id] if key in players else [])}
        proven = [id_ for id_, _ in holders.get(key, Counter()).most_common() if id_ in known_so]
        confirmed = [id_ for id_, was_confirmed in others.items() if was_confirmed]
        cast.stays_with[key] = proven[1:]
        cast.names[key] = next((name_of[id_] for id_ in (*proven, *confirmed)), name)
        if proven or confirmed:
            continue
        if key in players:
            doubts.namesakes.insert(0, name)
        elif _may_be_garbled(name, source):
            doubts.spellings.insert(0, name)
    if not ask:
        doubts.refuse_spellings()
    elif doubts.spellings or doubts.namesakes:
        for name, here in ask(doubts).items():
            cast.names[name_key(name)] = here
            cast.answered.add(name_key(name))
    return cast


def _may_be_garbled(name: str, source: Source) -> bool:
    guessed = source.guessed_encoding and not name.isascii()
    return not source.trusted and bool(guessed or _LOST_LETTER.search(name))
