"""Small released functions that bj itself no longer calls. They stay for the programs that do."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, cast

from bj.cli.coach import remarks
from bj.cli.terminal.prompts import read_yes_no
from bj.db.transfer.formats import guard
from bj.game.coach.review import Review
from bj.game.games import AnyRound, table_named
from bj.game.record import ANY_TARGET, RoundRecord, Script, Situation, Table, Target
from bj.game.simulation.blocks import BLOCK_ROUNDS, count_payoffs, deal_block
from bj.game.simulation.blocks import Block as TodaysBlock
from bj.game.terms import Action, Dealt, Game

Row = dict[str, Any]
Advance = Callable[[int], None]


class Block(TodaysBlock):
    """A table of None is Kind Of at any target, here and in `chosen_table`."""

    def __init__(self, table: Table | None, rounds: int, seed: str) -> None:
        super().__init__(table or ANY_TARGET, rounds, seed)


def plan(table: Table | None, rounds: int, seed: int) -> Iterator[Block]:
    for start in range(0, rounds, BLOCK_ROUNDS):
        yield Block(table, min(BLOCK_ROUNDS, rounds - start), f"{seed}/{start}")


def play_block(block: Block) -> Iterator[AnyRound]:
    return (round_ for round_, _, _ in deal_block(block))


def play_on_cores(blocks: Sequence[Block], jobs: int, advance: Advance) -> Counter[int]:
    """How many rounds ended on each payoff. One core plays them all."""
    payoffs: Counter[int] = Counter()
    for block in blocks:
        payoffs += count_payoffs(block)
        advance(block.rounds)
    return payoffs


def sum_up(
    rounds: Sequence[tuple[str, RoundRecord]], names: Mapping[int, str], dealt: Dealt
) -> None:
    reviews = {name: Review() for name in names.values()}
    for round_id, record in rounds:
        for seat in record.script.seats:
            if seat.number in names:
                reviews[names[seat.number]].add(record.script, seat.number, round_id, dealt)
    remarks.sum_up(reviews, rounds[-1][1].script.table if rounds else ANY_TARGET)


def chosen_table(game: Game, rules: str | None, target: str | None = None) -> Table | None:
    table = table_named(game, rules, target)
    return None if table == ANY_TARGET else cast(Table, table)


def decisions(round_: AnyRound, script: Script) -> Iterator[tuple[int, Situation, Action]]:
    for action in script.actions:
        asked = round_.seat.number, round_.situation(), action
        round_.apply(action)
        yield asked


def random_target(rng: Random) -> Target:
    return ANY_TARGET.for_round(rng)


def read_insurance(answer: str) -> Action:
    return Action.INSURE if read_yes_no(answer) else Action.DECLINE


def csv_text(text: str | None) -> str:
    cell = io.StringIO()
    csv.writer(cell).writerow([guard(text)] if text else [])
    return cell.getvalue().removesuffix("\r\n")
