"""A stored tournament agrees with the live one, whoever goes broke or is withdrawn."""

from random import Random

import pytest
from sqlalchemy import event

from bj.db.queries.selection import Selection
from bj.db.queries.tournaments import finished_tournaments
from bj.db.recording.entries import Session, timed_id, write_tournament
from bj.db.recording.recorder import Recorder
from bj.db.recording.tournaments import stored_tournaments
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.computers import computer_sitter
from bj.game.loop import Dealer, play_next_round
from bj.game.record import Seat
from bj.game.rules import VEGAS
from bj.game.shoe import Shoe
from bj.game.sitting import Decider, Sitter
from bj.game.terms import UNIT, Dealt
from bj.game.tournament import Tournament, TournamentSitting

from support import sql

START = 1_750_000_000


class Gambler(Decider):
    def __init__(self, rng, most):
        self._rng, self._most = rng, most

    def choose_bet(self, view, seat):
        assert seat in view.seats
        return min(seat.highest_bet, self._most)

    def choose_action(self, view, turn):
        return self._rng.choice(turn.legal)


class Table(Dealer):
    """A tournament of people who play at random, stored as it goes."""

    def __init__(self, ledger, seed, names, computers=(), most=500, rounds=6, **how):
        rng = Random(seed)
        sitters = [Sitter(name, decider=Gambler(rng, most)) for name in names]
        sitters += [computer_sitter(character, names) for character in computers]
        for sitter in sitters:
            sitter.stack = 1000 * UNIT
        self.sitting = TournamentSitting(
            VEGAS, Shoe(rng, 6, 75), dict(enumerate(sitters, 1)), rounds
        )
        seats = [Seat(seat, computer=one.character) for seat, one in self.sitting.seated.items()]
        text = write_tournament(Tournament(rounds, None, tuple(seats)))
        session = Session(timed_id(START + seed), Dealt.TOURNAMENT, tournament=text)
        people, clock = self.sitting.people, lambda: START + seed
        self.recorder = Recorder(ledger, people, Dealt.TOURNAMENT, clock, sitting=session, **how)

    def moved_on(self, round_):
        if round_.over:
            self.recorder.save(round_, self.sitting.shoe)

    def play(self, *withdrawn):
        """Withdraw these people, and play a round."""
        for name in withdrawn:
            self.sitting.withdraw(self.sitting.sitter_called(name))
        play_next_round(self)
        return self


@pytest.fixture
def ledger(db):
    with open_ledger(locate(db)) as ledger:
        yield ledger


def latest(ledger):
    with ledger.reading() as connection:
        return next(stored_tournaments(connection))


def test_after_every_round_the_record_has_the_places_that_the_table_has(bj, ledger, new_database):
    finishes = []
    for seed in range(20):
        rng = Random(seed)
        table = Table(ledger, seed, ["al", "bo", "cy"], ["bold", "shark"][: seed % 3])
        while not table.sitting.over:
            people = list(table.sitting.people.values())
            table.play(*rng.sample(people, int(len(people) > 1 and rng.random() < 0.25)))
            stored = latest(ledger)
            assert stored.places == table.sitting.view().places
            assert stored.is_over == table.sitting.over == table.sitting.is_finished
        finishes.insert(0, stored.places)
    assert any(one.is_out and one.stack > 100 * UNIT for places in finishes for one in places)
    other = new_database()
    assert bj("history import - --db", other, stdin=bj("history export").out.encode()).code == 0
    assert bj("db check").code == bj("db check --db", other).code == 0
    with open_ledger(locate(other)) as copy, copy.reading() as connection:
        assert [one.places for one in finished_tournaments(connection, Selection())] == finishes


def test_a_withdrawal_that_leaves_one_seat_is_followed_by_one_more_round(ledger):
    table = Table(ledger, 1, ["al", "bo"], most=10).play()
    table.sitting.sitter_called("bo").stack += 500 * UNIT
    table.sitting.withdraw(table.sitting.sitter_called("bo"))
    assert not table.sitting.over
    assert table.play().sitting.is_finished
    assert [(one.name, one.is_winning) for one in table.sitting.places] == [
        ("al", True),
        ("bo", False),
    ]


def test_a_withdrawal_after_the_finish_changes_nothing(ledger):
    sitting = Table(ledger, 1, ["al", "bo"], most=10, rounds=1).play().sitting
    sitting.withdraw(sitting.sitter_called("bo"))
    assert sitting.places == latest(ledger).places


def test_withdrawing_its_last_person_leaves_it_unfinished(ledger):
    sitting = Table(ledger, 1, ["al"], ["timid", "bold"], most=10).play().sitting
    sitting.withdraw(sitting.sitter_called("al"))
    assert sitting.over
    assert not sitting.is_finished
    assert not latest(ledger).is_over


def test_whoever_was_withdrawn_stays_out_when_it_is_resumed(bj, ledger):
    Table(ledger, 1, ["al", "bo", "cy", "di"], most=10, rounds=3).play("di").play("cy")
    said = bj("tournament --resume", answers="10 10 n n s s").out
    assert "3. cy is out" in said
    assert [one.name for one in latest(ledger).people][2:] == ["cy"]
    assert latest(ledger).is_over
    assert bj("db check").code == 0


def test_a_missing_seat_never_comes_back(bj, ledger):
    Table(ledger, 1, ["al", "bo", "cy"], most=10).play().play("cy")
    sql("UPDATE rounds SET number = 4 WHERE number = 1")
    assert "round 4 has a seat that was out" in bj("db check").out


def test_it_knows_who_sat_at_the_keyboard(ledger):
    Table(
        ledger, 1, ["al", "bo", "cy"], guests=lambda: {"bo": (), "cy": ()}, hosted_with="{}"
    ).play().play("cy")
    stored = latest(ledger)
    assert (stored.at_the_keyboard, stored.was_hosted, stored.hosted_with) == (("al",), True, "{}")
    Table(ledger, 2, ["al", "bo"]).play()
    stored = latest(ledger)
    assert (stored.at_the_keyboard, stored.was_hosted) == (("al", "bo"), False)


def test_any_number_of_tournaments_takes_three_queries(ledger):
    for seed in range(9):
        Table(ledger, seed, ["al", "bo"], most=10, rounds=1).play()
    with ledger.reading() as connection:
        queries = []
        event.listen(connection, "before_execute", lambda *_: queries.append(1))
        found = finished_tournaments(connection, Selection(since=START + 1, before=START + 8))
        assert [one.began - START for one in found] == [7, 6, 5, 4, 3, 2, 1]
    assert len(queries) == 3
