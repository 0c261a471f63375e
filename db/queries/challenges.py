"""Attempts at challenges: finding one, checking one, and scoring them all."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bj.db.models import CHALLENGES, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.gradebook import Progress, gradebook, silently
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.selection import Selection
from bj.db.recording.entries import ChallengeSession, Entry
from bj.db.store.ledger import Ledger
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Score, ScoredRound, Scores, StandingFields, day_of, standings
from bj.game.names import name_key
from bj.game.nights import night_of
from bj.game.rules import Rules, parse_rules
from bj.game.terms import Dealt, Game, Outcome

_ALL_CHALLENGES = Selection(game=Game.BLACKJACK, dealt=Dealt.CHALLENGE)


class Attempt(NamedTuple):
    challenge: Challenge
    player: str
    sitting: str

    @property
    def session(self) -> ChallengeSession:
        return ChallengeSession(self.sitting, Dealt.CHALLENGE, self.challenge.code)


def attempts(connection: Connection, *which: ColumnElement[bool]) -> list[Attempt]:
    """In the order that they began, which is that of their ids."""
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


def first_attempt(connection: Connection, challenge: Challenge, name: str) -> Attempt | None:
    theirs = attempts(
        connection, SessionRow.challenge == challenge.code, PlayerRow.key == name_key(name)
    )
    return next((it for it in theirs if it.challenge == challenge), None)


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
        if hand.outcome == Outcome.ABANDONED and hand.round < max(it.round for it in hands):
            return f"round {hand.round} is unfinished, though later ones were dealt"
    return None


def load_scores(ledger: Ledger, progress: Progress = silently) -> Scores:
    """Of every challenge. A player's later attempts count for nothing."""
    scores: dict[Challenge, list[Score]] = defaultdict(list)
    by_sitting: dict[str, Score] = {}
    with ledger.reading() as connection:
        if connection.scalar(CHALLENGES.limit(1)) is None:
            return {}
    with gradebook(ledger, _ALL_CHALLENGES, progress) as book:
        for attempt in attempts(book.connection):
            if all(it.player != attempt.player for it in scores[attempt.challenge]):
                began = date.fromtimestamp(attempt.session.began)
                score = by_sitting[attempt.sitting] = Score(attempt.player, attempt.sitting, began)
                scores[attempt.challenge].append(score)
        for sitting, round_id, payoff, mistakes in book.graded_rounds():
            if sitting in by_sitting:
                costly = [mistake for mistake in mistakes if not mistake.exception]
                by_sitting[sitting].rounds.append(ScoredRound(round_id, payoff, costly))
    return dict(scores)


def standings_within(
    scores: Scores, selection: Selection
) -> tuple[list[Challenge], list[StandingFields]]:
    """The challenges of the selection's days, newest first, and its players' standings in them."""
    today = date.today()
    first = date.min if selection.since is None else date.fromtimestamp(max(selection.since, 0))
    # A night's last hours belong to the day on which it began.
    last = date.max if selection.before is None else night_of(max(selection.before - 1, 0))
    days = {challenge: day_of(challenge, scores[challenge]) for challenge in scores}
    counted = sorted((it for it in days if first <= days[it] <= last), key=days.__getitem__)[::-1]
    rows = standings({it: scores[it] for it in days if days[it] <= last}, counted, min(today, last))
    names = [player.name for player in selection.players]
    return counted, [row for row in rows if not names or row["player"] in names]
