"""A table's rules in words: one line as play starts, or a sentence each for `bj rules`."""

from bj.game.record import TableChoice, Target
from bj.game.rules import Dealer, Doubling, Rules, Soft17
from bj.game.words import plural

_USUAL_HANDS = 4


def table_title(table: TableChoice) -> str:
    match table:
        case Rules():
            return headline(table)
        case Target(lower):
            return f"Kind Of, with target {lower}."
    return "Kind Of, with a random target."


def edge_in_words(ev: float) -> str:
    return f"the {'house' if ev < 0 else 'player'}'s edge is {abs(ev):.2%}"


def headline(rules: Rules) -> str:
    as_needed = rules.dealer is Dealer.AS_NEEDED
    soft17 = "hits soft 17" if rules.soft17 is Soft17.HIT else "stands on 17"
    extras = {
        str(rules.natural): rules.bets,
        "double": rules.double is Doubling.ANY,
        f"double {rules.double}": rules.double not in (Doubling.ANY, Doubling.NO),
        "split": rules.hands == _USUAL_HANDS,
        f"split to {rules.hands}": 1 < rules.hands < _USUAL_HANDS,
        "surrender": rules.surrender,
        "insurance": rules.offers_insurance,
        "no bets": not rules.bets,
    }
    dealer = f"dealer hits only when needed, {soft17}" if as_needed else f"dealer {soft17}"
    parts = [plural(rules.decks, "deck"), dealer, *(part for part, on in extras.items() if on)]
    return f"{rules.label.capitalize()}: {', '.join(parts)}."


def sentences(rules: Rules) -> list[str]:
    shuffle = "before every round"
    if rules.penetration:
        shuffle = f"once {rules.penetration}% has been dealt"
    return [
        f"{plural(rules.decks, 'deck')}, shuffled {shuffle}.",
        "The dealer hits only when needed: up to 17, but never once ahead of every standing hand."
        if rules.dealer is Dealer.AS_NEEDED
        else "The dealer draws to 17, whatever the players hold.",
        "A soft 17 is hit like a 16." if rules.soft17 is Soft17.HIT else "A soft 17 stands.",
        f"Players bet chips, and a natural pays {rules.natural}."
        if rules.bets
        else "There are no bets: a hand scores +1, 0 or -1. The coach counts as if there were.",
        _doubling(rules),
        f"Two cards of equal value may be split, up to {rules.hands} hands. "
        "Split aces get one card each."
        if rules.hands > 1
        else "There is no splitting.",
        "You may surrender your first two cards for half the bet, once the dealer has checked."
        if rules.surrender
        else "There is no surrender.",
        "Under an ace, insurance costs half the bet and pays 2:1."
        if rules.offers_insurance
        else "There is no insurance, because there is no bet to insure."
        if rules.insurance
        else "There is no insurance.",
    ]


def _doubling(rules: Rules) -> str:
    if rules.double is Doubling.NO:
        return "There is no doubling."
    hands = "any two cards" if rules.double is Doubling.ANY else f"two cards of hard {rules.double}"
    after_split = ", after a split too" if rules.das else ", but not after a split"
    return f"You may double on {hands}{after_split if rules.hands > 1 else ''}."
