"""A mistake, the last, a night's hands and chips each mean one thing, wherever they are shown."""

import time
from datetime import date, datetime, timedelta

import pytest
from pytest import approx

from bj import api
from bj.game.coach.chart import chart_play
from bj.game.terms import Dealt

from support import (
    LEFT,
    LOSS,
    NATURAL,
    WIN,
    deal,
    deal_kindof,
    flat,
    page_text,
    record,
    record_hands,
    token_of,
)

COACHED = "play --player al --rules vegas --bet 1 --rounds 1 --coach --cards"
DAY = 86_400
FRIDAY = datetime(2025, 7, 25, 21).timestamp()
SMALL_HOURS = datetime(2025, 7, 26, 1).timestamp()


def bet(name, hand, chips=10, at=FRIDAY, **how):
    record([deal(*hand, "vegas", bet=chips)], name, at=at, **how)


class TestMistake:
    def test_the_charts_play_is_right_with_a_finer_point(self, bj):
        out = bj(COACHED, "10S 9C 2H 4D 9H", answers="s").out
        assert "right on hard 12 vs 4, with a finer point" in out
        assert "1 of 1 decision right, and scored 100.0" in out
        assert "a mistake" not in out + bj("history show last").out
        assert bj("history list --mistakes --format json").json == []
        ((decision,), review) = api.decisions(), api.review("al")
        assert (decision["mistake"], decision["best"]) == (0, "hit")
        assert (review["mistakes"], review["finer_points"]) == (0, approx(decision["cost"]))
        assert (review["right_pct"], review["score"], review["worst"]) == (100, 100, [])
        assert "Mistakes 0.0 Finer points" in flat(bj("review --player al").out)

    def test_a_flawless_challenge_has_no_mistake_in_the_review(self, bj):
        bj("challenge add", token_of("al", "1", lambda decision: chart_play(decision.situation())))
        review = api.review("al")
        assert (review["finer_points"] > 0, review["worst"], review["score"]) == (True, [], 100)

    @pytest.mark.parametrize(("flag", "right"), [("--count=hilo", 1), ("--ascii", 0)])
    def test_an_index_play_at_its_count_is_right_for_a_counter(self, bj, flag, right):
        game = "play --player bo --player cy --player al --bet 1 --rounds 1 --coach --rules"
        cards = "5 6 4 10 5 6 5 2 10 10"
        out = bj(game, "vegas", flag, "--cards", cards, answers="s s d").out
        assert f"al got {right} of 1 decision right" in out
        assert ("a mistake on hard 9" in out) is not right
        assert api.review("al", count="hilo" if right else None)["right_pct"] == 100 * right

    def test_advice_makes_a_round_assisted_for_the_coach_and_the_drill_too(self, bj):
        out = bj(COACHED, "10S 10C 9S 9C KH", answers="? s").out
        assert "0 of 0 decisions right, besides 1 assisted round" in out
        assert (api.review("al")["decisions"], api.progress("al")["due"]) == (0, 0)
        bj(COACHED, "10S 10C 9S 9C KH", answers="? h")
        assert (api.review("al")["decisions"], api.progress("al")["due"]) == (1, 1)


class TestDidBetter:
    def test_without_bets_a_double_counts_as_one_hand(self, bj):
        game = "play --player a --player b --rules vegas,bets=no --rounds 1 --cards"
        bj(game, "6S 6H 10C 5S 5H 7C 9S 9H", answers="d h s")
        assert bj("players versus a b --format json").json["level"] == 1
        assert "a - 0:0 b 0:0 -" in page_text(bj("report"))

    def test_the_shared_rounds_add_up(self, bj):
        record([deal("10 10 10 10 8 9", answers, seats=2) for answers in ("s s", "s")], "a", "b")
        assert "0 ended level and 1 went unfinished." in bj("players versus a b").out


def test_insurance_lost_in_an_abandoned_round_is_in_the_one_net(bj):
    record([*(deal(*WIN, "vegas") for _ in range(5)), deal("10 9 6 A", "y", "vegas")], "al")
    page = page_text(bj("report"))
    assert ("45 chips up" in page, "al +45 chips" in page, "50 chips" in page) == (
        True,
        True,
        False,
    )
    assert "Unfinished rounds -5.0" in page


class TestNights:
    def test_of_friends_who_all_lose_one_comes_first(self, bj):
        for name, chips in (("Ana", 900), ("Priya", 5), ("Tom", 450)):
            bet(name, LOSS, chips)
        assert (api.night()["first"], api.night()["winners"]) == (["Priya"], [])
        for text in (bj("history night").out, page_text(bj("report"))):
            assert "Priya comes first. The house took 1,355 chips." in text

    def test_nobody_comes_first_alone(self):
        bet("al", WIN)
        assert (api.night()["first"], api.night()["winners"]) == ([], ["al"])

    @pytest.mark.parametrize("later", ["a token", "an unfinished hand", "a wrong clock"])
    def test_the_last_is_that_of_the_latest_finished_hand_at_a_table(self, bj, db, later):
        bet("al", WIN)
        if later == "a token":
            bj("challenge add", token_of("bo", at=FRIDAY + DAY))
        elif later == "a wrong clock":
            bet("bo", WIN, at=time.time() + 30 * DAY)
        else:
            bet("bo", LEFT, at=FRIDAY + DAY)
        assert api.night()["night"] == "2025-07-25"
        assert "al wins the night" in page_text(bj("report --night last"))

    def test_a_challenge_and_stacked_cards_decide_no_night(self, bj, db):
        bet("al", LOSS, 5), bet("bo", LOSS, 9)
        bet("bo", NATURAL, 500, dealt=Dealt.STACKED)
        bj("challenge add", token_of("cy", at=FRIDAY), token_of("di", habit=None, at=FRIDAY + 1))
        night = api.night()
        assert [(row["player"], row["net"]) for row in night["players"]] == [("al", -5), ("bo", -9)]
        assert night["challenges"] == [{"code": "friday", "winners": ["cy"]}]
        assert (night["best_hand"], api.stats("bo")[0]["best_night"]) == (None, None)
        assert len({hand["player"] for hand in api.hands(night="2025-07-25")}) == 4

    def test_stacked_cards_count_if_there_are_no_others_and_it_says_so(self, bj):
        bet("bo", NATURAL, 500, dealt=Dealt.STACKED)
        for text in (bj("history night").out, page_text(bj("report"))):
            assert ("bo wins the night" in text, "stacked cards" in text) == (True, True)

    def test_a_daily_of_the_small_hours_belongs_to_its_date(self, bj):
        bj("challenge add", token_of("al", "2025-07-26", at=SMALL_HOURS))
        before, its_own = api.night("2025-07-25"), api.night("2025-07-26")
        assert (before["players"], before["challenges"]) == ([], [])
        assert its_own["challenges"] == [{"code": "2025-07-26", "winners": []}]
        ran = bj("report --night 2025-07-26")
        assert ("1. al 100.0" in page_text(ran), ran.err) == (True, "")
        assert "The night of" not in page_text(bj("report --night 2025-07-25"))

    def test_another_challenge_belongs_to_the_night_it_was_first_played(self, bj):
        bj("challenge add", token_of("al", at=SMALL_HOURS), token_of("bo", at=FRIDAY + 3 * DAY))
        days = (date(2025, 7, 25) + timedelta(days) for days in range(4))
        assert [len(api.night(day)["challenges"]) for day in days] == [1, 0, 0, 0]

    def test_today_lasts_until_four(self, monkeypatch):
        monkeypatch.setattr(time, "time", lambda: SMALL_HOURS)
        assert api.night("today")["night"] == "2025-07-25"

    def test_of_equal_wins_the_best_hand_is_the_highest_and_then_the_longest(self):
        for hand in (("10 10 9 8", "s"), ("10 10 5 8 5", "h s"), ("10 10 10 8", "s")):
            bet("al", hand)
        assert len(api.night()["best_hand"]["cards"].split()) == 3
        assert api.night()["best_hand"]["cards"].startswith("10")

    def test_a_best_night_is_one_that_was_up(self, bj):
        record_hands("al", WIN, at=FRIDAY - DAY)
        bet("al", LOSS, 5, at=SMALL_HOURS)
        record([deal_kindof("KS", 17)], "al")
        assert [(row["best_night"], row["worst_night"]) for row in api.stats("al")] == [
            (None, {"night": "2025-07-25", "net": -5}),
            (None, None),
        ]
        assert "Best night" not in bj("stats --player al").out


def test_the_last_sitting_is_not_one_from_the_future(bj, db):
    bet("ahead", WIN, at=time.time() + 30 * DAY)
    bet("al", WIN)
    assert "al wins" in bj("history show last").out
    assert "Name for seat 1 [al]" in bj("play --players 1").out
    assert "played by al at 2025-07-25 21:00?" in bj("history delete last", answers="y").out
    assert [hand["player"] for hand in api.hands()] == ["ahead"]
    assert "ahead wins" in bj("history show last").out


@pytest.mark.parametrize("line", ["history show last", "history sessions", "stats --by rules"])
def test_a_table_is_named_as_its_player_would(bj, line):
    record([deal(*WIN, "8d h17 das")], "al")
    assert "8d h17 das" in bj(line).out
