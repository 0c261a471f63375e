"""An export of game nights: five friends meet for chips, practise alone, and play tournaments.

python tests/benchmarks/game_nights.py FILE HANDS NIGHTS [DAYS_APART]
"""

import sys
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from bj.db.recording.entries import Session, entries_of, timed_id, write_tournament
from bj.db.transfer.export import write_export
from bj.db.transfer.formats import ExportFormat
from bj.game.coach.advice import advise
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import VEGAS
from bj.game.shoe import Shoe
from bj.game.terms import UNIT, Dealt
from bj.game.tournament import STARTING_CHIPS, Tournament

MISTAKE_RATES = {"Ana": 0.06, "Tom": 0.02, "Lou": 0.25, "Priya": 0.1, "Sam": 0.15}
LAST_NIGHT = datetime(2026, 12, 18, 20)
TOURNAMENT_ROUNDS = 4  # of bets that leave nobody out


def sitting(rng, session, names, rounds, at):
    """Each round's entries. Only a tournament's seats have stacks."""
    seated, shoe = dict(enumerate(names, 1)), Shoe(rng, VEGAS.decks, VEGAS.penetration)
    stacks = dict.fromkeys(seated, STARTING_CHIPS * UNIT if session.tournament else None)
    for number in range(1, rounds + 1):
        shoe.start_round()
        seats = [Seat(seat, UNIT * rng.choice((10, 20, 25, 50)), stacks[seat]) for seat in seated]
        round_ = Round(VEGAS, seats, shoe.draw)
        while not round_.over:
            careless = rng.random() < MISTAKE_RATES[seated[round_.seat.number]]
            round_.apply(rng.choice(round_.legal) if careless else advise(round_.situation()).best)
        record = round_.record()
        stacks = {seat.number: record.stack_after(seat) for seat in seats}
        yield entries_of(record, session.stamp(number, at + 40 * number, shoe.place), seated)


def game_nights(hands, nights, days_apart=1):
    """A tenth of the hands are played alone, and every fourth night ends with a tournament."""
    rng, friends = Random(1), list(MISTAKE_RATES)
    for night in range(nights):
        at = int((LAST_NIGHT - timedelta(days_apart * (nights - 1 - night))).timestamp())
        names, share = rng.sample(friends, rng.randint(3, len(friends))), hands / nights
        alone, together = (Session.starting(start, Dealt.RANDOM) for start in (at - 7200, at))
        yield from sitting(rng, alone, names[:1], round(0.1 * share), at - 7200)
        yield from sitting(rng, together, names, round(0.87 * share / len(names)), at)
        if night % 4 == 3:
            seats = tuple(Seat(seat) for seat, _ in enumerate(names, 1))
            text = write_tournament(Tournament(TOURNAMENT_ROUNDS, None, seats))
            session = Session(timed_id(at + 9000), Dealt.TOURNAMENT, tournament=text)
            yield from sitting(rng, session, names, TOURNAMENT_ROUNDS, at + 9000)


if __name__ == "__main__":
    file, *sizes = sys.argv[1:]
    with Path(file).open("wb") as out:
        write_export(game_nights(*map(int, sizes)), ExportFormat.CSV, out)
