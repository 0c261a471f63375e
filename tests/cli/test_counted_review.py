"""A counter's review leads with the bets, and blames them only for what a count can tell."""

import pytest
from pytest import approx

from bj import api
from bj.game.counting import Count


def bot(
    ledger,
    count,
    bet_at,
    strategy=lambda decision: "stand" if "stand" in decision.legal else "decline",
):
    def bet(seen):
        return bet_at(count.after(seen, 6))

    return api.play(strategy, rounds=400, rules="vegas", seed=5, bet=bet, db=ledger)


def test_it_sets_chips_won_beside_each_bet_times_the_edge_at_its_count(bj, ledger_path):
    hands = bot(ledger_path, Count.HILO, lambda count: 120 if count >= 2 else 10)
    found = bj("review --player Bot --count hilo --format json").json
    assert (found["net"], found["followed"]) == (sum(hand["net"] for hand in hands), True)
    # An independent simulation has edges of -1.04%, -0.09% and 1.13% at -2, 0 and 2.
    bets = {row["count"]: row["rounds"] * row["mean_bet"] for row in found["by_count"]}
    roughly = sum(bet * ((0.0061 if at > 0 else 0.0048) * at - 0.0009) for at, bet in bets.items())
    assert found["expected_net"] == approx(roughly, abs=0.001 * sum(bets.values()))
    assert found["expected"] < 0 < found["expected_net"]
    lead = bj("review --player Bot --count hilo").out.splitlines()[0]
    assert f"{abs(found['net']):,} chips" in lead
    assert lead.endswith(f"expect to win {found['expected_net']:,.0f}.")


def test_a_missed_index_is_one_that_the_count_had_reached(bj, ledger_path):
    bot(ledger_path, Count.HILO, lambda _: 10)
    found = bj("review --player Bot --count hilo --format json").json
    indices = bj("chart --rules vegas --count hilo --format json").json["indices"]
    listed = {(index["hand"], index["upcard"], index["index"]): index for index in indices}
    assert (len(found["missed_indices"]) > 3, found["followed"]) == (True, False)
    for miss in found["missed_indices"]:
        index = listed[miss["hand"], miss["upcard"], miss["index"]]
        assert miss["best"] == index["action" if miss["count"] >= miss["index"] else "below"]
        assert miss["played"] in {"stand", "decline"} - {miss["best"]}


@pytest.mark.parametrize(("rises_at", "followed"), [(-4, True), (99, False)])
def test_a_ko_bet_that_rises_where_the_edge_begins_followed_the_count(
    ledger_path, rises_at, followed
):
    bot(ledger_path, Count.KO, lambda count: 50 if count >= rises_at else 10)
    assert api.review("Bot", count="ko")["followed"] is followed
