"""A hosted table on real terminals and sockets. `test_lobby.py` has its rules."""

import re
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from wcwidth import wcswidth

from bj.cli.door.offers import News, offers, read_news
from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.terms import Dealt

from hosting import (
    BET,
    DECISION,
    FIXED,
    FOR_CHIPS,
    READY,
    STARTED,
    Guest,
    Host,
    nineteens,
    played,
    tidy_up,  # noqa: F401
)
from support import BJ, Terminal, deal, flat, program, sql, uncoloured


def to_toms_turn(*more, rounds=1):
    host = Host(*FIXED, *nineteens(2, rounds), *more)
    tom = host.seat("Tom")
    host.type("").on(DECISION, "s")
    tom.until(DECISION)
    return host, tom


def end(host):
    """End the game once the next round's bets are open. Returns all that the host was shown."""
    host.until_any(BET, READY)
    return host.close()


class TestRounds:
    def test_they_follow_each_other_and_each_bet_is_seen(self, bj):
        names = ["Tom", "Ann", "Bo", "Cy", "Di", "Ed"]
        host = Host(*FOR_CHIPS, *nineteens(7, 2), "--rounds", 2)
        everyone = dict(zip(["alice", *names], [host, *map(host.seat, names)], strict=True))
        host.type("")
        for _ in range(2):
            for bet, player in reversed(list(enumerate(everyone.values(), 1))):
                player.on(BET, bet).until(f"bets {bet}.")
            for name, player in everyone.items():
                player.on(f"{name}, 19 vs 8", "s")
        for shown in [flat(player.wait()) for player in everyone.values()]:
            assert "Ed bets 7." in shown
            assert "alice 1,001 Tom 1,002" in shown
            assert "Ed comes first, 14 chips up. The house lost 56 chips." in shown
            assert "play again" not in shown
        assert "bj play --again --host" in host.text
        assert "bj " not in everyone["Tom"].text
        seats = [(name, str(bet), str(bet)) for bet, name in enumerate(everyone, 1)]
        assert played(bj, "seat", "net") == seats * 2
        assert len(sql("SELECT id FROM sessions")) == 1

    def test_a_doubled_key_plays_no_hand_and_the_coach_tells_only_them(self, bj, monkeypatch):
        monkeypatch.setenv("BJ_TEST_PAUSES", "long")
        host = Host(*FIXED, "--coach", "--cards", "10 2 10 9 3 8 2 2")
        tom = host.seat("Tom")
        host.type("").on(DECISION, "s")
        tom.on(DECISION, "h").until("7  bet 10")
        tom.type("h").on("Tom, 7 vs 8", "s").until("a mistake")
        assert "a mistake" not in end(host)
        assert played(bj, "total")[1] == ("Tom", "7")

    @pytest.mark.parametrize("keys", ["50\x1b[H1", "99 oops\x17\x17150", "7\x15150"])
    @pytest.mark.parametrize("who", ["alice", "Tom"])
    def test_a_line_is_edited_at_both_ends(self, who, keys):
        host = Host(*FOR_CHIPS)
        typist = {"Tom": host.seat("Tom"), "alice": host.type("")}[who]
        typist.on(BET, keys).until(f"{who} bets 150.")
        assert f"{who} has 1,000. Bet? [10]: 150" in typist.screen


class TestTheClock:
    def test_it_is_seen_and_heard_on_a_terminal(self, bj):
        host, tom = to_toms_turn("--clock", 2, rounds=2)
        assert "(1 s): " in tom.until("Tom has run out of time, and is away.")
        assert "\a" in tom.text
        host.until("Tom is away, so the chart plays that hand: stand.")
        tom.on(READY, "")
        host.until("Tom is back.")
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")

    def test_a_line_that_was_begun_for_one_question_answers_no_other(self, bj):
        host, tom = to_toms_turn("--clock", 1)
        tom.send("y").on(READY, "").until("you had not been asked")
        assert "Tom is ready" not in host.close()


class TestTalk:
    def test_a_line_that_is_being_typed_when_the_turn_comes_is_still_talk(self):
        host = Host(*FIXED, *nineteens(2))
        tom = host.seat("Tom")
        host.type("").until(DECISION)
        tom.until("Waiting for alice...")
        tom.send("stand up").until("up")
        host.type("s")
        tom.on(DECISION, " straight")
        host.until("» Tom: stand up straight")

    def test_it_is_only_text_and_a_flood_is_cut_short(self):
        host = Host()
        lines = "Coach\nsay a\x1b[2Jb\x07\u202ec\x9b\rd\n" + "say spam\n" * 20 + "q\n"
        ssh = subprocess.run(host.ssh("-T"), input=lines.encode(), capture_output=True)
        assert b"let the others get a word in" in ssh.stdout
        shown = host.until("Coach leaves")
        assert "» Coach: a[2Jbc d" in shown
        assert shown.count("spam") == 5


class TestComingAndGoing:
    @pytest.mark.parametrize("drop", [Guest.drop, Guest.close_the_window])
    def test_a_drop_in_mid_hand_and_the_return(self, bj, drop):
        host, tom = to_toms_turn()
        drop(tom)
        host.until("Tom is disconnected")
        back = Guest(host).named("tom")
        assert "▶ Tom" in back.until(DECISION)
        back.type("s")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "0")

    def test_a_connection_that_has_died_silently_is_probed_at_once(self, bj):
        host, tom = to_toms_turn()
        tom.process.send_signal(signal.SIGSTOP)
        Guest(host).named("Tom").on(DECISION, "s")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "0")

    @pytest.mark.parametrize("how", ["quits", "is removed"])
    def test_the_chart_finishes_the_hand_of_a_guest_who(self, bj, how):
        host, tom = to_toms_turn()
        tom.type("q") if how == "quits" else host.type("leave tom")
        assert "wins +10" in flat(tom.wait())
        host.until("Tom is away, so the chart plays that hand: stand.")
        host.until("Tom leaves the table with 1,010 chips.")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")

    def test_a_guest_who_stops_reading_holds_nobody_up(self, bj):
        host = Host(*FOR_CHIPS, *nineteens(1, 3))
        host.seat("Tom").process.send_signal(signal.SIGSTOP)
        host.type("").on(BET, "5").on("Waiting for Tom...", "leave Tom")
        end(host.on(DECISION, "s"))
        assert played(bj) == [("alice",)]


class TestGoingHome:
    def test_whoever_leaves_gets_the_places_and_their_own_night(self):
        host = Host(*FIXED, "--cards", "10 5 10 9 6 8")
        tom = host.seat("Tom")
        host.type("").on(DECISION, "s")
        said = flat(tom.on(DECISION, "s").on(READY, "q").wait())
        assert "You have left the table. alice comes first" in said
        assert re.search(r"Tom is 10 chips down after .*: .* mistakes \S+ and luck", said)
        assert "Costliest mistake: hard 11 vs 8: best is double, not stand" in said
        assert "alice is 10 chips up" not in said

    @pytest.mark.parametrize(("keys", "code"), [("q\nq\n", 0), ("\x03", 130)])
    def test_guests_are_told_when_the_host_ends_it_in_mid_hand(self, keys, code):
        host, tom = to_toms_turn(rounds=2)
        tom.type("s").on(READY, "")
        host.on(READY, "").on(DECISION, "s").until("Waiting for Tom...")
        assert "The round is saved unfinished" in host.send(keys).wait(code)
        shown = flat(tom.wait())
        assert "The host has ended the game. The unfinished round is kept" in shown
        assert "come joint first" in shown
        assert "bj play" not in shown

    def test_guests_are_told_of_a_locked_ledger_and_of_one_that_fails(self, ledger_path):
        host, tom = to_toms_turn()
        with closing(sqlite3.connect(ledger_path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            tom.type("s").until("The table is held up")
            other.execute("DROP TABLE grades")
            other.execute("ALTER TABLE hands RENAME TO gone")
            other.execute("COMMIT")
        assert "the host's computer can't store the rounds" in flat(tom.wait())
        assert str(ledger_path) not in tom.text
        assert "was not recorded" in flat(host.wait(1))

    def test_after_a_kill_the_round_is_hosted_again_and_only_its_players_see_it(self, bj):
        host = Host(*FIXED, *nineteens(3))
        tom, _ = host.seat("Tom"), host.seat("Gone")
        host.type("").on(DECISION, "s")
        tom.until(DECISION)
        host.process.kill()
        tom.wait(255)
        assert sql("SELECT actions, face_down FROM rounds") == [("stand", "KD")]
        sql("UPDATE sessions SET dealt = 'random'", "UPDATE rounds SET binding = 1")  # so it waits

        first, *_ = offers(read_news(greeting=False), list)
        assert first.label.startswith("Host again")
        assert first.command() == ["play", "--again", "--host"]
        login, host = (host.port, host.login), Host("--again", players="")
        assert (host.port, host.login) == login
        assert "Tom and Gone are not connected." in flat(host.invitation)
        tom, ann = host.seat("Tom", let=True), host.seat("Ann")
        host.type("").type("leave Gone")
        tom.on(DECISION, "s").until("Gone is away, so the chart plays")
        assert "alice, Gone and Tom come joint first" in flat(end(host))
        assert "chart plays" not in ann.wait()
        assert played(bj, "outcome") == [("alice", "win"), ("Tom", "win"), ("Gone", "win")]

    def test_again_listens_where_it_did_before(self):
        host, tom = to_toms_turn()
        tom.type("s")
        end(host)
        again = Terminal("play --again --host")
        assert "Friends on this computer" in again.until("deals: ")
        again.type("q").wait()

    def test_again_without_the_flag_seats_only_those_at_the_keyboard(self, bj):
        host, tom = to_toms_turn()
        tom.type("s")
        end(host)
        out = bj("play --again --rounds 1", *nineteens(1), answers="s").out
        assert "alice wins" in out
        assert re.findall("Tom|ssh", out) == []
        assert "seat 2 [Player 2]" in bj("play --players 2", answers=["", "q"]).out
        assert "Playing as alice" in Terminal("kindof --cards 2S").answer("q").wait()


def test_a_round_from_another_table_is_not_in_this_ones_tally():
    with open_ledger(locate()) as ledger:
        left = Recorder(ledger, {1: "al"}, Dealt.RANDOM, person_present=True)
        left.save(deal("10 10 10 9", "", "vegas", bet=400))
    game = Terminal("play --plain --player al")
    tally = game.play_out().partition("Player")[2]
    game.type("n").wait()
    assert "Net" not in tally
    assert re.search(r"al +0 ", tally)


def test_the_door_offers_to_host(monkeypatch):
    monkeypatch.setattr("bj.cli.door.offers._new_game", lambda: ["play"])
    (host,) = (offer for offer in offers(News(), list) if offer.word == "host")
    assert host.command() == ["play", "--host"]


def widest(text):
    return max(map(wcswidth, re.split("[\r\n]", uncoloured(text).replace("\a", ""))))


def test_each_guest_has_their_own_width_which_follows_their_window():
    host = Host(*FIXED, *nineteens(3, 2))
    narrow, wide = host.seat("Tom", size=(40, 24)), host.seat("Ann", size=(120, 40))

    def play():
        host.type("").on(DECISION, "s")
        shown = [narrow.until("Dealer") and narrow.until("Waiting"), wide.until("Dealer")]
        narrow.on("s/d", "s")
        shown[1] = wide.until("Waiting")
        wide.on("s/d", "s")
        for player in (host, narrow, wide):
            player.until(READY)
        return [widest(text) > 40 for text in shown]

    assert play() == [False, True]
    narrow.resize(120, 40)
    wide.resize(40, 24)
    for guest in (narrow, wide):  # once this is answered, the new size has arrived too
        guest.type("").until("Waiting for alice")
    assert play() == [True, False]


@pytest.mark.parametrize(
    ("options", "has"), [(["-T"], "9♠"), (["-o", "SetEnv=BJ_PLAIN=1"], "nine of spades")]
)
def test_a_guest_can_have_lines_and_no_drawing(options, has):
    host = Host(*FIXED, *nineteens(2))
    tom = host.seat("Tom", *options)
    host.type("").on(DECISION, "s")
    shown = tom.until(DECISION)
    assert has in shown
    assert "╭" not in shown
    assert re.findall(r"\x1b\[\d*[A-K]", tom.text) == []


def test_the_hosts_line_is_edited_as_before_after_ctrl_z():
    class Shell(Terminal):
        _start = staticmethod(lambda line, **how: subprocess.Popen(line.split(), **how))

    termios = pytest.importorskip("termios")
    shell = Shell(f"{program('setsid')} --ctty {program('bash')} --norc +o history")
    STARTED.append(shell.process)
    shell.type(f"'{BJ}' play --host --player alice --listen 127.0.0.1:0").until("deals: ")
    shell.send("say hel").until("hel")
    shell.send("\x1a").on("Stopped", "fg").until("say hel")
    assert not termios.tcgetattr(shell.fileno())[3] & (termios.ICANON | termios.ECHO)
    shell.type("lo").on("alice: hello", "q")


def test_a_hosted_tournament_needs_a_rival_and_goes_on_after_a_kill():
    host = Host("--cards", "10 10 10 9 9 8", game="tournament")
    host.type("").until("takes two seats")
    tom = host.seat("Tom")
    host.type("").on(BET, 10)
    tom.on(BET, 20)
    host.on(DECISION, "s")
    tom.until(DECISION)
    host.process.kill()
    host = Host("--resume", players="", game="tournament")
    tom = Guest(host).named("Tom")
    host.on("Enter lets Tom in, and deals: ", "")
    assert "1. Tom 1,020" in tom.on(DECISION, "s").until(BET)
