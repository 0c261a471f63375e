"""The rules of thumb are true, mastery shows, and the drill's order teaches."""

import math
import re
from collections import Counter
from datetime import datetime
from functools import cache
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings

from bj.game.coach.advice import advise
from bj.game.coach.chart import MARKS, blackjack_chart, kindof_chart, mark_of
from bj.game.coach.mistakes import cost_of_mistake
from bj.game.coach.rules_of_thumb import rule_for, rules_of_thumb, taught
from bj.game.coach.strategies import STRATEGIES
from bj.game.counting import Count
from bj.game.practice.loss import loss_by_lesson
from bj.game.practice.memory import Memories, Response
from bj.game.practice.progress import cell_fields, days_to_go, rules_to_learn
from bj.game.practice.questions import chart_questions, true_question
from bj.game.practice.schedule import Queue, choose_lessons
from bj.game.practice.syllabus import syllabus_for
from bj.game.practice.terms import Topic
from bj.game.practice.trend import Trend, trend_of
from bj.game.record import ANY_TARGET
from bj.game.rules import VEGAS, parse_rules
from bj.game.solver.blackjack import opening

from support import any_rules

DAY = 86_400
NOON = datetime(2025, 3, 1, 12).timestamp()
R = parse_rules("6d h17 das ls")
COLUMNS = "2 3 4 5 6 7 8 9 10 A".split()


@pytest.mark.parametrize(
    ("hand", "rule"),
    [
        ((4, 5), "hard 9: double against 3 to 6, otherwise hit"),
        ((3, 10), "hard 13 or 14: stand against 2 to 6, otherwise hit"),
        ((2, 4), "hard 8 or less: always hit"),
        ((4, 6, 10), "hard 17 or more: always stand"),
        ((8, 8), "pair of 8s: always split"),
        (
            (1, 7),
            "soft 18: stand against 2, 7 or 8, double against 3 to 6 (stand if you can't), "
            "otherwise hit",
        ),
    ],
)
def test_a_rule_of_thumb(hand, rule):
    assert rule_for(opening(VEGAS, hand, 6)).text == rule


def spelled_out(text, line):
    """The members of `line` that words like `2, 7 or 9 to A` and `8 or less` name."""
    if found := re.fullmatch(r"(\d+) or (less|more)", text):
        return [it for it in line if (int(it) - int(found[1])) * (-1, 1)[found[2] == "more"] >= 0]
    spans = [part.split(" to ") for part in re.split(", | or ", text)]
    return [it for span in spans for it in line[line.index(span[0]) : line.index(span[-1]) + 1]]


def read_as_written(sentence, rows, columns):
    """Each cell that a sentence speaks of, with what to do there and what if that is barred."""
    hands, plays = sentence.partition(";")[0].split(": ")
    grid, totals = re.fullmatch(r"(hard|soft|pair of|value) (.*)", hands).groups()
    plays = plays.replace("deal more", "hit").replace("stop", "stand")
    *special, usual = (
        re.fullmatch(
            r"(?:always |otherwise )?(\w+)(?: (?:against|with target) ([^(]*\w))?(?: \((\w+) .*)?",
            it,
        )
        for it in re.split(r", (?=[a-z])", plays)
    )
    said = dict.fromkeys(columns, usual) | {
        column: it for it in special for column in spelled_out(it[2], columns)
    }
    for row in spelled_out(totals, rows[grid]):
        for column, it in said.items():
            barrable = it[1] in ("double", "surrender")
            yield (grid, row, column), (it[1], it[3] or usual[1])[: 1 + barrable]


@settings(max_examples=8)
@given(any_rules)
def test_the_rules_cover_the_chart_once_and_are_true_as_written(table):
    chart = {}
    for grid, rows in blackjack_chart(table).items():
        for row, cells in rows.items():
            name = f"{row.split(',')[0].replace('A', 'ace')}s" if grid == "pairs" else row
            for column, ranking in cells.items():
                chart[grid.replace("pairs", "pair of"), name, column] = MARKS[mark_of(ranking)]
    rows = {grid: list(dict.fromkeys(it[1] for it in chart if it[0] == grid)) for grid, *_ in chart}
    sentences = [rule.text for rule in rules_of_thumb(table) if rule.grid != "insurance"]
    said = [cell for sentence in sentences for cell in read_as_written(sentence, rows, COLUMNS)]
    assert (dict(said), len(said)) == (chart, len(chart))


def test_kind_ofs_rules_are_true_as_written():
    chart, targets = kindof_chart(), [str(it) for it in range(17, 23)]
    said = {
        cell: play
        for rule in rules_of_thumb(ANY_TARGET)
        for cell, (play,) in read_as_written(rule.text, {"value": list(chart)}, targets)
    }
    assert all(
        said["value", row, it] == best[0] for row in chart for it, best in chart[row].items()
    )


def test_the_drill_the_rule_and_the_review_teach_one_thing():
    three_cards = opening(R, (10, 4, 2), 10)
    assert rule_for(three_cards).text.endswith("with three or more cards, stand against 10")
    assert taught(three_cards) == "stand"
    assert cost_of_mistake(three_cards, "hit") == 0, "the chart's own play is never wrong"
    syllabus = syllabus_for(R)
    questions = chart_questions(
        syllabus, None, Memories(syllabus.chapters, [], NOON), 999, Random(1)
    )
    assert [it for it in questions if advise(it.situation).cost(it.taught)] == []


def memory_after(*answers, now, hand="hard 6"):
    """Each answer is its time, whether it was right, and perhaps its upcard."""
    responses = [
        Response(at, Topic(hand, (*more, "2")[0]), ok, 0.1) for at, ok, *more in sorted(answers)
    ]
    return Memories(syllabus_for(VEGAS).chapters, responses, now)[Topic(hand, "2")]


def days_until_due(memory):
    return (memory.due - memory.today).days


class TestMemory:
    def test_mastery_takes_two_days_and_the_upcards_where_the_play_changes(self):
        first_day = [(NOON, True, upcard) for upcard in "236"]
        for more, mastered in [
            ([(NOON, True, "7")], False),
            ([(NOON + DAY, True, "4")], False),
            ([(NOON + DAY, True, "7")], True),
            (
                [
                    (NOON + DAY, True, "7"),
                    (NOON + DAY + 1, False, "A"),
                    (NOON + DAY + 2, True, "A"),
                ],
                False,
            ),
        ]:
            assert (
                memory_after(*first_day, *more, now=NOON + 2 * DAY, hand="hard 9").mastered
                is mastered
            )

    def test_a_hand_that_could_not_double_does_not_prove_a_double(self):
        responses = [
            Response(NOON + day * DAY, Topic("hard 11", upcard), True, 0, None, two_cards=False)
            for day, upcard in enumerate(["10", "A"])
        ]
        memory = Memories(syllabus_for(VEGAS).chapters, responses, NOON + DAY)[responses[0].topic]
        assert memory.upcards_to_prove == {"10"}

    @pytest.mark.parametrize("drift", [-60, 60])
    def test_a_minute_earlier_or_later_each_day_changes_nothing(self, drift):
        answers = [(NOON + day * (DAY + drift), day > 0) for day in range(6)]
        assert days_until_due(memory_after(*answers, now=answers[-1][0])) == 12

    def test_the_whole_history_counts(self):
        answers = [(NOON + week * 7 * DAY, week >= 10) for week in range(16)]
        assert days_until_due(memory_after(*answers, now=answers[-1][0])) == 11

    @pytest.mark.parametrize(("hour", "days"), [(16, 1), (0, 1), (4, 2)])
    def test_a_day_is_the_local_night(self, time_zone, hour, days):
        time_zone("America/Los_Angeles")
        middle = datetime(2025, 1, 9, hour).timestamp()
        memory = memory_after((middle - 60, True), (middle + 60, True), now=middle + 60)
        assert len(set(memory.days)) == days

    def test_a_date_in_the_future_is_no_later_than_the_answers_after_it(self):
        rights = [(NOON + day * DAY, True) for day in range(3)]
        memory = memory_after((NOON + 365 * DAY, False), *rights, now=NOON + 2 * DAY)
        assert (memory.mastered, memory.is_due) == (True, False)


def test_the_costliest_miss_comes_first():
    syllabus = syllabus_for(VEGAS)
    misses = [
        Response(NOON, Topic(*topic), False, cost)
        for topic, cost in [
            (("soft 13", "5"), 0.01),
            (("hard 11", "6"), 0.3),
            (("hard 9", "3"), 0.02),
        ]
    ]
    memories = Memories(syllabus.chapters, misses, NOON)
    chosen = choose_lessons(syllabus.part(None), memories, 10, Random(1))
    assert [it.topic.hand for it in chosen[:3]] == ["hard 11", "hard 9", "soft 13"]


def drill_for(days, answer, seed, table=VEGAS, a_day=20):
    """`answer` gives an action for a question and a time. Returns what is remembered at the end."""
    syllabus, rng, responses = syllabus_for(table), Random(seed), []
    for now in (NOON + day * DAY for day in range(days)):
        memories = Memories(syllabus.chapters, responses, now)
        queue = Queue(chart_questions(syllabus, None, memories, a_day, rng))
        for question in queue:
            cost = question.costs.get(answer(question, now), 0)
            two_cards = len(question.situation.values) == 2
            responses.append(Response(now, question.topic, not cost, cost, None, two_cards))
            if cost:
                queue.bring_back()
    return Memories(syllabus.chapters, responses, now)


def share_mastered(memories):
    return fmean(cell["state"] == "mastered" for cell in cell_fields(memories))


def never_wrong(question, now):
    return question.taught


@pytest.mark.parametrize("seed", range(3))
class TestLearners:
    def test_one_who_is_never_wrong_masters_the_chart_and_is_seldom_asked_the_obvious(self, seed):
        memories = drill_for(14, never_wrong, seed, R)
        asked = Counter({it.chapter.name: len(it.responses) for it in memories})
        assert share_mastered(memories) >= 0.9
        assert asked["hard 8 or less"] <= 0.03 * asked.total()

    def test_the_days_to_go_are_about_right(self, seed):
        days = 2 + days_to_go(drill_for(2, never_wrong, seed))
        assert rules_to_learn(drill_for(days + 1, never_wrong, seed)) == []
        assert rules_to_learn(drill_for(days - 3, never_wrong, seed)) != []

    def test_one_who_misses_soft_doubles_is_shown_that_gap(self, seed):
        def answer(question, now):
            soft_double = question.topic.hand.startswith("soft") and question.taught == "double"
            return "hit" if soft_double else question.taught

        assert sorted(it.name for it in rules_to_learn(drill_for(14, answer, seed))) == [
            *("soft 13 or 14", "soft 15 or 16", "soft 17", "soft 18")
        ]

    def test_one_who_guesses_masters_next_to_nothing(self, seed):
        rng = Random(seed)
        memories = drill_for(14, lambda question, _: rng.choice(question.situation.legal), seed)
        assert share_mastered(memories) < 0.1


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

    def answer(self, question, now):
        recalled = self._rng.random() < self.chance(question.topic, now)
        at, lasts = self._known.get(question.topic, (now, 0))
        lasts = max(lasts * (3 if recalled and now - at >= DAY else 1), 2 * DAY)
        self._known[question.topic] = now, lasts
        return question.taught if recalled else habit(question.situation)


def habit(situation):
    return STRATEGIES["dealer"].plan(situation)[0]


@cache
def habits_cost(topic):
    hands = syllabus_for(VEGAS).lessons[topic].hands
    return sum(chance * cost_of_mistake(it, habit(it)) for chance, it in hands)


def cost_after_two_weeks(seed):
    """In bets for 100 rounds, the day after."""
    drill_for(14, (learner := Learner(seed)).answer, seed)
    topics, then = syllabus_for(VEGAS).lessons, NOON + 14 * DAY
    return 100 * sum((1 - learner.chance(it, then)) * habits_cost(it) for it in topics)


def test_a_forgetful_learner_ends_no_worse_than_under_the_drill_of_0_2_0():
    """That one, which scheduled each cell alone, gave this learner 1.506."""
    print(cost := fmean(map(cost_after_two_weeks, range(5))))
    assert cost <= 1.50


@pytest.mark.parametrize("count", [Count.HILO, Count.HALVES])
def test_a_true_count_is_of_a_shoe_that_could_have_been_dealt(count):
    rng = Random(2)
    for question in (true_question(count, 6, rng) for _ in range(300)):
        seen = 52 * question.discarded
        assert abs(question.running) <= min(seen, 5 * math.sqrt(seen))
        assert question.answer == math.floor(question.running / (6 - question.discarded))


class TestTrend:
    @staticmethod
    def rounds(rng, count, rate):
        return [rng.expovariate(8) if rng.random() < rate else 0 for _ in range(count)]

    @pytest.mark.parametrize(("count", "rate"), [(50, 0.1), (200, 0.02), (200, 0.3), (600, 0.1)])
    def test_chance_alone_seldom_shows_a_change(self, count, rate):
        rng = Random(1)
        found = Counter(
            trend_of(
                [self.rounds(rng, count, rate)],
                [(it % 9, rng.random() < rate) for it in range(count)],
            )
            for _ in range(300)
        )
        assert found[Trend.BETTER] + found[Trend.WORSE] <= 30

    def test_a_real_change_shows_and_a_move_to_another_table_is_none(self):
        poor, good = self.rounds(Random(3), 150, 0.5), self.rounds(Random(4), 150, 0.05)
        assert [
            trend_of(it, []) for it in ([poor + good], [good + poor], [poor, good], [poor[:30]])
        ] == [*(Trend.BETTER, Trend.WORSE, Trend.SAME, Trend.UNKNOWN)]

    def test_a_drill_that_moves_on_to_what_is_hard_is_no_decline(self):
        assert trend_of([], [("easy", 0)] * 100 + [("hard", 1)] * 100) is Trend.SAME


def test_the_edge_goes_by_a_lessons_latest_answers():
    syllabus = syllabus_for(VEGAS)

    def loss(*costs):
        responses = [Response(NOON, Topic("hard 11", "6"), not it, it) for it in (0.3, *costs)]
        return loss_by_lesson(syllabus, Memories(syllabus.chapters, [], NOON), responses).mean

    often = syllabus.lessons[Topic("hard 11", "6")].often
    assert loss(*[0] * 5, *[0.3] * 5) - loss(*[0.3] * 5, *[0] * 5) == pytest.approx(0.3 * often)
