"""`bj history sessions`: the latest sittings, and who won each."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection, func

from bj.db.models import IS_A_TOURNAMENT, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.history import in_order_of_play
from bj.db.queries.selection import Selection, total
from bj.db.queries.tournaments import finished_tournaments
from bj.db.recording.entries import iso_time
from bj.game.tally import Tally, TallyFields, tally_fields, winners_of
from bj.game.terms import Game
from bj.game.view import Place


@dataclass
class SittingSummary:
    id: str
    started_at: int
    game: str
    rules: str | None
    dealt: str
    rounds: int
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))  # by player
    is_a_tournament: bool = False
    places: tuple[Place, ...] = ()  # of a finished one, computers included

    @property
    def winners(self) -> list[str]:
        """A tournament is won by its places, and not by being up."""
        if self.is_a_tournament:
            return [one.name for one in self.places if one.is_winning and one.name in self.tallies]
        return winners_of(self.tallies) if self.game == Game.BLACKJACK else []


class SittingFields(TallyFields):
    session_id: str
    started_at: str
    game: str
    rules: str | None
    dealt: str
    players: list[str]
    rounds: int
    winners: list[str]


def sitting_fields(sitting: SittingSummary) -> SittingFields:
    return {
        "session_id": sitting.id,
        "started_at": iso_time(sitting.started_at),
        "game": sitting.game,
        "rules": sitting.rules,
        "dealt": sitting.dealt,
        "players": list(sitting.tallies),
        "rounds": sitting.rounds,
        **tally_fields(Tally.of_all(sitting.tallies.values())),
        "winners": sitting.winners,
    }


SITTING_KEYS = list(sitting_fields(SittingSummary("", 0, "", None, "", 0)))


def recent_sittings(
    connection: Connection, selection: Selection, limit: int
) -> list[SittingSummary]:
    """The latest sittings, newest first, each summed over its selected hands."""
    hands = in_order_of_play(selection)
    sitting = (SessionRow.id, SessionRow.game, SessionRow.rules, SessionRow.dealt)
    started = func.min(RoundRow.played_at)
    newest = (
        hands.with_only_columns(
            *sitting, started, func.count(RoundRow.id.distinct()), IS_A_TOURNAMENT
        )
        .group_by(*sitting, SessionRow.tournament)
        .order_by(started.desc(), SessionRow.id.desc())
        .limit(limit)
    )
    summaries = [
        SittingSummary(id_, started_at, game, rules, dealt, rounds, is_a_tournament=bool(is_one))
        for id_, game, rules, dealt, started_at, rounds, is_one in connection.execute(newest)
    ]
    group = (HandRow.seat, PlayerRow.name, HandRow.outcome)
    totals = hands.with_only_columns(*group, func.count(), total(HandRow.net))
    for summary in summaries:
        query = totals.where(SessionRow.id == summary.id).group_by(*group).order_by(*group)
        for _, name, outcome, count, net in connection.execute(query):
            summary.tallies[name] += Tally.of(outcome, count, net)
        if summary.is_a_tournament:
            for stored in finished_tournaments(connection, Selection(session=summary.id)):
                summary.places = stored.places
    return summaries
