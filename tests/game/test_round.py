"""Cards are in dealing order: each seat, the dealer face down, each seat, the dealer face up."""

from random import Random

import pytest

from bj.game.errors import IllegalAction
from bj.game.games import replay
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import parse_rules
from bj.game.shoe import Shoe, parse_stacks
from bj.game.terms import Action, Game, as_number

from support import deal


def results(round_):
    assert round_.over
    return [
        (hand.total, hand.reason, as_number(hand.net or hand.payoff))
        for hand in round_.record().hands
    ]


def held(hand):
    return " ".join(map(str, hand.cards))


class TestClassic:
    def test_aces_drop_one_at_a_time(self):
        assert results(deal("5S 10C AS 7C AH 5H", "h h s")) == [(12, "lower total", -1)]

    def test_a_soft_hand_that_hardens_is_asked_again(self):
        assert deal("AS 10C 6S 8C 9H", "h").turn.total == 16
        assert results(deal("AS 10C 6S 8C 9H 4H", "h h s")) == [(20, "higher total", 1)]

    def test_a_natural_wins_at_once_and_the_dealer_draws_nothing(self):
        assert results(deal("AS 9C KS 2C")) == [(21, "natural", 1)]

    def test_two_naturals_push(self):
        assert results(deal("AS KC KS AC")) == [(21, "both naturals", 0)]

    @pytest.mark.parametrize("cards", ["5S AC 6S KC", "5S KC 6S AC"])
    def test_a_dealer_natural_ends_the_round_before_any_question(self, cards):
        assert results(deal(cards)) == [(11, "dealer natural", -1)]

    def test_21_stands_by_itself_and_is_no_natural(self):
        assert results(deal("5S 10C 6S 6C KH 5H", "h")) == [(21, "equal totals", 0)]

    def test_a_dealer_who_is_ahead_stands_under_17(self):
        assert results(deal("10S 10C 3S 5C 9H", "s")) == [(13, "lower total", -1)]

    def test_a_to_17_dealer_draws_even_when_ahead(self):
        assert results(deal("10S 10C 3S 5C 9H", "s", "classic,dealer=to-17")) == [
            (13, "dealer bust", 1)
        ]

    def test_level_is_not_ahead(self):
        assert results(deal("10S 10C 5S 5C 9H", "s")) == [(15, "dealer bust", 1)]

    def test_the_dealer_stands_on_soft_17_unless_the_table_hits_it(self):
        assert results(deal("10S AC 8S 6C 4H", "s")) == [(18, "higher total", 1)]
        assert results(deal("10S AC 8S 6C 4H", "s", "classic,soft17=hit")) == [
            (18, "lower total", -1)
        ]

    def test_a_soft_17_that_is_ahead_needs_no_hit(self):
        assert held(deal("10S AC 6S 6C 4H", "s", "classic,soft17=hit").dealer) == "AC 6C"

    def test_after_a_bust_the_dealer_draws_nothing(self):
        assert results(deal("10S 10C 6S 6C KH", "h")) == [(26, "bust", -1)]

    def test_equal_totals_push(self):
        assert results(deal("10S 10C 9S 9C", "s")) == [(19, "equal totals", 0)]


class TestSeveralSeats:
    def test_cards_go_round_the_table_twice(self):
        round_ = deal("2S 3S 4S 5S 6S 7S 8S 9S", seats=3)
        assert [held(hand) for hand in round_.hands] == ["2S 6S", "3S 7S", "4S 8S"]
        assert (held(round_.dealer), str(round_.upcard)) == ("5S 9S", "9S")

    def test_others_play_on_after_a_natural_which_the_dealer_need_not_beat(self):
        assert results(deal("AS 10H 10C KS 3H 5C", "s", seats=2)) == [
            (21, "natural", 1),
            (13, "lower total", -1),
        ]

    def test_the_dealer_must_be_ahead_of_every_standing_hand(self):
        round_ = deal("10S 10H 10C 3S 8H 5C 9H", "s s", seats=2)
        assert results(round_) == [(13, "dealer bust", 1), (18, "dealer bust", 1)]

    def test_a_bust_loses_even_if_the_dealer_busts_later(self):
        round_ = deal("10S 10H 10C 6S 8H 5C KH 9H", "h s", seats=2)
        assert results(round_) == [(26, "bust", -1), (18, "dealer bust", 1)]

    def test_abandoning_keeps_what_was_decided(self):
        round_ = deal("AS 10H 9D 10C KS 6H 9S 7C KH", "h", seats=3)
        round_.abandon()
        assert results(round_) == [(21, "natural", 1), (26, "bust", -1), (18, "unfinished", 0)]


class TestVegas:
    def test_split_aces_take_one_card_each_and_21_is_no_natural(self):
        round_ = deal("AS 10C AH 9C KS 5S", "p", "vegas")
        assert results(round_) == [(21, "higher total", 10), (16, "lower total", -10)]

    def test_split_aces_are_not_split_again(self):
        assert [result[0] for result in results(deal("AS 10C AH 9C AD AC", "p", "vegas"))] == [
            12,
            12,
        ]

    def test_the_first_split_hand_is_played_out_before_the_next_takes_a_card(self):
        round_ = deal("8S 10C 8H 9C 2S 9S 3H", "p h", "vegas")
        assert [held(hand) for hand in round_.hands] == ["8S 2S 9S", "8H"]
        round_.apply(Action.STAND)
        assert held(round_.turn) == "8H 3H"

    def test_any_two_cards_of_equal_value_split_up_to_the_limit(self):
        assert Action.SPLIT in deal("KS 10C QH 9C JS", "p", "vegas,hands=3").legal
        assert Action.SPLIT not in deal("KS 10C QH 9C JS 10S", "p p", "vegas,hands=3").legal

    def test_insurance_against_a_natural_breaks_even_and_is_still_a_loss(self):
        assert results(deal("10S KC 9S AC", "y", "vegas")) == [(19, "dealer natural", 0)]

    def test_an_insured_natural_makes_even_money_either_way(self):
        assert results(deal("AS KC KS AC", "y", "vegas")) == [(21, "both naturals", 10)]
        assert results(deal("AS 9C KS AC", "y", "vegas")) == [(21, "natural", 10)]

    def test_lost_insurance_goes_on_the_seats_first_hand(self):
        round_ = deal("9S 7C 9H AC KS KH", "y p s s", "vegas")
        assert [net for _, _, net in results(round_)] == [5, 10]

    def test_a_natural_is_not_decided_until_the_dealer_has_checked(self):
        round_ = deal("AS 9C KS AC", "", "vegas")
        round_.abandon()
        assert results(round_) == [(21, "unfinished", 0)]

    def test_a_double_takes_one_card_and_wins_two_bets(self):
        assert results(deal("6S 10C 5S 6C 9H 10H", "d", "vegas")) == [(20, "dealer bust", 20)]

    def test_surrender_loses_half(self):
        assert results(deal("10S 9C 6S KC", "r", "vegas")) == [(16, "surrender", -5)]

    @pytest.mark.parametrize(("pays", "net"), [("3:2", 7.5), ("6:5", 6), ("1:1", 5)])
    def test_a_natural_is_paid_exactly(self, pays, net):
        assert results(deal("AS 9C KS 2C", "", f"vegas,natural={pays}", bet=5))[0][2] == net

    def test_without_bets_a_double_wins_no_chips_and_there_is_nothing_to_insure(self):
        round_ = deal("6S 6C 5S AC 9H", "d", "vegas,bets=no")
        assert [(hand.outcome, hand.net) for hand in round_.record().hands] == [("win", None)]
        assert round_.payoff == 20

    @pytest.mark.parametrize(
        ("double", "hand", "allowed"),
        [
            ("9-11", "5 4", True),
            ("9-11", "A 8", False),
            ("9-11", "6 6", False),
            ("10-11", "5 4", False),
        ],
    )
    def test_double_limits_mean_hard_totals(self, double, hand, allowed):
        round_ = deal("{} 10 {} 7".format(*hand.split()), "", f"vegas,double={double}")
        assert (Action.DOUBLE in round_.legal) == allowed

    @pytest.mark.parametrize(
        ("chips", "answers", "offered"),
        [
            (14, "", "hit stand surrender"),
            (15, "", "insure decline"),
            (20, "n", "hit stand double split surrender"),
            (20, "y", "hit stand surrender"),
            (29, "n p", "hit stand"),
            (30, "n p", "hit stand double split"),
        ],
    )
    def test_what_the_chips_do_not_cover_is_not_offered(self, chips, answers, offered):
        assert " ".join(deal("8S 5C 8H AC 8D", answers, "vegas", chips=chips).legal) == offered

    @pytest.mark.parametrize(
        ("rules", "answers", "why"),
        [
            ("classic", "d", "no doubling"),
            ("classic", "p", "no splitting"),
            ("downtown", "r", "no surrender"),
            ("vegas", "h d", "only on your first two cards"),
            ("vegas", "h p", "only your first two cards"),
            ("vegas", "h r", "only on two cards"),
            ("vegas", "p r", "after a split"),
            ("vegas", "p p", "equal value"),
            ("single", "p d", "no doubling after a split"),
            ("vegas", "y", "not on offer"),
        ],
    )
    def test_an_illegal_action_says_why(self, rules, answers, why):
        with pytest.raises(IllegalAction, match=why):
            deal("4S 10C 4H 9C 2S", answers, rules)


def test_a_round_that_holds_the_whole_deck_goes_on_and_one_stored_without_its_end_replays():
    """Twelve split hands, hit until they bust or make 21, leave the dealer one card too few."""
    deal_ = "2 3 4 A 2 3 4 A"
    twos = "2 2  10 8 K  10 8 K  10 8 K  10 8 K"
    threes = "3 3  J 7 Q  J 7 Q  J 7 Q  J 7 Q"
    fours = "4 4  9 6 5  9 6 5  9 6 5  A A 6 9"
    stacks = parse_stacks(f"{deal_} {twos} {threes} {fours}", 1, Game.BLACKJACK)
    shoe = Shoe(Random(1), stacks=stacks)
    shoe.start_round()
    round_ = Round(
        parse_rules("classic,hands=4,soft17=hit"), [Seat(1), Seat(2), Seat(3)], shoe.draw
    )
    while not round_.over:
        round_.apply(Action.SPLIT if Action.SPLIT in round_.legal else Action.HIT)
    script = round_.record().script
    assert (len(round_.cards), round_.abandoned) == (54, False)
    assert replay(script) == round_.record()
    assert replay(script._replace(cards=script.cards[:52])).abandoned
