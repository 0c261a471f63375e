"""Drill answers as rows of their export."""

from collections.abc import Iterator
from typing import TypedDict, cast

from sqlalchemy import ColumnElement, Connection, false, select, tuple_

from bj.db.models import AnswerRow, PlayerRow, count_of
from bj.db.queries.selection import Selection
from bj.db.recording.entries import MILLIONTHS, iso_time, spelling_of
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.practice.terms import Skill


class AnswerFields(TypedDict):
    answer_id: str
    answered_at: str
    player: str
    game: str
    rules: str | None
    skill: str
    count: str | None
    hand: str
    upcard: str | None
    cards: str | None
    answer: str
    best: str
    correct: int
    cost: float
    seconds: float
    player_id: str
    spelling: str


ANSWER_COLUMNS = tuple(AnswerFields.__annotations__)
ANSWER_ORDER = (AnswerRow.answered_at, AnswerRow.id)

_PAGE = 5000


def of_answers(selection: Selection) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = [false()] if selection.session else []
    if selection.players:
        conditions.append(AnswerRow.player_id.in_([player.id for player in selection.players]))
    if selection.game:
        conditions.append(AnswerRow.game == selection.game)
    return conditions + selection.times_of(AnswerRow.answered_at)


def count_answered(ledger: Ledger, selection: Selection) -> int:
    with ledger.reading() as connection:
        return count_of(connection, AnswerRow, *of_answers(selection))


def answer_rows(ledger: Ledger, selection: Selection) -> Iterator[AnswerFields]:
    """Yield the selected answers, oldest first."""
    query = select(AnswerRow.__table__, PlayerRow.name, PlayerRow.uuid).join(PlayerRow)
    query = query.where(*of_answers(selection))
    later = query
    while True:
        with ledger.reading() as connection:
            page = connection.execute(later.order_by(*ANSWER_ORDER).limit(_PAGE)).all()
        for row in page:
            about = (row.id, iso_time(row.answered_at), row.name, row.game, row.rules)
            asked = (row.skill, row.system, row.hand, row.upcard or None, row.cards or None)
            given = (row.answer, row.best, int(row.correct), row.cost / MILLIONTHS)
            whose = (row.uuid, spelling_of(row.name))
            cells = (*about, *asked, *given, row.milliseconds / 1000, *whose)
            yield cast(AnswerFields, dict(zip(ANSWER_COLUMNS, cells, strict=True)))
        if len(page) < _PAGE:
            return
        later = query.where(tuple_(*ANSWER_ORDER) > (page[-1].answered_at, page[-1].id))


def who_practised(connection: Connection, selection: Selection) -> list[Player]:
    query = select(AnswerRow.player_id).where(
        *of_answers(selection), AnswerRow.skill == Skill.CHART
    )
    ids = set(connection.scalars(query.distinct()))
    return [player for player in all_players(connection).values() if player.id in ids]
