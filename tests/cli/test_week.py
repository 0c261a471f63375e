"""The daily's ten hands, marked as they end, and the week that they add up to."""

import re
import subprocess
from datetime import date, timedelta
from pathlib import Path

import pytest

from bj import api
from bj.game.challenge.token import read_token

from support import (
    WIN,
    Terminal,
    answers_for,
    best_play,
    flat,
    page_text,
    record_hands,
    stand,
    token_of,
    unix_only,
)

MONDAY, TUESDAY, WEDNESDAY, *_, SATURDAY, SUNDAY = WEEK = [
    date(2027, 1, day) for day in range(4, 11)
]


@pytest.fixture(autouse=True)
def _wednesday_evening(clock):
    clock(f"{WEDNESDAY} 19:00")


@pytest.fixture
def daily(bj):
    def play(day, name, habit=best_play):
        return bj("daily", day, "--player", name, answers=answers_for(day, habit)).out

    return play


class TestMarks:
    def test_each_round_is_marked_before_the_next_and_as_the_ending_has_it(self, daily):
        def stands_on_soft_hands(round_):
            return stand(round_) if round_.turn.soft else best_play(round_)

        out = daily(WEDNESDAY, "al", stands_on_soft_hands)
        rounds = re.split(r"--- Round \d+ of 10 ---", out)[1:]
        marks = [re.search(r"(?m)^([🟩🟡❌]) ", shown)[1] for shown in rounds]
        assert (len(marks), "".join(marks)) == (10, out.splitlines()[-2])
        assert re.search(r"(?m)^[🟡❌] Double soft \d+ against a \d: .* \(-\d+\.\d\)\.$", out)
        assert len(re.findall(r"\(-\d", out)) == 10 - marks.count("🟩")

    def test_a_good_call_is_noticed_on_the_hard_hands_alone(self, daily):
        out = daily(WEDNESDAY, "al")
        assert (out.count("🟩 Right."), len(re.findall("🟩 [GNW]", out))) == (4, 6)
        assert "al scored 100.0" in out

    @pytest.mark.parametrize("day", WEEK, ids=str)
    def test_every_line_of_the_coachs_fits_80_columns(self, daily, clock, day):
        clock(f"{SUNDAY} 19:00")
        for name, habit in (("al", stand), ("bo", lambda round_: round_.legal[-1])):
            lines = re.findall(r"(?m)^(?:[🟩🟡❌] |Today: ).*", daily(day, name, habit))
            assert (len(lines), max(map(len, lines)) < 80) == (11, True)

    def test_those_who_take_turns_see_theirs_at_the_end(self, bj):
        typed = answers_for(WEDNESDAY, stand) + answers_for(WEDNESDAY)
        playing, *misses = bj("daily --player al --player bo", answers=typed).out.split("al: Round")
        ending = misses[-1]
        assert len(misses) == len(re.findall("[🟡❌]", ending))
        assert not re.search("[🟩🟡❌]", playing)
        assert "bo: No mistakes." in ending
        assert len(re.findall(r"(?m)^[🟩🟡❌]{10}$", ending)) == 2


class TestWhichDay:
    @pytest.mark.parametrize("typed", ["yesterday", "Tuesday", "2027-01-05"])
    def test_an_earlier_one_can_be_played_at_its_own_table(self, bj, typed):
        assert "Today: no doubling after a split." in bj("daily", typed).out

    @pytest.mark.parametrize("command", ["daily", "challenge week"])
    @pytest.mark.parametrize(
        ("typed", "cause"), [("2027-01-07", "not come"), ("soon", "not a day"), ("", "not a day")]
    )
    def test_a_day_to_come_or_no_day_is_refused(self, bj, ledger_path, command, typed, cause):
        assert (cause in bj(command, typed).refusal, ledger_path.exists()) == (True, False)

    @pytest.mark.parametrize(("hour", "offered"), [("00:30", True), ("04:00", False)])
    def test_until_four_yesterdays_is_offered_first(self, bj, clock, hour, offered):
        clock(f"{WEDNESDAY} {hour}")
        game = Terminal("daily --player al")
        assert ("Play Tuesday's daily first?" in game.prompt()) is offered
        shown = (game.type("").answer("q") if offered else game.type("q")).wait()
        assert ("Tuesday's daily: ten" in shown) is offered
        assert "Wednesday's daily: ten" in bj("daily --player bo").out

    def test_it_is_not_offered_to_someone_who_has_played_it(self, daily, clock):
        daily(TUESDAY, "al")
        clock(f"{WEDNESDAY} 00:30")
        assert "midnight" not in Terminal("daily --player al").answer("q").wait()


class TestTokens:
    def test_a_token_and_an_export_are_the_same_rounds_anywhere(self, bj, db, daily, new_database):
        token = daily(TUESDAY, "al", stand).split()[-1]
        bj("challenge add", token, "--db", other := new_database())
        assert bj("history export --db", other).out == bj("history export").out
        Path("file.csv").write_text(bj("history export").out.replace("Daily", "DAILY"), "utf-8")
        assert "Added 0 hands" in bj("history import file.csv --db", other).out
        assert bj("db check").code == 0

    def test_plays_from_another_day_prove_nothing(self, bj):
        token = read_token(token_of("al", MONDAY))
        forged = token._replace(challenge=read_token(token_of("al", TUESDAY)).challenge)
        assert "not legal" in bj("challenge add", forged).refusal


class TestTwentyRoundDailies:
    def test_one_that_was_left_half_way_goes_on_and_counts(self, bj):
        bj("challenge play", WEDNESDAY, "--player=al", answers="s s")
        out = bj("daily --player al", answers="s " * 20).out
        assert ("Round 20 of 20" in out, "Streak: 1 day" in out) == (True, True)
        assert api.week()[0]["days"] == 1

    def test_a_days_results_keep_the_two_kinds_apart(self, bj):
        bj("challenge add", token_of("al", str(WEDNESDAY), None), token_of("bo", WEDNESDAY))
        rows = bj("challenge results", WEDNESDAY, "--format=json").json
        assert [(row["player"], row["place"], row["rounds"]) for row in rows] == [
            ("bo", 1, 10),
            ("al", 1, 20),
        ]
        assert bj("challenge results").out.count("daily 2027-01-06") == 2


class TestChosenCards:
    @pytest.mark.parametrize("count", [None, "hilo"])
    def test_they_count_in_no_luck_but_their_mistakes_are_listed(self, bj, db, daily, count):
        record_hands("al", WIN)
        before = api.review("al", count=count)
        daily(WEDNESDAY, "al", stand)
        after = api.review("al", count=count)
        assert [after[key] for key in ("rounds", "luck", "score")] == [1, before["luck"], 100]
        assert (before["worst"], len(after["worst"]) > 3) == ([], True)

    def test_someone_with_only_dailies_has_no_rank_and_every_report_still_works(self, bj, daily):
        daily(TUESDAY, "al", stand)
        assert api.rank(dealt="challenge") == api.rank() == []
        assert "Costliest mistakes" in bj("review --player al --plot").out
        assert (api.review("al")["rounds"], api.progress("al")["rules"]) == (0, "vegas")
        assert "1. al" in page_text(bj("report"))


class TestTheWeek:
    @pytest.fixture(autouse=True)
    def _rivals(self, bj):
        bj("challenge add", *(token_of("Tom", day) for day in WEEK[:2]))

    def test_its_points_are_the_same_everywhere(self, bj, daily):
        score = float(re.search(r"scored ([\d.]+\d)", out := daily(WEDNESDAY, "al", stand))[1])
        rows = [
            {"player": "Tom", "place": 1, "points": 200, "days": 2},
            {"player": "al", "place": 2, "points": score, "days": 1},
        ]
        assert bj("challenge week --format json").json == api.week() == api.week(MONDAY) == rows
        assert f"This week: 1. Tom 200.0, 2. al {score}." in out
        assert f"You trail Tom by {200 - score:.1f}. 4 more dailies to come" in out
        assert f"1. Tom 200.0 2. al {score}" in page_text(bj("report"))
        assert api.week(MONDAY - timedelta(1)) == []

    def test_with_five_played_it_says_which_score_to_beat(self, bj, clock, daily):
        clock(f"{SATURDAY} 19:00")
        bj("challenge add", *(token_of("al", day, None) for day in WEEK[:4]))
        worst = min(
            row["score"]
            for day in WEEK[:4]
            for row in bj("challenge results", day, "--format=json").json
        )
        assert f"1 more daily to come: beat your {worst} to gain." in daily(SATURDAY, "al")

    def test_a_missed_day_is_pointed_out_when_five_need_it(self, clock, daily):
        clock(f"{SATURDAY} 19:00")
        assert "You can still play Friday's: `bj daily friday`." in daily(SATURDAY, "al")

    def test_the_champion_is_named_when_it_closes(self, bj, clock, daily, time_zone):
        time_zone("UTC")
        crowned, monday = (
            "Tom is the champion of last week, with 200.0 points.",
            SUNDAY + timedelta(1),
        )

        def named():
            door = Terminal("--plain").answer("q").wait()
            return [crowned in flat(text) for text in (door, page_text(bj("report")))]

        clock(f"{SUNDAY} 23:00")
        assert "The champion is named on " in daily(SUNDAY, "al", stand)
        assert named() == [False, False]
        clock(f"{monday} 12:00Z")
        assert crowned in daily(monday, "al")
        assert named() == [True, True]
        assert crowned in bj("challenge week yesterday").out
        clock(f"{monday + timedelta(1)} 09:00")
        assert crowned not in daily(monday + timedelta(1), "al")

    @unix_only
    def test_sunday_is_still_open_on_monday_morning(self, bj, clock, daily, time_zone):
        time_zone("Europe/Berlin")
        clock(f"{SATURDAY} 19:00")
        daily(SATURDAY, "cy")
        clock(f"{SUNDAY + timedelta(1)} 00:30")
        assert "champion" not in bj("challenge week last").out
        (row,) = bj("challenge standings --since", SATURDAY, "--format=json").json
        assert row["streak"] == 1
        assert "The champion is named on Monday at 13:00." in daily(SUNDAY, "cy")
        assert "week last" in bj("challenge week").err
        assert api.week("last") == api.week(SUNDAY) != []

    def test_dailies_that_are_begun_after_it_has_closed_leave_the_champion(self, bj, clock, daily):
        clock(f"{SUNDAY + timedelta(1)} 11:59Z")
        in_time = token_of("bo", MONDAY)
        clock(f"{SUNDAY + timedelta(1)} 12:00Z")
        for day in WEEK[4:]:
            assert "counts for a streak, and for no points" in daily(day, "al")
        bj("challenge add", in_time)
        assert [row["player"] for row in api.week(MONDAY)] == ["Tom", "bo"]
        streaks = bj("challenge standings --format=json").json
        assert {row["player"]: row["best_streak"] for row in streaks}["al"] == 3

    def test_a_narrow_terminal_has_every_day(self, bj, clock):
        clock(f"{SUNDAY} 19:00")
        bj("challenge add", *(token_of("Alexandra", day) for day in WEEK))
        clock(f"{SUNDAY + timedelta(3)} 19:00")
        shown = Terminal("challenge week last", size=(45, 24)).wait()
        assert [day for day in WEEK if f"{day:%a}" not in shown] == []

    def test_a_token_that_arrives_during_the_daily_is_in_its_ending(self, bj):
        bj("challenge add", *(token_of("al", day) for day in WEEK[:2]))
        first, *rest = answers_for(WEDNESDAY)
        game = Terminal("daily --plain --player al").answer(first)
        bj("challenge add", token_of("Tom", WEDNESDAY))
        assert "You are level with Tom." in flat(game.answer(*rest).wait())

    def test_a_lead_says_when_the_rival_has_not_yet_played_today(self, bj, daily):
        bj("challenge add", *(token_of("al", day) for day in WEEK[:2]))
        assert "You lead Tom by 100.0, without their result for today." in daily(WEDNESDAY, "al")

    def test_its_lines_do_nothing_in_a_shell(self, bj):
        bj("challenge add", token_of("touch x; `>x`", MONDAY))
        lines = bj("challenge week").out.partition("Paste this to friends:")[2]
        ran = subprocess.run(["sh"], input=lines.encode(), capture_output=True)
        assert ("Tom 200.0" in lines, "touch x" in lines) == (True, True)
        assert (ran.returncode, ran.stdout + ran.stderr, Path("x").exists()) == (0, b"", False)


@pytest.mark.parametrize("mend", ["players rename root Dom", "history move last root Dom --yes"])
def test_a_name_that_is_corrected_gets_new_lines_to_send(bj, daily, mend):
    daily(WEDNESDAY, "root")
    *_, first, _, last = bj(mend).out.splitlines()
    assert (first.endswith("Dom scored 100.0"), read_token(last.split()[-1]).name) == (True, "Dom")
