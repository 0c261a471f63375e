from random import Random

import pytest

from bj.db.recording.entries import write_cards
from bj.game.errors import BadInput, Misdeal
from bj.game.events import CardsDealt, DealerStopped, NoNatural, OfferAnswered, Stop, TurnBegan
from bj.game.loop import Host, play_next_round, play_sitting
from bj.game.rules import CLASSIC, VEGAS, Rules
from bj.game.shoe import Shoe, parse_stacks
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import UNIT, Action, Game

from support import deal, deal_kindof


def sitting_of(cards, *buy_ins, **how):
    shoe = Shoe(Random(1), 6, 75, parse_stacks(cards, 6, Game.BLACKJACK))
    sitters = {seat: Sitter(str(seat), chips * UNIT) for seat, chips in enumerate(buy_ins, 1)}
    sitting = Sitting(VEGAS, shoe, sitters, **how)
    sitting.shoe.start_round()
    return sitting


def stand(round_):
    while not round_.over:
        round_.apply(Action.STAND)
    return round_.record()


class Standing(Host):
    def __init__(self, sitting):
        self.sitting, self.seats = sitting, []

    def choose_action(self, round_):
        return Action.STAND

    def moved_on(self, round_):
        if round_.over:
            self.seats.append([seat.number for seat in round_.seats])


def test_whoever_cannot_cover_the_bet_leaves_and_the_last_one_ends_the_sitting():
    host = Standing(sitting_of("/ 10 10 10 8 8 9 / 10 10 8 9", 19, 20, fixed_bet=10))
    play_sitting(host)
    assert host.seats == [[1, 2], [2]]
    assert (host.sitting.over, host.sitting.house.net) == (True, 30 * UNIT)


@pytest.mark.parametrize("bet", [-1, 21])
def test_a_bet_is_from_one_chip_to_the_stack(bet):
    with pytest.raises(BadInput, match="from 1 to 20"):
        sitting_of("", 20).deal(lambda _: bet)


def test_a_bet_of_nothing_sits_the_round_out():
    sitting = sitting_of("", 20, 20)
    assert [seat.number for seat in sitting.deal(lambda chapter: int(chapter.name) - 1).seats] == [
        2
    ]
    assert sitting.deal(lambda _: 0) is None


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
    round_ = sitting.deal()
    assert write_cards(sitting.seen(round_)) == "10S 9S 7C"
    stand(round_)
    sitting.shoe.start_round()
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
