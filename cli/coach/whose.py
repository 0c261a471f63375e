"""Whose record `bj review` and `bj progress` look at."""

from bj.cli.names import who_you_are
from bj.cli.terminal.screen import is_interactive
from bj.db.recording.players import Player, all_players, find_player
from bj.db.store.ledger import Ledger
from bj.game.errors import BadInput


def player_or_you(ledger: Ledger, name: str | None) -> Player:
    """The player of `--player` or `BJ_PLAYER`, or the ledger's only player, or whoever you are."""
    you = who_you_are(ledger, name, person_present=is_interactive())
    with ledger.reading() as connection:
        everyone = list(all_players(connection).values())
        if len(everyone) == 1 and not you.is_named:
            return everyone[0]
        try:
            return find_player(connection, you.name)
        except BadInput as error:
            raise error if name else BadInput(f"{error}; say who with --player") from None
