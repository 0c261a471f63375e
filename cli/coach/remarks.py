"""What the coach says at the table. Importing this loads the solver."""

from collections.abc import Sequence

from bj.cli.coach.review import unit_of
from bj.cli.terminal.screen import Style, styled
from bj.cli.terminal.wording import UNITS, cost, share, signed
from bj.game.cards import DECK, Card, points_name
from bj.game.coach.advice import Advice, advise, advise_from_what_is_left, others_seen
from bj.game.coach.chart import STOOD_HIGH, chart_play
from bj.game.coach.grading import Counted, judge
from bj.game.coach.review import Review
from bj.game.coach.rules_of_thumb import rule_behind, taught
from bj.game.counting import Count
from bj.game.hand import situation_name
from bj.game.record import Situation, TableChoice
from bj.game.rules import Rules
from bj.game.terms import Action, Game
from bj.game.words import listed, plural

_COACH = styled("Coach:", Style.CYAN)
_WORDS = {(Game.KINDOF, Action.HIT): "hit (y)", (Game.KINDOF, Action.STAND): "stand (n)"}


def advice_on(situation: Situation) -> list[str]:
    """The best play and its rule, and then the figures."""
    advice = advise(situation)
    best, why = styled(_word(situation, advice.best), Style.BOLD), _by_the_chart(situation)
    return [
        f"{_COACH} best is {best}. {why}".rstrip(),
        *_on_company(situation, advice.best),
        styled(f"In {UNITS[situation.table.game]}s, {_costs(situation, advice)}.", Style.DIM),
    ]


def reason_for_the_best(situation: Situation) -> str:
    """One line on why the best play is best."""
    return _by_the_chart(situation) or "It wins the most, or loses the least, in the long run."


def _by_the_chart(situation: Situation) -> str:
    best = advise(situation).best
    if rule := rule_behind(situation, best):
        return f"The rule is {rule}."
    if (usual := taught(situation)) is not best:
        return f"The chart says {_word(situation, usual)}, which is right too."
    return ""


def counted_advice_on(situation: Situation, system: Count, seen: Sequence[Card]) -> list[str]:
    """The count, and the best play from the cards that are left."""
    decks = situation.table.decks
    counts = f"running count {system.running(seen, system.start(decks)):+zg}"
    if system.is_balanced:
        counts += f", true count {signed(system.after(seen, decks))}"
    left = f"{decks - len(seen) / len(DECK):.1f} decks unseen"
    advice = advise_from_what_is_left(situation, others_seen(situation, seen))
    is_usual = advice.best is advise(situation).best
    best = f"best is {advice.best} too." if is_usual else _explanation(situation, advice)
    label = styled(f"{system.label}:", Style.CYAN)
    return [f"{label} {counts}, with {left}.", f"From the cards left, {best}"]


def remarks_on(
    situation: Situation, action: Action, counted: Counted | None = None, *, with_rule: bool = True
) -> list[str]:
    """What to say if the action was not the best. No counter can do better than an index play."""
    advice, lost, is_mistake = judge(situation, action, counted)
    if not lost or (counted and action is counted.strategy.play(situation, counted.seen)):
        return []
    name, best = situation_name(situation), _word(situation, advice.best)
    costs = f"{_word(situation, action)} costs {cost(lost)} {UNITS[situation.table.game]}s."
    if not is_mistake:
        why = _why_an_exception(situation, advice.best)
        return [f"{_COACH} right on {name}, with a finer point: {why}, so best is {best}; {costs}"]
    lines = [f"{_COACH} a mistake on {name}. Best is {best}; {costs}"]
    if with_rule and (rule := rule_behind(situation, advice.best)):
        lines.append(f"  The rule is {rule}.")
    return lines + _on_company(situation, advice.best) if with_rule else lines


def _explanation(situation: Situation, advice: Advice) -> str:
    """The best action, and what each other one costs."""
    value = f"{advice.values[advice.best]:+.3f} {UNITS[situation.table.game]}s"
    best = _word(situation, advice.best)
    return f"best is {best} ({value}); {_costs(situation, advice)}."


def _costs(situation: Situation, advice: Advice) -> str:
    others = sorted(
        (action for action in advice.values if action is not advice.best), key=advice.cost
    )
    return listed(
        f"{_word(situation, action)} costs {cost(advice.cost(action))}" for action in others
    )


def summing_up(name: str, review: Review, table: TableChoice) -> str:
    if not review.accounts:
        return f"{_COACH} {name} finished no round."
    result, own = review.breakdown(table.game), review.skill
    unit = unit_of(result)
    score = f", and scored {own.score}" if own.decisions else ""
    helped = f", besides {plural(review.assisted, 'assisted round')}" if review.assisted else ""
    parts = (f"{part.lower()} {share(amount, unit)}" for part, amount in result.parts.items())
    return (
        f"{_COACH} {name} got {own.right} of {plural(own.decisions, 'decision')} right"
        f"{helped}{score}. Result {share(result.result, unit)} {unit}s: {', '.join(parts)}."
    )


def _on_company(situation: Situation, best: Action) -> list[str]:
    if not _company_decides(situation, best):
        return []
    alone = advise(situation.in_company(0, ())).best
    return [f"  Alone you would {alone}, but {_what_the_dealer_faces(situation)}."]


def _company_decides(situation: Situation, best: Action) -> bool:
    return best is advise(situation).best and best is not advise(situation.in_company(0, ())).best


def _what_the_dealer_faces(situation: Situation) -> str:
    if situation.waiting and situation.rival < STOOD_HIGH:
        return "this dealer must also beat whoever plays after you, and may bust trying"
    return f"this dealer must also beat a hand that stood on {situation.rival}, and may bust trying"


def _why_an_exception(situation: Situation, best: Action) -> str:
    if _company_decides(situation, best):
        return _what_the_dealer_faces(situation)
    if situation.waiting and best is chart_play(situation.in_company(0, ())):
        return "these other hands are too weak to make the dealer draw far"
    if isinstance(rules := situation.table, Rules) and rules.charlie and len(situation.values) > 2:
        return f"you hold {len(situation.values)} of the {rules.charlie} cards that win outright"
    cards = ", ".join(map(points_name, reversed(situation.values)))
    return f"the cards that are out, with your own ({cards}), change what is left to draw"


def _word(situation: Situation, action: Action) -> str:
    if action is Action.DECLINE and situation.unchecked:
        return "play on"
    return _WORDS.get((situation.table.game, action), action)
