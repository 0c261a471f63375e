from collections import Counter
from random import Random

import pytest

from bj.game.cards import parse_cards
from bj.game.games import replay
from bj.game.kindof import card_value, exceeds, in_range
from bj.game.record import ANY_TARGET

from support import deal_kindof


def test_card_values():
    cards = parse_cards("2C 10D JH QS KC AS AH AD AC")
    assert list(map(card_value, cards)) == [2, 10, 11, 11, 11, 12, 1, 1, 1]


def test_both_ends_of_the_range_are_in_it():
    assert [in_range(19, 22, value) for value in (18, 19, 22, 23)] == [False, True, True, False]
    assert [exceeds(22, value) for value in (22, 23)] == [False, True]


def test_targets_run_evenly_from_17_to_22():
    rng = Random(1)
    drawn = Counter(ANY_TARGET.for_round(rng).lower for _ in range(6000))
    assert sorted(drawn) == [17, 18, 19, 20, 21, 22]
    assert all(900 < times < 1100 for times in drawn.values())


@pytest.mark.parametrize(
    ("cards", "target", "answers", "value", "outcome", "points"),
    [
        ("AS 10H", 22, "y", 22, "win", 1),
        ("KS QS", 17, "y", 22, "win", 1),
        ("KS 6S", 17, "y", 17, "win", 1),
        ("AS KH", 17, "y", 23, "loss", -1),
        ("AH AD AC", 17, "y y n", 3, "push", 0),
    ],
)
def test_a_round_ends_and_scores(cards, target, answers, value, outcome, points):
    round_ = deal_kindof(cards, target, answers)
    (hand,) = round_.record().hands
    assert round_.over
    assert (hand.total, hand.outcome, hand.net) == (value, outcome, points * 10)
    assert replay(round_.record().script) == round_.record()
