"""The table as a page, in real Chromium."""
# ruff: noqa: F811  # the fixtures are imported

import re
import socket
from urllib.parse import urlsplit

import pytest

from hosting import (
    BET,
    DECISION,
    FIXED,
    FOR_CHIPS,
    NEXT_GAME,
    Guest,
    Host,
    nineteens,
    played,
    tidy_up,  # noqa: F401
)
from phones import NO_SEAT, SIDEWAYS, SMALL, chromium, expect, phone  # noqa: F401
from support import WIN, record_hands, sql

# Those that are cut off by the screen or by what holds them, or that something else covers.
_OUT_OF_SIGHT = """all => all.filter(one => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const holder = (one.closest(".seat") ?? document.body).getBoundingClientRect();
    const points = [top + 3, bottom - 3].map(y => document.elementFromPoint((left + right) / 2, y));
    return left < holder.left || right > holder.right || !points.every(at => one.contains(at));
}).map(one => one.outerHTML)"""
# Those that hold more than they show.
_OVERFULL = """all => all.filter(
    one => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1
).map(one => one.id || one.outerHTML)"""
_COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.tones += 1; start.call(this, when); };"""


def test_a_night_of_bets_insurance_a_split_a_double_a_rebuy_and_the_end(bj, phone):
    cards = "8 5 8 A 3 10 10 2 / 10 10 6 9"
    host = Host(*FOR_CHIPS, "--chips", 200, "--cards", cards, players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.tap("50", "Bet 50").sees("Insurance for 25?").tap("Advice").sees("Best: No.", "#note")
    tom.tap("Yes").sees("insurance -25", "#seats").tap("Advice").sees("Best: Split. The rule is")
    assert tom.page.locator(".advised").all_inner_texts() == ["Split"]
    tom.tap("Split").sees("Your turn: 11").does_not_see("Best")
    assert tom.page.locator(".advised").count() == 0
    tom.tap("Double", "Stand").sees("Dealer soft 18").sees("+100", "#seats")
    tom.tap("Max", "Bet 275", "Stand").sees("Out of chips").tap("Yes").sees("Tom 200")
    assert played(bj, "actions", "net") == [
        ("Tom", "split double", "75"),
        ("Tom", "stand", "0"),
        ("Tom", "stand", "-275"),
    ]
    assert tom.page.inner_text("#talk") == ""
    tom.tap("How to play").sees("may be split")
    host.type("q")
    tom.sees("You are 200 chips down").sees("Luck").sees("Hard 16 vs 9", ".mistake")
    assert tom.page.locator(".mistake .card").count() == 3
    tom.sees("Tom's hand (21) against the dealer's 18")
    tom.tap("Copy").sees("Copied").field("Say").press("ControlOrMeta+v")
    assert "Tom -200" in tom.field("Say").input_value()
    tom.page.reload()
    tom.sees("You are 200 chips down")
    assert {urlsplit(url).netloc for url in tom.fetched} == {urlsplit(host.link).netloc}


def test_an_insurance_stake_and_a_dealers_blackjack_are_on_the_table(phone):
    host = Host(*FIXED, "--cards", "10 10 K 9 9 A", players=NO_SEAT)
    tom, ann = phone(host, "Tom"), phone(host, "Ann")
    host.type("")
    tom.sees("Put up half your bet", "#note").tap("Yes")
    ann.sees("insurance 5", ".others").tap("No").sees("Dealer Blackjack!")
    tom.sees("insurance +10", "#seats .own")


def test_a_page_ssh_and_the_keyboard_share_a_table_and_the_page_gets_no_secret(bj, phone):
    record_hands("Stranger", WIN)
    host = Host(*FOR_CHIPS, *nineteens(3))
    tom, ann = host.seat("Tom"), phone(host, "<b>Ann")
    host.type("").on(BET, 7)
    ann.sees("bet 7", ".others").say("<i>hi</i> \u202eall")
    ann.tap("Bet").sees("<b>Ann: <i>hi</i> all", "#said")
    tom.on(BET, 5)
    host.on(DECISION, "?").on("best is", "s")
    tom.on(DECISION, "?").on("best is", "s")
    ann.sees("Your turn").page.reload()
    ann.sees("Your turn")
    before_the_showdown = "".join(ann.received)
    ann.tap("Stand").sees("wins +10")
    assert re.findall("KD|king of diamonds|Coach|Best|Stranger", before_the_showdown) == []
    assert "king of diamonds" in "".join(ann.received)
    tom.until("wins +5")
    assert "<b>Ann: <i>hi</i> all" in tom.text
    assert played(bj, "net")[1:] == [("alice", "7"), ("Tom", "5"), ("<b>Ann", "10")]
    host.type("q")
    ann.sees("You came 1st of 3").sees("<b>Ann +10", "#ending")
    assert ann.page.locator("#talk i, bdi b, #history b, #ending p b").count() == 0


def test_a_reload_keeps_the_hand_and_a_double_tap_plays_once(bj, phone):
    host = Host(*FIXED, "--cards", "2 10 3 9 2 2", players=NO_SEAT)
    tom = phone(host, "Q")
    host.type("")
    tom.sees("Your turn: 5 vs 9")
    host.type("say good luck")
    tom.sees("good luck").page.reload()
    tom.sees("The host: good luck", "#talk")
    tom.page.clock.pause_at(tom.page.evaluate("Date.now()") / 1000 + 1)
    tom.button("Hit").click()
    tom.sees("Your turn: 7 vs 9").button("Hit").click(force=True)
    tom.skip(1).tap("Stand").sees("loses").tap("Leave", "Go home").sees("You have left the table.")
    assert played(bj, "actions") == [("Q", "hit stand")]
    tom.page.reload()
    tom.sees("You are 10 chips down").sees("Your name")


def test_being_away_and_a_pause_are_drawn_and_a_chip_brings_you_back(bj, phone):
    host = Host(*FOR_CHIPS, *nineteens(2), "--clock", 1)
    tom = phone(host, "Tom")
    host.type("").until(BET)
    tom.sees("Your bet")
    host.type(5)
    tom.sees("You are away.", "#notices")
    host.on(DECISION, "s").on("Round 2", "pause")
    tom.tap("25").sees("The host has paused the game.", "#notices").tap("Sit out").sees("sits out")
    host.until("Tom is back.")
    assert [name for name, _ in played(bj, "net")] == ["alice"]


def test_keys_play_and_a_turn_makes_a_sound_until_it_is_muted(bj, phone):
    host = Host(*FOR_CHIPS, "--cards", "2 10 3 9 2 / 10 10 9 8", players=NO_SEAT)
    tom = phone()
    tom.context.add_init_script(_COUNT_TONES)
    tom.sit(host, "Tom").sees("Waiting for the host")
    host.type("")
    keyboard = tom.sees("Your bet").page.keyboard
    keyboard.type("35\n")
    tom.sees("Your turn: 5").skip(1).field("Say").press("s")
    for key, reply in (("Escape", "5 vs"), ("?", "Best: Hit"), ("H", "7 vs"), ("s", "Your bet")):
        keyboard.press(key)
        tom.sees(reply).skip(1)
    assert tom.page.evaluate("tones") == 2
    tom.tap("Mute").page.reload()
    tom.sees("Your bet")
    tom.tap("25")
    keyboard.press("Enter")
    assert tom.sees("Your turn: 19").page.evaluate("tones") == 0
    assert played(bj, "bet", "actions") == [("Tom", "35", "hit stand"), ("Tom", "25", "")]


def test_talk_that_is_refused_stays_in_its_field_and_a_scrolled_log_stays_put(phone):
    host = Host(*FIXED)
    tom, log = phone(host, "Tom"), "document.getElementById('talk').scrollTop"
    tom.say("  ").say("\N{ZERO WIDTH SPACE}")
    expect(tom.page.locator("#talk p")).to_have_count(0)
    assert tom.does_not_see("type say").field("Say").input_value() == ""
    tom.page.evaluate("""for (const line of "abcdefg") {
        const form = document.getElementById("say");
        form.elements.talk.value = line;
        form.requestSubmit();
    }""")
    tom.sees("let the others get a word in")
    assert tom.field("Say").input_value() == "g"
    assert tom.page.evaluate(log) > 0
    tom.page.evaluate(f"{log} = 0")
    host.type("say hello")
    with tom.sees("alice: hello").page.expect_websocket():
        tom.hide().show()
    assert tom.sees("Waiting for the host").page.evaluate(log) == 0


def test_how_to_play_is_about_this_table_and_its_clock(phone):
    tom = phone(Host("--clock", 20), "Tom").tap("How to play")
    tom.sees("you have 20 seconds").sees("hits only when needed")
    assert not re.search("stake\\b.*card|pays|Split|Double", tom.page.inner_text("#rules"))


def test_a_browser_is_known_on_a_later_night_by_a_cookie_that_is_kept_only_hashed(phone):
    host = Host(*FIXED, *nineteens(1), "--rounds", 1, players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.tap("Stand").sees("The game is over.")
    host.wait()
    (cookie,) = tom.page.context.cookies()
    ((kind, value),) = sql("SELECT kind, value FROM marks")
    assert kind == "browser"
    assert cookie["value"] not in value
    later = Host(*FIXED, players=NO_SEAT)
    other = phone().sit(later, "Tom").sees("the host is asked to let you in")
    other.page.close()
    tom.page.goto(later.link)
    tom.tap("Sit down").sees("Welcome back, Tom!")


def test_seven_seats_are_in_sight_on_a_small_phone_through_splits_and_results(phone):
    deal = "8 8 10 10 10 10 10 7  8 8 10 10 10 10 10 10"
    cards = f"{deal}  8 8 10 10 10 10  8 8 10 10 10 10"
    host = Host(*FOR_CHIPS, "--bet", 100, "--cards", cards, players=NO_SEAT)
    tom = phone(host, "Tom")
    for number in range(6):
        host.type(f"join Bartholomew{number}").until("takes seat")
    host.type("say a line of talk").type("")

    def assert_all_in_sight(hands):
        figures = tom.page.locator(".seat h2 bdi, .seat .total, .seat .pill")
        assert figures.count() == 7 + 2 * hands
        parts = figures.or_(tom.page.locator("#dealer .total, #controls button, header button"))
        assert parts.evaluate_all(_OUT_OF_SIGHT) == []
        assert tom.page.evaluate("document.documentElement.scrollHeight") <= 553

    tom.tap("Split", "Split", "Split", "Advice").sees("Best: Stand")
    assert_all_in_sight(hands=10)
    tom.tap("Stand", "Stand", "Stand", "Stand").sees("Waiting for Bartholomew0")
    for answer in "pppsssssssss":
        host.on("(h/s", answer)
    tom.sees("Next round?")
    assert_all_in_sight(hands=13)
    rows = tom.tap("Tally").sees("Bartholomew0 1,400 +400").page.locator("#places .net")
    assert rows.count() == 9
    assert rows.evaluate_all(_OUT_OF_SIGHT) == []


def assert_nothing_is_cut_off(guest):
    parts = guest.page.locator(
        "html, #table, #notices, #news p, .seat, #controls :is(input, .main)"
    )
    for size in (SIDEWAYS, SMALL):
        guest.page.set_viewport_size(size)
        assert parts.evaluate_all(_OVERFULL) == []
        assert guest.page.locator(".seat h2 bdi, #say input").evaluate_all(_OUT_OF_SIGHT) == []


def test_seven_seats_fit_with_three_notices_and_long_news(phone):
    cards = " / ".join(["10 10 10 10 10 10 8 10  9 9 9 9 9 9 8 8  10"] * 2)
    host = Host("--rounds", 2, "--computers", 5, "--cards", cards, "--clock", 1, game="tournament")
    guest = phone(host, "Wilhelmina Longname")
    host.type("pause").on("paused", "")
    guest.tap("250", "Bet 250").sees("bet 250")
    host.on(BET, 100).type("resume").on(DECISION, "s").on("Round 2", "pause")
    guest.sees("You are away.").sees("The chart played for you").sees("to make up to pass Max")
    assert_nothing_is_cut_off(guest)
    host.type("resume").on(BET, 10).on(DECISION, "pause")
    guest.sees("I'm back").sees("paused the game. You are away.").sees("to make up to pass Max")
    assert_nothing_is_cut_off(guest)


def test_a_big_stack_and_four_long_hands_fit(phone):
    cards = "8 10 8 7  8 8" + " 2 2 3" * 4
    host = Host(*FOR_CHIPS, "--chips", 1_000_000, "--cards", cards, players=NO_SEAT)
    guest = phone(host, "Bartholomew")
    host.type("")
    assert_nothing_is_cut_off(guest.tap("Max").sees("Bet 1000000"))
    guest.field("Your bet").fill("200000")
    guest.tap("Bet", "Split", "Split", "Split", *["Hit", "Hit", "Stand"] * 4).sees("Your bet")
    assert_nothing_is_cut_off(guest)
    assert guest.tap("Tally").page.locator("#places .own bdi").bounding_box()["width"] > 70


def test_a_tournament_is_explained_seals_its_bets_and_is_followed_by_the_next_game(bj, phone):
    cards = "10 10 10 10 10 8 K 9 9 9"
    flags = ("--rounds", 2, "--computers", 1, "--cards", f"{cards} / {cards}")
    host = Host(*flags, game="tournament")
    tom, ann = host.seat("Tom"), phone(host, "Ann")
    host.type("").on(BET, 137)
    tom.on("alice has bet.", 20)
    late = Guest(host).named("Bo")
    late.until("It has begun, so you watch")
    ann.sees("bets 10 to 500").sees("Bets are sealed").sees("Tom 1,000 has bet").page.reload()
    ann.sees("Round 1 of 2")
    secrets = re.sub(r'(question|id)=..\d+|"receipts": \{.*?\}', "", "".join(ann.received))
    assert "137" not in secrets + tom.text.partition("Bet?")[2]
    ann.tap("Bet 50")
    tom.until("Bets: alice 137, Rex 25, Tom 20, Ann 50.")
    host.on(DECISION, "s")
    tom.on(DECISION, "q")
    ann.tap("Stand").sees("Round 2 of 2").sees("2", "#seats .own .place")
    ann.sees("to make up to pass Rex", "#notices").tap("Bet 50").sees("bet 50", "#seats .own")
    ann.sees("2 Tom 1,000", ".others").sees("away", ".others")
    host.on(BET, 10).until("Tom 10, Ann 50.")
    host.on(DECISION, "s")
    ann.tap("Stand").sees("You came joint 2nd of 4").sees("Rex wins the tournament, with 1,050")
    assert "1. Rex 1,050, 2. Tom 1,000" in ann.field("To send to friends").input_value()
    rows = bj("history tournaments --format json").json
    assert [(row["player"], row["place"]) for row in rows] == [("Tom", 2), ("Ann", 2), ("alice", 4)]
    host.on(NEXT_GAME, "table")
    ann.sees("Your bet").does_not_see("You came").tap("How the last game went").sees("You came")
    ann.tap("See the table", "Bet").does_not_see("How the last game went")


def test_a_tournaments_ending_has_each_guests_own_luck_and_mistake_in_that_game_alone(phone):
    cards = "10 10 10 9 6 10"  # Tom has 19 and Ann 16, against 20
    host = Host("--rounds", 1, "--cards", cards, game="tournament", players=NO_SEAT)
    tom, ann = host.seat("Tom"), phone(host, "Ann")
    for bet in (500, 100):
        host.type("")
        tom.on(BET, 10)
        ann.field("Your bet").fill(str(bet))
        ann.tap("Bet")
        tom.on(DECISION, "s")
        ann.tap("Stand").sees("You came 2nd of 2").sees("Hard 16 vs 10: best is surrender")
        said = tom.until("No mistakes.")
        host.until(NEXT_GAME)
    ann.sees("Luck", ".parts").sees("(once, costing 4.1 chips)").sees("play for a place")
    parts = ann.page.locator(".parts td").all_inner_texts()
    assert sum(map(float, parts)) == pytest.approx(-100, abs=0.11)
    assert re.search(r"Tom is 10 chips down after 1 round of blackjack: .*\sluck", said, re.S)
    assert "mistake" not in host.text
    assert "16 vs 10: best" not in tom.text


def test_someone_removed_before_they_play_is_shown_no_hand_from_the_game_before(phone):
    host = Host("--rounds", 1, "--computers", 1, *nineteens(2), game="tournament", players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.tap("Bet", "Stand").sees("Your last hand", "#ending")
    host.on(NEXT_GAME, "table")
    tom.sees("Your bet")
    host.type("leave Tom")
    tom.sees("The host has taken you off the table.", "#ending").does_not_see("Your last hand")


def test_someone_who_is_out_sees_their_last_hand_and_keeps_their_place_in_sight(phone):
    cards = " / ".join(["10 10 10 10 9 9 6 9"] * 2)
    host = Host("--computers", 1, "--cards", cards, game="tournament")
    ann = phone(host, "Ann")
    host.type("")
    for _ in range(2):
        ann.tap("Max", "Bet 500")
        host.on(BET, 10).on(DECISION, "s")
        ann.tap("Stand")
    ann.sees("You are out", "#notices").sees("16 loses -500", "#notices").sees("3 Ann 0 out")


def test_the_ending_has_the_seasons_race_of_those_at_the_table(bj, clock, phone):
    clock("2025-01-10 20:00")
    bj("play --player alice --player Stranger --rounds 1", answers="s s")
    clock("2025-02-10 20:00")
    host = Host()
    tom = phone(host, "Tom")
    host.type("")
    tom.sees("Dealer").tap("Leave", "Go home")
    host.type("q")
    tom.sees("The 2025 season, after 2 events", "#ending").sees("Points Tonight", ".race")
    assert sorted(tom.page.locator(".race tbody th").all_inner_texts()) == ["Tom", "alice"]
    assert "Stranger" not in "".join(tom.received)


def test_going_home_in_mid_hand_gets_its_result_even_through_a_reload(phone):
    host = Host(*FIXED, *nineteens(2))
    tom = phone(host, "Tom")
    host.type("")
    tom.sees("Waiting for alice").tap("Leave", "Go home").sees("The chart finishes your hand")
    tom.page.reload()
    tom.sees("The chart finishes your hand")
    host.on(DECISION, "s")
    tom.sees("You are 10 chips up").sees("19 wins +10", "#ending")


def test_a_name_or_a_bet_that_is_refused_stays_in_its_field_with_the_reason(phone):
    host = Host(*FOR_CHIPS)
    tom = phone().sit(host, "Dealer").sees("could be taken for someone else", "#note")
    assert tom.field("Your name").input_value() == "Dealer"
    tom.sit(host, "Tom")
    host.on("Tom sits down", "")
    tom.field("Your bet").fill("5000")
    tom.tap("Bet 5000").sees("from 1 to 1,000, not", "#note").tap("25", "Bet 25").sees("bet 25")
    tom.does_not_see("5000")


def test_a_page_connects_over_ipv6(phone):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this computer has no IPv6")
    host = Host("--listen", "[::1]:0")
    assert "[::1]" in host.link
    phone(host, "Tom").sees("Waiting for the host to deal.")
