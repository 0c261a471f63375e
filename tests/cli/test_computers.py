"""`bj play --computers`: they are in the round's record, and are nobody in the ledger."""

import pytest

from bj import api

from support import WIN, Terminal, flat, record_hands, sql

# al has 20, Rex 12 and then a 6, and Pip 13. The dealer has 19.
GAME = ("play --player al --rules vegas --computers 2 --bet 5 --cards", "10 10 10 10 K 2 3 9 6")


def test_they_play_at_once_in_a_line_each_and_have_no_rows(bj, db):
    said = bj(*GAME, "--rounds", 1, answers="s").out
    assert "Rex hits, gets 6♠, and stands on 18.\nPip stands on 13.\n" in said
    (hand,) = api.hands()
    assert hand["round_seats"] == "#1:5/1000 #2:5/1000@chaser #3:5/1000@timid"
    assert [row["player"] for row in api.stats()] == ["al", "House"]
    assert [row["player"] for row in api.night()["players"]] == ["al"]
    assert sql("SELECT count(*) FROM rounds WHERE NOT partial") == [(1,)]
    assert "Rex loses" in bj("history show last").out
    assert [row["player"] for row in bj("history show last --format json").json["decisions"]] == [
        "al"
    ]
    assert bj("db check").code == 0


def test_their_rounds_move_to_another_ledger_whole(bj, new_database):
    bj(
        "play --player al --rules vegas --computers 6 --bet 5 --seed 1 --rounds 20",
        answers="s n " * 30,
    )
    export, other = bj("history export").out, new_database()
    assert bj("history import - --db", other, stdin=export.encode()).code == 0
    assert bj("history export --db", other).out == export
    assert sql("SELECT count(*) FROM rounds WHERE NOT partial", db=other) == [(20,)]
    assert (
        "not a seat"
        in bj("history import -", stdin=export.replace("@timid", "@x").encode()).refusal
    )


def test_a_round_that_was_left_goes_on_with_them(bj):
    bj(*GAME)
    assert "Rex hits" in bj("play --resume", answers="s").out
    assert [hand["outcome"] for hand in api.hands()] == ["win"]


def test_the_chart_finishes_a_pipes_bet_with_them_too(bj):
    for _ in range(4):
        bj("play --player al --rules vegas --computers 3 --bet 5")
    assert len([hand for hand in api.hands() if hand["outcome"] == "abandoned"]) <= 1
    assert bj("db check").code == 0


def test_again_brings_them_back_and_you_are_still_alone(bj):
    bj(*GAME, "--rounds", 1, answers="s")
    assert "Pip never risks a bust" in bj("play --again").out
    assert "Playing as al" in Terminal("kindof --cards 2S").answer("q").wait()


def test_a_person_with_a_computers_name_keeps_their_own_chips_and_record():
    record_hands("Rex", (*WIN, "vegas"))
    for name, label in (("al", "Rex"), ("Rex", "Rex (computer)")):
        game = Terminal(f"play --plain --rules vegas --computers 1 --player {name}")
        shown = flat(game.play_out())
        game.type("n").wait()
        assert f"{label} bets whatever it takes" in shown
    assert {hand["round_seats"].split()[1] for hand in list(api.hands())[1:]} == {
        "#2:25/1000@chaser"
    }


@pytest.mark.parametrize(
    "flags", ["--computers 3", "--computers 7 --rules vegas", "--computers 2 --players 2"]
)
def test_too_many_get_one_line(bj, ledger_path, flags):
    assert "computers: seat fewer" in bj(f"play {flags}").refusal
    assert not ledger_path.exists()
