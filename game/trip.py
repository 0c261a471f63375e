"""A trip to a casino as its visitor describes it: money, hours, and tables with their bets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bj.game.errors import BadInput, quoted
from bj.game.rules import PRESETS, Rules, parse_rules
from bj.game.shorthand import currency_signs, read_sum, read_typed
from bj.game.side_bets import USUAL_SIDE_BETS, SideBet, read_side_bet
from bj.game.terms import BUY_IN, MAX_CHIPS
from bj.game.words import listed, squeezed

MOST_TABLES = 6
MOST_HOURS = 1000
USUAL_MONEY, USUAL_HOURS, USUAL_SEATS, USUAL_SIDE_STAKE = BUY_IN, 4, 4, 5
# By how many are at the table. These are Jim Kilby's estimates, in Casino Operations Management.
ROUNDS_AN_HOUR = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}

_HOURS = re.compile(r"((?:1,000|[0-9]{1,9})(?:\.[0-9]*)?|\.[0-9]+)(?:h|hrs?|hours?)?")
_LEFT_OF_A_SUM = re.compile(r"[0-9]+k?|min(?:imum)?")  # once a shell has taken `$2` out of it
_SHELL_HINT = "inside double quotes a shell turns $25 into 5"


class CasinoTable(NamedTuple):
    """A table's rules, the bet that is made there, and the text that it was read from."""

    rules: Rules
    bet: int
    typed: str


@dataclass(frozen=True)
class Trip:
    """`risk` is the chance of going broke that the visitor would accept."""

    tables: Sequence[CasinoTable]
    money: int
    hours: float
    seats: int
    risk: float
    side_bets: Sequence[SideBet]
    side_stake: int
    currency: str  # a sign, or nothing

    @property
    def rounds_an_hour(self) -> int:
        return ROUNDS_AN_HOUR[self.seats]

    @property
    def rounds(self) -> int:
        return max(round(self.hours * self.rounds_an_hour), 1)


def read_trip(
    tables: Sequence[str],
    *,
    money: str,
    hours: str,
    seats: int,
    risk: float,
    bet: str | None,
    side_bets: Sequence[str],
    side_stake: str | None,
) -> Trip:
    """Read a trip as it is typed. `bet` serves the tables that have none."""
    if not tables:
        raise BadInput('name a table and its bet, like "6d h17 das min=10"')
    if len(tables) > MOST_TABLES:
        raise BadInput(f"a trip compares at most {MOST_TABLES} tables: leave some out")
    brought = read_money(money)
    usual_bet = None if bet is None else read_money(bet, "a bet")
    return Trip(
        [read_table(table, brought, usual_bet) for table in tables],
        brought,
        read_hours(hours),
        seats,
        risk,
        list(dict.fromkeys(map(read_side_bet, side_bets))) or USUAL_SIDE_BETS,
        USUAL_SIDE_STAKE if side_stake is None else read_stake(side_stake, brought),
        read_currency([*tables, money, bet or "", side_stake or ""]),
    )


def read_money(text: str, what: str = "the money") -> int:
    amount = read_sum(text)
    if amount is None or amount % 1 or not 1 <= amount <= MAX_CHIPS:
        raise BadInput(f"{what} is a whole number from 1 to {MAX_CHIPS:,}, not {quoted(text)}")
    return int(amount)


def read_stake(text: str, money: int) -> int:
    """Read a bet that the money covers."""
    if (bet := read_money(text, "a bet")) > money:
        raise BadInput(f"a bet of {bet:,} is more than your {money:,}: bet less, or bring more")
    return bet


def read_hours(text: str) -> float:
    found = _HOURS.fullmatch(squeezed(text))
    if not found or not 0 < (hours := float(found[1].replace(",", ""))) <= MOST_HOURS:
        raise BadInput(
            f"the hours are a number above 0 and at most {MOST_HOURS:,}, not {quoted(text)}"
        )
    return hours


def read_currency(texts: Sequence[str]) -> str:
    signs = sorted(currency_signs(" ".join(texts)))
    if any(sign.endswith("$") for sign in signs if sign != "$"):  # then a plain $ is short for it
        signs = [sign for sign in signs if sign != "$"]
    if signs[1:]:
        raise BadInput(f"there are sums in {listed(signs)}: give them all in one currency")
    return "".join(signs)


def read_table(text: str, money: int, usual_bet: int | None) -> CasinoTable:
    rules, bet = read_sign(text, money)
    if not (bet := bet or (usual_bet and read_stake(str(usual_bet), money))):
        raise BadInput(f"{quoted(text)} has no bet: add one like min=25, or --bet ({_SHELL_HINT})")
    return CasinoTable(rules, bet, text)


def read_sign(text: str, money: int) -> tuple[Rules, int | None]:
    """Read a table's rules, and its bet if it has one."""
    typed = read_typed(text, PRESETS)
    if typed.unknown and _LEFT_OF_A_SUM.fullmatch(typed.unknown):
        raise BadInput(
            f"{quoted(text)} has a bare {quoted(typed.unknown)}: write a bet like min=25, "
            f"since {_SHELL_HINT}"
        )
    if currency_signs(typed.unknown or ""):
        raise BadInput(f"the sum in {quoted(text)} is unclear: write a bet like min=1000")
    rules = parse_rules(text)
    if not (typed.preset or typed.settings):
        raise BadInput(
            f'{quoted(text)} has no rules: put them in quotes with the bet, like "6d h17 min=10"'
        )
    if not rules.bets:
        raise BadInput(
            f'{quoted(text)} is a table without chips: name a casino\'s, like "6d h17 das min=10"'
        )
    bets = {read_stake(minimum, money) for minimum in typed.minimums}
    if len(bets) > 1:
        raise BadInput(f"{quoted(text)} has more than one bet: keep the one that you would make")
    return rules, min(bets, default=None)
