"""`bj` alone: its screen, and its loop of asking for a choice and running it."""

import os
import re
import shlex
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from bj.cli.door.offers import (
    FOR_CHIPS,
    Command,
    News,
    Offer,
    again,
    as_players,
    is_climbing,
    left_unfinished,
    offers,
    read_news,
)
from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.drawing import flowed
from bj.cli.terminal.keyboard import read_paste
from bj.cli.terminal.prompts import QUITTING, Quit, ask
from bj.cli.terminal.screen import (
    SCREEN_FLAGS,
    Style,
    say,
    say_verbatim,
    screen,
    styled,
)
from bj.game.challenge.token import has_token
from bj.game.errors import BadInput, BjError, quoted
from bj.game.rules import PRESETS
from bj.game.words import squeezed

# It does a piece of work, and turns any failure into one line. It returns an exit code.
Guard = Callable[[Callable[[], None]], int]

_PROMPT = "Choose, or paste friends' results; q quits [{}]: "
_ALSO = {
    "practice": "practise",
    "drill": "practise",
    "stats": "record",
    "play": "1",
    "blackjack": "1",
}
_TABLES = {**dict.fromkeys(FOR_CHIPS, "vegas"), **{name: name for name in PRESETS}}
_GAMES = ("play", "daily", "drill", "kindof", "tournament")
_NO_NAME = re.compile(r"-|\d|(yester|to|mon|tues|wednes|thurs|fri|satur|sun)day\b", re.IGNORECASE)
_FOR_ONE = {
    "tournament": "tournament",
    "daily": "daily",
    "kindof": "kindof",
    "practise": "drill",
    "practice": "drill",
}


class Door:
    """The menu of `bj` alone. `run` runs a command line, which starts with one of `commands`."""

    def __init__(
        self, run: Callable[[Command], int], guard: Guard, commands: Callable[[], Collection[str]]
    ) -> None:
        self._run, self._guard, self._commands = run, guard, commands
        self._news = News()

    def open(self) -> None:
        say(styled("bj: blackjack that remembers every hand", Style.BOLD))
        self._guard(lambda: self._catch_up(greeting=True))
        if self._news.greeting:
            say(f"\n{self._news.greeting}")
        self._list(lambda offer: offer.label)
        while (answer := read_paste(_PROMPT.format(self._likeliest))) is not None:
            if squeezed(answer) in QUITTING:
                break
            if squeezed(answer) in ("help", "?", "h"):
                self._list(lambda offer: f"{offer.word}: {offer.about}")
                say("To play as someone else, type their name after your choice: `daily Tom`.")
                say("Paste friends' results here to add them.")
                say("Any command works too, like `challenge week`; `bj --help` lists them.")
                continue
            self._guard(partial(self._answer, answer))
            with suppress(BjError):  # whatever is wrong with the ledger has had its line
                self._catch_up(greeting=False)
            say()
            words = [[f"{number} {offer.word}"] for number, offer in enumerate(self._offers, 1)]
            say_verbatim("\n".join(flowed(words, screen().width or 80)))

    @property
    def _offers(self) -> list[Offer]:
        return offers(self._news, self._show_record)

    @property
    def _likeliest(self) -> str:
        """The number that Enter takes: the first, or the ladder's if you last played there."""
        words = [offer.word for offer in self._offers]
        return str(1 + words.index("tournament")) if is_climbing(self._news) else "1"

    def _catch_up(self, *, greeting: bool) -> None:
        self._news = read_news(greeting=greeting)

    def _list(self, text_of: Callable[[Offer], str]) -> None:
        say()
        for number, choice in enumerate(self._offers, 1):
            say(f"  {styled(str(number), Style.BOLD)}  {text_of(choice)}")
        say()

    def _answer(self, answer: str) -> None:
        if command := _as_typed(answer, self._commands):
            self._run(command)
            return
        if has_token(answer):
            self._run(["challenge", "add", "--", answer])
            return
        with suppress(Quit):
            if command := self._chosen(answer).command():
                self._run(_quickly(command))

    def _chosen(self, answer: str) -> Offer:
        word, offered = squeezed(answer) or self._likeliest, self._offers
        unlisted = [again(self._news), left_unfinished(self._news)]
        meant = {offer.word: offer for offer in filter(None, [*unlisted, *offered])}
        meant |= {str(number): offer for number, offer in enumerate(offered, 1)}
        if choice := meant.get(_ALSO.get(word, word)):
            return choice
        if table := _TABLES.get(word):
            return offered[1]._replace(command=lambda: ["play", "--rules", table])
        if "\n" in answer:
            raise BadInput("there is no result in that: paste the line with `bj challenge add` too")
        raise BadInput(f"{quoted(answer, 30)} is not a choice: type 1 to {len(offered)}, or help")

    def _show_record(self) -> Command:
        from bj.cli.door.browser import open_page
        from bj.cli.door.record import print_record

        prompt = "Open the page in a browser? (y/n) [n]: "
        if print_record() and ask(prompt, lambda answer: read_yes_no(answer or "n")):
            open_page(self._run)
        return []


def _quickly(command: Command) -> Command:
    """A game from the menu is quick, unless `BJ_QUICK` has decided that."""
    is_quick = command[0] in _GAMES and not os.environ.get("BJ_QUICK")
    return [*command, "--quick"] if is_quick else command


def _as_typed(answer: str, commands: Callable[[], Collection[str]]) -> Command:
    """A command, with or without its `bj`, or a choice and a name. A pasted chat is neither."""
    first, _, rest = answer.partition(" ")
    word = first.lower()
    if "\n" in answer or (has_token(answer) and word != "bj"):
        return []
    if word in _FOR_ONE and rest and not _NO_NAME.match(rest):
        names = [name.strip() for name in rest.split(",") if name.strip()]
        if names[1:] and word not in ("daily", "tournament"):
            raise BadInput("this is for one person: type one name")
        return _quickly([_FOR_ONE[word], *as_players(names)])
    try:
        words = shlex.split(answer.replace("\\", "\\\\"))  # a path may have backslashes
    except ValueError:
        return []
    if word == "bj":
        return [] if set(words[1:]) <= SCREEN_FLAGS.keys() else words[1:]
    is_a_choice = not rest and (word in _ALSO or word in _FOR_ONE or not word.isalpha())
    return [word, *words[1:]] if not is_a_choice and word in commands() else []
