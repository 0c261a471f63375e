"""A page whose signal is lost, with a close or in silence, and comes back."""
# ruff: noqa: F811  # the fixtures are imported

import re
from itertools import count

import pytest

from hosting import BET, DECISION, FIXED, FOR_CHIPS, Host, nineteens, played, tidy_up  # noqa: F401
from phones import NO_SEAT, Phone, chromium, phone  # noqa: F401
from relay import Relay

EITHER_WAY = pytest.mark.parametrize("how", [Relay.cut, Relay.drop])


@pytest.fixture
def distant(phone):
    """A function that makes a phone behind a `relay` and, given a name, seats it."""
    relays = []

    def new(host, name=None):
        guest = phone()
        relays.append(relay := Relay(host))
        guest.relay = relay
        if name:
            guest.sit(relay, name).sees(name, "#seats")
            host.until(f"{name} sits down")
            host.until("deals: ")
        return guest

    yield new
    for relay in relays:
        relay.close()


def lose_the_signal(guest, how):
    how(guest.relay)
    guest.skip(10 if how is Relay.drop else 0).sees("Reconnecting")
    assert guest.page.locator("#controls button:enabled").count() == 0


def get_it_back(guest):
    guest.relay.mend()
    return guest.skip(1).does_not_see("Reconnecting")


@EITHER_WAY
def test_before_the_start_a_name_and_then_a_seat_are_kept(distant, how):
    host = Host(*FOR_CHIPS)
    tom = distant(host)
    tom.page.goto(tom.relay.link)
    tom.field("Your name").fill("Tom")
    lose_the_signal(tom, how)
    get_it_back(tom).tap("Sit down").sees("Waiting for the host to deal.")
    lose_the_signal(tom, how)
    host.type("say here we go").on("here we go", "").until(BET)
    get_it_back(tom).sees("Your bet").sees("alice: here we go", "#talk")


@EITHER_WAY
def test_a_bet_talk_and_a_hand_outlast_it(bj, distant, how):
    host = Host(*FOR_CHIPS, *nineteens(2))
    tom = distant(host, "Tom")
    host.type("")
    tom.field("Your bet").fill("250")
    lose_the_signal(tom, how)
    tom.say("wait for me").field("Say").fill("half a")
    host.on(BET, 7)
    get_it_back(tom).sees("bet 7").sees("Tom: wait for me", "#said").tap("Bet 250")
    host.on(DECISION, "s")
    tom.sees("Your turn")
    lose_the_signal(tom, how)
    tom.does_not_see("Your turn")
    get_it_back(tom).tap("Stand").sees("wins +250")
    assert tom.field("Say").input_value() == "half a"
    assert tom.page.locator("#talk p").count() == 1
    assert played(bj, "net") == [("alice", "7"), ("Tom", "250")]


@EITHER_WAY
def test_after_a_timeout_it_shows_what_the_chart_played(bj, distant, how):
    cards = "10 6 10 9 5 9 5 10 / 10 10 9 9"
    host = Host(*FOR_CHIPS, "--cards", cards, "--clock", 1)
    tom = distant(host, "Tom")
    host.type("pause").on("paused", "")
    tom.tap("250", "Bet 250").sees("bet 250")
    lose_the_signal(tom, how)
    host.on(BET, 5).type("resume").on(DECISION, "s").on("Round 2", "pause")
    host.on(BET, 5).type("resume").on(DECISION, "s").on("Round 3", "say where is Tom")
    get_it_back(tom).sees("The chart played for you in round 1").sees("-250", "#notices")
    tom.sees("You were away for 1 round.").sees("where is Tom").tap("Tally").sees(
        "Tom has run out of time"
    )
    tom.tap("Bet").does_not_see("The chart played for you")
    assert [row for row in played(bj, "net") if "Tom" in row] == [("Tom", "-250")]


@EITHER_WAY
def test_a_game_that_ends_meanwhile_shows_its_ending(distant, how):
    host = Host(*FIXED, *nineteens(1), players=NO_SEAT)
    tom = distant(host, "Tom")
    host.type("")
    tom.tap("Stand").sees("wins +10")
    lose_the_signal(tom, how)
    host.type("q").until("Next game?")
    get_it_back(tom).sees("You are 10 chips up").sees("The host is choosing the next game.")


@EITHER_WAY
def test_a_table_that_closes_meanwhile_leaves_the_places_and_then_an_old_link(distant, how):
    host = Host(*FIXED, *nineteens(1), players=NO_SEAT)
    tom = distant(host, "Tom")
    host.type("")
    tom.tap("Stand").sees("Next round?")
    lose_the_signal(tom, how)
    host.close()
    tom.relay.mend()
    tom.skip(6).sees("be reached").sees("Tom 1,010 +10", "#tally")
    tom.page.route("**/ping*", lambda request: request.fulfill(status=404))
    tom.skip(1).sees("This link is old").sees("Tom 1,010 +10", "#tally")
    assert tom.button("Ready").count() == 0


def test_talk_whose_receipt_was_lost_is_said_once(distant):
    host = Host(*FIXED)
    tom = distant(host, "Tom")
    tom.relay.drop_replies()
    tom.say("only once")
    host.until("Tom: only once")
    tom.skip(5).sees("Tom: only once", "#said").say("and twice").sees("and twice", "#said")
    assert tom.page.locator("#talk p").all_inner_texts() == ["Tom: only once", "Tom: and twice"]


def test_going_home_waits_for_the_signal_and_then_the_page_stays_away(distant):
    host = Host(*FIXED)
    tom = distant(host, "Tom")
    lose_the_signal(tom, Relay.cut)
    tom.tap("Leave", "Go home").sees("You go home as soon as the table is back.")
    get_it_back(tom).sees("You have left the table.").sees("Come back")
    tom.fetched.clear()
    tom.skip(60).hide().show().skip(60)
    assert tom.fetched == []
    tom.tap("Come back", "Sit down").sees("Waiting for the host to deal.")


def test_a_quiet_table_keeps_its_page_and_one_that_is_looked_at_again_gets_a_new_socket(phone):
    tom = phone(Host(*FIXED), "Tom").sees("Waiting for the host")
    tom.page.clock.pause_at(tom.page.evaluate("Date.now()") / 1000 + 1)
    (socket,) = tom.sockets
    socket.wait_for_event("framereceived", lambda frame: frame == "{}")
    tom.page.wait_for_timeout(100)  # for the page to read it
    assert tom.skip(4.9).page.get_attribute("body", "data-connection") == "open"
    with tom.page.expect_websocket():
        tom.hide().show()
    tom.sees("Waiting for the host")


def test_a_hidden_tab_takes_no_seat_and_a_displaced_one_has_a_way_back(distant):
    host = Host(*FIXED)
    old = distant(host, "Tom").hide()
    old.relay.cut()
    old.sees("Reconnecting").relay.mend()
    new = Phone(old.context)
    new.page.goto(old.relay.link)
    new.sees("Waiting for the host").skip(2).say("still here").sees("Tom: still here", "#said")
    assert len(old.sockets) == len(new.sockets) == 1
    old.show().sees("Waiting for the host")
    new.sees("Your seat is now on another screen.").tap("Play here").sees("Waiting for the host")
    old.sees("Your seat is now on another screen.")


def test_a_socket_that_a_tab_gave_up_on_is_not_taken_for_another_screen(phone):
    tom = phone(Host(*FIXED), "Tom")
    with tom.page.expect_websocket(lambda _: len(tom.sockets) == 3):
        tom.page.evaluate("address => { new WebSocket(address) }", tom.sockets[0].url)
    tom.say("still here").sees("Tom: still here", "#said")


def test_a_browser_that_keeps_no_cookie_keeps_its_seat_when_it_is_looked_at_again(phone):
    host, tom = Host(*FIXED), phone()
    tom.page.goto(host.link)
    tom.sees("Your name").context.clear_cookies()
    tom.hide().show().field("Your name").fill("Tom")
    tom.tap("Sit down").sees("Waiting for the host")
    tom.hide().show().say("still here").sees("Tom: still here", "#said")


def test_a_page_finds_its_hand_after_a_kill_and_its_seat_after_a_close(bj, phone):
    host = Host(players=NO_SEAT)  # only a round that was dealt at random waits for `--again`
    tom = phone(host, "Tom")
    host.type("say before").type("")
    for number in count(2):  # a blackjack leaves nothing to decide
        tom.sees(re.compile(f"Your turn|Round {number}"))
        if "Your turn" in (hand := tom.page.inner_text("#status")):
            break
        tom.tap("Ready")
    host.process.kill()
    tom.sees("Reconnecting")
    host = Host("--again", players="")
    tom.skip(1).does_not_see("Reconnecting")
    host.type("say after").type("")
    tom.sees(hand).tap("Stand").sees("Next round?").sees("before The host: after", "#talk")
    host.close()
    tom.sees("The table is closed.").sees("The host has ended the game.")
    Host("--again", players="")
    tom.skip(3).sees("Waiting for the host to deal.").does_not_see("The host has ended")
    assert played(bj, "actions")[-1] == ("Tom", "stand")
