"""The one loop that plays a sitting, at the terminal and from Python."""

from abc import ABC, abstractmethod

from bj.game.errors import Misdeal
from bj.game.games import AnyRound
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action


class Host(ABC):
    """Where a sitting's answers come from, and who is told what happens."""

    sitting: Sitting

    def wants_a_round(self) -> bool:
        """Asked before each. This is the moment for people to come and go."""
        return True

    def begin_round(self, shuffled: bool) -> None:
        return

    def choose_bet(self, sitter: Sitter) -> int:
        return self.sitting.fixed_bet or sitter.usual_bet

    @abstractmethod
    def choose_action(self, round_: AnyRound) -> Action: ...

    @abstractmethod
    def moved_on(self, round_: AnyRound) -> None:
        """After the deal and after each action: store the round, and only then show it.

        A deal that can't stand is refused with `Misdeal`.
        """

    def end_round(self, round_: AnyRound) -> None:
        for sitter in self.sitting.broke:
            self.sitting.leave(sitter)


def play_sitting(host: Host) -> None:
    while not host.sitting.over and host.wants_a_round():
        play_next_round(host)


def play_next_round(host: Host) -> None:
    sitting = host.sitting
    host.begin_round(shuffled=sitting.shoe.start_round())
    if not (round_ := sitting.deal(host.choose_bet)):
        return
    try:
        play_round(round_, host)
    except Misdeal:
        sitting.shoe.take_back()
        return
    sitting.settle(round_.record())
    host.end_round(round_)


def play_round(round_: AnyRound, host: Host) -> None:
    host.moved_on(round_)
    while not round_.over:
        round_.apply(host.choose_action(round_))
        host.moved_on(round_)
