"""`bj report`, as a browser shows it."""

from pathlib import Path

import pytest

from bj.game.rules import VEGAS

from support import LEFT, WIN, deal_kindof, random_rounds, record, record_hands, unix_only

ODD_NAMES = ("<b>", "李雷", "W" * 40)


def cells(tab, table):
    rows = tab.locator("table").nth(table).locator("tbody tr")
    return [row.inner_text().split() for row in rows.all()]


def test_the_page_says_what_the_commands_say_and_names_stay_text(bj, page):
    record(random_rounds(VEGAS, 3, 1, 60), *ODD_NAMES)
    record([deal_kindof("KS QS", 17, "y")], "<script>alert(1)</script>")
    assert bj("report -o night.html").code == 0
    tab = page("night.html")
    assert tab.locator("b, script").count() == 0
    assert cells(tab, 0) == [
        [row["player"], str(row["hands"])]
        + [
            text
            for count, rate in (("wins", "win"), ("losses", "loss"), ("pushes", "push"))
            for text in (str(row[count]), f"{row[f'{rate}_pct']:.2f}%")
        ]
        + [f"{row['net']:+}"]
        for row in bj("stats --game blackjack --format json").json
    ]
    ranking = bj("players rank --format json").json
    assert [row[:3] for row in cells(tab, 1)] == [
        [str(place), row["player"], f"{row['mistakes_per_100']:.2f}"]
        for place, row in enumerate(ranking, 1)
    ]
    text = " ".join(tab.inner_text("main").split())
    first, second = bj("players versus <b> 李雷 --format json").json["players"]
    assert f"<b> {first['ahead']} : {second['ahead']} 李雷" in text
    assert f"Luck {bj('review --player <b> --format json').json['luck']:+.2f}" in text
    biggest = max(
        bj("history export --format json").json, key=lambda it: (abs(it["net"]), it["net"])
    )
    assert tab.locator(".hand").first.locator(".card").count() == len(biggest["cards"].split())
    assert f"Biggest hands {biggest['player']} {biggest['net']:+}" in text
    assert tab.get_by_role("img", name="Running result").count() == 4
    assert tab.pdf().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("hands", "shown"), [([], "No hands yet"), ([LEFT], "al"), ([WIN], "100.00%")]
)
def test_the_page_reads_with_one_hand_or_none(bj, page, hands, shown):
    record_hands("al", *hands)
    assert [bj("report -o night.html").code for _ in range(2)] == [0, 0]
    text = page("night.html").inner_text("body")
    assert (shown in text, "None" in text, "nan" in text) == (True, False, False)


@unix_only
def test_it_takes_the_filters_and_spares_the_ledger(bj, ledger_path):
    record_hands("alice", WIN)
    record_hands("bob", WIN)
    assert "bob" not in bj("report --player alice").out
    Path("ledger.html").symlink_to(ledger_path)
    assert "ledger itself" in bj("report -o ledger.html").refusal
    assert ".html" in bj("report -o night.xlsx").refusal
    assert ".xlsx" in bj("history export -o night.ods").refusal
