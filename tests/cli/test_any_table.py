"""Nobody learns the wrong game, and the chart can be carried."""

import re
from pathlib import Path

import pytest

from support import deal, on_a_terminal, record, uncoloured

AS_KEYS = "decks=6,soft17=hit,das=yes,natural=3:2,double=any,hands=4"


def test_keys_alone_start_from_a_casinos_table_as_shorthand_does(bj):
    ran = bj("edge --rules", AS_KEYS)
    assert ("0.62%" in ran.out, ran.err) == (True, "")
    assert "3.94%" in bj("edge --rules", f"classic,{AS_KEYS}").out
    record([deal("10 10 3 4 10", "s", f"classic,{AS_KEYS}")], "al")
    assert "at custom table:" in bj("review --player al").out


@pytest.mark.parametrize(
    "command",
    ["edge", "hint 16 --dealer 9", "chart", "risk --rounds 5", "play --player al", "drill"],
)
def test_rules_given_twice_are_joined_and_two_presets_are_refused(bj, command):
    assert (
        "hits soft 17, 3:2, double, split, surrender"
        in bj(f"{command} --rules vegas --rules h17").out
    )
    assert "each a preset" in bj(f"{command} --rules vegas --rules single").refusal


def test_bj_rules_is_the_default_table_but_not_for_kind_of(bj, monkeypatch):
    monkeypatch.setenv("BJ_RULES", "2d h17")
    assert bj("play --player al").out.startswith("2d h17: 2 decks")
    assert bj("play --player al --rules classic").out.startswith("Classic")
    assert bj("edge --game kindof").code == 0
    assert ("'2d h17'" in bj("rules").out, "enhc, obo" in bj("rules").out) == (True, True)
    monkeypatch.setenv("BJ_RULES", "reno")
    assert "in BJ_RULES" in bj("edge").refusal


@pytest.mark.parametrize("line", ["hint 10 3 --dealer 4", "chart"])
def test_at_classic_the_coach_names_the_table_and_says_that_casinos_differ(bj, line):
    assert ("Classic: " in bj(line).out, "Casinos differ" in bj(line).out) == (True, True)
    assert "Casinos differ" not in bj(line, "--rules", "vegas").out


@pytest.mark.parametrize(
    ("said", "situation", "best"),
    [
        *[("12", "hard 12", "stand"), ("10 2", "hard 12", "hit"), ("T2", "hard 12", "hit")],
        *[
            ("soft 18", "soft 18", "double"),
            ("a7", "soft 18", "double"),
            ("A-7", "soft 18", "double"),
        ],
        *[("Hard 20", "hard 20", "stand"), ("16", "hard 16", "stand"), ("10", "hard 10", "double")],
        *[
            ("88", "pair of 8s", "split"),
            ("pair of 9s", "pair of 9s", "split"),
            ("aces", "pair of aces", "split"),
        ],
        *[("8s 8h", "pair of 8s", "split"), ("soft 12", "pair of aces", "split")],
    ],
)
def test_hint_takes_hands_as_players_say_them(bj, said, situation, best):
    hint = bj("hint --dealer 4 --rules vegas --format json", said).json
    assert (hint["situation"], hint["best"], hint["rules"]) == (f"{situation} vs 4", best, "vegas")


@pytest.mark.parametrize("said", ["21", "3", "soft 11"])
def test_a_total_that_is_no_decision_is_refused(bj, said):
    assert "hard 4 to 20" in bj("hint --dealer 4", said).refusal


def test_edge_warns_of_the_cut_card_and_rules_gives_the_edge(bj):
    assert "0.11 points. To measure it: bj simulate --rules 1d" in bj("edge --rules 1d").out
    assert "cut card" not in bj("edge --rules 1d,0%").out
    assert "the house's edge is 0.33%" in bj("rules vegas").out


@pytest.mark.parametrize(
    "table",
    [
        "--rules=classic",
        "--rules=1d,h17,es,enhc,charlie=5,rsa",
        "--rules=8d,h17,ls",
        "--game=kindof",
    ],
)
def test_the_chart_fits_one_screen(table):
    lines = uncoloured(on_a_terminal("chart", table)).splitlines()
    assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True), "\n".join(lines)


def test_each_format_has_the_same_chart(bj):
    chart = bj("chart --rules vegas --format json").json
    assert (chart["soft"]["18"]["3"], chart["fallbacks"]["soft"]["18"]["3"]) == ("double", "stand")
    assert chart["fallbacks"]["hard"]["16"] == {"9": "hit", "10": "hit", "A": "hit"}
    assert [(row["hand"], row["upcard"], row["action"]) for row in chart["exceptions"][:1]] == [
        ("hard 16 of 3+ cards", "10", "stand")
    ]
    rows = {row["hand"]: row for row in bj("chart --rules vegas --format csv").rows}
    assert (len(rows), rows["soft 18"]["3"], rows["pair of aces"]["A"]) == (33, "Ds", "P")
    assert "|18|S|Ds|" in bj("chart --rules vegas --format markdown").out.replace(" ", "")


def test_the_card_is_coloured_and_prints_on_one_page(bj, page):
    Path("card.html").write_text(bj("chart --rules 1d,h17,ls --format html").out, "utf-8")
    tab = page("card.html")
    colours = "cells => cells.map(it => getComputedStyle(it).backgroundColor)"
    assert len(set(tab.eval_on_selector_all("td", colours))) == 5
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1
