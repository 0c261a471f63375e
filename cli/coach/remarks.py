"""What the coach says at the table. Importing this loads the solver."""

from collections.abc import Mapping, Sequence

from bj.cli.terminal.screen import Style, say, styled
from bj.cli.terminal.wording import UNITS, cost, share
from bj.game.coach.advice import Advice, advise, situation_name
from bj.game.coach.review import Review
from bj.game.record import RoundRecord, Situation, Target
from bj.game.terms import Action, Dealt, Game
from bj.game.words import listed, plural

APPROXIMATE = "This is approximate: hands still to play change how far this dealer draws."

_WORDS = {(Game.KINDOF, Action.HIT): "hit (y)", (Game.KINDOF, Action.STAND): "stand (n)"}


def give_advice(situation: Situation) -> None:
    _coach_says(explanation(situation))


def remark_on(situation: Situation, action: Action) -> None:
    """Speak up if the action was a mistake."""
    advice = advise(situation)
    if lost := advice.cost(action):
        _coach_says(
            f"a mistake on {situation_name(situation)}. Best is {_word(situation, advice.best)}; "
            f"{_word(situation, action)} costs {cost(lost)} {_unit(situation)}s.{_caveat(advice)}"
        )


def explanation(situation: Situation) -> str:
    """The best action, and what each other one costs."""
    advice = advise(situation)
    others = sorted(
        (action for action in advice.values if action is not advice.best), key=advice.cost
    )
    costs = listed(f"{_word(situation, it)} costs {cost(advice.cost(it))}" for it in others)
    value = f"{advice.values[advice.best]:+.3f} {_unit(situation)}s"
    return f"best is {_word(situation, advice.best)} ({value}); {costs}.{_caveat(advice)}"


def sum_up(
    rounds: Sequence[tuple[str, RoundRecord]], names: Mapping[int, str], dealt: Dealt
) -> None:
    """A line for each player on the sitting's `rounds`, which come with their ids."""
    say()
    for seat, name in names.items():
        review = Review()
        for round_id, record in rounds:
            if any(sat.number == seat for sat in record.script.seats):
                review.add(record.script, seat, round_id, dealt)
        if not review.accounts:
            _coach_says(f"{name} finished no round.")
        for game, it in review.accounts.items():
            _coach_says(
                f"{name} got {it.right} of {plural(it.decisions, 'decision')} right. "
                f"Result {share(it.result)} {UNITS[game]}s: expected {share(it.expected)}, "
                f"mistakes {share(-it.mistakes)}, luck {share(it.luck)}."
            )


def _coach_says(text: str) -> None:
    say(f"{styled('Coach:', Style.CYAN)} {text}")


def _word(situation: Situation, action: Action) -> str:
    return _WORDS.get((situation.table.game, action), action)


def _unit(situation: Situation) -> str:
    return UNITS[Game.KINDOF if isinstance(situation.table, Target) else Game.BLACKJACK]


def _caveat(advice: Advice) -> str:
    return f"\n  {APPROXIMATE}" if advice.approximate else ""
