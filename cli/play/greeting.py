"""Making sure who a player is, and welcoming them with their record."""

import os
import re
from collections.abc import Collection, Sequence

from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import ask, read_yes_no
from bj.cli.terminal.screen import is_interactive, say
from bj.cli.terminal.ways_on import AT_THE_DOOR
from bj.cli.terminal.wording import chips_and_rebuys, percentage
from bj.db.queries.chips import purse_of
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.queries.unfinished import hands_waiting
from bj.db.recording.players import (
    all_players,
    last_alone,
    near_names,
    only_player_here,
    player_called,
    vet_name,
)
from bj.db.store.ledger import Ledger
from bj.game.names import name_key, parse_name
from bj.game.tally import Tally, percent
from bj.game.terms import Game
from bj.game.words import plural

_MOST_NAMED = 10
_TO_BE_ANOTHER = "To be someone else, add --player NAME."


def who_is_playing(ledger: Ledger, given: str | None, *, may_guess: bool = False) -> str:
    """For a game of one. A person is asked if the login name is a stranger to this ledger.

    If it `may_guess`, the only one who has ever played here is taken without asking.
    The front door always guesses so, and never takes the login name.
    """
    name = own_name(given)
    if given is not None or os.environ.get("BJ_PLAYER"):
        return name
    with ledger.reading() as connection:
        players = all_players(connection)
        known = (not players or name_key(name) in players) and not AT_THE_DOOR.get()
        may_guess = may_guess or AT_THE_DOOR.get()
        only = only_player_here(connection) if may_guess and not known else None
        last = None if known or not is_interactive() else last_alone(connection)
    if only:
        say_playing_as(only)
        return only
    if not is_interactive():
        return name
    if known:
        say(f"Playing as {name}, your login name. {_TO_BE_ANOTHER}")
        return name
    names = [player.name for player in players.values()]
    help_ = [f"A new name, or one of these: {', '.join(names[:_MOST_NAMED])}."]
    default = last or name

    def read(answer: str) -> str:
        with ledger.reading() as connection:
            vet_name(connection, name := parse_name(answer or default))
        return name

    return ask(f"Who is playing? [{default}]: ", read, help_=help_)


def say_playing_as(name: str) -> None:
    say(f"Playing as {name}.{'' if AT_THE_DOOR.get() else f' {_TO_BE_ANOTHER}'}")


def name_meant(ledger: Ledger, name: str, beside: Collection[str] = ()) -> str:
    """A person is asked about a new name that is close to a known one, who is not `beside` them."""
    with ledger.reading() as connection:
        players = all_players(connection)
    numbered = re.fullmatch(r"Player \d", name)  # a default, and nobody's slip
    if player := player_called(players, name):
        return player.name
    if numbered or not is_interactive():
        return name
    seated = set(map(name_key, beside))
    for known in near_names({key: it for key, it in players.items() if key not in seated}, name)[
        :1
    ]:
        help_ = [f"y: play as {known}. n: start a new record for {name}."]
        if ask(f"Did you mean {known}? (y/n): ", read_yes_no, help_=help_):
            return known
    return name


def welcome_all(ledger: Ledger, names: Sequence[str], *, with_chips: bool = False) -> list[str]:
    """The names for a table of blackjack, as the ledger has them."""
    meant = list(names)
    for place, name in enumerate(names):
        meant[place] = name_meant(ledger, name, meant)
    return [greet(ledger, name, Game.BLACKJACK, with_chips=with_chips) for name in meant]


def greet(ledger: Ledger, name: str, game: Game, *, with_chips: bool = False) -> str:
    """With their own chips, if they play for those, or else with their record.

    Returns their name as the ledger has it.
    """
    with ledger.reading() as connection:
        vet_name(connection, name)
        player = player_called(all_players(connection), name)
        purse = purse_of(connection, player) if with_chips else None
        rows = standings(connection, Selection((player,), game)) if player else []
        tally = rows[0].tally if rows else Tally()
        abandoned = tally.abandoned if is_interactive() else 0
        if player and abandoned:
            abandoned -= hands_waiting(connection, game, player)
    news = f" You have {chips_and_rebuys(purse, 'chip')}." if purse else _lifetime(tally)
    if player:
        say(f"Welcome back, {player.name}!{news}")
    elif is_interactive():
        say(f"Welcome, {name}!{news or ' You are a new player here.'}")
    elif game is Game.KINDOF:  # nobody was asked, so say whose record this starts
        say(f"Playing as {name}.")
    if player and abandoned:
        say(f"{player.name} has {plural(abandoned, 'abandoned hand')}.")
    return player.name if player else name


def _lifetime(tally: Tally) -> str:
    if not tally.hands:
        return ""
    counts = plural(tally.wins, "win"), plural(tally.losses, "loss"), plural(tally.pushes, "push")
    return f" Lifetime: {', '.join(counts)} ({percentage(percent(tally.wins, tally.hands))} won)."
