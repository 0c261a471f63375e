"""`bj history list`, `sessions` and `show`."""

from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from bj.cli import options
from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    Column,
    Format,
    ListFormat,
    print_report,
    print_stream,
)
from bj.cli.terminal.screen import CardFaces
from bj.cli.terminal.wording import local_time, short_session
from bj.db.transfer.formats import AnyRow
from bj.game.tally import Tally, tally_fields
from bj.game.words import SHORT_ID, plural

if TYPE_CHECKING:
    from bj.db.recording.entries import Entry

_HAND_COLUMNS = (
    Column("round_id", "Round", lambda round_id: round_id[:SHORT_ID], left=True, label=True),
    Column("played_at", "When", local_time, left=True),
    PLAYER,
    Column("cards", "Cards", left=True),
    Column("score", "Total", left=True),
    Column("outcome", "Outcome", left=True),
    NET,
)
_SITTING_COLUMNS = (
    Column("session_id", "Session", short_session, left=True, label=True),
    Column("started_at", "Started", local_time, left=True),
    Column("table", "Table", left=True),
    Column("dealt", "Dealt", left=True),
    HANDS,
    Column("players", "Players", ", ".join, left=True),
)
_SITTING_KEYS = ("session_id", "started_at", "game", "rules", "dealt", "players", "rounds")


def list_hands(
    player: options.Players = None,
    game: options.OnlyGame = None,
    since: options.Since = None,
    until: options.Until = None,
    dealt: options.OnlyDealt = None,
    limit: options.Limit = 20,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
    night: options.Night = None,
    session: options.Session = None,
) -> None:
    """List recent hands, newest first.

    Example: bj history list --player alice -n 5
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.db.queries.history import recent_pages
    from bj.db.queries.selection import select_hands
    from bj.db.recording.entries import COLUMNS
    from bj.db.transfer.export import as_object

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, player, game, since, until, dealt, night, session)
        entries = chain.from_iterable(recent_pages(ledger, selection, limit))
        rows = map(_as_listed if format_.is_for_people else as_object, entries)
        if not print_stream(format_, rows, _HAND_COLUMNS, COLUMNS):
            note_nothing_found(ledger)


def _as_listed(entry: "Entry") -> AnyRow:
    from bj.db.transfer.export import as_object
    from bj.game.replay import replay

    if entry.target:
        score = f"{entry.total} for {entry.target}"
    else:  # any seat's abandoned hand means that the face-down card was never turned
        unturned = replay(entry.script).abandoned
        score = f"{entry.total} vs {'?' if unturned else entry.dealer_total}"
    return as_object(entry) | {"score": score}


def sessions(
    player: options.Players = None,
    game: options.OnlyGame = None,
    since: options.Since = None,
    until: options.Until = None,
    dealt: options.OnlyDealt = None,
    limit: options.Limit = 20,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
    night: options.Night = None,
    session: options.Session = None,
) -> None:
    """List recent sittings, newest first.

    Example: bj history sessions --since 30d
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.db.queries.selection import select_hands
    from bj.db.queries.sittings import recent_sittings
    from bj.db.recording.notation import iso_time, stored_label

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, player, game, since, until, dealt, night, session)
        with ledger.reading() as connection:
            sittings = recent_sittings(connection, selection, limit)
        if not sittings:
            note_nothing_found(ledger)
        rows = []
        for it in sittings:
            facts = (
                it.id,
                iso_time(it.started_at),
                it.game,
                it.rules,
                it.dealt,
                it.players,
                it.rounds,
            )
            row = dict(zip(_SITTING_KEYS, facts, strict=True)) | dict(tally_fields(it.tally))
            if format_.is_for_people:
                row["table"] = stored_label(it.rules) or it.game
            rows.append(row)
        print_report(format_, rows, _SITTING_COLUMNS, [*_SITTING_KEYS, *tally_fields(Tally())])


def show(
    round_: Annotated[
        str, Argument(metavar="ROUND", help="A round's id, the start of one, or `last`.")
    ],
    ascii_: options.Ascii = False,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
    plain: options.Plain = False,
) -> None:
    """Replay one round card by card, and mark its mistakes.

    Example: bj history show last
    """
    from bj.cli.ledger import ledger_at
    from bj.db.queries.history import find_round

    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            entries = find_round(connection, round_)

        from bj.cli.play.replay import print_round_json, retell

        if format_ is Format.JSON:
            print_round_json(entries)
        else:
            retell(entries, CardFaces.at_the_table(ascii_, plain))


def delete(
    session: Annotated[
        str, Argument(metavar="SESSION", help="A sitting's id, the start of one, or `last`.")
    ],
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Remove one sitting, after a backup.

    Example: bj history delete last --yes
    """
    from bj.cli.ledger import delete_after_backup, ledger_at
    from bj.db.queries.ids import find_session
    from bj.db.recording.deleting import count_hands, delete_sitting, of_sitting

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            found = find_session(connection, session)
            hands = plural(count_hands(connection, of_sitting(found)), "hand")
        remove = partial(delete_sitting, session_id=found)
        what = f"session {short_session(found)} and its {hands}"
        delete_after_backup(ledger, what, remove, yes=yes)
