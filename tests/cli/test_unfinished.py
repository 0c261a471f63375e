"""No hand is lost or dodged: a round that was left is in the ledger, and is finished later."""

import time
from pathlib import Path

import pytest

from support import (
    BUST,
    LEFT,
    WIN,
    Terminal,
    answer,
    finish,
    on_a_terminal,
    read_until,
    record_hands,
    start,
)

TABLE = "play --player al --player bo --player cy --rules vegas --bet 10 --rounds 1 --cards"
CARDS = "8S 10H 9D 5C 8D 6H 9S AC 3C 9C 10D KH 2D"
ANSWERS = "y n y p d s h s".split()
PROMPT = "): "
FACTS = ("player", "hand", "cards", "actions", "insurance", "net", "outcome", "dealer_cards")


def facts(bj, *more):
    return [[row[fact] for fact in FACTS] for row in bj("history export", *more).rows]


def leave_a_random_round(bj, line="play --player al"):
    """Play on through naturals until a question is reached, and leave there."""
    while not any(row["outcome"] == "abandoned" for row in bj("history export").rows[-1:]):
        bj(line)
    return bj("history export").rows[-1]


@pytest.mark.parametrize("answered", range(len(ANSWERS)))
def test_a_game_killed_at_any_prompt_keeps_all_it_showed_and_ends_the_same(bj, db, answered):
    game = start(TABLE, CARDS)
    for text in ANSWERS[:answered]:
        read_until(game, PROMPT)
        answer(game, text)
    read_until(game, PROMPT)
    game.kill()
    finish(game)
    bj(TABLE, CARDS, "--db", "left.db", answers=ANSWERS[:answered])
    assert facts(bj) == facts(bj, "--db", "left.db")
    assert bj("db check").code == 0
    (stamp,) = {(row["round_id"], row["played_at"]) for row in bj("history export").rows}

    assert "Dealer turns over" in bj("play --resume", answers=ANSWERS[answered:]).out
    assert [row[-3:-1] for row in facts(bj)] == [
        ["15", "win"],
        ["0", "push"],
        ["-10", "loss"],
        ["-5", "push"],
    ]
    assert {(row["round_id"], row["played_at"]) for row in bj("history export").rows} == {stamp}
    assert bj("db check").code == 0
    assert "no unfinished round" in bj("play --resume").refusal


def test_a_seeded_round_goes_on_with_the_cards_that_its_seed_would_have_dealt(bj):
    game = "play --player al --rules vegas --bet 5 --rounds 3 --seed 2"
    bj(game, "--db", "whole.db", answers="s s" + " h" * 9)
    bj(game, answers="s s")
    bj("play --resume --player al", answers="h " * 9)
    assert facts(bj) == facts(bj, "--db", "whole.db")


def test_a_resumed_round_draws_no_card_that_its_shoe_had_already_dealt(bj):
    for number in range(12):
        bj(f"play --player p{number} --rules classic,penetration=90 --rounds 9", answers="s " * 5)
        bj(f"play --resume --player p{number}", answers="h " * 12)
        rows = bj(f"history export --player p{number}").rows
        cards = " ".join(row["round_cards"] for row in rows if row["shoe"] == "1").split()
        assert len(set(cards)) == min(len(cards), 52)


def test_a_hand_that_will_not_be_dealt_back_is_called_abandoned(bj):
    bj("play --player al --cards", "10 10 6 9")
    assert "al has 1 abandoned hand." in Terminal("play --player al --rules vegas").type("q").wait()


@pytest.mark.parametrize(("command", "key"), [("play", "s"), ("kindof", "n")])
def test_on_a_terminal_a_random_round_is_finished_before_another_is_dealt(bj, command, key):
    left = leave_a_random_round(bj, f"{command} --player al")
    game = Terminal(f"{command} --player al")
    assert "abandoned" not in game.until("Unfinished since")
    way_back = f"`bj {command.replace('play', 'play --again')}` deals you back"
    assert way_back in game.answer("q").wait()
    assert bj("history export").rows[-1] == left

    screen = (
        Terminal(f"{command} --player al").answer(key, *["y"] * (command == "play"), "q").wait()
    )
    assert screen.index("Unfinished since") < screen.index("Round 1")
    (finished,) = [row for row in bj("history export").rows if row["round_id"] == left["round_id"]]
    assert (finished["cards"], finished["actions"]) == (left["cards"], "stand")


def test_a_seeded_round_waits_for_resume_and_a_later_round_closes_it(bj):
    screen = on_a_terminal("play --player al --seed 5", typed="q")
    assert "`bj play --resume` finishes it" in screen
    assert "Unfinished" not in on_a_terminal("play --player al --rounds 1 --seed 5", typed="s")
    assert "no unfinished round for al" in bj("play --resume --player al").refusal


def test_kind_of_resumes_and_stops(bj, db):
    bj("kindof --player al --targets 20 --cards", "2S 9H KS", answers="y")
    out = bj("kindof --player al --resume", answers="y").out
    assert out.endswith("22 is within range: +1 point.\n")
    assert [row["outcome"] for row in bj("history export").rows] == ["win"]


@pytest.mark.parametrize("second_answer", ["h", "s"])
def test_of_two_terminals_on_one_round_the_first_to_act_keeps_it(bj, db, second_answer):
    dealt = start("play --player al --rounds 1 --cards", "2S 10C 3S 9C 4H 5H")
    read_until(dealt, PROMPT)
    resumed = start("play --resume")
    read_until(resumed, PROMPT)
    answer(resumed, "h")
    read_until(resumed, PROMPT)
    late = finish(dealt, f"{second_answer}\n".encode())
    assert "another terminal" in late.refusal
    assert "hits" not in late.out
    assert finish(resumed, b"s\n").code == 0
    assert [row["actions"] for row in bj("history export").rows] == ["hit stand"]


class TestMerging:
    @pytest.fixture(autouse=True)
    def stages(self, bj, db):
        bj(TABLE, CARDS, answers=ANSWERS[:3])
        bj("history export -o early.csv")
        bj("history export --player bo -o early-bo.csv")
        bj("play --resume", answers=ANSWERS[3:5])
        bj("history export -o middle.csv")
        bj("play --resume", answers=ANSWERS[5:])
        bj("history export -o late.csv")
        bj("history export --player cy -o late-cy.csv")

    @pytest.mark.parametrize(
        "order",
        ["early late", "late early", "middle early late middle", "early late-cy", "late-cy early"],
    )
    def test_the_furthest_stage_wins_in_any_order(self, bj, new_database, order):
        one_by_one, joined = new_database(), new_database()
        files = [Path(f"{name}.csv") for name in order.split()]
        for file in files:
            assert bj("history import", file, "--db", one_by_one).code == 0
        together = b"".join(map(Path.read_bytes, files))
        assert bj("history import - --db", joined, stdin=together).code == 0
        for ledger in (one_by_one, joined):
            assert bj("history export --db", ledger).out == bj("history export").out
            assert bj("db check --db", ledger).code == 0

    def test_an_earlier_stage_is_already_there_and_a_later_one_is_counted(self, bj, new_database):
        assert "3 already there" in bj("history import early.csv").out
        other = new_database()
        bj("history import early.csv --db", other)
        assert "no unfinished round" in bj("play --resume --db", other).refusal
        assert "Carried on 1 unfinished round" in bj("history import late.csv --db", other).out


def test_a_round_finished_in_two_ways_is_refused(bj):
    bj("play --player al --cards", BUST[0])
    bj("db backup copy.db")
    bj("play --resume", answers="h")
    bj("play --resume --db copy.db", answers="s")
    bj("history export --db copy.db -o other.csv")
    assert "round_actions" in bj("history import other.csv").refusal
    assert [row["reason"] for row in bj("history export").rows] == ["bust"]


def test_a_round_that_has_lost_a_player_cannot_be_resumed(bj):
    game = start("play --player al --player bo --cards", "2S 3S 10C 4S 5S 8C 2H")
    read_until(game, PROMPT)
    bj("players delete bo --yes")
    assert finish(game, b"h\n").code == 0
    assert "no unfinished round" in bj("play --resume").refusal


def test_nor_can_one_that_was_already_waiting_when_the_player_went(bj):
    bj("play --player al --player bo --cards", "2S 3S 10C 4S 5S 8C 2H")
    bj("players delete bo --yes")
    assert "no unfinished round" in bj("play --resume").refusal


def test_a_hand_from_a_clock_that_runs_ahead_closes_no_round(bj, db):
    record_hands("al", WIN, at=time.time() + 86_400)
    bj("play --player al --cards", WIN[0])
    assert "20 beats" in bj("play --resume", answers="s").out


def test_a_round_waits_for_its_own_game_and_for_its_player_however_spelled(bj):
    bj("play --player Zoë --cards", LEFT[0])
    bj("kindof --player Zoë --seed 1", answers="n n n")
    assert "no unfinished" in bj("kindof --player Zoë --resume").refusal.lower()
    assert "Zoë stands" in bj("play --player ZOË --resume", answers="s n").out


def test_a_round_left_on_a_terminal_waits_for_its_own_game_too(bj):
    game = Terminal("play --player al --plain")
    while "play again?" in game.prompt():
        game.type("y")
    game.type("q").wait()
    assert "no unfinished" in bj("kindof --player al --resume").refusal
