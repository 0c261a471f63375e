import json
from pathlib import Path

import pytest
from openpyxl import Workbook


@pytest.fixture
def chart(bj):
    return bj("chart --rules single --format csv").out


def simulate(bj, strategy):
    return bj("simulate --rules single --rounds 3000 --seed 1 --format json --strategy", strategy)


def with_file(bj, contents):
    Path("mine.csv").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return simulate(bj, "mine.csv")


def test_a_chart_plays_the_same_however_it_is_saved_and_differently_once_edited(bj, chart):
    ev, rows = simulate(bj, "chart").json["ev"], [line.split(",") for line in chart.splitlines()]
    for saved in (
        chart,
        chart.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        chart.replace(",", "\t").lower().encode("utf-16"),
        "My chart\n\n" + chart.replace(",D,", ", Dh ,").replace("soft 13", ",,,\nSoft  13"),
        "\n".join(",".join(row[::-1]) for row in [rows[0], *rows[:0:-1]]),
    ):
        assert with_file(bj, saved).json["ev"] == ev
    book = Workbook()
    for row in rows:
        book.active.append([int(it) if it.isdigit() else it for it in row])
    book.save("mine.xlsx")
    assert simulate(bj, "mine.xlsx").json["ev"] == ev
    assert (
        with_file(bj, chart.replace("hard 19,S,S,S,S,S", "hard 19,H,H,H,H,H")).json["ev"]
        < ev - 0.01
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 16,S,S", "hard 16,S,Z", "line 13: hard 16 vs 3 is 'Z'"),
        ("hard 16,S,S", "hard 16,S,", "hard 16 vs 3 is empty"),
        ("hard 16,S", "hard 16,P", "only a pair splits"),
        ("hard 16,", "hard 12,", "line 13: hard 12 vs 2 is S, but line 9 has H"),
        ("hard 16,", "hrad 16,", "'hrad 16' is not a hand"),
        ("hard 19,S,S,S,S,S,S,S,S,S,S\n", "", "no row for hard 19"),
        ("9,10,A", "9,10,", "upcard A has 0 columns"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "", "no row has the upcards"),
    ],
)
def test_a_wrong_or_missing_cell_is_named(bj, chart, old, new, cause):
    assert cause in with_file(bj, chart.replace(old, new)).refusal


def test_the_two_habits_never_double_or_split_and_one_never_busts(bj):
    for habit, busts in (("dealer", True), ("never-bust", False)):
        bj(f"simulate --rules vegas --rounds 400 --seed 1 --strategy {habit} --export out.json")
        hands = json.loads(Path("out.json").read_text())
        assert {word for hand in hands for word in (hand["actions"] or "").split()} == {
            "hit",
            "stand",
        }
        assert any(hand["reason"] == "bust" for hand in hands) == busts
