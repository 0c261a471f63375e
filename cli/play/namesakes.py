"""Asking whether a token or an import is from somebody who is already here."""

from collections.abc import Collection
from itertools import chain, count

from bj.cli.report.challenge import title
from bj.cli.terminal.prompts import ask, read_yes_no
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import local_time
from bj.db.queries.challenges import Attempt
from bj.db.recording.notation import iso_time
from bj.db.recording.players import all_players, vet_name
from bj.db.store.ledger import Ledger
from bj.db.transfer.names_in_files import Doubts
from bj.game.errors import BadInput
from bj.game.names import MAX_LENGTH, name_key, parse_name
from bj.game.words import listed, some_of

_MOST_SHOWN = 20  # names


class Namesakes:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._given: list[str] = []  # which may not be in the ledger yet

    def ask_about_token(self, attempt: Attempt, likely: list[str]) -> str:
        """The name to file it under."""
        challenge, name, _ = attempt
        when = local_time(iso_time(attempt.session.began))
        here = "that name is in use here" if likely == [name] else f"may be {listed(likely, 'or')}"
        say(f"Someone called {name} played the {title(challenge)} at {when}, and {here}.")
        if likely[1:]:
            return self._ask_name("Type which, or a new name", likely[0])
        help_ = [f"y: count it as {likely[0]}'s. n: keep the two apart, under another name."]
        if ask("Is it the same person? (y/n): ", read_yes_no, help_=help_):
            return likely[0]
        return self._ask_name("What shall they be called here?", self._free_name(name), likely)

    def ask_about_import(self, doubts: Doubts) -> dict[str, str]:
        """The name here for each of the file's names that is in use."""
        say()
        if doubts.spellings:
            say(f"The file may have garbled its new names. They read: {_some(doubts.spellings)}.")
        if doubts.namesakes:
            say(f"It would add to the record here of {_some(doubts.namesakes)}.")
        same = "Are the names right" if doubts.spellings else "Is that the same person"
        same = (
            "Are those the same people" if doubts.namesakes[1:] and not doubts.spellings else same
        )
        help_ = ["y: import it so. n: keep namesakes apart, or stop if a name is garbled."]
        if ask(f"{same}? (y/n): ", read_yes_no, help_=help_):
            return {name: name for name in doubts.namesakes}
        doubts.refuse_spellings()
        self._given += doubts.all_names
        question = "What shall the file's {} be called here?"
        return {
            name: self._ask_name(question.format(name), self._free_name(name))
            for name in doubts.namesakes
        }

    def _free_name(self, name: str) -> str:
        with self._ledger.reading() as connection:
            taken = {*all_players(connection), *map(name_key, self._given)}
        numbered = (f"{name[: MAX_LENGTH - 4]} {number}" for number in count(2))
        return next(free for free in chain([name], numbered) if name_key(free) not in taken)

    def _ask_name(self, question: str, default: str, taken: Collection[str] = ()) -> str:
        def read(answer: str) -> str:
            if name_key(name := parse_name(answer or default)) in map(name_key, taken):
                raise BadInput(f"{name} is taken: type another name")
            with self._ledger.reading() as connection:
                vet_name(connection, name)
            return name

        self._given.append(name := ask(f"{question} [{default}]: ", read))
        return name


def _some(names: list[str]) -> str:
    return listed(some_of(names, _MOST_SHOWN))
