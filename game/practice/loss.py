"""What a player's own mistakes cost them in a round, and how sure that is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from math import hypot, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from bj.game.coach.advice import advise
from bj.game.coach.review import ORDINARY_Z
from bj.game.practice.memory import Response, unprompted
from bj.game.practice.progress import rise_at_the_end, steady_stretch
from bj.game.practice.syllabus import Lesson, Syllabus
from bj.game.practice.terms import Loss, Topic
from bj.game.terms import Action

ENOUGH_DECISIONS = 50  # with fewer, the doubt dwarfs any table's edge

_RECENT = 600  # decisions
_A_BLUNDER = 1.0  # bets; one more could always have been in the record
# Kinds of error, with what one typically costs: a beginner's two habits, and any other slip.
_KINDS = {Action.HIT: 0.15, Action.STAND: 0.15, None: 0.6}
_CLEARLY_WORSE = 3  # deviations
# These four were set by simulated learners, as docs/learning.md shows.
_SURE = 2.3  # deviations, since a few costly errors are far from normal
_UNLIKE = 0.35  # of an estimate, since the hands that were asked are not quite like the rest
_CARRIES_ON, _MAY_CARRY_ON = 0.3, 1.5  # times the change that shows lately


def loss_at_the_table(costs: Sequence[float]) -> Loss:
    """From what each round's mistakes cost, oldest first."""
    lately = costs[-steady_stretch(costs) :]
    mean, rounds = fmean(lately), len(lately)
    doubt = ORDINARY_Z * sqrt(pvariance(lately, mean) / rounds + (_A_BLUNDER / rounds) ** 2)
    return Loss(mean, hypot(doubt, mean - fmean(costs)))


class _Known(Enum):
    """How a hand has gone for them so far."""

    NEW = auto()
    SHAKY = auto()
    SOUND = auto()

    @classmethod
    def after(cls, tries: Sequence[Response]) -> "_Known":
        if not tries:
            return cls.NEW
        return cls.SOUND if all(it.correct for it in tries[-2:]) else cls.SHAKY


class _Try(NamedTuple):
    """A decision, as it bears on one kind of error."""

    cost: float
    at_stake: float
    known: _Known


def loss_by_lesson(syllabus: Syllabus, decisions: Iterable[Response]) -> Loss | None:
    """From their decisions, oldest first, which are too few to speak for each hand.

    A hand that they keep missing costs what it does. On the rest they throw away the same share of
    what is at stake as they have lately, with each kind of error counted apart.
    """
    lessons, tries = syllabus.lessons, []
    by_topic: dict[Topic, list[Response]] = defaultdict(list)
    for it in unprompted(it for it in decisions if it.topic in lessons):
        tries.append((it, _Known.after(by_topic[it.topic])))
        by_topic[it.topic].append(it)
    if not tries:
        return None
    stuck = {topic: own[-1].cost for topic, own in by_topic.items() if _keeps_missing(own)}
    at_stake = {topic: _at_stake(it) for topic, it in lessons.items() if topic not in stuck}
    tries = [(it, known) for it, known in tries[-_RECENT:] if it.topic not in stuck]

    parts = [Loss(sum(lessons[topic].often * cost for topic, cost in stuck.items()), 0)]
    for kind, typical in _KINDS.items():
        of_its_kind = [
            _Try(it.cost * (_kind(lessons[it.topic], it.answer) == kind), stake, known)
            for it, known in tries
            if (stake := at_stake[it.topic][kind])
        ]
        in_a_round = dict.fromkeys(_Known, 0.0)
        for topic, costs in at_stake.items():
            in_a_round[_Known.after(by_topic[topic])] += lessons[topic].often * costs[kind]
        parts += _losses(of_its_kind, in_a_round, typical)
    mean = sum(part.mean for part in parts)
    return Loss(mean, hypot(*(part.doubt for part in parts), _UNLIKE * mean))


def _losses(tries: list[_Try], in_a_round: dict[_Known, float], typical: float) -> list[Loss]:
    """New, shaky and sound hands count apart only if the sound ones clearly go better."""
    apart = {known: [it for it in tries if it.known is known] for known in _Known}
    others = apart[_Known.NEW] + apart[_Known.SHAKY]
    errors = [bool(it.cost) for it in apart[_Known.SOUND] + others]
    if rise_at_the_end(errors, len(others)) > _CLEARLY_WORSE:
        return [_loss(apart[known], in_a_round[known], typical) for known in _Known]
    return [_loss(tries, sum(in_a_round.values()), typical)]


def _loss(tries: list[_Try], in_a_round: float, typical: float) -> Loss:
    """One more `typical` error is taken to be in doubt, since a few can't show their own spread."""

    def weighed(weights: Sequence[float]) -> Loss:
        each = list(zip(weights, tries, strict=True))
        scale = in_a_round / (sum(weight * it.at_stake for weight, it in each) + 2 * typical)
        costs = [weight * it.cost for weight, it in each]
        return Loss(scale * (sum(costs) + typical / 2), _SURE * scale * hypot(*costs, typical))

    # The latest weighs three times the average, and the oldest nothing.
    lately = weighed([3 * ((place + 0.5) / len(tries)) ** 2 for place in range(len(tries))])
    change = lately.mean - weighed([1] * len(tries)).mean
    mean = lately.mean + _CARRIES_ON * max(change, 0)  # a decline may go on; no old error helps
    return Loss(mean, hypot(lately.doubt, max(_MAY_CARRY_ON * change, -mean)))


def _keeps_missing(tries: Sequence[Response]) -> bool:
    """The same wrong answer, the last two times."""
    last = tries[-2:]
    return (
        len(last) == 2 and not any(it.correct for it in last) and last[0].answer == last[1].answer
    )


def _kind(lesson: Lesson, answer: str) -> Action | None:
    return Action(answer) if answer in lesson.habits else None


def _at_stake(lesson: Lesson) -> dict[Action | None, float]:
    """What a wrong answer costs on average, shared out among the kinds of error."""
    costs = dict.fromkeys(_KINDS, 0.0)
    for chance, situation in lesson.hands:
        advice, share = advise(situation), chance / lesson.often / (len(situation.legal) - 1)
        for action in situation.legal:
            costs[_kind(lesson, action)] += share * advice.cost(action)
    return costs
