"""A round of the daily, marked as soon as it ends. Importing this loads the solver."""

from bj.cli.report.ending import as_points, mark_for
from bj.cli.report.tips import hand_and_upcard, tip
from bj.cli.terminal.screen import Screen, Style, styled
from bj.game.challenge.deals import Challenge
from bj.game.coach.advice import advise, prospects
from bj.game.coach.grades import FINE
from bj.game.coach.grading import Choice, Replayed
from bj.game.coach.rules_of_thumb import rules_of_thumb
from bj.game.record import Script

_PRAISE = (
    "Good call: {} is easy to get wrong.",
    "Nicely done: {} is a tricky one.",
    "Well spotted: {} takes some knowing.",
)


def say_mark(to: Screen, challenge: Challenge, number: int, script: Script) -> bool:
    """Mark round `number`, and return whether it was right.

    In a daily the chart's play is always the exact best, so whatever costs anything is a miss.
    """

    def cost(choice: Choice) -> int:
        return round(advise(choice.situation).cost(choice.played) * FINE)

    choices = Replayed.of(script).choices
    worst, lost = max(choices, key=cost), sum(map(cost, choices))
    if lost:
        words = tip(worst.situation, worst.played, advise(worst.situation).best)
        words = styled(f"{words} (-{as_points(lost, challenge.rounds)}).", Style.YELLOW)
    elif challenge.deals[number - 1].is_hard:
        praise = _PRAISE[number % len(_PRAISE)].format(hand_and_upcard(choices[0].situation))
        words = styled(praise, Style.GREEN)
    else:
        words = styled("Right.", Style.GREEN)
    to.say(f"{mark_for(lost)} {words}")
    return not lost


def solve_ahead(challenge: Challenge) -> None:
    """Work out what the marks and the ending will need, while the player thinks."""
    for number in range(1, challenge.rounds + 1):
        advise(challenge.deal(number).situation())
    prospects(challenge.rules)
    rules_of_thumb(challenge.rules)
