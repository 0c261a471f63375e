"""A round's script and time as text, the same in the ledger and in exports."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from bj.game.cards import DECK, UNKNOWN, Card, parse_cards
from bj.game.errors import BadInput, Contradiction, quoted
from bj.game.kindof import parse_target
from bj.game.record import Script, Seat, Table
from bj.game.rules import Rules, parse_rules
from bj.game.terms import UNIT, Action, Game, as_number

# The # keeps a spreadsheet from taking the cell for a number, a date or a time.
_SEAT = re.compile(r"#(\d)(?::(\d{1,15})(?:/(\d{1,15})(?:[.,](\d))?)?)?")
YEAR_3000 = 32_503_680_000  # in seconds; not every platform can show later times
_CARDS = {card.code: card for card in (*DECK, UNKNOWN)}
_ACTIONS = {action.value: action for action in Action}


def iso_time(seconds: int) -> str:
    """`2025-07-25T01:50:00+00:00`."""
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


def write_actions(actions: Iterable[Action]) -> str:
    return " ".join(actions)


@lru_cache(maxsize=256)
def write_rules(table: Table) -> str | None:
    return table.text


def stored_label(rules: str | None) -> str | None:
    """The short name of the rules that a ledger holds."""
    return stored_rules(rules).label if rules else None


def stored_rules(rules: str) -> Rules:
    try:
        return parse_rules(rules)
    except BadInput as error:
        raise Contradiction(str(error)) from error


@lru_cache(maxsize=256)
def write_seats(seats: tuple[Seat, ...]) -> str:
    """`#1 #2` without bets. With them, `#1:10/997.5` is seat 1 betting 10 of its 997.5 chips."""
    return " ".join(
        f"#{seat.number}"
        + ("" if seat.bet is None else f":{as_number(seat.bet)}")
        + ("" if seat.stack is None else f"/{as_number(seat.stack)}")
        for seat in seats
    )


def read_script(
    game: str, rules: str | None, target: int | None, seats: str, cards: str, actions: str
) -> Script:
    table: Table
    if game == Game.BLACKJACK and rules and target is None:
        table = parse_rules(rules)
    elif game == Game.KINDOF and not rules and target is not None:
        table = parse_target(str(target))
    else:
        raise BadInput(
            f"game is {quoted(game)}, and must be blackjack with rules or kindof with a target"
        )
    return Script(table, read_seats(seats), read_cards(cards), read_actions(actions))


def stored_script(
    game: str, rules: str | None, target: int | None, seats: str, cards: str, actions: str
) -> Script:
    try:
        return read_script(game, rules, target, seats, cards, actions)
    except BadInput as error:  # nobody typed this: the ledger holds it
        raise Contradiction(str(error)) from error


def read_cards(text: str) -> tuple[Card, ...]:
    with suppress(KeyError):  # as bj writes them, which is nearly always
        return tuple([_CARDS[code] for code in text.split()])
    typed = [
        card
        for word in text.split()
        for card in ([UNKNOWN] if word.strip(",") == UNKNOWN.code else parse_cards(word))
    ]
    cards = [card for card in typed if isinstance(card, Card)]
    if len(cards) < len(typed):
        raise BadInput(f"every card of {quoted(text)} needs its suit, like AS or 10H")
    return tuple(cards)


def read_card(code: str | None) -> Card | None:
    return _CARDS[code] if code else None


@lru_cache(maxsize=1024)
def read_actions(text: str) -> tuple[Action, ...]:
    try:
        return tuple([_ACTIONS[word] for word in text.lower().split()])
    except KeyError as error:
        word = quoted(error.args[0])
        raise BadInput(f"{word} is not an action: they are {', '.join(Action)}") from None


@lru_cache(maxsize=256)
def read_seats(text: str) -> tuple[Seat, ...]:
    seats = []
    for word in text.split():
        found = _SEAT.fullmatch(word)
        if not found:
            raise BadInput(f"{quoted(word)} is not a seat, like #1 or #1:10/1000")
        number, bet, stack, tenths = found.groups()
        seats.append(
            Seat(
                int(number),
                int(bet) * UNIT if bet else None,
                int(stack) * UNIT + int(tenths or 0) if stack else None,
            )
        )
    return tuple(seats)


MILLIONTHS = 1_000_000
