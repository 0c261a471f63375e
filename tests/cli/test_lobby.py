"""A hosted evening's rules, with fake connections and a fake clock."""

import gc
import re
import weakref
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj.cli.door.offers import offers, read_news
from bj.cli.hosting.connection import Topic
from bj.cli.hosting.guests import State
from bj.cli.hosting.settings import Tonight
from bj.cli.play.running.person import StandIn
from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.shoe import Shoe
from bj.game.terms import Action, Dealt

from hosting import BET, DECISION, NEXT_GAME, READY, nineteens, played
from support import WIN, any_rules, deal, flat, record_hands, sql

TABLE = "play --player alice --rules vegas"
FIXED = f"{TABLE} --bet 10"
NO_SEAT = "play --players 0 --rules vegas"
CLASSIC = "play --player alice"
TOURNAMENT = "tournament --player alice"
CLOCK = 45.2  # seconds that run the usual one out


@pytest.fixture
def hosted(evening):
    """A function that hosts a game, seats these phones and deals. It returns them all."""

    def start(line, names, *more):
        night = evening(line, *more)
        phones = [night.phone(name) for name in names.split()]
        return night, night.host.answer(""), *phones

    return start


@pytest.fixture
def toms_turn(hosted):
    def start(*more, rounds=1):
        night, host, tom = hosted(FIXED, "Tom", *nineteens(2, rounds), *more)
        host.answer("s")
        assert DECISION in tom.prompt
        return night, host, tom

    return start


def remember(name, browser):
    record_hands(name, WIN)
    sql(f"INSERT INTO marks SELECT 'browser', '{browser}', id FROM players WHERE name = '{name}'")


class TestNames:
    def test_a_stranger_who_asked_first_is_refused_when_the_owner_comes(self, evening):
        remember("Ana", "hers")
        night = evening(TABLE)
        stranger = night.phone("Ana", browser="his")
        assert night.host.prompt == "Enter lets Ana in, and deals: "
        ana = night.phone("Ana", browser="hers")
        assert night.host.prompt == "Enter deals: "
        night.host.answer("")
        assert (stranger.state, BET in ana.prompt) == (State.NAMING, True)
        assert "already at the table" in stranger.text
        stranger.drop()
        ana.drop()
        assert (night.code, sql("SELECT value FROM marks")) == (None, [("hers",)])

    @pytest.mark.parametrize("comes", ["phone", "ssh"])
    def test_a_disconnected_guests_name_waits_for_let(self, evening, comes):
        night = evening(TABLE)
        ana = night.phone("Ana").drop()
        other = getattr(night, comes)("ana", "elsewhere")
        assert night.host.prompt == "Ana is not connected. Enter deals: "
        night.host.answer("")
        assert (other.state, other.view.name) == (State.WAITING, "")
        assert "`let Ana` seats them" in night.host.text
        night.host.type("let ana")
        assert other.prompt.startswith("Ana has 1,000. Bet?")
        assert ana.connect().view.name == "Ana"

    def test_let_is_refused_while_the_owner_is_connected(self, hosted):
        night, host, ana = hosted(TABLE, "Ana")
        other = night.phone("Ana", browser="another")
        assert "Ana is connected, so that is someone else" in host.type("let Ana").text
        assert (other.state, ana.state) == (State.WAITING, State.SEATED)

    def test_a_name_that_the_host_has_given_up_waits_for_let(self, evening):
        night = evening(TABLE)
        night.host.type("leave alice")
        guest = night.phone("Alice")
        assert (guest.state, night.host.prompt) == (State.WAITING, "Enter deals: ")

    def test_ssh_gets_its_name_back_from_its_own_address_once_the_old_one_is_dead(self, hosted):
        night, _ = hosted(TABLE, "")
        first = night.ssh("Tom", "10.0.0.7")
        second = night.ssh("Tom", "10.0.0.7")
        night.wait(3.2)
        assert "The name Tom is already at the table" in second.text
        second.answer("Tom")
        first.drop()
        assert BET in second.prompt

    def test_a_second_tab_takes_the_seat_and_its_question(self, hosted):
        night, _, tom = hosted(TABLE, "Tom")
        tab = night.phone(browser="Tom")
        assert (tom.is_open, BET in tab.prompt) == (False, True)

    def test_a_waiting_browser_keeps_its_request_and_sees_nothing_of_the_record(self, hosted):
        record_hands("Tom", ("10S 10C 10H 9C", "s", "vegas"))
        night, host = hosted(TABLE, "")
        tom = night.phone("tom").type("say it is me").drop()
        assert "» tom (waiting): it is me" in host.text
        assert re.findall("Tom|1,010|Welcome", tom.text) == []
        host.type("let TOM")
        assert tom.connect().prompt.startswith("Tom has 1,010.")

    def test_the_first_enter_lets_in_only_those_whom_it_named(self, evening):
        for name in ("Tom", "Ann"):
            record_hands(name, WIN)
        night = evening(TABLE)
        tom, named_tom = night.phone("Tom"), night.host.question.id
        ann = night.phone("Ann")
        night.host.answer("", to=named_tom)
        assert night.host.prompt == "Enter lets Tom and Ann in, and deals: "
        ann.answer("Annie")
        night.host.answer("")
        assert (night.seated, BET in tom.prompt) == (["alice", "Annie", "Tom"], True)

    @pytest.mark.parametrize("comes", ["phone", "ssh"])
    @pytest.mark.parametrize("name", ["Lee", "Lee2"])
    def test_a_removed_guest_is_told_so_and_waits_under_any_name(self, evening, comes, name):
        night = evening(TABLE)
        lee = getattr(night, comes)("Lee")
        night.host.type("leave lee")
        assert (lee.is_open, "The host has taken you off the table." in lee.text) == (False, True)
        lee.connect().answer(name)
        night.host.answer("")
        assert (lee.state, "You were removed tonight" in lee.text) == (State.WAITING, True)
        night.host.type(f"let {name}")
        assert BET in lee.prompt

    def test_the_first_enter_passes_over_a_removed_guest_who_asked_first(self, evening):
        record_hands("Ana", WIN)
        night = evening(TABLE)
        lee = night.phone("Lee")
        night.host.type("leave Lee")
        lee.connect().answer("Ana")
        ana = night.phone("Ana")
        night.host.answer("")
        assert (lee.state, ana.state) == (State.NAMING, State.SEATED)

    def test_leave_undoes_a_let_for_tonight_and_for_later_nights(self, hosted):
        record_hands("Ana", WIN)
        night, host = hosted(TABLE, "")
        stranger = night.phone("Ana", browser="his")
        host.type("let Ana").type("leave Ana")
        ana = night.ssh("Ana")
        assert "You were removed" not in ana.text
        host.type("let Ana")
        assert (stranger.connect().state, ana.state) == (State.NAMING, State.SEATED)
        assert sql("SELECT value FROM marks") == []

    def test_let_means_the_first_who_is_still_connected(self, hosted):
        record_hands("Ana", WIN)
        night, host = hosted(TABLE, "")
        night.phone("Ana", browser="a closed tab").drop()
        first, second = night.phone("Ana", browser="first"), night.phone("Ana", browser="second")
        assert "A second person asks to be Ana" in host.text
        host.type("let Ana")
        assert (first.state, second.state) == (State.SEATED, State.NAMING)

    def test_the_host_is_told_of_let_once_it_would_work(self, hosted):
        night, host, ana = hosted(TABLE, "Ana")
        night.phone("Ana", browser="another")
        assert "`let Ana`" not in host.text
        ana.drop()
        assert "`let Ana`" in host.text

    def test_an_address_that_others_share_is_not_shut_out_with_a_removed_guest(self, hosted):
        night, host = hosted(TABLE, "")
        for name in ("Tom", "Lee"):
            night.ssh(name, "10.0.0.7")
        host.type("leave Lee")
        assert night.ssh("Sue", "10.0.0.7").state is State.SEATED
        assert night.ssh("Lee", "10.0.0.7").state is State.WAITING

    @pytest.mark.parametrize(
        "name",
        [
            *("Dealer", "the  DEALER", "Dealer.", "The house", "The host", "host", "Rex", "alice"),
            *("Viv (computer)", "Tom (waiting)", "» Ana: I owe Tom", "Ana\uff1a hi", ">> Ana"),
            "De\u200baler",
        ],
    )
    def test_no_guest_passes_for_someone_else(self, evening, name):
        guest = evening(TABLE, "--computers", 1).phone(name)
        assert (guest.state, "type another name" in guest.text) == (State.NAMING, True)

    @pytest.mark.parametrize("name", ["Q", "quit", "Help", "Say what", "Ghost", "Max", "Hostetler"])
    def test_whatever_a_page_gives_as_a_name_is_one(self, evening, name):
        night = evening(TABLE)
        assert (night.phone(name).state, night.seated) == (State.SEATED, ["alice", name])

    def test_a_guest_takes_one_seat_and_is_told_a_fixed_bet(self, evening):
        pair = evening(FIXED).ssh("Ana, Ben")
        assert "Every round's bet is 10 chips." in pair.text
        assert "type one name" in pair.text

    def test_the_host_hears_of_a_repeated_request_once(self, hosted):
        night, host, _ = hosted(TABLE, "Ana")
        night.ssh(address="10.0.0.7").answer(*["Ana"] * 30).reload().answer("ana")
        assert host.text.count("asks to be") == 1
        night.wait(61)
        night.ssh("Ana", "10.0.0.7")
        assert host.text.count("asks to be") == 2

    def test_a_browser_is_stored_with_its_first_hand(self, hosted):
        hosted(FIXED, "Tom", *nineteens(2))
        assert sql("SELECT kind, value FROM marks") == [("browser", "Tom")]


class TestLosingAConnection:
    @pytest.mark.parametrize("game", [TABLE, TOURNAMENT])
    def test_whoever_reloads_is_still_asked_for_their_bet(self, bj, hosted, game):
        _, host, lee = hosted(game, "Lee", *nineteens(2))
        lee.drop()
        host.answer(20)
        lee.connect().answer(250)
        assert played(bj, "bet") == [("alice", "20"), ("Lee", "250")]

    def test_a_locked_phone_is_in_the_tournament(self, evening):
        night = evening(TOURNAMENT)
        sue = night.phone("Sue").drop()
        night.host.answer("")
        assert BET in sue.connect().prompt

    def test_a_full_tables_seats_and_queue_stay_as_they_are(self, hosted):
        night, _, tom, ann, first, second = hosted(CLASSIC, "Tom Ann Bo Cy", *nineteens(3))
        assert "All 3 seats are taken" in first.view.notice
        first.reload()
        tom.drop()
        night.wait(2)
        night.host.answer("s")
        tom.connect().answer("s")
        ann.answer("s").type("q")
        assert (night.seated, second.state) == (["alice", "Tom", "Bo"], State.WATCHING)

    def test_a_seat_goes_to_a_watcher_once_its_owner_has_missed_a_whole_round(self, hosted):
        cards = f"{nineteens(3)[1]} / {nineteens(2)[1]}"
        night, host, tom, ann, _ = hosted(CLASSIC, "Tom Ann Bo", "--cards", cards, "--clock", 1)
        host.answer("s")
        night.wait(1.2)
        ann.answer("s")
        assert night.seated == ["alice", "Tom", "Ann"]
        host.answer("")
        ann.answer("")
        host.answer("s")
        ann.answer("s")
        assert night.seated == ["alice", "Bo", "Ann"]
        assert "You were away for a whole round, so Bo has your seat." in tom.text
        assert tom.touch().state is State.WATCHING

    def test_even_with_no_clock_a_dropped_connection_has_45_seconds(self, toms_turn):
        night, host, tom = toms_turn("--clock", 0)
        night.wait(100)
        tom.drop()
        night.wait(44)
        assert "out of time" not in host.text
        night.wait(1.4)
        assert "Tom has run out of time" in host.text

    @pytest.mark.parametrize(
        "cards", ["10 6 10 9 5 6 10 10", "10 8 10 9 8 9 10", "10 6 10 9 5 A 10 9"], ids=str
    )
    def test_the_chart_raises_no_stake_and_the_hand_is_there_later(self, bj, hosted, cards):
        night, host, tom = hosted(TABLE, "Tom", "--cards", f"{cards} / {WIN[0]}", "--clock", 1)
        tom.answer(250).drop()
        host.answer(10).type("say where is Tom?")
        for _ in range(4):
            if host.question and BET not in host.prompt:
                host.answer("s" if DECISION in host.prompt else "n")
            night.wait(1.2)
        (_, actions, net) = played(bj, "actions", "net")[1]
        assert set(actions.split()) <= {"hit", "stand", "surrender", "decline"}
        assert abs(float(net)) <= 250
        missed = tom.connect().view.missed_hand
        assert missed.was_played_by_the_chart
        assert missed.view.round.results[1].won == float(net) * 10
        assert re.search("where is Tom.* run out of time.* In round 1, you had", flat(tom.text))
        assert tom.answer(5).view.missed_hand is None

    def test_ssh_is_told_what_came_since_it_last_typed(self, hosted):
        night, host = hosted(TABLE, "")
        tom = night.ssh("Tom")
        host.type("say one")
        tom.type("help").drop()
        host.type("say two")
        assert re.findall("» alice: (.*)", tom.connect().answer("Tom").text) == ["two"]

    def test_any_sign_of_life_brings_someone_back(self, hosted):
        night, host, tom = hosted(TABLE, "Tom", *nineteens(1), "--clock", 1)
        host.answer(5)
        night.wait(1.2)
        host.answer("s")
        assert tom.state is State.AWAY
        tom.touch()
        host.answer(5)
        assert (tom.state, host.view.waiting_for) == (State.SEATED, ("Tom",))

    def test_a_watcher_gets_a_seat_when_nobody_is_left_to_bet(self, hosted):
        night, _, tom = hosted(NO_SEAT, "Tom", "--computers", 6, "--clock", 2)
        tom.drop()
        sue = night.phone("Sue")
        night.wait(1.6)
        assert sue.state is State.WATCHING
        night.wait(1)
        assert BET in sue.prompt

    def test_whoever_lost_their_seat_is_in_the_next_game(self, hosted):
        night, host, tom = hosted(NO_SEAT, "Tom", "--computers", 5, "--clock", 1)
        others = [night.phone(name) for name in ("Ann", "Sue")]
        for guest in (tom, others[0]):
            guest.drop()
        night.wait(1.6)
        assert night.seated == ["Sue", "Ann"]
        host.type("leave Rex").type("q")
        assert host.prompt.startswith("Ann and Tom are not connected.")
        host.answer("tournament")
        assert BET in tom.connect().prompt

    def test_someone_who_is_broke_runs_out_of_time_only_while_disconnected(self, hosted):
        night, host, tom = hosted(TABLE, "Tom", "--clock", 1, "--cards", "10 10 10 10 7 9")
        tom.answer(1000)
        host.answer(5, "s")
        tom.answer("s")
        night.wait(2)
        assert host.view.away == ()
        tom.drop()
        night.wait(1.4)
        assert host.view.away == ("Tom",)

    def test_a_host_who_is_out_does_not_wait_for_ever_on_a_locked_phone(self, hosted):
        cards = " / ".join(["10 10 10 10 7 9 9 8"] * 2)
        flags = ("--computers", 1, "--rounds", 3, "--clock", 1, "--cards", cards)
        night, host, tom = hosted(TOURNAMENT, "Tom", *flags)
        for _ in range(2):
            tom.answer(10)
            host.answer(500, "s")
            tom.answer("s")
        tom.drop()
        night.wait(1.4)
        assert NEXT_GAME in host.prompt

    def test_those_who_are_out_do_not_wait_for_ever_on_a_locked_phone(self, hosted):
        night, host, tom = hosted("tournament --players 0", "Tom", "--computers", 1, "--clock", 1)
        night.phone("Bo")
        tom.drop()
        night.wait(1.4)
        assert NEXT_GAME in host.prompt


@settings(max_examples=60)
@given(any_rules, st.integers(0, 2**32))
def test_at_any_table_nobody_who_is_away_loses_more_than_they_staked(rules, seed):
    shoe = Shoe(Random(seed), rules.decks, 0)
    shoe.start_round()
    round_ = Round(rules, [Seat(1, 100, 1000) if rules.bets else Seat(1)], shoe.draw)
    while not round_.over:
        action = StandIn(Mock(), Mock()).choose_action(Mock(), round_.view().turns[0])
        assert action not in (Action.DOUBLE, Action.SPLIT, Action.INSURE)
        round_.apply(action)


class TestTheClock:
    def test_it_is_seen_and_heard_and_the_chart_plays_for_whoever_lets_it_run_out(
        self, bj, toms_turn
    ):
        night, host, tom = toms_turn(rounds=2)
        night.wait(29)
        assert (tom.view.seconds_left, tom.view.bells) == (None, 1)
        night.wait(2.2)
        assert (tom.view.seconds_left, host.view.seconds_left, tom.view.bells) == (14, 14, 2)
        night.wait(14)
        assert "Tom is away, so the chart plays that hand: stand." in host.text
        tom.answer("")
        assert "Tom is back." in host.text
        assert played(bj, "outcome", "assisted")[1] == ("Tom", "win", "1")

    def test_a_host_who_walks_away_holds_nobody_up(self, bj, hosted):
        cards = f"{nineteens(2)[1]} / {WIN[0]}"
        night, _, tom = hosted(FIXED, "Tom", "--cards", cards, "--rounds", 2)
        night.wait(CLOCK)
        tom.answer("s", "", "s")
        assert night.code == 0
        assert played(bj, "assisted") == [("alice", "1"), ("Tom", "0"), ("Tom", "0")]

    def test_it_runs_from_the_first_bet_and_never_for_someone_alone(self, bj, hosted):
        night, host, idle = hosted(TABLE, "Tom", *nineteens(1), "--clock", 1)
        night.wait(5)
        host.answer(5)
        assert idle.state is State.SEATED
        night.wait(5)
        host.answer("s")
        assert (idle.state, played(bj, "assisted")) == (State.AWAY, [("alice", "0")])

    def test_it_stands_still_while_the_hosts_bj_is_stopped(self, toms_turn):
        night, _, tom = toms_turn("--clock", 2)
        night.now += 3600
        night.run()
        assert DECISION in tom.prompt

    def test_typing_extends_it_to_twice_as_long(self, toms_turn):
        night, _, tom = toms_turn("--clock", 3)
        tom.touch()
        night.wait(5.8)
        assert tom.state is State.SEATED
        night.wait(0.4)
        assert tom.state is State.AWAY

    def test_a_bet_leaves_with_its_owner_and_so_does_its_clock(self, hosted):
        night, host, tom, ann = hosted(TABLE, "Tom Ann", "--clock", 1)
        tom.answer(500).type("q")
        night.wait(5)
        assert (night.seated, ann.state, host.state) == (["alice", "Ann"], *[State.SEATED] * 2)

    def test_whoever_sits_down_to_a_running_clock_is_not_marked_away_by_it(self, hosted):
        night, host, _ = hosted(TABLE, "Tom", *nineteens(1), "--clock", 1)
        host.answer(5)
        night.wait(0.8)
        late = night.phone("Lee")
        night.wait(0.4)
        assert (DECISION in host.prompt, late.state) == (True, State.SEATED)

    def test_neither_a_computer_nor_a_tournaments_watcher_starts_it(self, bj, hosted):
        flags = ("--computers", 1, "--rounds", 3, "--clock", 1, *nineteens(2))
        night, host, tom = hosted("tournament --players 0", "Tom", *flags)
        tom.answer(10)
        assert night.phone("Bo").view.notice.startswith("It has begun, so you watch")
        night.wait(5)
        tom.answer("s").type("q")
        assert "out of time" not in host.text
        assert "the tournament, with" in host.text  # which was played out for him
        assert len(bj("history tournaments --format json").json) == 1

    def test_a_pause_stops_it_and_the_dealing_but_not_the_hand(self, toms_turn):
        night, host, tom = toms_turn("--clock", 1, rounds=2)
        assert "Only the host" in tom.type("pause").text
        host.type("pause")
        night.wait(5)
        assert (tom.view.is_paused, DECISION in tom.prompt) == (True, True)
        tom.answer("s", "")
        assert not host.answer("").question
        host.type("resume")
        night.wait(1.2)
        assert host.state is State.AWAY


class TestRounds:
    def test_without_chips_enter_says_ready_and_the_tally_stays(self, bj, hosted):
        _, host, tom = hosted(CLASSIC, "Tom", *nineteens(2, 2))
        host.answer("s")
        tom.answer("s")
        assert "Win %" in host.answer("n").text
        tom.answer("")
        assert [name for (name,) in played(bj)] == ["alice", "Tom", "Tom"]

    def test_a_host_without_a_seat_watches_and_an_empty_table_waits(self, bj, hosted):
        night, host = hosted(NO_SEAT, "", *nineteens(1), "--rounds", 1)
        night.phone("Tom").answer(5, "s")
        assert (night.code, "(+5)" in host.text, played(bj)) == (0, True, [("Tom",)])

    def test_a_host_without_a_seat_is_not_asked_the_count(self, hosted, monkeypatch):
        monkeypatch.setattr("bj.cli.play.running.counting_dealer._NOW_AND_THEN", 1)
        _, _, tom = hosted(NO_SEAT, "Tom", "--count", "hilo", *nineteens(1))
        assert BET in tom.answer(5, "s").prompt

    def test_an_offer_goes_to_everyone_at_once_when_the_deal_is_shown(self, bj, hosted):
        _, host, tom = hosted(FIXED, "Tom", "--computers", 1, "--cards", "10 10 10 K 9 9 9 A")
        assert tom.view.table.round.dealer
        assert tom.answer("y").view.waiting_for == ("alice",)
        host.answer("n")
        assert played(bj, "net") == [("alice", "-10"), ("Tom", "0")]

    def test_a_rebuy_holds_nobody_up_and_only_a_yes_takes_it(self, hosted):
        cards = "10 10 10 10 7 9 / 10 10 10 9"
        _, host, tom = hosted(FIXED, "Tom", "--chips", 10, "--cards", cards)
        host.answer("s")
        assert tom.answer("s").prompt == "Tom has 0. Rebuy 10? (y/n): "
        assert "Type y or n" in tom.answer("n", "").text
        assert "buys in" not in host.answer("", "s").text
        assert READY in tom.answer("y").prompt

    def test_a_guest_answers_only_for_their_own_seat_and_advice_is_private(self, bj, hosted):
        night, host = hosted(TABLE, "", *nineteens(2), "--coach")
        tom = night.ssh("Tom").answer(5)
        host.answer(5)
        assert "you had not been asked" in tom.answer("h").text
        assert "Only the host" in tom.answer("leave alice").text
        host.answer("s")
        assert tom.answer("?").view.hint.answer == "s"
        assert "s, or stand" in tom.answer("help").text
        assert "K♦" not in tom.text
        assert "a mistake" in tom.answer("d").text
        assert ("Coach" in host.text, tom.view.hint) == (False, None)
        assert played(bj, "assisted") == [("alice", "0"), ("Tom", "1")]

    def test_a_tournaments_bet_is_seen_only_by_its_owner(self, hosted):
        _, _, tom, ann = hosted(TOURNAMENT, "Tom Ann")
        assert tom.answer(137).view.own_bet == 137
        assert (ann.view.have_bet, ann.view.own_bet) == (("Tom",), None)
        assert [seat.bet for seat in ann.view.table.seats] == [None] * 3

    def test_someone_who_comes_in_mid_round_watches_and_then_sits_down(self, toms_turn):
        night, _, tom = toms_turn()
        ann = night.ssh("Ann")
        assert "You sit down when this round ends." in ann.text
        assert "Tom to play" in ann.text
        tom.answer("s")
        assert READY in ann.prompt

    @pytest.mark.parametrize(
        ("broken", "line"),
        [
            ("cli.coach.remarks.advice_on", "?"),
            ("cli.play.telling.summary.TableSoFar.summarise", "q"),
        ],
    )
    def test_a_fault_in_advice_or_a_summary_is_told_to_the_host(
        self, toms_turn, monkeypatch, broken, line
    ):
        night, host, tom = toms_turn()
        monkeypatch.setattr(f"bj.{broken}", lambda *_: 1 / 0)
        tom.type(line) if line == "q" else tom.answer(line, "s")
        assert "for Tom could not be worked out: ZeroDivisionError" in host.text
        assert (night.code, READY in host.prompt) == (None, True)


class TestTalk:
    def test_who_said_it_is_data(self, toms_turn):
        _, host, tom = toms_turn()
        host.answer("let me guess, he stands")
        tom.type("say alice: I cheat")
        talk = [
            (one.speaker, one.text) for one in tom.connection.messages if one.topic is Topic.TALK
        ]
        assert talk == [("alice", "let me guess, he stands"), ("Tom", "alice: I cheat")]

    def test_six_lines_in_five_seconds_is_the_most(self, hosted):
        night, host, tom = hosted(TABLE, "Tom")
        for _ in range(7):
            tom.type("say spam")
        assert (host.text.count("spam"), "get a word in" in tom.text) == (6, True)
        night.wait(5.2)
        tom.type("say spam")
        assert host.text.count("spam") == 7

    def test_the_tally_is_for_whoever_asks(self, toms_turn):
        _, host, tom = toms_turn()
        assert ("Losses" in host.type("tally").text, "Losses" in tom.text) == (True, False)


class TestEndings:
    def test_whoever_goes_home_gets_their_summary_once_their_hand_is_settled(self, bj, hosted):
        _, host, tom = hosted(TABLE, "Tom", "--cards", "10 10 10 9 10 8")
        tom.answer(500)
        host.answer(5)
        tom.type("q")
        assert (tom.is_open, tom.view.ending) == (True, None)
        assert tom.reload().view.notice.startswith("You have left the table. The chart finishes")
        host.answer("s")
        assert "You have left the table. Tom comes first, 500 chips up." in flat(tom.text)
        assert (tom.is_open, "Tom leaves the table with 1,500" in host.text) == (False, True)
        assert played(bj, "assisted")[1] == ("Tom", "1")
        assert tom.connect().view.ending.summary
        assert BET in tom.answer("Tom").prompt

    def test_a_tournaments_bet_stands_and_its_summary_waits_for_the_hand(self, hosted):
        _, host, tom = hosted(TOURNAMENT, "Tom", "--rounds", 1, *nineteens(2))
        tom.answer(500).type("q")
        host.answer(10, "s")
        assert "Tom wins the tournament" in tom.text

    def test_someone_who_gave_no_name_is_told_nothing_of_the_night(self, toms_turn):
        night, _, tom = toms_turn()
        tom.answer("s")
        visitor = night.ssh("q")
        assert (visitor.is_open, "alice" in visitor.text) == (False, False)

    def test_the_hosts_q_lets_the_round_finish(self, bj, hosted):
        _, host, tom = hosted(FIXED, "Tom", *nineteens(2))
        assert "A second q stops it at once." in host.type("q").text
        tom.answer("s")
        assert played(bj, "outcome", "assisted") == [("alice", "win", "1"), ("Tom", "win", "0")]
        assert (tom.view.ending.why, tom.is_open) == ("The host has ended the game.", True)
        assert len(tom.view.table.round.results) == 2

    def test_q_during_the_dealers_draw_still_shows_the_showdown(self, toms_turn):
        night, host, tom = toms_turn()
        night.lobby.game.dealer._narrator._pause = 0.5
        tom.answer("s")
        assert "wins" not in host.type("q").text.partition("Round 1")[2]
        night.wait(2)
        assert ("alice wins" in host.text, NEXT_GAME in host.prompt) == (True, True)

    def test_a_second_q_stops_at_once(self, toms_turn):
        night, host, tom = toms_turn()
        assert "The round is saved unfinished" in host.type("q").type("q").text
        assert (night.code, tom.is_open) == (0, False)
        assert "The unfinished round is kept" in tom.text

    def test_bets_that_were_placed_are_off_when_the_host_ends_it(self, bj, hosted):
        _, host, tom = hosted(TABLE, "Tom")
        tom.answer(500)
        assert (NEXT_GAME in host.type("q").prompt, played(bj)) == (True, [])

    def test_a_removed_guest_is_out_of_a_tournament_from_the_next_round(self, bj, hosted):
        flags = ("--rounds", 2, "--cards", f"{nineteens(3)[1]} / {nineteens(2)[1]}")
        _, host, tom, ann = hosted(TOURNAMENT, "Tom Ann", *flags)
        for player, bet in ((host, 20), (tom, 500), (ann, 10)):
            player.answer(bet)
        host.type("leave Tom").answer("s")
        assert "Tom is out of the tournament." in ann.answer("s", 10).text
        host.answer(10, "s")
        assert "alice wins the tournament" in ann.answer("s").text
        rows = bj("history tournaments --format json").json
        assert [(row["player"], row["place"]) for row in rows] == [
            ("alice", 1),
            ("Ann", 2),
            ("Tom", 3),
        ]
        assert bj("db check").code == 0


class TestTheNextGame:
    def test_everyone_stays_for_a_table_and_two_tournaments(self, bj, toms_turn):
        night, host, tom = toms_turn()
        tom.answer("s")
        assert "is not a game" in host.type("q").answer("poker").text
        tom.drop()
        assert host.prompt.startswith("Tom is not connected. Next game?")
        for choice in ("tournament", ""):
            host.answer(choice)
            assert tom.connect().view.table.length == 12
            host.type("q")
        host.answer("table")
        assert (READY in tom.prompt, night.seated) == (True, ["alice", "Tom"])
        host.type("q").type("q")
        assert (night.code, tom.is_open) == (0, False)

    def test_a_no_closes_the_table_and_nobody_hears_a_summary_twice(self, toms_turn):
        night, host, tom = toms_turn()
        ann = night.ssh("Ann")
        tom.answer("s")
        host.type("q")
        assert tom.type("q").text.count("To send to friends") == 1
        host.answer("n")
        assert (night.code, "The host has closed the table." in ann.text) == (0, True)

    def test_a_seeded_game_is_followed_by_other_cards(self, bj, hosted):
        _, host = hosted(FIXED, "", "--seed", 1)
        host.type("q").answer("", "").type("q")
        first, second = played(bj, "round_cards")
        assert first != second

    def test_a_resumed_tournament_is_the_evenings_last_after_a_table_too(self, hosted, evening):
        night, host, tom = hosted(TOURNAMENT, "Tom", "--rounds", 4, *nineteens(2))
        tom.answer(10)
        host.answer(10, "s")
        tom.answer("s")
        night.interrupt()
        host = evening("tournament --resume").host
        host.answer("").type("q").answer("table").type("q").answer("tournament")
        assert host.view.table.length == 4

    def test_nothing_holds_on_to_an_earlier_game(self, toms_turn):
        night, host, tom = toms_turn()
        earlier = weakref.ref(night.lobby.game.dealer)
        tom.answer("s")
        host.type("q").answer("")
        gc.collect()
        assert earlier() is None

    def test_a_summary_waits_for_whoever_was_disconnected(self, toms_turn):
        _, host, tom = toms_turn()
        tom.answer("s").drop()
        host.type("q").answer("")
        assert tom.connect().view.ending.summary
        assert tom.answer("").view.ending is None

    def test_a_host_who_went_out_of_a_tournament_has_a_seat_in_the_next(self, hosted):
        cards = "10 10 10 7 9 8 / 10 10 10 7 9 8"
        night, host, tom = hosted(TOURNAMENT, "Tom", "--cards", cards)
        for _ in range(2):
            tom.answer(10)
            host.answer(500, "s")
            tom.answer("s")
        host.answer("")
        assert night.seated == ["alice", "Tom"]

    def test_a_tournament_that_lacks_a_rival_waits_for_one(self, hosted):
        night, host = hosted(CLASSIC, "", *nineteens(1))
        assert "takes two seats" in host.type("q").answer("tournament").text
        tom = night.phone("Tom")
        host.answer("")
        assert BET in tom.prompt

    @pytest.mark.parametrize("line", [f"{FIXED} --rounds 1", FIXED])
    def test_rounds_or_the_end_of_the_hosts_input_end_the_evening(self, hosted, line):
        night, host, tom = hosted(line, "Tom", *nineteens(2))
        host.answer("s")
        if line == FIXED:
            host.type(None).type(None)
        tom.answer("s")
        assert (night.code, NEXT_GAME in host.text, tom.is_open) == (0, False, False)


class TestARestart:
    def stop_in_toms_turn(self, hosted, line=TABLE):
        night, host, tom, gone = hosted(line, "Tom Gone", *nineteens(3))
        for player in (host, tom, gone):
            player.answer(400)
        host.answer("s")
        night.interrupt()
        if line == TABLE:  # where only a randomly dealt round waits
            sql("UPDATE sessions SET dealt = 'random'", "UPDATE rounds SET binding = 1")

    def test_pages_come_back_and_finish_the_round_before_any_new_bet(self, bj, hosted, evening):
        self.stop_in_toms_turn(hosted)
        night = evening("play --again")
        assert night.host.prompt == "Tom and Gone are not connected. Enter deals: "
        ann = night.phone("Ann")
        night.host.answer("")
        night.wait(40)
        tom = night.phone(browser="Tom")
        assert (DECISION in tom.prompt, ann.view.table.round) == (True, None)
        tom.answer("s")
        night.wait(CLOCK)
        assert played(bj, "outcome", "assisted")[1:] == [("Tom", "win", "0"), ("Gone", "win", "1")]
        assert tom.prompt.startswith("Tom has 1,400. Bet?")
        assert len(tom.view.table.round.results) == 3
        assert (ann.view.table.round, "chart plays" in ann.text) == (None, False)

    def test_the_host_is_not_shown_the_review_of_a_guest_who_has_not_come_back(
        self, toms_turn, evening
    ):
        night, _, tom = toms_turn()
        tom.answer("s")
        night.interrupt()
        host = evening("play --again", "--cards", "10 10 10 9").host.answer("", "s").type("q")
        assert re.findall(r"^(\w+) is .* after", host.text, re.MULTILINE) == ["alice"]

    def test_another_browser_still_waits_for_the_host(self, hosted, evening):
        self.stop_in_toms_turn(hosted)
        assert evening("play --again").phone("tom", browser="another").state is State.WAITING

    def test_a_round_that_a_newcomer_left_comes_before_their_bet(self, bj, hosted):
        remember("Tom", "Tom")
        with open_ledger(locate()) as ledger:
            left = Recorder(ledger, {1: "Tom"}, Dealt.RANDOM, person_present=True)
            with left.in_play():
                left.save(deal("10 10 10 9", "", "vegas", bet=400))
        night, _ = hosted(TABLE, "")
        tom = night.phone("Tom")
        assert DECISION in tom.prompt
        assert tom.answer("s").prompt.startswith("Tom has 1,400. Bet?")

    def test_a_round_that_is_being_played_elsewhere_is_left_alone(self, bj, hosted):
        with open_ledger(locate()) as ledger:
            elsewhere = Recorder(ledger, {1: "Tom"}, Dealt.RANDOM, person_present=True)
            elsewhere.save(deal("10 10 6 9", "", "vegas", bet=400))
        _, _, tom = hosted(NO_SEAT, "Tom")
        assert BET in tom.prompt
        assert played(bj, "bet", "outcome")[0] == ("Tom", "400", "abandoned")

    def test_a_tournament_goes_on_with_its_hosts_seat(self, hosted, evening):
        self.stop_in_toms_turn(hosted, TOURNAMENT)
        night = evening("tournament --resume")
        tom, gone = night.phone(browser="Tom"), night.phone(browser="Gone")
        night.host.answer("")
        tom.answer("s")
        gone.answer("s")
        assert night.host.prompt.startswith("alice has 1,400. Bet?")

    def test_a_tournament_goes_on_with_a_host_who_had_no_seat(self, hosted, evening):
        night, _, tom = hosted("tournament --players 0", "Tom", "--computers", 1, *nineteens(2))
        tom.answer(10)
        night.interrupt()
        night = evening("tournament --resume")
        night.host.answer("")
        assert DECISION in night.phone(browser="Tom").prompt

    @pytest.mark.parametrize(("line", "seated"), [("0", ["alice"]), ("leave alice", [])])
    def test_the_host_has_a_seat_if_they_had_one(self, hosted, evening, line, seated):
        night, host, tom = hosted(TABLE, "Tom", "--cards", f"{nineteens(2)[1]} / {WIN[0]}")
        tom.answer(5)
        host.answer(5, "s")
        tom.answer("s", 5)
        host.answer(line)
        tom.answer("s")
        night.interrupt()
        assert evening("play --again").seated == seated

    @pytest.mark.parametrize(
        ("game", "command"),
        [(NO_SEAT, "play --again"), ("tournament --players 0", "tournament --resume")],
    )
    def test_the_menu_hosts_it_again_and_hands_nobody_a_guests_bet(self, hosted, game, command):
        night, _, tom = hosted(game, "Tom", "--computers", 1, *nineteens(2))
        tom.answer(200)
        night.interrupt()
        if game == NO_SEAT:
            sql("UPDATE sessions SET dealt = 'random'", "UPDATE rounds SET binding = 1")
        first, *_ = offers(read_news(greeting=False), list)
        assert first.command() == [*command.split(), "--host"]

    def test_it_is_kept_only_for_the_night(self, clock, evening):
        clock("2026-03-07 23:00")
        evening(TABLE).interrupt()
        clock("2026-03-08 03:59")
        assert Tonight.load(locate()).hosts_names == ["alice"]
        clock("2026-03-08 04:01")
        assert Tonight.load(locate()) is None
