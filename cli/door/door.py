"""The door's screen, and its loop: ask, run the command, and ask again."""

import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bj.cli.door.offers import Command, News, Offer, again, offers, read_news
from bj.cli.terminal.drawing import flowed
from bj.cli.terminal.keyboard import read_paste
from bj.cli.terminal.prompts import QUITTING, Quit, ask, read_yes_no
from bj.cli.terminal.screen import SCREEN_FLAGS, Style, say, say_verbatim, styled, terminal_width
from bj.cli.terminal.wording import as_argument
from bj.db.store.location import data_folder, make_folder_for
from bj.game.challenge.token import has_token
from bj.game.errors import BadInput, BjError, quoted
from bj.game.words import squeezed

# It does a piece of work, and turns any failure into one line. It returns an exit code.
Guard = Callable[[Callable[[], None]], int]

_PROMPT = "Choose, or paste friends' results; q quits [1]: "
_ALSO = {"practice": "practise", "drill": "practise", "stats": "record", "play": "1", "": "1"}


class Door:
    """The menu of `bj` alone. `run` runs a command line."""

    def __init__(self, run: Callable[[Command], int], guard: Guard) -> None:
        self._run, self._guard = run, guard
        self._news = News()

    def open(self) -> None:
        say(styled("bj: blackjack that remembers every hand", Style.BOLD))
        self._guard(lambda: self._catch_up(greeting=True))
        if self._news.greeting:
            say(f"\n{self._news.greeting}")
        self._list(lambda it: it.label)
        while (answer := read_paste(_PROMPT)) is not None:
            if squeezed(answer) in QUITTING:
                break
            if squeezed(answer) in ("help", "?", "h"):
                self._list(lambda it: f"{it.word}: {it.about}")
                say("Paste friends' results here to add them.")
                say("Any command works too, like `bj daily --player Tom`; `bj --help` lists them.")
                continue
            self._guard(partial(self._answer, answer))
            with suppress(BjError):  # whatever is wrong with the ledger has had its line
                self._catch_up(greeting=False)
            say()
            words = [[f"{number} {it.word}"] for number, it in enumerate(self._offers, 1)]
            say_verbatim("\n".join(flowed(words, terminal_width() or 80)))

    @property
    def _offers(self) -> list[Offer]:
        return offers(self._news, self._show_record)

    def _catch_up(self, *, greeting: bool) -> None:
        self._news = read_news(greeting=greeting)

    def _list(self, text_of: Callable[[Offer], str]) -> None:
        say()
        for number, choice in enumerate(self._offers, 1):
            say(f"  {styled(str(number), Style.BOLD)}  {text_of(choice)}")
        say()

    def _answer(self, answer: str) -> None:
        if command := _as_typed(answer):
            self._run(command)
            return
        if has_token(answer):
            _show("bj challenge add")
            self._run(["challenge", "add", "--", answer])
            return
        with suppress(Quit):
            if command := self._chosen(answer).command():
                self._start(command)

    def _chosen(self, answer: str) -> Offer:
        word, offered = squeezed(answer), self._offers
        meant = {it.word: it for it in filter(None, [again(self._news), *offered])}
        meant |= {str(number): it for number, it in enumerate(offered, 1)}
        if choice := meant.get(_ALSO.get(word, word)):
            return choice
        if "\n" in answer:
            raise BadInput("there is no result in that: paste the line with `bj challenge add` too")
        raise BadInput(f"{quoted(answer, 30)} is not a choice: type 1 to {len(offered)}, or help")

    def _start(self, command: Command) -> int:
        _show(" ".join(["bj", *map(as_argument, command)]))
        return self._run(command)

    def _show_record(self) -> Command:
        import webbrowser

        from bj.cli.door.record import COMMANDS, print_record

        _show(COMMANDS)
        prompt = "Open the page in a browser? (y/n) [n]: "
        if print_record() and ask(prompt, lambda answer: read_yes_no(answer or "n")):
            make_folder_for(page := data_folder() / "report.html")
            if not self._start(["report", "-o", str(page)]):
                webbrowser.open(page.as_uri())
        return []


def _as_typed(answer: str) -> Command:
    """A command, as some advice may have named it. A chat that starts like one is none."""
    if not answer.startswith("bj ") or "\n" in answer:
        return []
    try:
        command = shlex.split(answer.replace("\\", "\\\\"))[1:]  # a path may have backslashes
    except ValueError:
        return []
    return [] if set(command) <= SCREEN_FLAGS.keys() else command


def _show(command: str) -> None:
    say(styled(command, Style.DIM))
