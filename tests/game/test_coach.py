from collections import Counter
from math import sqrt

import pytest
from pytest import approx

from bj.game.coach.advice import advise, prospects
from bj.game.coach.chart import blackjack_chart, kindof_chart
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Review
from bj.game.hand import situation_name
from bj.game.record import ANY_TARGET, Target
from bj.game.rules import CLASSIC, VEGAS, parse_rules
from bj.game.simulation.blocks import Block, block_rounds, deal_block, estimate
from bj.game.simulation.runs import Run
from bj.game.solver.blackjack import opening
from bj.game.terms import Action, Dealt

from support import deal, deal_kindof


def review_of(*rounds, seat=1):
    review = Review()
    for number, round_ in enumerate(rounds):
        script = round_.record().script
        review.add_round(script.game, Replayed.of(script).graded(seat, Dealt.RANDOM), str(number))
    return review


def play_block(block):
    return [round_ for round_, _, _ in deal_block(block)]


def count_payoffs(block):
    return Counter(payoff for _, payoff, _ in block_rounds(block))


def cost(hand, upcard, action):
    return advise(opening(VEGAS, hand, upcard)).cost(action)


class TestReview:
    def test_a_result_splits_into_expected_mistakes_and_luck(self):
        stands_on_11 = deal("6 10 5 6 10", "s", "vegas", bet=50)
        account = review_of(stands_on_11, deal("A 9 K 2", "", "vegas", bet=5)).total
        assert (account.rounds, account.result) == (2, 2.5)
        assert account.fair == approx(2 * -0.003302680)
        assert account.mistakes == approx(cost((5, 6), 6, Action.STAND))
        assert account.luck == approx(2.5 + 2 * 0.003302680 + account.mistakes)
        assert account.z == approx(account.luck / (1.12 * sqrt(2)), rel=0.01)

    def test_mistakes_are_grouped_by_situation_and_ranked_by_total_cost(self):
        small = [deal(f"{low} 10 {high} 7", "s", "vegas") for low, high in ((10, 3), (9, 4))]
        worst = review_of(deal("10 10 6 7", "s", "vegas"), *small).worst
        assert [(situation_name(leak.situation), leak.times, leak.round_id) for leak in worst] == [
            ("hard 13 vs 7", 2, "2"),
            ("hard 16 vs 7", 1, "0"),
        ]
        assert worst[0].cost == approx(cost((3, 10), 7, "stand") + cost((4, 9), 7, "stand"))

    def test_taking_insurance_is_a_mistake_even_when_it_pays(self):
        (leak,) = review_of(deal("10 K 9 A", "y", "vegas")).worst
        assert (leak.played, leak.best) == ("insure", "decline")

    def test_only_the_players_own_decisions_count(self):
        round_ = deal("10 6 10 10 5 7", "s s", "vegas", seats=2)
        assert [review_of(round_, seat=seat).total.right for seat in (1, 2)] == [1, 0]

    def test_an_action_that_the_chips_did_not_cover_is_not_held_against_anyone(self):
        assert not review_of(deal("6 10 5 6 10 10", "h", "vegas", chips=10)).worst

    def test_an_abandoned_round_is_counted_but_not_graded(self):
        review = review_of(deal("10 10 9 7 A", "h"))
        assert (review.abandoned, review.accounts) == (1, {})

    def test_kind_of_expects_the_value_of_the_rounds_own_target(self):
        account = review_of(deal_kindof("KS QS", 17, "y")).accounts["kindof"]
        assert account.fair == approx(0.491771004)

    def test_best_play_makes_no_mistakes_and_has_ordinary_luck(self):
        account = review_of(*play_block(Block(VEGAS, 3000, "1"))).total
        low, high = account.normal_win_rates
        assert (account.mistakes, account.right) == (0, account.decisions)
        assert abs(account.z) < 2
        assert low < account.wins / account.hands < high


class TestChart:
    def test_vegas_is_the_familiar_basic_strategy(self):
        chart = blackjack_chart(VEGAS)

        def row(section, name):
            letters = {"split": "P", "surrender": "R"}
            return "".join(
                letters.get(ranking[0], ranking[0][0].upper())
                for ranking in chart[section][name].values()
            )

        assert row("hard", "9") == "HDDDDHHHHH"
        assert row("hard", "12") == "HHSSSHHHHH"
        assert row("hard", "16") == "SSSSSHHRRR"
        assert row("soft", "18") == "SDDDDSSHHH"
        assert row("pairs", "9,9") == "PPPPPSPPSS"

    def test_the_classic_dealer_makes_standing_low_worse(self):
        assert blackjack_chart(CLASSIC)["hard"]["13"]["6"][0] == "hit"

    def test_kind_of_has_no_cell_at_or_past_the_target(self):
        chart = kindof_chart()
        assert list(chart["20"]) == ["21", "22"]
        assert (chart["11"]["22"][0], chart["16"]["17"][0]) == ("hit", "stand")


class TestSimulation:
    @pytest.mark.parametrize("rules", ["classic", "vegas,penetration=0", None])
    def test_the_round_machine_agrees_with_the_solver(self, rules):
        table = rules and parse_rules(rules)
        fair, rounds = prospects(table or ANY_TARGET), 200_000 if table else 50_000
        ev, stderr = estimate(
            sum(map(count_payoffs, Run(table or ANY_TARGET, rounds, 1).blocks()), Counter())
        )
        assert abs(ev - fair.value) < 4 * stderr
        assert stderr == approx(sqrt(fair.variance / rounds), rel=0.03)

    @pytest.mark.parametrize("table", [VEGAS, parse_rules("single,penetration=90"), Target(19)])
    def test_remembered_payoffs_are_the_round_machines(self, table):
        block = Block(table, 3000, "1")
        assert count_payoffs(block) == Counter(round_.payoff for round_ in play_block(block))

    def test_the_standard_error(self):
        assert estimate(Counter({10: 3, -10: 1})) == approx((0.5, 0.5))
        assert estimate(Counter({15: 1})) == (1.5, None)
