"""Adding a friend's token to the ledger, as the same rounds that their export would bring."""

from enum import Enum, auto
from typing import NamedTuple

from bj.db.models import SessionRow
from bj.db.queries.challenges import Attempt, attempts, first_attempt
from bj.db.recording.entries import entries_of
from bj.db.recording.players import all_players, near_names, vet_name
from bj.db.store.ledger import Ledger
from bj.db.transfer.merge import merge_hands
from bj.db.transfer.rows import Refused
from bj.db.transfer.verify import Verified
from bj.game.challenge.token import Token
from bj.game.errors import BadInput, Contradiction
from bj.game.names import name_key

_YEAR_3000 = 32_503_680_000


class Verdict(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    SECOND_ATTEMPT = auto()


class Added(NamedTuple):
    """`near` is a known name that a new player's is close to."""

    attempt: Attempt
    verdict: Verdict
    near: str | None = None


def add_token(ledger: Ledger, token: Token) -> Added:
    try:
        records = token.challenge.replay(token.actions)
    except Contradiction as error:
        raise BadInput(f"{error}: ask for it again") from None
    with ledger.reading() as connection:
        vet_name(connection, token.name)
        players = all_players(connection)
        # A known attempt keeps its player, who may have been renamed since.
        known = attempts(connection, SessionRow.id == token.sitting)
        player = players.get(name_key(known[0].player if known else token.name))
        attempt = Attempt(token.challenge, player.name if player else token.name, token.sitting)
        first = first_attempt(connection, token.challenge, attempt.player)
    if attempt.session.began >= _YEAR_3000:
        raise BadInput("it is dated after the year 2999: ask for it again")
    if first and first.sitting < token.sitting:
        return Added(first, Verdict.SECOND_ATTEMPT)

    rows = (
        Verified(number, entry, record)
        for number, record in enumerate(records, 1)
        for entry in entries_of(record, attempt.session.stamp(number), {1: attempt.player})
    )
    try:
        done = merge_hands(ledger, rows)
    except Refused:
        raise BadInput("this ledger has that attempt with other plays: keep to the first") from None
    if not (done.hands_added or done.rounds_continued):
        return Added(attempt, Verdict.ALREADY_THERE)
    near = [] if player else near_names(players, attempt.player)
    return Added(attempt, Verdict.ADDED, next(iter(near), None))
