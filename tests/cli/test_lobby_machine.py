"""Whatever guests and the host do, in any order, the lobby keeps its promises."""

from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bj import api
from bj.cli.hosting.games.game import HostedGame
from bj.cli.hosting.games.notices import Stage
from bj.cli.hosting.guests import VISITING, Guests, Origin, State, Verdict
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.lobby.reception import Reception
from bj.cli.terminal.prompts import Kind

from evenings import Client
from support import WIN, record_hands, sql

CLOCK = 1
BETS = {"alice": 11, "Ana": 12, "Tom": 13, "Lee": 14}  # so that the record shows whose each was
NAMES = st.sampled_from(["Ana", "Tom", "Lee"])
ANAS_BROWSER = Origin(browser="ana's")
ORIGINS = [ANAS_BROWSER, Origin(browser="b"), Origin(browser="c"), Origin(address="d")]
ANYONE = st.integers(0, 11)
GAMES = [
    "tournament --player alice --rounds 3",
    "play --player alice",  # three seats, so that someone watches
    "play --player alice --rules vegas",
    "play --players 0 --rules vegas --bet 10 --computers 5",
    "tournament --players 0 --rounds 2 --computers 1",
]


class AnEvening(RuleBasedStateMachine):
    """Everyone always stands. Only an answer to a wrong question says `h`, or bets 99."""

    def __init__(self, host_an_evening):
        super().__init__()
        self._host_an_evening = host_an_evening
        self.evening, self.clients, self.questions = None, [], [10**9]
        self.owners = {"Ana": {ANAS_BROWSER}}  # by name, the origins that may have it
        self.names_had, self.vouched_for = set(), set()
        self.seats_before, self.may_move = {}, set()

    @initialize(game=st.sampled_from(GAMES), seed=st.integers(0, 99))
    def start(self, game, seed):
        record_hands("Ana", WIN)
        sql("""INSERT INTO marks SELECT 'browser', 'ana''s', id FROM players""")
        self.evening = self._host_an_evening(game, "--clock", CLOCK, "--seed", seed)
        self.host, self.lobby = self.evening.host, self.evening.lobby

    def is_open(self):
        return self.evening.code is None

    def is_playing(self):
        return self.is_open() and self.lobby.game.stage is Stage.PLAYING

    def connected(self):
        return [client for client in self.clients if client.is_open]

    def pick(self, number):
        return self.connected()[number % len(self.connected())]

    has_guests = precondition(lambda self: self.is_open() and self.connected())

    # What guests do

    @precondition(is_open)
    @rule(origin=st.sampled_from(ORIGINS), name=NAMES)
    def arrive(self, origin, name):
        """A newcomer, a rival for a name, someone who returns, or a second tab."""
        self.clients.append(client := Client(self.evening, origin).connect())
        if client.question and client.question.kind is Kind.NAME:
            client.answer(name)

    @precondition(is_open)
    @rule(origin=st.sampled_from(ORIGINS[1:]))
    def race_ana_to_her_name(self, origin):
        self.arrive(origin, "Ana")
        self.arrive(ANAS_BROWSER, "Ana")

    @has_guests
    @rule(who=ANYONE)
    def drop(self, who):
        before = self.everything()
        self.pick(who).drop()
        assert self.everything() == before

    @has_guests
    @rule(who=ANYONE)
    def drop_and_return(self, who):
        client, before = self.pick(who), self.everything()
        name, question = client.view.name, client.question
        if client.state in (State.SEATED, State.WATCHING):
            client.reload()
            if not client.origin.browser:
                client.answer(name)
            assert (self.everything(), client.question) == (before, question)

    @has_guests
    @rule(who=ANYONE)
    def play(self, who):
        self.answer_for(self.pick(who))

    @has_guests
    @rule(who=ANYONE, which=ANYONE, line=st.sampled_from(["h", "99"]))
    def answer_a_wrong_question(self, who, which, line):
        client = self.pick(who)
        wrong = [id_ for id_ in self.questions if not client.question or id_ != client.question.id]
        if client.state in (State.SEATED, State.WATCHING):
            before = self.everything()
            client.answer(line, to=wrong[-1 - which % len(wrong)])
            assert self.everything() == before

    @has_guests
    @rule(who=ANYONE, line=st.sampled_from(["say hello", "tally", "help", "q"]))
    def type(self, who, line):
        client = self.pick(who)
        if client.state not in VISITING or line == "q":
            self.may_move = {client.view.name} if line == "q" else set()
            client.type(line)

    # What the host does

    @precondition(is_open)
    @rule()
    def the_host_answers(self):
        if "deals" in self.host.prompt:
            self.vouch_for(lambda name: name not in self.names_had)
        self.answer_for(self.host)

    @precondition(is_open)
    @rule(name=NAMES)
    def let(self, name):
        here = [one.view.name for one in self.connected() if one.state is not State.HOME]
        self.vouch_for(lambda asked_for: asked_for == name and name not in here)
        self.host.type(f"let {name}")

    @precondition(is_open)
    @rule(name=NAMES)
    def leave(self, name):
        self.may_move = {name}
        self.host.type(f"leave {name}")

    @precondition(is_playing)
    @rule()
    def pause_or_resume(self):
        self.host.type("resume" if self.lobby.clock.is_paused else "pause")

    @precondition(is_playing)
    @rule(game=st.sampled_from(["", "table", "tournament"]))
    def end_the_game_and_start_another(self, game):
        """However silent everyone is, the round ends."""
        self.may_move = set(BETS)
        self.host.type("q")
        self.wait_until(lambda: "Next game?" in self.host.prompt)
        self.host.answer(game)

    # Time

    @precondition(is_open)
    @rule()
    def run_out_of_time(self):
        self.may_move, before = set(BETS), self.everything()
        self.evening.wait(CLOCK + 0.2)
        assert not self.lobby.clock.is_paused or self.everything() == before

    @precondition(is_playing)
    @rule(who=ANYONE)
    def one_plays_on_while_the_others_are_silent(self, who):
        game, self.may_move = self.lobby.game, set(BETS)
        players = [
            client
            for client in (self.host, *self.connected())
            if client.state is State.SEATED and (client is not self.host or game.hosts_names)
        ]
        if players and not self.lobby.clock.is_paused:
            rounds = game.dealer.sitting.rounds
            player = players[who % len(players)]
            self.wait_until(lambda: game.is_over or game.dealer.sitting.rounds > rounds, player)

    def wait_until(self, has_happened, player=None):
        for _ in range(100):
            if has_happened():
                return
            if player and player.question:
                self.answer_for(player)
            self.evening.wait(0.2)
        pytest.fail(f"the table has stalled:\n{self.host.text}")

    def answer_for(self, client):
        if not (question := client.question) or question.kind is Kind.NAME:
            client.touch()
        elif question.kind is Kind.BET:
            client.answer(BETS[question.who])
        else:
            client.answer(
                "s" if "Stand" in question.choices else "n" if "No" in question.choices else ""
            )

    def vouch_for(self, is_meant):
        waiting = self.lobby.guests.those(State.WAITING)
        self.vouched_for = {(one.name, one.origin) for one in waiting if is_meant(one.name)}

    def everything(self):
        """All that bears on anyone's result."""
        game = self.lobby.game
        guests = [(one.name, one.state) for one in self.lobby.guests if one.state not in VISITING]
        table = game.room.table_for(self.lobby.host)
        return guests, game.dealer.sitting.view(), dict(game.dealer.sitting.bets), table

    # The promises

    @invariant()
    def a_name_goes_only_to_its_owner_or_by_the_hosts_word(self):
        for guest in self.lobby.guests:
            for origin in guest.origins:
                owners = self.owners.setdefault(guest.name, {origin})
                assert origin in owners or (guest.name, origin) in self.vouched_for
                owners.add(origin)
                self.names_had.add(guest.name)
        self.vouched_for = set()

    @invariant()
    def no_seat_has_two_owners(self):
        named = [client for client in self.connected() if client.view.name]
        assert len({client.view.name for client in named}) == len(named)
        for client in named:
            assert client.origin in self.owners[client.view.name]
        for client in self.connected():
            if client.question:
                assert client.question.who in (None, client.view.name)
                self.questions.append(client.question.id)
        if self.host.question:
            self.questions.append(self.host.question.id)

    @invariant()
    def nobody_loses_a_seat_but_by_the_clock_the_host_or_their_own_word(self):
        game = self.lobby.game
        seats = {one.name: game for one in self.lobby.guests.those(State.SEATED)}
        assert set(seats) <= set(self.evening.seated)
        kept = {name for name, its_game in self.seats_before.items() if its_game is game}
        assert game.is_over or kept - self.may_move <= set(seats)
        self.seats_before, self.may_move = seats, set()

    @invariant()
    def nothing_has_gone_wrong(self):
        assert self.evening.code in (None, 0)
        assert "could not be worked out" not in self.host.text

    def teardown(self):
        if self.evening:
            self.evening.interrupt()
            for hand in api.hands():
                assert hand["bet"] in (None, 10, BETS[hand["player"]])
                allowed = {"stand", "decline"} | (
                    {"hit", "surrender"} if hand["assisted"] else set()
                )
                assert set((hand["actions"] or "").split()) <= allowed


@pytest.fixture
def run_the_machine(evening, monkeypatch, tmp_path):
    numbers = count()

    def machine():
        monkeypatch.setenv("BJ_DB", str(tmp_path / f"{next(numbers)}.db"))
        return AnEvening(evening)

    def run(evenings):
        how = settings(
            max_examples=evenings,
            stateful_step_count=40,
            phases=[Phase.generate],
            report_multiple_bugs=False,
        )
        run_state_machine_as_test(machine, settings=how)

    return run


def test_the_lobby_keeps_its_promises(run_the_machine):
    run_the_machine(evenings=60)


def the_first_enter_lets_a_stranger_have_a_seated_name(monkeypatch):
    def asked_for(guests):
        return list({visitor.name: None for visitor in guests.those(State.WAITING)})

    monkeypatch.setattr(Reception, "_refuse", lambda *_: None)
    monkeypatch.setattr(Guests, "names_for_the_first_enter", asked_for)
    monkeypatch.setattr(Guests, "first_to_let_in", lambda guests, name: guests.asking_for(name)[0])


def anyone_gets_a_disconnected_guests_name(monkeypatch):
    ask_for = Guests.ask_for

    def too_trusting(guests, visitor, name, **record):
        verdict, owner = ask_for(guests, visitor, name, **record), guests.called(name)
        return Verdict.LET_IN if owner and not owner.is_connected else verdict

    monkeypatch.setattr(Guests, "ask_for", too_trusting)


def nobody_waits_for_a_dropped_connection(monkeypatch):
    is_waited_for = Lobby.is_waited_for
    monkeypatch.setattr(
        Lobby, "is_waited_for", lambda lobby, one: one.is_connected and is_waited_for(lobby, one)
    )


def a_tournament_starts_without_a_locked_phone(monkeypatch):
    begin = HostedGame.begin

    def begin_without_them(game):
        for guest in game.room.lobby.guests.those(State.SEATED):
            if not guest.is_connected:
                game.dealer.seats.leave(guest.name)
                guest.state = State.UNSEATED
        begin(game)

    monkeypatch.setattr(HostedGame, "begin", begin_without_them)


@pytest.mark.parametrize(
    "put_back",
    [
        the_first_enter_lets_a_stranger_have_a_seated_name,
        anyone_gets_a_disconnected_guests_name,
        nobody_waits_for_a_dropped_connection,
        a_tournament_starts_without_a_locked_phone,
    ],
)
def test_it_finds_a_fault_that_is_put_in(run_the_machine, monkeypatch, put_back):
    put_back(monkeypatch)
    with pytest.raises(AssertionError):
        run_the_machine(evenings=100)
