"""Where a sitter's chips come from: a stack for this sitting alone, or their whole record."""

from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.terminal.wording import chips
from bj.db.queries.stats import purse_of
from bj.game.errors import BadInput
from bj.game.sitting import FIRST_BET, Sitter
from bj.game.tally import Purse
from bj.game.terms import BUY_IN, UNIT


class Bank:
    """Everyone gets the `buy_in`, in whole chips, and it is forgotten when the sitting ends."""

    lasts = False

    def __init__(self, buy_in: int = BUY_IN) -> None:
        self.buy_in = buy_in

    def sit_down(self, sitter: Sitter, dealer: TerminalDealer) -> None:
        """Give them enough for a bet. Someone who comes back keeps what they had."""
        if sitter.stack is None:
            sitter.stack = self.buy_in * UNIT
        elif not dealer.sitting.can_bet(sitter) and dealer.room.rebuys_on_sitting_down:
            self._buy_in_again(sitter)

    def rebuy(self, sitter: Sitter) -> None:
        self._buy_in_again(sitter)
        sitter.last_bet = min(sitter.last_bet, FIRST_BET)

    def _buy_in_again(self, sitter: Sitter) -> None:
        sitter.stack = (sitter.stack or 0) + self.buy_in * UNIT
        sitter.rebuys += 1

    def recount(self, sitter: Sitter, dealer: TerminalDealer) -> None:
        """Catch up with what happened away from this table."""


class LastingBank(Bank):
    """A rebuy is stored nowhere: it shows in the record once a bet has needed it."""

    lasts = True

    def sit_down(self, sitter: Sitter, dealer: TerminalDealer) -> None:
        purse, least = _purse(sitter, dealer), dealer.sitting.least_bet
        sitter.stack, sitter.rebuys, name = purse.chips, purse.rebuys, sitter.name
        if dealer.sitting.can_bet(sitter):
            return
        if least > BUY_IN:
            raise BadInput(f"--bet {least} is more than {name} has: bet less or raise --chips")
        if not dealer.room.rebuys_on_sitting_down:
            return
        self.rebuy(sitter)
        again = f"buys in again for {BUY_IN:,} (rebuy {sitter.rebuys})"
        dealer.room.say(f"{name} has {chips(purse.chips)} chips left, and {again}.")

    def recount(self, sitter: Sitter, dealer: TerminalDealer) -> None:
        purse, expected, known = _purse(sitter, dealer), sitter.stack, sitter.rebuys
        sitter.stack, sitter.rebuys, room = purse.chips, purse.rebuys, dealer.room
        if known > purse.rebuys and not dealer.sitting.can_bet(sitter):
            self._buy_in_again(sitter)  # bought, and not yet bet
        if purse.rebuys > known:
            room.say(
                f"{sitter.name}'s bets have taken a rebuy of {BUY_IN:,} (rebuy {purse.rebuys})."
            )
        elif sitter.stack != expected:
            room.say(f"{sitter.name} now has {chips(sitter.stack or 0)} chips.")


def _purse(sitter: Sitter, dealer: TerminalDealer) -> Purse:
    with dealer.setup.ledger.reading() as connection:
        return purse_of(connection, dealer.recorder.player(connection, sitter.name))
