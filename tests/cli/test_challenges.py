"""Playing a challenge, and friends on three ledgers comparing their results."""

import re
import time
from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from pytest import approx

from bj.cli.terminal.answers import KEYS
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import read_token
from bj.game.coach.advice import advise
from bj.game.coach.rules_of_thumb import taught
from bj.game.terms import Action

from support import (
    SAMPLE_TOKEN,
    WIN,
    Terminal,
    answer,
    finish,
    read_until,
    record_hands,
    sql,
    start,
    token_of,
)

HABITS = {
    "best": lambda round_: advise(round_.situation()).best,
    "chart": lambda round_: taught(round_.situation()),
    "stand": lambda round_: Action.DECLINE if "decline" in round_.legal else Action.STAND,
}


@cache
def keys(habit, code="friday"):
    rounds = Challenge.of(code).play(HABITS[habit])
    return [
        {**KEYS, "decline": "n"}[action] for round_ in rounds for action in round_.script.actions
    ]


@pytest.fixture
def attempt(bj):
    """A function that plays a whole challenge, and returns the lines to paste."""

    def play(name, habit="best", code="friday", db=None):
        where = ("--db", db) if db else ()
        ran = bj("challenge play", code, "--player", name, *where, answers=keys(habit, code))
        time.sleep(0.002)  # attempts are put in order by the millisecond
        return ran.out.split("Paste this to friends:")[1].strip()

    return play


def places(bj, *more):
    found = bj("challenge results friday --format json", *more).json
    return [(row["player"], row["place"], row["rounds"]) for row in found]


def test_a_round_is_dealt_as_its_seed_deals_a_first_round_whatever_was_done_before(bj, attempt):
    attempt("al", "stand"), attempt("bo", "best")
    for hand in bj("history export").rows[::7]:
        seed = int.from_bytes(sha256(f"friday:{hand['round']}".encode()).digest(), "big")
        bj(f"play --player cy --rules vegas --bet 1 --seed {seed} --db seeded.db")
        dealt = bj("history export --db seeded.db").rows[-1]["round_cards"]
        assert hand["round_cards"].split()[:4:2] == dealt.split()[:4:2]
        assert hand["dealer_cards"].split()[1] == dealt.split()[3]
        assert (hand["dealt"], hand["challenge"], hand["bet"]) == ("challenge", "friday", "")


def test_the_end_has_the_score_the_mistakes_and_lines_that_give_away_no_card(bj):
    out = bj("challenge play FRIDAY --player al --ascii", answers=keys("stand")).out
    assert re.findall(r"Bet\?|play again|House", out) == []
    assert "al scored 16.1, the only one so far." in out
    assert "11 vs 8: double, not stand (-21.5).\n  The rule is hard 11: double" in out
    assert out.count("Hard 9 vs 10: hit, not stand (-19.4, 2 times).") == 1
    *pasted, last = out.splitlines()[-4:]
    assert pasted == ["Blackjack challenge friday: al scored 16.1", "XXXOO_XOXO", "XX_XXOXXOO"]
    assert read_token(last.split()[-1]).actions == read_token(SAMPLE_TOKEN).actions
    assert bj("review --player al --format json").json["mistakes"] == approx(3.355, abs=1e-3)


def test_the_charts_play_and_the_exact_best_both_cost_nothing(bj, attempt):
    code = next(code for code in map(str, range(99)) if keys("best", code) != keys("chart", code))
    attempt("al", "best", code), attempt("bo", "chart", code)
    found = bj("challenge results", code, "--format", "json").json
    assert [(row["place"], row["right"], row["mistakes"]) for row in found] == [(1, 20, 0)] * 2


def test_its_mistakes_feed_the_drill_at_vegas_and_move_nobody_from_their_own_table(bj, attempt):
    bj("drill --player bo --rules single --rounds 1", answers="s s s")
    sql("UPDATE answers SET answered_at = 1750000000")
    attempt("al", "stand"), attempt("bo", "stand")
    al, bo = (bj(f"progress --player {name} --format json").json for name in ("al", "bo"))
    assert (al["rules"], al["due"] > 3, bo["rules"]) == ("vegas", True, "single")
    assert "hard 11 vs 8 at vegas without bets:" in bj("review --player al").out


def test_insurance_is_no_lesson_at_a_table_without_bets(bj):
    bj("play --player al --rules vegas --bet 2 --cards", "10 9 10 AS", answers="y s")
    assert bj("progress --player al --rules vegas,bets=no --format json").json["due"] == 0


def test_there_is_no_advice(bj):
    ran = bj("challenge play friday --player al", answers=["?", *keys("stand")])
    assert "has no advice" in (ran.out + ran.err).lower()
    assert {row["assisted"] for row in bj("history export").rows} == {"0"}


def test_leaving_goes_on_from_there_and_a_finished_one_prints_its_result_again(bj, db, attempt):
    bj("challenge play friday --player al", answers=[*keys("best")[:5], "q"])
    assert places(bj)[0][1] is None
    first = bj("challenge play friday --player AL", answers=keys("best")[5:]).out
    assert ("Round 1 of" in first, "100.0" in first) == (False, True)
    before = bj("history export").out
    assert first.endswith(attempt("al", "stand") + "\n")
    assert (bj("history export").out, bj("db check").code) == (before, 0)


def test_kill_9_loses_no_decision(bj, db):
    game = start("challenge play friday --player al")
    read_until(game, "(h/s/d/r): ")
    answer(game, "h")
    read_until(game, "al hits"), read_until(game, "): ")
    game.kill(), finish(game)
    bj("challenge play friday --player al", answers=keys("stand"))
    assert bj("history export").rows[0]["actions"].split()[0] == "hit"
    assert bj("db check").code == 0


def test_a_left_challenge_and_a_left_game_wait_apart_and_nobodys_chips_move(bj, attempt):
    bj("challenge play friday --player al", answers="q")
    game = Terminal("play --player al --plain --rules vegas --bet 7")
    while "play again?" in (shown := game.prompt()):
        game.type("y")
    assert "Unfinished" not in shown
    game.type("q").wait()
    chips = bj("players list --format json").json[0]["chips"]
    attempt("al")
    assert places(bj) == [("al", 1, 20)]
    assert bj("players list --format json").json[0]["chips"] == chips
    assert "Unfinished" in bj("play --resume").out


def test_resume_passes_over_a_challenge_and_a_challenge_closes_no_left_round(bj):
    bj("play --player al --cards", WIN[0])
    sql("UPDATE rounds SET played_at = 1750000000", "UPDATE hands SET played_at = 1750000000")
    bj("challenge play friday --player al", answers="q")
    assert "20 beats" in bj("play --resume", answers="s").out
    assert "no unfinished" in bj("play --resume").refusal


def test_another_table_is_another_challenge(bj, attempt):
    attempt("al")
    out = bj("challenge play friday --player al --rules single", answers="s " * 20).out
    assert "Blackjack challenge friday at single: al" in out
    assert "--rules single" in bj("challenge results friday").err
    assert (
        "`bj challenge play friday --rules single`" in bj("challenge add --db friend.db", out).out
    )
    assert places(bj, "--db", "friend.db") == places(bj, "--rules", "single") == [("al", 1, 20)]


class TestSharing:
    def test_three_friends_on_three_ledgers_paste_one_chat_and_agree(self, bj, db, attempt):
        friends = {"al": ("stand", db), "Zoë": ("best", "z.db"), "李雷": ("best", "l.db")}
        chat = "\n".join(
            f"[21:0{minute}] {name}: {attempt(name, habit, db=ledger)} lol"
            for minute, (name, (habit, ledger)) in enumerate(friends.items())
        )
        said = [
            bj("challenge add - --db", ledger, stdin=chat.encode())
            for _, ledger in friends.values()
        ]
        assert said[0].out.splitlines()[:2] == [
            "al is already in the challenge friday: scored 16.1, 3rd of 3.",
            "Added Zoë to the challenge friday: scored 100.0, joint 1st of 3.",
        ]
        exports = {bj("history export --db", ledger).out for _, ledger in friends.values()}
        assert places(bj) == [("Zoë", 1, 20), ("李雷", 1, 20), ("al", 3, 20)]
        assert bj("challenge add", chat).code == bj("db check").code == 0
        assert exports == {bj("history export").out}

    @pytest.mark.parametrize("order", [1, -1])
    def test_a_token_and_an_export_are_the_same_rounds(self, bj, db, attempt, order):
        pasted = attempt("al", db="al.db")
        bj("history export --db al.db -o al.csv")
        for line in [("challenge add", pasted), ("history import al.csv",)][::order]:
            assert bj(*line).code == 0
            assert bj("history export").out == Path("al.csv").read_text()

    def test_a_token_finishes_an_attempt_that_was_exported_halfway(self, bj):
        bj("challenge play friday --player al --db al.db", answers=keys("best")[:6])
        bj("history import -", stdin=bj("history export --db al.db").out.encode())
        out = bj("challenge play friday --player al --db al.db", answers=keys("best")[6:]).out
        assert bj("challenge add", out).code == 0
        assert bj("history export").out == bj("history export --db al.db").out

    def test_a_second_attempt_never_displaces_the_first(self, bj, db, attempt):
        first, second = attempt("al", "stand", db="1.db"), attempt("AL", "best", db="2.db")
        bj("challenge add", first)
        assert "Only al's first attempt" in bj("challenge add --yes", second).out
        bj("history import - --yes", stdin=bj("history export --db 2.db").out.encode())
        assert [row["right"] for row in bj("challenge results friday --format json").json] == [7]

    def test_the_same_attempt_with_better_plays_is_refused(self, bj, attempt):
        bj("challenge add", SAMPLE_TOKEN)
        better = read_token(attempt("bo", db="bo.db").split()[-1]).actions
        forged = read_token(SAMPLE_TOKEN)._replace(actions=better)
        assert "with other plays" in bj("challenge add", forged).refusal

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            (SAMPLE_TOKEN[:-9], "cut short"),
            (f"bj challenge add {SAMPLE_TOKEN[3:]}", "mistyped"),
            (SAMPLE_TOKEN.replace("bj1", "bj2"), "newer bj"),
            (read_token(SAMPLE_TOKEN)._replace(challenge=Challenge("monday")), "not legal"),
            (read_token(SAMPLE_TOKEN)._replace(name="House"), "House"),
            ("see you friday", "no token"),
        ],
    )
    def test_a_bad_token_gets_one_line_and_changes_nothing(self, bj, text, cause):
        assert cause in bj("challenge add", text).refusal
        assert bj("players list --format json").json == []

    def test_a_bad_token_does_not_keep_a_good_one_out(self, bj):
        assert "cut short" in bj("challenge add", SAMPLE_TOKEN[:40], SAMPLE_TOKEN).refusal
        assert places(bj) == [("alice", 1, 20)]

    def test_a_name_close_to_a_known_one_is_pointed_out(self, bj):
        record_hands("Alicia", WIN)
        assert "bj players merge alice Alicia" in bj("challenge add", SAMPLE_TOKEN).out

    def test_but_not_if_the_two_have_played_one_challenge(self, bj):
        bj("challenge add", token_of("Tom", "b"))
        assert "merge" not in bj("challenge add", token_of("Dom", "a"), token_of("Dom", "b")).out


def test_attempts_follow_a_rename_a_merge_and_a_delete(bj, db, attempt):
    pasted = attempt("al", "stand")
    attempt("ally"), attempt("bo")
    bj("players rename al Alice")
    assert "Alice is already in" in bj("challenge add", pasted).out
    bj("players merge ally Alice --yes")
    assert places(bj) == [("bo", 1, 20), ("Alice", 2, 20)]
    bj("players delete bo --yes")
    assert (places(bj), bj("db check").code) == ([("Alice", 1, 20)], 0)


def test_import_and_check_hold_the_cards_to_the_code(bj, attempt):
    attempt("al")
    other = bj("history export").out.replace("friday", "monday")
    assert "monday" in bj("history import - --db new.db", stdin=other.encode()).refusal
    sql("UPDATE sessions SET challenge = 'monday'")
    ran = bj("db check")
    assert (ran.code, "is not what the code 'monday' deals" in ran.out + ran.err) == (1, True)


def test_standings_by_day_in_the_terminal_and_on_the_page(bj, attempt):
    days = [str(date.today() - timedelta(days)) for days in range(3)]
    for day in days:
        attempt("al", "stand" if day == days[0] else "best", day)
    attempt("bo", "best", days[0]), attempt("bo", "stand", days[2])

    def standings(flags=""):
        found = bj(f"challenge standings --format json {flags}").json
        return {row["player"]: (row["played"], row["won"], row["streak"]) for row in found}

    assert standings() == {"al": (3, 1, 3), "bo": (2, 1, 1)}
    assert standings(f"--since {days[1]}") == {"al": (2, 0, 3), "bo": (1, 1, 1)}
    assert standings(f"--until {days[1]}") == {"al": (2, 1, 2), "bo": (1, 0, 1)}
    page = " ".join(re.sub("<[^>]*>", " ", bj("report").out).split())
    assert re.search(r"Challenges .* al 1 3 3 ", page)
