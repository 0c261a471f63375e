"""A waiting round can't be dodged, and a hand played with help is no evidence of skill."""

import json
import time

import pytest

from bj import api
from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.terms import Dealt

from support import (
    LOSS,
    WIN,
    Terminal,
    answer,
    deal,
    finish,
    flat,
    read_until,
    record,
    record_hands,
    sql,
    start,
)

SIT = "play --plain --player al --rules vegas"


def leave(*names, cards="10 10 6 9", person_present=False, **how):
    """A randomly dealt round of 400 a seat, as a game that was quit leaves it."""
    with open_ledger(locate()) as ledger:
        recorder = Recorder(
            ledger, dict(enumerate(names, 1)), Dealt.RANDOM, person_present=person_present, **how
        )
        recorder.save(deal(cards, "", "vegas", seats=len(names), bet=400))


def hands(bj, *keys):
    return [tuple(row[key] for key in keys) for row in bj("history export").rows]


@pytest.mark.parametrize("other_name", [False, True])
def test_no_round_is_dealt_while_one_waits_even_if_it_was_left_after_the_bet_was_asked(
    bj, db, other_name
):
    record_hands("al", WIN, at=time.time() - 5)
    game = Terminal(SIT)
    game.until("Bet? [10]: ")
    if other_name:
        leave("ali", clock=lambda: time.time() - 60)
        bj("players merge ali al --yes")
    else:
        leave("al")
    assert "this deal is off" in game.type("1").play_out()
    game.type("n").wait()
    assert [hand for hand in hands(bj, "bet", "net") if hand[0]] == [("400", "-400")]


def test_a_round_left_on_a_terminal_still_waits_after_a_piped_game(bj, db):
    game = Terminal(f"{SIT} --bet 1")
    while "play again?" in game.prompt():
        game.type("y")
    game.type("q").wait()
    bj("play --player al --rounds 1 --cards", WIN[0], answers="s")
    game = Terminal(SIT)
    assert "Unfinished since" in game.play_out()
    game.type("n").wait()


def test_a_pipe_that_leaves_its_bad_hands_pays_for_them_all(bj, db):
    said = [bj(f"{SIT} --bet 500", answers="").out for _ in range(6)]
    assert sum("The chart finishes a round that was left" in out for out in said) >= 3
    assert [outcome for (outcome,) in hands(bj, "outcome")[:-2] if outcome == "abandoned"] == []


def test_a_bot_that_fails_on_a_bad_hand_pays_for_it_in_its_next_game(bj, db):
    def give_up(decision):
        raise RuntimeError

    with pytest.raises(RuntimeError):
        api.play(give_up, rounds=20, rules="vegas", bet=500, db=db)
    played = api.play(lambda hand: hand.legal[-1], rules="vegas", bet=1, db=db)
    assert {hand["bet"] for hand in played} == {1}
    assert ("500", "1") in hands(bj, "bet", "assisted")
    assert ("abandoned",) not in hands(bj, "outcome")


@pytest.mark.parametrize(("minutes", "outcome"), [(9, "abandoned"), (11, "loss")])
def test_a_killed_scripts_round_is_left_after_ten_minutes(bj, db, minutes, outcome):
    leave("al", clock=lambda: time.time() - 60 * minutes)
    bj(f"{SIT} --rounds 1 --bet 1 --cards", WIN[0], answers="s")
    assert hands(bj, "bet", "outcome") == [("400", outcome), ("1", "win")]


def test_a_pipe_leaves_a_persons_round_to_them(bj, db):
    leave("al", person_present=True, clock=lambda: time.time() - 3600)
    bj(f"{SIT} --rounds 1 --bet 1 --cards", WIN[0], answers="s")
    assert hands(bj, "outcome") == [("abandoned",), ("win",)]


def test_stakes_that_are_left_on_the_table_are_shown_until_they_are_played(bj, db):
    record([deal(*LOSS, "vegas", bet=5)], "bo", at=time.time())
    record([deal(*WIN, "vegas", bet=5)], "al", at=time.time())
    leave("al", cards="10 10 8 9", person_present=True)
    assert [row["on_the_table"] for row in api.night()["players"]] == [400, 0]
    said = bj("history night").out
    assert "al comes first so far" in said
    assert "Still on the table, and in no total: al 400." in said
    bj("play --resume", answers="s")
    assert api.night()["first"] == ["bo"]


def test_whoever_quits_with_a_bet_on_the_table_is_told_so():
    game = Terminal(f"{SIT} --bet 100")
    while "play again?" in game.prompt():
        game.type("y")
    assert "Still on the table, and in no total: al 100." in flat(game.type("q").wait())
    assert sql("SELECT live_until FROM rounds WHERE undealt IS NOT NULL") == [(0,)]


def test_the_chart_plays_for_someone_who_is_away_and_that_is_assisted(bj, db):
    leave("al", "dave", cards="10 10 10 10 6 9")
    game = Terminal(SIT)
    assert "dave is away, so the chart plays that hand: surrender." in game.play_out()
    game.type("n").wait()
    assert hands(bj, "player", "actions", "assisted") == [
        ("al", "stand", "0"),
        ("dave", "surrender", "1"),
    ]


def test_advice_marks_every_hand_of_that_seat_alone_and_no_kill_loses_the_mark(bj, db):
    cards = "8 10 10 8 10 9 10 10"
    game = start("play --player al --player bo --rules vegas --bet 5 --cards", cards)
    answer(game, "?")
    read_until(game, "Coach: ")
    game.kill()
    finish(game)
    bj("play --resume", answers="p s s s")
    assert hands(bj, "player", "assisted") == [("al", "1"), ("al", "1"), ("bo", "0")]
    assert bj("db check").code == 0


@pytest.mark.parametrize("order", ["new old", "old new", "early new", "new early"])
def test_a_copy_that_does_not_know_of_the_advice_agrees_with_one_that_does(bj, new_database, order):
    bj("play --player al --cards", WIN[0])
    early = bj("history export --format json").json
    bj("play --resume", answers="? s")
    new = bj("history export --format json").json
    files = {"new": new, "early": early, "old": [dict(list(new[0].items())[:26])]}
    other = new_database()
    for name in order.split():
        assert bj("history import - --db", other, stdin=json.dumps(files[name]).encode()).code == 0
    assert (bj("history export --format json --db", other).json, new[0]["assisted"]) == (new, 1)
