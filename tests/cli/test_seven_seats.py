"""A table for seven, and a single deck that they can use up."""

from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from wcwidth import wcswidth

from bj import api
from bj.cli.play.telling.drawn_narrator import DrawnNarrator
from bj.cli.play.telling.room import Room
from bj.cli.terminal.screen import Screen, own_screen
from bj.game.cards import DECK
from bj.game.errors import Contradiction
from bj.game.games import replay
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import VEGAS, parse_rules
from bj.game.shoe import Shoe
from bj.game.terms import Action

from support import Terminal, page_text, random_rounds, record, uncoloured

SEVEN = ["al", "bo", "cy", "di", "ed", "flo", "gus"]
SEATED = [f"--player={name}" for name in SEVEN]
ONE_DECK = "vegas,decks=1"


def test_seven_are_in_the_tally_the_night_the_page_and_an_export(bj, db, new_database):
    cards = " ".join(["10"] * 8 + ["9"] * 7 + ["8"])
    ran = bj("play --rules vegas --bet 5 --rounds 1 --cards", cards, *SEATED, answers="s " * 7)
    assert [line.split()[0] for line in ran.out.splitlines() if " +5 " in line][:7] == SEVEN
    rows = bj("history export -o all.csv") and bj("history export").rows
    assert [(row["seat"], row["player"]) for row in rows] == [
        (str(seat), name) for seat, name in enumerate(SEVEN, 1)
    ]
    bj("history import all.csv --db", other := new_database())
    assert bj("history export --db", other).rows == rows
    assert len(api.edge(rules="vegas", seats=7)["seats"]) == 7
    for shown in (bj("history night").out, page_text(bj("report"))):
        assert [name for name in SEVEN if name not in shown] == []


def test_the_prompt_and_a_refusal_say_how_many_this_table_seats(bj):
    assert "How many players? (1-7)" in bj("play --rules vegas").out
    assert "seats 1 to 7, not 8" in bj("play --rules vegas --players 8").refusal
    asked = bj("play", answers="4").out
    assert "How many players? (1-3)" in asked
    for told in (asked, bj("play --players 4").refusal):
        assert "--rules vegas, which seats 7" in told


@pytest.mark.parametrize(("rules", "seats"), [("classic", 3), ("vegas,bets=no", 7)])
def test_people_join_until_the_table_is_full(bj, rules, seats):
    joins = [f"join {name}" for name in [*SEVEN[1:seats], "zed"]]
    game = ("play --player al --cards", "10 10 10 9", "--rules", rules)
    out = bj(*game, answers=["s", *joins, "n"]).out
    assert f"takes seat {seats}.\n" in out
    assert f"All {seats} seats are taken" in out
    assert ("which seats 7" in out) == (seats < 7)


def test_seven_are_not_brought_back_to_a_table_for_three(bj):
    bj("play --rules vegas --bet 5 --rounds 1", *SEATED)
    assert "seats 1 to 3, not 7" in bj("play --again --rules classic").refusal


@pytest.mark.parametrize("names", [SEVEN, [f"李雷{'Bartholomew' * 3}{n}" for n in range(7)]])
def test_every_decision_at_seven_seats_fits_80_by_24(capsys, monkeypatch, names):
    monkeypatch.setenv("LINES", "24")
    rng, tens_and_lows = Random(1), [card for card in DECK if card.rank in "A2"]
    for deck in [DECK] * 6 + [tens_and_lows] * 2:
        round_ = Round(VEGAS, [Seat(n, 10**7) for n in range(1, 8)], partial(rng.choice, deck))
        narrator = DrawnNarrator(round_, dict(enumerate(names, 1)))
        while not round_.over:
            with own_screen(Screen()), patch.object(Screen, "draws", True):
                narrator.tell(Room())
            lines = uncoloured(capsys.readouterr().out).splitlines()
            top = max(place for place, line in enumerate(lines) if line.startswith("Dealer   "))
            table = "\n".join(lines := lines[top - 1 :])
            assert (len(lines) <= 22, max(map(wcswidth, lines)) <= 80) == (True, True), table
            assert all(card.name in table for card in round_.held)
            round_.apply(Action.SPLIT if Action.SPLIT in round_.legal else round_.legal[0])


def test_the_showdown_and_the_tally_of_seven_are_in_view_together():
    cards = " ".join(["10"] * 8 + ["9"] * 7 + ["8"])
    game = Terminal("play --rules vegas --bet 5 --cards", cards, *SEATED)
    game.play_out()
    screen = "\n".join(game.screen)
    assert (screen.count("wins +5"), "Dealer   " in screen or "Dealer: " in screen) == (7, True)
    game.type("n").wait()


def use_up_a_deck():
    """A round that splits and hits all that it can, and so needs more than 52 cards."""
    for seed in range(1000):
        (shoe := Shoe(Random(seed))).start_round()
        round_ = Round(parse_rules(ONE_DECK), [Seat(n, 10) for n in range(1, 8)], shoe.draw)
        while not round_.over:
            round_.apply(Action.SPLIT if Action.SPLIT in round_.legal else round_.legal[0])
        if len(round_.cards) > len(DECK):
            return round_
    raise AssertionError


def test_a_round_that_uses_up_the_deck_goes_on_with_a_new_one(bj, new_database):
    round_ = use_up_a_deck()
    assert (round_.abandoned, set(round_.cards[:52])) == (False, set(DECK))
    record([round_], *SEVEN)
    bj("history export -o all.csv")
    bj("history import all.csv --db", other := new_database())
    assert bj("history export --db", other).rows == bj("history export").rows
    for command in ("db check", "history show last", "review --player gus", "players rank"):
        assert bj(command).code == 0
    assert bj("review --player gus --count hilo").code == 0


def test_a_card_comes_twice_only_once_the_deck_is_used_up():
    script = use_up_a_deck().record().script
    cards = list(script.cards)
    cards[52], cards[0] = (cards[0], cards[52]) if cards[0] != cards[52] else (cards[1], cards[1])
    with pytest.raises(Contradiction, match="2 times from 1 deck"):
        replay(script._replace(cards=tuple(cards)))


def test_a_part_dealt_round_goes_on_past_the_decks_end():
    cards = use_up_a_deck().cards[:53]
    shoe = Shoe.part_dealt(Random(1), 1, [], cards)
    drawn = [shoe.draw() for _ in range(104)]
    assert (drawn[:53], set(drawn[52:])) == (cards, set(DECK))


def test_seven_at_a_deeply_dealt_deck_finish_every_round():
    rules = parse_rules(f"{ONE_DECK},penetration=90")
    for round_ in random_rounds(rules, 7, seed=1, rounds=300):
        assert not replay(round_.record().script).abandoned


def test_the_coach_and_the_count_last_through_a_dry_deck(bj):
    game = f"play --rules {ONE_DECK} --bet 1 --rounds 6 --seed 1 --coach --count hilo"
    ran = bj(game, *SEATED, answers=["?", "p", "h", "n", ""] * 400)
    assert (ran.code, ran.err) == (0, "")
    assert "runs dry" in ran.out
    assert "abandoned" not in {row["outcome"] for row in bj("history export").rows}
