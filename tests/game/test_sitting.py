from random import Random

import pytest

from bj.db.recording.notation import write_cards
from bj.game.errors import BadInput
from bj.game.events import CardsDealt, DealerStopped, NoNatural, OfferAnswered, Stop, TurnBegan
from bj.game.money import UNIT
from bj.game.rules import CLASSIC, VEGAS, Rules
from bj.game.shoe import Shoe, parse_stacks
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Game

from support import deal, deal_kindof


def sitting_of(cards, *buy_ins, **how):
    shoe = Shoe(Random(1), 6, 75, parse_stacks(cards, 6, Game.BLACKJACK))
    sitters = {seat: Sitter(str(seat), chips * UNIT) for seat, chips in enumerate(buy_ins, 1)}
    sitting = Sitting(VEGAS, shoe, sitters, **how)
    sitting.start_round()
    return sitting


def stand(round_):
    while not round_.over:
        round_.apply(Action.STAND)
    return round_.record()


def test_whoever_cannot_cover_the_bet_leaves_and_the_last_one_ends_the_sitting():
    sitting = sitting_of("10 10 10 8 8 9 / 10 10 8 9", 19, 20, fixed_bet=10)
    assert [it.name for it in sitting.settle(stand(sitting.deal()))] == ["1"]
    assert not sitting.over
    sitting.start_round()
    sitting.settle(stand(sitting.deal()))
    assert (sitting.over, sitting.house.net) == (True, 30 * UNIT)


@pytest.mark.parametrize("bet", [0, 21])
def test_a_bet_is_from_one_chip_to_the_stack(bet):
    with pytest.raises(BadInput, match="from 1 to 20"):
        sitting_of("", 20).deal(lambda _: bet)


def test_the_face_down_card_is_seen_only_once_it_is_turned():
    sitting = sitting_of("10S KC 9S 7C", 100)
    round_ = sitting.deal()
    assert write_cards(sitting.seen(round_)) == "10S 9S 7C"
    stand(round_)
    sitting.start_round()
    assert write_cards(sitting.seen()) == "10S KC 9S 7C"


def test_no_event_holds_the_face_down_card_until_it_is_turned():
    left, other = (deal(f"8S {hole} 8H AC 3C 9C 2D", "y p d", "vegas") for hole in ("5C", "7D"))
    left.abandon()
    other.abandon()
    assert left.events == other.events
    assert [type(event) for event in left.events[:4]] == [
        CardsDealt,
        OfferAnswered,
        NoNatural,
        TurnBegan,
    ]


def test_a_round_says_why_the_dealer_stopped():
    assert deal("10S 10C 3S 5C", "s").events[-2] == DealerStopped(15, Stop.AHEAD)


def test_an_action_or_a_rule_may_be_given_as_its_word():
    round_, kindof = deal("10S 10C 9S 8C"), deal_kindof("2S", 17)
    round_.apply("stand")
    kindof.apply("stand")
    assert (round_.payoff, round_.actions[0].name, kindof.reason) == (
        UNIT,
        "STAND",
        "stopped short",
    )
    assert Rules(dealer="as-needed", das="no") == CLASSIC
    assert not Rules(dealer="as-needed").dealer_hits(15, False, 13)


@pytest.mark.parametrize("rule", [{"decks": 0}, {"dealer": "sly"}, {"hands": 2.5}, {"das": None}])
def test_a_rule_that_no_table_has_is_refused(rule):
    with pytest.raises(BadInput, match="can't be"):
        Rules(**rule)
