"""A sitting whose decisions come from a function."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from bj.api.arguments import Db, ledger_of, table_of, whole
from bj.db.recording.entries import Session, Stamp, entries_of
from bj.db.recording.notation import write_cards
from bj.db.recording.recorder import Recorder
from bj.db.transfer.export import as_object
from bj.game.cards import Card
from bj.game.dealing import set_up_dealing
from bj.game.errors import IllegalAction
from bj.game.games import VARIANTS, AnyRound
from bj.game.money import MAX_CHIPS, UNIT
from bj.game.names import parse_name
from bj.game.sitting import Sitter, Sitting, check_stakes
from bj.game.tally import Row
from bj.game.terms import Action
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
) -> list[Row]:
    """Play at one seat, and return the hands as the export has them.

    They are recorded only if `db` is given. The stack is endless unless `chips` is. `rounds` is
    one by default, or Kind Of's three.
    """
    table, names = table_of(game, rules, None), {1: parse_name(str(player))}
    left = (VARIANTS[table.game].rounds or 1) if rounds is None else whole("rounds", rounds, 10**9)
    fixed = None if bet is None or callable(bet) else whole("bet", bet, MAX_CHIPS)
    chips = None if chips is None else whole("chips", chips, MAX_CHIPS)
    if bet is not None or chips:
        check_stakes(table, fixed or 1, chips or MAX_CHIPS)
    rng, shoe, dealt = set_up_dealing(table.game, seed, None, table)
    sitter, hands = Sitter(names[1], chips and chips * UNIT), []

    def choose_bet(sitter: Sitter) -> int:
        if callable(bet):
            return whole("a bet", bet(tuple(sitting.seen())), sitter.highest_bet)
        return sitter.usual_bet

    with nullcontext() if db is None else ledger_of(db, writable=True) as ledger:
        while left and sitter.seated:  # Kind Of takes a new sitting every three rounds
            sitting = Sitting(table, shoe, {1: sitter}, fixed_bet=fixed, rng=rng)
            recorder = Recorder(ledger, names, dealt) if ledger else None
            session = Session.starting(time.time(), dealt)
            while left and not sitting.over:
                sitting.start_round()
                round_ = sitting.deal(choose_bet)
                stamp = _play_round(round_, sitting, strategy, recorder)
                stamp = stamp or session.stamp(sitting.rounds + 1, time.time(), shoe.place)
                record = round_.record()
                sitting.settle(record)
                hands += [as_object(entry) for entry in entries_of(record, stamp, names)]
                left -= 1
    return hands


def _play_round(
    round_: AnyRound, sitting: Sitting, strategy: Strategy, recorder: Recorder | None
) -> Stamp | None:
    while True:
        stamp = recorder.save(round_, sitting.shoe) if recorder else None
        if round_.over:
            return stamp
        decision = _decision(round_, sitting)
        answer = strategy(decision)
        word = answer.strip().lower() if isinstance(answer, str) else None
        if word not in round_.legal:
            raise IllegalAction(
                f"in round {sitting.rounds + 1} the strategy chose {str(answer)!r} for "
                f"{write_cards(decision.cards)}, which is not legal: "
                f"return {listed(round_.legal, 'or')}, as in decision.legal"
            )
        round_.apply(Action(word))


def _decision(round_: AnyRound, sitting: Sitting) -> Decision:
    total, soft = VARIANTS[sitting.table.game].total(round_.situation().values)
    return Decision(
        cards=tuple(round_.held),
        total=total,
        soft=soft,
        upcard=round_.upcard,
        target=round_.lower_bound,
        legal=round_.legal,
        seen=tuple(sitting.seen(round_)),
    )
