"""A blackjack sitting at the terminal: asking for bets, showing the tally, and playing again."""

from collections.abc import Sequence

from bj.cli.play.farewell import say_farewell
from bj.cli.play.greeting import seat_with_chips
from bj.cli.play.host import TerminalHost
from bj.cli.play.narrators import AnyNarrator
from bj.cli.play.seating import seat_labels
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.prompts import ask, read_whole_number, read_yes_no, squeezed
from bj.cli.terminal.screen import is_interactive, say
from bj.cli.terminal.wording import chips
from bj.game.games import AnyRound
from bj.game.names import HOUSE
from bj.game.sitting import Sitter
from bj.game.tally import tally_fields


class BlackjackHost(TerminalHost):
    """A sitter with no buy-in is given the chips that they last left with."""

    _refills_told = 0

    def wants_a_round(self) -> bool:
        sitting = self.sitting
        if sitting.rounds and not sitting.length and not _wants_another_round():
            return False
        super().wants_a_round()  # which may change their chips
        for sitter in sitting.seated.values():
            if sitter.buy_in is None:
                least = sitting.fixed_bet or 1
                sitter.buy_in = seat_with_chips(self.setting.ledger, sitter.name, least)
        return True

    def begin_round(self, shuffled: bool) -> None:
        super().begin_round(shuffled)
        table, self._refills_told = self.sitting.table, 0
        # A drawn table leaves out the shuffle that comes before every round.
        if shuffled and (table.penetration or not self.setting.faces.drawn):
            say(f"The dealer shuffles the {'deck' if table.decks == 1 else 'shoe'}.")

    def choose_bet(self, sitter: Sitter) -> int:
        most, default = sitter.highest_bet, sitter.usual_bet
        words = {"": default, "all": most, "allin": most}
        return ask(
            f"{self._label(sitter)} has {chips(sitter.stack)}. Bet? [{default}]: ",
            lambda answer: words.get(squeezed(answer)) or read_whole_number(answer, most, "a bet"),
        )

    def tell(self, narrator: AnyNarrator) -> None:
        if self.sitting.shoe.refills > self._refills_told:
            self._refills_told = self.sitting.shoe.refills
            say("The shoe runs dry, and the dealer shuffles the discards.")
        narrator.tell()

    def end_round(self, round_: AnyRound, broke: Sequence[Sitter]) -> None:
        rows = [
            {"player": self._label(it), "chips": it.stack, **tally_fields(it.tally)}
            for it in self.sitting.sitters.values()
        ]
        rows.append({"player": HOUSE, **tally_fields(self.sitting.house)})
        money = (NET, Column("chips", "Chips", chips)) if self.sitting.table.bets else ()
        say()
        print_rows(rows, (PLAYER, *TALLY_COLUMNS, *money))
        say()
        for sitter in broke:
            name, stack = self._label(sitter), chips(sitter.stack)
            say(f"{name} can't cover a bet with {stack} chips, and leaves the table.")

    def say_goodbye(self) -> None:
        super().say_goodbye()
        say_farewell(self)

    def _label(self, sitter: Sitter) -> str:
        seat = next(seat for seat, it in self.sitting.sitters.items() if it is sitter)
        return seat_labels(self.sitting.names)[seat]


def _wants_another_round() -> bool:
    """Enter is a yes from a person. From a pipe it is more likely a slip."""
    enter = "y" if is_interactive() else ""
    return ask("play again?(y/n): ", lambda answer: read_yes_no(answer or enter))
