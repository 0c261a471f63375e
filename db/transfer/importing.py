"""Importing a file: read it, settle who its names are, and merge all of it or nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, select

from bj.db.models import HandRow, PlayerRow, RoundRow
from bj.db.queries.stats import purse_of
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.players import (
    Player,
    all_players,
    confirm_name,
    count_answers,
    count_hands,
    enrol,
    former_names,
    of_player,
)
from bj.db.store.ledger import Ledger
from bj.db.transfer.answers import StagedAnswers, read_answers
from bj.db.transfer.formats import DateOrder
from bj.db.transfer.merge import Cast, Merged, StagedHands, staging_connection
from bj.db.transfer.rows import OF_ANSWERS
from bj.db.transfer.source import WAY_OUT, Source
from bj.db.transfer.verify import TimeReader, verify
from bj.game.errors import BadInput
from bj.game.names import check_new_name, name_key
from bj.game.terms import as_number
from bj.game.words import listed

_MOST_PRACTICE = 50_000_000  # bytes, since it is read into memory


class Doubts(NamedTuple):
    all_names: list[str]
    spellings: list[str]  # new names that may be garbled
    namesakes: list[str]  # names in use here, with nothing to show that they are the same people

    def refuse_spellings(self) -> None:
        if self.spellings:
            raise BadInput(f"{listed(self.spellings[:5])} may be garbled: {WAY_OUT}")


# It returns the name here of each namesake.
Ask = Callable[[Doubts], Mapping[str, str]]


class Growth(TypedDict):
    """What an import added to somebody who was already here."""

    player: str
    hands: int
    answers: int
    chips_before: float
    chips_after: float


class Imported(NamedTuple):
    merged: Merged
    new_players: list[str]
    grew: list[Growth]
    source: Source


def import_file(
    ledger: Ledger,
    path: Path,
    *,
    dry_run: bool = False,
    dates: DateOrder | None = None,
    encoding: str | None = None,
    progress: ProgressBar = silently,
    ask: Ask | None = None,
) -> Imported:
    """Import an export of hands, or of drill answers. `progress` counts bytes."""
    with ledger.reading() as connection:
        source = Source(path, encoding, all_players(connection))
    with staging_connection(ledger) as connection:
        staged = _stage(connection, source, dates, progress)
        holders: dict[str, Counter[int]] = defaultdict(Counter)
        for key, player_id, rows in staged.holders():
            holders[key][player_id] += rows
        cast = cast_names(connection, source, staged.names, holders, ask)
        with ledger.writing(connection):
            known = all_players(connection)
            keys = [key for key in map(name_key, cast.names.values()) if key in known]
            before = {known[key]: _record(connection, known[key]) for key in sorted(keys)}
            merged = staged.merge(cast)
            new = [
                player.name for key, player in all_players(connection).items() if key not in known
            ]
            for name in new:
                _vet(connection, name)
            for key in cast.answered:
                confirm_name(connection, key, enrol(connection, cast.names[key]))
            grew = [
                Growth(
                    player=player.name,
                    hands=now.hands - was.hands,
                    answers=now.answers - was.answers,
                    chips_before=as_number(was.chips),
                    chips_after=as_number(now.chips),
                )
                for player, was in before.items()
                if (now := _record(connection, player)) != was
            ]
            if dry_run:
                connection.rollback()
    return Imported(merged, new, grew, source)


def _stage(
    connection: Connection, source: Source, dates: DateOrder | None, progress: ProgressBar
) -> StagedHands | StagedAnswers:
    size = source.path.stat().st_size
    when = next(place for place, name in enumerate(source.layout.columns) if name.endswith("_at"))
    times = TimeReader(dates, lambda: (row.cells[when] for row in source.rows()))
    with progress(size) as advance, closing(source.rows(advance)) as rows:
        if source.layout is not OF_ANSWERS:
            return StagedHands(connection, (verify(row, times) for row in rows))
        if size > _MOST_PRACTICE:
            raise BadInput(
                f"it is over the limit of {_MOST_PRACTICE // 10**6} MB of drill answers: "
                "export it in parts, with --since and --until"
            )
        return StagedAnswers(connection, read_answers(rows, times))


class _Record(NamedTuple):
    hands: int
    answers: int
    chips: int


def _record(connection: Connection, player: Player) -> _Record:
    hands, answers = count_hands(connection, of_player(player)), count_answers(connection, player)
    return _Record(hands, answers, purse_of(connection, player).chips)


def _vet(connection: Connection, name: str) -> None:
    """Check a new name. One from before rounds had shoes was allowed then, and still is."""
    try:
        check_new_name(name)
    except BadInput:
        theirs = select(HandRow.seat).join(RoundRow).join(PlayerRow).where(PlayerRow.name == name)
        if not connection.scalar(theirs.where(RoundRow.shoe.is_(None)).limit(1)):
            raise


# A program that can't save a letter puts one of these in its place.
_LOST_LETTER = re.compile(r"\ufffd|\?[^\W\d]")


def cast_names(
    connection: Connection,
    source: Source,
    names: list[str],
    holders: Mapping[str, Counter[int]],
    ask: Ask | None,
) -> Cast:
    """Settle who each name is. `holders` count whose rows the ledger already has under it.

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
