"""`bj risk`."""

import os
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.rules_wording import CASINOS_DIFFER, headline
from bj.cli.terminal.screen import say
from bj.game.counting import parse_ramp
from bj.game.errors import BadInput, quoted
from bj.game.money import MAX_CHIPS
from bj.game.terms import Game
from bj.game.words import plural


class Betting(StrEnum):
    FLAT = "flat"
    MARTINGALE = "martingale"


def risk(
    chips: Annotated[int, Option(min=1, max=MAX_CHIPS, metavar="N", help="What you bring.")] = 1000,
    bet: Annotated[
        int, Option(min=1, max=MAX_CHIPS, metavar="N", help="Your bet, or a ramp's unit.")
    ] = 10,
    rounds: Annotated[
        int, Option(min=1, max=10**9, metavar="N", help="An hour is about 80.")
    ] = 320,
    rules: options.RulesText = None,
    count: options.WhichCount = None,
    ramp: options.RampText = None,
    betting: Annotated[
        Betting, Option(help="A martingale doubles after each loss.")
    ] = Betting.FLAT,
    max_bet: Annotated[
        int | None, Option(min=1, max=MAX_CHIPS, metavar="N", help="The table's limit.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Play with this player's rate of mistakes.")
    ] = None,
    risk_: Annotated[
        str, Option("--risk", metavar="PERCENT", help="The chance of ruin that you would accept.")
    ] = "5%",
    plot: Annotated[bool, Option("--plot", help="Draw the spread of results.")] = False,
    seed: options.Seed = None,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Show the chance of going broke, and what to bring.

    Example: bj risk --chips 500 --bet 15 --rounds 320 --rules vegas
    """
    from bj.cli.coach.counting import play_with_progress
    from bj.cli.coach.simulation import plot_risk, print_risk
    from bj.game.simulation.risk import Stakes, play_sittings, risk_fields, sample_run, spread_of

    table, bets = options.blackjack_table(rules), parse_ramp(ramp, count)
    stakes = Stakes(
        chips, bet, rounds, betting is Betting.MARTINGALE, max_bet or MAX_CHIPS, _fraction(risk_)
    )
    stakes.check(count, bets)
    habit, mistakes = _own_mistakes(db, player) if player else ("", 0.0)
    run = sample_run(table, count, seed or 0)
    spread = spread_of(
        run, play_with_progress(run, (os.cpu_count() or 1) if count else 1), bets, mistakes
    )
    sittings = play_sittings(spread, stakes, run.seed)
    found = risk_fields(sittings, spread, stakes)

    if format_ is Format.JSON:
        print_json(found)
    else:
        say(headline(table, options.typed_rules(rules)))
        for line in filter(None, [CASINOS_DIFFER if table.dealer_reacts else "", habit]):
            say(line)
        limit = f" up to {max_bet}" if max_bet else ""
        style = f"a martingale from {bet}{limit}" if stakes.martingale else f"betting {bet}"
        print_risk(stakes, f"counting {count.label} in units of {bet}" if count else style, found)
    if plot:
        plot_risk(sittings, beside_data=format_ is Format.JSON)


def _fraction(text: str) -> float:
    """`5%` and `5` are both 0.05."""
    with suppress(ValueError):
        number = float(text.strip().removesuffix("%"))
        fraction = number / 100 if number >= 1 or "%" in text else number
        if 0.001 <= fraction <= 0.9:
            return fraction
    raise BadInput(f"--risk {quoted(text)} is not a chance from 0.1% to 90%: write it like 5%")


def _own_mistakes(db: str | None, player: str) -> tuple[str, float]:
    """A sentence on how they play, and what it costs them in a round."""
    from bj.cli.ledger import ledger_at
    from bj.db.queries.reviews import review_rounds
    from bj.db.queries.selection import select_hands
    from bj.game.coach.review import ENOUGH_ROUNDS

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, [player], Game.BLACKJACK)
        name, record = selection.players[0].name, review_rounds(ledger, selection).total
    if not record.rounds:
        raise BadInput(f"{name} has finished no round of blackjack: play some, or drop --player")
    rough = ", which is too few to be sure of" if record.rounds < ENOUGH_ROUNDS else ""
    sentence = (
        f"{name} loses {record.mistakes_per_100:.2f} bets to mistakes in 100 rounds, "
        f"going by {plural(record.rounds, 'round')}{rough}."
    )
    return sentence, record.mistakes / record.rounds
