"""Playing a round again from its script, which also proves that it could have happened."""

from collections import Counter, deque
from collections.abc import Iterator

from bj.game.cards import DECK, UNKNOWN, Card
from bj.game.errors import Contradiction, IllegalAction, OutOfCards
from bj.game.games import AnyRound, deal_round
from bj.game.record import RoundRecord, Script
from bj.game.terms import MAX_CHIPS, UNIT, Action


def deal_again(script: Script, watched: bool = True) -> AnyRound:
    """The round as it stood before the first action, ready for the script's actions."""
    cards = iter(script.cards)

    def draw() -> Card:
        card = next(cards, None)
        if card is not None:
            return card
        if len(script.cards) == len(DECK) * script.table.decks:
            raise OutOfCards("every card is on the table")
        raise Contradiction(f"the round needs more than its {len(script.cards)} cards")

    return deal_round(script.table, script.seats, draw, watched)


def decisions_of(script: Script, round_: AnyRound) -> Iterator[Action]:
    """Play a script's actions on a fresh deal of it, yielding each just before it is made."""
    for action in script.actions:
        yield action
        try:
            round_.apply(action)
        except IllegalAction as error:
            raise Contradiction(f"{action} was not legal there ({error})") from error


def caught_up(script: Script, round_: AnyRound) -> AnyRound:
    """Bring a fresh deal of a script to where the script stops."""
    deque(decisions_of(script, round_), maxlen=0)
    return round_


def replay(script: Script) -> RoundRecord:
    """Play the script to its end. A round whose actions stop early was abandoned there."""
    _check_seats(script)
    _check_cards(script)
    round_ = caught_up(script, deal_again(script, watched=False))
    round_.abandon()
    if any(card is UNKNOWN for card in round_.shown):
        raise Contradiction("only a card that is still face down can be ??")
    if len(round_.cards) < len(script.cards):
        raise Contradiction(
            f"the round deals only {len(round_.cards)} of its {len(script.cards)} cards"
        )
    record = round_.record()
    return record.concealed() if script.hole_card is UNKNOWN else record


def _check_cards(script: Script) -> None:
    codes, decks = [card.code for card in script.cards], script.table.decks
    if len(set(codes)) < len(codes):
        code, times = Counter(codes).most_common(1)[0]
        if times > decks:
            raise Contradiction(f"{code} is dealt {times} times from {decks} deck(s)")


def _check_seats(script: Script) -> None:
    most, bets = script.table.max_seats, script.table.bets
    numbers = [seat.number for seat in script.seats]
    if not numbers or numbers != [number for number in range(1, most + 1) if number in numbers]:
        raise Contradiction(f"its seats must be in order, each once, from 1 to {most}")
    for seat in script.seats:
        if (seat.bet is not None) != bets:
            must = "must" if bets else "must not"
            raise Contradiction(f"seat {seat.number} {must} bet at its table")
        if seat.bet is None:
            continue
        if seat.bet % UNIT or not 0 < seat.bet <= MAX_CHIPS * UNIT:
            raise Contradiction(f"seat {seat.number} must bet 1 to {MAX_CHIPS} whole chips")
        if seat.stack is not None and seat.bet > seat.stack:
            raise Contradiction(f"seat {seat.number} bets more than its stack")
