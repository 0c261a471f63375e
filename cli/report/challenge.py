"""A challenge as people read it: its name, its tables, and the screen that it ends with."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from bj.cli.report.tables import PLAYER, SCORE, Column, ListFormat, print_report
from bj.cli.terminal.screen import (
    Style,
    door_or_shell,
    printable,
    say,
    say_verbatim,
    screen,
    styled,
)
from bj.cli.terminal.wording import as_argument, as_typed
from bj.game.challenge.deals import ROUNDS, USUAL_TABLE, Challenge
from bj.game.challenge.scores import (
    ResultFields,
    Scorecard,
    Scorecards,
    StandingFields,
    finished_by,
    results,
    streak,
    winners,
)
from bj.game.challenge.token import Token
from bj.game.coach.grades import FINE, Mistake, points_lost
from bj.game.words import listed, plural, straight

_RESULT_COLUMNS = (
    Column("place", "#", label=True),
    PLAYER,
    SCORE,
    Column("rounds", "Rounds"),
)
_STANDING_COLUMNS = (
    PLAYER,
    Column("won", "Won"),
    Column("played", "Played"),
    Column("streak", "Streak"),
    Column("best_streak", "Best streak"),
    SCORE,
)


def title(challenge: Challenge) -> str:
    if challenge.day:
        return f"daily {challenge.code}"
    table = "" if challenge.rules == USUAL_TABLE else f" at {typed_table(challenge)}"
    curly = "" if straight(challenge.code) == challenge.code else " (with curly punctuation)"
    return f"challenge {challenge.code}{curly}{table}"


def typed_table(challenge: Challenge) -> str:
    """A challenge takes the bets off any table, so that needs no saying."""
    tables = (replace(challenge.rules, bets=bets) for bets in (True, False))
    return min((as_typed(rules) or rules.label for rules in tables), key=len)


def play_command(challenge: Challenge) -> str:
    rules = (
        "" if challenge.rules == USUAL_TABLE else f" --rules {as_argument(typed_table(challenge))}"
    )
    return f"bj challenge play {as_argument(challenge.code)}{rules}"


def way_to_play(challenge: Challenge) -> str:
    if challenge.day == date.today():
        return f"`{door_or_shell('daily', 'bj daily')}`"
    return f"`{play_command(challenge)}`"


def left_unfinished(name: str, daily: Challenge) -> str:
    way = door_or_shell("finish", f"{play_command(daily)} --player {as_argument(name)}")
    return f"{name} left yesterday's daily unfinished: `{way}` finishes it, and mends the streak."


def standings_in_words(cards: Sequence[Scorecard]) -> dict[str, str]:
    """By player, words like `scored 89.7, 2nd of 3`."""
    rows = results(cards)
    placed = [row["place"] for row in rows if row["place"]]

    def in_words(row: ResultFields) -> str:
        if not (place := row["place"]):
            return f"unfinished, after {plural(row['rounds'], 'round')}"
        where = f"{'joint ' * (placed.count(place) > 1)}{_ordinal(place)} of {len(placed)}"
        return f"scored {row['score']}, {where if placed[1:] else 'the only one so far'}"

    return {row["player"]: in_words(row) for row in rows}


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def print_winners(challenges: Scorecards) -> None:
    for challenge, cards in challenges.items():
        scores = [f"{row['player']} {row['score']}" for row in results(cards) if row["place"]]
        won = f", won by {listed(names)}" if (names := winners(cards)) else ""
        say(f"The {title(challenge)}{won}: {', '.join(scores) or 'nobody has finished'}.")


def print_results(rows: Sequence[ResultFields], format_: ListFormat) -> None:
    print_report(format_, rows, _RESULT_COLUMNS, list(ResultFields.__annotations__))


def print_standings(rows: Sequence[StandingFields], format_: ListFormat) -> None:
    print_report(format_, rows, _STANDING_COLUMNS, list(StandingFields.__annotations__))
    if rows and format_.is_for_people:
        say()
        say("Winning takes a rival. A streak is dailies in a row.")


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
            costliest = _costliest(own[token.name])
            say(f"{token.name}: {costliest[0][0] if costliest else 'no mistakes.'}")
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


def share_lines(token: Token, card: Scorecard) -> list[str]:
    """Pasted into a shell by mistake, they add the result and start nothing else."""
    marks = "".join(
        _MARKS[screen().in_letters][bool(round_.mistakes) + (round_.cost >= _SMALL)]
        for round_ in card.rounds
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
        letter
        for letter in printable(text)
        if letter in _HARMLESS or unicodedata.category(letter).startswith(kept)
    )


def _print_leaders(cards: Sequence[Scorecard]) -> None:
    placed = [
        f"{row['place']}. {row['player']} {row['score']}" for row in results(cards) if row["place"]
    ]
    if placed[1:]:
        more = [f"and {len(placed) - _MOST_PLACES} more"] if placed[_MOST_PLACES:] else []
        say("   ".join([*placed[:_MOST_PLACES], *more]))


def _print_streak(cards: Scorecards, name: str) -> None:
    if days := streak(finished_by(cards, name), date.today()):
        say(f"Streak: {plural(days, 'day')}.")
    yesterdays = Challenge.daily(date.today() - timedelta(1))
    if any(card.player == name and not card.finished for card in cards.get(yesterdays, ())):
        say(left_unfinished(name, yesterdays))


def _costliest(card: Scorecard) -> list[tuple[str, str]]:
    """Each mistake in words, with its rule. One that was made several times is told once."""
    made: dict[str, list[tuple[int, Mistake]]] = defaultdict(list)
    for number, round_ in enumerate(card.rounds, 1):
        for mistake in round_.mistakes:
            made[mistake.name].append((number, mistake))
    costs = Counter(
        {name: sum(mistake.cost for _, mistake in times) for name, times in made.items()}
    )
    told = []
    for name, cost in costs.most_common():
        (number, mistake), *again = made[name]
        price = f"Made {1 + len(again)} times, it cost" if again else "It cost"
        points = max(float(points_lost(cost, ROUNDS)), 0.1)
        told.append((f"Round {number}, {name}. {price} {points:.1f} points.", mistake.rule))
    return told
