"""Every way of asking the coach takes the other hands into account."""

import pytest
from pytest import approx

from bj import api

from support import deal, page_text, record

GAME = "play --player ana --player tom --rounds 1"
BEFORE_A_20 = ("--cards", "10S KH 7C 4S QH 5D 9C")


def test_advice_gives_the_play_and_the_reason(bj):
    out = bj(GAME, *BEFORE_A_20, answers="? s s").out
    assert "best is stand." in out
    assert "Alone you would hit, but this dealer must also beat whoever plays after you" in out
    assert "approximate" not in out
    assert "The rule is hard 14 beside a high hand: stand against 2 to 6, otherwise hit." in out


@pytest.mark.parametrize(("play", "is_mistake"), [("s", False), ("h", True)])
@pytest.mark.parametrize("flags", ["--coach", "--coach --count hilo"])
def test_every_report_judges_alike(bj, flags, play, is_mistake):
    live = bj(f"{GAME} {flags}", *BEFORE_A_20, answers=[play, "s", ""]).out
    said = {"a mistake on hard 14 vs 5" in out for out in (live, bj("history show last").out)}
    assert said == {is_mistake}
    assert next(api.decisions("ana"))["mistake"] == is_mistake
    assert api.review("ana")["score"] == api.rank("ana", dealt="stacked")[0]["score"]
    assert (api.review("ana")["score"] < 100) is is_mistake
    assert ("ana 100.0" in page_text(bj("report --dealt stacked"))) is not is_mistake


def test_expected_is_the_seats_own_value_among_those_dealt_in(bj):
    record([deal("10 10 10 10 9 9 9 8", "s s s", seats=3)], "ana", "tom", "eve")
    record([deal("10 10 10 9 9 8", "s s", seats=2)], "eve", "bo")
    two, three = (api.edge(seats=seats)["seats"] for seats in (2, 3))
    expected = [api.review(name)["expected"] for name in ("ana", "tom", "eve", "bo")]
    assert expected == approx([three[0], three[1], three[2] + two[0], two[1]])


def test_edge_by_seat(bj):
    found = bj("edge --seats 2 --format json").json
    assert (found["seats"], found["ev"]) == (
        approx([-0.052, -0.0496], abs=1e-4),
        approx(-0.0508, abs=1e-4),
    )
    assert "seat 1 -0.0520 and seat 2 -0.0496" in bj("edge --seats 2").out
    assert "Every seat is worth the same" in bj("edge --seats 2 --rules vegas").out
    assert "seats 1 to 3" in bj("edge --seats 4").refusal
    assert "is for blackjack" in bj("edge --seats 2 --game kindof").refusal


def test_hint_takes_hands_that_stood_and_hands_to_play(bj):
    def hint(*company):
        return bj("hint 10 4 --dealer 5 --format json", *company).json

    alone, before_a_20 = hint(), hint("--waiting", "20")
    assert (alone["best"], before_a_20["best"]) == ("hit", "stand")
    assert before_a_20 == hint("--waiting", "K Q") == hint("--stood", "13", "--stood", "10 9")
    assert (
        before_a_20
        == api.hint("10 4", dealer=5, waiting="soft 19")
        == api.hint("10 4", dealer=5, stood=[20])
    )
    assert alone == hint("--waiting", "A K") == hint("--stood", "A K")  # a natural is no rival
    low = hint("--waiting", "12", "--waiting", "A2")
    assert low == api.hint("10 4", dealer=5, waiting=[12, ["A", 2]])
    assert alone["values"]["stand"] < low["values"]["stand"] < before_a_20["values"]["stand"]
    out = bj("hint 14 --dealer 5 --stood 13 --waiting A2").out
    assert "Another hand has stood on 13. Still to play: soft 13." in out
    assert "change nothing here" in bj("hint 14 --dealer 5 --stood 13 --rules vegas").out


@pytest.mark.parametrize(
    ("company", "cause"),
    [
        ("--stood 22", "leave out hands that bust"),
        ("--stood 3", "a total from 4 to 21"),
        ("--waiting K", "not a hand that is still in"),
        ("--waiting s11", "not a hand that is still in"),
        ("--waiting zebra", "not a card"),
        ("--stood 17 --waiting 12 --waiting 13", "at most 2 other hands"),
    ],
)
def test_impossible_company_is_refused(bj, company, cause):
    assert cause in bj(f"hint 14 --dealer 5 {company}").refusal


@pytest.mark.parametrize(
    "flags", ["", "--words", "--format markdown", "--format html", "--format json"]
)
def test_the_chart_says_what_company_changes(bj, flags):
    rule = "still to play: stand on hard 14 or 15 against 2 to 6"
    assert rule in bj(f"chart {flags}").out
    assert "still to play" not in bj(f"chart --rules vegas {flags}").out


def test_the_drill_brings_back_a_slip_with_its_company(bj):
    bj(GAME, *BEFORE_A_20, answers="h s")
    out = bj("drill --player ana --rounds 1", answers="s").out
    assert "Still to play: hard 20." in out
    assert "Right: hard 14 beside a high hand" in out
