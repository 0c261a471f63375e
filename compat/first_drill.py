"""The drill as first released, which recorded nothing. It stays for the programs that use it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from random import Random

from bj.cli.coach.hand_drills import ask_hand
from bj.cli.coach.remarks import explanation
from bj.cli.terminal.screen import CardFaces, Style, say, styled
from bj.game.coach.advice import advise
from bj.game.coach.chart import Weighted, kindof_situations, opening_situations
from bj.game.hand import count
from bj.game.hand_names import situation_name
from bj.game.kindof import TARGETS
from bj.game.practice.schedule import MOST_RETURNS
from bj.game.record import Situation, Target
from bj.game.rules import DEALER_STANDS, Rules
from bj.game.terms import Action

_NEVER_BUST = 11  # the highest hard total that no card can bust
_COMES_BACK_AFTER = 3  # other questions, so that the answer is recalled and not just repeated


def commonly_misplayed(rules: Rules | None) -> list[Situation]:
    """Where a beginner's two habits lose most, by chance times cost. No rules means Kind Of.

    The habits are to copy the dealer, and never to risk a bust. They take turns in the list.
    """
    if rules is None:
        hands = [hand for target in TARGETS for hand in kindof_situations(target)]
    else:
        hands = list(opening_situations(rules))
    costliest = [_costliest(hands, hits_up_to) for hits_up_to in (DEALER_STANDS - 1, _NEVER_BUST)]
    in_turn = sorted(
        ((place, situation) for found in costliest for place, situation in enumerate(found)),
        key=lambda entry: entry[0],
    )
    return distinct(situation for _, situation in in_turn)


def distinct(situations: Iterable[Situation]) -> list[Situation]:
    """The first of each name at each table, with nobody left to play after it."""
    first: dict[object, Situation] = {}
    for situation in situations:
        name = situation_name(situation)
        first.setdefault((situation.table, name), situation._replace(hands_waiting=False))
    return list(first.values())


def _costliest(hands: list[Weighted], hits_up_to: int) -> list[Situation]:
    lost: dict[str, float] = defaultdict(float)
    likeliest: dict[str, Situation] = {}
    for chance, situation in sorted(hands, key=lambda hand: hand[0]):
        total, soft = count(situation.values)
        if isinstance(situation.table, Target):
            total, soft = sum(situation.values), False
        hits = total < DEALER_STANDS if soft else total <= hits_up_to
        if cost := advise(situation).cost(Action.HIT if hits else Action.STAND):
            name = situation_name(situation)
            lost[name] += chance * cost
            likeliest[name] = situation
    return [likeliest[name] for name in sorted(lost, key=lost.__getitem__, reverse=True)]


class Drill:
    """A queue of situations. A missed one comes back, at most twice."""

    def __init__(self, situations: Iterable[Situation]) -> None:
        self.waiting = deque(situations)
        self.asked: set[Situation] = set()
        self.missed: set[Situation] = set()
        self._misses: Counter[Situation] = Counter()

    def answer(self, action: Action) -> bool:
        """Answer the first waiting situation. Returns whether that was right."""
        situation = self.waiting.popleft()
        self.asked.add(situation)
        if not advise(situation).cost(action):
            return True
        self.missed.add(situation)
        self._misses[situation] += 1
        if self._misses[situation] <= MOST_RETURNS:
            self.waiting.insert(_COMES_BACK_AFTER, situation)
        return False


def ask_next(drill: Drill, rng: Random, faces: CardFaces) -> None:
    situation = drill.waiting[0]
    say()
    action, _ = ask_hand(situation, rng, faces, lambda: explanation(situation))
    if drill.answer(action):
        say(f"{styled('Right:', Style.GREEN)} {explanation(situation)}")
    else:
        say(f"{styled('Missed:', Style.RED)} {explanation(situation)} It will come back.")
