"""While a round can be finished, nothing shows its face-down card."""

import json

import openpyxl
import pytest

from bj import api

from support import WIN, deal, record, record_hands, sql

SECRET = "QD"
LEFT = (
    "play --player al --player bo --rules vegas --bet 10 --cards",
    f"AS 9S {SECRET} KS 7S 6C 2H",
)


@pytest.fixture
def _left(bj, db):
    """al has a natural, which is the hand of the night, and bo has yet to play."""
    bj(*LEFT)


@pytest.mark.usefixtures("_left")
def test_no_output_has_it(bj):
    formats = ("history list --format csv", "history export --format json", "history export")
    others = ("history show last", "history night", "history list", "history sessions")
    shown = [bj(line).out for line in (*formats, "report", "history export --decisions")]
    shown += [bj(f"{line} --format {kind}").out for line in others for kind in ("table", "json")]
    bj("history export -o hands.xlsx")
    shown.append(str(list(openpyxl.load_workbook("hands.xlsx")["Hands"].values)))
    shown += [json.dumps([*api.hands(), api.night()]), str(sql("SELECT * FROM hand_log"))]
    assert [text for text in shown if SECRET in text or "Q♦" in text] == []
    row = bj("history export").rows[0]
    assert (row["dealer_cards"], row["dealer_total"]) == ("?? 6C", "")


@pytest.mark.usefixtures("_left")
def test_its_export_imports_anywhere_and_gives_way_to_the_finished_round(bj):
    before = bj("history export").out
    for ledger in ("", "--db other.db"):
        assert bj(f"history import - {ledger}", stdin=before.encode()).code == 0
        assert (bj(f"history export {ledger}").out, bj(f"db check {ledger}").code) == (before, 0)
    bj("play --resume", answers="s")
    after = bj("history export").out
    assert f"{SECRET} 6C 2H" in after
    for text, ledger in ((after, "--db other.db"), (before, "")):
        assert bj(f"history import - {ledger}", stdin=text.encode()).code == 0
        assert bj(f"history export {ledger}").out == after


@pytest.mark.usefixtures("_left")
def test_an_older_export_with_the_real_card_agrees_and_reveals_nothing(bj):
    hidden = bj("history export").out
    older = hidden.replace("?? 6C,,", f"{SECRET} 6C,16,").replace("??", SECRET).encode()
    assert bj("history import -", stdin=older).out.startswith("Added 0 hands")
    assert bj("history export").out == hidden
    assert "other round_cards" in bj("history import -", stdin=older.replace(b"QD", b"KD")).refusal
    for text in (hidden.encode(), older, hidden.encode()):
        assert bj("history import - --db other.db", stdin=text).code == 0
    assert bj("history export --db other.db").out.encode() == older


@pytest.mark.usefixtures("_left")
def test_deleting_a_player_neither_shows_the_card_nor_loses_it(bj):
    bj("players delete bo --yes")
    assert SECRET not in bj("history export").out
    assert (sql("SELECT face_down FROM rounds"), bj("db check").code) == ([(SECRET,)], 0)


@pytest.mark.parametrize("card", ["2C", "2H"])
def test_no_other_card_can_be_unknown(bj, card):
    record([deal("3S 2C 2H 9C", "s")], "al")
    text = bj("history export").out.replace(card, "??")
    assert "still face down" in bj("history import - --db other.db", stdin=text.encode()).refusal


def test_the_exports_net_sums_to_that_of_stats(bj):
    record_hands("al", WIN, WIN)
    record([deal("10S 10C 8S 9C", "s", "vegas", bet=60)], "al")
    nets = [row["net"] for row in bj("history export").rows]
    assert (sorted(nets), api.stats("al")[0]["net"]) == (["", "", "-60"], -60)
