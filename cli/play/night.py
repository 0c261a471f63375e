"""A night of blackjack, from the greetings to the farewell."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bj.cli.play.blackjack import BlackjackTable, wants_another_round
from bj.cli.play.farewell import say_farewell
from bj.cli.play.greeting import greet, seat_with_chips
from bj.cli.play.sitting import LiveSitting
from bj.cli.terminal.screen import CardFaces
from bj.db.store.ledger import Ledger
from bj.game.counting import Count
from bj.game.money import BUY_IN, UNIT
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.terms import Dealt, Game


class Night(NamedTuple):
    """With no `buy_in`, chips last from the time before. With no `rounds`, it asks to go on."""

    rules: Rules
    shoe: Shoe
    dealt: Dealt
    faces: CardFaces
    buy_in: int | None
    bet: int | None
    rounds: int | None
    coach: bool
    system: Count | None  # of counting
    seed: int | None

    def play(self, ledger: Ledger, seated: Sequence[str]) -> None:
        names = {
            seat: greet(ledger, name, Game.BLACKJACK, seated) for seat, name in enumerate(seated, 1)
        }
        live = LiveSitting(ledger, names, self.dealt, self.coach)
        live.finish_earlier_rounds(Game.BLACKJACK, self.faces)  # which may change their chips
        table = self._lay_the_table(ledger, live)
        with live.until_quit(partial(say_farewell, ledger, live, self.faces)):
            for number in itertools.count(1):
                table.play_round(live)
                if (
                    table.is_empty
                    or number == self.rounds
                    or not (self.rounds or wants_another_round())
                ):
                    break
                live.finish_earlier_rounds(Game.BLACKJACK, self.faces)

    def _lay_the_table(self, ledger: Ledger, live: LiveSitting) -> BlackjackTable:
        stacks = {
            seat: self.buy_in * UNIT
            if self.buy_in
            else seat_with_chips(ledger, name, self.bet or 1)
            for seat, name in live.names.items()
        }
        table = BlackjackTable(
            self.rules, self.shoe, live.names, BUY_IN, self.bet, self.faces, stacks
        )
        if self.system:
            from bj.cli.coach.table_count import check_the_count  # loads the solver

            check_the_count(ledger, self.system, table, live, self.seed)
        return table
