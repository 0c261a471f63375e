"""A table's rules in words: one line as play starts, or a sentence each for `bj rules`."""

from dataclasses import replace

from bj.cli.terminal.wording import as_argument
from bj.game.record import TableChoice, Target
from bj.game.rules import (
    CASINO,
    PRESETS,
    Doubling,
    Early,
    Rules,
    Soft17,
    SplitAces,
)
from bj.game.shorthand import as_posted, read_typed
from bj.game.words import plural

CASINOS_DIFFER = 'Casinos differ from this table: name theirs, as with --rules "6d h17 das".'

_CUT_CARD_POINTS = 0.11  # of a percent at one deck, and less in proportion with more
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
    """Its label, unless that would name a casino's preset which nobody asked for."""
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
        key: it
        for key, it in table.settings().items()
        if key in ("decks", "soft17") or usual.get(key) != it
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
        f"{_CUT_CARD_POINTS / table.decks:.2f} points. To measure it: {measure}"
    )


def headline(rules: Rules, typed: str = "", *, drawn: bool = False) -> str:
    """`typed` is the `--rules` text that named it. A `drawn` table shows if it has no bets."""
    soft17 = "hits soft 17" if rules.soft17 is Soft17.HIT else "stands on 17"
    extras = {
        "no hole card": not rules.peek,
        str(rules.natural): rules.bets,
        "double": rules.double is Doubling.ANY,
        f"double {rules.double}": rules.double not in (Doubling.ANY, Doubling.NO),
        "split": rules.hands == _USUAL_HANDS,
        f"split to {rules.hands}": 1 < rules.hands < _USUAL_HANDS,
        "resplit aces": rules.rsa,
        "hit split aces": rules.hsa is not SplitAces.ONE_CARD,
        _SURRENDER_NAMES[rules.surrender]: rules.surrender,
        f"{rules.charlie}-card Charlie": rules.charlie,
        "insurance": rules.offers_insurance,
        "no bets": not (rules.bets or drawn),
    }
    dealer = (
        f"dealer hits only when needed, {soft17}" if rules.dealer_reacts else f"dealer {soft17}"
    )
    parts = [plural(rules.decks, "deck"), dealer, *(part for part, on in extras.items() if on)]
    return f"{spoken_name(rules, typed).capitalize()}: {', '.join(parts)}."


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
