"""Who the names in an imported file are: people known here, their namesakes, or garbled text."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection

from bj.db.recording.players import all_players, former_names, player_called
from bj.db.transfer.formats import ExportFormat
from bj.db.transfer.own_outputs import is_own_export
from bj.db.transfer.source import WAY_OUT, Source
from bj.game.errors import BadInput
from bj.game.names import name_key
from bj.game.words import listed

# A program that can't save a letter puts a mark in its place.
_LOST_LETTER = re.compile(r"\ufffd|\?[\w?\s]")


@dataclass
class Cast:
    """Who each name in a file is, by its key."""

    names: dict[str, str]  # its name here
    stays_with: dict[str, list[int]] = field(default_factory=dict)  # who else keeps seats under it
    settled: set[str] = field(default_factory=set)  # those to remember for later files
    guessed: dict[str, list[str]] = field(default_factory=dict)  # with all whom each may be
    unsure: list[str] = field(default_factory=list)  # who may be taken for a namesake


class Doubts(NamedTuple):
    all_names: list[str]
    spellings: dict[str, str]  # new names that may be garbled, each with its way out
    namesakes: dict[str, str]  # names in use here, with the player whom each may be

    def refuse_spellings(self) -> None:
        if way_out := next(iter(self.spellings.values()), None):
            names = [name for name in self.spellings if self.spellings[name] == way_out]
            raise BadInput(f"{listed(names[:5])} may be garbled: {way_out}")


# It returns the name here of each namesake.
Ask = Callable[[Doubts], Mapping[str, str]]


def cast_names(
    connection: Connection,
    source: Source,
    names: list[str],
    holders: Mapping[str, Counter[int]],
    ask: Ask | None,
) -> Cast:
    """Settle who each name is. `holders` count whose rows the ledger already has under it.

    Those rows show who is meant. Failing that, an earlier answer stands. With nobody to `ask`, a
    name in use is taken for the same person, and one that may be garbled is refused.
    """
    players, former = all_players(connection), former_names(connection)
    name_of = {player.id: player.name for player in players.values()}
    not_in_the_file = {key: players[key] for key in players.keys() - map(name_key, names)}
    cast, doubts = Cast({}), Doubts(names, {}, {})
    for name in names:
        if (key := name_key(name)) in cast.names:
            continue
        # A name with other quote marks is the same one, unless the file itself has both.
        holder = players.get(key) or player_called(not_in_the_file, name)
        others = former.get(key, {})
        known_so = list(dict.fromkeys([*([holder.id] if holder else []), *others]))
        proven = [id_ for id_, _ in holders.get(key, Counter()).most_common() if id_ in known_so]
        confirmed = [id_ for id_, was_confirmed in others.items() if was_confirmed]
        likely = [*proven, *confirmed, *([holder.id] if holder else [])]
        cast.names[key] = name_of[likely[0]] if likely else name
        cast.stays_with[key] = proven[1:]
        if proven and known_so[1:] and not confirmed:
            cast.settled.add(key)
        elif likely and not proven:
            cast.guessed[key] = [name_of[id_] for id_ in known_so]
            if not confirmed:
                doubts.namesakes[name] = cast.names[key]
        elif not likely and (way_out := _way_out_if_garbled(name, source, list(name_of.values()))):
            doubts.spellings[name] = way_out
    if not ask:
        doubts.refuse_spellings()
    elif doubts.spellings or doubts.namesakes:
        for name, here in ask(doubts).items():
            cast.names[key := name_key(name)] = here
            cast.settled.add(key)
            del cast.guessed[key]
    unasked = set(map(name_key, doubts.namesakes))
    cast.unsure = [
        cast.names[key] for key, among in cast.guessed.items() if among[1:] or key in unasked
    ]
    return cast


def _way_out_if_garbled(name: str, source: Source, known: list[str]) -> str | None:
    if source.guessed_encoding and not name.isascii():
        return WAY_OUT
    if source.trusted:
        return None
    if _LOST_LETTER.search(name) or ("?" in name and _lost_its_end(name, source, known)):
        return "a letter seems lost, so correct the name, or keep it as UTF-8 with --encoding utf-8"
    return None


def _lost_its_end(name: str, source: Source, known: list[str]) -> bool:
    """`Micha?` was `Michał`. But a file that is just as bj wrote it may well have a `Who?`."""
    if any(other[:-1] == name[:-1] and not other[-1].isascii() for other in known):
        return True
    columns = source.layout.columns
    return not any(is_own_export(source.path, format_, columns) for format_ in ExportFormat)
