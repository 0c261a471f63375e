"""The names of what can be practised. Apart, so that naming one loads no solver."""

from enum import StrEnum
from typing import NamedTuple


class Skill(StrEnum):
    CHART = "chart"
    RUNNING = "running"
    TRUE = "true"
    INDICES = "indices"


class Part(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    SURRENDER = "surrender"


class Topic(NamedTuple):
    """A cell of a chart, like `hard 16` and `10`. In Kind Of, a value and a target."""

    hand: str
    upcard: str

    @property
    def name(self) -> str:
        return self.hand if self.hand == "insurance" else f"{self.hand} vs {self.upcard}"


class Answer(NamedTuple):
    """One answer, as it is stored. The time is in seconds, and `cost` in bets or points."""

    answered_at: int
    skill: Skill
    topic: Topic
    cards: str
    answer: str
    best: str
    correct: bool
    cost: float = 0.0
    seconds: float = 0.0  # that it took


class Loss(NamedTuple):
    """What a player's mistakes cost, in bets or points a round: `mean`, give or take `doubt`."""

    mean: float
    doubt: float


NO_LOSS = Loss(0, 0)
