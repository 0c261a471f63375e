"""Who is playing: who you are, and the names for a table's seats."""

import getpass
import os
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from bj.cli.ledger import ledger_at
from bj.cli.terminal.answers import read_whole_number, read_yes_no
from bj.cli.terminal.prompts import Kind, Question, ask
from bj.cli.terminal.screen import door_or_shell, say, screen
from bj.db.queries.earlier_games import challengers_here, last_in_seat, people_here
from bj.db.recording.players import (
    all_players,
    as_spelled,
    near_names,
    player_called,
    vet_name,
)
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError, is_missing, locate
from bj.game.errors import BadInput
from bj.game.names import look_of, name_key, parse_name
from bj.game.record import TableChoice
from bj.game.sitting import check_seats
from bj.game.terms import Game
from bj.game.words import NUMBERS, squeezed

_MOST_NAMED = 10
_NOT_NAMES = (*NUMBERS, "yes", "no", "me")
_IN_TURN = "Several names, with commas between, play in turn on this keyboard."


class You(NamedTuple):
    """Whoever is at the keyboard. `here` are all who have lately played at it."""

    name: str
    is_named: bool  # by `--player` or `BJ_PLAYER`
    here: list[str]


def who_you_are(
    ledger: Ledger,
    given: str | None = None,
    *,
    person_present: bool = True,
    at_a_challenge: bool = False,
) -> You:
    """Take `--player`, or `BJ_PLAYER`, or whoever last played alone here, or the login name.

    A script must not depend on who played before it, so it gets the login name. At a challenge
    it gets whoever last played one here, or else the only player.
    """
    if named := named_player(given):
        return You(named, True, [])
    with ledger.reading() as connection:
        here = people_here(connection) if person_present or at_a_challenge else []
        if at_a_challenge and not person_present:
            here = challengers_here(connection) or (here if len(here) == 1 else [])
    return You(here[0] if here else _login_name(), False, here)


def your_table() -> TableChoice | None:
    """Where you last played or practised blackjack. Advice needs no ledger, and makes none."""
    from bj.db.queries.practice import usual_table  # loads the solver

    with suppress(LedgerError):
        if not is_missing(locate()):
            with ledger_at(None, as_it_is=True) as ledger:
                name = who_you_are(ledger).name
                with ledger.reading() as connection:
                    you = player_called(all_players(connection), name)
                    if you:
                        return usual_table(connection, you, Game.BLACKJACK, or_challenge=False)
    return None


def named_player(given: str | None) -> str | None:
    """The name that `--player` or `BJ_PLAYER` gives, if either does."""
    text = (os.environ.get("BJ_PLAYER") or None) if given is None else given
    return None if text is None else _checked(text)


def _login_name() -> str:
    try:
        return _checked(getpass.getuser())
    except (KeyError, OSError):  # a user id with no account, as in many containers
        return "Player 1"


def _checked(text: str) -> str:
    try:
        return parse_name(text)
    except BadInput as error:
        raise BadInput(f"{error}, with --player or BJ_PLAYER") from error


def who_is_playing(ledger: Ledger, given: str | None, *, person_present: bool) -> str:
    """The name for a game of one. A person is asked, unless only they ever play here."""
    you = who_you_are(ledger, given, person_present=person_present)
    if not person_present:
        return you.name
    question = name_question(ledger, you.name, known=you.here)
    return name_meant(ledger, you.name if _goes_unasked(you) else question.ask()[0])


def challengers(
    ledger: Ledger, given: Sequence[str], finished: Collection[str], *, person_present: bool
) -> list[str]:
    """Who plays a challenge, in turn. If you have `finished` it, someone else may be there."""
    names = list(map(parse_name, given))
    if not names:
        you = who_you_are(ledger, person_present=person_present, at_a_challenge=True)
        has_had_their_go = you.name in finished and not you.is_named
        if person_present and (has_had_their_go or not _goes_unasked(you)):
            waiting = [name for name in you.here if name not in finished]
            default = [*waiting, you.name][0]
            say(_IN_TURN)
            names = name_question(ledger, default, most=None, known=you.here).ask()
        elif you.here and not person_present:
            say(f"Playing as {you.name}.")
        names = names or [you.name]
    with ledger.reading() as connection:
        names = [as_spelled(connection, name) for name in names]
    names = meant_names(ledger, names) if person_present else names
    return [name for place, name in enumerate(names) if not _is_seated(name, names[:place])]


def _goes_unasked(you: You) -> bool:
    if not you.is_named and len(you.here) == 1:
        way = door_or_shell("type your name after your choice", "add --player NAME")
        say(f"Playing as {you.name}. To be someone else, {way}.")
    return you.is_named or len(you.here) == 1


def name_question(
    ledger: Ledger,
    default: str = "",
    *,
    most: int | None = 1,
    seat: int | None = None,
    seated: Sequence[str] = (),
    known: Sequence[str] = (),
) -> Question[list[str]]:
    """The one prompt for a name, or for up to `most` with commas between.

    It says which `seat` if there are several, and its help lists the `known` names.
    """

    def read(answer: str) -> list[str]:
        texts = [answer] if seat else names_in(ledger, answer) or [""]
        if texts[1:] and most == 1:
            raise BadInput("this is for one person: type one name")
        names = [new_name(ledger, text or default, seated) for text in texts]
        return given_names(names, None, most) if most else names

    one_of = f", or one of these: {', '.join(known[:_MOST_NAMED])}" if known else ""
    help_ = [f"A name to keep your record under{one_of}."]
    help_ += [f"Enter: {default}."] if default else []
    help_ += ["For friends too, put commas between the names."] if most != 1 else []
    label = f"Name for seat {seat}" if seat else "Your name"
    prompt = f"{label} [{default}]: " if default else f"{label}: "
    return Question(prompt, read, help_, Kind.NAME)


def names_in(ledger: Ledger, answer: str) -> list[str]:
    """Commas part names, unless a known player has the whole of it as theirs."""
    with ledger.reading() as connection:
        is_one_name = name_key(answer) in all_players(connection)
    return [answer] if is_one_name else list(filter(str.strip, answer.split(",")))


def name_meant(ledger: Ledger, name: str, beside: Collection[str] = ()) -> str:
    """Ask about a new name that is close to a known one, unless that one is `beside` it."""
    with ledger.reading() as connection:
        players = all_players(connection)
    if player := player_called(players, name):
        return player.name
    seated = set(map(name_key, beside))
    near = near_names({key: players[key] for key in players.keys() - seated}, name)
    if not near or re.fullmatch(r"Player \d", name):  # a default, and nobody's slip
        return name
    prompt = f"Did you mean {near[0]}? y plays as {near[0]}, and n as {name}, who is new (y/n): "
    return near[0] if ask(prompt, read_yes_no) else name


def meant_names(ledger: Ledger, names: Sequence[str]) -> list[str]:
    meant = list(names)
    for place, name in enumerate(names):
        meant[place] = name_meant(ledger, name, meant)
    return meant


def fill_seats(
    ledger: Ledger,
    given: Sequence[str],
    seats: int | None,
    most: int,
    *,
    is_hosted: bool,
    person_present: bool,
) -> list[str]:
    """Ask for the names that were not given. Each defaults to whoever sat there last."""
    names = list(given)
    if seats == 1 and not names and screen().is_quick and not is_hosted:
        default = _default_name(ledger, 1, [], alone=True)
        return meant_names(ledger, name_question(ledger, default, most=most).ask())
    if seats is None and not (seats := len(names)):
        help_ = [f"How many of you share the keyboard: 1 to {most}. Enter: one."]
        who = "at this keyboard" if is_hosted else "players"
        read_count = partial(_read_count_or_names, ledger) if person_present else _read_count
        answer = ask(f"How many {who}? (1-{most}) [1]: ", partial(read_count, most), help_)
        seats, names = (answer, []) if isinstance(answer, int) else (len(answer), answer)
    for seat in range(len(names) + 1, seats + 1):
        default = _default_name(ledger, seat, names, alone=person_present and seats == 1)
        names += name_question(ledger, default, seat=seat, seated=names).ask()
    return meant_names(ledger, names) if person_present else names


def _default_name(ledger: Ledger, seat: int, seated: Sequence[str], *, alone: bool) -> str:
    you = who_you_are(ledger, person_present=alone) if seat == 1 else None
    with ledger.reading() as connection:
        usual = you.name if you and (you.is_named or you.here) else last_in_seat(connection, seat)
    if usual and not _is_seated(usual, seated):
        return usual
    return next(name for n in count(seat) if not _is_seated(name := f"Player {n}", seated))


def new_name(ledger: Ledger, text: str, seated: Sequence[str] = ()) -> str:
    """Read a name that the ledger can keep, and that is not among those `seated`."""
    with ledger.reading() as connection:
        vet_name(connection, name := parse_name(text))
    return _unseated(name, seated)


def given_names(texts: Sequence[str], seats: int | None, most: int) -> list[str]:
    """Check `--player` against `--players`, before anything is opened or asked."""
    for number in (seats, len(texts) or None):
        if number is not None:
            check_seats(number, most)
    if seats and len(texts) > seats:
        raise BadInput(f"{len(texts)} names don't fit --players {seats}: leave --players out")
    return [_unseated(parse_name(text), texts[:place]) for place, text in enumerate(texts)]


def label_of(name: str, seat: int) -> str:
    """A name as the table shows it. One that is the dealer's, or unreadable, gets its seat."""
    unclear = name_key(name) == "dealer" or screen().printable(name) != name
    return f"{name} (seat {seat})" if unclear else name


def seat_labels(names: Mapping[int, str]) -> dict[int, str]:
    return {seat: label_of(name, seat) for seat, name in names.items()}


def _read_count(most: int, answer: str) -> int:
    if answer.isdecimal() and len(answer) == 1:
        check_seats(int(answer), most)
    return read_whole_number(answer or "1", most, "the number of players")


def _read_count_or_names(ledger: Ledger, most: int, answer: str) -> int | list[str]:
    """A person may well answer with who is playing. A word for a number, or a slip, is no name."""
    word = squeezed(answer)
    if len(word) < 2 or word in _NOT_NAMES or not any(map(str.isalpha, word)) or word[0].isdigit():
        return _read_count(most, str(NUMBERS.index(word) + 1) if word in NUMBERS else answer)
    names = [new_name(ledger, text) for text in names_in(ledger, answer)]
    return given_names(names, None, most)


def _unseated(name: str, seated: Sequence[str]) -> str:
    if _is_seated(name, seated):
        raise BadInput(f"the name {name} is already at the table: each seat needs its own")
    return name


def _is_seated(name: str, seated: Sequence[str]) -> bool:
    return look_of(name) in map(look_of, seated)
