import doctest
import inspect
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from bj import api
from bj.game.rules import VEGAS

from support import deal_kindof, random_rounds, record


def to_17(decision):
    return "hit" if decision.total < 17 else "stand"


def test_it_returns_what_the_commands_print_and_prints_nothing(bj, db, capsys):
    record(random_rounds(VEGAS, 2, 1, 20, quitting=0.05), "al", "bo")
    record([deal_kindof("KS QS", 17, "y")], "al")
    for line, result in {
        "history export --player al": list(api.hands(player="al")),
        "history export --decisions --game kindof": list(api.decisions(game="kindof")),
        "stats --player al": api.stats(player="al"),
        "stats --by rules --sort net --since 2025-01-01": api.stats(
            by="rules", sort="net", since=date(2025, 1, 1)
        ),
        "review --player bo": api.review(player="bo", db=db),
        "hint 10 6 --dealer 10 --rules vegas": api.hint("10 6", dealer="10", rules="vegas"),
        "players rank --min-hands 5": api.rank(min_hands=5),
        "history night": api.night(),
        "progress --player bo": api.progress("bo"),
        "chart --rules vegas": api.chart(rules="vegas"),
        "risk --rules vegas --rounds 9 --chips 30": api.risk(rules="vegas", rounds=9, chips=30),
        "edge --game kindof --target 19": api.edge(game="kindof", target=19),
    }.items():
        assert repr(result) == repr(bj(f"{line} --format json").json)
    simulated = bj("simulate --rounds 500 --seed 1 --format json").json
    assert api.simulate(rounds=500, seed=1)["ev"] == simulated["ev"]
    assert capsys.readouterr() == ("", "")


def test_a_bot_is_dealt_the_cards_of_the_same_seed_and_is_recorded_only_with_a_db(bj, ledger_path):
    hands = api.play(lambda _: "stand", rounds=20, seed=3)
    assert not ledger_path.exists()
    bj("play --player al --rounds 20 --seed 3", answers="s " * 20)
    assert [hand["round_cards"] for hand in hands] == [hand["round_cards"] for hand in api.hands()]
    assert api.play(to_17, rounds=5, player="bot", db=ledger_path) == list(api.hands("bot"))


def test_kind_of_is_a_new_sitting_every_three_rounds(bj, db):
    targets = set()
    hands = api.play(
        lambda decision: targets.add(decision.target) or "stand", game="kindof", rounds=7, db=db
    )
    assert [hand["round"] for hand in hands] == [1, 2, 3, 1, 2, 3, 1]
    assert targets == {hand["target"] for hand in hands}
    assert (list(api.hands()), bj("db check").code) == (hands, 0)


def test_a_strategy_and_its_bet_see_the_cards_shown_and_not_the_face_down_one():
    asked, before = [], []
    hands = api.play(
        lambda decision: asked.append(decision) or decision.legal[1],
        rules="vegas",
        rounds=2,
        seed=2,
        bet=lambda seen: before.append(seen) or 5 + len(seen),
    )
    own, _, second, upcard, *_ = first = hands[0]["round_cards"].split()
    assert list(map(str, asked[0].seen)) == [own, second, upcard]
    assert [list(map(str, seen)) for seen in before] == [[], first]
    assert [hand["bet"] for hand in hands] == [5, 5 + len(first)]


@pytest.mark.parametrize("wrong", ["double", "fold", None])
def test_an_illegal_action_is_a_clear_error_and_the_rounds_before_it_are_kept(bj, db, wrong):
    answers = iter(["stand", "stand", wrong])
    with pytest.raises(api.BjError, match=f"round 3 .*{wrong}.*return hit or stand"):
        api.play(lambda _: next(answers), rounds=9, seed=2, db=db)
    assert [hand["outcome"] == "abandoned" for hand in api.hands()] == [False, False, True]
    assert bj("db check").code == 0


def test_threads_may_share_a_new_ledger(db):
    def play(number):
        return len(api.play(to_17, rounds=10, player=f"bot {number}", db=db))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(play, range(6))) == [10] * 6
    assert api.stats(player="House")[0]["hands"] == 60


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.hands(player="nobody"), "nobody called"),
        (lambda: api.stats(by="colour"), "by can't be"),
        (lambda: api.edge(game="poker"), "blackjack, kindof"),
        (lambda: api.simulate(rounds=0), "whole number"),
        (lambda: api.play("best"), "function"),
        (lambda: api.night("soon"), "not a day"),
        (lambda: api.play(to_17, bet=5), "table with bets"),
        (lambda: api.play(to_17, rules="vegas", bet=lambda _: 2.5), "whole number"),
    ],
)
def test_a_bad_argument_is_a_bj_error(call, cause):
    with pytest.raises(api.BjError, match=cause):
        call()


def test_it_loads_nothing_of_the_terminal():
    program = "import sys, bj.api; sys.exit('typer' in sys.modules or 'bj.cli' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_numpys_numbers_and_a_decisions_own_cards_are_taken():
    def hinted(decision):
        return api.hint(decision.cards, dealer=decision.upcard)["best"]

    hands = api.play(hinted, rounds=np.int64(5), seed=np.int64(1))
    again = api.play(hinted, rounds=5, seed=1)
    assert [hand["round_cards"] for hand in hands] == [hand["round_cards"] for hand in again]


def test_a_script_that_simulates_on_two_cores_runs_once(tmp_path):
    (script := tmp_path / "bot.py").write_text(
        "import multiprocessing\nfrom bj import api\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "api.play(lambda _: 'stand', db='bot.db')\napi.simulate(30_000, jobs=2)\n"
    )
    subprocess.run([sys.executable, script], check=True)
    assert len(list(api.hands(db="bot.db"))) == 1


def test_the_solver_gets_one_thread_and_the_callers_setting_comes_back(monkeypatch):
    def threads(*_):
        return {
            library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"
        }

    monkeypatch.setattr("bj.api.coach.edge_fields", threads)
    with threadpool_limits(2):
        before = threads()
        assert (api.edge() <= {1}, threads()) == (True, before)


@pytest.mark.parametrize("name", [name for name in api.__all__ if name.islower()])
def test_each_function_documents_its_arguments_with_an_example_that_runs(name, ledger_path):
    api.play(lambda decision: "stand", rounds=50, seed=1, player="alice", db=ledger_path)
    function = getattr(api, name)
    unnamed = [
        key for key in inspect.signature(function).parameters if f"`{key}" not in function.__doc__
    ]
    example = doctest.DocTestParser().get_doctest(function.__doc__, {"api": api}, name, None, 0)
    assert (unnamed, doctest.DocTestRunner().run(example)) == ([], (0, 1))
