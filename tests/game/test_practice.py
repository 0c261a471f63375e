"""The rules of thumb are true, mastery shows, and the drill's order teaches."""

import math
import re
from datetime import datetime
from random import Random

import pytest
from hypothesis import given, settings

from bj.game.coach.advice import advise
from bj.game.coach.chart import MARKS, blackjack_chart, kindof_chart, mark_of
from bj.game.coach.grading import cost_of_mistake
from bj.game.coach.rules_of_thumb import rule_for, rules_of_thumb, taught
from bj.game.counting import Count
from bj.game.practice.questions import chart_questions, choose_lessons, true_question
from bj.game.practice.syllabus import Memories, Response, syllabus_for
from bj.game.practice.terms import Topic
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
        return [
            column
            for column in line
            if (int(column) - int(found[1])) * (-1, 1)[found[2] == "more"] >= 0
        ]
    spans = [part.split(" to ") for part in re.split(", | or ", text)]
    return [
        column for span in spans for column in line[line.index(span[0]) : line.index(span[-1]) + 1]
    ]


def read_as_written(sentence, rows, columns):
    """Each cell that a sentence speaks of, with what to do there and what if that is barred."""
    hands, plays = sentence.partition(";")[0].split(": ")
    grid, totals = re.fullmatch(r"(hard|soft|pair of|value) (.*)", hands).groups()
    plays = plays.replace("deal more", "hit").replace("stop", "stand")
    *special, usual = (
        re.fullmatch(
            r"(?:always |otherwise )?(\w+)(?: (?:against|with target) ([^(]*\w))?(?: \((\w+) .*)?",
            word,
        )
        for word in re.split(r", (?=[a-z])", plays)
    )
    said = dict.fromkeys(columns, usual) | {
        column: clause for clause in special for column in spelled_out(clause[2], columns)
    }
    for row in spelled_out(totals, rows[grid]):
        for column, clause in said.items():
            barrable = clause[1] in ("double", "surrender")
            yield (grid, row, column), (clause[1], clause[3] or usual[1])[: 1 + barrable]


@settings(max_examples=8)
@given(any_rules)
def test_the_rules_cover_the_chart_once_and_are_true_as_written(table):
    chart = {}
    for grid, rows in blackjack_chart(table).items():
        for row, cells in rows.items():
            name = f"{row.split(',')[0].replace('A', 'ace')}s" if grid == "pairs" else row
            for column, ranking in cells.items():
                chart[grid.replace("pairs", "pair of"), name, column] = MARKS[mark_of(ranking)]
    rows = {
        grid: list(dict.fromkeys(cell[1] for cell in chart if cell[0] == grid))
        for grid, *_ in chart
    }
    sentences = [rule.text for rule in rules_of_thumb(table) if rule.grid != "insurance"]
    said = [cell for sentence in sentences for cell in read_as_written(sentence, rows, COLUMNS)]
    assert (dict(said), len(said)) == (chart, len(chart))


def test_kind_ofs_rules_are_true_as_written():
    chart, targets = kindof_chart(), [str(target) for target in range(17, 23)]
    said = {
        cell: play
        for rule in rules_of_thumb(ANY_TARGET)
        for cell, (play,) in read_as_written(rule.text, {"value": list(chart)}, targets)
    }
    assert all(
        said["value", row, target] == best[0]
        for row in chart
        for target, best in chart[row].items()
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
    assert [
        question for question in questions if advise(question.situation).cost(question.taught)
    ] == []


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
        first_day = [(NOON, True, upcard) for upcard in ("2", "3", "6", "10", "A")]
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
            Response(
                NOON + day // 2 * DAY, Topic("hard 11", upcard), True, 0, None, two_cards=False
            )
            for day, upcard in enumerate(["10", "A", "2"])
        ]
        memory = Memories(syllabus_for(VEGAS).chapters, responses, NOON + DAY)[responses[0].topic]
        assert memory.upcards_to_prove == {"2", "10"}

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
        rights = [
            (NOON + day * DAY, True, upcard) for day in range(3) for upcard in ("2", "10", "A")
        ]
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
    assert [lesson.topic.hand for lesson in chosen[:3]] == ["hard 11", "hard 9", "soft 13"]


@pytest.mark.parametrize("count", [Count.HILO, Count.HALVES])
def test_a_true_count_is_of_a_shoe_that_could_have_been_dealt(count):
    rng = Random(2)
    for question in (true_question(count, 6, rng) for _ in range(300)):
        seen = 52 * question.discarded
        assert abs(question.running) <= min(seen, 5 * math.sqrt(seen))
        assert question.answer == math.floor(question.running / (6 - question.discarded))
