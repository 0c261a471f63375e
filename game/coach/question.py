"""Answering `hint` and `edge`: from what somebody typed to plain data."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NotRequired, TypedDict

from bj.game.cards import ACE, DECK, TEN, Card, Rank, parse_cards
from bj.game.coach.advice import Advice, prospects
from bj.game.coach.chart import Weighted, cell_of, mean_advice
from bj.game.errors import BadInput, quoted
from bj.game.games import only_blackjack
from bj.game.hand import count, situation_name, waiting_hand
from bj.game.kindof import CHOICES, MAXIMUM, card_value, verdict
from bj.game.record import Situation, TableChoice, Target, Waiting
from bj.game.rules import BLACKJACK, CLASSIC, Rules
from bj.game.shoe import take_from_shoe
from bj.game.sitting import check_seats
from bj.game.solver.blackjack import deals, opening, seat_prospects
from bj.game.solver.hands import Prospects
from bj.game.terms import Action, Game

Typed = Sequence[Card | Rank]
Question = tuple[Situation, tuple[int, ...]]  # and the values of the cards seen

_SAID = {"ace": "A", "11": "A", "ten": "10", "jack": "J", "queen": "Q", "king": "K"}
_RANK = "10|[2-9AJQKT]"
_TOTAL = re.compile(r"(hard|soft|h|s)? ?(1?\d|2[01])", re.IGNORECASE)  # 22 is a pair of twos
_ANY_TOTAL = re.compile(r"(hard|soft|h|s)? ?(\d\d?)", re.IGNORECASE)
_PAIR = re.compile(rf"(?:(?:a )?pair of |(?=aces|tens))({_RANK}|ace|ten)(?:'?s)?", re.IGNORECASE)


def blackjack_question(rules: Rules, hand: Typed, dealer: Typed, seen: Typed) -> Question:
    _check_upcard(dealer)
    if len(hand) < 2:
        raise BadInput('a hand has at least two cards: write them in quotes, like "10 6"')
    values = _points([*hand, *dealer, *seen], rules.decks)
    own, upcard, others = values[: len(hand)], values[len(hand)], values[len(hand) + 1 :]
    total, _ = count(own)
    situation = opening(rules, own, upcard)
    if total > BLACKJACK or (total == BLACKJACK and (len(own) == 2 or not situation.legal)):
        ending = "is bust" if total > BLACKJACK else "stands by itself"
        raise BadInput(f"that hand is finished: {total} {ending}. Ask about a hand under 21")
    if rules.charlie and len(own) >= rules.charlie:
        raise BadInput(f"that hand is finished: {rules.charlie} cards win here. Ask about fewer")
    return situation, others


def seen_values(rules: Rules, seen: str | None) -> tuple[int, ...]:
    return tuple(sorted(_points(parse_cards(seen or ""), rules.decks)))


def _points(typed: Typed, decks: int) -> tuple[int, ...]:
    """A bare `10` stands for any ten-value card here, as it does on a strategy chart."""
    named = [card for card in typed if card is not Rank.TEN]
    cards = iter(take_from_shoe(named, decks, Game.BLACKJACK))
    values = tuple(TEN if card is Rank.TEN else next(cards).points for card in typed)
    tens = decks * sum(card.points == TEN for card in DECK)
    if values.count(TEN) > tens:
        raise BadInput(f"10 appears too often: the shoe has only {tens} ten-value cards")
    return values


def kindof_question(target: Target, hand: Typed, seen: Typed) -> Question:
    if not hand:
        raise BadInput('a hand has at least one card: write it in quotes, like "KS 3H"')
    values = tuple(map(card_value, take_from_shoe([*hand, *seen], 1, Game.KINDOF)))
    own = values[: len(hand)]
    if verdict(target, sum(own)):
        ending = f"is over {MAXIMUM}" if sum(own) > MAXIMUM else "has reached the target"
        raise BadInput(
            f"that hand is finished: {sum(own)} {ending}. Ask about a hand under {target.lower}"
        )
    if sum(map(card_value, DECK)) - sum(values) < target.lower - sum(own):
        raise BadInput("those cards seen leave too few to finish the round: list fewer")
    return Situation(target, tuple(sorted(own)), CHOICES), values[len(hand) :]


def ask_about(
    table: TableChoice,
    hand: str,
    dealer: str | None,
    seen: str | None,
    stood: Sequence[str] = (),
    waiting: Sequence[str] = (),
) -> tuple[Situation, Advice]:
    """Answer `bj hint`. A total is valued as on the chart, over the two-card hands that make it."""
    dealer = (dealer or "").strip()
    upcard, others = parse_cards(_SAID.get(dealer.lower(), dealer)), parse_cards(seen or "")
    company = _read_company(table, stood, waiting)
    match table:
        case Rules() if total := _TOTAL.fullmatch(hand.strip()):
            hands, values = _hands_of_total(table, int(total[2]), total[1] or "", upcard, others)
        case Rules():
            situation, values = blackjack_question(table, _said_cards(hand), upcard, others)
            hands = [(1.0, situation)]
        case Target() if not upcard:
            situation, values = kindof_question(table, _said_cards(hand), others)
            hands = [(1.0, situation)]
        case _:
            raise BadInput("Kind Of has a target and no dealer: ask with --target 20, say")
    hands = [(chance, situation.in_company(*company)) for chance, situation in hands]
    return hands[0][1], mean_advice(hands, values)


def _read_company(
    table: TableChoice, stood: Sequence[str], waiting: Sequence[str]
) -> tuple[int, tuple[Waiting, ...]]:
    """The best total that stood, and the hands to play. Those that are decided don't count."""
    if not stood and not waiting:
        return 0, ()
    rules = only_blackjack(table, "--stood" if stood else "--waiting")
    if len(stood) + len(waiting) >= (most := rules.max_seats * rules.hands):
        raise BadInput(f"this table has at most {most - 1} other hands: leave some out")
    totals = [_other_hand(rules, "--stood", hand).total for hand in stood]
    later = [_other_hand(rules, "--waiting", hand) for hand in waiting]
    if not rules.dealer_reacts:
        return 0, ()
    return max(totals, default=0), tuple(hand for hand in later if hand.total < BLACKJACK)


def _other_hand(rules: Rules, option: str, text: str) -> Waiting:
    """A natural has a total of 0 if it stood, since the dealer doesn't play against it."""
    if total := re.fullmatch(_ANY_TOTAL if option == "--stood" else _TOTAL, text.strip()):
        hand = Waiting(int(total[2]), soft=(total[1] or "").lower().startswith("s"))
    else:
        values = _points(_said_cards(text), rules.decks)
        hand = waiting_hand(rules, values)
        if sorted(values) == [ACE, TEN] and option == "--stood":
            return Waiting(0, soft=False)
    lowest, _ = count([ACE, ACE] if hand.soft else [2, 2])
    if hand.is_half or not lowest <= hand.total <= BLACKJACK:
        raise BadInput(
            f"{option} {quoted(text)} is not a hand that is still in: "
            'give a total from 4 to 21, or cards like "10 9", and leave out hands that bust'
        )
    return hand


def chart_row(hand: str) -> tuple[str, int]:
    """The grid and the row of a hand, written in any way that `ask_about` takes."""
    if total := _TOTAL.fullmatch(hand.strip()):
        return "soft" if (total[1] or "").lower().startswith("s") else "hard", int(total[2])
    values = _points(_said_cards(hand), decks=8)
    if len(values) != 2:
        raise BadInput(f"{quoted(hand)} is not two cards")
    return cell_of(Situation(CLASSIC, values, ()))[:2]


def _said_cards(hand: str) -> list[Card | Rank]:
    """Read cards like `10 6`, `A7`, `K-6`, `88` and `pair of 8s`."""
    if pair := _PAIR.fullmatch(hand.strip()):
        rank = _SAID.get(pair[1].lower(), pair[1])
        return parse_cards(f"{rank} {rank}")
    words = [
        " ".join(re.findall(_RANK, word, re.I))
        if re.fullmatch(f"(?:{_RANK})+", word, re.I)
        else _SAID.get(word.lower(), word)
        for word in re.split(r"[\s,+/-]+", hand)
    ]
    return parse_cards(" ".join(words))


def _hands_of_total(
    rules: Rules, total: int, kind: str, dealer: Typed, seen: Typed
) -> tuple[list[Weighted], tuple[int, ...]]:
    soft = kind.lower().startswith("s")
    _check_upcard(dealer)
    upcard, *others = _points([*dealer, *seen], rules.decks)
    hands = [
        (chance, opening(rules, values, upcard))
        for chance, values, shown in deals(rules, tuple(others))
        if shown == upcard and count(values) == (total, soft) and total < BLACKJACK
    ]
    if not hands:
        raise BadInput(
            f"no hand to play makes {'soft' if soft else 'hard'} {total}: "
            "ask about hard 4 to 20, or soft 12 to 20"
        )
    # Only a soft 12 is always a pair.
    if unpaired := [hand for hand in hands if soft or len(set(hand[1].values)) > 1]:
        return unpaired, tuple(others)
    return [(chance, _unsplit(pair)) for chance, pair in hands], tuple(others)


def _unsplit(pair: Situation) -> Situation:
    return pair._replace(legal=tuple(action for action in pair.legal if action is not Action.SPLIT))


def _check_upcard(dealer: Typed) -> None:
    if len(dealer) != 1:
        raise BadInput("--dealer takes the one card that the dealer shows, like --dealer 10")


class HintFields(TypedDict):
    best: Action
    values: dict[Action, float]
    approximate: bool
    situation: str
    rules: str | None


class EdgeFields(TypedDict):
    ev: float
    win_pct: float
    loss_pct: float
    push_pct: float
    approximate: bool
    seats: NotRequired[list[float]]  # the value of each


def hint_fields(situation: Situation, advice: Advice) -> HintFields:
    return {
        "best": advice.best,
        "values": advice.values,
        "approximate": advice.approximate,
        "situation": situation_name(situation),
        "rules": situation.table.label,
    }


def edge_fields(
    table: TableChoice, seen: str | None = None, seats: int | None = None
) -> EdgeFields:
    """What a round is worth. With `seats`, the other figures are the mean of theirs."""
    if seen or seats:
        rules = only_blackjack(table, "--seen" if seen else "--seats")
        check_seats(seats or 1, rules.max_seats)
        by_seat = seat_prospects(rules, seats or 1, seen_values(rules, seen))
    else:
        by_seat = [prospects(table)]
    fair = Prospects(*map(fmean, zip(*by_seat, strict=True)))
    fields: EdgeFields = {
        "ev": fair.value,
        "win_pct": 100 * fair.wins / fair.hands,
        "loss_pct": 100 * fair.losses / fair.hands,
        "push_pct": 100 * fair.pushes / fair.hands,
        "approximate": table.dealer_reacts and table.splits,
    }
    if seats:
        fields["seats"] = [seat.value for seat in by_seat]
    return fields
