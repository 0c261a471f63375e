"""The night is the unit: who won it, and nights and sittings as filters."""

import re
import time
from datetime import datetime
from pathlib import Path

import pytest

from bj import api

from support import LOSS, NATURAL, WIN, Terminal, deal, deal_kindof, flat, record, record_hands


def at(text):
    return int(datetime.fromisoformat(text).timestamp())


def bet(name, hand, chips, when):
    return record([deal(*hand, "vegas", bet=chips)], name, at=at(when))[0]


@pytest.fixture
def two_nights():
    """Returns the id of the first night's best hand."""
    bet("al", WIN, 30, "2025-07-24 21:00")
    bet("bo", LOSS, 5, "2025-07-24 23:59")
    best = bet("bo", NATURAL, 40, "2025-07-25 03:59")
    bet("al", LOSS, 7, "2025-07-25 04:00")
    bet("cy", WIN, 2, "2025-07-25 20:00")
    return best


def test_a_night_has_its_winners_players_and_best_hand(bj, db, two_nights):
    found = bj("history night 2025-07-24 --format json").json
    assert (found["night"], found["winners"]) == ("2025-07-24", ["bo"])
    assert [(row["player"], row["hands"], row["wins"], row["net"]) for row in found["players"]] == [
        ("bo", 2, 1, 55),
        ("al", 1, 1, 30),
    ]
    best = {"round_id": two_nights, "player": "bo", "cards": "AS KS", "net": 60}
    assert best.items() <= found["best_hand"].items()
    assert f"bj history show {two_nights[:8]}" in bj("history night 2025-07-24").out
    assert api.night("2025-07-24") == found
    assert bj("history night --format json").json["winners"] == api.night()["winners"] == ["cy"]


@pytest.mark.parametrize(
    ("night", "first", "last"),
    [
        ("2025-03-08", "2025-03-08T04:00-05:00", "2025-03-09T03:59:59-04:00"),
        ("2025-11-01", "2025-11-01T04:00-04:00", "2025-11-02T03:59:59-05:00"),
    ],
)
def test_it_runs_from_four_to_four_when_the_clocks_change(bj, db, time_zone, night, first, last):
    time_zone("America/New_York")
    for when in (at(first) - 1, at(first), at(last), at(last) + 1):
        record_hands("al", WIN, at=when)
    by_night = bj("stats --player al --by night --format json").json
    assert [(row["night"] == night, row["hands"]) for row in by_night] == [
        *((False, 1), (True, 2), (False, 1))
    ]
    assert len(bj("history export --night", night).rows) == 2


def test_without_chips_hands_decide_and_equals_share_the_night(bj):
    record_hands("al", WIN, WIN, LOSS), record_hands("bo", WIN), record_hands("cy", LOSS)
    record([deal_kindof("KS QS", 17, "y")] * 5, "cy")
    assert bj("history night --format json").json["winners"] == ["al", "bo"]


def test_those_who_played_for_chips_and_those_who_did_not_are_compared_apart(bj):
    record_hands("al", WIN, WIN)
    record_hands("bo", LOSS)
    record([deal(*LOSS, "vegas", bet=500)], "cy")
    said = bj("history night").out
    assert "The games differ. For chips: The house wins against cy, 500 chips up." in said
    assert "Without bets: al comes first, 2 hands up." in said
    assert api.night()["first"] == ["al"]


def test_the_summary_counts_the_whole_night_of_those_who_sat_down():
    now = int(time.time())
    record([deal(*LOSS, "vegas", bet=1000)], "bob", at=now)
    record([deal(*WIN, "vegas", bet=5)], "absent", at=now)
    screen = flat(Terminal("play --plain --player bob --rules vegas --bet 2 --rounds 1").stand())
    down = -sum(hand["net"] for hand in api.hands("bob"))
    assert f"The house wins the night, {down:,} chips up." in screen
    assert "absent" not in screen


@pytest.mark.parametrize(
    "command",
    [
        *("stats", "history list", "history sessions", "history export"),
        *("history export --decisions", "players rank --min-hands 1", "review --player al"),
        "players versus al cy",
    ],
)
def test_a_night_filters_as_if_the_ledger_held_no_other(bj, two_nights, command):
    last_night = bj("history export --night 2025-07-25").out
    bj("history import - --db last.db", stdin=last_night.encode())
    filtered = bj(f"{command} --format json --night last").json
    alone = bj(f"{command} --format json --db last.db").json
    assert (filtered, last_night.count("\n")) == (alone, 3)


def test_a_sitting_filters_by_its_id_or_as_the_last(bj, db, two_nights):
    listed = bj("history sessions").out.splitlines()
    assert listed[2].endswith("cy +2")
    oldest = listed[-1].split()[0]
    for session, net in ((oldest, 30), ("last", 2)):
        assert [
            row["net"] for row in bj("history export --format json --session", session).json
        ] == [net]
        assert [hand["net"] for hand in api.hands(session=session)] == [net]
    assert f"history list --session {oldest}" in bj("history show", oldest).refusal
    assert "history sessions" in bj("stats --session ffffffff").refusal


def test_a_player_has_chips_and_a_best_and_a_worst_night(bj, db, two_nights):
    (found,) = bj("stats --player al --format json").json
    assert [found[key] for key in ("chips", "best_night", "worst_night")] == [
        *(1023, {"night": "2025-07-24", "net": 30}, {"night": "2025-07-25", "net": -7})
    ]


@pytest.mark.parametrize("filter_", ["--since today", "--night 2025-01-01", "--game kindof"])
@pytest.mark.parametrize(
    "line",
    [
        *("report -o kept.html", "history export -o kept.csv", "history export -o kept.xlsx"),
        "history export --decisions -o kept.json",
    ],
)
def test_no_hands_replace_no_file(bj, line, filter_):
    record_hands("al", WIN)
    bj(line)
    before = (file := Path(line.split()[-1])).read_bytes()
    assert re.search("No (hands|decisions) match", bj(f"{line} {filter_}").refusal)
    assert file.read_bytes() == before


def test_a_night_that_is_no_date_is_refused(bj, two_nights):
    assert "write 2025-07-24" in bj("history night soon").refusal
