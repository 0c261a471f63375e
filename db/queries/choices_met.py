"""Which choices a player has ever had before them."""

from sqlalchemy import Connection, select

from bj.db.models import HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.notation import stored_script
from bj.game.names import name_key
from bj.game.replay import deal_again, decisions_of
from bj.game.rules import CLASSIC
from bj.game.terms import Action, Game

_OLD_HAND = 200  # rounds away from the classic table, after which nothing is new


def choices_met(connection: Connection, name: str) -> set[Action]:
    """What was on offer for any decision made in their rounds, by them or beside them."""
    player = select(PlayerRow.id).where(PlayerRow.key == name_key(name)).scalar_subquery()
    query = (
        select(SessionRow.rules, RoundRow.seats, RoundRow.cards, RoundRow.actions)
        .join_from(HandRow, RoundRow)
        .join(SessionRow)
        .where(HandRow.player_id == player, HandRow.game == Game.BLACKJACK, HandRow.number == 1)
        .where(SessionRow.rules != CLASSIC.text)
    )
    rounds = connection.execute(query.limit(_OLD_HAND)).all()
    if len(rounds) == _OLD_HAND:
        return set(Action)
    met: set[Action] = set()
    for rules, *texts in rounds:
        script = stored_script(Game.BLACKJACK, rules, None, *texts)
        round_ = deal_again(script, watched=False)
        for _ in decisions_of(script, round_):
            met.update(round_.legal)
    return met
