"""Where a sitter's chips come from: a stack for this sitting alone, or their whole record."""

from collections.abc import Callable

from sqlalchemy import Connection

from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import chips
from bj.db.queries.stats import purse_of
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.errors import BadInput
from bj.game.sitting import FIRST_BET, Sitter
from bj.game.tally import Purse
from bj.game.terms import BUY_IN, UNIT

Finder = Callable[[Connection, str], Player | None]


class Bank:
    """Everyone gets the `buy_in`, in whole chips, and it is forgotten when the sitting ends."""

    def __init__(self, buy_in: int = BUY_IN) -> None:
        self.buy_in = buy_in

    def sit_down(self, sitter: Sitter, least: int, find: Finder) -> None:
        """Give them enough for a bet of `least`. Someone who comes back keeps what they had."""
        if sitter.stack is None:
            sitter.stack = self.buy_in * UNIT
        elif sitter.highest_bet < least:
            self.rebuy(sitter)

    def rebuy(self, sitter: Sitter) -> None:
        sitter.stack = (sitter.stack or 0) + self.buy_in * UNIT
        sitter.rebuys += 1

    def recount(self, sitter: Sitter, least: int, find: Finder) -> None:
        """Catch up with what happened away from this table."""


class LastingBank(Bank):
    """A rebuy is stored nowhere: it shows in the record once a bet has needed it."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__()
        self._ledger = ledger

    def sit_down(self, sitter: Sitter, least: int, find: Finder) -> None:
        purse = self._read(sitter, find)
        sitter.stack, sitter.rebuys, name = purse.chips, purse.rebuys, sitter.name
        if sitter.highest_bet >= least:
            return
        if least > BUY_IN:
            raise BadInput(f"--bet {least} is more than {name} has: bet less or raise --chips")
        self.rebuy(sitter)
        sitter.last_bet = min(sitter.last_bet, FIRST_BET)
        had, number = chips(purse.chips), sitter.rebuys
        say(f"{name} has {had} chips left, and buys in again for {BUY_IN} (rebuy {number}).")

    def recount(self, sitter: Sitter, least: int, find: Finder) -> None:
        purse, expected, known = self._read(sitter, find), sitter.stack, sitter.rebuys
        sitter.stack, sitter.rebuys = purse.chips, purse.rebuys
        if known > purse.rebuys and sitter.highest_bet < least:
            self.rebuy(sitter)  # bought, and not yet bet
        if purse.rebuys > known:
            say(f"{sitter.name}'s bets have taken a rebuy of {BUY_IN} (rebuy {purse.rebuys}).")
        elif sitter.stack != expected:
            say(f"{sitter.name} now has {chips(sitter.stack or 0)} chips.")

    def _read(self, sitter: Sitter, find: Finder) -> Purse:
        with self._ledger.reading() as connection:
            return purse_of(connection, find(connection, sitter.name))
