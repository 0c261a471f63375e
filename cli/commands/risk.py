"""`bj risk`."""

from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import grading_progress, say
from bj.cli.terminal.wording import as_typed, headline
from bj.game.counting import parse_indices, parse_ramp
from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.rules import VEGAS, Rules
from bj.game.terms import MAX_CHIPS, Betting


def risk(
    chips: Annotated[int, options.chips_option("What you bring.")] = 1000,
    bet: Annotated[int, options.chips_option("Your bet, or a ramp's unit.")] = 10,
    rounds: Annotated[
        int, Option(min=1, max=10**9, metavar="N", help="An hour is about 80.")
    ] = 320,
    rules: Annotated[
        list[str] | None,
        Option("--rules", metavar="RULES", help="The table. [default: BJ_RULES, else vegas]"),
    ] = None,
    count: options.WhichCount = None,
    ramp: options.RampText = None,
    betting: Annotated[
        Betting, Option(help="A martingale doubles after each loss.")
    ] = Betting.FLAT,
    max_bet: Annotated[int | None, options.chips_option("The table's limit.")] = None,
    player: Annotated[
        str | None,
        Option(metavar="NAME", help="Play as this player does, by default at their table."),
    ] = None,
    risk_: Annotated[
        str, Option("--risk", metavar="PERCENT", help="The chance of ruin that you would accept.")
    ] = "5%",
    plot: Annotated[bool, Option("--plot", help="Draw the spread of results.")] = False,
    seed: options.Seed = None,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
    spread: options.Spread = None,
    indices: options.MostIndices = None,
) -> None:
    """Show the chance of going broke, and what to bring.

    Example: bj risk --chips 500 --bet 15 --rounds 320 --rules vegas
    """
    from bj.cli.coach.counting import log_with_progress
    from bj.cli.coach.simulation import plot_risk, print_risk
    from bj.game.simulation.risk import find_risk
    from bj.game.simulation.stakes import Stakes, read_risk

    typed = options.typed_rules(rules)
    table = options.blackjack_table(rules) if typed else VEGAS
    bets, known = parse_ramp(ramp, count, spread), parse_indices(indices, count)
    martingale = betting is Betting.MARTINGALE
    stakes = Stakes(chips, bet, rounds, martingale, max_bet or MAX_CHIPS, read_risk(risk_))
    stakes.check(count, bets, spread)  # before any grading
    habit, loss = "", NO_LOSS
    if player:
        table, habit, loss = _own_mistakes(db, player, table if typed else None)
    found, endings = find_risk(
        table, count, bets, spread, stakes, seed or 0, known, loss, log_with_progress
    )

    if format_ is Format.JSON:
        print_json(found)
    else:
        say(headline(table, typed or as_typed(table)))
        if habit:
            say(habit)
        if spread:
            say(f"The best ramp from 1 to {spread}: --ramp {found['ramp']}")
        limit = f" up to {max_bet:,}" if max_bet else ""
        style = f"a martingale from {bet:,}{limit}" if martingale else f"betting {bet:,}"
        style = f"counting {count.label} in units of {bet:,}" if count else style
        print_risk(stakes, style, found, simulated=bool(count or martingale), own=bool(player))
    if plot:
        plot_risk(endings, beside_data=format_ is Format.JSON)


def _own_mistakes(db: str | None, player: str, named: Rules | None) -> tuple[Rules, str, Loss]:
    """The table, a sentence on how they play, and what that costs them in a round."""
    from bj.db.queries.practice import own_loss

    with ledger_at(db) as ledger:
        name, table, loss = own_loss(ledger, player, named, grading_progress)
    sentence = (
        f"{name}'s mistakes add {loss.mean:.2%} to the house's edge, give or take {loss.doubt:.2%}."
    )
    return table, sentence, loss
