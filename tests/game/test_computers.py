"""Computer players."""

from random import Random

import pytest

from bj.game.cards import DECK
from bj.game.computers import CHARACTERS, computer_sitter
from bj.game.rules import VEGAS
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter
from bj.game.terms import UNIT
from bj.game.tournament import TournamentSitting


def sitting_with(character, own, other, rounds_left=12, top=(), seed=0):
    seated = {1: computer_sitter(character, ()), 2: Sitter("al", other * UNIT)}
    seated[1].stack = own * UNIT
    sitting = TournamentSitting(VEGAS, Shoe(Random(seed), 6, 75, [top]), seated, rounds_left)
    sitting.shoe.start_round()
    return sitting


@pytest.mark.parametrize("character", CHARACTERS)
def test_its_choices_change_with_no_hidden_card_and_no_sealed_bet(character):
    rng, decisions = Random(1), 0
    for _ in range(40):
        face_up, chips = rng.sample(DECK, 5), (rng.randint(10, 2000), rng.randint(500, 2000))
        left, choices = rng.randint(1, 12), set()
        for seed, hole in enumerate(rng.sample([card for card in DECK if 1 < card.points < 10], 3)):
            top = [*face_up[:2], hole, *face_up[2:]]
            sitting = sitting_with(character, *chips, left, top, seed)
            computer, person = sitting.sitters
            before = sitting.view()
            sitting.place_bet(person, rng.randint(10, 500))
            assert sitting.view() == before
            sitting.ask_for_bet(computer)
            bet, view = sitting.bets[computer], sitting.view(sitting.deal())
            turns = [turn for turn in view.turns if turn.seat.computer]
            choices.add((bet, *(computer.decider.choose_action(view, turn) for turn in turns)))
            decisions += len(turns)
            assert 10 <= bet <= min(500, chips[0])
        assert len(choices) == 1
    assert decisions > 90


@pytest.mark.parametrize(
    ("character", "own", "other", "rounds_left", "bet"),
    [
        ("timid", 300, 2000, 1, 25),
        ("copycat", 30, 2000, 1, 30),
        ("chaser", 800, 1000, 9, 225),
        ("rider", 1400, 1000, 9, 250),
        ("bold", 1500, 1000, 9, 300),
        ("shadow", 1000, 1200, 9, 225),
        ("shadow", 1200, 1000, 9, 10),
        ("sleeper", 1000, 1200, 4, 10),
        ("sleeper", 1000, 1200, 3, 350),
        ("shark", 1100, 1000, 9, 50),
        ("shark", 900, 2000, 9, 500),
    ],
)
def test_each_bets_as_it_is_said_to(character, own, other, rounds_left, bet):
    sitting = sitting_with(character, own, other, rounds_left)
    sitting.ask_for_bet(sitting.seated[1])
    assert list(sitting.bets.values()) == [bet]


def test_no_round_is_dealt_to_computers_alone():
    sitting = sitting_with("timid", 1000, 1000)
    sitting.ask_for_bet(sitting.seated[1])
    assert sitting.deal() is None
