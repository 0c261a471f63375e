"""A daily that friends keep up: read at a glance, pasted anywhere, under the right name."""

import os
import re
import subprocess
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

from bj.game.challenge.token import read_token

from support import (
    BJ,
    DATA,
    WIN,
    Terminal,
    answers_for,
    deal,
    flat,
    record,
    record_hands,
    released_ledger,
    sql,
    stand,
    token_of,
    unix_only,
)

TODAY, YESTERDAY = (date.today() - timedelta(days) for days in (0, 1))
STANDS = "s " * 20
DAILY = " ".join(answers_for(TODAY, stand))
EARLIER = time.time() - 3600


def scores(bj, code="friday", *more):
    found = bj("challenge results", code, "--format=json", *more).json
    return {row["player"]: row["score"] for row in found}


class TestEnding:
    @pytest.mark.parametrize("columns", [80, 50])
    def test_it_fits_one_screen_with_many_rivals(self, bj, columns):
        bj("challenge add", *(token_of(f"Rival {number}", TODAY) for number in range(9)))
        bj("daily", YESTERDAY, "--player=Ana", answers="s")
        (game := Terminal("daily today --plain", size=(columns, 24))).stand()
        assert "Ana scored" in flat(" ".join(game.screen)).partition("10th of 10.")[0]

    @unix_only
    @pytest.mark.parametrize("flag", ["--plain", "--ascii"])
    @pytest.mark.parametrize("name", ["O'Brien", "a;touch x", '$(touch x) `>x` "!#', "李雷 & 🙂"])
    def test_its_lines_add_the_result_in_a_shell_and_do_nothing_else(self, bj, name, flag):
        out = bj("challenge play --db own.db", name, "--player", name, flag, answers=STANDS).out
        lines = out.splitlines()[-4:]
        assert [line.startswith("bj") for line in lines] == [False, False, False, True]
        assert not re.search(r"""[;&|<>$`'"()!#*?\\]""", "".join(lines))
        assert read_token(lines[-1].removeprefix("bj challenge add ")).name == name
        path = {"PATH": f"{Path(BJ).parent}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["sh"], input="\n".join(lines).encode(), env=os.environ | path)
        assert (list(scores(bj, name)), Path("x").exists()) == ([name], False)


class TestPasting:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
    @pytest.mark.parametrize("dash", ["", "-"])
    def test_a_pipe_is_read(self, bj, encoding, dash):
        token = token_of("Zoë")
        chat = f"Zoë: bj challenge add {token[:63]}\r\n> {token[63:]}\r\n"
        assert "Added Zoë" in bj(f"challenge add {dash}", stdin=chat.encode(encoding)).out

    @pytest.mark.parametrize(("how", "end"), [("", "\r"), ("-", "\r\x04"), ("--plain", "\r\x04")])
    def test_a_terminal_takes_a_long_chat_as_one_answer(self, bj, how, end):
        chat = f"{token_of('al')}\n\n{'blah ' * 900}{token_of('bo')}\nq\n{token_of('cy')}"
        game = Terminal(f"challenge add {how}")
        game.until("and press")
        time.sleep(0.2)  # for `--plain`, whose prompt is a line of its own
        game.send(chat + "\r") if how == "--plain" else game.paste(chat).send(end)
        if how == "--plain":
            game.until(chat[-20:])
            time.sleep(0.2)
            game.send("\x04")
        game.wait()
        assert list(scores(bj)) == ["al", "bo", "cy"]

    def test_it_says_how_to_play_only_what_you_have_not(self, bj):
        assert "yourself: `bj daily`" in bj("challenge add", token_of("bo", TODAY)).out
        bj("daily --player al", answers=DAILY)
        assert "yourself" not in bj("challenge add", token_of("cy", TODAY)).out


class TestWhoYouAre:
    def test_a_terminal_asks_once_and_no_token_changes_it(self, bj, monkeypatch):
        monkeypatch.setenv("LOGNAME", "root")
        game = Terminal("challenge play monday --plain")
        assert game.prompt().endswith("Your name [root]: ")
        assert "Tom scored" in game.type("Tom").stand()
        bj("challenge add", token_of("root", TODAY))
        screen = Terminal("daily today --plain").stand()
        assert ("Who is" in screen, "Tom scored" in screen) == (False, True)
        assert "Tom scored" in bj("challenge play friday", answers=STANDS).out

    def test_it_is_whoever_played_one_last(self, bj):
        for name in ("Tom", "Ana"):
            bj(f"challenge play friday --player {name}", answers="s")
        assert "Playing as Ana." in bj("daily").out

    @pytest.mark.parametrize("line", ["kindof", "drill", "daily", "play --players 1"])
    def test_where_several_play_whoever_was_last_alone_is_offered(self, bj, line):
        record_hands("Dom", WIN, at=EARLIER)
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "Ana", "Ben", at=time.time())
        game = Terminal(line)
        assert game.prompt().endswith("[Dom]: ")
        game.type("q").wait()

    @pytest.mark.parametrize("line", ["kindof", "drill", "daily", "play --players 1"])
    def test_every_game_takes_the_name_that_is_set(self, bj, monkeypatch, line):
        record_hands("Dom", WIN)
        monkeypatch.setenv("BJ_PLAYER", "Eve")
        out = bj(line, answers=[""]).out
        assert ("Eve" in out, "Dom" in out) == (True, False)

    def test_someone_who_sits_down_after_you_have_played_is_asked(self, bj):
        bj("daily --player Dom", answers=DAILY)
        assert "Ana scored" in Terminal("daily today --plain").answer("Ana").stand()

    def test_a_game_of_one_takes_one_name(self):
        assert "type one name" in Terminal("kindof").answer("Ana, Ben", "q").wait()


class TestNamesakes:
    @pytest.fixture(autouse=True)
    def _alex(self, bj):
        bj("challenge play friday --player Alex", answers=STANDS)

    @pytest.mark.parametrize("flags", ["", "--as alex"])
    def test_a_pipe_never_replaces_a_result(self, bj, flags):
        theirs = token_of("alex", at=EARLIER)
        assert "--as NAME" in bj(f"challenge add {flags}", theirs).refusal
        assert scores(bj) == {"Alex": 16.1}
        assert "Added Lex (sent as alex)" in bj("challenge add --as Lex", theirs).out
        assert (scores(bj), bj("db check").code) == ({"Alex": 16.1, "Lex": 100}, 0)

    def test_a_later_attempt_or_one_that_would_lock_you_out_is_told_of(self, bj):
        assert "--as NAME" in bj("challenge add", token_of("alex")).out
        bj("challenge add", token_of("alex", "monday"))
        (move,) = re.findall("bj (history move .*?) NAME", bj("challenge play monday").out)
        bj(move, "Lex", "--yes")
        assert "Round 1 of" in bj("challenge play monday").out

    def test_a_terminal_asks_once(self, bj):
        game = Terminal("challenge add", token_of("alex", at=EARLIER), token_of("ALEX", "monday"))
        assert "Alex is taken" in game.answer("n", "alex", "Lex").wait()
        assert (scores(bj), scores(bj, "monday")) == ({"Alex": 16.1, "Lex": 100}, {"Lex": 100})
        bj("daily", answers=DAILY)
        Terminal("challenge add", token_of("alex", TODAY)).wait()
        assert set(scores(bj, TODAY)) == {"Alex", "Lex"}

    def test_two_results_for_one_challenge_are_each_asked_about(self, bj):
        game = Terminal("challenge add", token_of("alex"), token_of("alex", at=EARLIER))
        game.answer("n", "Lex", "n", "Al").wait()
        assert set(scores(bj)) == {"Alex", "Lex", "Al"}

    def test_the_same_person_may_say_so_and_quitting_drops_nothing_in_silence(self, bj):
        theirs = token_of("alex", "monday")
        assert "leaves 1 token" in Terminal("challenge add", theirs).answer("q").wait()
        Terminal("challenge add", theirs).answer("y").wait()
        assert scores(bj, "monday") == {"Alex": 100}

    def test_your_own_token_is_no_namesakes_and_is_never_refiled(self, bj):
        own = bj("challenge play friday").out
        assert "already in" in Terminal("challenge add", own).wait()
        bj("challenge add --as Ben", own, token_of("benny"))
        assert scores(bj) == {"Alex": 16.1, "Ben": 100}
        assert "one person" in bj("challenge add --as Di", token_of("a"), token_of("b")).refusal


class TestFormerNames:
    def test_they_follow_renames_and_merges_though_someone_sits_down_under_one(self, bj, db):
        bj("challenge add", token_of("ben", "a"))
        record_hands("Mr B", WIN)
        bj("players rename ben Benjamin")
        assert "Added Benjamin (sent as ben)" in bj("challenge add", token_of("ben", "b")).out
        bj("players merge Benjamin --yes", "Mr B")
        bj("challenge add", token_of("BEN", "c"), token_of("Benjamin", "d"))
        assert [row["played"] for row in bj("challenge standings --format json").json] == [4]
        record_hands("ben", WIN), record_hands("cy", WIN)
        bj("challenge add", token_of("ben", "e"))
        assert list(scores(bj, "e")) == ["Mr B"]

    def test_a_name_that_two_senders_have_had_is_not_guessed_at(self, bj):
        bj("challenge add", token_of("al"), token_of("bo"))
        for names in ("al Alice", "bo al"):
            bj(f"players rename {names}")
        assert "al or Alice" in bj("challenge add", token_of("al", "monday")).refusal

    @pytest.mark.parametrize("revision", ["0001", "0003", "0006"])
    def test_each_released_ledger_keeps_them_and_they_go_with_their_player(self, bj, db, revision):
        released_ledger(
            db, revision, DATA / "release-0.3.0/ledger.sql" if revision == "0006" else None
        )
        bj("challenge add --as Benjamin", token_of("ben"))
        assert sql("SELECT value FROM marks WHERE kind = 'former name'") == [("ben",)]
        bj("players delete Benjamin --yes")
        assert sql("SELECT * FROM marks") == []
        assert bj("db check").code == 0


class TestInTurn:
    def test_they_see_nothing_of_each_others_play_and_end_on_one_table(self, bj):
        game = Terminal("challenge play friday --plain --player Maya --player Tom")
        shown = game.play_out("Pass the keyboard to Tom")
        assert [line for line in game.screen if line] == [shown.splitlines()[-1].rstrip()]
        assert not re.search("scored|mistake", shown)
        game.type("").stand()
        assert "1 Maya 16.1 20 1 Tom 16.1 20" in flat(" ".join(game.screen))
        assert game.text.count("bj challenge add") == 2

    def test_nothing_is_shown_while_one_is_still_to_finish(self, bj):
        line = "daily --player Maya --player Tom --player MAYA"
        out = bj(line, answers=f"{DAILY} s").out
        assert ("scored" in out, "--player Maya --player Tom`" in out) == (False, True)
        assert bj(line, answers=DAILY).out.count("bj challenge add") == 2

    def test_someone_who_is_renamed_while_they_wait_plays_under_the_new_name(self, bj):
        record_hands("Tom", WIN)
        game = Terminal("challenge play friday --plain --player Maya --player Tom")
        game.play_out("Pass the keyboard to Tom")
        bj("players rename Tom Thomas")
        game.type("").stand()
        assert set(scores(bj)) == {"Maya", "Thomas"}


def test_a_daily_that_was_left_is_mentioned_the_next_day(bj):
    first, *rest = answers_for(YESTERDAY, stand)
    bj("daily yesterday --player=al", answers=[first])
    assert "`bj daily yesterday` finishes it" in bj("daily", answers=DAILY).out
    assert "Streak: 2 days." in bj("daily yesterday", answers=rest).out
    assert "yesterday" not in bj("daily").out
