"""How often the ranges of `bj risk` hold what sittings really do. It needs the extra `fast`.

The sittings are consecutive stretches of one long run of the kernel, which plays the very rounds
that the live game does. Each question is then put to `bj risk` with twenty seeds.
"""

from unittest.mock import patch

import numpy as np
from tabulate import tabulate

from bj import api
from bj.game.counting import FLAT, Count, parse_ramp
from bj.game.rules import parse_rules
from bj.game.simulation import risk
from bj.game.simulation.runs import Run, log_run
from bj.game.simulation.sittings import Shoes

SEEDS, RUNS, ROUNDS = 20, 10, 20_000_000
COUNTER = {"rules": "vegas", "count": "hilo", "ramp": "1,2,4,8,12", "chips": 1000, "bet": 10}
QUESTIONS = {
    "a counter, 80 rounds": (COUNTER | {"rounds": 80}, True),
    "the same, without the extra": (COUNTER | {"rounds": 80}, False),
    "flat bets at single, 320 rounds": (
        {"rules": "single", "chips": 400, "bet": 10, "rounds": 320},
        True,
    ),
}


def really(rules, chips, bet, rounds, count=None, ramp=None):
    """The chance of going broke, the mean result, and the chips that 19 sittings in 20 need."""
    count, by_run = count and Count(count), []
    for seed in range(RUNS):
        log = log_run(Run.of(parse_rules(rules), ROUNDS, -1 - seed, None, count))
        stock = Shoes.of(log, parse_ramp(ramp, count) or FLAT)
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
    broke, results, needs = map(np.concatenate, zip(*by_run, strict=True))
    return {
        "ruin": broke.mean(),
        "expected": results.mean(),
        "chips_needed": np.quantile(needs, 0.95),
    }


def main():
    rows, truths = [], {}
    for name, (question, with_the_extra) in QUESTIONS.items():
        truth = truths[str(question)] = truths.get(str(question)) or really(**question)
        stock = risk._COUNTED_STOCK if with_the_extra else risk._COUNTED_STOCK_UNCOMPILED
        with patch.object(risk, "_COUNTED_STOCK", stock):  # either plays the same rounds
            answers = [api.risk(**question, seed=seed) for seed in range(SEEDS)]
        for key, value in truth.items():
            ranges = [answer[f"{key}_range"] for answer in answers]
            held = sum(low <= value <= high for low, high in ranges)
            rows.append([name, key, value, np.mean([high - low for low, high in ranges]), held])
    print(tabulate(rows, ["Question", "Figure", "Really", "Range's width", f"Held, of {SEEDS}"]))


if __name__ == "__main__":
    main()
