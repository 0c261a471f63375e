"""The one loop that plays a sitting, at the terminal and from Python."""

from abc import ABC, abstractmethod

from bj.game.errors import Misdeal
from bj.game.games import AnyRound
from bj.game.sitting import Sitting


class Dealer(ABC):
    """Whoever runs a sitting, storing and telling each step. Each seat answers for itself."""

    sitting: Sitting

    def wants_a_round(self) -> bool:
        """Asked before each. This is the moment for people to come and go."""
        return not self.sitting.over

    def begin_round(self, shuffled: bool) -> None:
        return

    def take_bets(self) -> None:
        for sitter in self.sitting.seated.values():
            self.sitting.ask_for_bet(sitter)

    @abstractmethod
    def moved_on(self, round_: AnyRound) -> None:
        """Whenever a round waits for someone, or is over: store it, and only then show it.

        A deal that can't stand is refused with `Misdeal`.
        """

    def end_round(self, round_: AnyRound) -> None:
        for sitter in self.sitting.broke:
            self.sitting.leave(sitter)


def play_sitting(dealer: Dealer) -> None:
    while dealer.wants_a_round():
        play_next_round(dealer)


def play_next_round(dealer: Dealer) -> None:
    sitting = dealer.sitting
    dealer.begin_round(shuffled=sitting.shoe.start_round())
    dealer.take_bets()
    if not (round_ := sitting.deal()):
        return
    try:
        play_round(round_, dealer)
    except Misdeal:
        sitting.shoe.take_back()
        return
    sitting.settle(round_.record())
    dealer.end_round(round_)


def play_round(round_: AnyRound, dealer: Dealer) -> None:
    sitting = dealer.sitting
    while not round_.over:
        waits = not round_.seat.computer
        if waits:
            dealer.moved_on(round_)
        view = sitting.view(round_)
        turn, *later = view.turns
        for other in later if waits else ():  # nobody hears of a deal that is not yet stored
            sitting.decider_at(other.seat.number).consider(view, other)
        round_.apply(sitting.decider_at(turn.seat.number).choose_action(view, turn))
    dealer.moved_on(round_)
