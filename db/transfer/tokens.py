"""Adding friends' tokens to the ledger, as the same rounds that their exports would bring."""

from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bj.db.models import RoundRow
from bj.db.queries.challenges import Attempt, attempts, rounds_so_far
from bj.db.recording.corrections import move_hands
from bj.db.recording.entries import YEAR_3000, entries_of
from bj.db.recording.identifiers import Claim, Identity, Roster, the_same_person
from bj.db.recording.players import find_player, near_names, player_called, vet_name
from bj.db.store.copies import back_up_before_change
from bj.db.store.ledger import Ledger
from bj.db.transfer.merge import StagedHands, staging_connection
from bj.db.transfer.verify import Verified
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import Token, sender_of
from bj.game.errors import BadInput, Contradiction, Refused
from bj.game.names import name_key

# Like `identifiers.Ask`, but first it is given the token.
AskAbout = Callable[[Token, str, list[str], str], str]


class Filing(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    SECOND_ATTEMPT = auto()  # so it was not added
    DISPLACED = auto()  # it began earlier than the one that counted until now


class Filed(NamedTuple):
    """What becomes of a token. `near` is a known name that a new player's is close to."""

    attempt: Attempt
    sent_as: str
    verdict: Filing
    near: str | None = None


class Inbox:
    """Tokens on their way in: `take` settles whose each is, and `store` adds them all at once.

    With nobody to `ask`, a token that would replace a result is refused.
    """

    def __init__(self, ledger: Ledger, ask: AskAbout | None) -> None:
        self.filed: list[Filed] = []
        self._ledger, self._ask = ledger, ask
        self._rows: list[Verified] = []
        self._moves: list[tuple[Attempt, str]] = []
        with ledger.reading() as connection:
            self._roster = Roster(connection)
            known = attempts(connection)
            own = attempts(connection, RoundRow.number == 1, RoundRow.must_be_finished)
        self._known = {attempt.sitting: attempt for attempt in known}
        self._played_here = {attempt.sitting for attempt in own}
        self._attempts_of: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in known:
            self._attempts_of[attempt.player].append(attempt)
        self._old_players = dict(self._roster.players)

    def is_own(self, token: Token) -> bool:
        return token.sitting in self._played_here

    def take(self, token: Token, as_name: str | None = None) -> None:
        """A known attempt keeps its player, unless it is a friend's and is filed `as_name`."""
        known, sender = self._known.get(token.sitting), sender_of(token.sitting)
        claim, identity = Claim(token.name, senders=(sender,) if sender else ()), None
        if known and (self.is_own(token) or not as_name):
            name = known.player
        else:
            identity = (
                Identity(as_name, is_confirmed=True) if as_name else self._identify(token, claim)
            )
            name = identity.name
        if not (player := player_called(self._roster.players, name)):
            with self._ledger.reading() as connection:
                vet_name(connection, name)
        attempt = Attempt(token.challenge, player.name if player else name, token.sitting)
        rows = _replayed(token, attempt._replace(player=(known or attempt).player))
        has_news = not known or self._goes_further(token, known)
        verdict = Filing.ALREADY_THERE if attempt == known else self._verdict(attempt)
        if verdict is not Filing.SECOND_ATTEMPT:
            self._rows += rows if has_news else []
            if identity:
                self._roster.learn(claim, identity, by_name=not sender)
            self._note(attempt, known)
        if verdict is Filing.ALREADY_THERE and has_news:
            verdict = Filing.ADDED
        near = [] if player or as_name else near_names(self._old_players, name)
        self.filed.append(Filed(attempt, token.name, verdict, next(iter(near), None)))

    def store(self) -> str | None:
        """Add them, and return the backup that was taken if an attempt had to change hands."""
        with staging_connection(self._ledger) as connection:
            staged = StagedHands(connection, self._rows)
            for named in staged.people.values():
                named.name_here = named.claim.name
            with self._ledger.writing(connection):
                backup = back_up_before_change(self._ledger, connection) if self._moves else None
                try:
                    staged.merge()
                except Refused:
                    raise BadInput(
                        "nothing was added: the ledger has other rounds with those ids"
                    ) from None
                for (_, old, sitting), name in self._moves:
                    move_hands(connection, sitting, find_player(connection, old), name)
                self._roster.save(connection)
        return backup

    def _identify(self, token: Token, claim: Claim) -> Identity:
        """A token with no sender is from an older bj, and only it may go by a former name."""
        ask = self._ask and partial(self._ask, token)
        named = [] if claim.senders else self._roster.going_by(token.name)
        has_sent = [name for name in named if self._has_sent_without_sender(name)]
        if not (likely := has_sent or named):
            return self._roster.identify(claim, ask)
        free = self._roster.free_name(token.name)
        is_only_a_name = not has_sent and name_key(likely[0]) == name_key(token.name)
        if ask and (
            likely[1:] or is_only_a_name or self._first_attempt(token.challenge, likely[0])
        ):
            return Identity(ask(token.name, likely, free), is_confirmed=True)
        return Identity(the_same_person(token.name, likely, free))

    def _has_sent_without_sender(self, name: str) -> bool:
        theirs = (attempt.sitting for attempt in self._attempts_of[name])
        return any(not sender_of(one) and one not in self._played_here for one in theirs)

    def _first_attempt(self, challenge: Challenge, name: str) -> Attempt | None:
        theirs = (attempt for attempt in self._attempts_of[name] if attempt.challenge == challenge)
        return min(theirs, key=lambda attempt: attempt.sitting, default=None)

    def _verdict(self, attempt: Attempt) -> Filing:
        challenge, name, sitting = attempt
        if not (first := self._first_attempt(challenge, name)):
            return Filing.ADDED
        if first.sitting < sitting:
            return Filing.SECOND_ATTEMPT
        if not self._ask:
            raise BadInput(
                f"it would replace {name}'s result: give it another name, with --as NAME"
            )
        return Filing.DISPLACED

    def _goes_further(self, token: Token, known: Attempt) -> bool:
        """Whether it has rounds that the ledger's copy of this attempt lacks."""
        with self._ledger.reading() as connection:
            rounds = rounds_so_far(connection, token.sitting)
        stored = tuple(action for entry in rounds for action in entry.script.actions)
        has_gaps = bool(rounds) and rounds[-1].round != len(rounds)
        agrees = has_gaps or token.actions[: len(stored)] == stored
        if not (rounds and agrees and known.challenge == token.challenge):
            raise BadInput("this ledger has that attempt with other plays: keep to the first")
        return stored != token.actions or len(rounds) < token.challenge.rounds

    def _note(self, attempt: Attempt, known: Attempt | None) -> None:
        """Let the tokens that follow see this one as added."""
        if attempt == known:
            return
        if known:
            self._moves.append((known, attempt.player))
            self._attempts_of[known.player].remove(known)
        self._known[attempt.sitting] = attempt
        self._attempts_of[attempt.player].append(attempt)


def _replayed(token: Token, attempt: Attempt) -> list[Verified]:
    if attempt.session.began >= YEAR_3000:
        raise BadInput("it is dated after the year 2999: ask for it again")
    try:
        records = token.challenge.replay(token.actions)
    except Contradiction as error:
        raise BadInput(f"{error}: ask for it again") from None
    return [
        Verified(number, entry, record)
        for number, record in enumerate(records, 1)
        for entry in entries_of(record, attempt.session.stamp(number), {1: attempt.player})
    ]
