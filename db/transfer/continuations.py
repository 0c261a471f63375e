"""One round at several stages: exported while unfinished, and again after more was played.

The furthest stage wins. The ledger's round and the staged rows are all brought up to it, so that
the merge then sees a round that agrees with itself. Stages that contradict each other are left
as they are, for the merge to refuse. A stage that gives the face-down card as `??` agrees with any.
"""

from sqlalchemy import Connection, delete, func, insert, select, update

from bj.db.models import RoundRow, SessionRow
from bj.db.recording.entries import Stamp, entry_of
from bj.db.recording.notation import read_card, read_script, write_actions, write_cards
from bj.db.recording.unfinished import as_stored, carry_on
from bj.db.transfer.staging import HANDS, ROUNDS, staged_hand
from bj.game.cards import UNKNOWN
from bj.game.errors import Contradiction
from bj.game.record import RoundRecord
from bj.game.replay import replay


def reconcile(connection: Connection) -> int:
    """Returns how many of the ledger's rounds were carried on."""
    differing = (
        select(ROUNDS.c.uuid)
        .join_from(ROUNDS, RoundRow, RoundRow.uuid == ROUNDS.c.uuid)
        .where((RoundRow.actions != ROUNDS.c.actions) | (RoundRow.cards != ROUNDS.c.cards))
    )
    round_ids = connection.scalars(differing.distinct()).all()
    if round_ids:
        for table in (ROUNDS, HANDS):
            connection.exec_driver_sql(f"CREATE INDEX ix_{table.name} ON {table.name} (uuid)")
    return sum(_reconcile_round(connection, round_id) for round_id in round_ids)


def _reconcile_round(connection: Connection, round_id: str) -> bool:
    known = connection.execute(
        select(RoundRow.__table__, SessionRow.game, SessionRow.rules, SessionRow.dealt)
        .join(SessionRow)
        .where(RoundRow.uuid == round_id)
    ).one()
    staged = connection.execute(select(ROUNDS).where(ROUNDS.c.uuid == round_id)).all()
    scripts = [
        read_script(known.game, known.rules, known.target, it.seats, it.cards, it.actions)
        for it in (known, *staged)
    ]
    holes = [read_card(known.face_down), *(script.hole_card for script in scripts)]
    hole = next((card for card in holes if card and card is not UNKNOWN), None)
    scripts = [
        script.with_hole_card(hole) if script.hole_card is UNKNOWN else script for script in scripts
    ]
    furthest = max(scripts, key=lambda script: len(script.actions))
    if not all(map(furthest.continues, scripts)):
        return False
    try:
        record = replay(furthest)
    except Contradiction:  # it went on as if the dealer had no natural
        return False

    stamp = Stamp(known.session_id, round_id, known.played_at, known.number, known.dealt)
    went_on, undealt = furthest != scripts[0], known.undealt
    if went_on and undealt is not None:
        # What a seed or a stack had settled was played elsewhere, so the rest is dealt at random.
        undealt = "" if record.abandoned and not known.partial else None
    _restage(connection, as_stored(record, undealt)[0], stamp)
    return carry_on(connection, stamp, known.actions, record, undealt) and went_on


def _restage(connection: Connection, record: RoundRecord, stamp: Stamp) -> None:
    its_hands = HANDS.c.uuid == stamp.round_id
    seats = (HANDS.c.seat, HANDS.c.player_key, HANDS.c.assisted)
    sitters = select(func.min(HANDS.c.line), *seats).where(its_hands).group_by(*seats)
    hands = []
    for line, seat, key, assisted in connection.execute(sitters):
        own = [hand for hand in record.hands if hand.seat.number == seat]
        hands += [
            staged_hand(
                line, entry_of(record, hand, stamp, "", assisted), key, len(own), loose=True
            )
            for hand in own
        ]
    connection.execute(delete(HANDS).where(its_hands))
    connection.execute(insert(HANDS), hands)
    script = record.script
    connection.execute(
        update(ROUNDS).where(ROUNDS.c.uuid == stamp.round_id),
        {"cards": write_cards(script.cards), "actions": write_actions(script.actions)},
    )
