import pytest

from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import VEGAS
from bj.game.shoe import parse_stacks
from bj.game.terms import Action, Dealt, Game

from support import LEFT, LOSS, WIN, deal, record, record_hands

pytestmark = pytest.mark.usefixtures("db")


def hands(bj):
    return {row["player"]: row["hands"] for row in bj("players list --format json").json}


def test_rename_keeps_the_hands_and_can_change_only_the_case(bj):
    record_hands("bob", WIN, LOSS, LEFT)
    assert bj("players rename BOB Bob").out.startswith("bob is now Bob.\n")
    bj("players rename bob Robert")
    assert hands(bj) == {"Robert": 2}


def test_rename_refuses_a_name_that_is_taken_or_bad(bj):
    record_hands("al", WIN)
    record_hands("bo", WIN)
    assert "players merge" in bj("players rename al BO").refusal
    assert "reserved" in bj("players rename al house").refusal
    assert hands(bj) == {"al": 1, "bo": 1}


def test_a_game_in_progress_follows_a_rename(bj):
    with open_ledger(locate()) as ledger:
        recorder = Recorder(ledger, {1: "bob"}, Dealt.RANDOM)
        recorder.save(deal(*WIN))
        bj("players rename bob Robert")
        recorder.save(deal(*WIN))
    assert hands(bj) == {"Robert": 2}


def test_merge_happens_only_after_a_yes(bj):
    record_hands("ali", WIN, WIN)
    record_hands("alice", LOSS)
    for answer in ("n", "q", ""):
        assert "nothing was merged" in bj("players merge ali alice", answers=answer).refusal
    assert "Move 2 hands from ali to alice" in bj("players merge ali alice", answers="y").out
    assert hands(bj) == {"alice": 3}


def test_merge_refuses_two_people_who_sat_together_and_one_person_twice(bj):
    record([deal("10 10 10 10 8 9", "s s", seats=2)], "al", "bo")
    assert "same round" in bj("players merge al bo --yes").refusal
    assert "two different" in bj("players merge al AL --yes").refusal


def test_versus_counts_only_shared_rounds(bj):
    first_wins, both_win = "10 10 10 10 8 9", "10 10 10 10 K 9"
    rounds = [deal(cards, "s s", "vegas", seats=2) for cards in (first_wins, first_wins, both_win)]
    record([*rounds, deal(both_win, "s", "vegas", seats=2)], "al", "bo")
    record_hands("bo", WIN, WIN)
    record_hands("cy", WIN)
    result = bj("players versus bo al --format json").json
    assert (result["rounds"], result["level"]) == (4, 1)
    assert [
        (row["player"], row["ahead"], row["wins"], row["net"]) for row in result["players"]
    ] == [
        ("bo", 0, 1, -10),
        ("al", 2, 3, 30),
    ]
    assert "al did better in 2" in bj("players versus al bo").out
    assert "have not shared" in bj("players versus al cy").out


def test_versus_compares_bets_and_not_chips(bj):
    cards = iter(parse_stacks("10 A 10 10 K 9", 6, Game.BLACKJACK)[0])
    round_ = Round(VEGAS, [Seat(1, 5000), Seat(2, 100)], cards.__next__)
    round_.apply(Action.STAND)
    record([round_], "al", "bo")
    sides = bj("players versus al bo --format json").json["players"]
    assert [(side["net"], side["ahead"]) for side in sides] == [(500, 0), (15, 1)]


@pytest.mark.parametrize("rounds_first", [0, 1])
def test_a_player_merged_away_in_mid_game_plays_on_as_the_merged_one(bj, rounds_first):
    record_hands("ali", WIN)
    record_hands("alice", WIN)
    with open_ledger(locate()) as ledger:
        recorder, round_ = Recorder(ledger, {1: "ali"}, Dealt.RANDOM), deal(WIN[0])
        if rounds_first:
            recorder.save(round_)
        bj("players merge ali alice --yes")
        round_.apply(Action.STAND)
        recorder.save(round_)
        recorder.save(deal(*WIN))
    assert hands(bj) == {"alice": 4}
