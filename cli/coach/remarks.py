"""What the coach says at the table. Importing this loads the solver."""

from collections.abc import Mapping, Sequence

from bj.cli.coach.review import why_an_exception
from bj.cli.terminal.screen import Style, is_interactive, say, styled
from bj.cli.terminal.wording import UNITS, cost, share
from bj.game.coach.advice import Advice, advise
from bj.game.coach.review import Review
from bj.game.coach.rules_of_thumb import rule_behind, taught
from bj.game.hand_names import situation_name
from bj.game.record import RoundRecord, Situation, Table
from bj.game.terms import Action, Dealt, Game
from bj.game.words import listed, plural

APPROXIMATE = "This is approximate: hands still to play change how far this dealer draws."

_WORDS = {(Game.KINDOF, Action.HIT): "hit (y)", (Game.KINDOF, Action.STAND): "stand (n)"}


def give_advice(situation: Situation) -> None:
    _coach_says(explanation(situation))


def remark_on(situation: Situation, action: Action) -> None:
    """Speak up if the action was not the best."""
    advice = advise(situation)
    if not (lost := advice.cost(action)):
        return
    name, best = situation_name(situation), _word(situation, advice.best)
    costs = f"{_word(situation, action)} costs {cost(lost)} {_unit(situation)}s.{_caveat(advice)}"
    rule = rule_behind(situation, advice.best)
    if action is taught(situation):
        why = why_an_exception(situation)
        _coach_says(
            f"an exception to the chart on {name}. The chart says {_word(situation, action)}, "
            f"but {why}, so best is {best}; {costs}"
        )
    else:
        _coach_says(f"a mistake on {name}. Best is {best}; {costs}")
        if rule:
            say(f"  The rule is {rule}.")


def explanation(situation: Situation, advice: Advice | None = None) -> str:
    """The best action, and what each other one costs."""
    advice = advice or advise(situation)
    others = sorted(
        (action for action in advice.values if action is not advice.best), key=advice.cost
    )
    costs = listed(f"{_word(situation, it)} costs {cost(advice.cost(it))}" for it in others)
    value = f"{advice.values[advice.best]:+.3f} {_unit(situation)}s"
    return f"best is {_word(situation, advice.best)} ({value}); {costs}.{_caveat(advice)}"


def sum_up(
    players: Sequence[str], rounds: Mapping[str, tuple[RoundRecord, dict[int, str]]], dealt: Dealt
) -> None:
    """A line for each player. `rounds` are by id, each with the names in its seats."""
    say()
    unit = _unit_at([record.script.table for record, _ in rounds.values()][-1]) if rounds else ""
    for name in players:
        review = Review()
        for round_id, (record, names) in rounds.items():
            for seat in record.script.seats:
                if names.get(seat.number) == name:
                    review.add(record.script, seat.number, round_id, dealt)
        if not review.accounts:
            _coach_says(f"{name} finished no round.")
        for it in review.accounts.values():
            _coach_says(
                f"{name} got {it.right} of {plural(it.decisions, 'decision')} right. "
                f"Result {share(it.result)} {unit}s: expected {share(it.expected)}, "
                f"mistakes {share(-it.mistakes)}, luck {share(it.luck)}."
            )


def _coach_says(text: str) -> None:
    say(f"{styled('Coach:', Style.CYAN)} {text}")


def _word(situation: Situation, action: Action) -> str:
    if action is Action.DECLINE and situation.unchecked:
        return "play on"
    return _WORDS.get((situation.table.game, action), action)


def _unit(situation: Situation) -> str:
    return _unit_at(situation.table)


def _unit_at(table: Table) -> str:
    """A person at a table without bets scores points, as in Kind Of."""
    return "point" if is_interactive() and not table.bets else UNITS[table.game]


def _caveat(advice: Advice) -> str:
    return f"\n  {APPROXIMATE}" if advice.approximate else ""
