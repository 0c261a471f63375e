"""What reports ask of tournaments: everyone's places and wins, and whether one adds up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import Connection

from bj.db.models import RoundRow, SessionRow
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.selection import Selection
from bj.db.recording.entries import iso_time, read_tournament
from bj.db.recording.tournaments import (
    BEGAN,
    StoredTournament,
    chips_after,
    played_by,
    stored_tournaments,
)
from bj.game.terms import Dealt, Game, as_number
from bj.game.tournament import TOP_RUNG
from bj.game.view import Place


def fault_in_tournament(connection: Connection, sitting: str) -> str | None:
    """What is wrong with a tournament's rounds, taken together."""
    query = ENTRIES.where(RoundRow.session_id == sitting).order_by(RoundRow.number)
    rounds = {entry.round: entry for entry in read_entries(connection, query)}
    seats_before: set[int] | None = None
    for number, entry in rounds.items():
        tournament, script = read_tournament(entry.tournament or ""), entry.script
        ways = [Dealt.TOURNAMENT] + ([] if tournament.rung else [Dealt.SEEDED, Dealt.STACKED])
        if entry.dealt not in ways:
            return f"such a tournament is not dealt as {entry.dealt}"
        before, seats = rounds.get(number - 1), {seat.number for seat in script.seats}
        chips = chips_after(before.script) if before else None
        chips = tournament.starting_chips if number == 1 else chips
        if fault := tournament.fault_in(number, script, chips):
            return fault
        if seats_before and not seats <= seats_before:
            return f"round {number} has a seat that was out"
        seats_before = seats
    return None


def finished_tournaments(
    connection: Connection, selection: Selection
) -> Iterator[StoredTournament]:
    """Those that began in the selected times, the latest first. Each has `began` and `people`.

    Any one of the selected players is enough, and `people` still has the others.
    """
    if Game.BLACKJACK not in selection.games:
        return iter(())
    which = selection.times_of(BEGAN)
    which += [played_by(*selection.players)] if selection.players else []
    which += [SessionRow.dealt == selection.dealt] if selection.dealt else []
    which += [SessionRow.dealt.not_in(selection.not_dealt)] if selection.not_dealt else []
    which += [SessionRow.id == selection.session] if selection.session else []
    which += [SessionRow.rules == selection.rules] if selection.rules else []
    return (stored for stored in stored_tournaments(connection, *which) if stored.is_over)


class PlaceFields(TypedDict):
    session_id: str
    played_at: str
    rung: int | None
    player: str
    place: int
    chips: float


def _selected(
    tournaments: Iterable[StoredTournament], selection: Selection
) -> Iterator[tuple[StoredTournament, Place]]:
    """Each selected person's place in each of them."""
    names = {player.name for player in selection.players}
    for stored in tournaments:
        yield from ((stored, one) for one in stored.people if not names or one.name in names)


def tournament_places(connection: Connection, selection: Selection) -> Iterator[PlaceFields]:
    for stored, person in _selected(finished_tournaments(connection, selection), selection):
        yield PlaceFields(
            session_id=stored.last.session_id,
            played_at=iso_time(stored.began),
            rung=stored.tournament.rung,
            player=person.name,
            place=person.place,
            chips=as_number(person.stack),
        )


@dataclass
class Honours:
    """Someone's randomly dealt tournaments. A title is a win on the top rung."""

    played: int = 0
    wins: int = 0
    titles: int = 0
    rung: int | None = None


def honours(connection: Connection, selection: Selection) -> dict[str, Honours]:
    return honours_in(finished_tournaments(connection, selection), selection)


def honours_in(tournaments: Iterable[StoredTournament], selection: Selection) -> dict[str, Honours]:
    """The selected players' by name, with the most wins first."""
    found = defaultdict[str, Honours](Honours)
    for stored, person in _selected(tournaments, selection):
        if stored.last.dealt == Dealt.TOURNAMENT:
            theirs = found[person.name]
            theirs.played += 1
            theirs.wins += person.is_winning
            theirs.titles += person.is_winning and stored.tournament.rung == TOP_RUNG
            theirs.rung = theirs.rung or stored.next_rung
    return dict(sorted(found.items(), key=lambda item: -item[1].wins))
