"""A game of Kind Of at the terminal."""

from bj.cli.play.host import TerminalHost
from bj.cli.play.resuming import waiting_round
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import chips
from bj.game.games import AnyRound


class KindOfHost(TerminalHost):
    def wants_a_round(self) -> bool:
        while waiting := waiting_round(self):
            waiting[0].finish()
        return True

    def end_round(self, round_: AnyRound) -> None:
        if self.sitting.over:
            say()
            say(f"Final score: {chips(self.sitting.seated[1].tally.net or 0)}")
