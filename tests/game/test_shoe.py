from collections import Counter
from random import Random

import pytest

from bj.game.cards import DECK
from bj.game.errors import BadInput
from bj.game.shoe import Shoe, deal_card, parse_stacks
from bj.game.terms import Game


def draw(shoe, cards):
    return [shoe.draw() for _ in range(cards)]


def test_deal_card_removes_the_card_that_it_returns():
    deck = list(DECK)
    card = deal_card(deck)
    assert set(deck) == set(DECK) - {card}


def test_every_card_is_as_likely_in_each_place():
    shoe, seen = Shoe(Random(1)), Counter()
    for _ in range(5200):
        shoe.start_round()
        seen.update(enumerate(draw(shoe, 4)))
    chi_square = sum((seen[place, card] - 100) ** 2 / 100 for place in range(4) for card in DECK)
    assert 140 < chi_square < 270  # 204 degrees of freedom, within about three deviations


def test_with_no_penetration_every_round_is_shuffled():
    shoe = Shoe(Random(1))
    assert [shoe.start_round(), draw(shoe, 4) and shoe.start_round()] == [True, True]


def test_a_shoe_is_shuffled_only_once_the_cut_card_is_reached():
    shoe = Shoe(Random(1), decks=2, penetration=50)
    assert shoe.start_round()
    dealt = draw(shoe, 51)
    assert not shoe.start_round()
    assert max(Counter(dealt + draw(shoe, 1)).values()) == 2
    assert shoe.start_round()


def test_a_dry_shoe_is_refilled_from_the_discards_and_not_the_table():
    shoe = Shoe(Random(1), penetration=90)
    shoe.start_round()
    discards = draw(shoe, 45)
    assert not shoe.start_round()
    on_table = draw(shoe, 52)
    assert set(on_table[7:]) == set(discards)
    assert (shoe.refills, shoe.start_round()) == (1, True)


def test_each_stacked_round_starts_from_a_full_shoe():
    shoe = Shoe(Random(1), penetration=90, stacks=parse_stacks("AS KH / AS", 1, Game.BLACKJACK))
    for top in ("AS KH", "AS"):
        shoe.start_round()
        cards = draw(shoe, 52)
        assert " ".join(map(str, cards)).startswith(top)
        assert set(cards) == set(DECK)


def test_a_bare_rank_takes_a_suit_that_no_named_card_needs():
    (cards,) = parse_stacks("K K KS K", 1, Game.BLACKJACK)
    assert list(map(str, cards)) == ["KH", "KD", "KS", "KC"]


@pytest.mark.parametrize(
    ("text", "decks", "game", "cause"),
    [
        ("AS as", 1, Game.BLACKJACK, "AS appears 2 times"),
        ("AS AS AS", 2, Game.BLACKJACK, "2 decks have only 2"),
        ("9 9 9 9S 9", 1, Game.BLACKJACK, "only 4"),
        ("A 5", 1, Game.KINDOF, "suit decides"),
    ],
)
def test_an_impossible_stack_is_refused(text, decks, game, cause):
    with pytest.raises(BadInput, match=cause):
        parse_stacks(text, decks, game)
