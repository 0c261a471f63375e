"""`bj report`, as a browser shows it."""

from pathlib import Path

import pytest

from bj.game.rules import VEGAS

from support import (
    LEFT,
    WIN,
    deal,
    deal_kindof,
    flat,
    random_rounds,
    record,
    record_hands,
    unix_only,
)

ODD_NAMES = ("<b>", "李雷", "W" * 40)


def cells(tab, table):
    rows = tab.locator(table).first.locator("tbody tr")
    return [row.inner_text().split() for row in rows.all()]


def test_the_page_says_what_the_commands_say_and_names_stay_text(bj, page):
    record(random_rounds(VEGAS, 3, 1, 60), *ODD_NAMES)
    record([deal_kindof("KS QS", 17, "y")], "<script>alert(1)</script>")
    assert bj("report -o night.html").code == 0
    tab = page("night.html")
    tab.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.locator("b, script").count() == 0
    assert cells(tab, ".counts") == [
        [row["player"], str(row["hands"])]
        + [
            text
            for count, rate in (("wins", "win"), ("losses", "loss"), ("pushes", "push"))
            for text in (str(row[count]), f"{row[f'{rate}_pct']:.2f}%")
        ]
        + [f"{row['net']:+,}"]
        for row in bj("stats --game blackjack --format json").json
    ]
    ranking = bj("players rank --format json").json
    assert [row[:3] for row in cells(tab, ".ranking")] == [
        [str(place), row["player"], str(row["score"])] for place, row in enumerate(ranking, 1)
    ]
    text = " ".join(tab.inner_text("main").split())
    first, second = bj("players versus <b> 李雷 --format json").json["players"]
    assert cells(tab, ".rivals")[0][::3] == ["<b>", f"{first['ahead']}:{second['ahead']}"]
    night = bj("history night 2025-06-15 --format json").json
    best, lost = night["best_hand"], -sum(row["net"] for row in night["players"])
    verdict = f"{night['first'][0]} comes first. The house took {lost:,.0f} chips."
    assert tab.inner_text("h1") == f"Sunday 2025-06-15: {verdict}"
    lines = tab.eval_on_selector_all("time", "all => all.map(one => one.getClientRects().length)")
    assert set(lines) == {1}
    assert f"Hand of the night {best['net']:+} chips" in text
    shown = tab.locator(".story .card").count()
    assert shown == len(f"{best['cards']} {best['dealer_cards']}".split())
    assert set(tab.locator(".biggest h4 bdi").all_inner_texts()) == set(ODD_NAMES)
    tiles = tab.locator(".player summary")
    assert sorted(flat(text) for text in tiles.all_inner_texts()) == sorted(
        f"{row['player']} {row['net']:+} chips" for row in night["players"]
    ), "one figure has one unit, and one round of Kind Of gets no analysis"
    assert tab.pdf().startswith(b"%PDF")


def test_several_nights_are_listed_with_their_winners_and_everyones_chips(bj, page):
    for day, name in enumerate(["al", "bo"]):
        record([deal(*WIN, "vegas", bet=10 + day)], name, at=1_750_000_000 + day * 86_400)
    bj("report -o all.html"), bj("report --night last -o last.html")
    tab = page("all.html")
    assert [cell[1:3] for cell in cells(tab, ".nights")] == [["bo", "+11"], ["al", "+10"]]
    assert "Chips now: bo 1,011, al 1,010." in tab.inner_text("main")
    assert "bo wins the night" in page("last.html").inner_text("h1")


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
