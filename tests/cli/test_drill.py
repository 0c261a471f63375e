"""A trainer that remembers."""

import json
import re
import time
from collections import defaultdict
from math import floor
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from pytest import approx

from bj.cli.terminal.wording import as_argument
from bj.db.recording.entries import read_cards
from bj.db.recording.recorder import AnswerBook, Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.counting import Count
from bj.game.practice.terms import Answer, Skill, Topic
from bj.game.rules import VEGAS, parse_rules
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Dealt

from support import (
    WIN,
    Terminal,
    answer,
    deal,
    finish,
    on_a_terminal,
    read_until,
    record,
    record_hands,
    sql,
    start,
)

VEGAS_DRILL = "drill --player al --rules vegas --ascii"
WEEK = 7 * 86_400


def answers(bj, *more):
    return bj("history export --practice --format json", *more).json


def anything(times=200):
    return "s " * times


def cell(bj, hand, upcard, *more):
    cells = bj("progress --player al --format json", *more).json["cells"]
    return next(cell for cell in cells if (cell["hand"], cell["upcard"]) == (hand, upcard))


def answer_at(at, topic, *, correct=True, cost=0.0, name="al", table=VEGAS):
    given = "stand" if correct else "hit"
    with open_ledger(locate()) as ledger:
        answer = Answer(int(at), Skill.CHART, Topic(*topic), "", given, "stand", correct, cost)
        AnswerBook(ledger, name, table, None).record(answer)


def test_a_newcomer_meets_all_three_grids_in_an_order_that_varies(bj):
    met = []
    for name in ("al", "bo"):
        bj(f"drill --player {name} --rules vegas --seed {len(met)}", answers=anything())
        met.append(
            list(
                dict.fromkeys((row["hand"], row["upcard"]) for row in answers(bj, "--player", name))
            )
        )
        assert {hand.split()[0] for hand, _ in met[-1]} >= {"hard", "soft", "pair"}
    assert (len(met[0]), met[0] == met[1]) == (10, False)


def test_it_always_deals_as_many_as_asked_and_a_miss_comes_back_at_most_twice(bj, db):
    record([deal("6 10 5 6 10", "s", "vegas")], "al")
    stats = bj("stats").out
    out = bj(f"{VEGAS_DRILL} --rounds 25", answers=anything()).out
    tries = defaultdict(list)
    for row in answers(bj):
        tries[row["hand"], row["upcard"]].append(row["correct"])
    assert (len(tries), "of 25 situations" in out) == (25, True)
    assert set(map(tuple, tries.values())) == {(1,), (0, 0, 0)}
    assert (bj("stats").out, bj("db check").code) == (stats, 0)


def test_a_mistake_at_the_table_comes_first_and_not_again_once_it_is_put_right(bj, db):
    record([deal("6 10 5 6 10", "s", "vegas")], "al")
    out = bj("drill --player al --rounds 1", answers="h d").out
    assert (
        "Missed: hard 11: double against 2 to 10, otherwise hit.\n"
        "Here best is double, and hit costs 0.341 bets." in out
    )
    assert "Improved: hard 11 vs 6.\nDue: 0 now" in out
    bj("drill --player al", answers=anything())
    assert cell(bj, "hard 11", "6") == {
        "hand": "hard 11",
        "upcard": "6",
        "state": "learning",
        "asked": 2,
        "right": 1,
    }


def test_the_charts_play_and_the_exact_best_are_both_right_and_a_peek_is_not_stored(bj):
    for name, given in (("al", "s"), ("bo", "h"), ("cy", "? s")):
        record([deal("10 9 2 4 10", "d", "vegas")], name)
        bj(f"drill --player {name} --rounds 1", answers=given)
    assert [(row["player"], row["hand"], row["correct"]) for row in answers(bj)] == [
        ("al", "hard 12", 1),
        ("bo", "hard 12", 1),
    ]


def test_the_whole_chart_comes_up_with_insurance_and_longer_hands(bj):
    bj(f"{VEGAS_DRILL} --rounds 331 --seed 1", answers=anything(1000))
    assert "unseen" not in {
        row["state"] for row in bj("progress --player al --format json").json["cells"]
    }
    assert any(len(row["cards"].split()) > 3 for row in answers(bj))


def test_a_first_drill_explains_the_choices_and_each_ends_with_the_way_to_its_table(bj):
    drill = ("drill --player al --rounds 1 --rules", "6d h17 das")
    first, second = (bj(*drill, answers=anything()).out for _ in range(2))
    assert [("d, to double:" in shown, "is soft while" in shown) for shown in (first, second)] == [
        *((True, True), (False, False))
    ]
    assert "to surrender" not in first
    assert second.endswith(f"bj play --player al --rules {as_argument('6d h17 das')}\n")


def test_playing_the_hand_on_declines_insurance(bj):
    answer_at(time.time() - WEEK, ("insurance", "A"), correct=False, cost=0.04)
    drill = Terminal(f"{VEGAS_DRILL} --plain --rounds 1")
    assert "insurance?" in drill.prompt().lower()
    assert "Right" in drill.type("h").wait()


@pytest.mark.parametrize(
    ("part", "starts"), [("soft", "soft"), ("pairs", "pair"), ("surrender", ("hard 1", "pair"))]
)
def test_one_part_of_the_chart(bj, part, starts):
    bj(f"{VEGAS_DRILL} --only {part}", answers=anything())
    assert {row["hand"].startswith(starts) for row in answers(bj)} == {True}


def test_kind_of(bj):
    out = bj("drill --player al --game kindof --rounds 4", answers="y " * 12).out
    assert ("Deal more? y/n: " in out, "of 4 situations" in out) == (True, True)
    assert sum(
        row["asked"] for row in bj("progress --player al --format json").json["cells"]
    ) == len(answers(bj))


def test_each_answer_is_stored_as_it_is_given(bj):
    drill = start(f"{VEGAS_DRILL} --only hard")
    answer(drill, "s")
    read_until(drill, "): s")
    read_until(drill, "): ")
    drill.kill()
    finish(drill)
    assert len(answers(bj)) == 1


def test_where_the_ledger_cannot_be_written_it_says_so_and_drills_anyway(bj):
    Path("file").touch()
    ran = bj("drill --player al --rounds 2 --db file/l.db", answers=anything())
    assert (ran.code, ran.err.count("won't be recorded"), "of 2 situations" in ran.out) == (
        0,
        1,
        True,
    )
    assert "Casinos differ" in ran.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--only surrender", "no surrender"),
        ("--count ko --skill true", "no true count"),
        ("--count zen --only soft", "leave out"),
        ("--game kindof --only soft", "for blackjack"),
    ],
)
def test_what_cannot_be_drilled_is_refused(bj, flags, cause):
    assert cause in bj(f"drill --player al {flags}").refusal


class TestProgress:
    def test_a_rule_is_mastered_whole_and_a_miss_in_a_drill_or_at_the_table_takes_it_back(self, bj):
        now, states = time.time(), []
        for days_ago, correct in ((9, True), (8, True), (7, False), (6, True), (5, True)):
            for upcard in ("2", "10", "A"):
                answer_at(now - days_ago * 86_400, ("hard 17", upcard), correct=correct)
            states.append(cell(bj, "hard 19", "A")["state"])
        assert states == ["unseen", "mastered", "unseen", "unseen", "mastered"]
        record([deal("10 9 8 9 2", "h", "vegas")], "al", at=now - 60)
        found = bj("progress --player al --format json").json
        assert (found["rules_to_learn"][0], found["due"]) == ("hard 17 or more: always stand", 1)
        assert cell(bj, "hard 17", "2", "--rules", "vegas,penetration=50")["asked"] == 5
        assert cell(bj, "hard 17", "2", "--rules", "downtown")["state"] == "unseen"

    def test_weeks_and_the_edge_follow_how_the_player_plays(self, bj, db):
        record([deal("6 10 5 6 10", "s", "vegas"), deal(*WIN, "vegas")], "al")
        poor = bj("progress --player al --format json").json
        mistakes = bj("review --player al --format json").json["mistakes"]
        assert poor["weeks"] == [
            {
                "week": "2025-W24",
                "decisions": 2,
                "right_pct": 50,
                "mistakes_per_100": approx(50 * mistakes),
                "starts": "2025-06-09",
                "score": 0,
            }
        ]
        assert poor["edge"] is None  # two decisions prove nothing
        for name, play in (("al", "s"), ("bo", "d")):
            record([deal("6 10 5 6 10 9", play, "vegas"), deal(*WIN, "vegas")] * 25, name)
        poor, sound = (bj(f"progress --player {name} --format json").json for name in ("al", "bo"))
        assert poor["edge"] < sound["edge"] < sound["best_edge"]
        bj("simulate --rules vegas --rounds 900 --seed 1 --export best.csv")
        bj("history import best.csv")
        best = bj("progress --player simulator --format json").json
        assert (best["edge"], best["best_edge"]) == approx((-0.0033, -0.0033), abs=2e-4)

    def test_the_edge_agrees_with_the_review_within_the_doubt_that_it_shows(self, bj):
        bj("simulate --rules vegas --rounds 1500 --seed 1 --strategy dealer --export bot.csv")
        bj("history import bot.csv")
        shown = bj("progress --player simulator --format json").json
        review = bj("review --player simulator --format json").json
        implied = (review["expected"] - review["mistakes"]) / review["rounds"]
        assert abs(shown["edge"] - implied) < shown["edge_doubt"] < 0.01
        assert f"give or take {shown['edge_doubt']:.2%}" in bj("progress --player simulator").out

    def test_tables_are_told_apart_by_their_rules_and_not_by_their_value(self, bj):
        record([deal(*WIN, "vegas")] * 100, "al")
        record([deal("6 10 5 6 10", "s", "vegas,penetration=50")] * 100, "al", at=1_751_000_000)
        found = bj("progress --player al --rules vegas --format json").json
        assert found["edge"] == found["best_edge"]

    def test_it_opens_with_the_answer_and_shows_no_map_to_someone_who_only_plays(self, bj):
        record_hands("al", WIN)
        out = bj("progress --player al").out
        assert (out.startswith("Is al improving? Too soon"), "2025-06-09" in out) == (True, True)
        assert re.findall("W24|unseen", out) == []
        for week, hand in enumerate([("6 10 5 7", "s"), WIN]):
            record_hands("al", *[hand] * 60, at=1_751_000_000 + week * WEEK)
        assert bj("progress --player al --format json").json["trend"] == "better"
        assert bj("progress --player al").out.startswith("Is al improving? Yes")

    def test_it_fits_one_screen_and_reads_without_colour(self, bj, monkeypatch):
        for week in range(6):
            answer_at(
                time.time() - week * WEEK, ("hard 13", "2"), correct=week < 3, cost=week // 3 / 9
            )
        bj("drill --player al --count hilo --rounds 1", answers="0")
        monkeypatch.setenv("NO_COLOR", "1")
        lines = on_a_terminal("progress --player al").splitlines()
        assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True), "\n".join(lines)
        assert re.findall("- hard 13 or 14: stand|unseen", "".join(lines)) == [
            "- hard 13 or 14: stand"
        ]
        assert lines[-1].startswith("Too soon to tell what mistakes cost")
        assert bj("progress --player al --ascii").out.isascii()
        plotted = bj("progress --player al --plot").out
        assert ("by week" in plotted, "13   ▒ · ·" in plotted) == (True, True)

    def test_the_report_has_the_map_and_the_trend(self, bj, page):
        for week in range(3):
            answer_at(time.time() - week * WEEK, ("hard 17", ("2", "10", "A")[week]), name="<b>")
        bj("report -o night.html")
        tab = page("night.html")
        assert [
            tab.locator(selector).count()
            for selector in ("td.mastered", "td.unseen", "polyline", "b")
        ] == [30, 301, 1, 0]


class TestCounting:
    @pytest.mark.parametrize("count", Count)
    def test_the_running_count_is_of_the_cards_shown(self, bj, count):
        out = bj(f"drill --player al --count {count} --rounds 2 --ascii", answers="x 0 1,5").out
        for row in answers(bj):
            assert row["cards"] in " ".join(out.split())
            assert float(row["best"]) == count.running(read_cards(row["cards"]), count.start(6))
        assert [row["answer"] for row in answers(bj)] == ["0", "1.5"]

    def test_the_true_count_is_floored_and_shows_in_progress(self, bj):
        line = "drill --player al --count zen --skill true --rounds 8 --seed 1"
        shown = re.findall(
            r"count is ([+-]?\d+)\.\n.* holds ([\d.]+) of 6",
            bj(line, "--db", "x.db", answers="0 " * 8).out,
        )
        right = [str(floor(int(running) / (6 - float(gone)))) for running, gone in shown]
        assert "8 of 8 counts right" in bj(line, answers=right).out
        assert "Zen: true 8/8" in bj("progress --player al").out

    def test_index_plays_are_asked_on_both_sides_of_the_index(self, bj):
        out = bj(
            f"{VEGAS_DRILL} --count hilo --skill indices --rounds 60 --seed 1", answers=anything()
        ).out
        asked = re.findall(
            r"true count is ([+-]?\d+)\.\n.*\n(?:.*\n)*?"
            r"(?:Right|Missed): (\w+) at ([+-]\d+) or more, and otherwise (\w+)",
            out,
        )
        for (count, action, index, below), row in zip(asked, answers(bj), strict=True):
            assert row["best"] == (action if int(count) >= int(index) else below)
        assert {int(count) >= int(index) for count, _, index, _ in asked} == {True, False}

    def test_at_the_table_the_face_down_card_counts_only_once_it_is_shown(self, bj):
        game = "play --player al --rules 1d --bet 1 --count hilo --seed 1 --cards"
        out = bj(game, "2S 5C 3S 6C 4H KH / AS", answers="? s 4 n").out
        assert "running count +3, true count +3" in out
        assert "From the cards left, best is hit" in out
        assert "Before the shuffle, the running count? (a number): 4\nRight: it is +4." in out
        assert answers(bj)[0]["correct"] == 1

    def test_review_grades_by_the_cards_left_and_shows_whether_bets_followed(self, bj, db):
        lows, sixteen = "2S 3S 4S 5S 2H 3H 4H 5H 6H", "10S 9C 6S KC"
        sitting = Sitting(
            parse_rules("1d"),
            Shoe.part_dealt(Random(1), 1, [], read_cards(f"{lows} {sixteen}")),
            {1: Sitter("al")},
        )
        with open_ledger(locate()) as ledger:
            recorder = Recorder(ledger, {1: "al"}, Dealt.RANDOM)
            for bet, place, actions in ((5, 0, ["hit"] * 3 + ["stand"]), (50, 9, ["stand"])):
                sitting.place_bet(sitting.seated[1], bet)
                round_ = sitting.deal()
                for action in actions:
                    round_.apply(action)
                recorder.save(round_)
                sql(f"UPDATE rounds SET shoe = 1, shoe_place = {place} WHERE shoe IS NULL")
        record([deal(*WIN, "vegas")], "al")
        plain, counted = (
            bj(f"review --player al --format json {flags}").json for flags in ("", "--count hilo")
        )
        assert "hard 16 vs 10" in [leak["situation"] for leak in plain["worst"]]
        assert "hard 16 vs 10" not in [leak["situation"] for leak in counted["worst"]]
        assert counted["by_count"] == [
            {"count": 0, "rounds": 1, "mean_bet": 5},
            {"count": 10, "rounds": 1, "mean_bet": 50},
        ]
        assert (counted["followed"], counted["unknown_shoe"]) == (True, 1)
        assert "The bets followed" in bj("review --player al --count hilo").out


class TestOwnership:
    @pytest.fixture(autouse=True)
    def _practice(self, bj, db):
        bj("drill --player =al --rules vegas --rounds 4", answers=anything())
        bj("drill --player =al --count halves --rounds 2", answers="-2.5 1")
        bj("drill --player bo --game kindof --rounds 2", answers="y " * 6)

    def test_it_follows_a_rename_a_merge_and_a_delete(self, bj):
        before = len(answers(bj))
        record_hands("cy", WIN)
        for line in (
            "players rename =al Al",
            "players merge bo al --yes",
            "history delete last --yes",
        ):
            assert bj(line).code == 0
        assert [row["player"] for row in answers(bj)] == ["Al"] * before
        assert [row["player"] for row in bj("players list --format json").json] == ["Al"]

        assert f"{before} drill answers" in bj("players delete al --yes").out
        assert (answers(bj), bj("db check").code) == ([], 0)

    @pytest.mark.parametrize("format_", ["csv", "json", "jsonl", "xlsx"])
    def test_it_exports_and_imports_without_loss_or_doubling(self, bj, new_database, format_):
        other, file, count = new_database(), f"practice.{format_}", len(answers(bj))
        bj("history export --practice -o", file)
        assert bj("history import --db", other, file).out.startswith(f"Added {count} drill answers")
        assert (
            f"Added 0 drill answers; {count} already" in bj("history import --db", other, file).out
        )
        assert answers(bj, "--db", other) == answers(bj)

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"hand": "=1+1"}, "its hand"),
            ({"answer": "fold"}, "its answer"),
            ({"cost": "x"}, "not a number"),
            ({"correct": 2}, "its correct"),
            ({"answered_at": "2020-01-01 10:00"}, "another time"),
        ],
    )
    def test_a_wrong_row_refuses_the_file(self, bj, change, cause):
        before = answers(bj)
        rows = [before[0] | {"answer_id": str(uuid4())}, before[0] | change]
        assert cause in bj("history import -", stdin=json.dumps(rows).encode()).refusal
        assert answers(bj) == before

    def test_check_finds_a_garbled_answer(self, bj):
        sql("UPDATE answers SET skill = 'magic'")
        assert "its skill can't be 'magic'" in bj("db check").out


def test_a_table_keeps_the_name_that_it_was_posted_under(bj):
    bj("drill --player al --rounds 1 --rules", "6d h17 das", answers=anything())
    assert "\nal at 6d h17 das:" in bj("progress --player al").out


def test_someone_who_has_only_drilled_is_followed_through_a_merge_in_mid_game(bj):
    answer_at(5, ("hard 13", "2"), name="ali")
    record_hands("alice", WIN)
    with open_ledger(locate()) as ledger:
        recorder = Recorder(ledger, {1: "ali"}, Dealt.RANDOM)
        bj("players merge ali alice --yes")
        recorder.save(deal(*WIN))
    assert [row["player"] for row in bj("players list --format json").json] == ["alice"]


def test_a_ledger_with_only_one_kind_of_row_replaces_no_file_of_the_other(bj):
    answer_at(5, ("hard 13", "2"))
    record_hands("bo", WIN, db="hands.db")
    for line in (
        "history export --practice -o practice.csv",
        "history export -o hands.csv --db hands.db",
        "db backup copy.db --db hands.db",
    ):
        assert bj(line).code == 0
    assert "No hands match" in bj("history export -o hands.csv").refusal
    assert "no hands" in bj("db backup copy.db --force").refusal
    assert "No answers" in bj("history export --practice -o practice.csv --db hands.db").refusal


def test_it_counts_the_questions_and_not_their_returns(bj):
    out = bj(f"{VEGAS_DRILL} --rounds 3 --seed 1", answers="s " * 9).out
    assert re.findall(r"--- (\d of 3) ---", out) == ["1 of 3", "2 of 3", "3 of 3"]
    assert out.count("--- Once more ---") == out.count("It will come back.") > 0
