"""`bj season`: a season's standings, with each player's result, score and luck."""

from typing import NamedTuple, TypedDict

from bj.db.queries.gradebook import GradeBook, Sums, gradebook
from bj.db.queries.nights import NightBook
from bj.db.queries.reviews import rank_in
from bj.db.queries.seasons import SeasonRecord, latest_season, load_season
from bj.db.queries.selection import Selection
from bj.db.queries.terms import ENOUGH_TO_RANK, ProgressBar, silently
from bj.db.store.ledger import Ledger
from bj.game.coach.review import RankFields, has_places
from bj.game.days import Span
from bj.game.season import Season


class SeasonFields(TypedDict):
    """The last three are over the game nights' hands, and None if there were none."""

    player: str
    place: int
    points: int
    events: int
    wins: int
    net: float | None
    score: float | None
    luck_chips: float | None


class Awards(NamedTuple):
    """Each is shared by equals. A provisional score wins nothing, and being best takes a rival."""

    plays_best: list[RankFields]
    luckiest: list[RankFields]
    unluckiest: list[RankFields]


class SeasonReport(NamedTuple):
    season: Season
    ranking: dict[str, RankFields]  # by name, of those who played on a game night

    @property
    def rows(self) -> list[SeasonFields]:
        rows = []
        for player, place, points, events, wins in self.season.standings:
            own = self.ranking.get(player)
            rows.append(
                SeasonFields(
                    player=player,
                    place=place,
                    points=points,
                    events=events,
                    wins=wins,
                    net=own["net"] if own else None,
                    score=own["score"] if own else None,
                    luck_chips=own["luck_chips"] if own else None,
                )
            )
        return rows

    @property
    def awards(self) -> Awards:
        rows = list(self.ranking.values())
        ranked = [row for row in rows if row["ranked"]] if has_places(rows) else []
        best = max((row["score"] or 0 for row in ranked), default=None)
        lucks = [row["luck_chips"] or 0 for row in rows]
        most, least = max([0, *lucks]), min([0, *lucks])
        return Awards(
            [row for row in ranked if row["score"] == best],
            [row for row in rows if most and row["luck_chips"] == most],
            [row for row in rows if least and row["luck_chips"] == least],
        )


def report_season(
    ledger: Ledger, span: Span | None, selection: Selection, progress: ProgressBar = silently
) -> SeasonReport | None:
    """The season of a `span`, or else the latest year's. None if it has no event."""
    with ledger.reading() as connection:
        if span:
            found: SeasonRecord | None = load_season(NightBook(connection), span, selection)
        else:
            found = latest_season(NightBook(connection), selection)
    if not (found and found.season.events):
        return None
    with gradebook(ledger, found.hands, progress, sums=Sums.FOR_A_SEASON) as book:
        return with_scores(found, book)


def with_scores(
    record: SeasonRecord, book: GradeBook, min_rounds: int = ENOUGH_TO_RANK
) -> SeasonReport:
    """The `book` has the grades of the season's hands."""
    names = {standing.player for standing in record.season.standings}
    rows = rank_in(book, record.tallies, min_rounds)
    return SeasonReport(
        record.season, {row["player"]: row for row in rows if row["player"] in names}
    )
