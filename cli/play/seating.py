"""Who is playing: names from the command line, and prompts for the rest."""

import getpass
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from bj.cli.terminal.prompts import ask, read_whole_number
from bj.cli.terminal.screen import printable
from bj.game.errors import BadInput
from bj.game.names import name_key, parse_name
from bj.game.rules import MAX_SEATS

if TYPE_CHECKING:
    from bj.db.store.ledger import Ledger

_HOW_MANY = [f"How many of you share the keyboard: 1 to {MAX_SEATS}. Enter: one."]


def given_names(texts: Sequence[str], seats: int | None) -> list[str]:
    """Check `--player` against `--players`, before anything is opened or asked."""
    for number in (seats, len(texts) or None):
        if number is not None and not 1 <= number <= MAX_SEATS:
            raise BadInput(f"a table seats 1 to {MAX_SEATS} players, not {number}")
    if seats and len(texts) > seats:
        raise BadInput(f"{len(texts)} names don't fit --players {seats}: leave --players out")
    names: list[str] = []
    for text in texts:
        names.append(_new_name(text, names))
    return names


def fill_seats(
    given: Sequence[str],
    seats: int | None,
    last_in_seat: Callable[[int], str | None],
    vet: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """Ask for what was not given. A name defaults to whoever sat there last."""
    names = list(given)
    seats = (
        seats
        or len(names)
        or ask(f"How many players? (1-{MAX_SEATS}) [1]: ", _read_count, help_=_HOW_MANY)
    )
    for seat in range(len(names) + 1, seats + 1):
        default = last_in_seat(seat)
        if default is None or _is_seated(default, names):
            numbered = (f"Player {number}" for number in count(seat))
            default = next(name for name in numbered if not _is_seated(name, names))
        read = partial(_new_name, seated=names, default=default, vet=vet)
        names.append(
            ask(
                f"Name for seat {seat} [{default}]: ",
                read,
                help_=[f"A name to keep your record under. Enter: {default}."],
            )
        )
    return names


def seat_players(ledger: "Ledger", given: Sequence[str], seats: int | None) -> list[str]:
    """`fill_seats`, with what the ledger knows of who sat where and of which names will do."""
    from bj.db.recording.players import last_in_seat, vet_name

    def sat_there_last(seat: int) -> str | None:
        with ledger.reading() as connection:
            return last_in_seat(connection, seat)

    def vet(name: str) -> None:
        with ledger.reading() as connection:
            vet_name(connection, name)

    return fill_seats(given, seats, sat_there_last, vet)


def own_name(given: str | None) -> str:
    """`--player`, else `BJ_PLAYER`, else the login name."""
    if given is not None:
        return parse_name(given)
    try:
        return parse_name(os.environ.get("BJ_PLAYER") or getpass.getuser())
    except (KeyError, OSError):  # a user id with no account, as in many containers
        return "Player 1"
    except BadInput as error:
        raise BadInput(f"{error}, with --player or BJ_PLAYER") from error


def label_of(name: str, seat: int) -> str:
    """A name that could be the dealer's, or that the screen can't show, gets its seat."""
    unclear = name_key(name) == "dealer" or printable(name) != name
    return f"{name} (seat {seat})" if unclear else name


def seat_labels(names: Mapping[int, str]) -> dict[int, str]:
    return {seat: label_of(name, seat) for seat, name in names.items()}


def _read_count(answer: str) -> int:
    return read_whole_number(answer or "1", MAX_SEATS, "the number of players")


def _new_name(
    text: str, seated: Sequence[str], default: str = "", vet: Callable[[str], None] = lambda _: None
) -> str:
    name = parse_name(text or default)
    vet(name)
    if _is_seated(name, seated):
        raise BadInput(f"the name {name} is already at the table: each seat needs its own")
    return name


def _is_seated(name: str, seated: Sequence[str]) -> bool:
    return name_key(name) in map(name_key, seated)
