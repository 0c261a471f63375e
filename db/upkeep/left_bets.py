"""Bets that a pipe or a Python bot left on the table, which the chart plays out."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sqlalchemy import select

from bj.db.models import RoundRow
from bj.db.queries.earlier_games import load_unfinished
from bj.db.recording.players import all_players, player_called
from bj.db.recording.recorder import Recorder, RoundTaken
from bj.db.recording.unfinished import Unfinished, waiting_rounds
from bj.db.store.ledger import Ledger
from bj.game.computers import Computer
from bj.game.record import RoundRecord
from bj.game.terms import Dealt, Game


def finish_left_bets(ledger: Ledger, names: Iterable[str]) -> list[tuple[Unfinished, RoundRecord]]:
    """Finish these players' rounds that a script left, and none that is still being played."""
    with ledger.reading() as connection:
        players = all_players(connection)
        ids = [player.id for name in names if (player := player_called(players, name))]
        theirs = waiting_rounds(connection, Game.BLACKJACK, ids, Dealt.RANDOM, time.time())
        is_left = RoundRow.must_be_finished, RoundRow.scripted
        found = connection.scalars(select(RoundRow.uuid).where(RoundRow.uuid.in_(theirs), *is_left))
        left = [load_unfinished(connection, round_id) for round_id in found.all()]
    return [(waiting, record) for waiting in left for record in _by_the_chart(ledger, waiting)]


def _by_the_chart(ledger: Ledger, waiting: Unfinished) -> Iterator[RoundRecord]:
    """Yield the finished round, unless another game got to it first."""
    from bj.game.coach.strategies import CHART  # loads the solver

    round_, shoe = waiting.deal_again()
    recorder = Recorder(ledger, waiting.names, Dealt.RANDOM, resuming=waiting)
    while not round_.over:
        if character := round_.seat.computer:
            round_.apply(Computer(character).play(round_.situation()))
        else:
            recorder.assist(round_.seat.number)
            round_.apply(CHART.choose(round_.situation()))
    with suppress(RoundTaken):
        recorder.save(round_, shoe)
        yield round_.record()
