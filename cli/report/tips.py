"""What a friend who knows the game would say of a play: one line, with its reason."""

from bj.game.cards import ACE, TEN
from bj.game.hand import count, hand_name
from bj.game.record import Situation
from bj.game.rules import DEALER_STANDS, Rules
from bj.game.terms import Action

_WEAK = range(2, 7)  # upcards
_VERBS = {Action.STAND: "Stand on", Action.DECLINE: "Play on with"}


def tip(situation: Situation, played: Action, best: Action) -> str:
    """Words like `Double soft 17 against a 4: you can't bust, and the dealer may`."""
    verb = _VERBS.get(best, best.capitalize())
    return f"{verb} {hand_and_upcard(situation)}: {_reason(situation, played, best)}"


def hand_and_upcard(situation: Situation) -> str:
    hand = hand_name(situation).removeprefix("hard ").removeprefix("pair of ")
    upcard = {ACE: "an ace", 8: "an 8"}.get(situation.upcard, f"a {situation.upcard}")
    return f"{hand} against {upcard}"


def _reason(situation: Situation, played: Action, best: Action) -> str:
    total, soft = count(situation.values)
    match best:
        case Action.DOUBLE:
            return "you can't bust, and the dealer may" if soft else "you're ahead, so bet more"
        case Action.SPLIT if situation.values[0] in (ACE, 8):
            return "two 11s beat one 12" if soft else "16 is the worst hand there is"
        case Action.SPLIT if situation.upcard in _WEAK:
            return "win twice while the dealer is weak"
        case Action.SPLIT:
            return "two fresh starts do better"
        case Action.SURRENDER:
            return "half your bet back is a bargain"
        case _ if played in (Action.DOUBLE, Action.SPLIT, Action.SURRENDER):
            return _why_not(situation, played)
        case Action.STAND:
            return (
                "it's good as it is" if total >= DEALER_STANDS else "let the dealer take the risk"
            )
    return _why_hit(situation, total, soft)


def _why_not(situation: Situation, played: Action) -> str:
    table = situation.table
    if played is Action.SURRENDER:
        return "it wins too often to give up"
    if isinstance(table, Rules) and not table.peek and situation.upcard in (ACE, TEN):
        return "a late blackjack would take both bets"
    if played is Action.SPLIT:
        return "two hands would do worse than one"
    if table.dealer_reacts:
        return "a poor card would leave you stuck"
    return "doubling doesn't pay here"


def _why_hit(situation: Situation, total: int, soft: bool) -> str:
    if soft and total > DEALER_STANDS:
        return f"{total} isn't enough, and you can't bust"
    if soft or total < 12:
        return "one more card can't bust you"
    if situation.table.dealer_reacts and situation.upcard + TEN > total:
        return "with a ten underneath, this dealer needn't draw"
    if situation.table.dealer_reacts:
        return "this dealer stops once ahead, and seldom busts"
    return (
        "that dealer busts too seldom" if situation.upcard in _WEAK else "standing loses more often"
    )
