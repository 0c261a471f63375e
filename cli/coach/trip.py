"""A trip's tables side by side, which one to choose, and what side bets would add."""

import textwrap
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter

from bj.cli.coach.simulation import chance_in_words
from bj.cli.report.tables import print_table, tabulated
from bj.cli.terminal.screen import say, say_verbatim, screen
from bj.cli.terminal.wording import as_argument
from bj.game.rules import PRESETS
from bj.game.shorthand import as_posted, read_typed
from bj.game.simulation.risk import last_digit_known
from bj.game.simulation.trips import SLIGHT_RISK, Verdict, Visit, compare, price_side_bets
from bj.game.trip import CasinoTable, Trip
from bj.game.words import plural

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_HEADINGS = ("Table", "Bet", "House edge", "An hour", "Go broke", "End ahead", "Bring")
_WIDTH = 80
_NARROWEST_NAME = 12


def print_trip(trip: Trip, visits: Sequence[Visit], player: str | None) -> None:
    """Print the answer, for best play or for a `player`'s own."""
    hours = plural(int(trip.hours) if trip.hours.is_integer() else trip.hours, "hour")
    _say(
        f"With {_money(trip, trip.money)} for {hours}, "
        f"at about {trip.rounds_an_hour} rounds an hour:"
    )
    say()
    _print_tables(trip, visits)
    say()
    verdict = compare(trip, visits)
    chosen = visits[verdict.choice]
    _say(" ".join([*_recommendation(trip, visits, verdict), _who_wins(visits)]))
    if player:
        _say(_what_mistakes_cost(trip, chosen, player))
    drill = f"bj drill --rules {as_argument(_name(chosen.table))}"
    lead = "To learn it:" if player else "All this takes perfect play. To learn it:"
    if len(f"{lead} {drill}") <= _room():
        say(f"{lead} {drill}")
    else:
        say(lead)
        say_verbatim(drill)
    say()
    _print_side_bets(trip)


def _print_tables(trip: Trip, visits: Sequence[Visit]) -> None:
    """A name that is too long for its column goes on beneath."""
    figures = [_figures(trip, visit) for visit in visits]
    room = max(_room() - _width_of(figures, _HEADINGS[1:]) - 2, _NARROWEST_NAME)
    cells = []
    for visit, row in zip(visits, figures, strict=True):
        first, *rest = textwrap.wrap(_name(visit.table), room, break_on_hyphens=False)
        cells += [[first, *row], *([line] + [""] * len(row) for line in rest)]
    print_table(cells, _HEADINGS)


def _figures(trip: Trip, visit: Visit) -> list[str]:
    """A table's row, with no more digits than are known."""
    risk = visit.risk
    low, high = risk["edge_range"]
    return [
        _money(trip, visit.table.bet),
        _edge(visit, -risk["edge"]),
        _hourly(trip, visit.per_hour, (high - low) / 2 * visit.staked_an_hour),
        chance_in_words(risk["ruin"], digits=0),
        chance_in_words(risk["ahead"], digits=0),
        _money(trip, _to_bring(visit)),
    ]


def _recommendation(trip: Trip, visits: Sequence[Visit], verdict: Verdict) -> list[str]:
    cheapest, safest, choice = (_PLACES[place] for place in verdict)
    money, chosen = _money(trip, trip.money), visits[verdict.choice]
    is_enough = chosen.risk["ruin"] <= trip.risk
    costs_least = f"The {cheapest} costs {'least' if visits[2:] else 'less'} an hour"
    hourly = [visit.per_hour for visit in visits]
    if max(hourly) > 0:
        costs_least = f"The {cheapest} has the best result an hour"
    elif hourly.count(max(hourly)) > 1:
        costs_least = f"No table costs less an hour than the {cheapest}"
    if len(visits) == 1:
        said = [f"{money} is {'enough' if is_enough else 'too little'} for this table."]
    elif cheapest == safest:
        likely = "all but sure" if chosen.risk["ruin"] < SLIGHT_RISK else "likeliest"
        said = [f"{costs_least}, and {money} is {likely} to last there, so choose it."]
    elif cheapest == choice:
        said = [
            f"{costs_least}, and {money} is enough for it, so choose it.",
            f"Your money is likeliest to last at the {safest}.",
        ]
    else:
        why = "so choose that" if safest == choice else f"and is enough for the cheaper {choice}"
        said = [
            f"{costs_least}, but {money} is too little for it.",
            f"Your money is likeliest to last at the {safest}, {why}.",
            *([] if safest == choice else ["Choose that."]),
        ]
    accepted = f"the chance of going broke under {100 * trip.risk:g}%"
    if is_enough:
        return [*said, f'"Bring" keeps {accepted}.']
    return [*said, f"To keep {accepted}, bring {_money(trip, _to_bring(chosen))}, or play less."]


def _who_wins(visits: Sequence[Visit]) -> str:
    if any(visit.risk["edge"] > 0 for visit in visits):
        return "A house edge below 0 is very rare, so check those rules."
    return "In the long run the house wins."


def _what_mistakes_cost(trip: Trip, visit: Visit, player: str) -> str:
    if not visit.loss.mean:
        return f"This is as {player} plays, with no mistakes so far."
    mean, doubt = (_edge(visit, part) for part in visit.loss)
    low, high = (chance_in_words(end, digits=0) for end in visit.risk["ruin_range"])
    unsure = f", so going broke there could be {low} to {high}" if low != high else ""
    saved = _hourly(trip, *(part * visit.staked_an_hour for part in visit.loss)).removeprefix("+")
    return (
        f"{player}'s mistakes add {mean} to the edge, give or take {doubt}{unsure}. "
        f"Learning the chart would save about {saved} an hour."
    )


def _print_side_bets(trip: Trip) -> None:
    """Each has a column for each number of decks. Where those are many, the edges are left out."""
    priced = price_side_bets(trip)
    decks = sorted({row["decks"] for row in priced})
    full, brief = [], []
    for (name, pays), group in groupby(priced, itemgetter("name", "pays")):
        figures = [(f"{-row['edge']:.2%}", _hourly(trip, row["per_hour"])) for row in group]
        full.append([f"{name} at {pays}", *(figure for pair in figures for figure in pair)])
        brief.append([f"{name} at {pays}", *(hourly for _, hourly in figures)])
    title = f"A side bet of {_money(trip, trip.side_stake)} a round"
    edges = ["House edge"] if len(decks) == 1 else [f"Edge, {number}d" for number in decks]
    headings = [title, *(heading for edge in edges for heading in (edge, "An hour"))]
    if _width_of(full, headings) <= _room():
        print_table(full, headings)
    else:
        print_table(brief, [f"{title}, an hour", *(f"{number}d" for number in decks)])
    if any(row["edge"] > 0 for row in priced):
        _say("A side bet that favours the player is very rare, so check its pays.")


def _name(table: CasinoTable) -> str:
    """A name that `--rules` reads. It has the decks and the soft 17, even if they were assumed."""
    typed, settings = read_typed(table.typed, PRESETS), table.rules.settings()
    if typed.preset:
        return table.rules.label
    return as_posted({key: settings[key] for key in ("decks", "soft17")} | typed.settings)


def _edge(visit: Visit, fraction: float) -> str:
    """An edge or a part of one, to the last digit of this table's that is known."""
    hundredths = last_digit_known([10_000 * end for end in visit.risk["edge_range"]])
    decimals = {1: 2, 10: 1}.get(hundredths, 0)
    return f"{fraction:.{decimals}%}"


def _to_bring(visit: Visit) -> int:
    """Rounded up to tens, from 100 on, since the pace is only an estimate."""
    needed = visit.risk["chips_needed"]
    return ceil(needed / 10) * 10 if needed > 100 else needed


def _money(trip: Trip, amount: int) -> str:
    return f"{trip.currency}{amount:,}"


def _hourly(trip: Trip, amount: float, doubt: float = 0) -> str:
    """A sum like `-$17`, to the last digit that is known. A small one has its cents."""
    sign, size = "-" if amount < 0 else "+", abs(amount)
    if size < 10 and doubt < 1:
        return f"{sign}{trip.currency}{round(size, 1 if size >= 1 else 2):.2f}"
    step = last_digit_known([-min(doubt, size), min(doubt, size)])
    return sign + _money(trip, round(size / step) * step)


def _room() -> int:
    return min(screen().width or _WIDTH, _WIDTH)


def _width_of(cells: Sequence[Sequence[str]], headings: Sequence[str]) -> int:
    return len(tabulated(screen(), cells, headings, (), "simple").splitlines()[1])


def _say(text: str) -> None:
    """Keep to the tables' width, on a pipe too."""
    say_verbatim(textwrap.fill(text, _room(), break_on_hyphens=False))
