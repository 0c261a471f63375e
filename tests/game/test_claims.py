"""What the coach says of a player is held to simulated learners whose truth is known.

With `-s`, it prints the figures of docs/learning.md.
"""

from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest

from bj.game.coach.grading import cost_of_mistake
from bj.game.counting import Count
from bj.game.practice.progress import (
    Trend,
    cell_fields,
    days_to_go,
    loss_at_the_table,
    loss_by_lesson,
    rules_to_learn,
    trend_of,
)
from bj.game.practice.syllabus import Response
from bj.game.practice.terms import Topic
from bj.game.rules import VEGAS, parse_rules
from bj.game.simulation.runs import Run, best_ramp, play_run, simulation_fields

from learners import DAY, DAYS, KINDS, NOON, Learner, slipping, wrong_at

TABLES = {"vegas": VEGAS, "enhc": parse_rules("8d h17 das enhc")}
SEEDS = range(10)

at_each_table = pytest.mark.parametrize("table", TABLES)
of_each_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def drilled(kind, table):
    return [KINDS[kind](TABLES[table], seed).drill() for seed in SEEDS]


def share_mastered(learner):
    return fmean(cell["state"] == "mastered" for cell in cell_fields(learner.memories))


def left_to_learn(learner):
    return {chapter.name for chapter in rules_to_learn(learner.memories)}


def at_the_table(learner, rounds):
    """Each round's cost of mistakes, with its decisions drawn as often as they are dealt."""
    lessons = learner.syllabus.lessons
    hands = [(topic, *hand) for topic, lesson in lessons.items() for hand in lesson.hands]
    chances = [chance for _, chance, _ in hands]
    dealt = learner.rng.choices(hands, chances, k=round(rounds * sum(chances)))
    costs = [0.0] * rounds
    for place, (topic, _, situation) in enumerate(dealt):
        learner.day = 1 + DAYS * place // len(dealt)
        options = learner.chances(topic, situation)
        (action,) = learner.rng.choices(list(options), list(options.values()))
        costs[place * rounds // len(dealt)] += cost_of_mistake(situation, action)
    return costs


def held(losses, truths):
    return sum(
        abs(loss.mean - truth) <= loss.doubt for loss, truth in zip(losses, truths, strict=True)
    )


@at_each_table
@of_each_kind
class TestEachKind:
    def test_the_edge_holds_the_truth_after_two_weeks_of_drill(self, kind, table):
        learners = drilled(kind, table)
        losses = [loss_by_lesson(learner.syllabus, learner.responses) for learner in learners]
        truths = [learner.true_loss() for learner in learners]
        truth, doubt = fmean(truths), fmean(loss.doubt for loss in losses)
        print(f"\n{kind}, {table}: {truth:.2%} ±{doubt:.2%}, held {held(losses, truths)}")
        assert held(losses, truths) >= 8
        assert doubt <= (0.035 if kind == "getting better" else 0.022 + 0.6 * truth)

    def test_and_after_five_hundred_rounds_at_the_table(self, kind, table):
        learners = [KINDS[kind](TABLES[table], seed) for seed in SEEDS]
        losses = [loss_at_the_table(at_the_table(learner, 500)) for learner in learners]
        assert held(losses, [learners[0].true_loss()] * len(SEEDS)) >= 8

    def test_it_is_not_improving_unless_it_is(self, kind, table):
        found = Counter(trend_of([], learner.responses) for learner in drilled(kind, table))
        if kind == "getting worse":
            assert (found[Trend.BETTER], found[Trend.WORSE] >= 5) == (0, True)
        elif kind == "getting better":
            assert (found[Trend.WORSE], found[Trend.BETTER] >= 5) == (0, True)
        elif kind == "forgetful":
            assert found[Trend.WORSE] == 0
        else:
            assert found[Trend.SAME] >= 7


@at_each_table
class TestMastery:
    def test_one_who_is_never_wrong_masters_the_chart_and_is_moved_on_through_it(self, table):
        for learner in drilled("never wrong", table):
            asked = Counter(response.topic for response in learner.responses)
            assert share_mastered(learner) >= 0.9
            assert len(asked) >= 0.85 * asked.total()

    @pytest.mark.parametrize("upcard", ["2", "10", "A"])
    def test_a_rule_that_is_wrong_only_at_one_end_is_left_to_learn(self, table, upcard):
        errors = {Topic(f"pair of {pair}", upcard): "stand" for pair in ("8s", "aces")}
        for seed in range(3):
            learner = wrong_at(errors)(TABLES[table], seed).drill()
            assert {"pair of 8s", "pair of aces"} == left_to_learn(learner)
            assert days_to_go(learner.memories) is None

    def test_so_is_one_that_is_wrong_in_one_cell_of_several_rows(self, table):
        kind = wrong_at({Topic("hard 17", "A"): "hit"})
        found = [bool(left_to_learn(kind(TABLES[table], seed).drill())) for seed in range(5)]
        assert sum(found) >= 4

    def test_one_who_guesses_masters_next_to_nothing(self, table):
        assert share_mastered(slipping(0.7)(TABLES[table], 1).drill()) < 0.1


def test_the_drill_teaches_a_forgetful_learner_no_worse_than_that_of_0_2_0():
    """That one, which scheduled each cell alone, left mistakes of 1.506 bets in 100 rounds."""
    assert 100 * fmean(learner.true_loss() for learner in drilled("forgetful", "vegas")) <= 1.5


@at_each_table
def test_the_days_to_go_are_within_a_factor_of_two_or_not_given(table):
    promises = []
    for kind, seed in ((kind, seed) for kind in KINDS for seed in range(8)):
        learner, said = KINDS[kind](TABLES[table], seed), {}
        while learner.day < 24 and (days := days_to_go(learner.drill(1).memories)) != 0:
            if days and learner.day in (4, 5, 6):
                said[learner.day] = days
            if learner.day >= 6 and not said:
                break
        promises += [0.5 <= days / (learner.day - day) <= 2 for day, days in said.items()]
        assert said or kind != "never wrong"
    print(f"\ndays to go, {table}: {sum(promises)} of {len(promises)}")
    assert fmean(promises) >= 0.8


class TestTrend:
    @staticmethod
    def rounds(rng, count, rate):
        return [rng.expovariate(8) if rng.random() < rate else 0 for _ in range(count)]

    @staticmethod
    def trend(at_tables, answers=(), start=NOON + DAYS * DAY):
        costs = [cost for table in at_tables for cost in table]
        return trend_of(
            at_tables, answers, [(start + n, 1, not cost) for n, cost in enumerate(costs)]
        )

    @pytest.mark.parametrize(("count", "rate"), [(50, 0.1), (200, 0.02), (200, 0.3), (600, 0.1)])
    def test_chance_alone_seldom_shows_a_change(self, count, rate):
        rng = Random(1)
        found = Counter(self.trend([self.rounds(rng, count, rate)]) for _ in range(300))
        assert found[Trend.BETTER] + found[Trend.WORSE] <= 30

    def test_a_real_change_shows_and_a_move_to_an_easier_table_is_none(self):
        poor, good = self.rounds(Random(3), 150, 0.5), self.rounds(Random(4), 150, 0.05)
        assert [
            self.trend(series)
            for series in ([poor + good], [good + poor], [poor, good], [poor[:30]])
        ] == [*(Trend.BETTER, Trend.WORSE, Trend.SAME, Trend.UNKNOWN)]

    @at_each_table
    def test_a_collapse_at_the_table_outweighs_two_weeks_of_progress(self, table):
        for learner in drilled("getting better", table):
            badly = self.rounds(learner.rng, 120, 0.5)
            assert self.trend([badly], learner.responses) is Trend.WORSE

    @at_each_table
    def test_so_does_one_in_the_drill(self, table):
        for seed, learner in enumerate(drilled("getting better", table)):
            worse = slipping(0.5)(TABLES[table], seed)
            worse.responses, worse.day = learner.responses.copy(), DAYS
            assert trend_of([], worse.drill(2).responses) is not Trend.BETTER

    def test_a_late_setback_that_may_be_chance_is_no_yes(self):
        rng = Random(5)
        record = [*self.rounds(rng, 300, 0.5), *self.rounds(rng, 280, 0.1)]
        assert self.trend([record]) is Trend.BETTER
        assert self.trend([record + [0.1, 0, 0, 0] * 5]) is Trend.SAME


def test_a_hand_that_is_missed_again_and_again_costs_what_it_does():
    syllabus, topic = Learner(VEGAS, 0).syllabus, Topic("hard 11", "6")

    def loss(*answers):
        tries = [
            Response(
                NOON + day * DAY,
                topic,
                answer == "double",
                0.3 * (answer != "double"),
                answer=answer,
            )
            for day, answer in enumerate(answers)
        ]
        return loss_by_lesson(
            syllabus, [*drilled("never wrong", "vegas")[0].responses, *tries]
        ).mean

    assert loss("hit", "hit") - loss() == pytest.approx(
        0.3 * syllabus.lessons[topic].often, rel=0.1
    )


@at_each_table
def test_the_range_of_a_spreads_score_holds_the_long_runs_for_that_ramp(table):
    """Short runs are drawn from one long one, which stands for the truth."""
    pytest.importorskip("numba")
    long_run = play_run(Run.of(TABLES[table], 10_000_000, 1, None, Count.HILO))
    chances, rng = np.array(list(long_run.values())) / long_run.total(), np.random.default_rng(1)
    for rounds in (100_000, 1_000_000, 30_000_000):
        holds, too_few = [], []
        for drawn in rng.multinomial(rounds, chances, 30):
            results = +Counter(dict(zip(long_run, drawn.tolist(), strict=True)))
            ramp = best_ramp(results, 12)
            found = simulation_fields(results, 1, Count.HILO, ramp, chosen=True)
            low, high = found["score_range"]
            holds.append(
                low <= (simulation_fields(long_run, 1, Count.HILO, ramp)["score"] or 0) <= high
            )
            too_few.append(bool(found["rounds_needed"]))
        print(f"\nspread, {table}, {rounds:,}: held {sum(holds)} of 30, too few {sum(too_few)}")
        assert fmean(holds) >= 0.9
        assert all(too_few) if rounds <= 10**6 else table != "vegas" or not any(too_few)
