"""A simulation's findings, and a bankroll's risk, in plain sentences."""

from functools import partial

import numpy as np

from bj.cli.coach.counting import folded
from bj.cli.report.tables import print_table
from bj.cli.terminal.drawing import plot_points
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import UNITS, edge_in_words, signed
from bj.game.counting import Count, Ramp
from bj.game.simulation.flat import Endings
from bj.game.simulation.risk import RiskFields, last_digit_known
from bj.game.simulation.runs import Run, SimulationFields
from bj.game.simulation.stakes import Stakes
from bj.game.words import capitalised, listed, plural

_BARS = 40


def print_simulation(run: Run, ramp: Ramp, found: SimulationFields) -> None:
    ev, stderr, name = found["ev"], found["stderr"], run.strategy.name
    unit = "unit" if run.count else UNITS[run.table.game]
    error = "" if stderr is None else f", with a standard error of {stderr:.5f}"
    if run.trusts_the_solver:
        error = f", by the solver's edge at each count{error}"
    say(f"{capitalised(name)} made {ev:+.5f} {unit}s a round{error}.")
    if run.count:
        _print_counting(run.count, ramp, found)
    say(f"{plural(run.rounds, 'round')}, at {found['rounds_per_second']:,.0f} a second.")


def _print_counting(count: Count, ramp: Ramp, found: SimulationFields) -> None:
    say(
        f"The mean bet was {found['mean_bet']:.2f} units, "
        f"and the deviation {found['sd'] or 0:.2f} a round."
    )
    low, high = found["score_range"] or (0, 0)
    if needed := found["rounds_needed"]:
        say(
            f"These rounds are too few to choose a ramp: {needed:,} would do. "
            f"The SCORE of this one is anywhere from {low:.1f} to {high:.1f}."
        )
    elif found["n0"]:
        long_run = f"; in the long run, {low:.1f} to {high:.1f}" if found["score_range"] else ""
        say(
            f"N0 is {found['n0']:,.0f}: after that many rounds the expected win equals one "
            f"deviation. SCORE is {found['score']:.1f}{long_run}."
        )
    else:
        say("It did not win, so it has no N0 or SCORE.")
    say()
    rows, cells = {row["count"]: row for row in found["by_count"]}, []
    for label, counts in folded({at: row["share"] for at, row in rows.items()}):
        share = sum(rows[count]["share"] for count in counts)
        edge = sum(rows[count]["share"] * rows[count]["ev"] for count in counts) / share
        bets = "-".join(map(str, dict.fromkeys(pick(map(ramp.at, counts)) for pick in (min, max))))
        cells.append([label, f"{share:.2%}", f"{edge:+.2%}", bets])
    print_table(cells, [count.kind.capitalize(), "Rounds", "Edge", "Bet"], left=())
    say()


def print_risk(
    stakes: Stakes, betting: str, found: RiskFields, *, simulated: bool, own: bool
) -> None:
    """Print a bankroll's risk, with no more digits than are known. `own` is for a player's edge."""
    step = last_digit_known(found["expected_range"])
    ruin_low, ruin_high = found["ruin_range"]
    chance = partial(chance_in_words, digits=int(ruin_high - ruin_low < 0.01))

    def amount(chips: float) -> str:
        return signed(max(round(chips / step) * step, -stakes.chips))

    low, *_, high = levels = list(map(amount, found["percentiles"].values()))
    say(f"With {plural(stakes.chips, 'chip')}, {betting}, over {plural(stakes.rounds, 'round')}:")
    say(f"- The chance of going broke is {chance(found['ruin'])}.")
    say(f"- The chance of ending ahead is {chance(found['ahead'])}.")
    say(f"- Half the time you end between {levels[1]} and {levels[3]}.")
    say(f"- Nine times in ten you end between {low} and {high}.")
    average, edge = amount(found["expected"]), edge_in_words(found["edge"])
    say(f"- On average you end at {average}, since {edge}.")
    say(
        f"- To keep the chance of going broke under {100 * stakes.risk:g}%, "
        f"bring {plural(found['chips_needed'], 'chip')}."
    )
    ranges = {
        "the chance of going broke": map(chance, found["ruin_range"]),
        "the average": map(amount, found["expected_range"]),
        "the chips to bring": (f"{chips:,}" for chips in found["chips_needed_range"]),
    }
    unsure = [f"{name} {low} to {high}" for name, (low, high) in ranges.items() if low != high]
    if simulated:
        say(f"This is simulated.{f' It could well make {listed(unsure)}.' if unsure else ''}")
    elif own and unsure:
        say(f"The doubt in that edge could well make {listed(unsure)}.")
    if stakes.martingale:
        say(
            "A martingale trades many small wins for a disaster that is rare in any one run of "
            "losses, and likelier the longer you play. Each bet has the same edge as before, so "
            "betting more only multiplies it."
        )


def plot_risk(endings: Endings, *, beside_data: bool) -> None:
    ends = endings.percentiles((0.1, 99.9))
    heights, edges = np.histogram(endings.results.clip(*ends), _BARS, weights=endings.chances)
    points = list(zip((edges[1:] + edges[:-1]) / 2, 100 * heights / heights.sum(), strict=True))
    ticks = {round(x): f"{x:+,.0f}" for x, _ in points[1 :: _BARS // 4 - 1]}
    title = "How sittings end: percent of them, by chips won or lost"
    plot_points(title, {"sittings": points}, ticks, beside_data=beside_data)


def chance_in_words(fraction: float, digits: int) -> str:
    least = 10 ** -(digits + 2)
    if fraction < least:
        return f"under {least:.{digits}%}"
    return f"over {1 - least:.{digits}%}" if fraction > 1 - least else f"{fraction:.{digits}%}"
