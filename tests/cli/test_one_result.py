"""Every screen gives a player the same result, in the unit that they played for."""

import time

import pytest
from ledgers import COMPUTER, at, summary_of, table, tournament
from pytest import approx

from bj import api
from bj.cli.door.offers import read_news
from bj.game.terms import Dealt

from support import (
    LOSS,
    WIN,
    Terminal,
    deal,
    deal_kindof,
    flat,
    page_text,
    record,
    record_hands,
)

NIGHT = "2025-07-24 20:00"
VEGAS_EDGE = 0.00330268


class TestTournaments:
    @pytest.fixture
    def won(self):
        """al loses 90 at a table, and wins four of six tournaments. Returns the last of them."""
        table(NIGHT, {"al": -100}, {"al": 10})
        for minute, won in enumerate((-20, 500, -30, 400, 300, 200), 1):
            sitting = tournament(f"2025-07-24 21:0{minute}", {"al": won, COMPUTER: 10})
        return sitting

    @pytest.mark.parametrize("by", ["", "day", "week", "month", "night", "rules", "upcard"])
    def test_their_chips_are_in_no_net_but_their_hands_count(self, db, won, by):
        al, house = api.stats(by=by or None)
        assert (al["net"], al["wins"], al["losses"], house["net"]) == (-90, 5, 3, 90)

    def test_a_row_of_tournaments_alone_has_their_chips(self, bj, db, won):
        assert api.stats("al", dealt="tournament")[0]["net"] == 1350
        assert api.stats("al", session=won)[0]["net"] == 200
        nets = [-90, -20, 500, -30, 400, 300, 200]
        assert [row["net"] for row in api.stats("al", by="session")] == nets
        sittings = bj("history sessions --format json").json[::-1]
        assert [row["net"] for row in sittings] == nets
        assert sum(hand["net"] for hand in api.hands()) == 1260

    def test_a_seeded_one_joins_no_seeded_tables_chips(self, db):
        table(NIGHT, {"al": 7}, dealt=Dealt.SEEDED)
        tournament(NIGHT, {"al": 500, "bo": 10}, dealt=Dealt.SEEDED)
        assert [row["net"] for row in api.stats(dealt="seeded")] == [7, None, -7]

    def test_they_are_in_no_plot_biggest_hand_or_rivalry(self, bj, won):
        assert "al: 0 at 0, -100 at 1, -90 at 2" in bj("stats --plot --plain").out
        assert bj("history list --sort biggest-win --format json").json[0]["net"] == 10
        assert "+200" not in bj("history list").out
        assert "+500" in bj("history list --dealt tournament --sort biggest-win -n 1").out
        tournament(NIGHT, {"al": 50, "bo": -50})
        sides = bj("players versus al bo --format json").json["players"]
        assert [(side["hands"], side["net"]) for side in sides] == [(1, None), (1, None)]

    def test_they_stand_in_the_way_of_no_record(self, won):
        sitting = table("2025-07-24 23:00", {"al": 40})
        assert summary_of(sitting, NIGHT, "al").records == {
            "al": "4 wins in a row and 40 chips on one hand"
        }

    def test_their_wins_are_acknowledged(self, bj, won, monkeypatch):
        assert "al has won 4 of 6 tournaments" in bj("stats --player al").out
        assert "Tournaments won: al 4 of 6." in bj("history night").out
        assert "al 6 4" in page_text(bj("report"))
        monkeypatch.setenv("BJ_PLAYER", "al")
        menu = flat(Terminal("--plain").answer("q").wait())
        assert "al has 910 chips. Tournaments won: 4 of 6." in menu

    def test_a_sitting_is_won_by_its_places(self, bj):
        tournament("2025-07-24 20:00", {"al": 50, COMPUTER: 100})
        tournament("2025-07-24 21:00", {"al": -10, "bo": -20})
        tournament("2025-07-24 22:00", {"al": 90, "bo": 20}, length=2)
        sittings = bj("history sessions --format json").json
        assert [row["winners"] for row in sittings] == [[], ["al"], []]

    def test_after_the_ladder_the_menu_offers_it_and_a_table(self, bj, monkeypatch):
        monkeypatch.setenv("BJ_PLAYER", "al")
        bj("tournament", answers="10 n s n s")
        menu = Terminal("--plain")
        listed = flat(menu.prompt())
        assert "1 Play now, for chips" in listed
        assert listed.count("tournament: rung") == 1
        assert listed.endswith("q quits [8]:")
        assert "rung 1" in menu.type("").prompt()
        menu.type("q").answer("q").wait()


class TestLuckInChips:
    def test_each_round_is_weighted_by_its_bet(self, bj, db):
        sitting = table(NIGHT, *[{"al": 10, "bo": 0}] * 3, {"al": -500})
        review, luck = api.review("al"), -470 + 530 * VEGAS_EDGE
        spread = review["luck"] / review["z"] / 2 * (3 * 10**2 + 500**2) ** 0.5
        assert review["chips"] == {
            **{"result": -470, "expected": approx(-530 * VEGAS_EDGE), "mistakes": 0},
            **{"finer_points": 0, "luck": approx(luck), "z": approx(luck / spread)},
        }
        assert (review["result"], review["luck"]) == (2, approx(2 + 4 * VEGAS_EDGE))
        assert api.rank("al")[0]["luck_chips"] == review["chips"]["luck"]
        said, ranked = flat(bj("review --player al").out), flat(bj("players rank").out)
        assert said.startswith("al is 470 chips down after 4 rounds of blackjack.")
        assert "Luck -468.2 Result -470.0" in said
        assert " -468 4 75.00% -470 " in ranked
        assert "bets" not in said + ranked
        (own,) = summary_of(sitting, NIGHT, "al", "bo", own=["al"]).own_nights
        assert (own.place, own.out_of, own.parts["Luck"]) == (2, 2, "-468.2")
        assert own.result.startswith("470 chips down")
        assert "-470 at 4" in bj("review --player al --plot --plain").out

    def test_a_counters_review_and_the_coach_are_in_chips_too(self, bj):
        out = bj("play --player al --rules vegas --coach --cards", LOSS[0], answers="500 s n").out
        assert "Result -500.0 chips: expected -1.7, mistakes 0.0, luck -498.3." in out
        assert api.review("al", count="hilo")["chips"] == api.review("al")["chips"]

    def test_the_largest_bets_overflow_nothing(self, db):
        record([deal(*WIN, "vegas", bet=10**9, chips=10**9) for _ in range(4)], "al")
        chips = api.review("al")["chips"]
        assert (chips["result"], chips["z"]) == (4 * 10**9, approx(api.review("al")["z"]))

    def test_bets_are_the_unit_only_without_chips(self, bj):
        record_hands("al", WIN, WIN), record_hands("bo", WIN)
        assert (api.review("al")["chips"], api.rank()[0]["luck_chips"]) == (None, None)
        assert "al is 2 bets up" in bj("review --player al").out
        assert "in bets." in bj("players rank").out
        table(NIGHT, {"al": -30})
        said = flat(bj("review --player al").out)
        assert "30 chips down after 1 round of blackjack. That leaves out 2 rounds without" in said
        assert "bo 100.0* 100.00% - 1 " in flat(bj("players rank").out)

    def test_the_costliest_mistake_is_the_one_that_cost_most_chips(self, bj):
        hit_20, stood_on_12 = ("KS 10C QS 9C 5H", "h", "vegas"), ("2H 10C KH 9D", "s", "vegas")
        rounds = [deal(*hit_20, bet=1), deal(*stood_on_12, bet=200)]
        record(rounds, "al", at=at(NIGHT))
        worst, next_worst = api.review("al")["worst"]
        assert worst["situation"] == "pair of 10s vs 9"
        cost = f"once, costing {round(200 * next_worst['cost'], 1):g} chips"
        assert cost.capitalize() in bj("review --player al -n 1").out
        mistake = summary_of("", NIGHT, "al", own=["al"]).own_nights[0].mistake
        assert [card.code for card in (*mistake.cards, mistake.upcard)] == ["2H", "KH", "9D"]
        assert (mistake.words, mistake.cost) == ("hard 12 vs 9: best is hit, not stand", cost)

    @pytest.mark.parametrize(
        ("times", "bet", "words"),
        [
            (1, 24, "Once, costing 1 chip."),
            (2, 17, "Twice, costing 1.4 chips."),
            (3, 10, "3 times,"),
        ],
    )
    def test_a_mistake_is_counted_as_a_person_would_say_it(self, bj, times, bet, words):
        record([deal("10H 10C 6H 9D", "s", "vegas", bet=bet)] * times, "al")
        assert words in bj("review --player al").out

    def test_what_an_abandoned_round_lost_is_part_of_the_result(self, bj):
        record([deal(*WIN, "vegas", bet=30), deal("10 9 6 A", "y", "vegas", bet=20)], "al")
        assert api.review("al")["chips"]["result"] == api.stats("al")[0]["net"] == 20
        assert "Unfinished rounds -10.0 Result +20.0" in flat(bj("review").out)


def test_an_open_stake_is_shown_apart_and_the_rest_adds_up(bj, db):
    sitting = table(NIGHT, {"al": 50, "bo": -10}, left={"al": 20, "bo": 300})
    summary = summary_of(sitting, NIGHT, "al", "bo", hands={"al": 0})
    assert (summary.covers, summary.next_time) == ("", {"al": "1,050", "bo": "990"})
    assert "al +50 (20 on the table), bo -10 (300 on the table)" in summary.to_send
    said = flat(bj("history night").out)
    assert "al comes first so far, 50 chips up. The house lost 40 chips. Still on" in said
    assert "Net On the table" in said
    assert "al 1 1 0 0 +50 20 bo 1 0 1 0 -10 300" in said
    table("2025-07-24 19:00", {"cy": 5, "di": 5})
    assert summary_of(sitting, NIGHT, "al", "bo", "cy").covers == (
        "Over the whole night, and not just this game, among those at this table"
    )


def test_a_night_of_open_stakes_alone_has_no_first(bj):
    sitting = table(NIGHT, left={"al": 20, "bo": 300})
    assert summary_of(sitting, NIGHT, "al", "bo", own=["al"]).to_send[2:] == [
        "al 0 (20 on the table), bo 0 (300 on the table)"
    ]
    assert api.night()["first"] == []
    assert "No hand is finished. Still on the table" in page_text(bj("report"))


def test_a_rebuy_that_was_never_bet_is_in_the_summary_as_it_was_at_the_table():
    record([deal(*LOSS, "vegas", bet=1000)], "al", at=time.time() - 9)
    game = Terminal("play --plain --player bo --player al --rules vegas").answer("1", "0")
    assert "al has 1,000. Bet?" in game.text
    game.play_out()
    assert "al 1,000 (1 rebuy), which counts once it is bet" in flat(game.type("n").wait())


def test_a_players_stats_explain_themselves(bj):
    table(NIGHT, {"al": -15})
    record([deal_kindof("KS QS", 17, "y")] * 3, "al")
    said = flat(bj("stats --player al").out)
    assert "Blackjacks Busts Streak now Most wins in a row Most losses in a row" in said
    assert "Best game of Kind Of: 3 points. The average game scores 3.00." in said
    assert "Net is in points at Kind Of, and in chips at blackjack." in said
    assert "night" not in said
    table("2025-07-25 20:00", {"al": -20})
    assert "Worst night at blackjack: 2025-07-25 (-20 chips)." in bj("stats --player al").out


def test_the_menu_tells_a_nights_two_games_apart():
    table(NIGHT, {"al": 5, "bo": -5}), table(NIGHT, {"cy": 1, "bo": 0}, classic=True)
    greeting = read_news(greeting=True).greeting
    assert "al came first for chips, and cy came first without bets." in greeting


def test_provisional_players_come_after_the_only_ranked_one():
    record_hands("al", *[("5 10 4 9", "s")] * 40)
    record_hands("bo", WIN, WIN), record_hands("cy", WIN, WIN)
    assert [row["player"] for row in api.rank()] == ["al", "bo", "cy"]


def test_a_review_is_of_whoever_you_are(bj, monkeypatch):
    record_hands("al", WIN)
    assert bj("review").out.startswith("al is 1 bet up")
    record_hands("bo", LOSS)
    assert "say who with --player" in bj("review").refusal
    monkeypatch.setenv("BJ_PLAYER", "bo")
    assert bj("review").out.startswith("bo is 1 bet down")
