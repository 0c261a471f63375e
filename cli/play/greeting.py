"""Making sure who a player is, and welcoming them with their record."""

import os
import re
from collections.abc import Collection, Sequence

from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import ask, read_yes_no
from bj.cli.terminal.screen import is_interactive, say
from bj.cli.terminal.wording import percentage
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.recording.players import all_players, last_alone, near_names, only_player_here, vet_name
from bj.db.store.ledger import Ledger
from bj.game.names import name_key, parse_name
from bj.game.tally import Tally, percent
from bj.game.terms import Game
from bj.game.words import plural

_MOST_NAMED = 10
TO_BE_ANOTHER = "To be someone else, add --player NAME."


def who_is_playing(ledger: Ledger, given: str | None, *, may_guess: bool = False) -> str:
    """For a game of one. A person is asked if the login name is a stranger to this ledger.

    If it `may_guess`, the only one who has ever played here is taken without asking.
    """
    name = own_name(given)
    if given is not None or os.environ.get("BJ_PLAYER"):
        return name
    with ledger.reading() as connection:
        players = all_players(connection)
        known = not players or name_key(name) in players
        only = only_player_here(connection) if may_guess and not known else None
        last = None if known or not is_interactive() else last_alone(connection)
    if only:
        say(f"Playing as {only}. {TO_BE_ANOTHER}")
        return only
    if not is_interactive():
        return name
    if known:
        say(f"Playing as {name}, your login name. {TO_BE_ANOTHER}")
        return name
    names = [player.name for player in players.values()]
    help_ = [f"A new name, or one of these: {', '.join(names[:_MOST_NAMED])}."]
    default = last or name

    def read(answer: str) -> str:
        with ledger.reading() as connection:
            vet_name(connection, name := parse_name(answer or default))
        return name

    return ask(f"Who is playing? [{default}]: ", read, help_=help_)


def name_meant(ledger: Ledger, name: str, beside: Collection[str] = ()) -> str:
    """A person is asked about a new name that is close to a known one, who is not `beside` them."""
    with ledger.reading() as connection:
        players = all_players(connection)
    numbered = re.fullmatch(r"Player \d", name)  # a default, and nobody's slip
    if name_key(name) in players or numbered or not is_interactive():
        return name
    seated = set(map(name_key, beside))
    for known in near_names({key: it for key, it in players.items() if key not in seated}, name)[
        :1
    ]:
        help_ = [f"y: play as {known}. n: start a new record for {name}."]
        if ask(f"Did you mean {known}? (y/n): ", read_yes_no, help_=help_):
            return known
    return name


def welcome_all(ledger: Ledger, names: Sequence[str]) -> list[str]:
    """The names for a table of blackjack, as the ledger has them."""
    meant = list(names)
    for place, name in enumerate(names):
        meant[place] = name_meant(ledger, name, meant)
    return [greet(ledger, name, Game.BLACKJACK) for name in meant]


def greet(ledger: Ledger, name: str, game: Game) -> str:
    """Returns their name as the ledger has it."""
    with ledger.reading() as connection:
        vet_name(connection, name)
        player = all_players(connection).get(name_key(name))
        rows = standings(connection, Selection((player,), game)) if player else []
    if not player:
        if is_interactive():
            say(f"Welcome, {name}! You are a new player here.")
        elif game is Game.KINDOF:  # nobody was asked, so say whose record this starts
            say(f"Playing as {name}.")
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
