"""How the coach in company agrees with the plain, exact recursion. It takes about an hour.

An exact player sits in every seat of random classic rounds, with two seats and three in turn.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from tabulate import tabulate

from bj.game.coach.advice import advise
from bj.game.coach.grades import FINE, points_lost
from bj.game.coach.grading import cost_of_mistake
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import CLASSIC
from bj.game.shoe import Shoe

sys.path.insert(0, str(Path(__file__).parent.parent))
from plain_table import exact_values

CLEAR = 0.1  # bets


def compare(rounds, exact_values=exact_values):
    shoe, by_seat = Shoe(Random(1)), defaultdict(Counter)
    for number in range(rounds):
        shoe.start_round()
        seats = [Seat(seat + 1) for seat in range(2 + number % 2)]
        for seat in seats:
            by_seat[len(seats), seat.number]["rounds"] += 1
        round_ = Round(CLASSIC, seats, shoe.draw)
        while not round_.over:
            exact, situation = exact_values(round_), round_.situation()
            best = max(exact, key=exact.get) if exact else "hit"
            seat = by_seat[len(seats), round_.seat.number]
            seat["cost"] += round(cost_of_mistake(situation, best) * FINE)
            if exact:
                advice, clear = advise(situation), abs(exact["hit"] - exact["stand"]) > CLEAR
                seat["decisions"] += 1
                seat["clear"] += clear
                seat["disagree"] += clear and advice.best != best
                seat["squares"] += sum((advice.values[key] - exact[key]) ** 2 for key in exact) / 2
            round_.apply(best)
    rows = [
        [
            f"{number} of {seats}",
            *(seat[key] for key in ("rounds", "decisions", "clear", "disagree")),
            f"{(seat['squares'] / seat['decisions']) ** 0.5:.3f}",
            f"{float(points_lost(seat['cost'], seat['rounds'])):.2f}",
        ]
        for (seats, number), seat in sorted(by_seat.items())
    ]
    headings = ["Seat", "Rounds", "Decisions", "Clear", "Disagree", "Error", "Points lost"]
    print(tabulate(rows, headings))


if __name__ == "__main__":
    compare(int(sys.argv[1]) if sys.argv[1:] else 3000)
