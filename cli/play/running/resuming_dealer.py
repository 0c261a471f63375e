"""Finishing a round that was left."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bj.cli.names import seat_labels
from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.play.running.person import StandIn
from bj.cli.play.telling.narrators import title_of
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.wording import local_time
from bj.db.queries.earlier_games import find_unfinished, load_unfinished
from bj.db.recording.players import find_player
from bj.db.recording.unfinished import Unfinished
from bj.game.computers import sitters_for
from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.loop import play_round
from bj.game.record import RoundRecord
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Dealt, Game
from bj.game.words import listed


class ResumingDealer(TerminalDealer):
    """The dealer of one unfinished round. The chart plays for anyone who is not `present`."""

    def __init__(self, setup: GameSetup, waiting: Unfinished, present: Collection[str]) -> None:
        self._round, shoe = waiting.deal_again()
        sitting = Sitting(
            waiting.script.table, shoe, sitters_for(waiting.script.seats, waiting.names)
        )
        count = waiting.stamp.counted_by  # the round is coached as its own sitting was
        setup = replace(setup, count=Count(count) if count else None)
        super().__init__(setup, sitting, Dealt(waiting.stamp.dealt), waiting)
        for sitter in sitting.sitters:
            if not sitter.character and sitter.name not in present:
                sitter.decider = StandIn(self.room, self.recorder)
        self._since = waiting.stamp.played_at

    def round_title(self) -> str:
        return f"Unfinished since {local_time(self._since)}"

    def finish(self) -> RoundRecord:
        """Tell the round up to where it was left, and play it on from there."""
        self.begin_round(shuffled=False)
        labels = seat_labels(self.sitting.names)
        self.room.narrate(title_of(self._round, labels, drawn=self.room.here.draws))
        with self.leaving_tidily():
            play_round(self._round, self)
        return self._round.record()


def waiting_round(dealer: TerminalDealer) -> tuple[ResumingDealer, dict[int, Sitter]] | None:
    """Find a randomly dealt round that waits for anyone here, and which seats of it are theirs."""
    if dealer.finishes_only_its_own_rounds or not dealer.room.person_present:
        return None
    with dealer.setup.ledger.reading() as connection:
        here = {
            player: sitter
            for sitter in dealer.sitting.seated.values()
            if not sitter.character and (player := dealer.recorder.player(connection, sitter.name))
        }
        ids = {sitter.name: player.id for player, sitter in here.items()}
        round_ids = dealer.recorder.rounds_waiting(connection, dealer.sitting.table.game, ids)
        if not round_ids:
            return None
        waiting = load_unfinished(connection, round_ids[0])
    present = {player.name: sitter for player, sitter in here.items()}
    seats = {seat: present[name] for seat, name in waiting.names.items() if name in present}
    # A guest may yet come in time for their turn, so a hosted room is asked for everyone.
    asked = waiting.names.values() if dealer.room.is_hosted else present
    return ResumingDealer(dealer.setup, waiting, asked), seats


def finish_one_round(setup: GameSetup, game: Game, names: Sequence[str]) -> None:
    """Finish one round, however it was dealt. With no `names`, it is anyone's."""
    with setup.ledger.reading() as connection:
        players = [find_player(connection, name) for name in names]
        waiting = find_unfinished(connection, game, [player.id for player in players] or None)
    if not waiting:
        whose = f" for {listed(names, 'or')}" if names else ""
        raise BadInput(f"there is no unfinished round{whose}: leave out --resume to play a new one")
    # A script answers for everyone.
    named = [player.name for player in players] if setup.room.person_present else []
    with suppress(Quit):
        ResumingDealer(setup, waiting, named or waiting.names.values()).finish()
