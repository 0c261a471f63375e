"""What a new game takes from earlier ones: who played, what was left, and what they have met."""

import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, String, cast, exists, func, literal, select

from bj.db.models import (
    CHALLENGES,
    HAND_ORDER,
    IS_CHALLENGE_OR_TOURNAMENT,
    PLAYED_HERE,
    ROUND_ORDER,
    AnswerRow,
    HandRow,
    PlayerRow,
    RoundRow,
    SessionRow,
    last_of,
    latest,
)
from bj.db.queries.history import discards_before, find_round
from bj.db.queries.selection import tonight
from bj.db.recording.entries import read_card, read_cards, read_seats, stored_script
from bj.db.recording.players import Player
from bj.db.recording.unfinished import Unfinished, waiting_rounds
from bj.game.counting import Count
from bj.game.days import night_of
from bj.game.games import deal_again, decisions_of
from bj.game.names import name_key
from bj.game.rules import CLASSIC, Rules, parse_rules
from bj.game.terms import UNIT, Action, Dealt, Game, Outcome

_AS_A_GUEST = func.coalesce(RoundRow.guests, "").contains(cast(HandRow.seat, String))
_IS_WAITING = RoundRow.undealt.is_not(None) & RoundRow.must_be_finished
_LATELY = 1000  # rounds


class LastTime(NamedTuple):
    """The last sitting. `last_bets` has all who played at the keyboard, with their last bets."""

    sitting: str
    rules: Rules
    fixed_bet: int | None
    last_bets: dict[str, int | None]
    at_the_end: list[str]  # dealt into its last round
    everyone: list[str]  # guests too
    guests_mid_round: list[str]  # of its last round, if that must be finished
    is_tonight: bool
    computers: int
    was_hosted: bool
    count: Count | None  # type: ignore[assignment]  # it hides a tuple's method

    @property
    def coming_back(self) -> list[str]:
        """On a later night, everyone, if they fit. Within the night, whoever left is gone."""
        all_fit = not self.is_tonight and len(self.last_bets) <= self.rules.max_seats
        return list(self.last_bets) if all_fit else self.at_the_end


def last_time(connection: Connection) -> LastTime | None:
    rounds = (
        select(RoundRow.session_id, RoundRow.number, RoundRow.played_at, RoundRow.guests)
        .add_columns(RoundRow.seats, _IS_WAITING.label("is_waiting"))
        .add_columns(SessionRow.rules, SessionRow.fixed_bet, SessionRow.count.label("system"))
        .join(SessionRow)
        .where(SessionRow.game == Game.BLACKJACK, ~IS_CHALLENGE_OR_TOURNAMENT, PLAYED_HERE)
    )
    if not (last := last_of(connection, rounds)):
        return None
    its_hands = (
        select(PlayerRow.name, HandRow.seat, HandRow.bet, RoundRow.number, RoundRow.guests)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.session_id == last.session_id, RoundRow.number <= last.number)
    )
    newest = {hand.name: hand for hand in connection.execute(its_hands.order_by(RoundRow.number))}
    here = (hand for hand in newest.values() if str(hand.seat) not in (hand.guests or ""))
    by_seat = sorted(here, key=lambda hand: (hand.seat, hand.number))
    in_the_last = [hand for hand in newest.values() if hand.number == last.number]
    return LastTime(
        last.session_id,
        parse_rules(last.rules),
        last.fixed_bet,
        {hand.name: hand.bet and hand.bet // UNIT for hand in by_seat},
        [hand.name for hand in by_seat if hand.number == last.number],
        list(newest),
        [hand.name for hand in in_the_last if hand not in by_seat and last.is_waiting],
        night_of(last.played_at) == tonight(),
        sum(bool(seat.computer) for seat in read_seats(last.seats)),
        last.guests is not None,
        last.system and Count(last.system),
    )


def last_hosted_with(connection: Connection) -> str | None:
    """How the latest hosted sitting was hosted."""
    hosted = select(SessionRow.hosted_with).where(SessionRow.hosted_with.is_not(None))
    return connection.scalar(hosted.order_by(SessionRow.id.desc()).limit(1))


def last_in_seat(connection: Connection, seat: int) -> str | None:
    """Who played blackjack in this seat most recently, at this keyboard."""
    there = select(HandRow.player_id).where(
        HandRow.game == Game.BLACKJACK,
        HandRow.seat == seat,
        HandRow.sitting.not_in(CHALLENGES),
        exists().where(RoundRow.id == HandRow.round_id, PLAYED_HERE, ~_AS_A_GUEST),
    )
    last = last_of(connection, there, HAND_ORDER)
    return (
        connection.scalar(select(PlayerRow.name).where(PlayerRow.id == last[0])) if last else None
    )


def people_here(connection: Connection) -> list[str]:
    """Who has lately played or drilled at this keyboard. First is whoever last did so alone."""
    _, rounds = latest(select(RoundRow.id).where(PLAYED_HERE).correlate(None))
    hands = (
        select(RoundRow.played_at, PlayerRow.name, RoundRow.seats, HandRow.seat)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.id.in_(rounds.limit(_LATELY)), ~_AS_A_GUEST)
    )
    lately = list(connection.execute(hands.order_by(*(column.desc() for column in ROUND_ORDER))))
    drilled = select(func.max(AnswerRow.answered_at), PlayerRow.name).join(PlayerRow)
    drilled = drilled.where(~AnswerRow.imported)
    lately += connection.execute(
        drilled.add_columns(literal("#1"), literal(1)).group_by(PlayerRow.name)
    ).all()
    now = time.time()  # a wrong clock may have dated some in the future
    lately.sort(key=lambda row: (row[0] > now, _has_company(row[2]), -row[0], row[3]))
    return list(dict.fromkeys(row[1] for row in lately))


def _has_company(seats: str) -> bool:
    return sum(not seat.computer for seat in read_seats(seats)) > 1


def challengers_here(connection: Connection) -> list[str]:
    """Who has played a challenge at this ledger, and not just sent a token. The last is first."""
    first_rounds = (
        select(PlayerRow.name)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.session_id.in_(CHALLENGES), RoundRow.number == 1, RoundRow.must_be_finished)
    )
    last = last_of(connection, first_rounds) or ()
    return list(dict.fromkeys([*last, *connection.scalars(first_rounds.order_by(PlayerRow.key))]))


def find_unfinished(
    connection: Connection, game: Game, players: Collection[int] | None, dealt: Dealt | None = None
) -> Unfinished | None:
    """The newest round that these players, or anyone, can still finish."""
    waiting = waiting_rounds(connection, game, players, dealt)
    return load_unfinished(connection, waiting[0]) if waiting else None


def hands_waiting(connection: Connection, game: Game, player: Player) -> int:
    """How many of their abandoned hands a terminal will deal back to them."""
    rounds = waiting_rounds(connection, game, [player.id], Dealt.RANDOM)
    hands = (entry for round_id in rounds for entry in find_round(connection, round_id))
    return sum(
        entry.player == player.name and entry.outcome == Outcome.ABANDONED for entry in hands
    )


def load_unfinished(connection: Connection, round_id: str) -> Unfinished:
    entries = find_round(connection, round_id)
    secrets = select(RoundRow.undealt, RoundRow.face_down).where(RoundRow.uuid == round_id)
    undealt, face_down = connection.execute(secrets).one()
    stamp = entries[0].stamp
    return Unfinished(
        stamp,
        entries[0].script.with_hole_card(read_card(face_down)),
        {entry.seat: entry.player for entry in entries},
        discards_before(connection, stamp) or [],
        read_cards(undealt or ""),
    )


_OLD_HAND = 200  # rounds away from the classic table, after which nothing is new


def choices_met(connection: Connection, name: str) -> set[Action]:
    """What was on offer for any decision made in their rounds, by them or beside them."""
    player = select(PlayerRow.id).where(PlayerRow.key == name_key(name)).scalar_subquery()
    query = (
        select(SessionRow.rules, RoundRow.seats, RoundRow.cards, RoundRow.actions)
        .join_from(HandRow, RoundRow)
        .join(SessionRow)
        .where(HandRow.player_id == player, HandRow.game == Game.BLACKJACK, HandRow.number == 1)
        .where(SessionRow.rules != CLASSIC.text)
    )
    rounds = connection.execute(query.limit(_OLD_HAND)).all()
    if len(rounds) == _OLD_HAND:
        return set(Action)
    met: set[Action] = set()
    for rules, *texts in rounds:
        script = stored_script(Game.BLACKJACK, rules, None, *texts)
        round_ = deal_again(script, watched=False)
        for _ in decisions_of(script, round_):
            met.update(round_.legal)
    return met
