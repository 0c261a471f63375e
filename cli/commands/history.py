"""`bj history`: finding a hand, a sitting or a night, replaying a round, and deleting."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.ledger import change_after_backup, ledger_at, note_nothing_found, selected
from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    Column,
    Format,
    ListFormat,
    print_json,
    print_report,
)
from bj.cli.terminal.screen import grading_progress, note, say, screen
from bj.cli.terminal.wording import grouped, local_time, short_session, spoken_name
from bj.db.queries.terms import Filters, HandOrder
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import Mistake
from bj.game.names import parse_name
from bj.game.terms import Dealt, Outcome
from bj.game.words import SHORT_ID, listed, plural

if TYPE_CHECKING:
    from bj.db.queries.selection import Selection
    from bj.db.queries.sittings import SittingSummary
    from bj.db.recording.entries import Entry

_Sitting = Annotated[
    str, Argument(metavar="SESSION", help="A sitting's id, the start of one, or `last`.")
]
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
    Column("result", "First", left=True),
)
_PLACE_COLUMNS = (
    _SITTING_COLUMNS[0]._replace(spare=True),
    Column("played_at", "When", local_time, left=True),
    Column("rung", "Rung", if_any=True),
    PLAYER,
    Column("place", "Place"),
    Column("chips", "Chips", grouped),
)


@options.filtered()
def list_hands(
    filters: Filters,
    limit: options.Limit = 20,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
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
    from bj.db.queries.finding import Search, search_hands
    from bj.db.recording.entries import COLUMNS
    from bj.db.transfer.export import as_object

    with selected(db, filters) as (ledger, selection):
        search = Search(sort, outcome, hand, mistakes)
        found = search_hands(ledger, selection, search, limit, grading_progress)
        rows = (
            _as_listed(entry, its_mistakes, selection)
            if format_.is_for_people
            else as_object(entry)
            for entry, its_mistakes in found
        )
        if not print_report(
            format_, rows, _MISTAKE_COLUMNS if mistakes else _HAND_COLUMNS, COLUMNS
        ):
            note_nothing_found(ledger)


def _as_listed(entry: "Entry", mistakes: Sequence[Mistake], selection: "Selection") -> AnyRow:
    from bj.db.recording.entries import read_cards
    from bj.db.transfer.export import as_object
    from bj.game.games import replay

    if entry.target:
        score = f"{entry.total} for {entry.target}"
    else:  # any seat's abandoned hand means that the face-down card was never turned
        unturned = replay(entry.script).abandoned
        score = f"{entry.total} vs {'?' if unturned else entry.dealer_total}"
    slips = [mistake.name for mistake in mistakes]
    more = f" (+{len(slips) - 1})" if slips[1:] else ""
    cards = screen().cards(read_cards(entry.cards)) if screen().plain else entry.cards
    row = as_object(entry) | {"cards": cards, "score": score, "mistake": "".join(slips[:1]) + more}
    is_a_score = entry.tournament or entry.dealt == Dealt.TOURNAMENT
    return row | {"net": None} if is_a_score and not selection.asks_for_tournaments else row


@options.filtered()
def sessions(
    filters: Filters,
    limit: options.Limit = 20,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """List recent sittings, newest first, and who won.

    Example: bj history sessions --since 30d
    """
    from bj.db.queries.sittings import SITTING_KEYS, recent_sittings, sitting_fields

    with selected(db, filters) as (ledger, selection):
        with ledger.reading() as connection:
            sittings = recent_sittings(connection, selection, limit)
        if not sittings:
            note_nothing_found(ledger)
        rows = list(map(_as_told if format_.is_for_people else sitting_fields, sittings))
        print_report(format_, rows, _SITTING_COLUMNS, SITTING_KEYS)


@options.filtered()
def tournaments(
    filters: Filters,
    limit: Annotated[
        int | None, Option("--limit", "-n", min=1, metavar="N", help="[default: all]")
    ] = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """List everyone's places in finished tournaments, newest first.

    Example: bj history tournaments --player alice
    """
    from bj.db.queries.tournaments import PlaceFields, tournament_places

    with selected(db, filters) as (ledger, selection), ledger.reading() as connection:
        rows = list(islice(tournament_places(connection, selection), limit))
    if not print_report(format_, rows, _PLACE_COLUMNS, list(PlaceFields.__annotations__)):
        note("No tournament has been finished that matches: `bj tournament` starts one.")


def _as_told(sitting: "SittingSummary") -> AnyRow:
    from bj.cli.report.standings import result_in_brief
    from bj.db.queries.sittings import sitting_fields
    from bj.db.recording.entries import stored_rules

    fields = sitting_fields(sitting)
    if sitting.is_a_tournament:
        first = [one.name for one in sitting.places if one.is_winning]
        table, result = (
            "tournament",
            ", ".join(first) or ("nobody" if sitting.places else "unfinished"),
        )
    elif sitting.rules:
        table, result = spoken_name(stored_rules(sitting.rules)), result_in_brief(sitting.tallies)
    else:
        table, result = sitting.game, plural(fields["net"] or 0, "point")
    return {**fields, "table": table, "result": result}


@options.filtered("player", "dealt")
def night(
    filters: Filters,
    day: Annotated[
        str, Argument(metavar="DAY", help="The date on which it began, yesterday, or last.")
    ] = "last",
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Recall a night: who came first, and its best hand.

    Example: bj history night last
    """
    from bj.cli.report.challenge import print_winners
    from bj.cli.report.standings import night_to_send, print_night, print_to_send
    from bj.db.queries.night_report import night_fields, recall_night

    with selected(db, filters) as (ledger, selection):
        summary, challenges = found = recall_night(ledger, day, selection, grading_progress)
        if not (played := summary.has_anything or challenges):
            note_nothing_found(ledger, "another night")
    if format_ is Format.JSON:
        print_json(night_fields(found))
    elif played:
        say(f"The night of {summary.day:%A} {summary.day}")
        print_night(summary, screen())
        print_winners(challenges)
        if summary.is_game_night:
            print_to_send(night_to_send(summary), screen())


def show(
    round_: Annotated[
        str, Argument(metavar="ROUND", help="A round's id, the start of one, or `last`.")
    ],
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Replay one round card by card, and mark its mistakes.

    Example: bj history show last
    """
    from bj.db.queries.history import find_round

    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            entries = find_round(connection, round_)

            from bj.cli.play.telling.replay import print_round_json, retell  # these load the solver
            from bj.db.queries.replays import replay_as_played

            replayed = replay_as_played(connection, entries[0])
        if format_ is Format.JSON:
            print_round_json(entries, replayed)
        else:
            retell(entries, replayed)


def move(
    session: _Sitting,
    source: Annotated[str, Argument(metavar="FROM")],
    target: Annotated[str, Argument(metavar="TO")],
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Give one player's hands of one sitting to another name, after a backup.

    Example: bj history move last ali alice --yes
    """
    from bj.cli.play.starting.start_challenge import offer_new_lines
    from bj.db.queries.history import find_session
    from bj.db.recording.corrections import hands_to_move, move_hands
    from bj.db.recording.players import as_spelled, find_player

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            found, player = find_session(connection, session), find_player(connection, source)
            name = as_spelled(connection, parse_name(target))
            hands = plural(hands_to_move(connection, found, player, name), "hand")
        what = f"{hands} of session {short_session(found)} from {player.name} to {name}"
        change = partial(move_hands, session_id=found, source=player, name=name)
        change_after_backup(ledger, f"Move {what}?", change, f"Moved {what}.", yes=yes)
        offer_new_lines(ledger, name)


def delete(session: _Sitting, yes: options.Yes = False, db: options.Db = None) -> None:
    """Remove one sitting, after a backup.

    Example: bj history delete last --yes
    """
    from bj.db.queries.history import find_session
    from bj.db.queries.selection import Selection
    from bj.db.queries.sittings import recent_sittings
    from bj.db.recording.corrections import count_hands, delete_sitting, of_sitting

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            found = find_session(connection, session)
            hands = plural(count_hands(connection, of_sitting(found)), "hand")
            (sitting,) = recent_sittings(connection, Selection(session=found), 1)
        whose = f", played by {listed(sitting.tallies)} at {local_time(sitting.started_at)}"
        remove = partial(delete_sitting, session_id=found)
        what = f"session {short_session(found)} and its {hands}{whose}"
        change_after_backup(ledger, f"Delete {what}?", remove, f"Deleted {what}.", yes=yes)
