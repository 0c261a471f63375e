"""Who plays a challenge. It is asked once, and after that is whoever last played one here."""

import os
from collections.abc import Sequence

from bj.cli.play.greeting import name_meant, say_playing_as, who_is_playing
from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import is_interactive, say
from bj.db.recording.players import all_players, as_spelled, challengers_here, last_alone, vet_name
from bj.db.store.ledger import Ledger
from bj.game.names import name_key, parse_name

_IN_TURN = "Several names, with commas between, play in turn on this keyboard."


def challengers(ledger: Ledger, given: Sequence[str]) -> list[str]:
    """In the order that they play, and as the ledger spells them."""
    with ledger.reading() as connection:
        here = challengers_here(connection)
        likeliest = None if given or here else last_alone(connection)
    if given or os.environ.get("BJ_PLAYER"):
        names = list(map(parse_name, given)) or [own_name(None)]
    elif here:
        names = here[:1]
        say_playing_as(here[0])
    elif is_interactive():
        say("Friends will see your result under this name.")
        names = ask_who(ledger, [likeliest or own_name(None)])
    else:
        names = [who_is_playing(ledger, None, may_guess=True)]
    meant: dict[str, str] = {}
    for name in (name_meant(ledger, it, names) for it in names):
        meant.setdefault(name_key(name), name)
    with ledger.reading() as connection:
        return [as_spelled(connection, name) for name in meant.values()]


def ask_who(ledger: Ledger, default: list[str]) -> list[str]:
    def read(answer: str) -> list[str]:
        with ledger.reading() as connection:
            is_one_name = name_key(answer) in all_players(connection)
            texts = [answer] if is_one_name else filter(str.strip, answer.split(","))
            for name in (names := list(map(parse_name, texts)) or default):
                vet_name(connection, name)
        return names

    say(_IN_TURN)
    return ask(f"Who is playing? [{', '.join(default)}]: ", read, help_=[_IN_TURN])
