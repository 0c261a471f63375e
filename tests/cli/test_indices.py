"""A counter plays the indices that they have learned, and every command means the same ones."""

import re
from functools import cache

import pytest

from bj import api
from bj.game.coach.chart import chart_play, opening_situations
from bj.game.coach.indices import indices_for
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.rules import VEGAS
from bj.game.solver.blackjack import opening

HILO = "--rules vegas --count hilo"


@cache
@cache
def printed(most):
    return api.chart(rules="vegas", count="hilo", indices=most)["indices"]


def by_the_printed_chart(decision):
    """As someone would who has only what `bj chart --count hilo` prints."""
    count, legal = Count.HILO.after(decision.seen, 6), decision.legal
    values = [card.points for card in decision.cards]
    situation = opening(VEGAS, values, decision.upcard.points)._replace(legal=legal)
    hand = f"{'soft' if decision.soft else 'hard'} {decision.total}"
    hand = f"pair of {values[0]}s".replace(" 1s", " aces") if "split" in legal else hand
    cell = (
        "insurance" if "insure" in legal else hand,
        str(decision.upcard.points).replace("1", "A").replace("A0", "10"),
    )
    play = chart_play(situation)
    for index in printed(22):
        barred = index["condition"] and index["condition"].split()[-1] in legal
        if (index["hand"], index["upcard"]) == cell and not barred and index["action"] in legal:
            play = index["action" if count >= index["index"] else "below"]
    return play


def test_a_bot_that_plays_the_printed_indices_misses_none_of_them(bj, ledger_path):
    api.play(by_the_printed_chart, rounds=1500, rules="vegas", seed=2, bet=10, db=ledger_path)
    screen = bj("review --player Bot --count hilo").out
    assert re.search(r"missed: 0\.\nBeyond the 22 .* applied \d+ times", screen)
    assert ("Other mistakes" in screen, "That gap is ordinary luck." in screen) == (False, True)
    assert re.search(r"-\d+ or less .*\n(.*\n)* *\+\d+ or more", screen)
    taught, everything = (api.review("Bot", count="hilo", indices=most) for most in (22, "all"))
    assert (taught["missed_indices"], taught["score"]) == ([], 100)
    assert everything == api.review("Bot", count="hilo")
    missed = sum(miss["times"] for miss in everything["missed_indices"])
    assert f"missed: {missed}." in bj("review --player Bot --count hilo --indices all").out


def test_with_a_few_the_strategy_leaves_the_chart_only_where_they_say():
    few = indices_for(VEGAS, Count.HILO).plays[:5]
    for _, situation in opening_situations(VEGAS):
        plan = IndexPlay(Count.HILO, 5).plan(situation)
        assert IndexPlay(Count.HILO, 0).plan(situation) == (chart_play(situation),)
        changes = {at for at, a, b in zip(COUNTS_KEPT[1:], plan, plan[1:], strict=False) if a != b}
        assert changes <= {index.at for index in few if index.cell[2] == situation.upcard}


def test_simulate_plays_none_as_the_chart_and_all_as_by_default(bj):
    def ev(flags):
        return bj(f"simulate {HILO} --rounds 20000 --seed 1 --format json {flags}").json["ev"]

    assert ev("--indices 0") == ev("--strategy chart") != ev("--indices 22")
    assert ev("--indices ALL") == ev("") != ev("--indices 22")


def test_the_chart_prints_and_the_drill_teaches_the_same_few(bj):
    assert (len(printed(3)), printed(None)[:3]) == (3, printed(3))
    lines = [
        bj(f"chart {HILO} {flags}").out.count(" or more, else") for flags in ("", "--indices 3")
    ]
    assert lines == [22, 3]
    assert bj(f"chart {HILO} --indices 0 --format csv").rows == []
    bj(f"drill --player al {HILO} --indices 3 --rounds 9", answers="s n " * 60)
    asked = {(row["hand"], row["upcard"]) for row in bj("history export --practice").rows}
    assert asked == {(index["hand"], index["upcard"]) for index in printed(3)}


def test_a_table_by_count_has_every_round(bj):
    out = bj(f"simulate {HILO} --rounds 20000 --seed 3 --spread 12").out
    assert ("too few to choose a ramp: 10,000,000 would do" in out, "N0" in out) == (True, False)
    shares = re.findall(r"(\S+)% +[+-]", out)
    assert sum(map(float, shares)) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --indices 3", "add --count"),
        ("risk --indices 3", "add --count"),
        (f"chart {HILO} --indices some", "a number like 18, or all"),
        (f"simulate {HILO} --indices 3 --strategy chart", "leave out --indices"),
        (f"drill --player al {HILO} --indices 0", "1 or more"),
        (f"drill --player al {HILO} --indices 3 --skill true", "no other --skill"),
    ],
)
def test_what_makes_no_sense_is_refused(bj, line, cause):
    assert cause in bj(line).refusal
