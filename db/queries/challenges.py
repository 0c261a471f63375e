"""Attempts at challenges: finding one, checking one, and scoring them all."""

import time
from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, SQLColumnExpression, case, exists, select

from bj.db.models import (
    CHALLENGES,
    DAILIES,
    HandRow,
    IdentifierRow,
    PlayerRow,
    RoundRow,
    SessionRow,
)
from bj.db.queries.gradebook import gradebook
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.selection import Selection, tonight
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.entries import ChallengeSession, Entry, timed_id
from bj.db.recording.identifiers import Identifier
from bj.db.store.ledger import Ledger
from bj.game.challenge.daily import DAILY_ROUNDS
from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.challenge.scores import (
    Scorecard,
    Scorecards,
    ScoredRound,
    StandingFields,
    first_played,
    night_it_belongs_to,
    standings,
)
from bj.game.challenge.token import sender_of, signed
from bj.game.challenge.week import Week, days_of_week
from bj.game.names import name_key
from bj.game.rules import Rules, parse_rules
from bj.game.terms import Dealt, Game, Outcome
from bj.game.words import straight

_ALL_CHALLENGES = Selection(game=Game.BLACKJACK, dealt=Dealt.CHALLENGE)

# By player, whether their first attempt is finished.
Begun = defaultdict[Challenge, dict[str, bool]]


class Attempt(NamedTuple):
    challenge: Challenge
    player: str
    sitting: str

    @property
    def session(self) -> ChallengeSession:
        return ChallengeSession(self.sitting, Dealt.CHALLENGE, self.challenge.code)


def attempts(connection: Connection, *which: SQLColumnExpression[bool]) -> list[Attempt]:
    """Find attempts, in the order that they began."""
    query = (
        select(SessionRow.challenge, SessionRow.rules, PlayerRow.name, SessionRow.id)
        .join_from(SessionRow, RoundRow)
        .join(HandRow)
        .join(PlayerRow)
        .where(RoundRow.session_id.in_(CHALLENGES), *which)
    )
    found = connection.execute(query.distinct().order_by(SessionRow.id))
    return [
        Attempt(Challenge(code or "", parse_rules(rules)), player, sitting)
        for code, rules, player, sitting in found
    ]


def _is_called(name: str) -> SQLColumnExpression[bool]:
    """The `+ ""` makes SQLite start from the few challenges, and not from the player's hands."""
    return PlayerRow.key + "" == name_key(name)


def challenge_meant(ledger: Ledger, typed: Challenge) -> Challenge:
    """A phone's curly quote is read as a straight one, unless the ledger has that very code."""
    with ledger.reading() as connection:
        stored = connection.scalar(CHALLENGES.where(SessionRow.challenge == typed.code).limit(1))
    return typed if stored else Challenge.of(straight(typed.code), typed.rules)


def first_attempt(connection: Connection, challenge: Challenge, name: str) -> Attempt | None:
    theirs = attempts(connection, SessionRow.challenge == challenge.code, _is_called(name))
    return next((attempt for attempt in theirs if attempt.challenge == challenge), None)


def who_has_begun(connection: Connection, *only: Challenge) -> Begun:
    """Find who has begun each challenge, and who has finished. It needs no solver."""
    which = [SessionRow.challenge.in_([challenge.code for challenge in only])] if only else []
    unfinished = exists().where(
        HandRow.round_id == RoundRow.id, HandRow.outcome == Outcome.ABANDONED
    )
    is_last = RoundRow.number == case(
        (RoundRow.session_id.in_(DAILIES), DAILY_ROUNDS), else_=ROUNDS
    )
    last_rounds = select(RoundRow.session_id).where(
        RoundRow.session_id.in_(CHALLENGES.where(*which)), is_last, ~unfinished
    )
    finished = set(connection.scalars(last_rounds))
    found: Begun = defaultdict(dict)
    for challenge, player, sitting in attempts(connection, RoundRow.number == 1, *which):
        found[challenge].setdefault(player, sitting in finished)
    return found


def who_finished(begun: Begun, day: date) -> list[str]:
    """Who has finished that day's daily, of either kind."""
    kinds = (begun[kind] for kind in Challenge.of_the_day(day))
    return list(dict.fromkeys(name for kind in kinds for name in kind if kind[name]))


def left_half_way(begun: Begun, day: date, name: str) -> Challenge | None:
    """That day's daily, if a player began one and has finished neither kind."""
    left = (kind for kind in Challenge.of_the_day(day) if name in begun[kind])
    return None if name in who_finished(begun, day) else next(left, None)


def load_week(ledger: Ledger, day: date, progress: ProgressBar = silently) -> Week:
    return Week.of(load_scorecards(ledger, progress, week_of=day), day, time.time())


def was_played_here(connection: Connection, sitting: str) -> bool:
    its_own = select(RoundRow.id).where(RoundRow.session_id == sitting, RoundRow.must_be_finished)
    return connection.execute(its_own.limit(1)).first() is not None


def new_attempt(connection: Connection, challenge: Challenge, name: str) -> Attempt:
    """An attempt whose id has its player's sender, or a new sender if they have none here."""
    own = attempts(connection, _is_called(name), RoundRow.must_be_finished)
    identifiers = (
        select(IdentifierRow.value)
        .join(PlayerRow)
        .where(IdentifierRow.kind == Identifier.SENDER, _is_called(name))
    )
    theirs = set(connection.scalars(identifiers))
    senders = (sender for attempt in own[::-1] if (sender := sender_of(attempt.sitting)) in theirs)
    return Attempt(challenge, name, signed(timed_id(time.time()), next(senders, None)))


def rounds_so_far(connection: Connection, sitting: str) -> list[Entry]:
    """The first hand of each, in order. Only the last may be unfinished."""
    first_hands = ENTRIES.where(RoundRow.session_id == sitting, HandRow.number == 1)
    return read_entries(connection, first_hands.order_by(RoundRow.number))


def fault_in_attempt(connection: Connection, sitting: str) -> str | None:
    """What is wrong with a sitting that says it is a challenge, if anything."""
    hands = read_entries(connection, ENTRIES.where(RoundRow.session_id == sitting))
    if len({hand.player for hand in hands}) > 1:
        return "a challenge has one player"
    for hand in hands:
        if not hand.challenge or hand.dealt != Dealt.CHALLENGE:
            return "a challenge's rounds need both its code and `challenge` as dealt"
        script, session = hand.script, ChallengeSession(sitting, Dealt.CHALLENGE, hand.challenge)
        if not isinstance(script.table, Rules) or not Challenge(
            hand.challenge, script.table
        ).has_dealt(hand.round, script):
            return f"round {hand.round} is not what the code {hand.challenge!r} deals"
        stamp = session.stamp(hand.round)
        if (hand.round_id, hand.played_at) != (stamp.round_id, stamp.played_at):
            return f"round {hand.round} has another id or time than its attempt gives it"
        if hand.outcome == Outcome.ABANDONED and hand.round < max(entry.round for entry in hands):
            return f"round {hand.round} is unfinished, though later ones were dealt"
    return None


def load_scorecards(
    ledger: Ledger, progress: ProgressBar = silently, week_of: date | None = None
) -> Scorecards:
    """Score each player's first attempt at every challenge, or only at one week's dailies."""
    days = days_of_week(week_of) if week_of else []
    codes = tuple(kind.code for day in days for kind in Challenge.of_the_day(day))
    which = [SessionRow.challenge.in_(codes)] if codes else []
    cards: dict[Challenge, dict[str, Scorecard]] = defaultdict(dict)
    by_sitting: dict[str, Scorecard] = {}
    with ledger.reading() as connection:
        if connection.scalar(CHALLENGES.where(*which).limit(1)) is None:
            return {}
    with gradebook(ledger, replace(_ALL_CHALLENGES, codes=codes), progress) as book:
        for attempt in attempts(book.connection, *which):
            began, length = attempt.session.began, attempt.challenge.rounds
            card = Scorecard(attempt.player, attempt.sitting, began, [], length)
            by_sitting[attempt.sitting] = card
            cards[attempt.challenge].setdefault(attempt.player, card)
        for sitting, round_id, payoff, mistakes in book.graded_rounds():
            by_sitting[sitting].rounds.append(ScoredRound(round_id, payoff, mistakes))
    return {challenge: list(by_player.values()) for challenge, by_player in cards.items()}


def challenges_within(cards: Scorecards, selection: Selection) -> list[Challenge]:
    """The challenges of a selection's days that any of its players played, newest first.

    A daily goes by its date, and any other by when it was first played.
    """
    if selection.session or selection.game is Game.KINDOF:
        return []
    if selection.dealt not in (None, Dealt.CHALLENGE):
        return []
    (first, last), names = selection.days, {player.name for player in selection.players}

    def is_within(challenge: Challenge) -> bool:
        if names and names.isdisjoint(card.player for card in cards[challenge]):
            return False
        if challenge.day:
            return first <= challenge.day <= last
        return selection.spans(first_played(cards[challenge]))

    found = sorted(
        filter(is_within, cards),
        key=lambda challenge: night_it_belongs_to(challenge, cards[challenge]),
    )
    return found[::-1]


def standings_within(cards: Scorecards, selection: Selection) -> list[StandingFields]:
    """The standings of a selection's players, with each streak as it was on the last day."""
    _, last = selection.days
    so_far = {
        challenge: cards[challenge]
        for challenge in cards
        if not challenge.day or challenge.day <= last
    }
    rows = standings(so_far, challenges_within(cards, selection), min(tonight(), last))
    names = [player.name for player in selection.players]
    return [row for row in rows if not names or row["player"] in names]
