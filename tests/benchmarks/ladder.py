"""How often three ways of betting win each rung of the ladder. All play their hands by the chart.

python tests/benchmarks/ladder.py [TOURNAMENTS]
"""

import sys
from collections import Counter
from itertools import product
from multiprocessing import Pool
from random import Random

import numpy
from tabulate import tabulate

from bj.game.coach.strategies import CHART
from bj.game.computers import computer_sitter
from bj.game.loop import Dealer, play_sitting
from bj.game.rules import VEGAS
from bj.game.shoe import Shoe
from bj.game.sitting import Decider, Sitter
from bj.game.terms import UNIT
from bj.game.tournament import (
    LEAST_BET,
    RIVALS,
    STARTING_CHIPS,
    TOP_RUNG,
    USUAL_ROUNDS,
    TournamentSitting,
    rung_after,
    step_on_the_ladder,
)


def watching_the_leader(view, seat):
    """The least while well ahead, and otherwise enough to lead by 50, or by 250 at the end."""
    best = max(other.stack for other in view.seats if other != seat) if view.seats[1:] else 0
    margin = 250 if view.length - view.number < 2 else 50
    return (best - seat.stack) // UNIT + margin


BETTING = {
    "flat bets of 50": lambda view, seat: 50,
    "the highest bet": lambda view, seat: seat.highest_bet,
    "watching the leader": watching_the_leader,
}


class Bettor(Decider):
    def __init__(self, way):
        self._bet = BETTING[way]

    def choose_bet(self, view, seat):
        return min(max(self._bet(view, seat), LEAST_BET), seat.highest_bet)

    def choose_action(self, view, turn):
        return CHART.choose(turn.situation)


class Unwatched(Dealer):
    def __init__(self, sitting):
        self.sitting = sitting

    def moved_on(self, round_):
        pass


def steps(way, rung, tournaments):
    """The share of tournaments that lead up the ladder, down it, or neither."""
    rng, found = Random(f"{way} {rung}"), Counter()
    for _ in range(tournaments):
        sitters = [Sitter("You", decider=Bettor(way))]
        sitters += [computer_sitter(character, ()) for character in RIVALS[rung]]
        for sitter in sitters:
            sitter.stack = STARTING_CHIPS * UNIT
        shoe, seated = Shoe(rng, VEGAS.decks, VEGAS.penetration), dict(enumerate(sitters, 1))
        sitting = TournamentSitting(VEGAS, shoe, seated, USUAL_ROUNDS)
        play_sitting(Unwatched(sitting))
        found[step_on_the_ladder(sitting.places)] += 1 / tournaments
    return found


def tournaments_to_a_title(by_rung):
    """The expected number, from the first rung."""
    moves = numpy.zeros((TOP_RUNG, TOP_RUNG))
    for (rung, shares), step in product(by_rung.items(), (-1, 0, 1)):
        if (rung, step) != (TOP_RUNG, 1):
            moves[rung - 1, rung_after(rung, step) - 1] += shares[step]
    return numpy.linalg.solve(numpy.eye(TOP_RUNG) - moves, numpy.ones(TOP_RUNG))[0]


def main():
    tournaments = int(sys.argv[1]) if sys.argv[1:] else 2000
    cases = list(product(BETTING, RIVALS))
    with Pool() as pool:
        results = pool.starmap(steps, [(*case, tournaments) for case in cases], chunksize=1)
    found, rows = dict(zip(cases, results, strict=True)), []
    for way in BETTING:
        by_rung = {rung: found[way, rung] for rung in RIVALS}
        cells = (f"{shares[1]:.0%} / {shares[-1]:.0%}" for shares in by_rung.values())
        rows.append([way, *cells, f"{tournaments_to_a_title(by_rung):,.0f}"])
    headings = ["up / down", *(f"rung {rung}" for rung in RIVALS), "tournaments to a title"]
    print(tabulate(rows, headings, tablefmt="github"))


if __name__ == "__main__":
    main()
