"""A game at the terminal as first released, for the programs that drive it round by round."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from random import SystemRandom

from bj.cli.play.bank import Bank
from bj.cli.play.blackjack import BlackjackHost
from bj.cli.play.host import Setting, TerminalHost
from bj.cli.play.narrators import AnyNarrator
from bj.cli.terminal.screen import CardFaces
from bj.db.store.ledger import Ledger
from bj.game.games import AnyRound
from bj.game.loop import play_next_round, play_round
from bj.game.money import UNIT
from bj.game.record import RoundRecord
from bj.game.rules import CLASSIC, Rules
from bj.game.shoe import Shoe
from bj.game.sitting import Sitter, Sitting
from bj.game.terms import Dealt


class _Host(BlackjackHost):
    """It may be handed a round that was dealt elsewhere, with its narrator."""

    given: tuple[AnyNarrator, Callable[[], None]] | None = None

    @property
    def shoe(self) -> Shoe | None:
        return None if self.given else self.sitting.shoe

    def narrator_for(self, round_: AnyRound) -> AnyNarrator:
        return self.given[0] if self.given else super().narrator_for(round_)

    def tell(self, narrator: AnyNarrator) -> None:
        if self.given:
            self.given[1]()
        super().tell(narrator)

    def say_goodbye(self) -> None:
        TerminalHost.say_goodbye(self)


class LiveSitting:
    def __init__(self, ledger: Ledger, names: Mapping[int, str], dealt: Dealt, coach: bool) -> None:
        sitters = {seat: Sitter(name) for seat, name in names.items()}
        sitting = Sitting(CLASSIC, Shoe(SystemRandom()), sitters)
        self.host = _Host(Setting(ledger, CardFaces(), coach), sitting, dealt, Bank())

    def announce_round(self) -> None:
        self.host.begin_round(shuffled=False)

    def play(
        self, narrator: AnyNarrator, before_telling: Callable[[], None] = lambda: None
    ) -> RoundRecord:
        self.host.given = narrator, before_telling
        with self.host.leaving_tidily():
            play_round(narrator.round, self.host)
        return narrator.round.record()

    def until_quit(self) -> AbstractContextManager[None]:
        return self.host.until_quit()


class BlackjackTable:
    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        names: Mapping[int, str],
        buy_in: int,
        fixed_bet: int | None,
        faces: CardFaces,
    ) -> None:
        sitters = {seat: Sitter(name, buy_in * UNIT) for seat, name in names.items()}
        self._sitting, self._faces = Sitting(rules, shoe, sitters, fixed_bet=fixed_bet), faces

    @property
    def is_empty(self) -> bool:
        return self._sitting.over

    def play_round(self, sitting: LiveSitting) -> None:
        host = sitting.host
        host.sitting, host.given = self._sitting, None
        host.setting = host.setting._replace(faces=self._faces)
        host.seat_everyone()
        with host.leaving_tidily():
            play_next_round(host)
