"""Tournaments as the record has them: the places, the ladder, and any that was left."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypedDict

from sqlalchemy import ColumnElement, Connection, String, exists, func, select

from bj.db.models import HandRow, RoundRow, SessionRow
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.selection import Selection
from bj.db.recording.entries import Entry, iso_time, read_tournament
from bj.db.recording.players import Player
from bj.game.games import replay
from bj.game.terms import Dealt, Game, as_number
from bj.game.tournament import (
    TOP_RUNG,
    Tournament,
    is_out,
    place_of,
    rung_after,
    step_on_the_ladder,
)


class Stored(NamedTuple):
    """A tournament so far. `chips` are as its last finished round left them, by seat."""

    tournament: Tournament
    began: int
    last: Entry  # a hand of its latest round
    names: dict[int, str]  # of its people
    chips: dict[int, int]
    is_mid_round: bool

    @property
    def is_over(self) -> bool:
        people = (seat.number for seat in self.last.script.seats if not seat.computer)
        all_are_out = all(is_out(self.chips[seat]) for seat in people)
        return not self.is_mid_round and (self.last.round == self.tournament.rounds or all_are_out)

    def step_of(self, seat: int) -> int:
        return step_on_the_ladder(self.chips[seat], self.chips)


def _rounds_of(connection: Connection, sitting: str) -> tuple[list[Entry], dict[int, str]]:
    """A hand of each round, in order, and the people by seat."""
    query = ENTRIES.where(RoundRow.session_id == sitting).order_by(RoundRow.number)
    entries = read_entries(connection, query)
    rounds = {entry.round: entry for entry in entries}
    return list(rounds.values()), {entry.seat: entry.player for entry in entries}


def _chips_after(entry: Entry) -> dict[int, int] | None:
    """What a round left its seats with, or None while it is unfinished."""
    record = replay(entry.script)
    chips = {seat.number: record.stack_after(seat) or 0 for seat in record.script.seats}
    return None if record.abandoned else chips


def _load(connection: Connection, sitting: str) -> Stored:
    rounds, names = _rounds_of(connection, sitting)
    tournament, last = read_tournament(rounds[0].tournament or ""), rounds[-1]
    chips = dict.fromkeys(tournament.starting_chips, 0)
    for entry, following in pairwise(rounds):
        if len(following.script.seats) < len(entry.script.seats):  # someone went out
            chips |= _chips_after(entry) or {}
    after = _chips_after(last)
    chips |= after or {seat.number: seat.stack or 0 for seat in last.script.seats}
    return Stored(tournament, rounds[0].played_at, last, names, chips, is_mid_round=not after)


def stored_tournaments(connection: Connection, *which: ColumnElement[bool]) -> Iterator[Stored]:
    """The latest first. One that a wrong clock has dated in the future comes after all others."""
    began = select(func.min(RoundRow.played_at)).where(RoundRow.session_id == SessionRow.id)
    query = select(began.scalar_subquery(), SessionRow.id)
    found = connection.execute(query.where(SessionRow.tournament.is_not(None), *which)).all()
    now = time.time()
    for _, sitting in sorted(found, key=lambda row: (row[0] <= now, *row), reverse=True):
        yield _load(connection, sitting)


def played_by(*players: Player) -> ColumnElement[bool]:
    theirs = (HandRow.player_id + 0).in_([player.id for player in players])  # by round
    return exists().where(
        RoundRow.session_id == SessionRow.id, HandRow.round_id == RoundRow.id, theirs
    )


_ON_THE_LADDER = SessionRow.tournament.contains("rung=")


def rung_of(connection: Connection, player: Player | None) -> int:
    """The rung that their last finished tournament on the ladder led to."""
    theirs = stored_tournaments(connection, _ON_THE_LADDER, played_by(player)) if player else ()
    for stored in theirs:
        if stored.is_over:
            return rung_after(stored.tournament.rung or 1, stored.step_of(min(stored.names)))
    return 1


def latest_on_the_ladder(connection: Connection, player: Player) -> Stored | None:
    return next(stored_tournaments(connection, _ON_THE_LADDER, played_by(player)), None)


def left_tournaments(connection: Connection, *players: Player) -> Iterator[Stored]:
    """Those that this ledger dealt, and can go on with. With no `players`, they are anyone's."""
    last_round = select(func.max(RoundRow.number)).where(RoundRow.session_id == SessionRow.id)
    has_all_its_people = ~exists().where(RoundRow.session_id == SessionRow.id, RoundRow.partial)
    is_mid_round = exists().where(
        RoundRow.session_id == SessionRow.id, RoundRow.undealt.is_not(None)
    )
    length = "rounds=" + last_round.scalar_subquery().cast(String) + " "
    may_be_left = is_mid_round | ~SessionRow.tournament.startswith(length)
    theirs = [played_by(*players)] if players else []
    which = (~SessionRow.imported, has_all_its_people, may_be_left, *theirs)
    return (stored for stored in stored_tournaments(connection, *which) if not stored.is_over)


def fault_in_tournament(connection: Connection, sitting: str) -> str | None:
    """What is wrong with a tournament's rounds, taken together."""
    rounds, _ = _rounds_of(connection, sitting)
    for before, entry in zip([None, *rounds], rounds, strict=False):
        tournament = read_tournament(entry.tournament or "")
        if entry.dealt in (Dealt.RANDOM, Dealt.CHALLENGE):
            return f"a tournament is not dealt as {entry.dealt}"
        follows = before and before.round == entry.round - 1
        chips = _chips_after(before) if before and follows else None
        chips = tournament.starting_chips if entry.round == 1 else chips
        if fault := tournament.fault_in(entry.round, entry.script, chips):
            return fault
    return None


class PlaceFields(TypedDict):
    session_id: str
    played_at: str
    rung: int | None
    player: str
    place: int
    chips: float


def _selected(connection: Connection, selection: Selection) -> Iterator[tuple[Stored, int]]:
    """Each selected person's seat in a finished tournament."""
    which = [played_by(*selection.players)] if selection.players else []
    which += [SessionRow.dealt == selection.dealt] if selection.dealt else []
    which += [SessionRow.id == selection.session] if selection.session else []
    names = {player.name for player in selection.players}
    for stored in (
        stored_tournaments(connection, *which) if Game.BLACKJACK in selection.games else ()
    ):
        if stored.is_over and selection.spans(stored.began):
            for seat in sorted(stored.names, key=lambda seat: -stored.chips[seat]):
                if not names or stored.names[seat] in names:
                    yield stored, seat


def tournament_places(connection: Connection, selection: Selection) -> Iterator[PlaceFields]:
    for stored, seat in _selected(connection, selection):
        yield PlaceFields(
            session_id=stored.last.session_id,
            played_at=iso_time(stored.began),
            rung=stored.tournament.rung,
            player=stored.names[seat],
            place=place_of(stored.chips[seat], stored.chips),
            chips=as_number(stored.chips[seat]),
        )


@dataclass
class Honours:
    """Someone's randomly dealt tournaments. A title is a win on the top rung."""

    played: int = 0
    wins: int = 0
    titles: int = 0
    rung: int | None = None


def honours(connection: Connection, selection: Selection) -> dict[str, Honours]:
    """By name, with the most wins first."""
    found = defaultdict[str, Honours](Honours)
    for stored, seat in _selected(connection, selection):
        if stored.last.dealt == Dealt.TOURNAMENT:
            theirs, step, rung = (
                found[stored.names[seat]],
                stored.step_of(seat),
                stored.tournament.rung,
            )
            theirs.played += 1
            theirs.wins += place_of(stored.chips[seat], stored.chips) == 1
            theirs.titles += step > 0 and rung == TOP_RUNG
            theirs.rung = theirs.rung or (rung and rung_after(rung, step))
    return dict(sorted(found.items(), key=lambda item: -item[1].wins))
