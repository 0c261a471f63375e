"""With no peek, cards go to each seat, the dealer face up, each seat again, then the draws."""

import csv

import pytest
from pytest import approx

from bj import api
from bj.game.coach.advice import advise
from bj.game.errors import IllegalAction
from bj.game.terms import Action

from support import DATA, deal


@pytest.mark.parametrize(
    ("rules", "cards", "answers", "net"),
    [
        ("6d enhc", "6S KC 5S 9H AC", "d", -20),
        ("6d enhc", "AS KC KS AC", "", 0),
        ("6d enhc", "AS KC KS 2C", "", 15),
        ("6d enhc", "AS 9C KS", "", 15),
        ("6d enhc", "7S KC 7H 7D AC", "h", -10),
        ("6d enhc", "10S KC 6S 9H", "h", -10),
        ("6d enhc", "10S AC 6S 9H KC", "y h", 0),
        ("6d enhc", "8S AC 8H 10S 10H KC", "n p s s", -20),
        ("6d enhc es", "10S AC 6S", "n r", -5),
        ("6d enhc charlie=5", "2S KC 2H 2D 3S 3H AC", "h h h", -10),
        ("6d enhc charlie=5", "2S KC 2H 2D 3S 3H 2C", "h h h", 10),
        ("6d es", "10S AC 6S KC", "y", -5),
        ("6d es", "10S KC 6S AC", "n y", 0),
        ("6d es", "10S KC 6S 9C", "r", -5),
        ("6d das rsa", "AS 10C AH 7C AD 9S 9H 9D", "p p", 30),
        ("6d das rsa", "AS 10C AH 7C AD 9S", "p s", 0),
        ("6d hsa", "AS 10C AH 7C 2D 5S 9H", "p h s s", 20),
        ("6d das hsa=double", "AS 10C AH 7C 2D 5S KH", "p d", 30),
        ("vegas,charlie=5", "2S 10C 3S KC 2H 4H 3H", "h h h", 10),
        ("vegas,charlie=5", "AS 10C 3S KC 2H 5H KH", "h h h", 10),
        ("vegas,charlie=5,double=any-cards", "2S 10C 3S KC 2H 4H 3H", "h h d", -20),
        ("vegas,charlie=5", "2S 10C 2H KC 3S 2D 4H 3H 9S", "p h h h s", 0),
        ("vegas,natural=7:5", "AS 9C KS 2C", "", 14),
        ("vegas,natural=2:1", "AS 9C KS 2C", "", 20),
    ],
)
def test_a_round_is_played_stored_replayed_and_reviewed(bj, rules, cards, answers, net):
    ran = bj(
        "play --player al --bet 10 --rounds 1 --coach --rules",
        rules,
        "--cards",
        cards,
        answers=answers,
    )
    assert (ran.err, "Type " in ran.out, "abandoned" in ran.out) == ("", False, False)
    hands = bj("history export --format json").json
    assert (sum(hand["net"] for hand in hands), hands[0]["round_cards"]) == (net, cards)
    bj("history export -o out.csv")
    assert bj("history import out.csv --db other.db").code == 0
    assert bj("review --player al --format json --db other.db").json["result"] == net / 10
    assert bj("history show last").code == bj("db check").code == 0


def test_early_surrender_is_asked_of_each_seat_without_a_natural_before_insurance():
    round_, asked = deal("10 A 9 5 6 K 9 A", "", "6d es", seats=3), []
    for answer in ("surrender", "decline", "decline", "decline"):
        asked.append((round_.seat.number, round_.legal[0]))
        round_.apply(answer)
    assert asked == [(1, "surrender"), (3, "surrender"), (2, "insure"), (3, "insure")]
    assert Action.SURRENDER not in round_.legal


@pytest.mark.parametrize(
    ("rules", "cards", "answers", "why"),
    [
        ("6d es10", "10 5 6 A", "n r", "against an ace"),
        ("6d es10 enhc", "10 A 6", "n r", "against an ace"),
        ("6d rsa", "A 5 A 9 A", "p h", "only one card"),
        ("6d das hsa", "A 5 A 9 5", "p d", "split aces"),
        ("6d hsa", "A 5 A 9 A", "p p", "split aces again"),
    ],
)
def test_what_the_newer_rules_still_forbid(rules, cards, answers, why):
    with pytest.raises(IllegalAction, match=why):
        deal(cards, answers, rules)


def test_a_waiting_natural_or_charlie_is_no_total_for_the_classic_dealer_to_beat():
    round_ = deal("A 10 K K 3 5", "", "classic,peek=no", seats=2)
    assert round_.situation().rival == 0
    round_.apply(Action.STAND)
    assert [hand.reason for hand in round_.hands] == ["natural", "lower total"]


def test_values_match_two_independent_analysers():
    lines = (DATA / "rule-values-sample.csv").read_text().splitlines()
    rows = list(csv.DictReader(line for line in lines if not line.startswith("#")))
    assert len(rows) == 26
    for row in rows:
        if row["ev"]:
            assert api.edge(rules=row["rules"])["ev"] == approx(float(row["ev"]), abs=1e-8), row
            continue
        values = api.hint(row["hand"], dealer=row["upcard"], rules=row["rules"])["values"]
        for action in filter(row.get, ("stand", "hit", "double", "split")):
            assert values[action] == approx(float(row[action]), abs=1e-8), row


def test_with_early_surrender_on_offer_values_include_the_dealers_natural():
    early, late = (
        api.hint("10 6", dealer="A", rules=rules)["values"] for rules in ("6d es", "6d ls")
    )
    natural = 95 / 309
    assert early["hit"] == approx(late["hit"] * (1 - natural) - natural)
    assert early["surrender"] == -0.5
    assert advise(deal("10 5 6 A", "", "6d es").situation()).values == approx(
        {"surrender": -0.5, "decline": early["hit"]}
    )
