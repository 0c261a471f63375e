"""The as-needed dealer plays to beat the whole table, and the coach knows it."""

from itertools import product
from math import sqrt
from random import Random
from statistics import fmean

import pytest
from pytest import approx

from bj.game.coach.advice import advise, prospects
from bj.game.coach.chart import chart_play
from bj.game.coach.grading import Counted, judge
from bj.game.coach.rules_of_thumb import company_rules, rule_behind
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.hand import count, waiting_hand
from bj.game.record import Seat, Waiting
from bj.game.round import Round
from bj.game.rules import CLASSIC, VEGAS, parse_rules
from bj.game.shoe import Shoe
from bj.game.solver.blackjack import opening

from plain_table import PlainTable, exact_values
from support import deal

DOUBLES_AND_SPLITS = parse_rules("classic,double=any,das=yes,hands=2")
# Most small cards are out, so that playing every hand to its end stays quick.
THIN = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5)


def among(rules, cards, upcard, stood=0, waiting=()):
    later = tuple(waiting_hand(rules, hand) for hand in waiting)
    return opening(rules, cards, upcard).in_company(stood, later)


@pytest.mark.parametrize(
    ("cards", "seats", "stand", "hit"),
    [
        ("10S KH 7C 4S QH 5D", 2, -0.178, -0.300),
        ("10S KH 7C 5S 9H 6D", 2, -0.189, -0.370),
        ("9S AH 7C 5S 7H 4D", 2, -0.160, -0.353),
        ("10S 6H 7D 8C 3S 5H 3D 5C", 3, -0.096, -0.253),
        ("10S KH QD 7C 5S 2H 2D 6C", 3, -0.230, -0.384),
        ("10S 7C 4S 5D", 1, -0.712, -0.328),
    ],
)
def test_known_hands(cards, seats, stand, hit):
    round_, exact = deal(cards, seats=seats), {"stand": stand, "hit": hit}
    assert exact_values(round_) == approx(exact, abs=0.0005)
    advice = advise(round_.situation())
    assert advice.values == approx(exact, abs=0.065)  # since others' cards stay in its shoe
    assert advice.best == max(exact, key=exact.get)


def test_random_hands_agree_with_the_plain_recursion_wherever_the_margin_is_clear():
    """tests/benchmarks/against_exact.py does the same for thousands, the slow ones too."""
    shoe, clear = Shoe(Random(2)), 0
    for seats in [2, 3] * 45:
        shoe.start_round()
        round_ = Round(CLASSIC, [Seat(seat + 1) for seat in range(seats)], shoe.draw)
        while not round_.over:
            best = advise(round_.situation()).best
            is_quick = all(hand.done or sum(hand.values) > 9 for hand in round_.hands)
            exact = exact_values(round_) if is_quick else None
            if exact and abs(exact["hit"] - exact["stand"]) > 0.1:
                assert best == max(exact, key=exact.get), round_.situation()
                clear += 1
            round_.apply(best)
    assert clear > 100


@pytest.mark.parametrize(
    ("cards", "upcard", "stood", "waiting"),
    [
        ((5, 6), 6, 0, [(10, 10)]),
        ((4, 6), 7, 0, [(6, 5)]),
        ((4, 10), 6, 0, [(6, 5)]),
        ((4, 10), 6, 13, [(10, 3)]),
        ((4, 10), 6, 0, [(7, 7)]),
        ((7, 7), 6, 0, []),
        ((8, 8), 7, 0, []),
        ((9, 9), 6, 0, [(10, 3)]),
        ((6, 6), 6, 0, [(10, 9)]),
        ((1, 1), 6, 0, [(10, 2)]),
    ],
)
def test_doubles_and_splits_with_every_card_seen(cards, upcard, stood, waiting):
    seen = tuple(sorted([*THIN, *(card for hand in waiting for card in hand)]))
    values = advise(among(DOUBLES_AND_SPLITS, cards, upcard, stood, waiting), seen).values
    exact = PlainTable(DOUBLES_AND_SPLITS, upcard).ask(cards, stood, waiting, THIN)
    assert values == approx(exact, abs=0.04)


@pytest.mark.parametrize("company", [(16, []), (0, [(10, 7)]), (12, [(2, 3), (1, 8)])])
def test_beside_a_high_hand_the_dealer_is_one_who_draws_to_17(company):
    to_17 = advise(opening(parse_rules("classic,dealer=to-17"), (3, 10), 3)).values
    assert advise(among(CLASSIC, (3, 10), 3, *company)).values == approx(to_17)


def test_a_decision_knows_the_hands_that_still_face_the_dealer_in_their_order():
    round_ = deal("10 A 9 7 4 K 3 5 K", seats=3)
    assert round_.situation().waiting == (Waiting(12, soft=False),)  # and not the natural
    round_.apply("hit")
    assert (round_.situation().rival, round_.situation().waiting) == (0, ())  # nor the bust
    split = deal("8 7 10 8 7 6 5", "p", DOUBLES_AND_SPLITS.text, seats=2).situation()
    assert split.waiting == (Waiting(8, False, is_half=True), Waiting(14, False, is_pair=True))
    assert deal("10 9 7 4 3 5", "", "vegas", seats=2).situation().waiting == ()


@pytest.mark.parametrize(
    ("stood", "waiting", "stands_from"),
    [
        (16, [], [13, 13, 12, 12, 12]),
        (0, [(10, 7)], [13, 13, 12, 12, 12]),
        (0, [(10, 2), (1, 7)], [13, 13, 12, 12, 12]),
        (0, [(10, 6)], [14] * 5),
        (15, [(1, 6)], [14] * 5),
        (15, [], [16, 15, 15, 15, 16]),
        (0, [], [16, 15, 15, 15, 16]),
    ],
)
def test_company_changes_only_hard_12_to_15_against_2_to_6(stood, waiting, stands_from):
    for low, high, upcard in product(range(1, 11), repeat=3):
        total, soft = count((low, high))
        if low <= high and total < 21:
            play = chart_play(among(CLASSIC, (low, high), upcard, stood, waiting))
            if not soft and 12 <= total <= 15 and 2 <= upcard <= 6:
                assert play == ("stand" if total >= stands_from[upcard - 2] else "hit")
            else:
                assert play is chart_play(opening(CLASSIC, (low, high), upcard))


def test_the_rules_of_thumb_say_so():
    high, low = company_rules(CLASSIC)
    assert high.endswith("hard 12 against 4 to 6, stand on hard 13 to 15 against 2 to 6")
    assert low == "if any hand is still to play: stand on hard 14 or 15 against 2 to 6"
    assert company_rules(VEGAS) == []
    sevens = among(CLASSIC, (7, 7), 4, 20)
    assert rule_behind(sevens, advise(sevens).best) == (
        "hard 14 beside a high hand: stand against 2 to 6, otherwise hit"
    )


def test_a_lone_hands_index_play_excuses_nothing_in_company():
    counted = Counted(IndexPlay(Count.HILO), (10, 10))
    assert judge(among(CLASSIC, (4, 10), 5, 0, [(10, 10)]), "hit", counted).is_mistake


def test_each_seat_has_its_own_value():
    values = [
        [prospects(CLASSIC, seats, place).value for place in range(seats)] for seats in (1, 2, 3)
    ]
    known = [[-0.0616], [-0.0520, -0.0496], [-0.0469, -0.0467, -0.0459]]
    assert values == [approx(row, abs=0.0002) for row in known]
    assert prospects(VEGAS, 3, 2) == prospects(VEGAS)
    last = prospects(CLASSIC, 3, 2)
    assert (last.hands, last.wins - last.losses) == approx((1, last.value))


def test_company_is_worth_what_real_rounds_show():
    """Set beside the same hand's lone value, a decision's value has little noise."""
    shoe, gains = Shoe(Random(1)), []
    for _ in range(6000):
        shoe.start_round()
        round_ = Round(CLASSIC, [Seat(1), Seat(2)], shoe.draw, watched=False)
        gain = 0
        while not round_.over:
            situation, hand = round_.situation(), round_.turn
            if hand is round_.hands[1] and not hand.actions:
                values = (advise(each).values for each in (situation, situation.in_company(0, ())))
                gain = max(next(values).values()) - max(next(values).values())
            round_.apply(advise(situation).best)
        gains.append(gain)
    error = sqrt(fmean(gain**2 for gain in gains) / len(gains))
    expected = prospects(CLASSIC, 2, 1).value - prospects(CLASSIC).value
    assert abs(fmean(gains) - expected) < 3 * error < 0.002
