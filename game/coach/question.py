"""Turning a hand that somebody typed into a situation, or saying why it can't be one."""

from collections.abc import Sequence

from bj.game.cards import DECK, TEN, Card, Rank, parse_cards
from bj.game.errors import BadInput
from bj.game.hand import count
from bj.game.kindof import CHOICES, MAXIMUM, card_value, verdict
from bj.game.record import Situation, TableChoice, Target
from bj.game.rules import BLACKJACK, Rules
from bj.game.shoe import take_from_shoe
from bj.game.solver.blackjack import opening
from bj.game.terms import Game

Typed = Sequence[Card | Rank]
Question = tuple[Situation, tuple[int, ...]]  # and the values of the cards seen


def blackjack_question(rules: Rules, hand: Typed, dealer: Typed, seen: Typed) -> Question:
    if len(dealer) != 1:
        raise BadInput("--dealer takes the one card that the dealer shows, like --dealer 10")
    if len(hand) < 2:
        raise BadInput('a hand has at least two cards: write them in quotes, like "10 6"')
    values = _points([*hand, *dealer, *seen], rules.decks)
    own, upcard, others = values[: len(hand)], values[len(hand)], values[len(hand) + 1 :]
    total, _ = count(own)
    if total >= BLACKJACK:
        ending = "is bust" if total > BLACKJACK else "stands by itself"
        raise BadInput(f"that hand is finished: {total} {ending}. Ask about a hand under 21")
    return opening(rules, own, upcard), others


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


def typed_question(table: TableChoice, hand: str, dealer: str | None, seen: str | None) -> Question:
    """What `bj hint` was asked."""
    own, upcard, others = (parse_cards(text or "") for text in (hand, dealer, seen))
    match table:
        case Rules():
            return blackjack_question(table, own, upcard, others)
        case Target() if not upcard:
            return kindof_question(table, own, others)
    raise BadInput("Kind Of has a target and no dealer: ask with --target 20, say")
