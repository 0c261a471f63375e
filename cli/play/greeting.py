"""Welcoming a player to the table, with their record and their chips."""

from collections.abc import Collection, Mapping

from bj.cli.terminal.screen import is_interactive, say
from bj.cli.terminal.wording import as_argument, chips, percentage
from bj.db.queries.selection import Selection
from bj.db.queries.stacks import count_rebuys, last_stack
from bj.db.queries.stats import standings
from bj.db.recording.players import Player, all_players, near_names, vet_name
from bj.db.store.ledger import Ledger
from bj.game.errors import BadInput
from bj.game.money import BUY_IN, UNIT
from bj.game.names import name_key
from bj.game.tally import Tally, percent
from bj.game.terms import Game
from bj.game.words import plural


def greet(ledger: Ledger, name: str, game: Game, beside: Collection[str] = ()) -> str:
    """Returns their name as the ledger has it. `beside` are all the names at the table."""
    with ledger.reading() as connection:
        vet_name(connection, name)
        players = all_players(connection)
        player = players.get(name_key(name))
        rows = standings(connection, Selection((player,), game)) if player else []
    if not player:
        seated = set(map(name_key, beside))
        _welcome(name, game, {key: it for key, it in players.items() if key not in seated})
        return name
    tally, record = rows[0].tally if rows else Tally(), ""
    if tally.hands:
        counts = (
            plural(tally.wins, "win"),
            plural(tally.losses, "loss"),
            plural(tally.pushes, "push"),
        )
        won = percentage(percent(tally.wins, tally.hands))
        record = f" Lifetime: {', '.join(counts)} ({won} won)."
    say(f"Welcome back, {player.name}!{record}")
    if tally.abandoned and is_interactive():
        say(f"{player.name} has {plural(tally.abandoned, 'abandoned hand')}.")
    return player.name


def _welcome(name: str, game: Game, others: Mapping[str, Player]) -> None:
    if not is_interactive():
        if game is Game.KINDOF:  # nobody was asked, so say whose record this starts
            say(f"Playing as {name}.")
        return
    say(f"Welcome, {name}! You are a new player here.")
    for known in near_names(others, name)[:1]:
        merge = f"bj players merge {as_argument(name)} {as_argument(known)}"
        say(f"If you are {known}, join the two afterwards: {merge}")


def seat_with_chips(ledger: Ledger, name: str, least: int) -> int:
    """The tenths that a player last left with, or a fresh buy-in if they can't bet `least`."""
    with ledger.reading() as connection:
        player = all_players(connection).get(name_key(name))
        stack = last_stack(connection, player) if player else None
        if stack is not None and stack >= least * UNIT:
            say(f"{name} sits down with {chips(stack)} chips from last time.")
            return stack
        if least > BUY_IN:
            raise BadInput(f"--bet {least} is more than {name} has: bet less or raise --chips")
        if player is None or stack is None:
            return BUY_IN * UNIT
        rebuy = count_rebuys(connection, player) + 1
    say(f"{name} left with {chips(stack)} chips, and buys in again for {BUY_IN} (rebuy {rebuy}).")
    return BUY_IN * UNIT
