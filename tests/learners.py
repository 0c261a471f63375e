"""Simulated learners whose truth is known, drilled in memory."""

import math
from datetime import datetime
from functools import cache
from random import Random

from bj.game.coach.advice import advise
from bj.game.coach.rules_of_thumb import taught
from bj.game.coach.strategies import STRATEGIES
from bj.game.practice.questions import Queue, chart_questions
from bj.game.practice.syllabus import Memories, Response, syllabus_for
from bj.game.practice.terms import Topic

DAY = 86_400
NOON = datetime(2025, 3, 1, 12).timestamp()
DAYS = 14


class Learner:
    """Is never wrong. The others differ in `chances`: of each action, for a hand on a day."""

    def __init__(self, table, seed):
        self.syllabus, self.rng, self.responses, self.day = syllabus_for(table), Random(seed), [], 0

    def chances(self, topic, situation):
        return {taught_play(situation): 1}

    def answer(self, question):
        chances = self.chances(question.topic, question.situation)
        return self.rng.choices(list(chances), list(chances.values()))[0]

    @property
    def memories(self):
        """As of the end of the last day's drill."""
        return Memories(self.syllabus.chapters, self.responses, NOON + (self.day - 1) * DAY)

    def drill(self, days=DAYS, a_day=20):
        for _ in range(days):
            self.day += 1
            queue = Queue(chart_questions(self.syllabus, None, self.memories, a_day, self.rng))
            for question in queue:
                cost = question.costs.get(answer := self.answer(question), 0)
                two_cards, now = len(question.situation.values) == 2, NOON + (self.day - 1) * DAY
                self.responses.append(
                    Response(now, question.topic, not cost, cost, None, two_cards, answer)
                )
                if cost:
                    queue.bring_back()
        return self

    def true_loss(self):
        """What their play costs in a round, as they stand now."""
        return sum(
            often * chance * advise(situation).cost(action)
            for topic, lesson in self.syllabus.lessons.items()
            for often, situation in lesson.hands
            for action, chance in self.chances(topic, situation).items()
        )


taught_play = cache(taught)


def wrong_at(errors):
    """`errors` has an action for each of a few cells."""

    class Fixed(Learner):
        def chances(self, topic, situation):
            action = errors.get(topic)
            return {action if action in situation.legal else taught_play(situation): 1}

    return Fixed


def slipping(first, last=None):
    """It picks a wrong action at random, at a rate that goes from `first` to `last` in ten days."""

    class Slipping(Learner):
        def chances(self, topic, situation):
            rate = first + ((first if last is None else last) - first) * min(self.day / 10, 1)
            wrong = dict.fromkeys(situation.legal, rate / (len(situation.legal) - 1))
            return wrong | {taught_play(situation): 1 - rate}

    return Slipping


class Forgetful(Learner):
    """Forgets each lesson exponentially, and then copies the dealer. This is not FSRS's model.

    Seeing the answer makes it last two days. Recalling it after a day or more makes it last three
    times as long as before.
    """

    def __init__(self, table, seed):
        super().__init__(table, seed)
        self._known = {}

    def chances(self, topic, situation):
        day, lasts = self._known.get(topic, (0, 0))
        recall = math.exp((day - self.day) / lasts) if lasts else 0
        habit, right = STRATEGIES["dealer"].plan(situation)[0], taught_play(situation)
        return {habit: 1 - recall, right: recall} if habit is not right else {right: 1}

    def answer(self, question):
        action = super().answer(question)
        day, lasts = self._known.get(question.topic, (self.day, 0))
        recalled = action is question.taught and day < self.day
        self._known[question.topic] = self.day, max(lasts * (3 if recalled else 1), 2)
        return action

    def true_loss(self):
        """The day after."""
        self.day += 1
        loss = super().true_loss()
        self.day -= 1
        return loss


A_FEW_CELLS = {
    Topic("hard 12", "4"): "hit",
    Topic("hard 16", "7"): "stand",
    Topic("soft 18", "9"): "stand",
    Topic("hard 9", "7"): "double",
    Topic("pair of 10s", "6"): "split",
}
KINDS = {
    "never wrong": Learner,
    "fixed errors": wrong_at(A_FEW_CELLS),
    "slips 2%": slipping(0.02),
    "slips 5%": slipping(0.05),
    "slips 10%": slipping(0.1),
    "forgetful": Forgetful,
    "getting better": slipping(0.25, 0.02),
    "getting worse": slipping(0.0, 0.2),
}
