"""Finishing a round that was left in the middle."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

from bj.cli.play.host import AnyNarrator, Setting, TerminalHost, title_of
from bj.cli.play.seating import seat_labels
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import Style, say, styled
from bj.cli.terminal.wording import local_time
from bj.db.queries.earlier import find_unfinished
from bj.db.recording.notation import iso_time
from bj.db.recording.players import find_player
from bj.db.recording.unfinished import Unfinished
from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.games import deal_round
from bj.game.loop import play_round
from bj.game.record import RoundRecord
from bj.game.replay import caught_up
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action, Dealt, Game
from bj.game.words import listed


class ResumingHost(TerminalHost):
    """It finishes one round. The chart plays for anyone who is not among those `present`."""

    def __init__(self, setting: Setting, waiting: Unfinished, present: Collection[str]) -> None:
        script, top = waiting.script, [*waiting.script.cards, *waiting.upcoming]
        shoe = Shoe.part_dealt(SystemRandom(), script.table.decks, waiting.discards, top)
        seated = {seat: Sitter(name) for seat, name in waiting.names.items()}
        sitting = Sitting(script.table, shoe, seated)
        self._round = caught_up(script, deal_round(script.table, script.seats, shoe.draw))
        count = waiting.stamp.counted_by  # the round is coached as its own sitting was
        setting = replace(setting, count=Count(count) if count else None)
        super().__init__(setting, sitting, Dealt(waiting.stamp.dealt), waiting)
        self._since, self._present = waiting.stamp.played_at, present

    def finish(self) -> RoundRecord:
        """Tell the round up to where it was left, and play it on from there."""
        say()
        say(styled(f"--- Unfinished since {local_time(iso_time(self._since))} ---", Style.BOLD))
        say(title_of(self._round, seat_labels(self.sitting.names)))
        with self.leaving_tidily():
            play_round(self._round, self)
        return self._round.record()

    def decide(self, narrator: AnyNarrator) -> Action:
        seat = self._round.seat.number
        if (name := self.sitting.names[seat]) in self._present:
            return super().decide(narrator)
        from bj.game.coach.strategies import STRATEGIES  # loads the solver

        self.recorder.assist(seat)
        (action,) = STRATEGIES["chart"].plan(self._round.situation())
        say(f"{name} is away, so the chart plays that hand: {action}.")
        return action


def waiting_round(host: TerminalHost) -> tuple[ResumingHost, dict[int, Sitter]] | None:
    """Find a randomly dealt round that waits for anyone here, and which seats of it are theirs."""
    if not host.setting.manner.rounds_wait:
        return None
    with host.setting.ledger.reading() as connection:
        seated = host.sitting.seated.values()
        here = {
            player: it for it in seated if (player := host.recorder.player(connection, it.name))
        }
        ids = [player.id for player in here]
        waiting = find_unfinished(connection, host.sitting.table.game, ids, Dealt.RANDOM)
    if not waiting:
        return None
    present = {player.name: sitter for player, sitter in here.items()}
    seats = {seat: present[name] for seat, name in waiting.names.items() if name in present}
    return ResumingHost(host.setting, waiting, present), seats


def resume(setting: Setting, game: Game, names: Sequence[str]) -> None:
    """`--resume`: finish one round, however it was dealt. With no `names`, it is anyone's."""
    with setting.ledger.reading() as connection:
        players = [find_player(connection, name) for name in names]
        waiting = find_unfinished(connection, game, [it.id for it in players] or None)
    if not waiting:
        whose = f" for {listed(names, 'or')}" if names else ""
        raise BadInput(f"there is no unfinished round{whose}: leave out --resume to play a new one")
    # A script answers for everyone.
    named = [player.name for player in players] if setting.manner.attended else []
    with suppress(Quit):
        ResumingHost(setting, waiting, named or waiting.names.values()).finish()
