"""`bj` alone: what it greets you with, what it offers, and its loop of asking and running."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bj.cli.ledger import ledger_at
from bj.cli.play.seating import who_you_are
from bj.cli.terminal.drawing import flowed
from bj.cli.terminal.keyboard import read_paste
from bj.cli.terminal.prompts import QUITTING, Quit, ask, read_yes_no
from bj.cli.terminal.screen import SCREEN_FLAGS, Style, say, say_verbatim, styled, terminal_width
from bj.cli.terminal.wording import chips_and_rebuys, spoken_name
from bj.db.queries.challenges import Begun, who_has_begun
from bj.db.queries.earlier import LastTime, find_unfinished, last_time
from bj.db.queries.nights import each_night
from bj.db.queries.selection import Selection, find_night, night_span
from bj.db.queries.stats import purse_of
from bj.db.recording.players import Player, all_players, challengers_here
from bj.db.recording.unfinished import Unfinished
from bj.db.store.location import data_folder, is_missing, locate, make_folder_for
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import streak
from bj.game.challenge.token import has_token
from bj.game.errors import BadInput, BjError, quoted
from bj.game.names import name_key
from bj.game.rules import VEGAS, parse_rules
from bj.game.tally import Purse, Verdict
from bj.game.terms import Dealt, Game
from bj.game.words import listed, some_of, squeezed

_A_WEEK = 7  # days


@dataclass
class News:
    """What the door knows. `you` is None until you have played."""

    you: str | None = None
    greeting: str = ""
    last_time: LastTime | None = None
    left_round: Unfinished | None = None
    challengers: list[str] = field(default_factory=list)
    begun: Begun = field(default_factory=lambda: defaultdict(dict))

    @property
    def played_today(self) -> list[str]:
        todays = self.begun[Challenge.daily(date.today())]
        return [name for name, finished in todays.items() if finished]

    @property
    def left_daily(self) -> tuple[Challenge, list[str]] | None:
        """Today's or yesterday's, with those here who left it."""
        for daily in (Challenge.daily(date.today() - timedelta(days)) for days in (0, 1)):
            if names := [
                challenger
                for challenger in self.challengers
                if self.begun[daily].get(challenger) is False
            ]:
                return daily, names
        return None


def read_news(*, greeting: bool) -> News:
    """Looking makes no ledger."""
    if is_missing(locate()):
        return News()
    with ledger_at(None) as ledger, ledger.reading() as connection:
        news = News(last_time=last_time(connection), challengers=challengers_here(connection))
        news.begun = who_has_begun(connection)
        left = (find_unfinished(connection, game, None, Dealt.RANDOM) for game in Game)
        news.left_round = next(filter(None, left), None)
        if you := all_players(connection).get(name_key(who_you_are(ledger).name)):
            news.you = you.name
        if greeting:
            parts = (_standing(connection, you, news.begun) if you else "", _last_night(connection))
            news.greeting = " ".join(filter(None, parts))
    return news


def _standing(connection: Connection, you: Player, begun: Begun) -> str:
    days = streak(
        (challenge for challenge in begun if begun[challenge].get(you.name)), date.today()
    )
    purse = purse_of(connection, you)
    has = [chips_and_rebuys(purse, "chip")] if purse != Purse() or not days else []
    has += [f"a daily streak of {days}"] if days else []
    return f"{you.name} has {', and '.join(has)}."


def _last_night(connection: Connection) -> str:
    night = find_night(connection, "last")
    its_hands = Selection(game=Game.BLACKJACK).within(*night_span(night))
    if not (tallies := each_night(connection, its_hands).get(str(night))):
        return ""
    nights_ago = (find_night(connection, "today") - night).days
    when = f"On {night:%A}" if 0 < nights_ago < _A_WEEK else f"On {night}"
    when = {0: "Today", 1: "Yesterday"}.get(nights_ago, when)
    names, _, _, taken, _ = Verdict.of(tallies)
    if names:
        return f"{when}, {listed(names)} came {'joint ' * bool(names[1:])}first."
    how = "lost to" if taken > 0 else "beat" if taken else "drew with"
    return f"{when}, {listed(tallies)} {how} the house."


Command = list[str]

_TABLES = {
    **dict.fromkeys(("", "chips", "forchips", "y", "yes"), "vegas"),
    **dict.fromkeys(("n", "no"), "classic"),
}
_TABLE_HELP = (
    "chips: a casino's game, with bets, doubles and splits. Your chips last from night to night.",
    "classic: hit or stand, with no bets.",
    "Or a casino's table as it is posted, like 6d h17 das ls.",
)


class Offer(NamedTuple):
    """`command` may first ask what it needs to know. `about` is for `help`."""

    word: str
    label: str
    about: str
    command: Callable[[], Command]


def offers(news: News, show_record: Callable[[], Command]) -> list[Offer]:
    """In the order of their numbers."""
    others = [name for name in news.played_today if name != news.you]
    played = ["you"] * (news.you in news.played_today) + some_of(others, 3)
    verb = "has" if len(played) == 1 and others else "have"
    daily = f"Today's daily ({listed(played)} {verb} played)" if played else "Today's daily"
    going_on = left_unfinished(news) or again(news)
    return [
        *([going_on] if going_on else []),
        Offer("new", "New game", "blackjack for one to three", _new_game),
        Offer("daily", daily, "the same cards for everyone, scored on skill", lambda: ["daily"]),
        Offer("record", "How are we doing?", "chips, scores and a page to share", show_record),
        Offer(
            "practise", "Practise", "learn the best play, ten hands at a time", lambda: ["drill"]
        ),
        Offer("kindof", "Kind Of", "three quick rounds, alone", lambda: ["kindof"]),
    ]


def again(news: News) -> Offer | None:
    if not (last := news.last_time):
        return None
    table = "for chips" if last.rules == VEGAS else f"at {spoken_name(last.rules)}"
    label = f"Play again: {listed(last.coming_back)}, {table}"
    return Offer("again", label, "last time's people and table", lambda: ["play", "--again"])


def left_unfinished(news: News) -> Offer | None:
    if waiting := news.left_round:
        names = list(waiting.names.values())
        what, command = "the round", ["play", "--resume"]
        if waiting.script.game is Game.KINDOF:
            what, command = "the round of Kind Of", ["kindof", *_as_players(names)]
        elif news.last_time and set(names) & set(news.last_time.coming_back):
            command = ["play", "--again"]
    elif news.left_daily:
        daily, names = news.left_daily
        what = "today's daily" if daily.day == date.today() else "yesterday's daily"
        command = ["challenge", "play", daily.code, *_as_players(names)]
    else:
        return None
    label = f"Finish {what}, which {listed(names)} left"
    return Offer("finish", label, "go on from where it was left", lambda: command)


def _new_game() -> Command:
    def read(answer: str) -> str:
        parse_rules(typed := _TABLES.get(squeezed(answer), answer))
        return typed

    prompt = "For chips, classic with no bets, or a casino's rules? [chips]: "
    return ["play", "--rules", ask(prompt, read, help_=_TABLE_HELP)]


def _as_players(names: Sequence[str]) -> Command:
    return [word for name in names for word in ("--player", name)]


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
        self._list(lambda offer: offer.label)
        while (answer := read_paste(_PROMPT)) is not None:
            if squeezed(answer) in QUITTING:
                break
            if squeezed(answer) in ("help", "?", "h"):
                self._list(lambda offer: f"{offer.word}: {offer.about}")
                say("Paste friends' results here to add them.")
                say("Any command works too, like `bj daily --player Tom`; `bj --help` lists them.")
                continue
            self._guard(partial(self._answer, answer))
            with suppress(BjError):  # whatever is wrong with the ledger has had its line
                self._catch_up(greeting=False)
            say()
            words = [[f"{number} {offer.word}"] for number, offer in enumerate(self._offers, 1)]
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
            self._run(["challenge", "add", "--", answer])
            return
        with suppress(Quit):
            if command := self._chosen(answer).command():
                self._run(command)

    def _chosen(self, answer: str) -> Offer:
        word, offered = squeezed(answer), self._offers
        meant = {offer.word: offer for offer in filter(None, [again(self._news), *offered])}
        meant |= {str(number): offer for number, offer in enumerate(offered, 1)}
        if choice := meant.get(_ALSO.get(word, word)):
            return choice
        if "\n" in answer:
            raise BadInput("there is no result in that: paste the line with `bj challenge add` too")
        raise BadInput(f"{quoted(answer, 30)} is not a choice: type 1 to {len(offered)}, or help")

    def _show_record(self) -> Command:
        import webbrowser

        from bj.cli.door.record import print_record

        prompt = "Open the page in a browser? (y/n) [n]: "
        if print_record() and ask(prompt, lambda answer: read_yes_no(answer or "n")):
            make_folder_for(page := data_folder() / "report.html")
            if not self._run(["report", "-o", str(page)]):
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
