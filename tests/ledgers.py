"""Storing sittings and tournaments whose results a test names, and summing one up."""

from datetime import datetime

from bj.cli.play.telling.summary import TableSoFar
from bj.db.recording.entries import Session, timed_id, write_tournament
from bj.db.recording.players import all_players
from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger, open_to_read
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import CLASSIC, VEGAS
from bj.game.shoe import parse_stacks
from bj.game.terms import UNIT, Action, Dealt, Game
from bj.game.tournament import STARTING_CHIPS, Tournament

COMPUTER = "timid"  # as a name, it seats that computer player


def at(when):
    return int(datetime.fromisoformat(when).timestamp()) if isinstance(when, str) else when


def round_of(results, rules=VEGAS, stacks=None):
    """A round in which each name wins or loses its amount. With 0, it pushes a bet of 10.

    The dealer has 19, and everyone stands on 20, 19 or 18, which is the best play.
    """
    seats, seconds = [], []
    for seat, (name, won) in enumerate(results.items(), 1):
        if won is not None:
            stack = (stacks or {}).get(name, STARTING_CHIPS) * UNIT
            money = (abs(won or 10) * UNIT, stack) if rules.bets else ()
            seats.append(Seat(seat, *money, computer=COMPUTER if name == COMPUTER else None))
            seconds.append("K" if won > 0 else "8" if won else "9")
    cards = " ".join([*["Q"] * len(seats), "J", *seconds, "9"])
    return Round(rules, seats, iter(parse_stacks(cards, rules.decks, Game.BLACKJACK)[0]).__next__)


def _stood(round_):
    while not round_.over:
        round_.apply(Action.STAND)
    return round_


def _people(names):
    return {seat: name for seat, name in enumerate(names, 1) if name != COMPUTER}


def table(when, *rounds, classic=False, dealt=Dealt.RANDOM, left=None):
    """One sitting. Each round is like `{"al": 30, "bo": -10}`, and the one `left` waits."""
    names = dict.fromkeys(name for results in (*rounds, left or {}) for name in results)
    with open_ledger(locate()) as ledger:
        recorder = Recorder(ledger, _people(names), dealt, lambda: at(when), person_present=True)
        for results in rounds:
            recorder.save(_stood(round_of(names | results, CLASSIC if classic else VEGAS)))
        if left:
            recorder.save(round_of(names | left))
        return recorder.sitting.id


def tournament(when, *rounds, length=None, dealt=Dealt.TOURNAMENT):
    """A tournament of these rounds. It is unfinished if its `length` is greater."""
    stacks = dict.fromkeys(rounds[0], STARTING_CHIPS)
    seats = (
        Seat(seat.number, computer=seat.computer)
        for seat in _stood(round_of(rounds[0])).record().script.seats
    )
    text = write_tournament(Tournament(length or len(rounds), None, tuple(seats)))
    sitting = Session(timed_id(at(when)), dealt, tournament=text)
    with open_ledger(locate()) as ledger:
        recorder = Recorder(ledger, _people(stacks), dealt, lambda: at(when), sitting=sitting)
        for results in rounds:
            recorder.save(_stood(round_of(dict.fromkeys(stacks) | results, stacks=stacks)))
            stacks = {name: chips + results.get(name, 0) for name, chips in stacks.items()}
    return sitting.id


def summary_of(sitting, when, *names, own=(), hands=None):
    """The end of a hosted game for chips, which these people played."""
    with open_to_read(locate()) as ledger:
        with ledger.reading() as connection:
            players = tuple(one for one in all_players(connection).values() if one.name in names)
        so_far = TableSoFar(ledger, sitting, players, hands or {}, {}, at(when), True, True, True)
        return so_far.summarise(own)
