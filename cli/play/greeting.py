"""Welcoming a player to the table."""

from bj.cli.terminal.screen import is_interactive, say
from bj.cli.terminal.wording import percentage
from bj.db.queries.selection import Selection
from bj.db.queries.stats import standings
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.game.names import name_key
from bj.game.tally import percent
from bj.game.terms import Game
from bj.game.words import plural


def greet(ledger: Ledger, name: str, game: Game) -> str:
    """Greet a returning player with their record, and return their name as the ledger has it."""
    with ledger.reading() as connection:
        player = all_players(connection).get(name_key(name))
        rows = standings(connection, Selection((player,), game)) if player else []
    if not player:
        if game is Game.KINDOF:  # nobody was asked, so say whose record this starts
            say(f"Playing as {name}.")
        return name
    record = ""
    if rows and (tally := rows[0].tally).hands:
        counts = (
            plural(tally.wins, "win"),
            plural(tally.losses, "loss"),
            plural(tally.pushes, "push"),
        )
        won = percentage(percent(tally.wins, tally.hands))
        record = f" Lifetime: {', '.join(counts)} ({won} won)."
    say(f"Welcome back, {player.name}!{record}")
    if rows and (abandoned := rows[0].tally.abandoned) and is_interactive():
        say(f"{player.name} has {plural(abandoned, 'abandoned hand')}.")
    return player.name
