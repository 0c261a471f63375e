"""How a query's work grows with the ledger, counted in SQLite's own steps and not in time."""

import pytest

from bj.db.queries import earlier_games
from bj.db.queries.challenges import new_attempt
from bj.db.queries.nights import NightBook, summarise_night
from bj.db.queries.seasons import latest_season
from bj.db.queries.selection import Selection, find_night
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.challenge.deals import Challenge
from bj.game.terms import Dealt, Game

from support import deal, record

DAY, ROUNDS = 86_400, 40
BOTH_WIN = ("10S 10H 10C KS KH 9C", "s s")
BLACKJACK = Selection(game=Game.BLACKJACK)


def steps(query, nights, length=ROUNDS):
    """The work that a query takes, after so many nights of a random and a seeded sitting."""
    db = f"{nights}x{length}.db"
    for night in range(nights):
        for dealt, rounds in ((Dealt.RANDOM, length), (Dealt.SEEDED, 1))[night % 2 :]:
            at = 1_750_000_000 + night * DAY
            record(
                [deal(*BOTH_WIN, seats=2) for _ in range(rounds)],
                "al",
                "bo",
                at=at,
                dealt=dealt,
                db=db,
            )
    taken = []
    with open_ledger(locate(db)) as ledger, ledger.reading() as connection:
        connection.connection.driver_connection.set_progress_handler(lambda: taken.append(1), 10)
        query(connection)
    return len(taken)


def last_night(connection):
    return summarise_night(connection, find_night(connection, "last"), BLACKJACK)


@pytest.mark.parametrize(
    ("query", "most"),
    [
        (earlier_games.people_here, 2),
        (last_night, 2),
        (lambda connection: NightBook(connection).deciding(BLACKJACK), 9),
        (lambda connection: latest_season(NightBook(connection)), 9),
    ],
    ids=["who is here", "the last night", "each night", "a season"],
)
def test_eight_times_the_nights_take_at_most_so_many_times_the_work(monkeypatch, query, most):
    monkeypatch.setattr(earlier_games, "_LATELY", ROUNDS)
    few, many = (steps(query, nights) for nights in (5, 41))
    assert many <= most * few


def test_starting_a_challenge_reads_no_hands_of_other_games():
    def attempt(connection):
        return new_attempt(connection, Challenge("friday"), "al")

    short, long = (steps(attempt, 5, length) for length in (5, 40))
    assert long <= short + 1
