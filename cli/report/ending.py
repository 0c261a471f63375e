"""The end of a challenge, on one screen: the score, the week, and the lines to send."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from bj.cli.report.challenge import print_results, standings_in_words, title
from bj.cli.report.tables import ListFormat
from bj.cli.report.tips import tip
from bj.cli.report.week import champion_in_words, left_to_play_for, print_places, time_left
from bj.cli.terminal.screen import Style, door_or_shell, say, say_verbatim, screen, styled
from bj.cli.terminal.wording import harmless
from bj.db.queries.selection import tonight
from bj.game.challenge.daily import DAILY_ROUNDS
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Scorecard, Scorecards, finished_by, results, streak
from bj.game.challenge.token import Token
from bj.game.challenge.week import Week, closing_of
from bj.game.coach.grades import FINE, Mistake, points_lost
from bj.game.words import capitalised, listed, plural, some_of

_MOST_MISTAKES = 2
_MOST_RIVALS = 3
_SMALL = FINE // 20  # a mistake that costs less gets the middle mark
_MARKS = {False: "🟩🟡❌", True: "O_X"}  # by whether they are in letters
_MARKS_A_LINE = 10


def mark_for(cost: int) -> str:
    """The mark of a round whose mistakes cost so many `FINE` parts."""
    return _MARKS[screen().in_letters][bool(cost) + (cost >= _SMALL)]


def as_points(cost: int, rounds: int) -> str:
    return f"{max(float(points_lost(cost, rounds)), 0.1):.1f}"


def print_ending(tokens: Sequence[Token], cards: Scorecards, *, were_marked: bool) -> None:
    """Sum up for one player, or for several in turn. Mistakes that `were_marked` are not retold."""
    challenge, names = tokens[0].challenge, [token.name for token in tokens]
    own = {card.player: card for card in cards[challenge]}
    say()
    if names[1:]:
        for name in names:
            _print_mistakes(
                challenge, own[name], f"{name}: ", DAILY_ROUNDS if challenge.deals else 1
            )
        say()
        print_results(results(cards[challenge]), ListFormat.TABLE)
    else:
        _print_place(names[0], challenge, cards)
        if not were_marked:
            _print_mistakes(challenge, own[names[0]], "", _MOST_MISTAKES)
    if challenge.day and all(own[name].began >= closing_of(challenge.day) for name in names):
        say("Its week had closed, so it counts for a streak, and for no points.")
    elif challenge.day:
        _print_the_week(cards, challenge.day, names)
    where = door_or_shell("here", "into `bj`")
    say(f"\nFriends' results go {where}. Paste this to friends:\n")
    for token in tokens:
        say_verbatim(share_lines(token, own[token.name]))


def share_lines(token: Token, card: Scorecard) -> str:
    """The lines to send. Pasted into a shell by mistake, they add the result and nothing else."""
    marks = "".join(mark_for(round_.cost) for round_ in card.rounds)
    rows = (marks[start : start + _MARKS_A_LINE] for start in range(0, len(marks), _MARKS_A_LINE))
    name = title(token.challenge)
    name = name if harmless(name) == name else "challenge"  # a part of it would name other cards
    first = harmless(f"Blackjack {name}: {token.name} scored {card.score}")
    return "\n".join([first, *rows, f"bj challenge add {token}"])


def _print_place(name: str, challenge: Challenge, cards: Scorecards) -> None:
    days = streak(finished_by(cards, name), tonight()) if challenge.day else 0
    place = styled(f"{name} {standings_in_words(cards[challenge])[name]}.", Style.BOLD)
    say(f"{place} Streak: {plural(days, 'day')}." if days else place)
    others = [row for row in results(cards[challenge]) if row["place"] and row["player"] != name]
    if others:
        scores = (f"{row['player']} {row['score']}" for row in others)
        say(f"The others: {listed(some_of(scores, _MOST_RIVALS))}.")


def _print_the_week(cards: Scorecards, day: date, names: list[str]) -> None:
    week = Week.of(cards, day, time.time())
    is_their_first = all(len(week.scores.get(name, ())) <= 1 for name in names)
    champion = champion_in_words(Week.of(cards, day - timedelta(7), week.now))
    if champion and is_their_first and week.days_to_come >= 0:
        say(champion)
    print_places(week, names)
    say(time_left(week) if names[1:] else left_to_play_for(week, names[0]))


def _print_mistakes(challenge: Challenge, card: Scorecard, opening: str, most: int) -> None:
    """Tell the costliest. One that was made several times is told once, and so is a rule."""
    made: dict[str, list[tuple[int, Mistake]]] = defaultdict(list)
    costs: Counter[str] = Counter()
    for number, round_ in enumerate(card.rounds, 1):
        for mistake in round_.mistakes:
            made[mistake.name].append((number, mistake))
            costs[mistake.name] += mistake.cost
    if not costs:
        say(f"{opening}No mistakes.")
    told = {""}
    for name, cost in costs.most_common(most):
        (number, mistake), *again = made[name]
        times = f", {1 + len(again)} times" if again else ""
        words = tip(mistake.situation, mistake.played, mistake.best) if challenge.deals else name
        price = f"(-{as_points(cost, card.length)}{times})"
        say(f"{opening or '- '}Round {number}. {capitalised(words)} {price}.")
        if not (challenge.deals or opening or mistake.rule in told):
            say(f"  The rule is {mistake.rule}.")
        told.add(mistake.rule)
