"""The end of a challenge, on one screen: the score, what cost most, and the lines to paste."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from bj.cli.report.challenge import left_unfinished, print_results, standings_in_words, title
from bj.cli.report.tables import ListFormat
from bj.cli.terminal.screen import (
    Style,
    door_or_shell,
    printable,
    say,
    say_verbatim,
    screen,
    styled,
)
from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.challenge.scores import Scorecard, Scorecards, finished_by, results, streak
from bj.game.challenge.token import Token
from bj.game.coach.grades import FINE, Mistake, points_lost
from bj.game.words import plural

_MOST_MISTAKES = 2
_MOST_PLACES = 3
_SMALL = FINE // 20  # a mistake that costs less gets the middle mark
_MARKS = {False: "🟩🟡❌", True: "O_X"}  # by whether they are in letters
_MARKS_A_LINE = 10
_HARMLESS = " -_.,:="  # to any shell, after the first word of a line


def print_ending(tokens: Sequence[Token], cards: Scorecards) -> None:
    """For one player, or for several who played in turn, who end on one table of places."""
    rivals = cards[tokens[0].challenge]
    own = {card.player: card for card in rivals}
    say()
    if tokens[1:]:
        for token in tokens:
            _print_briefly(own[token.name])
    else:
        _print_in_full(own[tokens[0].name], tokens[0].challenge, cards)
    say()
    say(f"When friends send theirs, paste them {door_or_shell('here', 'into `bj`')}.")
    say("Paste this to friends:")
    say()
    for token in tokens:
        first, *marks, last = share_lines(token, own[token.name])
        say_verbatim("\n".join([first, *([] if tokens[1:] else marks), last]))
    if tokens[1:]:
        say()
        print_results(results(rivals), ListFormat.TABLE)


def _print_in_full(card: Scorecard, challenge: Challenge, cards: Scorecards) -> None:
    say(styled(f"{card.player} {standings_in_words(cards[challenge])[card.player]}.", Style.BOLD))
    _print_leaders(cards[challenge])
    if challenge.day:
        _print_streak(cards, card.player)
    if costliest := _costliest(card):
        say()
        say("Costliest mistakes:")
    for line, rule in costliest[:_MOST_MISTAKES]:
        say(f"- {line}")
        say(f"  The rule is {rule}." if rule else "  These very cards overrule the chart.")


def _print_briefly(card: Scorecard) -> None:
    costliest = _costliest(card)
    say(f"{card.player}: {costliest[0][0] if costliest else 'no mistakes.'}")


def share_lines(token: Token, card: Scorecard) -> list[str]:
    """Pasted into a shell by mistake, they add the result and start nothing else."""
    marks = "".join(
        _MARKS[screen().in_letters][bool(it.mistakes) + (it.cost >= _SMALL)] for it in card.rounds
    )
    (row,) = results([card])
    return [
        _harmless(f"Blackjack {title(token.challenge)}: {token.name} scored {row['score']}"),
        *(marks[start : start + _MARKS_A_LINE] for start in range(0, ROUNDS, _MARKS_A_LINE)),
        f"bj challenge add {token}",
    ]


def _harmless(text: str) -> str:
    """Letters, digits and pictures stay, and whatever a shell would act on goes."""
    kept = ("L", "M", "N", "So")
    return "".join(
        it for it in printable(text) if it in _HARMLESS or unicodedata.category(it).startswith(kept)
    )


def _print_leaders(cards: Sequence[Scorecard]) -> None:
    placed = [
        f"{it['place']}. {it['player']} {it['score']}" for it in results(cards) if it["place"]
    ]
    if placed[1:]:
        more = [f"and {len(placed) - _MOST_PLACES} more"] if placed[_MOST_PLACES:] else []
        say("   ".join([*placed[:_MOST_PLACES], *more]))


def _print_streak(cards: Scorecards, name: str) -> None:
    if days := streak(finished_by(cards, name), date.today()):
        say(f"Streak: {plural(days, 'day')}.")
    yesterdays = Challenge.daily(date.today() - timedelta(1))
    if any(it.player == name and not it.finished for it in cards.get(yesterdays, ())):
        say(left_unfinished(name, yesterdays))


def _costliest(card: Scorecard) -> list[tuple[str, str]]:
    """Each mistake in words, with its rule. One that was made several times is told once."""
    made: dict[str, list[tuple[int, Mistake]]] = defaultdict(list)
    for number, round_ in enumerate(card.rounds, 1):
        for it in round_.mistakes:
            made[it.name].append((number, it))
    costs = Counter({name: sum(it.cost for _, it in times) for name, times in made.items()})
    told = []
    for name, cost in costs.most_common():
        (number, it), *again = made[name]
        price = f"Made {1 + len(again)} times, it cost" if again else "It cost"
        points = max(float(points_lost(cost, ROUNDS)), 0.1)
        told.append((f"Round {number}, {name}. {price} {points:.1f} points.", it.rule))
    return told
