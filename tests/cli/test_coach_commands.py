import pytest
from pytest import approx

from bj.game.terms import Dealt

from support import LEFT, WIN, deal, deal_kindof, record, record_hands


def test_rules_lists_the_presets_or_explains_one(bj):
    assert bj("rules").out.split()[:5] == ["Rule", "classic", "vegas", "downtown", "single"]
    assert "hard 9-11, but not after a split" in bj("rules single,double=9-11").out
    assert bj("rules vegas,decks=8 --format json").json["decks"] == 8


class TestHint:
    def test_it_gives_each_legal_actions_value(self, bj):
        hint = bj("hint --dealer 6 --rules vegas --format json", "8 8").json
        assert hint["best"] == "split"
        # From Eric Farmer's analyser.
        assert hint["values"] == approx(
            {"stand": -0.157495129, "hit": -0.425485510, "double": -0.850971020}
            | {"split": 0.405688593, "surrender": -0.5}
        )

    @pytest.mark.parametrize(("hand", "rules"), [("8 8", "classic"), ("5 3 2", "vegas")])
    def test_it_leaves_out_what_is_not_legal(self, bj, hand, rules):
        hint = bj(f"hint --dealer A --rules {rules} --format json", hand).json
        assert set(hint["values"]) == {"stand", "hit"}

    def test_cards_seen_can_change_the_best_play(self, bj):
        ask = "hint 10 6 --dealer 10 --rules classic,dealer=to-17"
        assert bj(ask).out.startswith("Best for hard 16 vs 10: hit.")
        assert bj(ask, "--seen", "5 5 4 4").out.startswith("Best for hard 16 vs 10: stand.")

    def test_a_bare_10_is_any_ten_value_card(self, bj):
        ask = "hint 10 6 --dealer 10 --format json --seen"
        assert bj(ask, "10 10 10 10").json == bj(ask, "J Q K K").json

    def test_kind_of(self, bj):
        hint = bj("hint --game kindof --target 20 --format json", "KS 3H").json
        assert (hint["best"], hint["values"]) == ("stand", approx({"stand": 0, "hit": -0.16}))

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            ("10 6", "--dealer"),
            ("K --dealer 6", "at least two"),
            ("A K --dealer 6", "finished"),
            ("10 10 5 --dealer 6", "is bust"),
            ("AS 5 --dealer AS", "appears 2 times"),
            ("5 5 --dealer 5 --seen 5,5", "too often"),
            ("10 6 --dealer 5 --seen " + "10," * 16, "only 16"),
            ("10 6 --dealer 5 --target 20", "--game kindof"),
            ("K 3 --game kindof", "--target"),
            ("K 9 --game kindof --target 20", "reached the target"),
            ("K 3 --game kindof --target 20 --rules vegas", "for blackjack"),
            ("2 2 --dealer 2 --seen " + "A,3,4,5,6,7,8,9,10,J,Q," * 4 + "K,K,K", "too few"),
        ],
    )
    def test_an_impossible_question_is_refused(self, bj, arguments, cause):
        assert cause in bj(f"hint {arguments}").refusal


def test_the_chart_reads_without_colour(bj):
    out = bj("chart --rules vegas").out
    assert "18     S   Ds  Ds  Ds  Ds  S   S   H   H   H" in out
    assert "Ds double, or else stand" in out
    assert bj("chart --rules vegas --format json").json["pairs"]["A,A"]["6"] == "split"
    assert "21     -   -   -   -   -   S" in bj("chart --game kindof").out


def test_the_chart_in_words_has_the_rules_that_the_coach_and_the_review_quote(bj):
    rules = bj("chart --rules vegas --format json").json["rules_of_thumb"]
    words = " ".join(bj("chart --rules vegas --words").out.split()).lower()
    assert (len(rules), [rule for rule in rules if rule.lower() not in words]) == (24, [])
    nine = "hard 9: double against 3 to 6, otherwise hit"
    game = bj("play --player al --rules vegas --bet 1 --coach --cards", "5 10 4 6 10", answers="s")
    assert [nine in text for text in (rules, game.out, bj("review --player al").out)] == [True] * 3


def test_edge_gives_the_value_and_the_rates(bj):
    edge = bj("edge --rules vegas --format json").json
    assert edge["ev"] == approx(-0.003302680)
    assert edge["win_pct"] + edge["loss_pct"] + edge["push_pct"] == approx(100)
    assert "the house's edge is 6.16%" in bj("edge").out
    assert bj("edge --game kindof --format json").json["ev"] == approx(0.254956998)


class TestReview:
    def test_both_games_and_mixed_tables_add_up(self, bj, db):
        (mistake,) = record([deal("6 10 5 6 10", "s", "vegas", bet=50)], "al")
        record_hands("al", WIN)
        record([deal_kindof("AS KH", 17, "y")], "al")
        record_hands("bo", WIN)
        review = bj("review --player al --format json").json
        assert (review["rounds"], review["result"]) == (3, 1)
        assert review["expected"] == approx(-0.003302680 - 0.061593351 + 0.491771004)
        assert review["result"] == approx(review["expected"] - review["mistakes"] + review["luck"])
        (worst,) = review["worst"]
        assert (worst["situation"], worst["best"], worst["round_id"]) == (
            "hard 11 vs 6",
            "double",
            mistake,
        )
        assert f"bj history show {mistake[:8]}" in bj("review --player al").out
        assert bj("review --player al --game kindof --format json").json["result"] == -1

    def test_it_says_what_biases_the_answer(self, bj):
        record_hands("al", WIN, LEFT, dealt=Dealt.STACKED)
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "al", "bo")
        out = bj("review --player al --plot").out
        for caveat in ("too few hands", "Stacked cards", "Abandoned rounds"):
            assert caveat in out
        assert "approximate" not in out
        assert "* result   o expected" in out

    def test_it_knows_luck_that_is_not_ordinary(self, bj):
        record_hands("al", *[WIN] * 100)
        out = bj("review --player al").out
        assert "unusually good" in out
        assert "too few" not in out

    def test_a_player_with_no_finished_hands_is_told_so(self, bj):
        record_hands("al", LEFT)
        assert "no finished hands" in bj("review --player al").refusal


class TestSimulate:
    def test_a_seed_gives_one_result_on_any_number_of_cores(self, bj, ledger_path):
        flags = ("--seed 1", "--seed 1 --jobs 2", "--seed 2")
        one, two, other = (
            bj(f"simulate --rounds 25000 --format json {flag}").json for flag in flags
        )
        assert (one["ev"], one["stderr"]) == (two["ev"], two["stderr"])
        assert (one["rounds"], one["ev"] == other["ev"]) == (25000, False)
        assert not ledger_path.exists()

    @pytest.mark.parametrize("table", ["--rules vegas", "--game kindof"])
    def test_its_export_imports_as_faultless_play(self, bj, table):
        simulate = f"simulate --rounds 300 --seed 1 --format json {table}"
        ev = bj(f"{simulate} --export sim.jsonl").json["ev"]
        assert ev == bj(simulate).json["ev"]
        assert bj("history import sim.jsonl").code == 0
        review = bj("review --player simulator --format json").json
        assert (review["result"], review["mistakes"]) == (approx(300 * ev), 0)

    def test_its_export_spares_the_ledger(self, bj, ledger_path):
        assert "ledger itself" in bj("simulate --rounds 1 --export", ledger_path).refusal
