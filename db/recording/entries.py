"""An entry is one hand with all that surrounds it: a row of the export, with its cards as text.

Recording, import and `db check` all turn a round's record into entries here, and entries into
the rows of the ledger's tables, so the three can't drift apart.
"""

import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple
from urllib.parse import quote, unquote
from uuid import UUID

from bj.game.cards import DECK, UNKNOWN, Card, parse_cards
from bj.game.computers import CHARACTERS
from bj.game.counting import Count
from bj.game.errors import BadInput, Contradiction, quoted
from bj.game.kindof import parse_target
from bj.game.record import HandRecord, RoundRecord, Script, Seat, Table
from bj.game.rules import Rules, parse_rules
from bj.game.shoe import ShoePlace
from bj.game.terms import UNIT, Action, Dealt, Game, as_number
from bj.game.tournament import RIVALS, Tournament


class Entry(NamedTuple):
    """The export's columns, but for `spelling`. Amounts are tenths; the time is seconds."""

    session_id: str
    round_id: str
    played_at: int
    game: str
    rules: str | None
    round: int
    seat: int
    hand: int
    player: str
    cards: str
    total: int
    dealer_cards: str | None
    dealer_total: int | None
    target: int | None
    actions: str
    bet: int | None
    net: int | None
    outcome: str
    reason: str
    insurance: int | None
    dealt: str
    round_seats: str
    round_cards: str
    round_actions: str
    # A new column goes last, with a default, because older exports lack it.
    shoe: int | None = None
    shoe_place: int | None = None
    assisted: int = 0
    challenge: str | None = None
    count: str | None = None  # type: ignore[assignment]  # it hides a tuple's method
    player_id: str | None = None
    tournament: str | None = None

    @property
    def stamp(self) -> "Stamp":
        return Stamp(*_OF_STAMP(self))

    @property
    def script(self) -> Script:
        texts = self.round_seats, self.round_cards, self.round_actions
        return stored_script(self.game, self.rules, self.target, *texts)


_BEFORE_SPELLING = Entry._fields.index("player_id") + 1
COLUMNS: tuple[str, ...] = (
    *Entry._fields[:_BEFORE_SPELLING],
    "spelling",
    *Entry._fields[_BEFORE_SPELLING:],
)
OPTIONAL_COLUMNS = (*Entry._field_defaults, "spelling")


@lru_cache(maxsize=256)
def spelling_of(name: str, code: str | None = None) -> str:
    """A name, and any challenge's code, in a form that no spreadsheet or code page changes."""
    return "u:" + "/".join(quote(text, safe="") for text in filter(None, (name, code)))


@lru_cache(maxsize=256)
def read_spelling(text: str) -> tuple[str, str]:
    """The name and the code, which may be empty."""
    with suppress(UnicodeError):
        if found := re.fullmatch(r"u:((?:[\w.~-]|%[\dA-Fa-f]{2})+)(?:/([\w.~%-]+))?", text, re.A):
            return unquote(found[1], errors="strict"), unquote(found[2] or "", errors="strict")
    raise BadInput(f"spelling {quoted(text)} is not as bj wrote it; empty it, to go by `player`")


class Stamp(NamedTuple):
    """Which round this is: what a replay can't tell."""

    session_id: str
    round_id: str
    played_at: int
    round: int
    dealt: str
    shoe: int | None = None
    shoe_place: int | None = None
    challenge: str | None = None
    tournament: str | None = None
    counted_by: str | None = None


_OF_STAMP = attrgetter(*Stamp._fields[:-1], "count")


def timed_id(now: float) -> str:
    """A version 7 UUID, which sorts things that share a second by their start."""
    millisecond, fraction = divmod(int(now * 1000 * 4096), 4096)
    version_and_variant = 0x7 << 76 | 0b10 << 62
    return str(
        UUID(int=millisecond << 80 | fraction << 64 | version_and_variant | secrets.randbits(62))
    )


@dataclass(frozen=True, slots=True)
class Session:
    """A sitting, as the ledger knows it."""

    id: str
    dealt: Dealt
    count: Count | None = field(default=None, kw_only=True)
    tournament: str | None = field(default=None, kw_only=True)

    @classmethod
    def starting(cls, now: float, dealt: Dealt, count: Count | None = None) -> "Session":
        return cls(timed_id(now), dealt, count=count)

    def stamp(self, number: int, now: float, place: ShoePlace | None = None) -> Stamp:
        """A round's id is random throughout, so that a short prefix finds it."""
        round_id = UUID(int=secrets.randbits(128), version=4)
        stamp = Stamp(self.id, str(round_id), int(now), number, self.dealt, *(place or ()))
        return stamp._replace(tournament=self.tournament, counted_by=self.count)


@dataclass(frozen=True, slots=True)
class ChallengeSession(Session):
    """An attempt. Its rounds' ids and times follow from its own id, which is all a token has."""

    code: str

    @property
    def began(self) -> int:
        return (UUID(self.id).int >> 80) // 1000

    def stamp(self, number: int, now: float = 0, place: ShoePlace | None = None) -> Stamp:
        round_id = UUID(bytes=sha256(f"{self.id}:{number}".encode()).digest()[:16], version=4)
        return Stamp(self.id, str(round_id), self.began, number, self.dealt, number, 0, self.code)


def entries_of(record: RoundRecord, stamp: Stamp, names: Mapping[int, str]) -> list[Entry]:
    return [entry_of(record, hand, stamp, names[hand.seat.number]) for hand in record.peoples_hands]


def entry_of(
    record: RoundRecord,
    hand: HandRecord,
    stamp: Stamp,
    player: str,
    assisted: int = 0,
    player_id: str | None = None,
) -> Entry:
    script = record.script
    return Entry(
        session_id=stamp.session_id,
        round_id=stamp.round_id,
        played_at=stamp.played_at,
        game=str(script.game),
        rules=write_rules(script.table),
        round=stamp.round,
        seat=hand.seat.number,
        hand=hand.number,
        player=player,
        cards=write_cards(hand.cards),
        total=hand.total,
        dealer_cards=write_cards(record.dealer_cards) or None,
        dealer_total=record.dealer_total,
        target=record.target,
        actions=write_actions(hand.actions),
        bet=hand.seat.bet,
        net=hand.net,
        outcome=str(hand.outcome),
        reason=str(hand.reason),
        insurance=hand.seat.insurance if hand.insured else None,
        dealt=str(stamp.dealt),
        round_seats=write_seats(script.seats),
        round_cards=write_cards(script.cards),
        round_actions=write_actions(script.actions),
        shoe=stamp.shoe,
        shoe_place=stamp.shoe_place,
        assisted=int(assisted),
        challenge=stamp.challenge,
        count=stamp.counted_by and str(stamp.counted_by),
        player_id=player_id,
        tournament=stamp.tournament,
    )


def _kept(same: str, **renamed: str) -> dict[str, str]:
    return {**renamed, **{name: name for name in same.split()}}


# Which of an entry's fields each table keeps, by the name of its column there.
IN_SESSIONS = _kept("game rules dealt challenge count tournament", id="session_id")
IN_ROUNDS = _kept(
    "session_id played_at target dealer_cards dealer_total shoe shoe_place",
    uuid="round_id",
    number="round",
    seats="round_seats",
    cards="round_cards",
    actions="round_actions",
)
IN_HANDS = _kept(
    "seat game played_at cards total actions bet insurance net outcome reason assisted",
    number="hand",
    sitting="session_id",
    round_number="round",
)
_OF_SESSION, _OF_ROUND, _OF_HAND = (
    attrgetter(*kept.values()) for kept in (IN_SESSIONS, IN_ROUNDS, IN_HANDS)
)


def session_row(entry: Entry) -> dict[str, Any]:
    return dict(zip(IN_SESSIONS, _OF_SESSION(entry), strict=True))


def round_row(entry: Entry, record: RoundRecord, *, partial: bool = False) -> dict[str, Any]:
    row = dict(zip(IN_ROUNDS, _OF_ROUND(entry), strict=True))
    return row | {
        "upcard": record.upcard,
        "hand_count": len(record.peoples_hands),
        "partial": partial,
    }


def hand_row(entry: Entry) -> dict[str, Any]:
    """A hand's row, but for the ids of its round and its player, which the database gives."""
    return dict(zip(IN_HANDS, _OF_HAND(entry), strict=True))


# The # keeps a spreadsheet from taking the cell for a number, a date or a time.
_SEAT = re.compile(r"#(\d)(?::(\d{1,15})(?:/(\d{1,15})(?:[.,](\d))?)?)?(?:@([a-z]+))?")
_TOURNAMENT = re.compile(r"rounds=(\d{1,4})(?: rung=(\d))?((?: #\d(?:@[a-z]+)?){2,7})", re.ASCII)
YEAR_3000 = 32_503_680_000  # in seconds; not every platform can show later times
_CARDS = {card.code: card for card in (*DECK, UNKNOWN)}
_ACTIONS = {action.value: action for action in Action}


def iso_time(seconds: int) -> str:
    """A time like `2025-07-25T01:50:00+00:00`."""
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


def write_actions(actions: Iterable[Action]) -> str:
    return " ".join(actions)


@lru_cache(maxsize=256)
def write_rules(table: Table) -> str | None:
    return table.text


def stored_rules(rules: str) -> Rules:
    try:
        return parse_rules(rules)
    except BadInput as error:
        raise Contradiction(str(error)) from error


@lru_cache(maxsize=256)
def write_seats(seats: tuple[Seat, ...]) -> str:
    """Write seats as `#1 #2` or, betting 10 of 997.5 chips, as `#1:10/997.5`.

    A computer's seat ends with its character, like `#2@timid`.
    """
    return " ".join(
        f"#{seat.number}"
        + ("" if seat.bet is None else f":{as_number(seat.bet)}")
        + ("" if seat.stack is None else f"/{as_number(seat.stack)}")
        + (f"@{seat.computer}" if seat.computer else "")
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
        found = _SEAT.fullmatch(word.lower())
        if not found or found[5] not in (None, *CHARACTERS):
            raise BadInput(f"{quoted(word)} is not a seat, like #1 or #1:10/1000")
        number, bet, stack, tenths, computer = found.groups()
        seats.append(
            Seat(
                int(number),
                int(bet) * UNIT if bet else None,
                int(stack) * UNIT + int(tenths or 0) if stack else None,
                computer,
            )
        )
    return tuple(seats)


def write_tournament(tournament: Tournament) -> str:
    """Like `rounds=12 rung=1 #1 #2@timid #3@copycat`."""
    rung = f" rung={tournament.rung}" if tournament.rung else ""
    return f"rounds={tournament.rounds}{rung} {write_seats(tournament.seats)}"


@lru_cache(maxsize=256)
def read_tournament(text: str) -> Tournament:
    found = _TOURNAMENT.fullmatch(" ".join(text.lower().split()))
    if not found or (found[2] and int(found[2]) not in RIVALS):
        raise BadInput(f"tournament {quoted(text)} is not like rounds=12 rung=1 #1 #2@timid")
    return Tournament(int(found[1]), int(found[2]) if found[2] else None, read_seats(found[3]))


MILLIONTHS = 1_000_000
