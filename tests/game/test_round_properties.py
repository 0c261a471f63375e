"""What holds for every table, number of seats and sequence of legal actions."""

from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from bj.game.games import replay
from bj.game.rules import parse_rules
from bj.game.terms import Outcome

from support import any_rules, random_rounds

seats = st.integers(1, 3)
seeds = st.integers(0, 2**32)


@given(any_rules, seats, seeds)
def test_every_round_ends_and_each_card_dealt_is_in_one_hand(rules, seats, seed):
    for round_ in random_rounds(rules, seats, seed, 30):
        record = round_.record()
        held = Counter(record.dealer_cards)
        for hand in record.hands:
            assert hand.outcome is not Outcome.ABANDONED
            held.update(hand.cards)
        assert held == Counter(record.script.cards)
        assert max(held.values()) <= rules.decks


@given(any_rules.filter(lambda rules: rules.bets), seats, seeds)
def test_players_win_exactly_what_a_croupier_pays_and_never_lose_more_than_a_stack(
    rules, seats, seed
):
    for round_ in random_rounds(rules, seats, seed, 30):
        record = round_.record()
        dealer_natural = record.dealer_total == 21 and len(record.dealer_cards) == 2
        for seat in record.script.seats:
            hands = [hand for hand in record.hands if hand.seat == seat]
            collected = paid = Fraction()
            for hand in hands:
                stake = Fraction(seat.bet) * (2 if "double" in hand.actions else 1)
                collected += stake + Fraction(seat.bet, 2) * hand.insured
                paid += Fraction(3 * seat.bet, 2) * (hand.insured and dealer_natural)
                if "surrender" in hand.actions:
                    paid += stake / 2
                elif hand.total == 21 and len(hand.cards) == 2 and len(hands) == 1:
                    paid += stake * (
                        1 + Fraction(rules.natural.replace(":", "/")) * (not dealer_natural)
                    )
                elif hand.total <= 21 and len(hand.cards) == rules.charlie and stake == seat.bet:
                    paid += 0 if dealer_natural else 2 * stake
                elif hand.total <= 21 and not dealer_natural:
                    dealer = record.dealer_total if record.dealer_total <= 21 else 0
                    paid += stake * (1 + (hand.total > dealer) - (hand.total < dealer))
            assert sum(hand.net for hand in hands) == paid - collected
            assert collected <= seat.stack


@given(any_rules, seats, seeds)
def test_every_round_replays_to_its_record_even_when_abandoned(rules, seats, seed):
    for round_ in random_rounds(rules, seats, seed, 30, quitting=0.1):
        assert replay(round_.record().script) == round_.record()


def test_three_seats_splitting_deep_into_one_deck_never_run_out_or_see_a_card_twice():
    rules = parse_rules("vegas,decks=1,penetration=90")
    rounds = list(random_rounds(rules, 3, seed=1, rounds=2000))
    assert max(len(round_.hands) for round_ in rounds) > 5
    for round_ in rounds:
        assert not round_.abandoned
        assert len(set(round_.cards)) == len(round_.cards)
