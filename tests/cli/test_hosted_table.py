"""A night at a hosted table: guests play, come, go and drop, and nobody holds it up."""

import re
import signal
import sqlite3
import subprocess
import time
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
from support import BJ, WIN, Terminal, deal, flat, program, record_hands, sql, uncoloured


def to_toms_turn(*more, rounds=1):
    host = Host(*FIXED, *nineteens(2, rounds), *more)
    tom = host.seat("Tom")
    host.type("").on(DECISION, "s")
    tom.until(DECISION)
    return host, tom


def end(host):
    """End the game once the next round's bets are open. Returns all that the host was shown."""
    host.until_any(BET, READY)
    return host.type("q").wait()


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

    def test_without_chips_enter_says_ready_and_the_tally_stays(self, bj):
        host = Host(*nineteens(2, 2))
        tom = host.seat("Tom")
        host.type("").on("(h/s)", "s")
        assert "Win %" in tom.on("(h/s)", "s").until(READY)
        host.on(READY, "n")
        tom.on("alice sits this round out.", "").until("(h/s)")
        host.type("q").wait()
        assert [name for (name,) in played(bj)] == ["alice", "Tom", "Tom"]

    def test_a_host_without_a_seat_watches_and_an_empty_table_waits(self, bj):
        host = Host(*FOR_CHIPS, *nineteens(1), "--rounds", 1, players="--players 0").type("")
        host.seat("Tom").on(BET, 5).on(DECISION, "s").wait()
        assert "wins +5" in host.wait()
        assert played(bj) == [("Tom",)]
        assert "How many" not in Host("--again", players="").invitation

    def test_a_bet_leaves_with_its_owner_and_so_does_its_clock(self):
        host = Host(*FOR_CHIPS, "--clock", 2)
        tom, ann = host.seat("Tom"), host.seat("Ann")
        host.type("")
        tom.on(BET, 500).on("Tom bets 500.", "q").wait()
        ann.on("Tom leaves", "leave me alone").until("A bet is a whole number")
        time.sleep(2.3)
        host.seat("Tom").until(BET)
        assert "out of time" not in host.type("join Mary Ann").until("Mary Ann takes seat")

    def test_nobody_is_offered_insurance_before_the_deal_is_shown(self):
        host = Host(*FIXED, "--computers", 1, "--cards", "10 10 5 9 9 A", players="--players 0")
        tom = host.seat("Tom")
        host.type("")
        assert "Dealer" in tom.until("insurance for 5?")

    def test_an_offer_goes_to_everyone_at_once(self, bj):
        host = Host(*FIXED, "--cards", "10 10 K 9 9 A")
        tom = host.seat("Tom")
        host.type("").until("insurance for 5?")
        tom.on("insurance for 5?", "y").until("Waiting for alice")
        end(host.type("n"))
        assert played(bj, "net") == [("alice", "-10"), ("Tom", "0")]

    def test_a_rebuy_holds_nobody_up_and_only_a_yes_takes_it(self, bj):
        host = Host(*FIXED, "--chips", 10, "--cards", "10 10 10 10 7 9 / 10 10 10 9")
        tom = host.seat("Tom")
        host.type("").on("(h/s", "s")
        tom.on("(h/s", "s").on("Tom has 0. Rebuy 10? (y/n): ", "n").on("Tom is watching.", "")
        tom.until("Type y or n")
        host.on(READY, "").on("(h/s", "s").until(READY)
        assert "buys in" not in host.text
        tom.type("y").until(READY)
        assert "Tom buys in again." in host.type("q").wait()

    def test_a_guest_answers_only_for_their_own_seat_and_advice_is_private(self, bj):
        host = Host(*FIXED, *nineteens(2))
        tom = host.seat("Tom")
        host.type("").until(DECISION)
        tom.on("Waiting for alice...", "h").on("you had not been asked", "leave alice")
        tom.until("Only the host")
        host.type("s").on("Waiting for Tom...", "h").until("you had not been asked")
        tom.on(DECISION, "?").on("best is stand", "help").until("s, or stand")
        assert "K♦" not in tom.text
        tom.type("s").until("K♦")
        assert "Coach" not in end(host)
        assert played(bj, "total", "assisted") == [("alice", "19", "0"), ("Tom", "19", "1")]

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
    def test_it_is_seen_and_heard_and_the_chart_plays_for_whoever_lets_it_run_out(self, bj):
        host, tom = to_toms_turn("--clock", 2, rounds=2)
        assert "(1 s): " in tom.until("Tom has run out of time, and is away.")
        assert "\a" in tom.text
        host.until("Tom is away, so the chart plays that hand: stand.")
        tom.on(READY, "")
        host.on("Tom is back.", "").until(DECISION)
        host.type("q").wait()
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")

    def test_a_host_who_walks_away_holds_nobody_up(self, bj):
        host = Host(*FIXED, "--cards", f"{nineteens(2)[1]} / {WIN[0]}", "--clock", 1, "--rounds", 2)
        tom = host.seat("Tom")
        host.type("")
        tom.on(DECISION, "s").on(READY, "").on(DECISION, "s").wait()
        assert "alice is away" in host.wait()
        assert played(bj, "assisted") == [("alice", "1"), ("Tom", "0"), ("Tom", "0")]

    def test_it_runs_from_the_first_bet_and_never_for_someone_alone(self, bj):
        host = Host(*FOR_CHIPS, *nineteens(1), "--clock", 1)
        idle = host.seat("Tom")
        host.type("").until(BET)
        time.sleep(1.3)
        assert "out of time" not in host.type("5").until("alice bets 5.")
        host.until(DECISION)
        time.sleep(1.3)
        end(host.type("s"))
        assert "Tom has run out of time" in idle.wait()
        assert played(bj, "assisted") == [("alice", "0")]

    def test_typing_extends_it_to_twice_as_long(self):
        _, tom = to_toms_turn("--clock", 3)
        assert re.search(r"\([456] s\)", tom.send("sta").until("has run out of time"))

    def test_an_answer_that_came_while_the_host_was_stopped_counts(self, bj):
        host, tom = to_toms_turn("--clock", 2)
        host.process.send_signal(signal.SIGSTOP)
        tom.type("s")
        time.sleep(4.5)
        host.process.send_signal(signal.SIGCONT)
        end(host)
        assert played(bj, "assisted")[1] == ("Tom", "0")

    def test_a_line_that_was_begun_for_one_question_answers_no_other(self, bj):
        host, tom = to_toms_turn("--clock", 1)
        tom.send("y").on(READY, "").until("you had not been asked")
        assert "Tom is ready" not in host.type("q").wait()


class TestTalk:
    def test_say_works_at_any_time_and_a_line_without_a_question_is_talk(self):
        host, tom = to_toms_turn()
        host.type("let me guess, he stands")
        tom.on("» alice: let me guess, he stands", "say never").until(DECISION)
        host.on("» Tom: never", "tally").until("Losses")
        assert "Losses" not in tom.type("s").until(READY)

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
    def test_a_name_with_a_record_waits_for_the_host_and_sees_nothing_of_it(self):
        record_hands("Tom", ("10S 10C 10H 9C", "s", "vegas"))
        record_hands("Tomas", WIN)
        host = Host(*FOR_CHIPS)
        newcomer = host.seat("Tomaz")
        tom = Guest(host).named("tom").on("type another name: ", "say it is me")
        host.until("tom (waiting): it is me")
        assert re.findall("Tom\\b|1,010|Welcome", tom.text) == []
        host.type("let TOM")
        tom.until("Tom sits down, with 1,010 chips.")
        host.type("q").wait()
        assert "Tomas" not in tom.wait() + newcomer.wait()

    def test_the_first_enter_lets_in_those_whom_it_names_and_another_name_needs_no_host(self):
        for name in ("Tom", "Ann"):
            record_hands(name, WIN)
        host = Host(*FOR_CHIPS)
        Guest(host).named("Ann").on("type another name: ", "Annie")
        host.until("Annie sits down")
        tom = Guest(host).named("Tom")
        host.on("Enter lets Tom in, and deals: ", "")
        tom.until(BET)

    def test_a_removed_guest_waits_for_let_even_at_the_first_enter(self):
        host = Host(*FOR_CHIPS)
        tom = host.seat("Tom")
        host.type("leave tom")
        assert "The host has taken you off the table." in tom.wait()
        again = Guest(host).named("Tom")
        host.on("was removed tonight", "").on(BET, "let Tom")
        assert "Round 1" in again.until("Tom sits down")

    def test_a_round_that_is_being_played_elsewhere_is_left_alone(self, bj):
        with open_ledger(locate()) as ledger:
            elsewhere = Recorder(ledger, {1: "Tom"}, Dealt.RANDOM, person_present=True)
            elsewhere.save(deal("10 10 6 9", "", "vegas", bet=400))
        host = Host(*FOR_CHIPS, "--rounds", 1, players="--players 0")
        tom = host.seat("Tom", let=True)
        host.type("")
        assert "Unfinished" not in tom.on(BET, 1).until_any("Dealer", "comes first")
        host.process.kill()
        assert played(bj, "bet", "outcome")[0] == ("Tom", "400", "abandoned")

    @pytest.mark.parametrize("drop", [Guest.drop, Guest.close_the_window])
    def test_a_drop_in_mid_hand_and_the_return(self, bj, drop):
        host, tom = to_toms_turn()
        drop(tom)
        host.until("Tom's line has dropped")
        back = Guest(host).named("tom")
        assert "▶ Tom" in back.until(DECISION)
        back.type("s")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "0")

    def test_a_line_that_has_died_silently_is_tried_at_once(self, bj):
        host, tom = to_toms_turn()
        tom.process.send_signal(signal.SIGSTOP)
        Guest(host).named("Tom").on(DECISION, "s")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "0")

    @pytest.mark.parametrize("how", ["quits", "is removed"])
    def test_the_chart_finishes_the_hand_of_a_guest_who(self, bj, how):
        host, tom = to_toms_turn()
        tom.type("q") if how == "quits" else host.type("leave tom")
        assert "The chart finishes any hand of yours" in flat(tom.wait())
        host.until("Tom is away, so the chart plays that hand: stand.")
        host.until("Tom leaves the table with 1,010 chips.")
        end(host)
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")

    def test_someone_who_comes_in_mid_round_watches_and_then_sits_down(self):
        host, tom = to_toms_turn()
        ann = Guest(host).named("Ann")
        seen = ann.until("Waiting for Tom...")
        assert "You sit down when this round ends." in seen
        assert "▶ Tom" in seen
        tom.type("s")
        ann.until(READY)

    def test_whoever_finds_the_seats_taken_watches_and_gets_the_next(self):
        host = Host()
        tom, _ = host.seat("Tom"), host.seat("Ann")
        bo = Guest(host).named("Bo").on("so you watch", "hurry up")
        tom.on("Bo: hurry up", "q").wait()
        bo.until("Bo sits down")

    def test_a_guest_who_stops_reading_holds_nobody_up(self, bj):
        host = Host(*FOR_CHIPS, *nineteens(1, 3))
        host.seat("Tom").process.send_signal(signal.SIGSTOP)
        host.type("").on(BET, "5").on("Waiting for Tom...", "leave Tom")
        end(host.on(DECISION, "s"))
        assert played(bj) == [("alice",)]

    def test_a_guest_is_told_a_fixed_bet_and_takes_one_seat(self):
        pair = Guest(Host(*FIXED))
        pair.until("Every round's bet is 10 chips.")
        pair.named("Ana, Ben").until("type one name")


class TestGoingHome:
    def test_someone_who_gave_no_name_is_told_nothing_of_the_night(self):
        host, tom = to_toms_turn()
        tom.type("s").until(READY)
        assert "alice" not in Guest(host).named("q").wait()

    def test_whoever_leaves_gets_the_places_and_their_own_night(self):
        host = Host(*FIXED, "--cards", "10 5 10 9 6 8")
        tom = host.seat("Tom")
        host.type("").on(DECISION, "s")
        said = flat(tom.on(DECISION, "s").on(READY, "q").wait())
        assert "You have left the table. alice comes first" in said
        assert re.search(
            r"Tom is 1 bet down after .*: the house edge \S+ mistakes \S+ and luck", said
        )
        assert "Costliest mistake: hard 11 vs 8 at vegas: best is double, not stand." in said
        assert "alice is 1 bet up" not in said

    @pytest.mark.parametrize(("keys", "code"), [("q\n", 0), ("\x03", 130)])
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
        sql("UPDATE sessions SET dealt = 'random'")  # only such a round waits

        first, *_ = offers(read_news(greeting=False), list)
        assert first.label.startswith("Host again")
        assert first.command() == ["play", "--again", "--host"]
        host = Host("--again", players="")
        assert "with a hand for Tom and Gone" in flat(host.invitation)
        tom, ann = host.seat("Tom"), host.seat("Ann")
        host.type("")
        tom.on(DECISION, "s").until("Gone is away, so the chart plays")
        assert "alice, Gone and Tom come joint first" in flat(end(host))
        assert "Gone is away" not in ann.wait()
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


def test_computers_sit_at_a_hosted_table_and_start_no_clock(bj):
    host = Host(*FOR_CHIPS, *nineteens(2), "--computers", 1, "--clock", 1, players="--players 0")
    host.type("")
    tom = host.seat("Tom")
    tom.until(BET)
    time.sleep(1.3)
    assert "Rex 1,025" in tom.type(5).on(DECISION, "s").until(BET)
    assert played(bj, "assisted") == [("Tom", "0")]


def test_no_guest_takes_the_name_of_a_computer_that_has_left():
    host = Host(*FIXED, *nineteens(2), "--computers", 1)
    host.type("").on(DECISION, "s").on(READY, "leave Rex").until("Rex leaves")
    Guest(host).named("rex").until("type another name")


def test_a_latecomer_starts_no_clock_and_a_tournament_that_all_have_left_is_played_out(bj):
    flags = ("--computers", 1, "--rounds", 3, "--clock", 1, *nineteens(2))
    host = Host(*flags, players="--players 0", game="tournament")
    tom = host.seat("Tom")
    host.type("")
    tom.on(BET, 10).until(DECISION)
    Guest(host).named("Bo").until("so you watch")
    time.sleep(1.3)
    assert "out of time" not in tom.type("s").on(BET, "q").wait()
    assert "the tournament, with" in host.wait()
    assert len(bj("history tournaments --format json").json) == 1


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
    host = Host("--resume", game="tournament")
    tom = Guest(host).named("Tom")
    host.on("Enter lets Tom in, and deals: ", "")
    assert "1. Tom 1,020" in tom.on(DECISION, "s").until(BET)
