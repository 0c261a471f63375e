"""Importing a file: read it, settle who its names are, and merge all of it or nothing."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, select

from bj.db.models import HandRow, PlayerRow, RoundRow
from bj.db.queries.stats import purse_of
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.corrections import count_answers, count_hands, of_player
from bj.db.recording.identifiers import Ask, Roster
from bj.db.recording.players import Player, all_players, player_called
from bj.db.store.ledger import Ledger
from bj.db.transfer.answers import StagedAnswers, read_answers
from bj.db.transfer.formats import DateOrder
from bj.db.transfer.merge import Merged, StagedHands, staging_connection
from bj.db.transfer.rows import OF_ANSWERS
from bj.db.transfer.source import WAY_OUT, Source
from bj.db.transfer.verify import TimeReader, verify
from bj.game.errors import BadInput
from bj.game.names import check_new_name, name_key
from bj.game.terms import as_number
from bj.game.words import listed

_MOST_PRACTICE = 50_000_000  # bytes, since it is read into memory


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
    source = Source(path, encoding)
    with ledger.reading() as connection:  # first, since a pooler may have only one to give
        roster = Roster(connection)
    with staging_connection(ledger) as connection:
        staged = _stage(connection, source, dates, progress)
        if doubtful := [
            name for name in source.doubtful if not player_called(roster.players, name)
        ]:
            raise BadInput(f"{listed(sorted(doubtful)[:5])} may be garbled: {WAY_OUT}")
        staged.people.identify(roster, ask)
        with ledger.writing(connection, dry_run=dry_run):
            known = all_players(connection)
            keys = {name_key(named.name_here) for named in staged.people.values()} & known.keys()
            before = {known[key]: _record(connection, known[key]) for key in sorted(keys)}
            merged = staged.merge()
            new = [
                player.name for key, player in all_players(connection).items() if key not in known
            ]
            for name in new:
                _vet(connection, name)
            roster.save(connection)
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
