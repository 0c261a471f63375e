"""What the door offers, and the command that each choice is."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from bj.cli.door.news import News
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.rules_wording import spoken_name
from bj.game.rules import VEGAS, parse_rules
from bj.game.terms import Game
from bj.game.words import listed, some_of, squeezed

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
