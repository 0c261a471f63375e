"""Adding friends' tokens to the ledger, as the same rounds that their exports would bring."""

from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bj.db.models import RoundRow
from bj.db.queries.challenges import Attempt, attempts, rounds_so_far
from bj.db.recording.entries import YEAR_3000, entries_of
from bj.db.recording.players import (
    Player,
    all_players,
    find_player,
    former_names,
    move_hands,
    near_names,
    player_called,
    remember_name,
    vet_name,
)
from bj.db.store.copies import back_up_before_change
from bj.db.store.ledger import Ledger
from bj.db.transfer.merge import merge_hands
from bj.db.transfer.rows import Refused
from bj.db.transfer.verify import Verified
from bj.game.challenge.deals import Challenge
from bj.game.challenge.token import Token, is_marked, mark_of
from bj.game.errors import BadInput, Contradiction
from bj.game.names import name_key
from bj.game.words import listed

# Given a token's attempt and whom it might be from, it returns the name to file it under.
WhoIsIt = Callable[[Attempt, list[str]], str]


class Filing(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    SECOND_ATTEMPT = auto()  # so it was not added
    DISPLACED = auto()  # it began earlier than the one that counted until now
    GUESSED = auto()  # it went by its name alone to someone who plays challenges here


class Filed(NamedTuple):
    """What becomes of a token. `near` is a known name that a new player's is close to."""

    attempt: Attempt
    sent_as: str
    verdict: Filing
    near: str | None = None


class Inbox:
    """Tokens on their way in: `take` settles whose each is, and `store` adds them all at once.

    With nobody to ask `who_is_it`, a token that could mix two people up is refused.
    """

    def __init__(self, ledger: Ledger, who_is_it: WhoIsIt | None) -> None:
        self.filed: list[Filed] = []
        self._ledger, self._who_is_it = ledger, who_is_it
        self._rows: list[Verified] = []
        self._moves: list[tuple[Attempt, str]] = []
        with ledger.reading() as connection:
            self._players = all_players(connection)
            former = former_names(connection)
            known = attempts(connection)
            own = attempts(connection, RoundRow.number == 1, RoundRow.binding)
        self._known = {attempt.sitting: attempt for attempt in known}
        self._played_here = {attempt.sitting for attempt in own}
        self._challengers = {attempt.player for attempt in own}
        self._attempts_of: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in known:
            self._attempts_of[attempt.player].append(attempt)
        names = {player.id: player.name for player in self._players.values()}
        self._also_called = {key: [names[id_] for id_ in ids] for key, ids in former.items()}
        self._old_players = dict(self._players)

    def is_own(self, token: Token) -> bool:
        return token.sitting in self._played_here

    def take(self, token: Token, as_name: str | None = None) -> None:
        """A known attempt keeps its player, unless it is a friend's and is filed `as_name`."""
        known = self._known.get(token.sitting)
        if known and (self.is_own(token) or not as_name):
            name, guessed = known.player, False
        else:
            name, guessed = (as_name, False) if as_name else self._sender(token)
        player = player_called(self._players, name)
        if not player:
            with self._ledger.reading() as connection:
                vet_name(connection, name)
        attempt = Attempt(token.challenge, player.name if player else name, token.sitting)
        rows = _replayed(token, attempt._replace(player=(known or attempt).player))
        has_news = not known or self._goes_further(token, known)
        verdict = Filing.ALREADY_THERE if attempt == known else self._verdict(attempt, guessed)
        if verdict is not Filing.SECOND_ATTEMPT:
            self._rows += rows if has_news else []
            self._note(attempt, token.name, known)
        if verdict is Filing.ALREADY_THERE and has_news:
            verdict = Filing.ADDED
        near = [] if player or as_name else near_names(self._old_players, name)
        self.filed.append(Filed(attempt, token.name, verdict, next(iter(near), None)))

    def store(self) -> str | None:
        """Add them, and return the backup that was taken if an attempt had to change hands."""
        try:
            if self._rows:
                merge_hands(self._ledger, self._rows)
        except Refused:
            raise BadInput(
                "nothing was added: the ledger has other rounds with those ids"
            ) from None
        renamed = [
            filed
            for filed in self.filed
            if name_key(filed.sent_as) != name_key(filed.attempt.player)
            and filed.verdict not in (Filing.ALREADY_THERE, Filing.SECOND_ATTEMPT)
        ]
        if not (renamed or self._moves):
            return None
        with self._ledger.writing() as connection:
            backup = back_up_before_change(self._ledger, connection) if self._moves else None
            for attempt, name in self._moves:
                move_hands(
                    connection, attempt.sitting, find_player(connection, attempt.player), name
                )
            for filed in renamed:
                player = find_player(connection, filed.attempt.player)
                remember_name(connection, filed.sent_as, player.id)
        return backup

    def _sender(self, token: Token) -> tuple[str, bool]:
        """The name here of whoever sent a token, and whether that is only a guess."""
        likely, sure = self._likely_senders(token)
        if not likely:
            return token.name, False
        first = self._first_attempt(token.challenge, likely[0])
        is_a_repeat = first and is_marked(token.sitting) and first.sitting < token.sitting
        if sure and (is_a_repeat or not first):
            return likely[0], False
        if self._who_is_it:
            as_sent = Attempt(token.challenge, token.name, token.sitting)
            return self._who_is_it(as_sent, likely), False
        if likely[1:]:
            raise BadInput(f"it could be from {listed(likely, 'or')}: say which, with --as NAME")
        return likely[0], True

    def _likely_senders(self, token: Token) -> tuple[list[str], bool]:
        """Those here who go by a token's name, and whether an earlier token of theirs proves it."""
        holder = player_called(self._players, token.name)
        named = [holder.name] if holder else []
        named += [n for n in self._also_called.get(name_key(token.name), ()) if n not in named]
        sent = [
            attempt
            for name in named
            for attempt in self._attempts_of[name]
            if attempt.sitting not in self._played_here
        ]
        if marked := [one for one in sent if mark_of(one.sitting) == mark_of(token.sitting)]:
            return [max(marked, key=lambda attempt: attempt.sitting).player], True
        unmarked = {attempt.player for attempt in sent if not is_marked(attempt.sitting)}
        if len(unmarked) == 1 and not is_marked(token.sitting):
            return list(unmarked), True
        only_here = self._challengers - {attempt.player for attempt in sent}
        likely = [name for name in named if name not in only_here] or named[:1]
        if (
            is_marked(token.sitting) and sent and not unmarked
        ):  # it has a mark that none of them has
            likely += [name for name in named if name not in likely]
        return likely, False

    def _first_attempt(self, challenge: Challenge, name: str) -> Attempt | None:
        theirs = (attempt for attempt in self._attempts_of[name] if attempt.challenge == challenge)
        return min(theirs, key=lambda attempt: attempt.sitting, default=None)

    def _verdict(self, attempt: Attempt, guessed: bool) -> Filing:
        challenge, name, sitting = attempt
        if not (first := self._first_attempt(challenge, name)):
            return Filing.GUESSED if guessed and name in self._challengers else Filing.ADDED
        if first.sitting < sitting:
            return Filing.SECOND_ATTEMPT
        if not self._who_is_it:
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

    def _note(self, attempt: Attempt, sent_as: str, known: Attempt | None) -> None:
        """Let the tokens that follow see this one as added."""
        if attempt == known:
            return
        if known:
            self._moves.append((known, attempt.player))
            self._attempts_of[known.player].remove(known)
        self._known[attempt.sitting] = attempt
        self._attempts_of[attempt.player].append(attempt)
        self._players.setdefault(name_key(attempt.player), Player(0, attempt.player))
        if attempt.player not in (others := self._also_called.setdefault(name_key(sent_as), [])):
            others.append(attempt.player)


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
