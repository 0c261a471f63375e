"""What a player's own mistakes cost them in a round, and how sure that is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from bj.game.coach.review import ORDINARY_Z
from bj.game.practice.memory import Memories, Response
from bj.game.practice.syllabus import Syllabus
from bj.game.practice.terms import Topic

_DOUBT = 0.3  # bets of a beginner's mistakes, assumed at first so that luck proves little
_RECENT = 5  # decisions of one lesson, which say how it is played now
_A_MISTAKE = 0.1  # bets; one more of about this size could always have been in the record


class Loss(NamedTuple):
    """In bets or points a round: `mean`, give or take `doubt`."""

    mean: float
    doubt: float


def loss_at_the_table(costs: Sequence[float]) -> Loss:
    """From what each round's mistakes cost, as a review adds them up."""
    return Loss(
        fmean(costs),
        ORDINARY_Z * sqrt(pvariance(costs) / len(costs) + (_A_MISTAKE / len(costs)) ** 2),
    )


def loss_by_lesson(
    syllabus: Syllabus, memories: Memories, decisions: Iterable[Response]
) -> Loss | None:
    """From all their decisions, oldest first, each lesson costing what its latest ones did.

    One that they have never met costs nothing if its rule is mastered, and otherwise a beginner's
    share, scaled by how they did on the others the first time.
    """
    met: dict[Topic, list[float]] = defaultdict(list)
    for decision in decisions:
        if decision.topic in syllabus.lessons:
            met[decision.topic].append(decision.cost)
    if not met:
        return None
    as_beginner = sum(syllabus.lessons[topic].beginners_cost for topic in met)
    doubt = _DOUBT * (1 - len(met) / len(syllabus.lessons))
    rawness = min((sum(costs[0] for costs in met.values()) + doubt) / (as_beginner + doubt), 2)
    seen = guessed = variance = 0.0
    for topic, lesson in syllabus.lessons.items():
        if recent := met.get(topic, [])[-_RECENT:]:
            seen += lesson.often * fmean(recent)
            # As if one more decision were in doubt, since so few can't show their own spread.
            squares = sum(it**2 for it in recent) + rawness * lesson.beginners_cost**2
            variance += lesson.often**2 * squares / len(recent) ** 2
        elif not memories[topic].mastered:
            guessed += lesson.often * rawness * lesson.beginners_cost
    return Loss(seen + guessed, ORDINARY_Z * sqrt(variance) + guessed)
