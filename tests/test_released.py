"""What a release stored opens whole, and its seeds deal the same cards. See tests/data."""

import json

import pytest

from bj import api

from support import DATA, WIN, Terminal, assert_same_cells, released_ledger, sql, waiting_rounds

FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH = (
    DATA / f"release-0.{minor}.0" for minor in range(1, 7)
)


@pytest.mark.parametrize(
    ("table", "ev"),
    [
        ("--rules vegas", -0.0045),
        ("--rules classic", -0.0628),
        ("--rules single,penetration=90", -0.02385),
        ("--game kindof", 0.2496),
    ],
)
def test_a_seed_simulates_the_same_rounds(bj, table, ev):
    assert bj(f"simulate --seed 1 --rounds 20000 --format json {table}").json["ev"] == ev


def test_the_second_releases_ledger_opens_whole_and_its_round_can_be_finished(bj, db):
    """It has a deleted player, an unfinished round and drill answers."""
    released_ledger(db, "0003", SECOND / "ledger.sql")
    assert_same_cells(bj("history export").rows, SECOND / "export.csv", waiting_rounds())
    assert_same_cells(bj("history export --practice").rows, SECOND / "practice.csv")
    for file in ("export.csv", "hands.xlsx", "practice.csv"):
        assert bj("history import", SECOND / file).out.startswith("Added 0 ")
    assert "=bo hits" in bj("play --resume", answers="h s").out
    assert bj("history export").rows[-1]["cards"] == "2S 3S 4H KH"
    assert bj("db check").code == 0


@pytest.mark.parametrize("file", ["export.csv", "hands.xlsx"])
def test_the_second_releases_exports_import_whole(bj, file):
    assert bj("history import", SECOND / file).err == ""
    assert_same_cells(bj("history export").rows, SECOND / "export.csv")


def test_the_second_releases_chart_file_plays_as_it_did():
    assert api.simulate(3000, rules="vegas", seed=1, strategy=SECOND / "chart.csv")["ev"] == 0.022


def test_the_apis_readers_take_the_released_filters(db):
    released_ledger(db, "0003", SECOND / "ledger.sql")
    days = {"since": "2026-12-24", "until": "2026-12-26"}
    filters = {"game": "blackjack", "dealt": "random", "db": db, **days}
    assert [hand["net"] for hand in api.hands(player="Zoë", **filters)] == [-25, 0]
    assert [decision["action"] for decision in api.decisions(player="Zoë", **filters)] == [
        "stand"
    ] * 2
    assert api.stats(player="Zoë", **filters)[0]["net"] == -25
    assert api.review(player="Zoë", **filters)["rounds"] == 2


def released_json(name):
    return json.loads((THIRD / name).read_text("utf-8"))


def test_the_third_releases_ledger_opens_whole_with_the_same_amounts_and_places(bj, db):
    """It has kept grades, an assisted round, a finer point, a friend's token and a left attempt."""
    released_ledger(db, "0006", THIRD / "ledger.sql")
    assert_same_cells(bj("history export").rows, THIRD / "export.csv", waiting_rounds())
    before, now = released_json("review.json"), api.review("Zoë")
    for key in ("rounds", "result", "expected", "luck", "assisted"):
        assert now[key] == pytest.approx(before[key])
    assert now["decisions"] == before["decisions"] + 1  # the mistake of the assisted round
    assert now["mistakes"] + now["finer_points"] == pytest.approx(before["mistakes"])
    assert before.keys() <= now.keys()
    places = bj("challenge results 2026-12-25 --format json").json
    for was, row in zip(released_json("results.json"), places, strict=True):
        assert was.items() <= row.items()
    went_on = bj("challenge play friday --player =bo", answers="s " * 20).out
    assert ("Round 3 of" in went_on, "bj challenge add bj1x" in went_on) == (False, True)
    assert bj("db check").code == 0


def test_the_third_releases_export_and_tokens_are_the_same_rounds(bj):
    assert bj("history import", THIRD / "export.csv").code == 0
    assert_same_cells(bj("history export").rows, THIRD / "export.csv")
    tokens = (THIRD / "tokens.txt").read_text("utf-8").split()
    assert bj("challenge add", *tokens[:2]).code == 0
    assert_same_cells(bj("history export").rows, THIRD / "export.csv")
    assert bj("challenge add", tokens[2]).code == 0
    assert bj("challenge play été --rules single --player 李雷").out.split()[-1] == tokens[2]


def test_the_fourth_releases_ledger_opens_whole_and_is_graded_again(bj, db):
    """Its kept grades call ana's stand on 14, before a 20, a mistake. Tommy was once Tom."""
    released_ledger(db, "0008", FOURTH / "ledger.sql")
    assert_same_cells(bj("history export").rows, FOURTH / "export.csv", waiting_rounds())
    assert api.review("ana", dealt="stacked")["worst"] == []
    assert bj("history import", FOURTH / "export.csv").out.startswith("Added 0 ")
    assert "Added Tommy" in bj("challenge add", (FOURTH / "token.txt").read_text("utf-8")).out
    assert "ana stands" in bj("play --resume", answers="s").out
    assert bj("db check").code == 0


@pytest.mark.parametrize(("binding", "card"), [("false", "9C"), ("true", "??")])
def test_a_released_round_that_was_left_behind_keeps_its_card_unless_it_waits(
    bj, db, binding, card
):
    released_ledger(db, "0008", FOURTH / "ledger.sql")
    (left,) = waiting_rounds()
    its_row = f"(SELECT id FROM rounds WHERE uuid = '{left}')"
    sql(
        f"UPDATE hands SET played_at = 1 WHERE round_id = {its_row}",
        f"UPDATE rounds SET played_at = 1, binding = {binding} WHERE uuid = '{left}'",
    )
    assert bj("history export").rows[0]["round_cards"] == f"10S {card} 7H 8D"
    assert bj("play --resume", answers="s").code == (card != "??")


def test_the_fourth_releases_export_imports_whole(bj):
    assert bj("history import", FOURTH / "export.csv").err == ""
    assert_same_cells(bj("history export").rows, FOURTH / "export.csv")


class TestTheFifthRelease:
    """It has two Sams and two Kims who were told apart, two Anas who look alike, and left bets."""

    @pytest.fixture(autouse=True)
    def _its_ledger(self, db):
        released_ledger(db, "0009", FIFTH / "ledger.sql")

    def test_it_opens_whole(self, bj):
        assert_same_cells(bj("history export").rows, FIFTH / "export.csv")
        assert_same_cells(bj("history export --practice").rows, FIFTH / "practice.csv")
        for file in ("export.csv", "practice.csv"):
            assert bj("history import", FIFTH / file).out.startswith("Added 0 ")
        assert bj("db check").code == 0

    def test_its_exports_give_another_ledger_the_same_people_with_the_same_ids(self, bj):
        for file in ("export.csv", "practice.csv"):
            assert bj("history import --db other.db", FIFTH / file).err == ""
        for export in ("history export", "history export --practice"):
            assert bj(f"{export} --db other.db").out == bj(export).out

    def test_namesakes_stay_apart_with_no_question(self):
        tokens = (FIFTH / "tokens.txt").read_text("utf-8").split()
        said = Terminal("challenge add", *tokens).wait()
        assert "1. Sam 0.0, 1. Sam 2 0.0." in said
        assert "Kim 2's record grew" in Terminal("history import", FIFTH / "other-kim.csv").wait()

    @pytest.mark.parametrize(("name", "waits"), [("Eve", True), ("Dom", False)])
    def test_a_piped_bet_waits_unless_it_was_left_for_good(self, bj, name, waits):
        said = bj("play --rounds 1 --player", name, "--cards", WIN[0], answers="s").out
        assert ("The chart finishes a round that was left" in said) == waits


class TestTheSixthRelease:
    """It has a computer player, a count, two dailies and five tournaments.

    In the first, Ana played on alone and went broke, and that release gave Tom the win. In the
    second, she went out before Tom with more chips. Two are on the ladder, one of them left in
    mid-round, and the last was left with one seat.
    """

    PLACES = (
        *(("Tom", 1, 2010), ("Zoë", 2, 0)),
        ("Ana", 3, 960),
        *(("Zoë", 1, 1010), ("Tom", 2, 0), ("Ana", 3, 5)),
        *(("Ana", 1, 0), ("Tom", 2, 5)),
    )

    @pytest.fixture(autouse=True)
    def _its_ledger(self, db):
        released_ledger(db, "0012", SIXTH / "ledger.sql")

    def places(self, bj, *more):
        rows = bj("history tournaments --format json", *more).json
        return tuple((row["player"], row["place"], row["chips"]) for row in rows)

    def test_it_opens_whole_with_places_by_todays_rule(self, bj):
        assert_same_cells(bj("history export").rows, SIXTH / "export.csv")
        assert_same_cells(bj("history export --practice").rows, SIXTH / "practice.csv")
        assert self.places(bj) == self.PLACES
        assert bj("db check").code == 0

    def test_its_exports_give_another_ledger_the_same_record(self, bj):
        for file, flag in (("export.csv", ""), ("practice.csv", "--practice")):
            assert bj("history import", SIXTH / file).out.startswith("Added 0 ")
            assert bj("history import --db other.db", SIXTH / file).err == ""
            exported = bj(f"history export --db other.db {flag}").out
            assert exported == (SIXTH / file).read_text("utf-8")
        assert self.places(bj, "--db", "other.db") == self.PLACES

    def test_only_its_tournament_on_the_ladder_can_go_on(self, bj):
        said = bj("tournament --resume", answers="s n 10 " * 40).out
        assert "Ana, 19 vs 10" in said
        assert "Round 12 of 12" in said
        assert "no tournament to go on with" in bj("tournament --resume").refusal
        assert bj("db check").code == 0

    def test_its_tokens_are_its_rounds_and_find_their_players(self, bj):
        own, known, later = (SIXTH / "tokens.txt").read_text("utf-8").split()
        assert bj("challenge add", own, known).out.count("is already in") == 2
        assert "Added Sam " in bj("challenge add", later).out
        assert bj("challenge add --db other.db", own, known, later).out.count("Added ") == 3


@pytest.mark.parametrize(
    ("line", "cards"),
    [("play --rules vegas --seed 4 --bet 1", "9H 7D 8H 10C"), ("kindof --seed 3", "3D")],
)
def test_a_seed_deals_the_same_cards(bj, line, cards):
    bj(line, "--player=al", answers=["s" if "play" in line else "n"])
    assert bj("history export").rows[0]["round_cards"] == cards
