import csv
from itertools import product

import pytest
from hypothesis import given, settings
from pytest import approx

from bj.game.coach.advice import advise, prospects
from bj.game.kindof import CHOICES, TARGETS
from bj.game.record import ANY_TARGET, Situation, Target
from bj.game.rules import parse_rules
from bj.game.solver.blackjack import opening
from bj.game.solver.hands import shoe_of
from bj.game.solver.play import Play
from bj.game.solver.splits import is_hopeless

from plain_solver import PlainSolver, without
from support import DATA, any_rules, deal


def values_of(text):
    return tuple(1 if word == "A" else int(word) for word in text.split())


def plain(rules, upcard, seen=(), rival=0):
    shoe = (*[4 * rules.decks] * 9, 16 * rules.decks)
    return PlainSolver(rules, upcard, without(shoe, upcard, *seen), rival)


def test_actions_match_eric_farmers_analyser():
    lines = (DATA / "exact-values-sample.csv").read_text().splitlines()
    rows = list(csv.DictReader(line for line in lines if not line.startswith("#")))
    assert len(rows) == 60
    for row in rows:
        situation = opening(
            parse_rules(row["rules"]), values_of(row["hand"]), *values_of(row["dealer"])
        )
        values = advise(situation).values
        for action in filter(row.get, ("stand", "hit", "double", "split")):
            assert values[action] == approx(float(row[action]), abs=1e-8), row


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("classic", -0.061593351),
        ("classic,dealer=to-17", -0.042529761),
        # These two are from Eric Farmer's analyser.
        ("vegas", -0.003302680),
        ("vegas,decks=1,hands=2,surrender=no", 0.001531200),
    ],
)
def test_a_tables_value(rules, value):
    assert prospects(parse_rules(rules)).value == approx(value, abs=1e-8)


def test_a_shorter_payout_costs_exactly_its_share_of_winning_naturals():
    wins_with_natural = 2 * 4 / 52 * 16 / 51 * (1 - 2 * 3 / 50 * 15 / 49)
    full, short = (
        prospects(parse_rules(f"classic,natural={pays}")).value for pays in ("3:2", "6:5")
    )
    assert full - short == approx(0.3 * wins_with_natural)


def test_one_hand_a_round_wins_loses_or_pushes():
    classic = prospects(parse_rules("classic"))
    assert classic.hands == approx(1)
    assert classic.wins - classic.losses == approx(classic.value)


def test_kind_ofs_value_at_each_target():
    values = [0.491771004, 0.376503051, 0.277461350, 0.193364866, 0.125552023, 0.065089695]
    assert [prospects(target).value for target in TARGETS] == approx(values, abs=1e-8)
    assert prospects(ANY_TARGET).value == approx(0.254956998, abs=1e-8)


def test_kind_of_one_card_from_the_end():
    """At 21 for 22, the three small aces win and the other 47 cards lose."""
    assert advise(Situation(Target(22), (10, 11), CHOICES)).values == approx(
        {"stand": 0, "hit": (3 - 47) / 50}
    )


@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "rival"),
    [
        ("classic,double=any", "10 3", 3, 0),
        ("classic,double=any", "10 3", 3, 15),
        ("classic,double=any", "6 5", 10, 19),
        ("classic,double=any,soft17=hit,decks=2", "A 6", 6, 0),
        ("classic,double=any,soft17=hit", "10 6", 1, 17),
        ("downtown", "10 2", 1, 0),
        ("single", "A 7", 9, 0),
        ("vegas,decks=8", "5 4", 7, 0),
    ],
)
def test_other_tables_match_plain_recursion(rules, hand, upcard, rival):
    table, cards = parse_rules(rules), tuple(sorted(values_of(hand)))
    values = advise(opening(table, cards, upcard)._replace(rival=rival)).values
    slow = plain(table, upcard, rival=rival)
    for action in ("stand", "hit", "double"):
        assert values[action] == approx(getattr(slow, action)(cards), abs=1e-10)


# Most small cards are out, so that playing every split hand to its end stays quick.
THIN = values_of("A A 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 6 6 7 7")


@pytest.mark.parametrize(
    ("rules", "pair", "upcard"),
    [
        ("vegas,decks=1", 8, 6),
        ("vegas,decks=1,hands=3", 9, 1),
        ("single", 10, 7),
        ("single,das=yes,double=9-11", 6, 10),
        ("single", 1, 10),
    ],
)
def test_splits_and_resplits_match_playing_every_hand_out(rules, pair, upcard):
    table = parse_rules(rules)
    value = advise(opening(table, (pair, pair), upcard), THIN).values["split"]
    assert value == approx(plain(table, upcard, THIN).split(pair), abs=1e-10)


@pytest.mark.parametrize(("upcard", "rival"), [(1, 0), (4, 0), (4, 15)])
def test_split_aces_are_exact_against_the_as_needed_dealer_too(upcard, rival):
    table = parse_rules("classic,hands=2")
    advice = advise(opening(table, (1, 1), upcard)._replace(rival=rival))
    assert not advice.approximate
    assert advice.values["split"] == approx(plain(table, upcard, rival=rival).split(1), abs=1e-10)


def test_a_resplit_is_valued_with_the_hands_and_chips_that_are_left():
    two_hands = advise(opening(parse_rules("vegas,hands=2"), (8, 8), 6)).values["split"]
    last_split = deal("8 10 8 6 8 8", "p p", "vegas")
    assert advise(last_split.situation()).values["split"] == approx(two_hands)
    no_doubles = advise(opening(parse_rules("vegas,hands=2,das=no"), (8, 8), 6)).values["split"]
    short_of_chips = deal("8 10 8 6", "", "vegas", chips=29)
    assert advise(short_of_chips.situation()).values["split"] == approx(no_doubles)


def test_a_hand_that_may_not_double_now_counts_on_no_later_double():
    rules = "vegas,das=no,double="
    any_cards, two_cards = (
        deal("2 10 2 6 3", "p", rules + double) for double in ("any-cards", "any")
    )
    assert advise(any_cards.situation()).values == advise(two_cards.situation()).values


def test_insurance_is_worth_its_odds():
    advice = advise(deal("10 5 9 A", "", "vegas").situation())
    assert advice.values == approx({"insure": 95 / 309 - 0.5 * 214 / 309, "decline": 0})


def test_advice_cannot_know_the_face_down_card():
    assert len({deal(f"10 {hole} 6 9", "", "vegas").situation() for hole in "A25K"}) == 1


@settings(max_examples=4)
@given(any_rules)
def test_no_split_that_is_passed_over_as_hopeless_is_the_best_play(table):
    for upcard, pair in product((1, 2, 8), range(1, 11)):
        situation = opening(table, (pair, pair), upcard)
        play = Play(table, shoe_of(table.decks, (upcard,)), upcard)
        if "split" in situation.legal and is_hopeless(play, pair):
            assert advise(situation).best != "split"
