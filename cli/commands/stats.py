"""`bj stats`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import note_nothing_found, selected
from bj.cli.report.tables import HANDS, NET, PLAYER, TALLY_COLUMNS, Column, ListFormat, print_report
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    GAME_NAMES,
    grouped,
    local_time,
    short_session,
    spoken_name,
    streak,
    tournaments_won,
)
from bj.db.queries.terms import By, Filters, NightResult, Sort
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.rules import parse_rules
from bj.game.tally import Tally, counted_in, tally_fields
from bj.game.terms import Game
from bj.game.words import listed, plural

if TYPE_CHECKING:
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
    Column("naturals", "Blackjacks", grouped, if_any=True),
    Column("busts", "Busts", grouped),
    Column("current_streak", "Streak now", streak),
    Column("longest_win_streak", "Most wins in a row"),
    Column("longest_loss_streak", "Most losses in a row"),
)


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
        if format_ is ListFormat.TABLE and any(row["game"] is Game.KINDOF for row in rows):
            say("Net is in points at Kind Of, and in chips at blackjack.")
        if format_.is_for_people and rows and "busts" in rows[0]:
            _print_player(ledger, selection, rows, format_)
        abandoned = sum(row["abandoned"] for row in rows if row["player"] != HOUSE)
        if format_.is_for_people and abandoned:
            say(f"\n{plural(abandoned, 'hand')} abandoned, and left out of these counts.")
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


def _print_player(
    ledger: "Ledger", selection: "Selection", rows: list["StatFields"], format_: ListFormat
) -> None:
    """What only one player's rows have: highlights, chips, tournaments and nights."""
    from bj.db.queries.tournaments import honours

    name = rows[0]["player"]
    say()
    print_report(format_, rows, _HIGHLIGHTS)
    lines = []
    if any(counted_in(row["game"], [row["net"]]) == "chip" for row in rows):
        lines.append(f"{name} has {plural(rows[0]['chips'], 'chip')} to play with.")
    with ledger.reading() as connection:
        if theirs := honours(connection, selection).get(name):
            apart = "" if selection.asks_for_tournaments else ", whose chips are only a score"
            lines.append(f"{name} has won {tournaments_won(theirs.wins, theirs.played)}{apart}.")
    lines += filter(None, (words(row) for row in rows for words in (_scores, _nights)))
    if lines:
        say("\n".join(["", *lines]))


def _scores(row: "StatFields") -> str:
    if row["best_score"] is None:
        return ""
    best, mean = plural(row["best_score"], "point"), row["mean_score"]
    return f"Best game of Kind Of: {best}. The average game scores {mean:.2f}."


def _spoken(label: str) -> str:
    return spoken_name(parse_rules(label))


def _flat(row: AnyRow) -> AnyRow:
    """The row for CSV, where a night takes two columns."""
    cells = dict(row)
    nights = {"nights": cells.pop("nights")} if "nights" in cells else {}  # it goes last
    for key in ("best_night", "worst_night"):
        if key in cells:
            night = cells.pop(key) or {}
            cells |= {key: night.get("night"), f"{key}_net": night.get("net")}
    return cells | nights


def _nights(row: "StatFields") -> str:
    """The best and the worst, once there are two nights to choose from."""
    best, worst, game = row["best_night"], row["worst_night"], row["game"]
    unit = counted_in(game, [row["net"]])

    def told(night: NightResult) -> str:
        return f"{night['night']} ({'+' * (night['net'] > 0)}{plural(night['net'], unit)})"

    if row["nights"] < 2 or not worst:
        return ""
    if best and best["net"] != worst["net"]:
        return f"Best night at {GAME_NAMES[game]}: {told(best)}. Worst: {told(worst)}."
    if best:
        return f"Best night at {GAME_NAMES[game]}: {told(best)}."
    return f"Worst night at {GAME_NAMES[game]}: {told(worst)}." if worst["net"] else ""


def _plot(ledger: "Ledger", selection: "Selection", *, beside_data: bool) -> None:
    """Plot each game. Those who never played blackjack for chips get a plot of their own."""
    from bj.cli.terminal.drawing import plot
    from bj.db.queries.stats import running_result
    from bj.db.recording.players import all_players

    for game in selection.games:
        lines: dict[str, dict[str, Sequence[float]]] = defaultdict(dict)  # by unit and name
        with ledger.reading() as connection:
            for who in selection.players or all_players(connection).values():
                theirs = replace(selection, players=(who,), game=game)
                if line := running_result(connection, theirs, for_stakes=True):
                    lines[counted_in(game, line)][who.name] = line
                elif line := running_result(connection, theirs, for_stakes=False):
                    lines["hand"][who.name] = line
        for unit in sorted(lines):
            what = "wins less losses" if unit == "hand" else f"{unit}s"
            title = f"Running result at {GAME_NAMES[game]}, in {what}, by hands played"
            plot(title, lines[unit], beside_data=beside_data)
