"""A blackjack sitting at the terminal: asking for bets, and showing the tally."""

from collections.abc import Callable, Mapping

from bj.cli.play.games import TELLINGS
from bj.cli.play.seating import seat_labels
from bj.cli.play.sitting import LiveSitting
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.prompts import ask, read_whole_number, read_yes_no, squeezed
from bj.cli.terminal.screen import CardFaces, is_interactive, say
from bj.cli.terminal.wording import chips
from bj.game.games import AnyRound
from bj.game.money import UNIT
from bj.game.names import HOUSE
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.tally import tally_fields


class BlackjackTable:
    """`names` are by seat number. `buy_in` and `fixed_bet` are whole chips.

    `stacks`, in tenths, are what each seat brings in place of the buy-in.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        names: Mapping[int, str],
        buy_in: int,
        fixed_bet: int | None,
        faces: CardFaces,
        stacks: Mapping[int, int] | None = None,
    ) -> None:
        self._names = seat_labels(names)
        stacks = stacks or dict.fromkeys(names, buy_in * UNIT)
        sitters = {seat: Sitter(name, stacks[seat]) for seat, name in self._names.items()}
        self.sitting = Sitting(rules, shoe, sitters, fixed_bet=fixed_bet)
        self._faces = faces
        self._refills_told = 0
        self.after_round: Callable[[AnyRound], None] = lambda _: None

    @property
    def is_empty(self) -> bool:
        return self.sitting.over

    def play_round(self, sitting: LiveSitting) -> None:
        table, shoe = self.sitting.table, self.sitting.shoe
        sitting.announce_round()
        self._refills_told = 0
        # A drawn table leaves out the shuffle that comes before every round.
        if self.sitting.start_round() and (table.penetration or not self._faces.drawn):
            say(f"The dealer shuffles the {'deck' if table.decks == 1 else 'shoe'}.")
        round_ = self.sitting.deal(_ask_bet)
        narrator = TELLINGS[table.game].narrator(round_, self._names, self._faces)
        broke = self.sitting.settle(sitting.play(narrator, self._tell_of_refill, shoe))
        self._show_tally()
        for sitter in broke:
            stack = chips(sitter.stack)
            say(f"{sitter.name} can't cover a bet with {stack} chips, and leaves the table.")
        self.after_round(round_)

    def _tell_of_refill(self) -> None:
        if self.sitting.shoe.refills > self._refills_told:
            self._refills_told = self.sitting.shoe.refills
            say("The shoe runs dry, and the dealer shuffles the discards.")

    def _show_tally(self) -> None:
        sitters = self.sitting.sitters.values()
        rows = [{"player": it.name, "chips": it.stack} | tally_fields(it.tally) for it in sitters]
        rows.append({"player": HOUSE} | tally_fields(self.sitting.house))
        money = (NET, Column("chips", "Chips", chips)) if self.sitting.table.bets else ()
        say()
        print_rows(rows, (PLAYER, *TALLY_COLUMNS, *money))
        say()


def _ask_bet(sitter: Sitter) -> int:
    most, default = sitter.highest_bet, sitter.usual_bet
    words = {"": default, "all": most, "allin": most}
    return ask(
        f"{sitter.name} has {chips(sitter.stack)}. Bet? [{default}]: ",
        lambda answer: words.get(squeezed(answer)) or read_whole_number(answer, most, "a bet"),
    )


def wants_another_round() -> bool:
    """Enter is a yes from a person. From a pipe it is more likely a slip."""
    enter = "y" if is_interactive() else ""
    return ask("play again?(y/n): ", lambda answer: read_yes_no(answer or enter))
