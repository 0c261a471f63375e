import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from bj.game.coach.chart_grid import read_grid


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
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save("mine.xlsx")
    assert simulate(bj, "mine.xlsx").json["ev"] == ev
    assert (
        with_file(bj, chart.replace("hard 19,S,S,S,S,S", "hard 19,H,H,H,H,H")).json["ev"]
        < ev - 0.01
    )


def rewritten(chart, upcards, hard, soft, pair, marks=None, leave_out=()):
    """The same chart in other words. `upcards` maps each heading to the column that it copies."""
    lines = [["", *upcards]]
    for name, *cells in (line.split(",") for line in chart.splitlines()[1:]):
        kind, *_, last = name.rstrip("s").replace("ace", "11").split()
        label = {"hard": hard, "soft": soft, "pair": pair}[kind](int(last))
        if name not in leave_out:
            plays = (cells[column - 2] for column in upcards.values())
            lines.append([label, *((marks or {}).get(play, play) for play in plays)])
    return "\n".join(map(",".join, lines))


def card(value):
    return {10: "T", 11: "A"}.get(value, str(value))


SHORT = {card(value): value for value in range(2, 12)}
WORDS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()
LONG = dict(zip(WORDS, [*range(2, 11), 10, 10, 10, 11], strict=True))
VERBS = {"H": "Hit", "S": "Stand", "P": "Split", "D": "Double down/hit", "Ds": "double/stand"}
OBVIOUS = ["hard 5", "hard 6", "hard 7", "hard 18", "hard 19", "soft 20", "pair of 10s"]


@pytest.mark.parametrize(
    "style",
    [
        (SHORT, str, lambda total: f"A{total - 11}", lambda points: card(points) * 2),
        (
            SHORT,
            str,
            lambda total: f"A-{total - 11}",
            lambda points: f"{card(points)}-{card(points)}",
            VERBS,
        ),
        (
            LONG,
            str,
            lambda total: f'"A,{total - 11}"',
            lambda points: f"{points}{points}",
            {"P": "SP"},
            OBVIOUS,
        ),
        (
            SHORT,
            str,
            lambda total: f"A,{total - 11}",
            lambda points: f"P{card(points)},{card(points)}",
        ),
        (SHORT, str, "soft {}".format, lambda points: f'"P{card(points)},{card(points)}"'),
        (
            SHORT,
            str,
            lambda total: f"A:{total - 11}",
            lambda points: f"{card(points)}:{card(points)}",
        ),
        (
            SHORT,
            str,
            "soft {}".format,
            lambda points: "A:A" if points == 11 else f"{points:02}:{points:02}:00",
        ),
        (LONG, "H{}".format, "S{}".format, lambda points: f"P{card(points)}"),
        (SHORT, str, "{}S".format, lambda points: "12DS" if points == 11 else f"{2 * points}D"),
    ],
)
def test_a_chart_as_people_write_it_plays_the_same(bj, chart, style):
    assert with_file(bj, rewritten(chart, *style)).json["ev"] == simulate(bj, "chart").json["ev"]


def test_u_is_surrender_with_what_to_do_otherwise(bj):
    chart = bj("chart --rules vegas,soft17=hit --format csv").out
    plays = {"R": "Uh", "Rs": "Us", "Rp": "Usp"}
    with_us = rewritten(chart, SHORT, str, "soft {}".format, lambda points: card(points) * 2, plays)
    assert all(play in with_us.replace("\n", ",").split(",") for play in plays.values())
    as_meant = read_grid([line.split(",") for line in chart.splitlines()])
    assert read_grid([line.split(",") for line in with_us.splitlines()]) == as_meant


def test_no_headings_or_two_columns_that_disagree_are_named(bj, chart):
    totals_only = "\n".join(",".join(line.split(",")[1:]) for line in chart.splitlines()[1:])
    numbers = totals_only.replace("H", "2").replace("S", "1")
    assert ["no headings" in with_file(bj, text).refusal for text in (totals_only, numbers)] == [
        True
    ] * 2
    odd_jack = rewritten(
        chart, LONG | {"Jack": 6}, str, "soft {}".format, lambda points: card(points) * 2
    )
    assert "vs 10 is D, but another column has H" in with_file(bj, odd_jack).refusal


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


def test_a_chart_with_a_row_for_each_cell_is_told_so(bj, chart):
    (_, *upcards), *rows = (line.split(",") for line in chart.splitlines())
    cells = [
        f"{hand};{cell[0]};{cell[1]}"
        for hand, *plays in rows
        for cell in zip(upcards, plays, strict=True)
    ]
    assert "each cell has a row" in with_file(bj, "\n".join(["hand;dealer;play", *cells])).refusal


def test_the_two_habits_never_double_or_split_and_one_never_busts(bj):
    for habit, busts in (("dealer", True), ("never-bust", False)):
        bj(f"simulate --rules vegas --rounds 400 --seed 1 --strategy {habit} --export out.json")
        hands = json.loads(Path("out.json").read_text())
        assert {word for hand in hands for word in (hand["actions"] or "").split()} == {
            "hit",
            "stand",
        }
        assert any(hand["reason"] == "bust" for hand in hands) == busts
