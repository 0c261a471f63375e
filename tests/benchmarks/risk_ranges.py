"""How well `bj trip` and `bj risk` agree with sittings that are really played.

It needs the extra `fast`. The sittings are consecutive stretches of long runs of the kernel, which
plays the very rounds that the live game does. The kernel knows no stack, so the shortest trip is
played by the live game's own round, where a player who can't cover a double has to do without.
"""

from functools import lru_cache
from math import sqrt
from random import Random
from unittest.mock import patch

import numpy as np
from tabulate import tabulate

from bj import api
from bj.game.coach.advice import advise
from bj.game.counting import FLAT, Count, parse_ramp
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import parse_rules
from bj.game.shoe import Shoe
from bj.game.simulation import risk
from bj.game.simulation.runs import Run, log_run
from bj.game.simulation.sittings import Shoes
from bj.game.terms import UNIT

SEEDS, RUNS, ROUNDS = 20, 10, 20_000_000
LIVE_SITTINGS = 40_000
BET = 10
TABLES = ("vegas", "6d h17 das 6:5", "single")
SHORTEST = (0.5, 50)  # hours, and money
TRIPS = ((2, 200), (12, 600), (100, 2000))
COUNTER = {"rules": "vegas", "count": "hilo", "ramp": "1,2,4,8,12", "chips": 1000, "bet": BET}


@lru_cache(maxsize=RUNS)
def long_run(rules, count, seed):
    return log_run(Run.of(parse_rules(rules), ROUNDS, -1 - seed, None, count))


def really(rules, chips, bet, rounds, count=None, ramp=None):
    """For each sitting: whether it went broke, its result, and the chips that it needed."""
    count, by_run = count and Count(count), []
    for seed in range(RUNS):
        stock = Shoes.of(long_run(rules, count, seed), parse_ramp(ramp, count) or FLAT)
        kinds = stock.kinds[: ROUNDS - ROUNDS % (rounds + 1)].reshape(-1, rounds + 1).T.copy()
        stack, if_rich, needs = np.zeros((3, kinds.shape[1])) + np.array([[chips], [0], [0]])
        playing = np.ones(len(stack), bool)
        for played, kind in enumerate(kinds):
            stake, won = bet * stock.bets[kind], bet * stock.results[kind]
            needs = np.maximum(needs, stake - if_rich)
            playing &= stake <= stack
            if played < rounds:
                if_rich += won
                uncovered = (abs(won) > stack) & ((won < 0) | (won >= 2 * stake))
                stack += playing * np.where(uncovered, np.sign(won) * (stack // stake) * stake, won)
        by_run.append((~playing, stack - chips, needs))
    return [np.concatenate(column) for column in zip(*by_run, strict=True)]


def live(table, chips, bet, rounds):
    """Whether each sitting went broke, and its result."""
    rules, stacks = parse_rules(table), []
    shoe = Shoe(Random(1), rules.decks, rules.penetration)
    for _ in range(LIVE_SITTINGS):
        stack = chips * UNIT
        for _ in range(rounds):
            if stack < bet * UNIT:
                break
            shoe.start_round()
            round_ = Round(rules, [Seat(1, bet * UNIT, stack)], shoe.draw, watched=False)
            while round_.legal:
                round_.apply(advise(round_.situation()).best)
            stack += round_.payoff * bet
        stacks.append(stack / UNIT)
    return np.less(stacks, bet), np.subtract(stacks, chips)


def with_its_error(by_sitting, style):
    """A mean, and what it is within 19 times in 20."""
    error = 1.96 * by_sitting.std() / sqrt(len(by_sitting))
    return f"{by_sitting.mean():{style}} +-{error:{style}}"


def flat_bettors():
    rows = []
    for table in TABLES:
        for hours, money in (SHORTEST, *TRIPS):
            trip = api.trip(table, bet=BET, money=money, hours=hours)
            (said,) = trip["tables"]
            play = live if (hours, money) == SHORTEST else really
            broke, results, *_ = play(table, money, BET, trip["rounds"])
            brought, *_ = play(table, said["money_needed"], BET, trip["rounds"])
            ruin = f"{said['ruin']:.2%}", with_its_error(broke, ".2%")
            mean = f"{said['expected']:.1f}", with_its_error(results, ".1f")
            rows.append([table, hours, money, *ruin, *mean, with_its_error(brought, ".2%")])
    figures = ["Go broke", "Really", "Average", "Really", 'Broke with "Bring"']
    print(tabulate(rows, ["Table", "Hours", "Money", *figures], disable_numparse=True))


def counters():
    """A counter's risk is simulated, so the question is put with twenty seeds."""
    broke, results, needs = really(**COUNTER, rounds=80)
    truth = {
        "ruin": broke.mean(),
        "expected": results.mean(),
        "chips_needed": np.quantile(needs, 0.95),
    }
    rows = []
    for extra, stock in (
        ("with", risk._COUNTED_STOCK),
        ("without", risk._COUNTED_STOCK_UNCOMPILED),
    ):
        with patch.object(risk, "_COUNTED_STOCK", stock):  # either plays the same rounds
            answers = [api.risk(**COUNTER, rounds=80, seed=seed) for seed in range(SEEDS)]
        for key, value in truth.items():
            ranges = [answer[f"{key}_range"] for answer in answers]
            held = sum(low <= value <= high for low, high in ranges)
            rows.append([extra, key, value, np.mean([high - low for low, high in ranges]), held])
    print(tabulate(rows, ["The extra", "Figure", "Really", "Range's width", f"Held, of {SEEDS}"]))


if __name__ == "__main__":
    flat_bettors()
    print()
    counters()
