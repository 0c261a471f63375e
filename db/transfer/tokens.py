"""Adding a friend's token to the ledger, as the same rounds that their export would bring."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy import Connection

from bj.db.models import SessionRow
from bj.db.queries.challenges import Attempt, attempts, first_attempt, was_played_here
from bj.db.recording.deleting import refile_sitting
from bj.db.recording.entries import entries_of
from bj.db.recording.former_names import remember_former_name, successor_of
from bj.db.recording.players import (
    all_players,
    as_spelled,
    enrol,
    near_names,
    own_players,
    vet_name,
)
from bj.db.store.ledger import Ledger
from bj.db.transfer.merge import merge_hands
from bj.db.transfer.rows import Refused
from bj.db.transfer.verify import Verified
from bj.game.challenge.token import Token
from bj.game.errors import BadInput, Contradiction
from bj.game.names import name_key
from bj.game.record import RoundRecord

_YEAR_3000 = 32_503_680_000

# Given a namesake's attempt and what they were called before, it returns a name to file it under.
WhoIsIt = Callable[[Attempt, str | None], str]


class Verdict(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    SECOND_ATTEMPT = auto()  # so it was not added
    DISPLACED = auto()  # it began earlier than the one that counted until now
    AS_OWN = auto()  # it went under the name of someone who plays at this ledger


class Added(NamedTuple):
    """`near` is a known name that a new player's is close to."""

    attempt: Attempt
    verdict: Verdict
    near: str | None = None


def add_token(
    ledger: Ledger, token: Token, as_name: str | None = None, who_is_it: WhoIsIt | None = None
) -> Added:
    """An attempt that is here already keeps its player, unless a friend's is filed `as_name`."""
    records = _replayed(token)
    with ledger.reading() as connection:
        known = attempts(connection, SessionRow.id == token.sitting)
        if was_played_here(connection, token.sitting):
            as_name = None
        successor = successor_of(connection, token.name)
        name = successor.name if successor and not successor.lapsed else token.name
        name = known[0].player if known else as_spelled(connection, name)
        in_doubt = not known and _verdict(connection, token, name) is not Verdict.ADDED
    if in_doubt and who_is_it and not as_name:
        called_before = successor.name if successor and successor.lapsed else None
        as_name = who_is_it(Attempt(token.challenge, name, token.sitting), called_before)
    with ledger.reading() as connection:
        filed = as_spelled(connection, as_name or name)
        vet_name(connection, filed)
        players, verdict = all_players(connection), _verdict(connection, token, filed)
    attempt = Attempt(token.challenge, filed, token.sitting)
    if verdict is Verdict.SECOND_ATTEMPT:
        return Added(attempt, verdict)

    is_news = _merge(ledger, known[0] if known else attempt, records)
    if filed != name:
        with ledger.writing() as connection:
            player_id = enrol(connection, filed)
            if known:
                refile_sitting(connection, token.sitting, player_id)
            remember_former_name(connection, token.name, player_id, filed)
    elif not is_news:
        return Added(attempt, Verdict.ALREADY_THERE)
    elif known:
        return Added(attempt, Verdict.ADDED)
    near = [] if as_name or name_key(filed) in players else near_names(players, filed)
    return Added(attempt, verdict, next(iter(near), None))


def _replayed(token: Token) -> list[RoundRecord]:
    if Attempt(token.challenge, token.name, token.sitting).session.began >= _YEAR_3000:
        raise BadInput("it is dated after the year 2999: ask for it again")
    try:
        return token.challenge.replay(token.actions)
    except Contradiction as error:
        raise BadInput(f"{error}: ask for it again") from None


def _verdict(connection: Connection, token: Token, name: str) -> Verdict:
    """Of filing it under this name."""
    first = first_attempt(connection, token.challenge, name)
    if first and first.sitting != token.sitting:
        return Verdict.SECOND_ATTEMPT if first.sitting < token.sitting else Verdict.DISPLACED
    return Verdict.AS_OWN if name in own_players(connection) else Verdict.ADDED


def _merge(ledger: Ledger, attempt: Attempt, records: Sequence[RoundRecord]) -> bool:
    """Returns whether any of it was new."""
    rows = (
        Verified(number, entry, record)
        for number, record in enumerate(records, 1)
        for entry in entries_of(record, attempt.session.stamp(number), {1: attempt.player})
    )
    try:
        done = merge_hands(ledger, rows)
    except Refused:
        raise BadInput("this ledger has that attempt with other plays: keep to the first") from None
    return bool(done.hands_added or done.rounds_continued)
