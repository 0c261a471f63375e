"""Simulated rounds, written as an export."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from bj.db.recording.entries import Entry, Session, entries_of
from bj.db.store.files import CheckedFile, output_file
from bj.db.store.location import Location
from bj.db.transfer.export import write_export
from bj.db.transfer.formats import ExportFormat
from bj.game.simulation.blocks import Block, deal_block
from bj.game.terms import Dealt


def play_and_export(
    blocks: Iterable[Block],
    file: CheckedFile,
    ledger: Location,
    name: str,
    advance: Callable[[int], None],
) -> Counter[int]:
    """Blackjack is one long sitting; Kind Of starts a new one every three rounds.

    Every run has a seed, given or not, so its rounds are `seeded` and can win nothing.
    """
    payoffs: Counter[int] = Counter()

    def pages() -> Iterator[list[Entry]]:
        now = time.time()
        sitting, number, shoes = Session.starting(now, Dealt.SEEDED), 0, 0
        for block in blocks:
            for round_, shoe, _ in deal_block(block):
                if number == block.table.rounds:
                    now += 0.001  # sittings sort by the millisecond they start in
                    sitting, number, shoes = Session.starting(now, Dealt.SEEDED), 0, 0
                number += 1
                shoes += shoe.is_fresh
                payoffs[round_.payoff] += 1
                stamp = sitting.stamp(number, now, shoe.place._replace(shoe=shoes))
                yield entries_of(round_.record(), stamp, {1: name})
            advance(block.rounds)

    with output_file(file, ledger) as out:
        write_export(pages(), ExportFormat.of_file(file.path), out)
    return payoffs
