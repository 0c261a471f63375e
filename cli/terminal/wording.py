"""Numbers, times and a table's rules, as people read them."""

import os
import shlex
import subprocess
import unicodedata
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from bj.cli.terminal.screen import screen
from bj.game.cards import ACE
from bj.game.cut_card import cut_card_cost
from bj.game.hand import pair_name
from bj.game.record import Situation, TableChoice, Target
from bj.game.rules import CASINO, PRESETS, Doubling, Early, Rules, Soft17, SplitAces
from bj.game.shorthand import as_posted, read_typed
from bj.game.tally import Purse
from bj.game.terms import UNIT, Game, as_number
from bj.game.words import listed, plural

NOTHING = "-"

GAME_NAMES = {Game.BLACKJACK: "blackjack", Game.KINDOF: "Kind Of"}
UNITS = {Game.BLACKJACK: "bet", Game.KINDOF: "point"}


def signed(number: float) -> str:
    """A number like `+7.5`, `-1,200`, `0`."""
    return f"{number:+,}" if number else "0"


def grouped(number: float) -> str:
    """A number like `1,007.5`. Chips are written so everywhere, except in what is to be typed."""
    return f"{number:,}"


def chips(tenths: int) -> str:
    return grouped(as_number(tenths))


def chips_and_rebuys(purse: Purse, noun: str = "") -> str:
    """Someone's chips, like `1,450 (1 rebuy)`."""
    rebuys = f" ({plural(purse.rebuys, 'rebuy')})" if purse.rebuys else ""
    amount = as_number(purse.chips)
    return f"{plural(amount, noun) if noun else grouped(amount)}{rebuys}"


def chips_for_next_time(purse: Purse, noun: str = "") -> str:
    offer = ", with a rebuy on offer next time" if purse.chips < UNIT else ""
    return chips_and_rebuys(purse, noun) + offer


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


def share(amount: float, unit: str = "bet") -> str:
    """A part of a result. Chips get one decimal, and what rounds to nothing has no sign."""
    decimals = 1 if unit == "chip" else 2
    return f"{amount:+,.{decimals}f}" if round(amount, decimals) else f"{0:.{decimals}f}"


def luck_in_chips(amount: float) -> str:
    """Luck in a table of players, to the nearest chip."""
    return signed(round(amount))


def up_or_down(amount: float, unit: str) -> str:
    """Words like `470 chips down`, or `level`."""
    return f"{plural(abs(amount), unit)} {'up' if amount > 0 else 'down'}" if amount else "level"


def tournaments_won(wins: int, played: int) -> str:
    """Words like `4 of 6 tournaments`."""
    return f"{wins:,} of {plural(played, 'tournament')}"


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


def local_time(when: str | int) -> str:
    """An ISO time, or seconds since 1970, by the user's clock."""
    seconds = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def short_session(session_id: str) -> str:
    """A sitting's id, up to the end of the time that it starts with."""
    return session_id[: len("01234567-89ab")]


def as_argument(text: str) -> str:
    """Quoted, if need be, for a command that the user is told to type."""
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)


CASINOS_DIFFER = 'Casinos differ from this table: name theirs, as with --rules "6d h17 das".'

_USUAL_HANDS = 4
_DOUBLED_HANDS = {Doubling.ANY: "any two cards", Doubling.ANY_CARDS: "any number of cards"}
_SPLIT_ACES = {
    SplitAces.ONE_CARD: "get one card each",
    SplitAces.HIT: "may be hit",
    SplitAces.DOUBLE: "may be hit or doubled",
}
_SURRENDER_NAMES: dict[bool | Early, str] = {
    False: "no surrender",
    True: "surrender",
    Early.ANY: "early surrender",
    Early.TEN: "early surrender except against an ace",
}
_SURRENDERS: dict[bool | Early, str] = {
    False: "There is no surrender.",
    True: "You may surrender your first two cards for half the bet, once the dealer has checked.",
    Early.ANY: "You may surrender your first two cards for half the bet, even to a natural.",
    Early.TEN: "You may surrender for half the bet, even to a natural, but never against an ace.",
}


def table_title(table: TableChoice, typed: str = "") -> str:
    match table:
        case Rules():
            return headline(table, typed)
        case Target(lower):
            return f"Kind Of, with target {lower}."
    return "Kind Of, with a random target."


def table_name(rules: Rules, typed: str = "") -> str:
    """A table's label, unless that would name a casino's preset which nobody asked for."""
    words = read_typed(typed, PRESETS)
    if words.settings and not words.preset:
        return as_posted(words.settings)
    misleading = rules.dealer_reacts and not rules.label.startswith("classic")
    return "custom table" if misleading and words.preset in (None, "classic") else rules.label


def as_typed(table: TableChoice) -> str:
    """What a player would type for a table that only the ledger remembers."""
    if not isinstance(table, Rules) or table.dealer_reacts or table in PRESETS.values():
        return ""
    usual = CASINO.settings()
    shown = {
        key: setting
        for key, setting in table.settings().items()
        if key in ("decks", "soft17") or usual.get(key) != setting
    }
    return as_posted(shown)


def spoken_name(table: TableChoice, typed: str = "") -> str:
    if not isinstance(table, Rules):
        return "Kind Of"
    if not (typed or table.bets) and (with_bets := replace(table, bets=True)) in PRESETS.values():
        return f"{with_bets.label} without bets"
    return table_name(table, typed or as_typed(table))


def cut_card_warning(table: TableChoice, typed: str) -> str:
    measure = f"bj simulate --rules {as_argument(typed)} --rounds 100000000"
    return (
        f"That is from a full shoe. The cut card makes the house's real edge higher, by about "
        f"{100 * cut_card_cost(table):.2f} points. To measure it: {measure}"
    )


def headline(rules: Rules, typed: str = "", *, drawn: bool = False) -> str:
    """A table in one line. `typed` is its `--rules` text, and a `drawn` one shows its own bets."""
    soft17 = "hits soft 17" if rules.soft17 is Soft17.HIT else "stands on 17"
    words = read_typed(typed, PRESETS)
    is_posted = bool(words.settings) and not words.preset  # so what it leaves out was assumed
    extras = {
        "no hole card": not rules.peek,
        str(rules.natural): rules.bets,
        "double": rules.double is Doubling.ANY,
        f"double {rules.double}": rules.double not in (Doubling.ANY, Doubling.NO),
        "split": rules.hands == _USUAL_HANDS,
        f"split to {rules.hands}": 1 < rules.hands < _USUAL_HANDS,
        "no double after split": rules.splits and rules.double is not Doubling.NO and not rules.das,
        "resplit aces": rules.rsa,
        "hit split aces": rules.hsa is not SplitAces.ONE_CARD,
        _SURRENDER_NAMES[rules.surrender]: rules.surrender or is_posted,
        f"{rules.charlie}-card Charlie": rules.charlie,
        "insurance": rules.offers_insurance,
        "shuffled every round": rules.decks > 1 and not rules.penetration,
        "no bets": not (rules.bets or drawn),
    }
    dealer = (
        f"dealer hits only when needed, {soft17}" if rules.dealer_reacts else f"dealer {soft17}"
    )
    parts = [plural(rules.decks, "deck"), dealer, *(part for part, on in extras.items() if on)]
    return (
        f"{spoken_name(rules, typed).capitalize()}: {', '.join(parts)}.{limits_left_aside(typed)}"
    )


def limits_left_aside(typed: str) -> str:
    return " Its limits on bets are left aside." if read_typed(typed, PRESETS).has_limits else ""


def sentences(rules: Rules) -> list[str]:
    shuffle = "before every round"
    if rules.penetration:
        shuffle = f"once {rules.penetration}% has been dealt"
    charlie = f"{rules.charlie} cards without a bust win, unless doubled or against a natural."
    return [
        f"{plural(rules.decks, 'deck')}, shuffled {shuffle}.",
        "The dealer hits only when needed: up to 17, but never once ahead of every standing hand."
        if rules.dealer_reacts
        else "The dealer draws to 17, whatever the players hold.",
        "A soft 17 is hit like a 16." if rules.soft17 is Soft17.HIT else "A soft 17 stands.",
        "The dealer checks for a natural before anyone plays."
        if rules.peek
        else "There is no hole card, so a dealer natural takes doubles and splits too.",
        f"Players bet chips, and a natural pays {rules.natural}."
        if rules.bets
        else "There are no bets: a hand scores +1, 0 or -1. The coach counts as if there were.",
        _doubling(rules),
        _splitting(rules),
        _SURRENDERS[rules.surrender],
        *([charlie] if rules.charlie else []),
        "Under an ace, insurance costs half the bet and pays 2:1."
        if rules.offers_insurance
        else "There is no insurance, because there is no bet to insure."
        if rules.insurance
        else "There is no insurance.",
    ]


def _doubling(rules: Rules) -> str:
    if rules.double is Doubling.NO:
        return "There is no doubling."
    hands = _DOUBLED_HANDS.get(rules.double, f"two cards of hard {rules.double}")
    after_split = ", after a split too" if rules.das else ", but not after a split"
    return f"You may double on {hands}{after_split if rules.splits else ''}."


def _splitting(rules: Rules) -> str:
    if not rules.splits:
        return "There is no splitting."
    again = ", and may be split again" if rules.rsa else ""
    return (
        f"Two cards of equal value may be split, up to {rules.hands} hands. "
        f"Split aces {_SPLIT_ACES[rules.hsa]}{again}."
    )


def edge_in_words(ev: float) -> str:
    return f"the {'house' if ev < 0 else 'player'}'s edge is {abs(ev):.2%}"


def harmless(text: str) -> str:
    """Text with its letters, digits and pictures, but nothing that a shell would act on."""
    kept = ("L", "M", "N", "So")
    return "".join(
        letter
        for letter in screen().printable(text)
        if letter in " -_.,:=" or unicodedata.category(letter).startswith(kept)
    )
