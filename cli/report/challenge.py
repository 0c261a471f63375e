"""A challenge's result, the lines to paste, and the tables of results and standings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bj.cli.report.tables import PLAYER, SCORE, Column, ListFormat, print_report
from bj.cli.terminal.rules_wording import as_typed
from bj.cli.terminal.screen import CardFaces, Style, say, say_verbatim, styled
from bj.cli.terminal.wording import as_argument, cost, signed, won_or_lost
from bj.game.challenge.deals import USUAL_TABLE, Challenge
from bj.game.challenge.scores import (
    ResultFields,
    Scorecard,
    Scorecards,
    ScoredRound,
    StandingFields,
    results,
    streak,
    winners,
)
from bj.game.challenge.token import Token
from bj.game.coach.grades import FINE, Mistake
from bj.game.words import SHORT_ID, listed, plural

_MOST_MISTAKES = 3
_SMALL = FINE // 20  # a mistake that costs less gets a yellow square
_SQUARES = {False: "🟩🟨🟥", True: "#o."}  # by whether they are in letters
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
    SCORE,
)


def title(challenge: Challenge) -> str:
    if challenge.day:
        return f"daily {challenge.code}"
    table = "" if challenge.rules == USUAL_TABLE else f" at {typed_table(challenge)}"
    return f"challenge {challenge.code}{table}"


def typed_table(challenge: Challenge) -> str:
    """A challenge takes the bets off any table, so that needs no saying."""
    tables = (replace(challenge.rules, bets=bets) for bets in (True, False))
    return min((as_typed(it) or it.label for it in tables), key=len)


def play_command(challenge: Challenge) -> str:
    rules = (
        "" if challenge.rules == USUAL_TABLE else f" --rules {as_argument(typed_table(challenge))}"
    )
    return f"bj challenge play {as_argument(challenge.code)}{rules}"


def standing(name: str, scores: Sequence[Scorecard]) -> str:
    """Like `2nd of 3, with a score of 89.7`."""
    rows = results(scores)
    row = next(it for it in rows if it["player"] == name)
    placed = [it["place"] for it in rows if it["place"]]
    if not (place := row["place"]):
        return f"unfinished, after {plural(row['rounds'], 'round')}"
    ending = (
        "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    )
    where = f"{'joint ' * (placed.count(place) > 1)}{place}{ending} of {len(placed)}"
    return f"{where if placed[1:] else 'the only one to finish so far'}, with {_score(row)}"


def print_result(token: Token, scores: Scorecards, best_payoff: int, faces: CardFaces) -> None:
    """`best_payoff` is what best play wins with these cards, in tenths of a bet."""
    challenge, name = token.challenge, token.name
    own = next(score for score in scores[challenge] if score.player == name)
    row = next(it for it in results(scores[challenge]) if it["player"] == name)
    say()
    say(styled(f"{name} is {standing(name, scores[challenge])}.", Style.BOLD))
    if len(scores[challenge]) > 1:
        print_results(results(scores[challenge]), ListFormat.TABLE)
    if challenge.day and (days := streak(scores, name, date.today())):
        say(f"Streak: {plural(days, 'day')}.")
    say(
        f"The cards, which don't count: {signed(row['result'])} bets. "
        f"Best play would have made {won_or_lost(best_payoff)}."
    )
    _print_mistakes(own.rounds)
    say()
    say("Paste this to friends:")
    say()
    squares = _SQUARES[faces.in_letters]
    say_verbatim(f"bj {title(challenge)}: {name}, {_score(row)}")
    say_verbatim("".join(squares[bool(it.mistakes) + (it.cost >= _SMALL)] for it in own.rounds))
    say_verbatim(f"Play it: {play_command(challenge)}")
    say_verbatim(f"Add mine: bj challenge add {token}")


def print_winners(challenges: Scorecards) -> None:
    for challenge, cards in challenges.items():
        scores = [f"{it['player']} {it['score']}" for it in results(cards) if it["place"]]
        won = f", won by {listed(names)}" if (names := winners(cards)) else ""
        say(f"The {title(challenge)}{won}: {', '.join(scores) or 'nobody has finished'}.")


def print_results(rows: Sequence[ResultFields], format_: ListFormat) -> None:
    print_report(format_, rows, _RESULT_COLUMNS, list(ResultFields.__annotations__))


def print_standings(rows: Sequence[StandingFields], format_: ListFormat) -> None:
    print_report(format_, rows, _STANDING_COLUMNS, list(StandingFields.__annotations__))
    if rows and format_.is_for_people:
        say()
        say("Winning takes a rival. A streak is dailies in a row.")


def _score(row: ResultFields) -> str:
    return f"a score of {row['score']}"


def _print_mistakes(rounds: Sequence[ScoredRound]) -> None:
    """The same mistake is told once, however often it was made."""
    made: dict[str, list[tuple[int, str, Mistake]]] = defaultdict(list)
    for number, round_ in enumerate(rounds, 1):
        for it in round_.mistakes:
            made[it.name].append((number, round_.id, it))
    if made:
        say()
        say("Costliest mistakes:")
    costs = Counter({name: sum(it.cost for *_, it in times) for name, times in made.items()})
    for name, lost in costs.most_common(_MOST_MISTAKES):
        (number, round_id, it), *again = made[name]
        price = f"Made {1 + len(again)} times, it cost" if again else "It cost"
        say(f"- Round {number} ({round_id[:SHORT_ID]}), {name}. {price} {cost(lost / FINE)}.")
        say(f"  The rule is {it.rule}." if it.rule else "  These very cards overrule the chart.")
