"""`bj season` as people read it: the standings, the awards, and the lines to send."""

from typing import NamedTuple

from bj.cli.report.ranking import provisional_note, shown_score
from bj.cli.report.season import STANDING_COLUMNS, lead_in_words, places_in_a_line, season_so_far
from bj.cli.report.standings import print_to_send
from bj.cli.report.tables import NET, SCORE, Column, ListFormat, as_markdown, print_report
from bj.cli.terminal.screen import Style, say, screen, styled
from bj.cli.terminal.wording import grouped, luck_in_chips
from bj.db.queries.season_report import SeasonReport
from bj.db.queries.terms import ENOUGH_TO_RANK
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import FLAWLESS
from bj.game.words import listed, some_of

HOW_POINTS_COME = "Each game night and tournament gives 1 point, and 1 for each person you beat."
_MOST_NAMES = 4  # for one award
_COLUMNS = (
    *STANDING_COLUMNS,
    Column("events", "Events", grouped),
    Column("wins", "Wins", grouped),
    NET,
    SCORE._replace(key="shown", if_any=True),
    Column("luck_chips", "Luck", luck_in_chips, if_any=True),
)


class Award(NamedTuple):
    title: str
    names: str
    figure: str


def awards_of(report: SeasonReport) -> list[Award]:
    best, luckiest, unluckiest = report.awards
    awards = []
    for title, rows in (("Plays best", best), ("Luckiest", luckiest), ("Unluckiest", unluckiest)):
        if rows:
            luck = f"{luck_in_chips(rows[0]['luck_chips'] or 0)} chips"
            figure = f"{rows[0]['score']} of {FLAWLESS}" if rows is best else luck
            names = listed(some_of((row["player"] for row in rows), _MOST_NAMES))
            awards.append(Award(title, names, figure))
    return awards


def shown_standings(report: SeasonReport) -> list[AnyRow]:
    """The rows, each with its score as it is `shown`."""
    scored = {name: row for name, row in report.ranking.items() if row["score"] is not None}
    return [
        {**row, "shown": shown_score(scored[row["player"]]) if row["player"] in scored else None}
        for row in report.rows
    ]


def notes_on_season(report: SeasonReport, min_rounds: int = ENOUGH_TO_RANK) -> list[str]:
    ranking = report.ranking.values()
    notes = [HOW_POINTS_COME]
    if any(row["luck_chips"] is not None for row in ranking):
        notes.append("Net and Luck are in chips, and Score is skill out of 100, on game nights.")
    elif ranking:
        notes.append("Score is skill out of 100, on game nights.")
    if any(row["score"] is not None and not row["ranked"] for row in ranking):
        notes.append(provisional_note(min_rounds))
    return notes


def print_season(report: SeasonReport, format_: ListFormat, scope: str) -> None:
    """`scope` says how the season is narrowed, like `, among Ana and Lou`."""
    if not format_.is_for_people:
        print_report(format_, report.rows, ())
        return
    season, is_markdown = report.season, format_ is ListFormat.MARKDOWN
    headline = f"{season_so_far(season)}{scope}. {lead_in_words(season)}"
    awards = " ".join(f"{award.title}: {award.names}." for award in awards_of(report))
    say(as_markdown(headline) if is_markdown else styled(headline, Style.BOLD))
    say()
    print_report(format_, shown_standings(report), _COLUMNS)
    for text in filter(None, [awards, "\n".join(notes_on_season(report))]):
        say(f"\n{as_markdown(text) if is_markdown else text}")
    if not is_markdown:
        lines = [f"Blackjack: {headline}", places_in_a_line(report.rows), awards]
        print_to_send(filter(None, lines), screen())
