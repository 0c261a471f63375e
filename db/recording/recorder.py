"""Recording play as it happens: each step of a round before it is shown, and each drill answer."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from bj.db.models import AnswerRow, HandRow, RoundRow, SessionRow, count_of
from bj.db.recording.entries import (
    MILLIONTHS,
    Session,
    Stamp,
    entries_of,
    hand_row,
    read_tournament,
    round_row,
    session_row,
    timed_id,
    write_actions,
    write_cards,
)
from bj.db.recording.identifiers import Identifier, add_identifier
from bj.db.recording.players import Player, Trace, id_to_record_under, owner_of, trace_of, vet_name
from bj.db.recording.tournaments import ladder_of
from bj.db.recording.unfinished import Unfinished, as_stored, carry_on, waiting_rounds
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.challenge.token import sender_of
from bj.game.counting import Count
from bj.game.errors import Misdeal
from bj.game.games import AnyRound
from bj.game.practice.terms import Answer
from bj.game.record import RoundRecord, TableChoice
from bj.game.shoe import Shoe
from bj.game.terms import Dealt, Game

LIVE_SECONDS = 600  # without a step, after which a round counts as left

_SESSION = select(SessionRow.id).where(SessionRow.id == bindparam("id"))
_NEW_ROUND = insert(RoundRow)
_NEW_HANDS = insert(HandRow)
_ROW_OF_ROUND = select(RoundRow.id).where(RoundRow.uuid == bindparam("uuid"))


class RoundTaken(LedgerError):
    """The stored round is no longer as this game left it."""


class _InPlay(NamedTuple):
    stamp: Stamp
    actions: str  # as last stored


class Recorder:
    """The sitting and its players enter the ledger with its first round, so none is ever empty.

    `names` are by seat number. `resuming` is a stored round that the first `save` carries on.
    With a `person_present`, nobody is dealt in while a randomly dealt round waits for them, and
    this sitting's random rounds must be finished too. A script's must be if they have bets.
    At a hosted table, `guests` gives those who are not at this keyboard, each with their browsers,
    which are stored with their next hand.
    """

    def __init__(
        self,
        ledger: Ledger,
        names: Mapping[int, str],
        dealt: Dealt,
        clock: Callable[[], float] = time.time,
        resuming: Unfinished | None = None,
        *,
        person_present: bool = False,
        fixed_bet: int | None = None,
        sitting: Session | None = None,
        count: Count | None = None,
        guests: Callable[[], Mapping[str, Collection[str]]] = dict,
        hosted_with: str | None = None,
    ) -> None:
        self.rounds = 0
        self._ledger = ledger
        self._clock = clock
        self._now = clock()
        self.sitting = sitting or Session.starting(self._now, dealt, count)
        self._in_play = resuming and _InPlay(resuming.stamp, write_actions(resuming.script.actions))
        self._person_present, self._guests = person_present, guests
        self._for_next_time = {"fixed_bet": fixed_bet, "hosted_with": hosted_with}
        self._traces: dict[str, Trace | None] = {}  # by name
        self._browsers: dict[str, int] = {}  # that it has stored, with their players
        self.seat(names)

    def seat(self, names: Mapping[int, str]) -> None:
        """Say who is in which seat from the next round on."""
        with self._ledger.reading() as connection:
            for name in [name for name in names.values() if name not in self._traces]:
                vet_name(connection, name)
                self._traces[name] = trace_of(connection, name)
        self.names = names

    def player(self, connection: Connection, name: str) -> Player | None:
        """Who someone at this table is now, after any rename or merge in another terminal."""
        return owner_of(connection, self._traces.get(name), name)

    def players(self, names: Iterable[str]) -> list[Player]:
        """Those of these people whom the ledger has, as it knows them now."""
        with self._ledger.reading() as connection:
            found = (self.player(connection, name) for name in names)
            return list(dict.fromkeys(filter(None, found)))

    def rounds_waiting(
        self, connection: Connection, game: Game, ids: Mapping[str, int]
    ) -> list[str]:
        """The rounds that come first for these players. A guest takes over none that is live."""
        names = self._guests()
        guests = [ids[name] for name in ids if name in names]
        here = [player for player in ids.values() if player not in guests]
        theirs = waiting_rounds(connection, game, here, Dealt.RANDOM)
        if guests:
            theirs += waiting_rounds(connection, game, guests, Dealt.RANDOM, left_by=self._clock())
        return theirs

    def take_over(self, sitting: str) -> None:
        """Count any round of an earlier sitting as left, since its table is being opened again."""
        its_round = RoundRow.session_id == sitting, RoundRow.undealt.is_not(None)
        with self._ledger.writing() as connection:
            connection.execute(update(RoundRow).where(*its_round).values(live_until=0))

    def assist(self, seat: int) -> None:
        """Mark a seat of the round in play as assisted."""
        if self._in_play:
            row = _ROW_OF_ROUND.params(uuid=self._in_play.stamp.round_id).scalar_subquery()
            its_hands = update(HandRow).where(HandRow.round_id == row, HandRow.seat == seat)
            with self._ledger.writing() as connection:
                connection.execute(its_hands.values(assisted=True))

    def save(self, round_: AnyRound, shoe: Shoe | None = None) -> Stamp:
        """Commit a round as it stands. Until it is over, the next `save` replaces it."""
        undealt = None if round_.over else write_cards(shoe.upcoming() if shoe else ())
        record, place = round_.record(), shoe.place if shoe else None
        if self._in_play:
            stamp = self._in_play.stamp
            with self._ledger.writing() as connection:
                actions = self._in_play.actions
                if not carry_on(connection, stamp, actions, record, undealt, self._liveness()):
                    raise RoundTaken(
                        "this round was played on or deleted in another terminal, so your answer "
                        "was not used: see `bj history list`"
                    )
        else:
            self._now = max(self._now, self._clock())  # a clock set back must not reorder rounds
            stamp = self.sitting.stamp(self.rounds + 1, self._now, place)
            self._add(record, stamp, undealt)
            self.rounds += 1
        actions = write_actions(record.script.actions)
        self._in_play = None if undealt is None else _InPlay(stamp, actions)
        return stamp

    @contextmanager
    def in_play(self) -> Iterator[None]:
        """However the block ends, say that any unfinished round is left."""
        try:
            yield
        finally:
            if left := self._in_play:
                as_left = RoundRow.uuid == left.stamp.round_id, RoundRow.actions == left.actions
                say_so = update(RoundRow).where(*as_left).values(live_until=0)
                self._ledger.write_if_free(lambda writer: writer.execute(say_so), patient=True)

    def _liveness(self) -> dict[str, object]:
        return {
            "live_until": int(self._clock()) + LIVE_SECONDS,
            "scripted": not self._person_present,
        }

    def _add(self, record: RoundRecord, stamp: Stamp, undealt: str | None) -> None:
        record, secrets = as_stored(record, undealt)
        entries = entries_of(record, stamp, self.names)
        with self._ledger.writing() as connection:
            if not connection.scalar(_SESSION, {"id": stamp.session_id}):
                self._check_the_ladder(connection, stamp)
                session = session_row(entries[0]) | self._for_next_time
                connection.execute(insert(SessionRow), session)
            names = {entry.seat: entry.player for entry in entries}
            ids = {
                seat: id_to_record_under(connection, self._traces[name], name, stamp.round_id)
                for seat, name in names.items()
            }
            if len(set(ids.values())) < len(ids):
                raise LedgerError("two players at this table were merged: start a new game")
            players = {names[seat]: player for seat, player in ids.items()}
            must_wait = self._person_present and not (stamp.challenge or stamp.tournament)
            if must_wait and self.rounds_waiting(connection, record.script.game, players):
                raise Misdeal("an unfinished round comes first")
            if stamp.challenge and connection.scalar(_ROW_OF_ROUND, {"uuid": stamp.round_id}):
                raise RoundTaken("this challenge went on in another terminal: run it again")
            if stamp.tournament and count_of(connection, RoundRow, *_numbered_as(stamp)):
                raise RoundTaken("this tournament went on in another terminal: run it again")
            if sender := stamp.challenge and stamp.round == 1 and sender_of(stamp.session_id):
                add_identifier(connection, Identifier.SENDER, sender, ids[1])
            browsers = self._add_browsers(connection, players)
            waits = stamp.dealt == Dealt.RANDOM and (
                self._person_present or record.script.table.bets
            )
            local = secrets | self._liveness() | {"guests": self._guests_among(names)}
            local["must_be_finished"] = waits or bool(stamp.challenge)
            connection.execute(_NEW_ROUND, round_row(entries[0], record) | local)
            row = connection.execute(_ROW_OF_ROUND, {"uuid": stamp.round_id}).scalar_one()
            connection.execute(
                _NEW_HANDS,
                [
                    hand_row(entry) | {"round_id": row, "player_id": ids[entry.seat]}
                    for entry in entries
                ],
            )
        self._browsers |= browsers
        self._traces |= {self.names[seat]: Trace(stamp.round_id, seat) for seat in ids}

    def _check_the_ladder(self, connection: Connection, stamp: Stamp) -> None:
        """A player has one tournament on it at a time, at the rung that the last one led to."""
        if rung := stamp.tournament and read_tournament(stamp.tournament).rung:
            ladder = ladder_of(connection, self.player(connection, self.names[1]))
            if ladder.is_left or ladder.rung != rung:
                raise RoundTaken(
                    "the ladder was played in another terminal meanwhile, so this deal is off: "
                    "`bj tournament` goes on from there"
                )

    def _guests_among(self, names: Mapping[int, str]) -> str | None:
        if self._for_next_time["hosted_with"] is None:
            return None
        guests = self._guests()
        return " ".join(str(seat) for seat, name in names.items() if name in guests)

    def _add_browsers(self, connection: Connection, players: Mapping[str, int]) -> dict[str, int]:
        guests = self._guests()
        owners = {browser: players[name] for name in players for browser in guests.get(name, ())}
        for browser, player in owners.items() - self._browsers.items():
            add_identifier(connection, Identifier.BROWSER, browser, player)
        return owners


def _numbered_as(stamp: Stamp) -> tuple[ColumnElement[bool], ...]:
    return RoundRow.session_id == stamp.session_id, RoundRow.number == stamp.round


class AnswerBook:
    """One player's answers at one table. They enter the ledger with their first."""

    def __init__(self, ledger: Ledger, name: str, table: TableChoice, count: Count | None) -> None:
        self._ledger, self._name = ledger, name
        self._about = {
            "game": table.game.value,
            "rules": table.text,
            "system": count and count.value,
        }
        with ledger.reading() as connection:
            self._trace = trace_of(connection, name)

    def record(self, answer: Answer) -> None:
        row = self._about | {
            "id": timed_id(time.time()),
            "answered_at": answer.answered_at,
            "skill": answer.skill.value,
            **answer.topic._asdict(),
            **{"cards": answer.cards, "answer": answer.answer, "best": answer.best},
            "correct": answer.correct,
            "cost": round(answer.cost * MILLIONTHS),
            "milliseconds": round(answer.seconds * 1000),
        }
        with self._ledger.writing() as connection:
            player_id = id_to_record_under(connection, self._trace, self._name, str(row["id"]))
            connection.execute(insert(AnswerRow), row | {"player_id": player_id})
        self._trace = Trace(str(row["id"]))
