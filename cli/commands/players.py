"""`bj players`."""

from functools import partial
from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.ledger import change_after_backup, ledger_at, note_nothing_found, selected
from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    TALLY_COLUMNS,
    Column,
    Format,
    ListFormat,
    print_json,
    print_report,
    print_rows,
)
from bj.cli.terminal.screen import grading_progress, say
from bj.cli.terminal.wording import grouped, local_time
from bj.db.queries.terms import ENOUGH_TO_RANK, Filters
from bj.game.tally import tally_fields
from bj.game.terms import Dealt
from bj.game.words import listed, plural

_PLAYER_COLUMNS = (
    PLAYER,
    HANDS,
    Column("first_played", "First played", local_time, left=True),
    Column("last_played", "Last played", local_time, left=True),
    Column("chips", "Chips", grouped),
    Column("rebuys", "Rebuys"),
)


def list_players(format_: options.RowsFormat = ListFormat.TABLE, db: options.Db = None) -> None:
    """List everyone who has played, and their chips.

    Example: bj players list
    """
    from bj.db.queries.stats import people

    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            rows = people(connection)
        if not rows:
            note_nothing_found(ledger)
        print_report(format_, rows, _PLAYER_COLUMNS, [column.key for column in _PLAYER_COLUMNS])


def rename(
    old: Annotated[str, Argument(metavar="OLD")],
    new: Annotated[str, Argument(metavar="NEW")],
    db: options.Db = None,
) -> None:
    """Change a player's name on all their hands, after a backup.

    Example: bj players rename bob Robert
    """
    from bj.cli.play.starting.start_challenge import offer_new_lines
    from bj.db.recording import corrections
    from bj.db.recording.players import find_player

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            player = find_player(connection, old)
            name = corrections.name_for(connection, player, new)
        change = partial(corrections.rename, player=player, text=name)
        change_after_backup(ledger, "", change, f"{player.name} is now {name}.", yes=True)
        offer_new_lines(ledger, name)


def merge(
    source: Annotated[str, Argument(metavar="FROM")],
    target: Annotated[str, Argument(metavar="INTO")],
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Make two names one person, after a backup: FROM's hands become INTO's.

    Example: bj players merge ali alice --yes
    """
    from bj.cli.play.starting.start_challenge import offer_new_lines
    from bj.db.recording import corrections
    from bj.db.recording.players import find_player

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            old, kept = (find_player(connection, name) for name in (source, target))
            hands = plural(corrections.hands_to_merge(connection, old, kept), "hand")
        change_after_backup(
            ledger,
            f"Move {hands} from {old.name} to {kept.name}, for good?",
            partial(corrections.merge, source=old, target=kept),
            f"Merged {old.name} into {kept.name}: {hands} moved.",
            yes=yes,
        )
        offer_new_lines(ledger, kept.name)


def delete(
    name: Annotated[str, Argument(metavar="NAME")], yes: options.Yes = False, db: options.Db = None
) -> None:
    """Remove a player, their hands and their practice, after a backup.

    Example: bj players delete ali --yes
    """
    from bj.db.recording.corrections import (
        check_deletable,
        count_answers,
        count_hands,
        delete_player,
        of_player,
    )
    from bj.db.recording.players import find_player

    with ledger_at(db, writable=True) as ledger:
        with ledger.reading() as connection:
            player = find_player(connection, name)
            check_deletable(connection, player)
            hands = plural(count_hands(connection, of_player(player)), "hand")
            if answers := count_answers(connection, player):
                hands += f" and {plural(answers, 'drill answer')}"
        remove = partial(delete_player, player=player)
        what = f"{player.name} and their {hands}"
        change_after_backup(ledger, f"Delete {what}?", remove, f"Deleted {what}.", yes=yes)


@options.filtered()
def rank(
    filters: Filters,
    min_hands: options.RankedFrom = ENOUGH_TO_RANK,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Rank players by skill: the best score first, with luck beside it.

    Example: bj players rank --since 30d
    """
    from bj.cli.report.ranking import print_ranking
    from bj.db.queries.reviews import rank_players

    with selected(db, filters) as (ledger, selection):
        ranking = rank_players(ledger, selection, min_hands, grading_progress)
        if not ranking.rows:
            note_nothing_found(ledger, "--dealt seeded" if ranking.dealt is Dealt.RANDOM else "")
    print_ranking(ranking, format_)


@options.filtered(without="player")
def versus(
    filters: Filters,
    first: Annotated[str, Argument(metavar="A")],
    second: Annotated[str, Argument(metavar="B")],
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Compare two players over the rounds they shared.

    Example: bj players versus alice bob
    """
    from bj.db.queries.versus import versus as compare
    from bj.db.recording.players import find_player

    with selected(db, filters) as (ledger, selection), ledger.reading() as connection:
        a, b = (find_player(connection, name) for name in (first, second))
        rivalry = compare(connection, a, b, selection)
    one, other = rivalry.sides
    rows = [
        {"player": side.player.name, "ahead": side.ahead, **tally_fields(side.tally)}
        for side in rivalry.sides
    ]
    if format_ is Format.JSON:
        print_json(
            {
                "rounds": rivalry.rounds,
                "level": rivalry.level,
                "players": rows,
                "unfinished": rivalry.unfinished,
            }
        )
    elif not rivalry.rounds:
        say(f"{one.player.name} and {other.player.name} have not shared a round.")
    else:
        parts = [
            f"{one.player.name} did better in {one.ahead:,}",
            f"{other.player.name} in {other.ahead:,}",
            f"{rivalry.level:,} ended level",
            *([f"{rivalry.unfinished:,} went unfinished"] if rivalry.unfinished else []),
        ]
        say(f"In {plural(rivalry.rounds, 'shared round')}, {listed(parts)}.")
        say()
        print_rows(rows, (PLAYER, HANDS, *TALLY_COLUMNS, NET))
