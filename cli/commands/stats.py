"""`bj stats`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import note_nothing_found, selected
from bj.cli.report.tables import HANDS, NET, PLAYER, TALLY_COLUMNS, Column, ListFormat, print_report
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    GAME_NAMES,
    UNITS,
    local_time,
    short_session,
    spoken_name,
    streak,
)
from bj.db.queries.terms import By, Filters, Sort
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.rules import parse_rules
from bj.game.tally import Tally, counted_in, tally_fields
from bj.game.terms import Game
from bj.game.words import listed, plural

if TYPE_CHECKING:
    from bj.db.queries.nights import NightResult
    from bj.db.queries.selection import Selection
    from bj.db.queries.stats import StatFields
    from bj.db.store.ledger import Ledger


_GAME = Column("game", "Game", left=True, label=True)
_SESSION = (
    Column("session", "Session", short_session, left=True, label=True),
    Column("started_at", "Date", lambda iso: local_time(iso).split()[0], left=True),
)
_HIGHLIGHTS = (
    _GAME,
    Column("naturals", "Naturals"),
    Column("busts", "Busts"),
    Column("current_streak", "Streak", streak),
    Column("longest_win_streak", "Longest won"),
    Column("longest_loss_streak", "Longest lost"),
)
_SCORES = (Column("best_score", "Best"), Column("mean_score", "Mean", "{:.2f}".format))


@options.filtered()
def stats(
    filters: Filters,
    by: Annotated[
        By | None, Option(metavar="WHAT", help=f"A row for each {listed(By, 'or')}.")
    ] = None,
    sort: Annotated[
        Sort | None,
        Option(metavar="KEY", help=f"A leaderboard, highest first: {', '.join(Sort)}."),
    ] = None,
    plot: Annotated[bool, Option("--plot", help="Draw the running result.")] = False,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
    min_hands: Annotated[int, Option(min=0, metavar="N", help="Leave out smaller rows.")] = 0,
) -> None:
    """Show wins, losses and pushes across all sessions.

    Example: bj stats --player alice --since 7d --by day
    """
    from bj.db.queries.stats import stat_rows

    with selected(db, filters.without_house()) as (ledger, selection):
        rows = stat_rows(ledger, selection, filters.player or [], by, sort, min_hands)
        if not rows:
            note_nothing_found(ledger)
        _print(rows, by, format_)
        if plot:
            _plot(ledger, selection, beside_data=format_ is not ListFormat.TABLE)


def _print(rows: list["StatFields"], by: By | None, format_: ListFormat) -> None:
    if not format_.is_for_people:
        keys = ["player", "game", *([by] if by else []), *tally_fields(Tally())]
        keys += ["started_at"] if by is By.SESSION else []
        print_report(format_, rows if format_ is ListFormat.JSON else [*map(_flat, rows)], (), keys)
        return
    one_game = len({row["game"] for row in rows}) == 1
    columns = [
        PLAYER,
        _GAME._replace(spare=one_game),
        HANDS._replace(spare=True),
        *TALLY_COLUMNS,
        NET,
    ]
    if by is By.SESSION:
        columns[:0] = _SESSION
    elif by is By.RULES:
        columns.insert(0, Column(by, "Rules", _spoken, left=True, label=True))
    elif by:
        columns.insert(0, Column(by, by.title(), left=True, label=True))
    print_report(format_, rows, columns)
    if rows and "busts" in rows[0]:
        say()
        scored = any(row["game"] is Game.KINDOF for row in rows)
        print_report(format_, rows, [*_HIGHLIGHTS, *(_SCORES if scored else ())])
        say()
        if any(counted_in(row["game"], [row["net"]]) == "chip" for row in rows):
            say(f"{rows[0]['player']} has {plural(rows[0]['chips'], 'chip')}.")
        for row in rows:
            _print_nights(row)
    if abandoned := sum(row["abandoned"] for row in rows if row["player"] != HOUSE):
        say()
        say(f"{plural(abandoned, 'hand')} abandoned, and left out of these counts.")


def _spoken(label: str) -> str:
    return spoken_name(parse_rules(label))


def _flat(row: AnyRow) -> AnyRow:
    """The row for CSV, where a night takes two columns."""
    cells = dict(row)
    for key in ("best_night", "worst_night"):
        if key in cells:
            night = cells.pop(key) or {}
            cells |= {key: night.get("night"), f"{key}_net": night.get("net")}
    return cells


def _print_nights(row: "StatFields") -> None:
    best, worst, game = row["best_night"], row["worst_night"], row["game"]
    unit = counted_in(game, [row["net"]])

    def told(night: "NightResult") -> str:
        return f"{night['night']} ({'+' * (night['net'] > 0)}{plural(night['net'], unit)})"

    if best and worst and best != worst:
        say(f"Best night at {GAME_NAMES[game]}: {told(best)}. Worst: {told(worst)}.")
    elif best:
        say(f"Best night at {GAME_NAMES[game]}: {told(best)}.")
    elif worst and worst["net"] < 0:
        say(f"Worst night at {GAME_NAMES[game]}: {told(worst)}.")


def _plot(ledger: "Ledger", selection: "Selection", *, beside_data: bool) -> None:
    from bj.cli.terminal.drawing import plot
    from bj.db.queries.stats import running_result
    from bj.db.recording.players import all_players

    for game in selection.games:
        with ledger.reading() as connection:
            lines = {
                who.name: running_result(connection, replace(selection, players=(who,), game=game))
                for who in selection.players or all_players(connection).values()
            }
        if lines := {name: line for name, line in lines.items() if line}:
            title = f"Running result at {GAME_NAMES[game]}, in {UNITS[game]}s, by hands played"
            plot(title, lines, beside_data=beside_data)
