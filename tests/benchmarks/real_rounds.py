"""An export of real rounds: three friends, both games, every preset, some mistakes."""

import time
from datetime import date, timedelta
from random import Random

from bj.db.queries.answers import ANSWER_COLUMNS
from bj.db.recording.entries import Session, entries_of, iso_time, timed_id
from bj.db.transfer.export import write_export, write_rows
from bj.db.transfer.formats import ExportFormat
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import Token
from bj.game.coach.advice import advise
from bj.game.coach.grading import cost_of_mistake
from bj.game.kindof import ROUNDS, KindOfRound
from bj.game.practice.syllabus import syllabus_for
from bj.game.record import ANY_TARGET, Seat
from bj.game.round import Round
from bj.game.rules import PRESETS
from bj.game.shoe import Shoe
from bj.game.terms import Dealt

FRIENDS = ("alice", "bob", "carol")
START = 1_600_000_000
MISTAKE_RATE = 0.1
YEAR = 365 * 86_400


def write_tokens(path, tokens):
    """Five friends play each daily, and nearly always rightly."""
    rng, lines = Random(1), []

    def choose(round_):
        careless = rng.random() < MISTAKE_RATE
        return rng.choice(round_.legal) if careless else advise(round_.situation()).best

    for number in range(tokens):
        daily = Challenge.daily(date(2025, 1, 1) + timedelta(number // 5))
        actions = tuple(action for record in daily.play(choose) for action in record.script.actions)
        lines.append(str(Token(daily, f"friend {number % 5}", timed_id(time.time()), actions)))
    path.write_text("\n".join(lines))


def write_answers(path, answers, name):
    """A year of drill at vegas, with one answer in ten wrong."""
    rng, syllabus = Random(1), syllabus_for(PRESETS["vegas"])
    lessons, now = list(syllabus.lessons.values()), time.time()

    def row(number):
        lesson, at = rng.choice(lessons), int(now - (answers - number) * YEAR / answers)
        best = lesson.play
        given = rng.choice(lesson.usual.legal) if rng.random() < 2 * MISTAKE_RATE else best
        cost = round(cost_of_mistake(lesson.usual, given), 6)
        about = (timed_id(at), iso_time(at), name, "blackjack", "vegas", "chart", None)
        cells = (*about, *lesson.topic, None, given, best, int(not cost), cost, 2, None, None)
        return dict(zip(ANSWER_COLUMNS, cells, strict=True))

    with path.open("wb") as out:
        write_rows(ANSWER_COLUMNS, map(row, range(answers)), ExportFormat.CSV, out)


def write_rounds(path, hands, friends=FRIENDS, full_table=None):
    def pages():
        written = 0
        for entries in _rounds(friends, full_table):
            yield entries
            written += len(entries)
            if written >= hands:
                return

    with path.open("wb") as out:
        write_export(pages(), ExportFormat.CSV, out)


def _rounds(friends, full_table):
    """With a `full_table`, all the friends play every round at it."""
    rng, now = Random(1), START
    while True:
        rules = full_table or rng.choice([None, *PRESETS.values()])
        sitting = Session.starting(now, Dealt.SEEDED)
        seats = len(friends) if full_table else rng.randint(1, len(friends))
        names = dict(enumerate(rng.sample(friends, seats), 1))
        shoe = Shoe(rng, rules.decks, rules.penetration) if rules else Shoe(rng)
        for number in range(1, 1 + (rng.randint(5, 100) if rules else ROUNDS)):
            shoe.start_round()
            if rules:
                money = (10 * rng.choice((5, 10, 25)), 10_000) if rules.bets else ()
                round_ = Round(rules, [Seat(seat, *money) for seat in names], shoe.draw)
            else:
                round_ = KindOfRound(ANY_TARGET.for_round(rng), shoe.draw)
            while not round_.over:
                careless = rng.random() < MISTAKE_RATE
                round_.apply(
                    rng.choice(round_.legal) if careless else advise(round_.situation()).best
                )
            now += rng.randint(5, 40)
            yield entries_of(round_.record(), sitting.stamp(number, now, shoe.place), names)
        now += rng.randint(600, 10_000)


if __name__ == "__main__":
    import sys
    from pathlib import Path

    kind, file, size, *names = sys.argv[1:]
    if kind == "answers":
        write_answers(Path(file), int(size), *names)
    elif kind == "tokens":
        write_tokens(Path(file), int(size))
    else:
        write_rounds(Path(file), int(size), names or FRIENDS, PRESETS.get(kind))
