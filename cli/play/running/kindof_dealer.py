"""The dealer of a game of Kind Of."""

from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.play.running.resuming_dealer import waiting_round
from bj.cli.terminal.wording import chips
from bj.game.games import AnyRound


class KindOfDealer(TerminalDealer):
    def wants_a_round(self) -> bool:
        while not self.sitting.over and (waiting := waiting_round(self)):
            waiting[0].finish()
        return not self.sitting.over

    def end_round(self, round_: AnyRound) -> None:
        if self.sitting.over:
            self.room.say(f"\nFinal score: {chips(self.sitting.seated[1].tally.net or 0)}")
