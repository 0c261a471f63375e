"""Tournaments as the record has them: how each stands, which were left, and a player's ladder."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, String, exists, func, select
from sqlalchemy.orm import aliased

from bj.db.models import HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.entries import Stamp, read_tournament, stored_script
from bj.db.recording.players import Player
from bj.game.computers import name_of
from bj.game.games import replay
from bj.game.record import Script, Seat
from bj.game.terms import Game, Outcome
from bj.game.tournament import (
    Entrant,
    Tournament,
    is_broke,
    is_decided,
    places_of,
    rung_after,
    step_on_the_ladder,
)
from bj.game.view import Place

_LIKELY_ENOUGH = 4  # tournaments, for whoever wants only the latest

_ITS_ROUNDS = RoundRow.session_id == SessionRow.id
BEGAN = (
    select(RoundRow.played_at).where(_ITS_ROUNDS).order_by(RoundRow.number).limit(1)
).scalar_subquery()
ON_THE_LADDER = SessionRow.tournament.contains("rung=")


def _seat_count(seats: Any) -> ColumnElement[int]:
    return func.length(seats) - func.length(func.replace(seats, "#", ""))


_NEXT = aliased(RoundRow)
_EVERYONE_PLAYS_ON = exists().where(
    _NEXT.session_id == RoundRow.session_id,
    _NEXT.number == RoundRow.number + 1,
    _seat_count(_NEXT.seats) == _seat_count(RoundRow.seats),
)
# Each person's seat in each round that was somebody's last. No other round bears on the places.
_LAST_ROUNDS = (
    select(RoundRow.session_id, RoundRow.uuid, RoundRow.played_at, RoundRow.number)
    .add_columns(SessionRow.dealt, RoundRow.shoe, RoundRow.shoe_place, SessionRow.tournament)
    .add_columns(SessionRow.rules, RoundRow.seats, RoundRow.cards, RoundRow.actions)
    .add_columns(SessionRow.imported, SessionRow.hosted_with, RoundRow.guests)
    .add_columns(HandRow.seat, PlayerRow.name)
    .join_from(RoundRow, SessionRow)
    .join_from(RoundRow, HandRow)
    .join_from(HandRow, PlayerRow)
    .where(~_EVERYONE_PLAYS_ON, HandRow.number == 1)
    .order_by(RoundRow.number)
)


@dataclass(frozen=True, slots=True)
class StoredTournament:
    """A tournament so far. Its `entrants` are as its last finished round left them."""

    tournament: Tournament
    began: int
    last: Stamp  # of its latest round
    script: Script  # of that round
    is_mid_round: bool
    entrants: tuple[Entrant, ...]
    names: dict[int, str]  # by seat, of the people whom this ledger has
    at_the_keyboard: tuple[str, ...]  # the people who played it here, and not as guests
    was_hosted: bool  # in its latest round
    hosted_with: str | None

    @property
    def is_over(self) -> bool:
        """Whether its people's places are final.

        They are once all of them are out, even if someone whom the ledger lacks played on.
        """
        all_are_out = all(one.is_out for one in self.entrants if one.seat in self.names)
        rounds_left = self.tournament.rounds - self.last.round
        return not self.is_mid_round and (all_are_out or is_decided(self.entrants, rounds_left))

    @property
    def places(self) -> tuple[Place, ...]:
        """Everyone's, the leader first. A person whom the ledger lacks has an empty name."""
        return places_of(self.entrants)

    @property
    def people(self) -> list[Place]:
        """The places of the people whom the ledger has."""
        return [place for place in self.places if place.seat in self.names]

    @property
    def next_rung(self) -> int | None:
        """Where its finish leads, if it is on the ladder."""
        rung = self.tournament.rung
        return rung and rung_after(rung, step_on_the_ladder(self.places))


def chips_after(script: Script) -> dict[int, int] | None:
    """What a round left its seats with, or None while it is unfinished."""
    record = replay(script)
    chips = {seat.number: record.stack_after(seat) or 0 for seat in script.seats}
    return None if record.abandoned else chips


def stored_tournaments(
    connection: Connection, *which: ColumnElement[bool]
) -> Iterator[StoredTournament]:
    """The latest first. One that a wrong clock has dated in the future comes after all others."""
    wanted = select(SessionRow.id).where(SessionRow.tournament.is_not(None), *which)
    found, now = connection.execute(wanted.add_columns(BEGAN)).all(), time.time()
    in_order = sorted(((at <= now, at, sitting) for sitting, at in found), reverse=True)
    began = {sitting: at for _, at, sitting in in_order}
    latest, older = list(began)[:_LIKELY_ENOUGH], list(began)[_LIKELY_ENOUGH:]
    for sittings, holding_them in ((latest, latest), (older, wanted.correlate(None))):
        rows, query = defaultdict(list), _LAST_ROUNDS.where(RoundRow.session_id.in_(holding_them))
        for row in connection.execute(query) if sittings else ():
            rows[row.session_id].append(row)
        yield from (_from_rows(rows[one], began[one]) for one in sittings if one in rows)


def _from_rows(rows: Sequence[Any], began: int) -> StoredTournament:
    last, latest_of = rows[-1], {row.seat: row for row in rows}
    names = {seat: row.name for seat, row in sorted(latest_of.items())}
    entrants: dict[int, Entrant] = {}
    for number, row in {row.number: row for row in rows}.items():
        script = stored_script(Game.BLACKJACK, row.rules, None, row.seats, row.cards, row.actions)
        chips = chips_after(script)
        for seat in script.seats:
            stack = chips[seat.number] if chips else seat.stack or 0
            # Whoever played on is in a later one of these rounds, which then replaces this.
            out_in = number if number < last.number or is_broke(stack) else None
            name, is_computer = _name_in(seat, names), bool(seat.computer)
            entrants[seat.number] = Entrant(seat.number, name, stack, is_computer, out_in)
    here = (seat for seat in names if str(seat) not in (latest_of[seat].guests or ""))
    return StoredTournament(
        read_tournament(last.tournament),
        began,
        Stamp(*last[:7])._replace(tournament=last.tournament),
        script,
        is_mid_round=not chips,
        entrants=tuple(entrants.values()),
        names=names,
        at_the_keyboard=() if last.imported else tuple(names[seat] for seat in here),
        was_hosted=last.guests is not None,
        hosted_with=last.hosted_with,
    )


def _name_in(seat: Seat, people: Mapping[int, str]) -> str:
    return name_of(seat.computer, people.values()) if seat.computer else people.get(seat.number, "")


def played_by(*players: Player) -> ColumnElement[bool]:
    theirs = (HandRow.player_id + 0).in_([player.id for player in players])  # by round
    return exists().where(_ITS_ROUNDS, HandRow.round_id == RoundRow.id, theirs)


def unfinished_tournaments(
    connection: Connection, *which: ColumnElement[bool]
) -> Iterator[StoredTournament]:
    last_number = select(func.max(_NEXT.number)).where(_NEXT.session_id == SessionRow.id)
    last_round = last_number.correlate(SessionRow).scalar_subquery()
    reached_its_last = SessionRow.tournament.startswith("rounds=" + last_round.cast(String) + " ")
    is_mid_round = exists().where(
        _ITS_ROUNDS,
        RoundRow.number == last_round,
        HandRow.round_id == RoundRow.id,
        HandRow.outcome == Outcome.ABANDONED,
    )
    may_be = stored_tournaments(connection, *which, ~reached_its_last | is_mid_round)
    return (stored for stored in may_be if not stored.is_over)


def left_tournaments(connection: Connection, *players: Player) -> Iterator[StoredTournament]:
    """Those that this ledger dealt, and can go on with. With no `players`, they are anyone's."""
    has_all_its_people = ~exists().where(_ITS_ROUNDS, RoundRow.partial)
    theirs = [played_by(*players)] if players else []
    return unfinished_tournaments(connection, ~SessionRow.imported, *theirs, has_all_its_people)


class Ladder(NamedTuple):
    """Where a player is on the ladder."""

    rung: int = 1  # of the tournament that they play next
    latest: str | None = None  # the id of their latest tournament on it
    is_left: bool = False  # one waits to be finished


def ladder_of(connection: Connection, player: Player | None) -> Ladder:
    """Their rung is that of a tournament that they left, or where their last finished one led."""
    if not player:
        return Ladder()
    for left in left_tournaments(connection, player):
        if rung := left.tournament.rung:
            return Ladder(rung, left.last.session_id, is_left=True)
    for stored in stored_tournaments(connection, ON_THE_LADDER, played_by(player)):
        if stored.is_over:
            return Ladder(stored.next_rung or 1, stored.last.session_id)
    return Ladder()
