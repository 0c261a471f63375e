"""A tournament's places, its end, and the steps of the ladder."""

import pytest

from bj.game.record import Script, Seat
from bj.game.rules import VEGAS
from bj.game.terms import UNIT
from bj.game.tournament import (
    Entrant,
    Tournament,
    is_decided,
    places_of,
    rung_after,
    step_on_the_ladder,
)


def entrants(*standings, people=1):
    """Each is a number of chips or, for someone who is out, their chips and their last round."""
    pairs = (one if isinstance(one, tuple) else (one, None) for one in standings)
    return [
        Entrant(seat, f"p{seat}", chips * UNIT, seat > people, out_in)
        for seat, (chips, out_in) in enumerate(pairs, 1)
    ]


def test_those_still_in_lead_by_chips_and_then_come_the_latest_out():
    everyone = entrants((5, 2), 20, (0, 4), (3000, 2), 900, (5, 2), 900)
    found = [(one.place, one.seat) for one in places_of(everyone)]
    assert found == [(1, 5), (1, 7), (3, 2), (4, 3), (5, 4), (6, 1), (6, 6)]


@pytest.mark.parametrize(
    ("standings", "step"),
    [
        ((1200, 1100, 900), 1),
        ((1200, 1200, 900), 1),
        ((1000, 1000, 1000), 1),
        ((1100, 1200, 900), 0),
        ((20, 1200, (0, 3)), 0),
        ((900, 1200, 900), -1),
        (((9, 5), 1200, (0, 3)), -1),
        (((9, 5), (0, 5), (0, 3)), -1),
    ],
)
def test_a_win_climbs_and_last_place_or_going_broke_drops(standings, step):
    assert step_on_the_ladder(places_of(entrants(*standings))) == step


def test_the_ladder_has_two_ends():
    assert [rung_after(1, -1), rung_after(3, 1), rung_after(5, 1)] == [1, 4, 5]


def test_it_is_decided_by_its_last_round_its_last_seat_or_its_last_person():
    assert not is_decided(entrants(10, 10, (0, 1)), rounds_left=1)
    assert is_decided(entrants(10, 10), rounds_left=0)
    assert is_decided(entrants(10, (0, 1), people=2), rounds_left=5)
    assert is_decided(entrants((0, 1), 10, 10), rounds_left=5)


@pytest.mark.parametrize(
    ("rung", "missing", "is_sound"), [(None, 1, True), (None, 2, False), (1, 1, False)]
)
def test_only_a_person_off_the_ladder_may_be_missing_with_chips(rung, missing, is_sound):
    seats = (Seat(1), Seat(2, computer="timid"), Seat(3, computer="copycat"))
    tournament = Tournament(12, rung, seats)
    dealt_in = [
        seat._replace(bet=10 * UNIT, stack=1000 * UNIT) for seat in seats if seat.number != missing
    ]
    fault = tournament.fault_in(
        1, Script(VEGAS, tuple(dealt_in), (), ()), tournament.starting_chips
    )
    assert fault == (None if is_sound else "round 1 lacks a seat that still had chips")
