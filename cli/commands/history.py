"""`bj history`: finding a hand, a sitting or a night, replaying a round, and deleting."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    Column,
    Format,
    ListFormat,
    print_json,
    print_report,
    print_stream,
)
from bj.cli.terminal.screen import CardFaces, grading_progress, say
from bj.cli.terminal.wording import local_time, short_session, won_or_lost
from bj.db.queries.grouping import HandOrder
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import Mistake
from bj.game.nights import winners
from bj.game.tally import Tally, tally_fields
from bj.game.terms import Game, Outcome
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
_MISTAKE_COLUMNS = (
    *_HAND_COLUMNS[:3],
    Column("mistake", "Best play", left=True),
    NET._replace(spare=True),
)
_SITTING_COLUMNS = (
    Column("session_id", "Session", short_session, left=True, label=True),
    Column("started_at", "Started", local_time, left=True),
    Column("table", "Table", left=True, spare=True),
    HANDS._replace(spare=True),
    Column("players", "Players", ", ".join, left=True),
    Column("result", "Won by", left=True),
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
    sort: Annotated[
        HandOrder, Option(metavar="ORDER", help=f"{', '.join(HandOrder)}.")
    ] = HandOrder.NEWEST,
    outcome: Annotated[Outcome | None, Option(help="Only hands that ended so.")] = None,
    hand: Annotated[
        str | None,
        Option(metavar="HAND", help='Only hands that began as "hard 16" or "pair of 8s", say.'),
    ] = None,
    mistakes: Annotated[bool, Option("--mistakes", help="Only hands with a mistake.")] = False,
) -> None:
    """List hands, newest first, or find one.

    Example: bj history list --player alice --sort biggest-win -n 5
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.db.queries.finding import Search, search_hands
    from bj.db.queries.selection import select_hands
    from bj.db.recording.entries import COLUMNS
    from bj.db.transfer.export import as_object

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, player, game, since, until, dealt, night, session)
        search = Search(sort, outcome, hand, mistakes)
        found = search_hands(ledger, selection, search, limit, grading_progress)
        rows = (_as_listed(*it) if format_.is_for_people else as_object(it[0]) for it in found)
        if not print_stream(
            format_, rows, _MISTAKE_COLUMNS if mistakes else _HAND_COLUMNS, COLUMNS
        ):
            note_nothing_found(ledger)


def _as_listed(entry: "Entry", mistakes: Sequence[Mistake]) -> AnyRow:
    from bj.db.transfer.export import as_object
    from bj.game.replay import replay

    if entry.target:
        score = f"{entry.total} for {entry.target}"
    else:  # any seat's abandoned hand means that the face-down card was never turned
        unturned = replay(entry.script).abandoned
        score = f"{entry.total} vs {'?' if unturned else entry.dealer_total}"
    slips = [it.name for it in mistakes]
    more = f" (+{len(slips) - 1})" if slips[1:] else ""
    return as_object(entry) | {"score": score, "mistake": "".join(slips[:1]) + more}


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
    """List recent sittings, newest first, and who won.

    Example: bj history sessions --since 30d
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.cli.report.night import result_in_brief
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
            about = (it.id, iso_time(it.started_at), it.game, it.rules, it.dealt)
            row: dict[str, object] = dict(
                zip(_SITTING_KEYS, (*about, it.players, it.rounds), strict=True)
            )
            blackjack = it.game == Game.BLACKJACK
            row |= {**tally_fields(it.tally), "winners": winners(it.tallies) if blackjack else []}
            if format_.is_for_people:
                row["table"] = stored_label(it.rules) or it.game
                points = f"score {won_or_lost(it.tally.net or 0)}"
                row["result"] = result_in_brief(it.tallies) if blackjack else points
            rows.append(row)
        keys = [*_SITTING_KEYS, *tally_fields(Tally()), "winners"]
        print_report(format_, rows, _SITTING_COLUMNS, keys)


def night(
    day: Annotated[
        str, Argument(metavar="[DAY]", help="The date on which it began, yesterday, or last.")
    ] = "last",
    player: options.Players = None,
    dealt: options.OnlyDealt = None,
    ascii_: options.Ascii = False,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Recall a night: who won, and its best hand.

    Example: bj history night last
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.cli.report.night import print_night
    from bj.db.queries.nights import night_fields, summarise_night
    from bj.db.queries.selection import find_night, select_hands

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, player, dealt=dealt)
        with ledger.reading() as connection:
            date = find_night(connection, day)
            summary = summarise_night(connection, date, selection)
        if not (played := summary.blackjack or summary.kindof):
            note_nothing_found(ledger, "another night")
    if format_ is Format.JSON:
        print_json(night_fields(date, summary))
    elif played:
        say(f"The night of {date:%A} {date}")
        print_night(summary, CardFaces(ascii_))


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
