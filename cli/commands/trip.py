"""`bj trip`."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.prompts import Quit, ask
from bj.cli.terminal.screen import grading_progress, is_interactive, say
from bj.game.practice.terms import Loss
from bj.game.rules import MAX_SEATS
from bj.game.terms import MAX_CHIPS
from bj.game.trip import (
    MOST_TABLES,
    USUAL_HOURS,
    USUAL_MONEY,
    USUAL_SEATS,
    USUAL_SIDE_STAKE,
    Trip,
    read_hours,
    read_money,
    read_sign,
    read_stake,
    read_trip,
)

_SIGN_HELP = (
    "6d: six decks. h17: the dealer hits soft 17. das: you may double after a split.",
    "ls: you may surrender. 6:5: a blackjack pays 6 to 5, not 3 to 2. $10: the bet.",
    "Or use the sign's words: double deck, blackjack pays 3 to 2, $25 minimum.",
)


def trip(
    tables: Annotated[
        list[str] | None,
        Argument(metavar="TABLE", help='Up to six, each with its bet, like "6d h17 das min=10".'),
    ] = None,
    money: Annotated[
        str | None, Option(metavar="N", help=f"What you bring. [default: {USUAL_MONEY:,}]")
    ] = None,
    hours: Annotated[
        str | None, Option(metavar="N", help=f"How long you play, in all. [default: {USUAL_HOURS}]")
    ] = None,
    bet: Annotated[
        str | None, Option(metavar="N", help="The bet at a table that has none.")
    ] = None,
    seats: Annotated[
        int, Option(min=1, max=MAX_SEATS, metavar="N", help="How many play, which sets the pace.")
    ] = USUAL_SEATS,
    risk: Annotated[
        str, Option(metavar="PERCENT", help="The chance of going broke that you would accept.")
    ] = "5%",
    player: Annotated[str | None, Option(metavar="NAME", help="Play as this player does.")] = None,
    side: Annotated[
        list[str] | None,
        Option(metavar="NAME=PAYS", help="Price a side bet, like perfect-pairs=30/10/5."),
    ] = None,
    side_bet: Annotated[
        str | None,
        Option(metavar="N", help=f"The stake of a side bet. [default: {USUAL_SIDE_STAKE}]"),
    ] = None,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Choose a casino's table: what it costs an hour, and what to bring.

    On a terminal, it asks for the money, the hours and the tables if they are not given.

    Example: bj trip "6d h17 das 6:5 min=10" "6d h17 das min=25" --money 600 --hours 12
    """
    from bj.cli.coach.trip import print_trip
    from bj.game.simulation.stakes import read_risk
    from bj.game.simulation.trips import trip_fields, visit_tables

    accepted = read_risk(risk)
    if is_interactive():
        try:
            money, hours, tables = _ask_for_the_rest(money, hours, tables or [], bet)
        except Quit:
            return
    planned = read_trip(
        tables or [],
        money=str(USUAL_MONEY) if money is None else money,
        hours=str(USUAL_HOURS) if hours is None else hours,
        seats=seats,
        risk=accepted,
        bet=bet,
        side_bets=side or [],
        side_stake=side_bet,
    )
    name, losses = _own_mistakes(db, player, planned) if player else (None, [])
    visits = visit_tables(planned, losses)
    if format_ is Format.JSON:
        print_json(trip_fields(planned, visits))
    else:
        print_trip(planned, visits, name)


def _own_mistakes(db: str | None, player: str, planned: Trip) -> tuple[str, list[Loss]]:
    """The player's name, and what their mistakes cost at each table."""
    from bj.db.queries.practice import own_loss

    with ledger_at(db) as ledger:
        own = [own_loss(ledger, player, table.rules, grading_progress) for table in planned.tables]
    return own[0][0], [loss for _, _, loss in own]


def _ask_for_the_rest(
    money: str | None, hours: str | None, tables: list[str], bet: str | None
) -> tuple[str, str, list[str]]:
    """Ask for whatever was not given, and return it all as it would be typed."""
    for table in tables:  # so that nobody answers questions only to be refused
        read_sign(table, MAX_CHIPS)
    if hours is not None:
        read_hours(hours)
    if money is None:
        money = _ask_for("How much money will you bring?", read_money, f"{USUAL_MONEY:,}")
    brought = read_money(money)
    if hours is None:
        hours = _ask_for("How many hours will you play, in all?", read_hours, str(USUAL_HOURS))

    def with_a_bet(table: str) -> str:
        if read_sign(table, brought)[1] or bet is not None:
            return table
        stake = _ask_for(f"Your bet at {table}?", lambda text: read_stake(text, brought), "10")
        return f"{table}, min={''.join(stake.split())}"

    if tables:
        return money, hours, list(map(with_a_bet, tables))

    def read_another(answer: str) -> str:
        if answer.strip() or not tables:
            read_sign(answer, brought)
        return answer.strip()

    say("Give each table's rules and bet, like 6d h17 das 6:5 $10, or type help.")
    while len(tables) < MOST_TABLES:
        prompt = "Another table, or Enter for the answer: " if tables else "First table: "
        if not (table := ask(prompt, read_another, _SIGN_HELP)):
            break
        tables.append(with_a_bet(table))
    say()
    return money, hours, tables


def _ask_for(question: str, check: Callable[[str], object], default: str) -> str:
    def read(answer: str) -> str:
        check(typed := answer.strip() or default)
        return typed

    return ask(f"{question} [{default}]: ", read)
