"""Numbers and times as people read them."""

import os
import shlex
import subprocess
from datetime import datetime
from decimal import Decimal

from bj.game.cards import ACE
from bj.game.hand_names import pair_name
from bj.game.money import Purse, as_number
from bj.game.record import Situation
from bj.game.terms import Game
from bj.game.words import listed, plural

NOTHING = "-"

GAME_NAMES = {Game.BLACKJACK: "blackjack", Game.KINDOF: "Kind Of"}
UNITS = {Game.BLACKJACK: "bet", Game.KINDOF: "point"}


def signed(number: float) -> str:
    """`+7.5`, `-10`, `0`."""
    return f"{number:+}" if number else "0"


def chips(tenths: int) -> str:
    return str(as_number(tenths))


def chips_and_rebuys(purse: Purse, noun: str = "") -> str:
    """Like `1,450 (1 rebuy)`, for beside someone else's."""
    rebuys = f" ({plural(purse.rebuys, 'rebuy')})" if purse.rebuys else ""
    amount = as_number(purse.chips)
    return f"{plural(amount, noun) if noun else f'{amount:,}'}{rebuys}"


def won_or_lost(tenths: int) -> str:
    return signed(as_number(tenths))


def percentage(percent: Decimal | float | None) -> str:
    return NOTHING if percent is None else f"{percent:.2f}%"


def cost(amount: float) -> str:
    """Three decimals, or as many as it takes to show that it isn't nothing."""
    return f"{amount:.3f}" if amount >= 0.0005 or not amount else f"{Decimal(f'{amount:.0e}'):f}"


def streak(length: int) -> str:
    """Wins above zero, losses below."""
    return plural(abs(length), "win" if length > 0 else "loss") if length else NOTHING


def share(amount: float) -> str:
    """A part of a result, in bets or points. What rounds to nothing has no sign."""
    return f"{amount:+,.2f}" if round(amount, 2) else "0.00"


def total_name(total: int, soft: bool) -> str:
    return f"soft {total}" if soft and total < 21 else str(total)


def company_in_words(situation: Situation) -> str:
    """The hands that this dealer must beat too, or nothing if there are none."""
    waiting = [
        f"half of a split {pair_name(ACE if hand.soft else hand.total)}"
        if hand.is_half
        else f"{'soft' if hand.soft else 'hard'} {hand.total}"
        for hand in situation.waiting
    ]
    stood = [f"Another hand has stood on {situation.rival}."] if situation.rival else []
    return " ".join([*stood, *([f"Still to play: {listed(waiting)}."] if waiting else [])])


def local_time(iso: str) -> str:
    return f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}"


def short_session(session_id: str) -> str:
    """Up to the millisecond that a sitting's id starts with."""
    return session_id[: len("01234567-89ab")]


def as_argument(text: str) -> str:
    """Quoted, if need be, for a command that the user is told to type."""
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
