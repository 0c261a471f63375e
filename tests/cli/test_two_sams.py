"""Two people with one name stay two people, through tokens, imports, renames and slips."""

from pathlib import Path

import pytest

from support import LOSS, WIN, Terminal, deal, record, record_hands, sql, token_of, waiting_rounds


def sent(bj, home, code, key="s"):
    """The token of a Sam who plays on a ledger of their own."""
    answers = f"{key} " * 3 + "s " * 40
    return bj(f"challenge play {code} --player Sam --db {home}.db", answers=answers).out.split()[-1]


def whose(bj, token):
    return bj("challenge add", token).out.partition(" is already in")[0]


def hands(bj):
    return {row["player"]: row["hands"] for row in bj("players list --format json").json}


def export_of(bj, home, *played, at=1_750_000_000):
    record([deal(*hand, "vegas", bet=100) for hand in played], "Sam", db=f"{home}.db", at=at)
    bj(f"history export --db {home}.db --session last -o {home}.csv")
    return f"{home}.csv"


class TestTokens:
    def test_once_told_apart_each_keeps_their_own_and_nobody_is_asked_again(self, bj, db):
        bj("challenge add", sent(bj, "north", "a"))
        Terminal("challenge add", sent(bj, "south", "a")).answer("n", "").wait()
        later = {sent(bj, "north", "b"): "Sam", sent(bj, "south", "b"): "Sam 2"}
        Terminal("challenge add", *later).wait()
        bj("players rename Sam Samuel"), bj("players rename", "Sam 2", "Sam")
        later = dict(zip(later, ("Samuel", "Sam"), strict=True))
        later |= {sent(bj, "south", "c"): "Sam", sent(bj, "north", "c"): "Samuel"}
        assert bj("challenge add", *later).code == 0
        assert {token: whose(bj, token) for token in later} == later

    def test_a_third_is_asked_about(self, bj):
        bj("challenge add", sent(bj, "north", "a"))
        bj("challenge add --as Sammy", sent(bj, "south", "a"))
        third = sent(bj, "east", "b")
        Terminal("challenge add", third).answer("n", "Sam E").wait()
        assert whose(bj, third) == "Sam E"

    def test_a_pipe_refuses_a_name_in_use_until_it_is_told_and_then_remembers(self, bj):
        bj("challenge add", sent(bj, "north", "a"))
        before, token = hands(bj), sent(bj, "south", "b")
        assert "another Sam: add --yes" in bj("challenge add", token).refusal
        assert hands(bj) == before
        assert "Added Sam " in bj("challenge add --yes", token).out
        assert "Added Sam " in bj("challenge add", sent(bj, "south", "c")).out

    def test_moving_an_attempt_hands_on_no_sender(self, bj):
        record_hands("Sam", WIN)
        bj("challenge add --yes", sent(bj, "north", "a"))
        bj("history move last Sam Ana --yes")
        assert "add --yes" in bj("challenge add", sent(bj, "north", "b")).refusal

    def test_a_merge_keeps_the_identifiers_of_both(self, bj):
        bj("challenge add --as North", sent(bj, "north", "a"))
        bj("challenge add --as South", sent(bj, "south", "b"))
        bj("players merge South North --yes")
        Terminal("challenge add", sent(bj, "north", "c"), sent(bj, "south", "d")).wait()
        assert list(hands(bj)) == ["North"]

    def test_a_friend_from_the_table_is_asked_about_once(self, bj):
        record_hands("Sam", WIN)
        Terminal("challenge add", sent(bj, "north", "a")).answer("y").wait()
        Terminal("challenge add", sent(bj, "north", "b")).wait()
        assert list(hands(bj)) == ["Sam"]

    def test_filing_a_stored_attempt_elsewhere_takes_a_backup(self, bj):
        bj("challenge add", token := token_of("Sam"))
        backup = bj("challenge add --as Sammy", token).out.partition("backup is ")[2].split()[0]
        assert (sql("SELECT name FROM players", db=backup), whose(bj, token)) == (
            [("Sam",)],
            "Sammy",
        )

    @pytest.mark.parametrize(
        "step", ["db.transfer.merge.StagedHands.merge", "cli.importing.tokens.load_scorecards"]
    )
    def test_ctrl_c_leaves_nothing_stored_that_was_not_said(self, bj, monkeypatch, step):
        def interrupt(*_):
            raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(f"bj.{step}", interrupt)
            ran = bj("challenge add", token_of("a"), token_of("b"))
        assert (ran.code, ran.out.count("Added")) == (130, len(hands(bj)))


class TestImports:
    @pytest.fixture(autouse=True)
    def _our_sam(self, db):
        record([deal(*WIN, "vegas")], "Sam", at=1_700_000_000)

    def test_a_pipe_refuses_a_name_in_use_and_a_later_terminal_still_asks(self, bj):
        refusal = bj("history import", export_of(bj, "north", LOSS)).refusal
        assert "its Sam may not be this ledger's Sam: add --yes" in refusal
        assert hands(bj) == {"Sam": 1}
        later = export_of(bj, "north", WIN, at=1_760_000_000)
        Terminal("history import", later).answer("n", "").wait()
        assert hands(bj) == {"Sam": 1, "Sam 2": 1}

    def test_a_refusal_names_everyone_whom_yes_would_cover(self, bj):
        record_hands("Bo", WIN)
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "Sam", "Bo", db="north.db")
        export = bj("history export --db north.db").out.encode()
        assert "its Sam and Bo may not be" in bj("history import -", stdin=export).refusal

    def test_yes_is_remembered_until_a_move_shows_that_it_was_wrong(self, bj):
        said = bj("history import --yes", export_of(bj, "north", LOSS, LOSS)).out
        assert "Sam's record grew by 2 hands; chips 1,010 before, 810 after." in said
        later = export_of(bj, "north", WIN, at=1_760_000_000)
        assert bj("history import --format json", later).json["grew"] == [
            {"player": "Sam", "hands": 1, "answers": 0, "chips_before": 810, "chips_after": 910}
        ]
        assert "backup" in bj("history move last Sam Sammy --yes").out
        latest = export_of(bj, "north", WIN, at=1_770_000_000)
        assert "add --yes" in bj("history import", latest).refusal
        assert (hands(bj), bj("db check").code) == ({"Sam": 3, "Sammy": 1}, 0)

    def test_a_file_without_ids_goes_by_name_and_confirms_nothing(self, bj):
        export_of(bj, "north", LOSS)
        with_ids = bj("history export --db north.db").out
        without = with_ids.replace(bj("history export --db north.db").rows[0]["player_id"], "")
        for export in (without, with_ids):  # of which the second brings nothing new
            assert bj("history import -", stdin=export.encode()).code == 0
        export_of(bj, "north", WIN, at=1_760_000_000)
        everything = bj("history export --db north.db").out.encode()
        assert "add --yes" in bj("history import -", stdin=everything).refusal
        assert hands(bj) == {"Sam": 2}

    @pytest.mark.parametrize("has_played_at_home", [False, True])
    def test_moving_a_sitting_hands_on_no_id(self, bj, has_played_at_home):
        record_hands("Dom", WIN)  # it was really Ana
        if has_played_at_home:
            record_hands("Dom", LOSS, db="dom.db", at=1_600_000_000)
        export = bj("history export --player Dom").out.encode()
        bj("history import - --yes --db dom.db", stdin=export)
        bj("history move last Dom Ana --yes")
        record_hands("Dom", LOSS, LOSS, db="dom.db", at=1_760_000_000)
        bj("history import -", stdin=bj("history export --db dom.db").out.encode())
        assert hands(bj) == {"Ana": 1, "Dom": 2 + has_played_at_home, "Sam": 1}

    @pytest.mark.parametrize(
        ("answers", "result"), [(["y"], {"Sam": 3}), (["n", ""], {"Sam": 1, "Sam 2": 2})]
    )
    def test_a_terminal_asks_and_remembers(self, bj, answers, result):
        Terminal("history import", export_of(bj, "north", LOSS)).answer(*answers).wait()
        Terminal("history import", export_of(bj, "north", WIN, at=1_760_000_000)).wait()
        assert hands(bj) == result

    def test_ones_own_export_needs_no_question_even_after_a_rename_or_a_move(self, bj):
        record_hands("Sam", WIN, WIN)
        bj("history export -o own.csv")
        for change in ("history move last Sam Ana --yes", "players rename Sam Samuel"):
            bj(change)
            assert "Added 0 hands" in Terminal("history import own.csv").wait()
        assert hands(bj) == {"Ana": 2, "Samuel": 1}

    def test_a_rename_makes_way_for_a_namesake(self, bj):
        bj("players rename Sam Samuel")
        bj("history import", export_of(bj, "north", LOSS))
        assert hands(bj) == {"Sam": 1, "Samuel": 1}

    def test_an_id_finds_its_player_after_a_rename_at_either_end(self, bj):
        bj("players rename Sam Ours")
        bj("history import", export_of(bj, "north", LOSS))
        bj("players rename Sam Theirs")
        export_of(bj, "north", WIN, at=1_760_000_000)
        bj("players rename Sam Ours --db north.db")
        bj("history export --db north.db --session last -o later.csv")
        Terminal("history import later.csv").wait()
        assert hands(bj) == {"Ours": 1, "Theirs": 2}

    def test_a_pipe_replaces_no_result_by_a_name_alone(self, bj):
        sent(bj, "north", "a", key="h")
        bj("challenge play a --player Sam", answers="s " * 20)
        before = bj("challenge results a --format json").json
        bj("history export --db north.db -o north.csv")
        assert "add --yes" in bj("history import north.csv").refusal
        assert bj("challenge results a --format json").json == before
        Terminal("history import north.csv").answer("n", "").wait()
        assert len(bj("challenge results a --format json").json) == 2

    def test_a_name_that_someone_merely_used_to_have_makes_a_new_player(self, bj):
        bj("players rename Sam Ours")
        sent(bj, "east", "a", key="h")
        bj("challenge add --as Sammy", sent(bj, "north", "a"))
        for home in ("north", "east"):
            bj("history import -", stdin=bj(f"history export --db {home}.db").out.encode())
        results = bj("challenge results a --format json").json
        assert sorted(row["player"] for row in results) == ["Sam", "Sammy"]

    def test_practice_follows_the_hands_that_showed_who_it_is(self, bj):
        bj("challenge add --as Sammy", sent(bj, "north", "a"))
        bj("drill --player Sam --rounds 1 --db north.db", answers="s s s")
        for kind in ("", "--practice"):
            bj("history import -", stdin=bj(f"history export --db north.db {kind}").out.encode())
        assert {row["player"] for row in bj("history export --practice").rows} == {"Sammy"}

    def test_a_curly_quote_makes_no_second_player(self, bj):
        record_hands("O'Hara", WIN)
        record_hands("O\u2019Hara", WIN, db="phone.db")
        bj("history import - --yes", stdin=bj("history export --db phone.db").out.encode())
        assert hands(bj) == {"O'Hara": 2, "Sam": 1}
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "O\u2019Hara", "O'Hara", db="two.db")
        bj("history import - --yes", stdin=bj("history export --db two.db").out.encode())
        assert hands(bj) == {"O'Hara": 3, "O\u2019Hara": 1, "Sam": 1}

    def test_practice_is_asked_about_too(self, bj):
        bj("drill --player Sam --rounds 1 --db north.db", answers="s s s")
        bj("history export --practice --db north.db -o drills.csv")
        Terminal("history import drills.csv").answer("n", "Sammy").wait()
        assert {row["player"] for row in bj("history export --practice").rows} == {"Sammy"}


class TestMove:
    @pytest.fixture(autouse=True)
    def _two_seats(self, db):
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "Sam", "Bo")

    def test_it_moves_one_seat_only(self, bj):
        assert bj("history move last sam Ana", answers="y").code == 0
        assert (hands(bj), bj("db check").code) == ({"Ana": 1, "Bo": 1}, 0)

    @pytest.mark.parametrize(
        ("names", "cause"),
        [
            ("Sam Bo", "two seats"),
            ("Sam SAM", "both names"),
            ("Cy Di", "no hand"),
            ("Sam Di", "--yes"),
        ],
    )
    def test_a_refusal_changes_nothing(self, bj, names, cause):
        record_hands("Cy", WIN, at=1)
        assert cause in bj(f"history move last {names}").refusal
        assert hands(bj) == {"Bo": 1, "Cy": 1, "Sam": 1}


@pytest.mark.parametrize("dealt", ["", "--seed 3"], ids=["random", "seeded"])
def test_nobody_is_deleted_from_a_round_in_which_anothers_bet_waits(bj, db, dealt):
    bj(f"play --rules vegas --player Ana --player x {dealt}", answers="900 900")
    assert waiting_rounds()
    assert "Ana has a bet in an unfinished round" in bj("players delete x --yes").refusal
    bj("play --resume", answers="n n s s")
    assert bj("players delete x --yes").code == 0
    assert [hand["outcome"] != "abandoned" for hand in bj("history export").rows] == [True]


def test_a_merge_takes_a_backup_first(bj):
    record_hands("ali", WIN), record_hands("alice", WIN)
    backup = bj("players merge ali alice --yes").out.split()[-1]
    assert (Path(backup).exists(), len(sql("SELECT * FROM players", db=backup))) == (True, 2)
