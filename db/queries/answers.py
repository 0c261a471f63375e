"""Drill answers as rows of their export, and what makes one sound."""

import re
from collections.abc import Callable, Iterator

from sqlalchemy import ColumnElement, select, tuple_

from bj.db.models import AnswerRow, PlayerRow
from bj.db.queries.selection import Selection
from bj.db.recording.answers import MILLIONTHS
from bj.db.recording.notation import read_cards
from bj.db.store.ledger import Ledger
from bj.db.transfer.formats import iso_time
from bj.game.counting import Count
from bj.game.errors import BadInput, quoted
from bj.game.practice.terms import Skill
from bj.game.rules import parse_rules
from bj.game.tally import Row
from bj.game.terms import Action, Game

ANSWER_COLUMNS = (
    *("answer_id", "answered_at", "player", "game", "rules", "skill", "count", "hand", "upcard"),
    *("cards", "answer", "best", "correct", "cost", "seconds"),
)
ANSWER_ORDER = (AnswerRow.answered_at, AnswerRow.id)

_PAGE = 5000
_HAND = re.compile(r"(hard|soft|value) \d\d?|pair of (aces|\d\d?s)|insurance|(running|true) count")
_NUMBER = re.compile(r"-?\d{1,4}(\.5)?")


def of_answers(selection: Selection) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = []
    if selection.players:
        conditions.append(AnswerRow.player_id.in_([player.id for player in selection.players]))
    if selection.game:
        conditions.append(AnswerRow.game == selection.game)
    if selection.since is not None:
        conditions.append(AnswerRow.answered_at >= selection.since)
    if selection.before is not None:
        conditions.append(AnswerRow.answered_at < selection.before)
    return conditions


def answer_rows(ledger: Ledger, selection: Selection) -> Iterator[Row]:
    """Oldest first, read in pages."""
    query = (
        select(AnswerRow.__table__, PlayerRow.name).join(PlayerRow).where(*of_answers(selection))
    )
    later = query
    while True:
        with ledger.reading() as connection:
            page = connection.execute(later.order_by(*ANSWER_ORDER).limit(_PAGE)).all()
        for it in page:
            cells = (
                *(it.id, iso_time(it.answered_at), it.name, it.game, it.rules, it.skill, it.system),
                *(
                    it.hand,
                    it.upcard or None,
                    it.cards or None,
                    it.answer,
                    it.best,
                    int(it.correct),
                ),
                *(it.cost / MILLIONTHS, it.milliseconds / 1000),
            )
            yield dict(zip(ANSWER_COLUMNS, cells, strict=True))
        if len(page) < _PAGE:
            return
        later = query.where(tuple_(*ANSWER_ORDER) > (page[-1].answered_at, page[-1].id))


def fault_in_answer(row: Row) -> str | None:
    """What is wrong with it, if anything."""
    counting = row["skill"] in (Skill.RUNNING, Skill.TRUE)
    is_answer = _NUMBER.fullmatch if counting else list(Action).__contains__
    sound = {
        "game": row["game"] in list(Game),
        "rules": (row["game"] == Game.BLACKJACK) == bool(row["rules"])
        and _parses(parse_rules, row["rules"]),
        "skill": row["skill"] in list(Skill),
        "count": row["count"] is None
        if row["skill"] == Skill.CHART
        else row["count"] in list(Count),
        "hand": _HAND.fullmatch(row["hand"]),
        "upcard": re.fullmatch("" if counting else r"A|\d\d?", row["upcard"] or ""),
        "cards": _parses(read_cards, row["cards"]),
        "answer": is_answer(row["answer"]),
        "best": is_answer(row["best"]),
        # A hand's answer may be the exact best, and not the chart's play.
        "correct": row["correct"] == (row["answer"] == row["best"])
        or (row["correct"] == 1 and row["skill"] == Skill.CHART),
        "cost": 0 <= row["cost"] <= (0 if row["correct"] else 10),
        "seconds": 0 <= row["seconds"] < 10**9,
    }
    column = next((column for column, ok in sound.items() if not ok), None)
    return column and f"its {column} can't be {quoted(str(row[column] or ''))}"


def _parses(parse: Callable[[str], object], text: str | None) -> bool:
    try:
        parse(text or "")
    except BadInput:
        return False
    return True
