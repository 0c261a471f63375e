"""Dealing a round of either game, or dealing it again from its script, which proves that script.

The two games' tables answer the same questions, and their rounds are driven alike.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from bj.game.cards import DECK, UNKNOWN, Card
from bj.game.errors import BadInput, Contradiction, IllegalAction, OutOfCards
from bj.game.hand import count
from bj.game.kindof import KindOfRound, parse_target
from bj.game.record import ANY_TARGET, RoundRecord, Script, Seat, Situation, Table, TableChoice
from bj.game.round import Round
from bj.game.rules import Rules, parse_rules
from bj.game.terms import MAX_CHIPS, UNIT, Action, Game

AnyRound = Round | KindOfRound
Draw = Callable[[], Card]


def deal_round(table: Table, seats: Sequence[Seat], draw: Draw, watched: bool = True) -> AnyRound:
    if isinstance(table, Rules):
        return Round(table, seats, draw, watched)
    return KindOfRound(table, draw, watched)


def total_of(situation: Situation) -> tuple[int, bool]:
    """The total of the hand to play, and whether it is soft."""
    return count(situation.values) if situation.upcard else (sum(situation.values), False)


def table_named(game: Game, rules: str | None = None, target: str | None = None) -> TableChoice:
    """What `--game`, `--rules` and `--target` name."""
    if game is Game.BLACKJACK:
        if target is not None:
            raise BadInput("--target is for Kind Of: add --game kindof, or leave it out")
        return parse_rules(rules or "")
    if rules is not None:
        raise BadInput("--rules is for blackjack: leave it out with --game kindof")
    return ANY_TARGET if target is None else parse_target(target)


def only_blackjack(table: TableChoice, option: str) -> Rules:
    """The table, for an option that Kind Of has no use for."""
    if not isinstance(table, Rules):
        raise BadInput(f"{option} is for blackjack: leave it out in Kind Of")
    return table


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
    """A round that has put a whole shoe on the table goes on with a new one."""
    codes, decks = [card.code for card in script.cards], script.table.decks
    if len(set(codes)) == len(codes):
        return
    for start in range(0, len(codes), size := len(DECK) * decks):
        code, times = Counter(codes[start : start + size]).most_common(1)[0]
        if times > decks:
            raise Contradiction(f"{code} is dealt {times} times from {decks} deck(s)")


def _check_seats(script: Script) -> None:
    most, bets = script.table.max_seats, script.table.bets
    numbers = [seat.number for seat in script.seats]
    if not numbers or numbers != [number for number in range(1, most + 1) if number in numbers]:
        raise Contradiction(f"its seats must be in order, each once, from 1 to {most}")
    if all(seat.computer for seat in script.seats):
        raise Contradiction("no round is dealt to computers alone")
    for seat in script.seats:
        if (seat.bet is not None) != bets:
            must = "must" if bets else "must not"
            raise Contradiction(f"seat {seat.number} {must} bet at its table")
        if seat.bet is None:
            continue
        if seat.bet % UNIT or not 0 < seat.bet <= MAX_CHIPS * UNIT:
            raise Contradiction(f"seat {seat.number} must bet 1 to {MAX_CHIPS:,} whole chips")
        if seat.stack is not None and seat.bet > seat.stack:
            raise Contradiction(f"seat {seat.number} bets more than its stack")
