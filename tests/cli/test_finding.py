"""Which hands do I lose on, and what was that crazy one?"""

import pytest

from bj import api
from bj.game.rules import VEGAS

from support import LOSS, NATURAL, WIN, deal, deal_kindof, random_rounds, record


@pytest.fixture(autouse=True)
def _hands(db):
    record(
        [
            deal(*WIN, "vegas", bet=5),
            deal("8S 10C 8H 9C 3S 10D KS", "p d s", "vegas", bet=20),
            deal("AS 10C 7S 9C", "s", "vegas", bet=50),
            deal("10S 10C 6S 6C 5H 2D", "h", "vegas"),
            deal(*NATURAL, "vegas", bet=2),
            deal(*LOSS),
        ],
        "al",
    )
    record([deal_kindof("KS QS", 20, "y")], "al", at=1_750_000_001)


def found(bj, *flags):
    return [row["net"] for row in bj("history list --format json", *flags).json]


def test_hands_go_by_their_first_two_cards_and_a_split_under_its_pair(bj):
    rows = bj("stats --player al --by hand --format json").json
    assert [(row["hand"], row["hands"], row["wins"]) for row in rows] == [
        *(("hard 16", 1, 1), ("hard 18", 1, 0), ("soft 18", 1, 0), ("pair of 8s", 2, 1)),
        *(("pair of 10s", 1, 1), ("natural", 1, 1), ("target 20", 1, 1)),
    ]


def test_the_list_takes_every_name_that_stats_prints(bj):
    record(random_rounds(VEGAS, 1, 5, 60), "al")
    for row in bj("stats --player al --by hand --format json").json:
        assert len(found(bj, "--limit", 99, "--hand", row["hand"].upper())) == row["hands"]
    assert "hard 5 to 19" in bj("history list --hand", "hard 3").refusal


@pytest.mark.parametrize(
    ("flags", "nets"),
    [
        ("--sort biggest-win --limit 3", [40, 10, 5]),
        ("--sort biggest-loss --limit 3", [-50, -20, None]),
        ("--outcome loss", [None, -50, -20]),
        ("--mistakes", [10, -50]),
        ("--mistakes --sort biggest-loss --limit 1", [-50]),
        ("--mistakes --outcome win", [10]),
    ],
)
def test_sorts_and_filters(bj, flags, nets):
    assert found(bj, *flags.split()) == nets


def test_a_mistake_is_listed_with_the_best_play(bj):
    assert "soft 18 vs 9: hit, not stand" in bj("history list --mistakes").out


def test_decisions_join_to_their_hands():
    record(random_rounds(VEGAS, 3, 1, 30), "al", "bo", "cy")
    actions = {
        (hand["round_id"], hand["seat"], hand["hand"]): hand["actions"] or ""
        for hand in api.hands()
    }
    joined = [
        (decision["action"], actions[decision["round_id"], decision["seat"], decision["hand"]])
        for decision in api.decisions()
    ]
    assert len(joined) > 90
    assert [
        cells
        for cells in joined
        if cells[0] not in ("insure", "decline", "split", *cells[1].split())
    ] == []
