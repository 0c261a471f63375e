from random import Random

import pytest

from bj.db.recording.entries import write_cards
from bj.game.errors import BadInput, Misdeal
from bj.game.events import CardsDealt, DealerStopped, NoNatural, OfferAnswered, Stop, TurnBegan
from bj.game.loop import Dealer, play_next_round, play_sitting
from bj.game.rules import CLASSIC, VEGAS, Rules
from bj.game.shoe import Shoe, parse_stacks
from bj.game.sitting import Decider, Sitter, Sitting
from bj.game.terms import UNIT, Action, Game

from support import deal, deal_kindof


class Stander(Decider):
    def choose_action(self, view, turn):
        return Action.STAND


def sitting_of(cards, *buy_ins, **how):
    shoe = Shoe(Random(1), 6, 75, parse_stacks(cards, 6, Game.BLACKJACK))
    sitters = [Sitter(str(chips), chips * UNIT, decider=Stander()) for chips in buy_ins]
    sitting = Sitting(VEGAS, shoe, dict(enumerate(sitters, 1)), **how)
    sitting.shoe.start_round()
    return sitting


def dealt_after(sitting, *bets):
    for sitter, bet in zip(sitting.sitters, bets, strict=True):
        sitting.place_bet(sitter, bet)
    return sitting.deal()


def stand(round_):
    while not round_.over:
        round_.apply(Action.STAND)
    return round_.record()


class Standing(Dealer):
    def __init__(self, sitting):
        self.sitting, self.seats = sitting, []

    def moved_on(self, round_):
        if round_.over:
            self.seats.append([seat.number for seat in round_.seats])


def test_whoever_cannot_cover_the_bet_leaves_and_the_last_one_ends_the_sitting():
    dealer = Standing(sitting_of("/ 10 10 10 8 8 9 / 10 10 8 9", 19, 20, fixed_bet=10))
    play_sitting(dealer)
    assert dealer.seats == [[1, 2], [2]]
    assert (dealer.sitting.over, dealer.sitting.house.net) == (True, 30 * UNIT)


@pytest.mark.parametrize("bet", [-1, 21])
def test_a_bet_is_from_one_chip_to_the_stack(bet):
    with pytest.raises(BadInput, match="from 1 to 20"):
        dealt_after(sitting_of("", 20), bet)


def test_a_bet_of_nothing_sits_the_round_out():
    sitting = sitting_of("", 20, 20)
    assert [seat.number for seat in dealt_after(sitting, 0, 1).seats] == [2]
    assert dealt_after(sitting, 0, 0) is None


def test_a_misdeal_is_no_round_and_its_cards_go_back():
    class Misdealing(Standing):
        def moved_on(self, round_):
            raise Misdeal

    sitting = sitting_of("", 20)
    play_next_round(Misdealing(sitting))
    sitting.shoe.start_round()
    assert (sitting.rounds, sitting.seen(), sitting.seated[1].stack) == (0, [], 20 * UNIT)


def test_the_face_down_card_is_seen_only_once_it_is_turned():
    sitting = sitting_of("10S KC 9S 7C", 100)
    round_ = dealt_after(sitting, 10)
    assert write_cards(sitting.seen(round_)) == "10S 9S 7C"
    stand(round_)
    sitting.shoe.start_round()
    assert write_cards(sitting.seen()) == "10S KC 9S 7C"


def test_the_view_is_the_same_whatever_the_face_down_card_and_the_next_cards():
    views = []
    for hole, rest in (("KC", "2H 3H"), ("5D", "9H 9D")):
        sitting = sitting_of(f"10S {hole} 9S 7C {rest}", 100)
        views.append(sitting.view(dealt_after(sitting, 10)))
    assert views[0] == views[1]


def test_an_offer_is_open_to_every_seat_that_can_take_it():
    sitting = sitting_of("10 10 10 5 9 9 9 A", 100, 10, 100)
    view = sitting.view(dealt_after(sitting, 10, 10, 10))
    assert [turn.seat.number for turn in view.turns] == [1, 3]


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
