"""A sitting whose decisions come from a function."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from bj.api.arguments import Db, ledger_of, seed_of, table_of, whole
from bj.db.recording.entries import Entry, Session, entries_of, write_cards
from bj.db.recording.recorder import Recorder
from bj.db.store.ledger import Ledger
from bj.db.transfer.export import HandFields, as_object
from bj.db.upkeep.left_bets import finish_left_bets
from bj.game.cards import Card
from bj.game.errors import BadInput, IllegalAction
from bj.game.games import AnyRound, total_of
from bj.game.loop import Dealer, play_sitting
from bj.game.names import parse_name
from bj.game.record import Target
from bj.game.sitting import Decider, Sitter, Sitting, check_stakes, set_up_dealing
from bj.game.terms import MAX_CHIPS, UNIT, Action, Dealt, Game
from bj.game.view import SeatView, TableView, Turn
from bj.game.words import listed


@dataclass(frozen=True, slots=True)
class Decision:
    """All that a player may know. `upcard` is None in Kind Of, and `target` in blackjack."""

    cards: tuple[Card, ...]
    total: int
    soft: bool
    upcard: Card | None
    target: int | None
    legal: tuple[Action, ...]
    seen: tuple[Card, ...]  # every card shown since the shuffle, this round's included


Strategy = Callable[[Decision], Action | str]
Bet = int | Callable[[tuple[Card, ...]], int] | None


def play(
    strategy: Strategy,
    *,
    rounds: int | None = None,
    rules: str | None = None,
    game: str = "blackjack",
    player: str = "Bot",
    bet: Bet = None,
    seed: int | None = None,
    db: Db = None,
    chips: int | None = None,
) -> list[HandFields]:
    """Play `rounds` of a `game` at `rules` by a `strategy`, and return the hands as exported.

    `bet` is a number or a function of the cards seen, from a stack of `chips` or an endless one. A
    `seed` fixes the cards. The hands are recorded, as `player`, only if a ledger `db` is given.

    >>> len(api.play(lambda decision: "stand", rounds=5, seed=1))
    5
    """
    if not callable(strategy):
        raise BadInput(
            f"the strategy is a function of a decision, not {strategy!r}: "
            "to try one by its name, use simulate(strategy=...)"
        )
    table, name = table_of(game, rules, None), parse_name(str(player))
    left = (table.rounds or 1) if rounds is None else whole("rounds", rounds, 10**9)
    fixed = None if bet is None or callable(bet) else whole("bet", bet, MAX_CHIPS)
    chips = None if chips is None else whole("chips", chips, MAX_CHIPS)
    if bet is not None or chips:
        check_stakes(table, fixed or 1, chips or MAX_CHIPS)
    rng, shoe, dealt = set_up_dealing(table.game, seed_of(seed), None, table)
    sitter, hands = Sitter(name, chips and chips * UNIT, decider=_Bot(strategy, bet)), []
    with nullcontext() if db is None else ledger_of(db, writable=True) as ledger:
        if ledger and table.game is Game.BLACKJACK:
            finish_left_bets(ledger, [name])
        while left:  # Kind Of takes a new sitting every three rounds
            length = min(left, table.rounds or left)
            sitting = Sitting(table, shoe, {1: sitter}, fixed_bet=fixed, length=length, rng=rng)
            hands += _QuietDealer(sitting, dealt, ledger).play()
            left = left - sitting.rounds if sitting.seated else 0
    return hands


@dataclass
class _Bot(Decider):
    strategy: Strategy
    bet: Bet

    def choose_bet(self, view: TableView, seat: SeatView) -> int:
        if callable(self.bet):
            return whole("a bet", self.bet(view.seen), seat.highest_bet)
        return super().choose_bet(view, seat)

    def choose_action(self, view: TableView, turn: Turn) -> Action:
        table, (total, soft) = turn.situation.table, total_of(turn.situation)
        upcard = view.round.dealer[-1] if view.round and view.round.dealer else None
        target = table.lower if isinstance(table, Target) else None
        decision = Decision(turn.cards, total, soft, upcard, target, turn.legal, view.seen)
        answer = self.strategy(decision)
        word = answer.strip().lower() if isinstance(answer, str) else None
        if word not in turn.legal:
            raise IllegalAction(
                f"in round {view.number} the strategy chose {str(answer)!r} for "
                f"{write_cards(turn.cards)}, which is not legal: "
                f"return {listed(turn.legal, 'or')}, as in decision.legal"
            )
        return Action(word)


class _QuietDealer(Dealer):
    """A dealer who tells nobody, and keeps the hands to return."""

    def __init__(self, sitting: Sitting, dealt: Dealt, ledger: Ledger | None) -> None:
        self._hands: list[Entry] = []
        self.sitting = sitting
        self._recorder = ledger and Recorder(
            ledger, sitting.names, dealt, fixed_bet=sitting.fixed_bet
        )
        self._unrecorded = Session.starting(time.time(), dealt)

    def play(self) -> list[HandFields]:
        if not self._recorder:
            play_sitting(self)
            return list(map(as_object, self._hands))
        with self._recorder.in_play():
            play_sitting(self)
        for player in self._recorder.players(self.sitting.everyone):
            self._hands = [
                hand._replace(player=player.name, player_id=player.uuid) for hand in self._hands
            ]
        return list(map(as_object, self._hands))

    def moved_on(self, round_: AnyRound) -> None:
        sitting = self.sitting
        stamp = self._recorder.save(round_, sitting.shoe) if self._recorder else None
        if round_.over:
            number, place = sitting.rounds + 1, sitting.shoe.place
            stamp = stamp or self._unrecorded.stamp(number, time.time(), place)
            self._hands += entries_of(round_.record(), stamp, sitting.names)
