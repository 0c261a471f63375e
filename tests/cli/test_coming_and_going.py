"""People join, leave, sit out, and come back tomorrow."""

import re
import signal
import time

import pytest

from support import LOSS, WIN, Terminal, flat, on_a_terminal, record_hands, sql

TWO = "play --player al --player bo"
FOR_TWO, FOR_THREE = "10 10 10 10 8 9", "10 10 10 K K 8 9 9"


def seating(bj, *more):
    rows = bj("history export", *more).rows
    return [f"{row['round']}:{row['seat']}:{row['player']}" for row in rows]


def test_the_sitting_and_its_tally_go_on_and_it_is_an_ordinary_record(bj, db, new_database):
    answers = ["s", "s", "join cy", "leave AL", "y", "s", "s", "Join Dee Dee", "y", "s"]
    cards = f"{FOR_TWO} / {FOR_TWO} / {FOR_THREE}"
    out = bj(f"{TWO} --rules vegas --bet 10 --coach --cards", cards, answers=answers).out
    assert "al leaves the table with 1,010 chips.\nplay again?(y/n): y" in out
    tally = out.split("--- Round 3")[0].split("Chips\n")[-1].splitlines()[1:5]
    assert [(line.split()[0], line.split()[-1]) for line in tally] == [
        *(("al", "1,010"), ("bo", "1,000"), ("cy", "990"), ("House", "-"))
    ]
    assert "Coach: al got 1 of 1 decision right" in out
    assert bj("play --resume", answers="s s").code == 0
    assert seating(bj) == "1:1:al,1:2:bo,2:2:bo,2:3:cy,3:1:Dee Dee,3:2:bo,3:3:cy".split(",")
    assert len({row["session_id"] for row in bj("history export").rows}) == 1
    assert "Dee Dee wins" in bj("history show last").out
    other = new_database()
    bj("history import - --db", other, stdin=bj("history export").out.encode())
    assert bj("history export --db", other).out == bj("history export").out
    assert bj("db check").code == bj("db check --db", other).code == 0


def test_someone_who_comes_back_has_their_line_and_their_stack(bj):
    answers = ["s", "s", "leave al", "join al", "y", "s", "s", "n"]
    out = bj(f"{TWO} --rules vegas --bet 10 --cards", f"{FOR_TWO} / {FOR_TWO}", answers=answers).out
    assert [
        line.split()[-1] for line in out.splitlines() if line.startswith("al      ") and "%" in line
    ] == ["1,010", "1,020"]


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("join dee", "All 3 seats are taken"),
        ("join BO", "Bo is already at the table"),
        ("leave dee", "Nobody called 'dee' is at the table: name al, bo or cy"),
        ("leave", "Say who"),
        ("join House", "reserved"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_and_asked_again(bj, typed, refusal):
    ran = bj(f"{TWO} --player cy --cards", FOR_THREE, answers=["s", "s", "s", typed, "n"])
    assert (refusal.lower() in ran.out.lower(), ran.out.count("play again?"), ran.code) == (
        True,
        2,
        0,
    )


def test_the_last_to_leave_ends_the_game(bj):
    out = bj("play --player al --cards", WIN[0], answers=["s", "leave al", "y"]).out
    assert ("al leaves the table." in out, "Round 2" in out) == (True, False)


def test_a_bet_of_nothing_sits_out_unless_a_script_sits_alone(bj):
    game = (f"{TWO} --plain --rules vegas --cards", f"{WIN[0]} / {WIN[0]}")
    Terminal(*game).answer(*"0 0 y 0 5 s n".split()).wait()
    assert seating(bj) == ["1:2:bo"]
    assert (
        "A bet is a whole number from 1 to 1,000, not '0'."
        in bj("play --player al --rules vegas", answers="0").out
    )


def test_quitting_a_table_of_several_tells_of_leave():
    assert "leave NAME" in on_a_terminal(f"{TWO} --rules vegas", typed="q")
    assert "leave NAME" not in on_a_terminal("play --player al --rules vegas", typed="q")


class TestAgain:
    def test_it_brings_back_the_people_the_table_and_the_fixed_bet(self, bj, db):
        assert "no earlier game" in bj("play --again").refusal
        bj(f"{TWO} --bet 25 --rules", "2d h17", "--cards", FOR_TWO, answers="s s n")
        bj("kindof --player cy", answers="n n n")
        out = bj("play --again --cards", FOR_TWO, answers="s s n").out
        first, again = (bj("history export --game blackjack").rows[place] for place in (1, 3))
        assert [again[key] for key in ("player", "rules", "bet")] == ["bo", first["rules"], "25"]
        assert out.startswith("2d h17:")

    def test_it_brings_back_no_challenge(self, bj):
        record_hands("al", WIN)
        bj("challenge play friday --player cy", answers="s")
        assert "Welcome back, al!" in bj("play --again").out

    def test_a_bet_that_was_chosen_is_only_the_default(self, bj):
        bj(f"{TWO} --rules vegas --cards", FOR_TWO, answers="30 40 s s n")
        assert "Bet? [30]: 5\nbo has 1,000. Bet? [40]" in bj("play --again", answers="5").out

    @pytest.mark.parametrize(
        ("flags", "hands"),
        [
            ("--player cy", [("cy", "25")]),
            ("--players 1 --bet 7", [("al", "7")]),
            ("--rules classic", [("al", ""), ("bo", "")]),
        ],
    )
    def test_other_flags_override_it(self, bj, flags, hands):
        bj(f"{TWO} --rules vegas --bet 25 --cards", FOR_TWO, answers="s s n")
        bj(f"play --again {flags} --cards", FOR_TWO)
        assert [(row["player"], row["bet"]) for row in bj("history export").rows[2:]] == hands

    def test_after_ctrl_c_it_finishes_the_round_with_its_tally_and_asks_to_go_on(self, bj):
        game = Terminal(f"{TWO} --plain --rules vegas --bet 1")
        while "play again?" in game.prompt():
            game.type("y")
        time.sleep(0.2)  # readline is deaf for an instant after it has shown a prompt
        game.process.send_signal(signal.SIGINT)
        assert "`bj play --again` deals you back into it" in game.wait(130)
        game = Terminal("play --again --plain")
        shown = game.play_out()
        assert ("Unfinished since" in shown, "Round 1" in shown, "\nHouse " in shown) == (
            True,
            False,
            True,
        )
        assert " first" in game.type("n").wait()
        assert "abandoned" not in {row["outcome"] for row in bj("history export").rows}

    def test_within_a_night_the_tally_goes_on_and_one_screen_has_one_total(self, bj):
        three = f"{TWO} --player cy --rules vegas --bet 10 --cards"
        bj(three, f"{FOR_THREE} / {FOR_TWO}", answers=[*"sss", "leave cy", *"yssn"])
        screen = flat(Terminal("play --again --plain --cards", FOR_TWO).answer(*"ssn").wait())
        assert re.findall(r"al (?:\S+ ){4,6}([+-]\d+)", screen.partition("To send")[0]) == ["+30"]
        assert ("cy 0 0.00% 0 0.00% 1 100.00% 0" in screen, "whole night" in screen) == (
            True,
            False,
        )
        piped = flat(bj("play --again --cards", FOR_TWO, answers="s s n").out)
        assert "al 1 100.00% 0 0.00% 0 0.00% +10" in piped

    def test_a_new_game_says_that_its_summary_is_of_the_whole_night(self, bj):
        bj(f"{TWO} --cards", FOR_TWO, answers="s s n")
        assert "whole night" in Terminal(f"{TWO} --plain --cards", FOR_TWO).answer(*"ssn").wait()

    @pytest.mark.parametrize(
        ("joining", "days", "back"),
        [([], 1, "al bo cy"), ([], 0, "al bo"), (["join di"], 1, "al bo di")],
    )
    def test_a_later_night_brings_everyone_back_if_they_fit(self, bj, joining, days, back):
        cards = f"{FOR_THREE} / {FOR_THREE if joining else FOR_TWO}"
        answers = [*"sss", "leave cy", *joining, *"yss", *"s" * len(joining), "n"]
        bj(f"{TWO} --player cy --cards", cards, answers=answers)
        sql(
            *(
                f"UPDATE {table} SET played_at = played_at - {days * 86_400}"
                for table in ("rounds", "hands")
            )
        )
        screen = on_a_terminal("play --again --rules vegas", typed="q")
        assert re.findall(r"Welcome back, (\w+)", screen) == back.split()
        assert "cy!" not in bj("play --again").out


class TestNames:
    @pytest.fixture(autouse=True)
    def _carla(self):
        record_hands("Carla", LOSS)

    @pytest.mark.parametrize(("answer", "welcome"), [("y", "back, Carla!"), ("n", "Calra! You")])
    def test_a_near_miss_is_caught_before_the_deal(self, answer, welcome):
        screen = flat(Terminal("play --rules vegas").answer("1", "Calra", answer, "q").wait())
        assert (
            "Did you mean Carla? y plays as Carla, and n as Calra, who is new (y/n): "
            f"{answer} Welcome{',' * (answer == 'n')} {welcome}" in screen
        )

    def test_it_is_caught_on_joining_too_but_not_beside_its_owner(self):
        game = Terminal("play --plain --player bo --cards", WIN[0])
        screen = game.answer("s", "join Calra", "y", "join Carly", "n").wait()
        assert (screen.count("Did you mean"), "Carly takes seat 3" in screen) == (1, True)

    @pytest.mark.parametrize("command", ["kindof --targets 22", "drill"])
    def test_a_login_name_that_the_ledger_does_not_know_is_not_assumed(self, monkeypatch, command):
        monkeypatch.setenv("LOGNAME", "root")
        screen = Terminal(command).answer("q").wait()
        assert ("Playing as Carla." in screen, "root" in screen) == (True, False)
