"""The one loop that plays a sitting, at the terminal and from Python."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from bj.game.games import AnyRound
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Action


class Host(ABC):
    """Where a sitting's answers come from, and who is told what happens."""

    def wants_a_round(self) -> bool:
        """Asked before each. This is the moment for people to come and go."""
        return True

    def begin_round(self, shuffled: bool) -> None:
        return

    def choose_bet(self, sitter: Sitter) -> int:
        return sitter.usual_bet

    @abstractmethod
    def choose_action(self, round_: AnyRound) -> Action: ...

    @abstractmethod
    def moved_on(self, round_: AnyRound) -> None:
        """After the deal and after each action: store the round, and only then show it."""

    def end_round(self, round_: AnyRound, broke: Sequence[Sitter]) -> None:
        return


def play_sitting(sitting: Sitting, host: Host) -> None:
    while not sitting.over and host.wants_a_round():
        play_next_round(sitting, host)


def play_next_round(sitting: Sitting, host: Host) -> None:
    host.begin_round(shuffled=sitting.start_round())
    round_ = sitting.deal(host.choose_bet)
    play_round(round_, host)
    host.end_round(round_, broke=sitting.settle(round_.record()))


def play_round(round_: AnyRound, host: Host) -> None:
    host.moved_on(round_)
    while not round_.over:
        round_.apply(host.choose_action(round_))
        host.moved_on(round_)
