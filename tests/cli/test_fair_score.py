"""Nobody can buy a score with advice or chosen cards, and a counter loses none by counting."""

import time

import pytest
from pytest import approx

from bj import api
from bj.game.terms import Dealt

from support import LOSS, WIN, deal, flat, page_text, record, record_hands, sql

# Al's 9 against a 2 comes after seven small cards, where a counter doubles.
COUNTED = "play --player bo --player cy --player al --bet 1 --rounds 1 --rules vegas --count hilo"
SMALL_CARDS = ("--cards", "5 6 4 10 5 6 5 2 10 10 10 10")


@pytest.mark.parametrize("answers", ["h ? s s", "? h s s"])
def test_advice_excuses_no_mistake_before_it_or_after(bj, answers):
    cards = "10S 10C 7D 6H 2C / 10S 10C KD 9H"
    bj("play --player eve --rules vegas --bet 10 --rounds 2 --cards", cards, answers=answers)
    review, (week,) = api.review("eve"), api.progress("eve")["weeks"]
    assert (review["score"], review["decisions"], review["right_pct"]) == (0, 2, 50)
    assert (week["score"], week["right_pct"]) == (0, 50)
    (row,) = api.rank(dealt="stacked")
    assert (row["score"], row["mistakes_per_100"]) == (0, approx(100 * review["mistakes"]))


def test_an_assisted_round_earns_nothing(bj):
    record_hands("eve", ("10 10 6 7", "s"), *[WIN] * 40)
    before = api.review("eve")["score"]
    sql("UPDATE hands SET assisted = true WHERE round_number > 31")
    assert 0 < api.review("eve")["score"] < before


@pytest.mark.parametrize(("helped", "order"), [(4, ["eve", "bo"]), (5, ["bo", "eve"])])
def test_help_in_over_a_tenth_of_rounds_makes_a_player_provisional(bj, helped, order):
    record_hands("eve", *[WIN] * 40)
    sql(f"UPDATE hands SET assisted = true WHERE round_number <= {helped}")
    record_hands("bo", ("10 10 6 7", "s"), *[WIN] * 39)
    assert [row["player"] for row in api.rank()] == order
    place = "1" if helped == 4 else "-"  # being first takes a ranked rival
    assert f"{place} {order[0]} " in flat(bj("players rank").out)
    assert ("- eve 100.0*" in page_text(bj("report"))) is (helped > 4)


def test_a_provisional_player_is_never_named_as_best(bj):
    record_hands("eve", WIN)
    assert "plays best" not in page_text(bj("report"))


def assert_right_everywhere(bj):
    assert "a mistake on hard 9" not in bj("history show last").out
    assert not any(
        row["mistake"] for row in bj("history show last --format json").json["decisions"][2:]
    )
    assert [row["mistake"] for row in api.decisions("al")] == [0]
    assert api.review("al")["score"] == api.rank("al", dealt="stacked")[0]["score"] == 100
    progress = api.progress("al")
    assert (progress["weeks"][0]["score"], progress["due"]) == (100, 0)
    assert bj("history list --mistakes --player al --format json").json == []


class TestACountersSitting:
    @pytest.fixture(autouse=True)
    def _never_ask_the_count(self, monkeypatch):
        monkeypatch.setattr("bj.cli.play.running.counting_dealer._NOW_AND_THEN", 10**9)

    def test_an_index_play_stays_right(self, bj, db):
        bj(COUNTED, *SMALL_CARDS, answers="s s d")
        assert {hand["count"] for hand in api.hands()} == {"hilo"}
        assert_right_everywhere(bj)

    def test_it_moves_with_the_export_even_onto_an_older_one(self, bj, monkeypatch, tmp_path):
        bj(COUNTED, *SMALL_CARDS, answers="s s d")
        export = bj("history export").out
        monkeypatch.setenv("BJ_DB", str(tmp_path / "other.db"))
        older = "".join(line.rsplit(",", 4)[0] + "\n" for line in export.splitlines())
        bj("history import -", stdin=older.encode())
        assert api.review("al")["score"] < 100
        for file in (export, older):
            assert bj("history import -", stdin=file.encode()).code == 0
            assert_right_everywhere(bj)
        for count, cause in (("zen", "another game, rules, dealt or count"), ("x", "use hilo, ko")):
            other = export.replace(",hilo,", f",{count},")
            assert cause in bj("history import -", stdin=other.encode()).refusal

    def test_a_round_that_is_finished_later_is_coached_by_its_count(self, bj):
        bj(COUNTED, *SMALL_CARDS, answers="s s")
        assert "a mistake on hard 9" not in bj("play --resume --coach", answers="d").out
        assert_right_everywhere(bj)

    def test_later_reports_count_the_whole_shoe_as_the_live_coach_did(self, bj):
        game = "play --player al --bet 1 --rounds 25 --rules single --count zen --coach --seed 3"
        live = bj(game, answers="s n 0 " * 60).out
        review = api.review("al")
        assert f"scored {review['score']}" in live
        assert live.count("a mistake on") == sum(leak["times"] for leak in review["worst"]) > 3
        assert review["mistakes"] == approx(api.review("al", count="zen")["mistakes"])


def test_the_parts_add_up_and_mistakes_are_only_mistakes(bj):
    record([deal("10S 9C 2H 4D 9H", "s", "vegas"), deal("10 10 6 7", "s", "vegas")], "al")
    review = api.review("al")
    assert review["mistakes"] == approx(review["worst"][0]["cost"])
    parts = review["expected"] - review["mistakes"] - review["finer_points"] + review["luck"]
    assert (review["result"], review["finer_points"] > 0) == (approx(parts), True)


@pytest.mark.parametrize("dealt", [Dealt.SEEDED, Dealt.STACKED])
def test_chosen_cards_win_no_night_that_has_others(bj, dealt):
    now = time.time()
    record([deal(*WIN, "vegas", bet=1000)], "x", dealt=dealt, at=now)
    assert api.night()["winners"] == ["x"]
    record([deal(*WIN, "vegas"), deal(*LOSS, "vegas", bet=5)], "ana", at=now)
    assert api.night()["winners"] == ["ana"]
    assert api.stats("x")[0]["best_night"] is None
    assert "ana wins the night" in page_text(bj("report"))


def test_simulated_rounds_are_seeded_and_so_are_not_ranked(bj):
    bj("simulate --rules vegas --rounds 40 --export bot.csv")
    bj("history import bot.csv")
    assert ({hand["dealt"] for hand in api.hands()}, api.rank()) == ({"seeded"}, [])


def test_an_edge_that_could_be_anything_is_not_told(bj):
    record([deal("10S 10C 10H 6C KH", "h", "vegas") for _ in range(60)], "al")
    assert bj("progress --player al --format json").json["edge_doubt"] > 0.2
    assert "Too soon to tell what mistakes cost al" in bj("progress --player al").out


def test_advice_in_a_counters_round_is_the_same_after_leaving_it(bj):
    game = "play --player a --rules single --count hilo --bet 10 --cards"
    before, after = bj(game, "10S 7C 6S KD", answers="?").out, bj("play --resume", answers="?").out
    assert (
        before.partition("Hi-Lo: ")[2].splitlines()[:2]
        == after.split("Hi-Lo: ")[1].splitlines()[:2]
    )


def test_a_chart_says_what_company_does_to_indices_and_joins_like_rows(bj):
    assert "In company, those under hard 16" in bj("chart --count hilo").out
    words = bj("chart --words --rules vegas,dealer=as-needed").out
    assert "stand on hard 14 or 15 against 2 to 6" in words
