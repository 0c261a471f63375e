"""`bj history sessions`."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection, func

from bj.db.models import HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.history import in_order_of_play
from bj.db.queries.selection import Selection, total
from bj.db.recording.notation import iso_time
from bj.game.tally import Tally, TallyFields, Verdict, tally_fields
from bj.game.terms import Game


@dataclass
class SittingSummary:
    id: str
    started_at: int
    game: str
    rules: str | None
    dealt: str
    rounds: int
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))  # by player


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
        "winners": Verdict.of(sitting.tallies).winners if sitting.game == Game.BLACKJACK else [],
    }


SITTING_KEYS = list(sitting_fields(SittingSummary("", 0, "", None, "", 0)))


def recent_sittings(
    connection: Connection, selection: Selection, limit: int
) -> list[SittingSummary]:
    """Newest first, each summed over its selected hands."""
    hands = in_order_of_play(selection)
    sitting = (SessionRow.id, SessionRow.game, SessionRow.rules, SessionRow.dealt)
    started = func.min(RoundRow.played_at)
    newest = (
        hands.with_only_columns(*sitting, started, func.count(RoundRow.id.distinct()))
        .group_by(*sitting)
        .order_by(started.desc(), SessionRow.id.desc())
        .limit(limit)
    )
    summaries = [
        SittingSummary(id_, started_at, game, rules, dealt, rounds)
        for id_, game, rules, dealt, started_at, rounds in connection.execute(newest)
    ]
    group = (HandRow.seat, PlayerRow.name, HandRow.outcome)
    totals = hands.with_only_columns(*group, func.count(), total(HandRow.net))
    for summary in summaries:
        query = totals.where(SessionRow.id == summary.id).group_by(*group).order_by(*group)
        for _, name, outcome, count, net in connection.execute(query):
            summary.tallies[name] += Tally.of(outcome, count, net)
    return summaries
