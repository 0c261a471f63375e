"""A challenge's name, and the tables of its results and of the standings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from bj.cli.report.tables import PLAYER, SCORE, Column, ListFormat, print_report
from bj.cli.terminal.screen import (
    door_or_shell,
    say,
)
from bj.cli.terminal.wording import as_argument, as_typed
from bj.game.challenge.deals import USUAL_TABLE, Challenge
from bj.game.challenge.scores import (
    ResultFields,
    Scorecard,
    Scorecards,
    StandingFields,
    results,
    winners,
)
from bj.game.words import listed, ordinal, plural, straight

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
    Column("score", "Average"),
)


def title(challenge: Challenge) -> str:
    if challenge.day:
        return f"{'' if challenge.deals else 'twenty-round '}daily {challenge.day}"
    table = "" if challenge.rules == USUAL_TABLE else f" at {typed_table(challenge)}"
    curly = "" if straight(challenge.code) == challenge.code else " (with curly punctuation)"
    return f"challenge {challenge.code}{curly}{table}"


def typed_table(challenge: Challenge) -> str:
    """A challenge takes the bets off any table, so that needs no saying."""
    tables = (replace(challenge.rules, bets=bets) for bets in (True, False))
    return min((as_typed(rules) or rules.label for rules in tables), key=len)


def play_command(challenge: Challenge) -> str:
    if challenge.deals:
        lately = {date.today(): "bj daily", date.today() - timedelta(1): "bj daily yesterday"}
        return lately.get(challenge.day or date.min, f"bj daily {challenge.day}")
    rules = (
        "" if challenge.rules == USUAL_TABLE else f" --rules {as_argument(typed_table(challenge))}"
    )
    return f"bj challenge play {as_argument(challenge.code)}{rules}"


def way_to_play(challenge: Challenge) -> str:
    command = play_command(challenge)
    return f"`{door_or_shell(command.removeprefix('bj '), command)}`"


def standings_in_words(cards: Sequence[Scorecard]) -> dict[str, str]:
    """By player, words like `scored 89.7, 2nd of 3`."""
    rows = results(cards)
    placed = [row["place"] for row in rows if row["place"]]

    def in_words(row: ResultFields) -> str:
        if not (place := row["place"]):
            return f"unfinished, after {plural(row['rounds'], 'round')}"
        where = f"{'joint ' * (placed.count(place) > 1)}{ordinal(place)} of {len(placed)}"
        return f"scored {row['score']}, {where if placed[1:] else 'the only one so far'}"

    return {row["player"]: in_words(row) for row in rows}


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
