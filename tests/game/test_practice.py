"""The rules of thumb are true, and the drill's order teaches."""

import math
import re
from collections import Counter, defaultdict
from functools import cache
from random import Random
from statistics import fmean

import pytest

from bj.game.practice.memory import Attempt, Memory
from bj.game.practice.schedule import Queue, choose_hand, choose_lessons
from bj.game.practice.syllabus import syllabus_for
from bj.game.record import ANY_TARGET
from bj.game.rules import CLASSIC, VEGAS, parse_rules
from bj.game.simulation.strategies import STRATEGIES
from bj.game.solver.blackjack import opening

DAY = 86_400


@pytest.mark.parametrize(
    ("hand", "upcard", "rule"),
    [
        ((3, 10), 4, "stand on 13 to 16 against 2 to 6"),
        ((2, 4), 5, "hit 8 or less against anything"),
        ((8, 10), 9, "stand on 17 or more against anything"),
        ((8, 8), 9, "split a pair of 8s against anything"),
        ((1, 7), 10, "hit soft 13 to 18 against 9 to A"),
        ((6, 10), 9, "surrender 16 against 9 to A"),
        ((2, 3, 6), 6, "with three or more cards, hit 11 or less against anything"),
    ],
)
def test_a_rule_of_thumb(hand, upcard, rule):
    assert syllabus_for(VEGAS).rule_for(opening(VEGAS, hand, upcard)) == rule


@pytest.mark.parametrize(
    "table", [CLASSIC, parse_rules("1d h17 es enhc charlie=5 double=any-cards"), ANY_TARGET]
)
def test_every_hand_has_a_rule_that_names_the_charts_play(table):
    syllabus, words = (
        syllabus_for(table),
        {"hit": "hit|deal more", "stand": "stand|stop", "decline": "never"},
    )
    for lesson in syllabus.lessons.values():
        for _, situation in {len(it[1].values): it for it in lesson.hands}.values():
            taught = syllabus.taught(situation)
            assert re.search(words.get(taught, taught), syllabus.rule_for(situation))


class Learner:
    """Forgets each lesson exponentially, and then copies the dealer. This is not FSRS's model.

    Seeing the answer makes it last two days. Recalling it after a day or more makes it last three
    times as long as before.
    """

    def __init__(self, seed):
        self._rng, self._known = Random(seed), {}

    def chance(self, topic, now):
        at, lasts = self._known.get(topic, (0, 0))
        return math.exp((at - now) / lasts) if lasts else 0

    def answer(self, syllabus, topic, situation, now):
        recalled = self._rng.random() < self.chance(topic, now)
        at, lasts = self._known.get(topic, (now, 0))
        self._known[topic] = now, max(lasts * (3 if recalled and now - at >= DAY else 1), 2 * DAY)
        return 0 if recalled else habits_cost(syllabus, situation)


@cache
def habits_cost(syllabus, situation):
    (action,) = STRATEGIES["dealer"].plan(situation)
    return syllabus.cost(situation, action)


def cost_after_three_weeks(seed, answers_a_day=None, weights=None):
    """In bets for 100 rounds, the day after. Returns the answers given on each day too."""
    syllabus, learner, rng = syllabus_for(VEGAS), Learner(seed), Random(seed)
    lessons, memories, given = list(syllabus.lessons.values()), defaultdict(Memory), Counter()
    for day in range(21):
        now = (20_000 + day) * DAY
        if answers_a_day:
            queue = Queue(rng.choices(lessons, weights, k=answers_a_day[day]))
        else:
            queue = Queue(choose_lessons(lessons, memories, 20, now, rng))
        for lesson in queue:
            memory = memories[lesson.topic]
            cost = learner.answer(syllabus, lesson.topic, choose_hand(lesson, memory, rng), now)
            memory.attempts.append(Attempt(now, not cost, cost))
            given[day] += 1
            if cost and not answers_a_day:
                queue.bring_back()
    lost = sum(
        (1 - learner.chance(lesson.topic, now + DAY)) * chance * habits_cost(syllabus, situation)
        for lesson in lessons
        for chance, situation in lesson.hands
    )
    return 100 * lost, given


def test_a_learner_who_follows_the_drill_ends_with_a_lower_cost_than_on_random_hands():
    as_dealt = [lesson.often for lesson in syllabus_for(VEGAS).lessons.values()]
    drilled, dealt, evenly = [], [], []
    for seed in range(5):
        cost, answers_a_day = cost_after_three_weeks(seed)
        drilled.append(cost)
        dealt.append(cost_after_three_weeks(seed, answers_a_day, as_dealt)[0])
        evenly.append(cost_after_three_weeks(seed, answers_a_day)[0])
    print(fmean(drilled), fmean(dealt), fmean(evenly), answers_a_day.total())
    assert max(drilled) < min(dealt + evenly)
    assert fmean(drilled) < 0.7 * min(fmean(dealt), fmean(evenly))
