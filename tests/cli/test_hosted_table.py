"""A night at a hosted table: guests play, come, go and drop, and nobody holds it up."""

import re
import signal
import time

import pytest
from wcwidth import wcswidth

from bj.cli.door.offers import News, offers, read_news
from bj.cli.play.people import Person
from bj.cli.terminal.prompts import Question
from bj.cli.terminal.shared_screens import SharedScreen

from hosting import FOR_CHIPS, Guest, Host, nineteens, stop_what_was_started
from support import WIN, Terminal, flat, record_hands, sql, uncoloured

DECISION = "/r): "
AGAIN = "play again?(y/n): "
FIXED = (*FOR_CHIPS, "--bet", 10)


@pytest.fixture(autouse=True)
def _tidy_up():
    yield
    stop_what_was_started()


def played(bj, *columns):
    return [tuple(map(row.get, ("player", *columns))) for row in bj("history export").rows]


def to_toms_turn(*more, rounds=1):
    host = Host(*FIXED, *nineteens(2, rounds), *more)
    tom = host.seat("Tom")
    host.type("").on(DECISION, "s")
    tom.until(DECISION)
    return host, tom


def test_a_whole_night_with_six_guests_is_one_sitting(bj):
    names = ["Tom", "Ann", "Bo", "Cy", "Di", "Ed"]
    host = Host(*FOR_CHIPS, *nineteens(7, 2))
    guests = [host.seat(name) for name in names]
    host.type("")
    for more in ("y", "n"):
        # The last seat bets first, and the host last of all: nobody waits to be asked.
        for bet, player in reversed(list(enumerate([host, *guests], 1))):
            player.on("Bet? [", bet)
        for name, player in zip(["alice", *names], [host, *guests], strict=True):
            player.until(f"{name}, 19 vs 8")
            for other in {host, *guests} - {player}:
                other.until(f"Waiting for {name}...")
            player.type("s")
        host.on(AGAIN, more)
    for shown in map(flat, [player.wait() for player in (*guests, host)]):
        assert "Ed comes first, 14 chips up. The house lost 56 chips." in shown
    assert "Tom sits down, with 1,000 chips." in host.text
    assert "bj play --again --host" in host.text
    assert "bj " not in guests[0].text
    everyone = [(name, str(bet), str(bet)) for bet, name in enumerate(["alice", *names], 1)]
    assert played(bj, "seat", "net") == everyone * 2
    assert len(sql("SELECT id FROM sessions")) == 1


def test_chips_last_and_a_guest_sees_no_one_elses_name(bj):
    record_hands("Tom", ("10S 10C 10H 9C", "s", "vegas"))
    record_hands("Tomas", WIN)
    host = Host(*FOR_CHIPS)
    tom, newcomer = host.seat("Tom"), host.seat("Tomaz")
    tom.until("with 1,010 chips.")
    host.type("q").wait()
    assert "Tomas" not in tom.wait() + newcomer.wait()


def test_a_guest_answers_only_for_their_own_seat_and_advice_is_private(bj):
    host = Host(*FIXED, *nineteens(2))
    tom = host.seat("Tom")
    host.type("").until(DECISION)
    tom.on("Waiting for alice...", "h").on("The table is waiting for alice.", "leave alice")
    tom.until("Only the host")
    host.type("s").on("Waiting for Tom...", "h").until("The table is waiting for Tom.")
    tom.on(DECISION, "?").on("best is stand", "help").until("s, or stand")
    assert "K♦" not in tom.text
    tom.type("s").until("K♦")
    host.on(AGAIN, "n")
    assert "Coach" not in host.wait()
    assert played(bj, "total", "assisted") == [("alice", "19", "0"), ("Tom", "19", "1")]


def test_a_guests_doubled_key_plays_no_hand_unseen_and_the_coach_tells_only_them(bj, monkeypatch):
    monkeypatch.setenv("BJ_TEST_PAUSES", "long")
    host = Host(*FIXED, "--coach", "--cards", "10 2 10 9 3 8 2 2")
    tom = host.seat("Tom")
    host.type("").on(DECISION, "s")
    tom.until(DECISION)
    tom.type("h").until("7  bet 10")
    time.sleep(0.1)
    tom.type("h").on("Tom, 7 vs 8", "s").until("a mistake")
    assert "a mistake" not in host.on(AGAIN, "n").wait()
    assert played(bj, "total")[1] == ("Tom", "7")


@pytest.mark.parametrize("drop", [Guest.drop, Guest.close_the_window])
def test_a_drop_in_mid_hand_and_the_return(bj, drop):
    host, tom = to_toms_turn()
    drop(tom)
    host.until("Tom's line has dropped")
    back = Guest(host).named("tom")
    assert "▶ Tom" in back.until(DECISION)
    back.type("s")
    host.on(AGAIN, "n").wait()
    assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "0")


@pytest.mark.parametrize("how", ["drops", "idles", "quits", "is removed"])
def test_the_chart_finishes_the_hand_of_a_guest_who(bj, monkeypatch, how):
    if how in ("drops", "idles"):
        monkeypatch.setenv("BJ_TEST_PATIENCE", "2")
    host, tom = to_toms_turn(rounds=2)
    if how == "drops":
        tom.drop()
    elif how != "idles":
        tom.type("q") if how == "quits" else host.type("leave tom")
        assert re.search("You have left|The host has taken you off", tom.wait())
    host.until("Tom is away, so the chart plays that hand: stand.")
    host.until("Tom leaves the table with 1010 chips.")
    if how == "idles":
        tom.on("Enter sits you down again", "").until("Tom sits down, with 1,010 chips.")
    host.on(AGAIN, "n").wait()
    assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")


def test_guests_who_do_not_bet_sit_the_round_out(bj, monkeypatch):
    monkeypatch.setenv("BJ_TEST_PATIENCE", "2")
    host = Host(*FOR_CHIPS, *nineteens(1))
    idle, dropping, leaving = map(host.seat, ("Tom", "Ann", "Bo"))
    host.type("")
    leaving.on("Bet? [", "5").on("Waiting for", "q").wait()
    dropping.until("Bet? [")
    dropping.drop()
    host.on("Bet? [", "5").on(DECISION, "s").on(AGAIN, "n").wait()
    assert "Tom has not answered" in idle.wait()
    assert played(bj) == [("alice",)]


def test_a_guest_is_not_late_while_the_host_takes_a_break(monkeypatch):
    monkeypatch.setenv("BJ_TEST_PATIENCE", "2")
    host = Host(*FOR_CHIPS, *nineteens(2))
    host.seat("Tom")
    host.type("").until("Bet? [")
    time.sleep(2.1)
    assert "Tom has" not in host.type("5").until("Waiting for Tom...")


def test_someone_who_comes_in_mid_round_watches_and_then_sits_down(bj):
    host, tom = to_toms_turn()
    ann = Guest(host).named("Ann")
    seen = ann.until("Waiting for Tom...")
    assert ("You sit down when this round ends." in seen, "▶ Tom" in seen) == (True, True)
    tom.type("s")
    ann.until("Ann sits down")
    host.type("q").wait()
    assert played(bj) == [("alice",), ("Tom",)]


def test_a_broke_guest_is_asked_for_their_own_rebuy():
    host = Host(*FIXED, "--chips", 10, "--cards", "10 10 10 10 7 9")
    tom = host.seat("Tom")
    host.type("").on("(h/s", "s")
    tom.on("(h/s", "s").on("Tom has 0. Rebuy 10? (y/n): ", "y")
    host.on(AGAIN, "y").until("Round 2")
    assert "Rebuy 10?" not in host.text


def test_the_host_ends_the_game_at_any_time_and_a_guest_gets_the_summary():
    host, tom = to_toms_turn(rounds=2)
    tom.type("s")
    host.on(AGAIN, "y").on(DECISION, "s").on("Waiting for Tom...", "q")
    assert "The round is saved unfinished" in host.wait()
    shown = flat(tom.wait())
    assert ("come joint first" in shown, "The game is over." in shown) == (True, True)
    assert "bj play" not in shown


def test_after_a_kill_the_round_is_hosted_again_and_only_its_players_see_it(bj):
    host = Host(*FIXED, *nineteens(3))
    tom, _ = host.seat("Tom"), host.seat("Gone")
    host.type("").on(DECISION, "s")
    tom.until(DECISION)
    host.process.kill()
    tom.wait(255)
    assert sql("SELECT actions, face_down FROM rounds") == [("stand", "KD")]
    sql("UPDATE sessions SET dealt = 'random'")  # only such a round waits

    first, *_ = offers(read_news(greeting=False), list)
    assert (first.label[:10], first.command()) == ("Host again", ["play", "--again", "--host"])
    host = Host("--again", players="")
    assert "with a hand for Tom and Gone" in flat(host.invitation)
    tom, ann = host.seat("Tom"), host.seat("Ann")
    host.type("")
    tom.on(DECISION, "s").until("Gone is away, so the chart plays")
    assert "alice, Gone and Tom come joint first" in flat(host.on(AGAIN, "n").wait())
    assert "Gone is away" not in ann.wait()
    assert played(bj, "outcome") == [("alice", "win"), ("Tom", "win"), ("Gone", "win")]


def test_again_without_the_flag_seats_only_those_at_the_keyboard(bj):
    host, tom = to_toms_turn()
    tom.type("s")
    host.on(AGAIN, "n").wait()
    out = bj("play --again --rounds 1", *nineteens(1), answers="s").out
    assert ("alice wins" in out, "Tom" in out, "ssh" in out) == (True, False, False)
    assert "seat 2 [Player 2]" in bj("play --players 2", answers=["", "q"]).out
    assert "Playing as alice" in Terminal("kindof --cards 2S").answer("q").wait()


def test_the_door_offers_to_host(monkeypatch):
    monkeypatch.setattr("bj.cli.door.offers._new_game", lambda: ["play"])
    last = offers(News(), list)[-1]
    assert (last.word, last.command()) == ("host", ["play", "--host"])


def widest(text):
    return max(map(wcswidth, re.split("[\r\n]", uncoloured(text))))


def test_each_guest_has_their_own_width_which_follows_their_window():
    host = Host(*FIXED, *nineteens(3, 2))
    narrow, wide = host.seat("Tom", size=(40, 24)), host.seat("Ann", size=(120, 40))
    narrow.until("Ann sits down")

    def play(more):
        host.type(more).on(DECISION, "s")
        shown = [narrow.until(DECISION)]
        narrow.type("s")
        wide.on(DECISION, "s")
        host.until(AGAIN)
        return shown[0] + narrow.until("the host..."), wide.until("the host...")

    assert [widest(shown) > 40 for shown in play("")] == [False, True]
    narrow.resize(120, 40)
    wide.resize(40, 24)
    for guest in (narrow, wide):  # once this is answered, the new size has arrived too
        guest.type("help").until("the host...")
    assert [widest(shown) > 40 for shown in play("y")] == [True, False]


@pytest.mark.parametrize(
    ("options", "has"), [(["-T"], "9♠"), (["-o", "SetEnv=BJ_PLAIN=1"], "nine of spades")]
)
def test_a_guest_can_have_lines_and_no_drawing(options, has):
    host = Host(*FIXED, *nineteens(2))
    tom = host.seat("Tom", *options)
    host.type("").on(DECISION, "s")
    shown = tom.until(DECISION)
    assert (has in shown, "╭" in shown, "\x1b[K" in tom.text) == (True, False, False)


def test_a_guest_who_stops_reading_holds_nobody_up(bj):
    host = Host(*FOR_CHIPS, *nineteens(1, 3))
    host.seat("Tom").process.send_signal(signal.SIGSTOP)
    host.type("").on("Bet? [", "5").on("Waiting for Tom...", "leave Tom")
    host.on(DECISION, "s").on(AGAIN, "n").wait()
    assert played(bj) == [("alice",)]


def test_dropping_and_returning_earns_one_more_wait_and_no_third(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    (tom := Person(screen := SharedScreen())).put(Question("hit? ", str))
    out_of_time = []
    for _ in range(3):
        now[0] += 50
        tom.connect(None)
        tom.connect(screen)
        out_of_time.append(tom.is_out_of_time)
    assert out_of_time == [False, False, True]


def test_a_guest_is_told_a_fixed_bet_takes_one_seat_and_hears_what_becomes_of_a_left_hand():
    host, tom = to_toms_turn()
    pair = Guest(host)
    pair.until("Every round's bet is 10 chips.")
    pair.named("Ana, Ben").until("type one name")
    assert "The chart finishes any hand of yours" in flat(tom.type("q").wait())


def test_a_guest_who_is_typing_gets_one_more_wait(monkeypatch):
    guest = Person(SharedScreen())
    monkeypatch.setattr(time, "monotonic", lambda: now)
    now = 0
    guest.put(Question("?", str))
    late = []
    for now in (50, 100, 130):  # noqa: B007
        late.append(guest.is_out_of_time)
        guest.stirs()
    assert late == [False, False, True]
