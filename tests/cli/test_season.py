"""A year of game nights, worked out by hand."""

import re
from datetime import date

import pytest
from ledgers import COMPUTER, at, summary_of, table, tournament
from pytest import approx

from bj import api
from bj.cli.door.offers import read_news
from bj.cli.hosting.connection import Ending
from bj.cli.hosting.web import drawing
from bj.game.terms import Dealt

from support import deal, flat, page_text, record, sql

VEGAS_EDGE = 0.00330268


@pytest.fixture
def year():
    """The comments have each event's points."""
    # Ana 3, Tom 2, Lou 1. The computer's win and Lou's practice count for nothing.
    table("2025-01-10 20:00", {"Ana": 50, "Tom": 20, "Lou": -10, COMPUTER: 400})
    table("2025-01-10 15:00", {"Lou": 900, COMPUTER: 10})
    # Ana 2, Tom 2, Lou 1, over two sittings.
    table("2025-02-14 20:00", {"Ana": 10, "Tom": 30, "Lou": -20})
    table("2025-02-14 22:00", {"Ana": 30, "Tom": 10})
    # Everyone played alone, and then with stacked cards: no event.
    table("2025-03-14 20:00", {"Tom": 70}), table("2025-03-14 21:00", {"Lou": 5})
    table("2025-03-15 20:00", {"Tom": 70, "Lou": 5}, dealt=Dealt.STACKED)
    # Classic: Lou 2, Tom 1. Ana is absent.
    table("2025-04-11 20:00", {"Lou": 1, "Tom": -1}, {"Lou": 0, "Tom": 0}, classic=True)
    # Two events. For chips, Tom 2 and Ana 1, though both are down. Without, Lou 2 and Sam 1.
    table("2025-05-09 20:00", {"Ana": -40, "Tom": -30})
    table("2025-05-09 20:30", {"Lou": 1, "Sam": 0}, classic=True)
    # Lou 3, Ana 2, Tom 1, behind a computer. One person's and an unfinished one are no events.
    tournament("2025-10-10 20:00", {"Ana": 20, "Tom": -50, "Lou": 300, COMPUTER: 500})
    tournament("2025-10-11 20:00", {"Ana": 500, COMPUTER: 10})
    tournament("2025-10-12 20:00", {"Ana": 500, "Tom": 10}, length=2)
    # Tom 2, Ana 1, by what was played after midnight. Tom's open stake decides nothing.
    table("2025-12-31 23:00", {"Ana": 25, "Tom": 5})
    table("2026-01-01 03:00", {"Ana": -10, "Tom": 15}, left={"Ana": 1, "Tom": 300})


def figures(rows, keys="player place points events wins"):
    return [tuple(row[key] for key in keys.split()) for row in rows]


def test_a_year_adds_up(bj, db, year):
    rows = bj("season --format json").json
    assert figures(rows, "player place points events wins net") == [
        ("Tom", 1, 10, 6, 3, 50),
        ("Lou", 2, 9, 5, 3, -30),
        ("Ana", 3, 9, 5, 2, 65),
        ("Sam", 4, 1, 1, 0, None),
    ]
    assert figures(rows, "score luck_chips")[2:] == [
        (100, approx(65 + 165 * VEGAS_EDGE)),
        (100, None),
    ]
    assert rows == api.season() == api.season(2025) == api.season("2025")
    assert api.season(2026) == []


def test_an_export_gives_another_ledger_the_same_season(bj, year):
    assert bj("history import - --db other.db", stdin=bj("history export").out.encode()).code == 0
    assert api.season(db="other.db") == api.season()


def test_it_is_the_same_in_any_span(bj, year):
    first_quarter = [("Ana", 1, 5, 2, 2), ("Tom", 2, 4, 2, 1), ("Lou", 3, 2, 2, 0)]
    assert figures(api.season("2025-Q1")) == figures(api.season(" 2025q1")) == first_quarter
    assert figures(api.season(until="2025-02-14")) == first_quarter
    december = [("Tom", 1, 2, 1, 1), ("Ana", 2, 1, 1, 0)]
    assert figures(api.season("2025-12")) == december
    assert figures(api.season(since="2025-12-31", until=date(2025, 12, 31))) == december
    assert figures(api.season("2025-2"), "place") == [(1,), (1,), (3,)]
    assert "Ana and Tom share the title." in bj("season 2025-02").out
    assert "The season from 2025-12-01, after 1 event. Tom leads by 1 point." in (
        bj("season --since 2025-12-01").out
    )


def test_named_players_count_as_if_nobody_else_had_played(db, year):
    assert figures(api.season(player=["Ana", "Lou"]), "player points events wins net") == [
        ("Ana", 5, 3, 2, 60),
        ("Lou", 4, 3, 1, -30),
    ]


def test_another_way_of_dealing_can_be_asked_for(year):
    assert figures(api.season(dealt="stacked"), "player points") == [("Tom", 2), ("Lou", 1)]
    assert figures(api.season(dealt="tournament"), "player points net") == [
        *(("Lou", 3, None), ("Ana", 2, None), ("Tom", 1, None))
    ]
    assert api.season(dealt="random") == api.season()


def test_nobody_who_is_out_of_a_tournament_has_a_win():
    tournament(
        "2025-10-10 20:00", *({"Ana": bet, "Tom": -500, COMPUTER: 10} for bet in (-495, -500))
    )
    assert figures(api.season()) == [("Ana", 1, 2, 1, 0), ("Tom", 2, 1, 1, 0)]


def test_a_wrong_clock_takes_nobody_to_another_year():
    table("2025-01-10 20:00", {"Ana": 50, "Tom": 20})
    table("2026-01-10 20:00", {"Ana": 50})
    table("2999-01-10 20:00", {"Ana": 5, "Tom": 20})
    assert api.season() == api.season(2025)


def test_it_reads_in_every_format(bj, year):
    said = bj("season").out
    assert said.startswith("The 2025 season, after 7 events. Tom is the champion, by 1 point.")
    assert "3 Ana 9 5 2 +65 100.0* +66" in flat(said)
    assert said.partition("To send to friends:\n")[2].splitlines()[1:] == [
        "1. Tom 10, 2. Lou 9, 3. Ana 9, 4. Sam 1",
        "Luckiest: Ana. Unluckiest: Lou.",
    ]
    assert figures(bj("season --format csv").rows, "player points")[0] == ("Tom", "10")
    bj("players rename Tom *Tom*")
    markdown = bj("season --format markdown").out
    assert (markdown.count(r"\*Tom\*"), "*Tom*" in markdown) == (2, False)


def test_a_provisional_score_wins_no_award(bj):
    table("2025-01-10 20:00", {"Ana": 10, "Tom": 10, "Lou": 10})
    stood_on_12 = deal("10 10 10 2 10 9", "s s", "vegas", seats=2)
    rounds = [deal("10 10 10 10 10 9", "s s", "vegas", seats=2) for _ in range(29)]
    record([stood_on_12, *rounds], "Ana", "Tom", at=at("2025-01-10 21:00"))
    record([deal("10 10 10 10 2 9", "s s", "vegas", seats=2)] * 2, "Ana", "Tom")
    assert {row["player"]: row["score"] == 100 for row in api.season()}["Lou"]
    assert "Plays best: Ana." in bj("season").out


def test_nobody_is_unluckiest_without_bad_luck(bj):
    table("2025-01-10 20:00", {"Ana": 50, "Tom": 20}), table("2025-01-10 21:00", {"Lou": 5})
    table("2025-01-11 20:00", {"Ana": 0, "Sam": 0}, classic=True)
    assert "\nLuckiest: Ana.\n" in bj("season").out


@pytest.mark.parametrize(
    "when", ["last", "26", "2026-Q5", "2026-13", "2026-00", "2026-12-31", "0000", "9" * 5000, ""]
)
def test_a_bad_season_is_shown_the_forms(bj, when):
    assert "write 2026, 2026-Q4 or 2026-12" in bj("season", when).refusal


def test_a_season_takes_a_name_or_days_and_not_both(bj):
    assert "leave it out" in bj("season 2026 --since 7d").refusal


def test_a_ledger_with_no_event_says_what_makes_one(bj):
    for _ in range(2):
        assert "No event yet: an event takes two or more people" in bj("season").err
        table("2025-01-10 20:00", {"Ana": 50, COMPUTER: 10}), table("2025-01-10 21:00", {"Tom": 5})
    assert bj("season --format json").json == []
    assert bj("season --format csv").out.split() == [
        "player,place,points,events,wins,net,score,luck_chips"
    ]


class TestGameNights:
    def test_solo_play_decides_none(self, bj, db, year):
        night = api.night("2025-01-10")
        assert figures(night["players"], "player net") == [("Ana", 50), ("Tom", 20), ("Lou", -10)]
        assert figures(night["alone"], "player net") == [("Lou", 900)]
        assert (night["first"], night["best_hand"]["player"]) == (["Ana"], "Ana")
        said = bj("history night 2025-01-10").out
        assert "Played alone, which decides nothing: Lou +900." in said
        assert said.endswith("\nAna +50, Tom +20, Lou -10\n")
        assert "decides nothing: Lou +900." in page_text(bj("report --night 2025-01-10"))

    def test_a_night_of_solo_play_is_decided_by_that(self, year):
        night = api.night("2025-03-14")
        assert (night["first"], night["alone"]) == (["Tom"], [])

    def test_a_game_alone_afterwards_is_summed_up_alone(self):
        table("2025-01-10 20:00", {"Ana": 50, "Tom": 200})
        sitting = table("2025-01-10 23:00", {"Ana": -5})
        summary = summary_of(sitting, "2025-01-10 23:00", "Ana")
        assert (summary.to_send[2], summary.race) == ("Ana -5", None)


class TestTheRace:
    def test_it_starts_with_the_second_event_and_names_only_the_table(self):
        first = table("2025-01-10 20:00", {"Lou": 50, "Tom": 20, "Ana": -10})
        assert summary_of(first, "2025-01-10 20:00", "Lou", "Tom", "Ana").race is None
        second = table("2025-02-10 20:00", {"Ana": 30, "Sam": 20, "Tom": -10})
        summary = summary_of(second, "2025-02-10 20:00", "Ana", "Sam", "Tom")
        assert figures(summary.race.rows, "place player points gained moved") == [
            *((1, "Ana", 4, "+3", "up 2"), (3, "Tom", 3, "+1", "down 1")),
            (4, "Sam", 2, "+2", "new"),
        ]
        assert (
            summary.to_send[-1] == "The 2025 season, after 2 events: 1. Ana 4, 3. Tom 3, 4. Sam 2"
        )

    def test_a_game_at_the_keyboard_ends_with_it_and_grades_nothing(self, bj, clock):
        clock("2025-02-10 20:00")
        table("2025-01-10 20:00", {"Ana": 50, "Tom": 20})
        said = bj("play --player Ana --player Tom --rounds 1", answers="s s").out
        assert "The 2025 season, after 2 events:" in said
        assert len(said.partition("To send to friends:\n")[2].splitlines()) == 4
        assert sql("SELECT count(*) FROM grades") == [(0,)]

    def test_the_menu_names_the_leader_and_then_the_champion(self, clock):
        table("2025-01-10 20:00", {"Ana": 50, "Tom": 20})
        clock("2026-01-01 03:59")
        assert "Ana leads the 2025 season by 1 point." in read_news(greeting=True).greeting
        clock("2026-01-01 04:00")
        assert "Ana is the champion of the 2025 season" in read_news(greeting=True).greeting


class TestThePage:
    def test_it_leads_with_the_season_and_has_no_commands(self, bj, db, year):
        text = page_text(bj("report"))
        assert text.startswith("The 2025 season Tom is the champion, by 1 point.")
        assert "1 Tom 10 6 3 +50 100.0* +50 2 Lou 9 5 3 -30" in text
        order = [text.index(part) for part in ("Standings", "The race", "Awards", "Head to head")]
        assert order == sorted(order)
        assert ("bj " in text, "iner point" in text) == (False, False)

    def test_its_days_take_the_whole_of_the_last_night(self, bj, year):
        text = page_text(bj("report --since 2025-10-01 --until 2025-12-31"))
        assert "1 Tom 3 2 1 +20 100.0* +20" in text

    def test_five_peoples_year_fits_four_screens_and_names_stay_text(self, bj, page):
        names = ["<b>Ana</b>", "Tom", "李雷", "W" * 40, "Priya"]
        for month in range(1, 13):
            results = {name: 10 * ((month * seat) % 7 - 3) for seat, name in enumerate(names, 1)}
            table(f"2025-{month:02}-10 20:00", results, dict.fromkeys(names, 0))
        title = "</title><script>alert(1)</script> & co"
        assert bj("report -o year.html --title", title).code == 0
        tab = page("year.html")
        assert tab.inner_text("h1") == tab.title() == title
        assert tab.locator("b, script").count() == 0
        lead = tab.locator(".lead")
        assert api.season()[0]["player"] in lead.inner_text()
        assert lead.bounding_box()["y"] < 300
        assert tab.evaluate("document.documentElement.scrollHeight") < 4 * 667
        assert tab.locator(".racer").count() == tab.locator("details.player").count() == 5
        assert not tab.locator("details[open]").count()
        light = tab.evaluate("getComputedStyle(document.body).color")
        tab.emulate_media(color_scheme="dark")
        assert tab.evaluate("getComputedStyle(document.body).color") != light

    def test_a_crowd_gets_eight_lines_in_the_race_and_eight_rivals(self, bj):
        for night in range(1, 5):
            table(f"2025-01-0{night} 20:00", {f"p{night}{seat}": 10 * seat for seat in (1, 2, 3)})
        html = bj("report").out
        grid = html.partition('rivals">')[2].partition("</thead>")[0]
        assert (html.count('class="racer"'), grid.count("<bdi>")) == (8, 8)

    def test_a_title_has_a_limit(self, bj):
        assert "200 characters" in bj("report --title", "x" * 201).refusal
        assert bj("report --title", "caf\udce9").code == 0


def test_a_guests_page_draws_the_race():
    table("2025-01-10 20:00", {"Stranger": 50, "Ana": 20})
    sitting = table("2025-02-10 20:00", {"Ana": 30, "Tom": 20})
    summary = summary_of(sitting, "2025-02-10 20:00", "Ana", "Tom", own=["Tom"])
    sheets = drawing._templates().get_template("sheets.html").module
    drawn = flat(re.sub("<[^>]*>", " ", str(sheets.ending(Ending("", summary), "Tom", None))))
    assert "after 2 events # Player Points Tonight Moved 1 Ana 3 +2 up 1 3 Tom 1 +1 new" in drawn
    assert "Stranger" not in drawn


def test_in_a_second_year_the_report_leads_with_the_season_that_bj_season_shows(bj):
    for month in (1, 2, 3):
        table(f"2024-0{month}-10 20:00", {"Ana": 30, "Lou": -10})
    table("2025-01-10 20:00", {"Ana": -10, "Lou": 30})
    table("2025-01-11 20:00", {"Lou": 400})
    page = page_text(bj("report"))
    assert "The 2025 season Lou is the champion, by 1 point." in page
    assert "Lou is the champion, by 1 point." in bj("season").out
    assert re.findall("Over \\d+ nights|won 400", page) == []


def test_a_narrowed_season_says_how_it_is_narrowed(bj):
    table("2025-01-10 20:00", {"Ana": 30, "Lou": 20, "Tom": 40})
    table("2025-01-11 20:00", {"Ana": 30, "Lou": 20}, dealt=Dealt.SEEDED)
    assert "1 event, among Ana and Lou. Ana is" in bj("season --player Ana --player Lou").out
    assert "1 event, on seeded cards. Ana is" in bj("season --dealt seeded").out
    assert "two or more people" in bj("season --player Ana").err


def test_a_tournaments_end_shows_the_race(bj, clock):
    clock("2025-02-10 20:00")
    table("2025-01-10 20:00", {"Ana": 30, "Stranger": 20})
    out = bj("tournament --player Ana --player Tom --rounds 1", answers="10 20 n n s s s s").out
    race = out.partition("The 2025 season, after 2 events")[2]
    assert ("Ana" in race, "Tom" in race, "Stranger" in race) == (True, True, False)
