import json
from pathlib import Path
from uuid import uuid4

import pytest

from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.db.transfer.importing import import_file
from bj.game.errors import Refused
from bj.game.rules import VEGAS

from support import DATA, WIN, deal, random_rounds, record, record_hands, sql


@pytest.fixture
def hands(bj, db, varied_rounds):
    """The ledger's hands, as JSON objects to tamper with."""
    varied_rounds()
    return bj("history export --format json").json


def named(name):
    """The cells that give a row to someone else."""
    return {"player": name, "player_id": None, "spelling": None}


def import_(bj, hands, *more):
    lines = "".join(json.dumps(hand) + "\n" for hand in hands)
    return bj("history import - --format json", *more, stdin=lines.encode())


@pytest.mark.parametrize("format_", ["csv", "json", "jsonl"])
def test_an_export_imports_to_the_same_bytes_and_twice_changes_nothing(
    bj, hands, new_database, format_
):
    for name in ("李雷", "-x", "+x", "@x", "'=x", "'", "a;b", "1e5"):
        record_hands(name, WIN)
    record(random_rounds(VEGAS, 3, 1, 30, quitting=0.05), "a", "b", "c")
    export, other = f"history export --format {format_}", new_database()
    bj(f"{export} -o all")
    first, again = (bj("history import all --format json --db", other).json for _ in range(2))
    assert (first["hands_added"], first["hands_already_there"]) == (
        len(bj("history export").rows),
        0,
    )
    assert (again["hands_added"], again["hands_already_there"]) == (0, first["hands_added"])
    assert bj(f"{export} --db", other).out == Path("all").read_text("utf-8")
    assert bj("stats --db", other).out == bj("stats").out


@pytest.mark.parametrize("format_", ["csv", "json", "jsonl"])
def test_an_empty_ledgers_export_imports(bj, format_):
    bj(f"history export -o empty.{format_}")
    assert bj(f"history import empty.{format_}").out.startswith("Added 0 hands")


def test_a_dry_run_counts_and_changes_nothing(bj, hands, new_database):
    other = new_database()
    bj("stats --db", other)
    assert import_(bj, hands, "--dry-run", "--db", other).json["hands_added"] == len(hands)
    assert sql("SELECT count(*) FROM players", db=other) == [(0,)]


def test_one_players_rows_import_and_the_rest_can_follow(bj, hands, new_database):
    other = new_database()
    bj("history export --player zoë -o zoe.csv")
    assert bj("history import zoe.csv --db", other).out.startswith("Added 2 hands")
    assert bj("db check --db", other).code == 0
    assert "Seat 2 surrenders" in bj("history show --db", other, hands[0]["round_id"]).out
    assert bj("review --player zoë --format json --db", other).json["rounds"] == 2

    assert import_(bj, hands, "--db", other).json["hands_already_there"] == 2
    assert bj("history export --db", other).out == bj("history export").out
    assert sql("SELECT count(*) FROM rounds WHERE partial", db=other) == [(0,)]


def test_shuffled_and_repeated_rows_are_the_same_hands(bj, hands, new_database):
    other = new_database()
    assert import_(bj, hands[::2] + hands[::-1], "--db", other).json["hands_added"] == len(hands)
    assert bj("history export --format json --db", other).json == hands


def test_a_name_in_another_case_is_the_ledgers_player(bj, hands):
    visitor = hands[-1] | {"session_id": str(uuid4()), "round_id": str(uuid4())} | named("ZOË")
    done = import_(bj, [visitor]).json
    assert (done["hands_added"], done["players_added"]) == (1, 0)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"outcome": "loss"}, "outcome is 'loss', but"),
        ({"net": 1508}, "net is '1508', but"),
        ({"net": None}, "net is '', but"),
        ({"total": 20}, "total is"),
        ({"bet": 10}, "bet is"),
        ({"cards": "AS QS"}, "cards is"),
        ({"cards": "AS what"}, "cards is 'AS what'"),
        ({"dealer_cards": "2C 9C"}, "dealer_cards is"),
        ({"dealer_total": 12}, "dealer_total is"),
        ({"shoe": 1}, "shoe_place is ''"),
        ({"actions": "hit"}, "actions is"),
        ({"reason": "higher total"}, "reason is"),
        ({"insurance": 5}, "insurance is"),
        ({"hand": 2}, "no hand 2"),
        ({"round": 0}, "not a whole number from 1"),
        ({"round": 1e30}, "not a whole number from 1"),
        ({"round_actions": "hit"}, "hit was not legal"),
        ({"round_actions": "fold"}, "not an action"),
        ({"round_cards": "AS 9C KS"}, "needs more"),
        ({"round_cards": "AS 9C KS 2C 2D"}, "deals only 4 of its 5"),
        ({"round_cards": "AS 9C KS 9C", "rules": "single"}, "9C is dealt 2 times"),
        ({"round_seats": "#1:1005/1000"}, "more than its stack"),
        ({"round_seats": "#1"}, "must bet"),
        ({"round_seats": "#8:5"}, "from 1 to 7"),
        ({"rules": "reno"}, "no preset"),
        ({"game": "poker"}, "game is 'poker'"),
        ({"target": 19}, "kindof with a target"),
        ({"dealt": "fairly"}, "dealt is"),
        ({"player": "House", "spelling": None}, "reserved"),
        ({"player": "a\x1b[2J", "spelling": None}, "control"),
        ({"spelling": "u:a%1B%5B2J"}, "control"),
        ({"spelling": "u:%FF"}, "spelling"),
        ({"spelling": "bond"}, "spelling"),
        ({"player_id": "7"}, "not a UUID"),
        ({"player": True}, "must be text"),
        ({"round_id": "7"}, "not a UUID"),
    ],
)
def test_a_row_that_contradicts_the_rules_refuses_the_whole_file(bj, varied_rounds, change, reason):
    varied_rounds()
    hands = bj("history export --format json").json
    hands[4] |= change
    refusal = import_(bj, hands, "--db", "other.db").refusal
    assert "line 5: " in refusal
    assert reason in refusal
    assert sql("SELECT count(*) FROM players", db="other.db") == [(0,)]


@pytest.mark.parametrize(
    ("row", "change", "reason"),
    [
        (4, {"played_at": "2025-07-26T03:20:02+00:00"}, "known with other played_at"),
        (4, {"cards": "AS QS", "round_cards": "AS 9C QS 2C"}, "known with other round_cards"),
        (4, {"round": 2}, "known with other round"),
        (4, {"round_id": str(uuid4())}, "number of another round"),
        (4, {"dealt": "seeded"}, "another game, rules, dealt"),
        (4, {"rules": "vegas,decks=8"}, "another game, rules, dealt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_known_round_with_other_contents_is_refused(bj, hands, new_database, row, change, reason):
    new = hands[-1] | {"session_id": str(uuid4()), "round_id": str(uuid4())} | named("new")
    against_the_ledger = import_(bj, [new, hands[row] | change]).refusal
    against_itself = import_(bj, [hands[row], hands[row] | change], "--db", new_database()).refusal
    for refusal in (against_the_ledger, against_itself):
        assert reason in refusal
    assert "line 2: " in against_the_ledger
    assert bj("history export --format json").json == hands


def test_a_round_that_is_already_here_keeps_its_player(bj, hands):
    assert import_(bj, [hands[4] | named("bond")]).json["hands_already_there"] == 1
    assert bj("history export --format json").json == hands


def test_a_round_must_be_seated_soundly(bj, hands, new_database):
    first, second, other_seat, last_seat = hands[:4]
    for rows, reason in (
        ([first, second | named("x"), other_seat, last_seat], "already has"),
        ([first, second, other_seat | named("zoë"), last_seat], "already has"),
        ([first, other_seat, last_seat], "split into 2 hands, and the file lacks one"),
    ):
        assert reason in import_(bj, rows, "--yes", "--db", new_database()).refusal


@pytest.mark.parametrize("file", ["missing.csv", "."])
def test_a_missing_file_is_refused(bj, file):
    assert "there is no file" in bj("history import", file).refusal


def test_a_dry_run_does_not_even_create_the_ledger(bj, ledger_path):
    assert bj("history import --dry-run", DATA / "export-0001.csv").out.startswith("Would add 8")
    assert not ledger_path.exists()


def test_a_known_round_whose_time_lost_its_seconds_is_the_same_round(bj, db):
    record([deal("10 10 10 10 8 9", "s s", seats=2)], "al", "bo", at=1_753_408_242)
    al, bo = bj("history export --format json").json
    sql("DELETE FROM hands WHERE seat = 2", "UPDATE rounds SET partial = true")
    done = import_(bj, [hand | {"played_at": "2025-07-25 01:50"} for hand in (al, bo)]).json
    assert (done["hands_added"], done["hands_already_there"]) == (1, 1)
    assert bj("history export --format json").json == [al, bo]
    assert bj("db check").code == 0


def test_a_known_round_with_the_same_cards_and_other_actions_is_refused(bj, db):
    (hit,) = record([deal("10S 10C 6S 6C KH", "h", "vegas")], "al")
    (hand,) = bj("history export --format json").json
    doubled = hand | {"actions": "double", "round_actions": "double", "net": -20}
    assert f"{hit} is already known with other round_actions" in import_(bj, [doubled]).refusal


def test_a_hand_from_1970_makes_the_round_trip(bj):
    record_hands("al", WIN, at=5)
    bj("history export -o old.csv")
    bj("history import old.csv --db other.db")
    assert bj("history export --db other.db --until 1970-02-01").out == bj("history export").out
    assert bj("history export --since 1970-02-01").rows == []


def test_a_round_from_an_older_export_learns_its_shoe_from_a_newer_one(bj, db, new_database):
    bj("play --player al --rounds 1 --cards", WIN[0], answers="s")
    (hand,) = bj("history export --format json").json
    older, other = {key: hand[key] for key in list(hand)[:24]}, new_database()
    assert [import_(bj, [file], "--db", other).code for file in (older, hand, older)] == [0, 0, 0]
    assert bj("history export --format json --db", other).json == [hand]


def test_a_refused_file_is_closed(bj, monkeypatch):
    opened, open_ = [], Path.open
    monkeypatch.setattr(Path, "open", lambda *a, **k: opened.append(open_(*a, **k)) or opened[-1])
    clean = (DATA / "export-0001.csv").read_bytes()
    Path("bad.csv").write_bytes(clean.replace(b",win,", b",loss,"))
    with open_ledger(locate()) as ledger, pytest.raises(Refused) as held:
        import_file(ledger, Path("bad.csv"))
    assert (held.match("outcome"), all(file.closed for file in opened)) == (True, True)
