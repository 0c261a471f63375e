"""What the door knows of the ledger, what it offers, and the command that each choice is."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from bj.cli.ledger import ledger_at
from bj.cli.names import who_you_are
from bj.cli.report.season import lead_in_words
from bj.cli.report.week import champion_in_words
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import Style, styled
from bj.cli.terminal.wording import chips_for_next_time, spoken_name
from bj.db.queries.challenges import Begun, left_half_way, load_week, who_finished, who_has_begun
from bj.db.queries.earlier_games import LastTime, challengers_here, find_unfinished, last_time
from bj.db.queries.nights import NightBook
from bj.db.queries.seasons import latest_season
from bj.db.queries.selection import Selection, find_night, tonight
from bj.db.queries.stats import purse_of
from bj.db.queries.tournaments import honours
from bj.db.recording.players import Player, all_players
from bj.db.recording.tournaments import Ladder, StoredTournament, ladder_of, left_tournaments
from bj.db.recording.unfinished import Unfinished
from bj.db.store.ledger import Ledger
from bj.db.store.location import is_missing, locate
from bj.game.challenge.scores import streak
from bj.game.days import night_of, night_span
from bj.game.names import name_key
from bj.game.rules import VEGAS, parse_rules
from bj.game.tally import Purse, Verdict, ahead_by, verdicts
from bj.game.terms import Dealt, Game
from bj.game.tournament import TOP_RUNG
from bj.game.words import listed, some_of, squeezed

_A_WEEK = 7  # days


@dataclass
class News:
    """What the door knows. `you` is None until you have played."""

    you: str | None = None
    greeting: str = ""
    last_time: LastTime | None = None
    left_round: Unfinished | None = None
    hosted_tournament: StoredTournament | None = None  # if that is what was left last, tonight
    ladder: Ladder = field(default_factory=Ladder)
    here: list[str] = field(default_factory=list)  # who has played a challenge at this keyboard
    begun: Begun = field(default_factory=lambda: defaultdict(dict))

    @property
    def left_daily(self) -> tuple[date, list[str]] | None:
        """Today or yesterday, with those here who left its daily half-way."""
        for day in (date.today(), date.today() - timedelta(1)):
            if names := [name for name in self.here if left_half_way(self.begun, day, name)]:
                return day, names
        return None


def read_news(*, greeting: bool) -> News:
    """Read what the door needs. Looking makes no ledger."""
    if is_missing(locate()):
        return News()
    with ledger_at(None) as ledger:
        name = who_you_are(ledger).name
        with ledger.reading() as connection:
            news = News(last_time=last_time(connection), here=challengers_here(connection))
            news.begun = who_has_begun(connection)
            left = (find_unfinished(connection, game, None, Dealt.RANDOM) for game in Game)
            news.left_round = max(filter(None, left), key=_dealt_at, default=None)
            news.hosted_tournament = _hosted_tournament(connection, news.last_time)
            if you := all_players(connection).get(name_key(name)):
                news.you, news.ladder = you.name, ladder_of(connection, you)
            if not greeting:
                return news
            parts = [_standing(connection, you, news.begun) if you else "", _last_night(connection)]
            lines = [" ".join(parts).strip(), _season(connection)]
        news.greeting = "\n".join(filter(None, [*lines, _champion(ledger)]))
    return news


def _hosted_tournament(connection: Connection, last: LastTime | None) -> StoredTournament | None:
    left = next(left_tournaments(connection), None)
    if not (left and left.was_hosted and night_of(left.last.played_at) == tonight()):
        return None
    return None if last and last.sitting > left.last.session_id else left


def _dealt_at(left: Unfinished) -> int:
    return left.stamp.played_at


def _season(connection: Connection) -> str:
    latest = latest_season(NightBook(connection))
    return styled(lead_in_words(latest.season, named=True), Style.BOLD) if latest else ""


def _champion(ledger: Ledger) -> str:
    words = champion_in_words(load_week(ledger, date.today() - timedelta(_A_WEEK)))
    return words and styled(words, Style.BOLD)


def _standing(connection: Connection, you: Player, begun: Begun) -> str:
    days = streak((challenge for challenge in begun if begun[challenge].get(you.name)), tonight())
    purse = purse_of(connection, you)
    has = [chips_for_next_time(purse, "chip")] if purse != Purse() or not days else []
    has += [f"a daily streak of {days}"] if days else []
    theirs = honours(connection, Selection((you,))).get(you.name)
    won = f" Tournaments won: {theirs.wins:,} of {theirs.played:,}." if theirs else ""
    return f"{you.name} has {', and '.join(has)}.{won}"


def _last_night(connection: Connection) -> str:
    night = find_night(connection, "last")
    its_hands = Selection(game=Game.BLACKJACK).within(*night_span(night))
    if not ahead_by(tallies := NightBook(connection).deciding(its_hands).get(str(night), {})):
        return ""
    nights_ago = (tonight() - night).days
    when = f"On {night:%A}" if 0 < nights_ago < _A_WEEK else f"On {night}"
    when = {0: "Today", 1: "Yesterday"}.get(nights_ago, when)
    main, *without_bets = map(_how_it_ended, verdicts(tallies))
    if without_bets:
        return f"{when}, {main} for chips, and {without_bets[0]} without bets."
    return f"{when}, {main}."


def _how_it_ended(verdict: Verdict) -> str:
    if first := verdict.first:
        return f"{listed(first)} came {'joint first' if first[1:] else 'first'}"
    how = "lost to" if verdict.taken > 0 else "beat" if verdict.taken else "drew with"
    return f"{listed(verdict.players)} {how} the house"


Command = list[str]

_FIRST_GAME = ["play", "--rules", "vegas", "--players", "1"]
FOR_CHIPS = ("chips", "forchips", "casino")
_TABLES = {
    **dict.fromkeys(("", *FOR_CHIPS, "y", "yes"), "vegas"),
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
    """The choices, whose numbers never move. The first is the likeliest game at a table."""
    finished = who_finished(news.begun, date.today())
    others = [name for name in finished if name != news.you]
    played = (["you"] if news.you in finished else []) + some_of(others, 3)
    verb = "has" if len(played) == 1 and others else "have"
    daily = f"Today's daily ({listed(played)} {verb} played)" if played else "Today's daily"
    first_game = Offer("play", "Play now, for chips", "a casino's game", lambda: _FIRST_GAME)
    return [
        left_unfinished(news, lately=True) or again(news) or first_game,
        Offer("new", "New game", "choose a table, and who plays", _new_game),
        Offer("daily", daily, "ten tricky hands, the same for everyone", lambda: ["daily"]),
        Offer("record", "How are we doing?", "chips, scores and a page to share", show_record),
        Offer(
            "practise", "Practise", "learn the best play, ten hands at a time", lambda: ["drill"]
        ),
        Offer("kindof", "Kind Of", "three quick rounds, alone", lambda: ["kindof"]),
        Offer("host", "Host a table", "friends join from their phones", _hosted_game),
        tournament(news),
        Offer("trip", "Plan a casino trip", "which table, and what to bring", lambda: ["trip"]),
    ]


def is_climbing(news: News) -> bool:
    """Whether the ladder was played last, and nothing else waits. Sittings' ids sort by time."""
    last, latest = news.last_time, news.ladder.latest
    is_later = latest is not None and (not last or latest > last.sitting)
    return is_later and not left_unfinished(news, lately=True)


def tournament(news: News) -> Offer:
    rung, latest, is_left = news.ladder
    label = f"{'Finish your tournament' if is_left else 'Tournament'}: rung {rung} of {TOP_RUNG}"
    command = ["tournament", *as_players([news.you] if news.you and latest else [])]
    return Offer("tournament", label, "twelve rounds against rivals, up a ladder", lambda: command)


def again(news: News) -> Offer | None:
    if not (last := news.last_time):
        return None
    table = "for chips" if last.rules == VEGAS else f"at {spoken_name(last.rules)}"
    who = listed([*last.coming_back, "guests"] if last.was_hosted else last.coming_back)
    label = f"{'Host' if last.was_hosted else 'Play'} again: {who}, {table}"
    return Offer("again", label, "last time's people and table", lambda: _again(last))


def _again(last: LastTime) -> Command:
    return ["play", "--again", "--host"] if last.was_hosted else ["play", "--again"]


def left_unfinished(news: News, *, lately: bool = False) -> Offer | None:
    """The offer to go on with what was left or, with `lately`, only with tonight's."""
    waiting = news.left_round
    if waiting and not (lately and night_of(_dealt_at(waiting)) != tonight()):
        names = list(waiting.names.values())
        what, command = "the round", ["play", "--resume"]
        if waiting.script.game is Game.KINDOF:
            what, command = "the round of Kind Of", ["kindof", *as_players(names)]
        elif (last := news.last_time) and set(names) & {*last.coming_back, *last.guests_mid_round}:
            command = _again(last)
    elif news.hosted_tournament:
        names = list(news.hosted_tournament.names.values())
        what, command = "the tournament", ["tournament", "--resume", "--host"]
    elif news.left_daily:
        day, names = news.left_daily
        what = "today's daily" if day == date.today() else "yesterday's daily"
        command = ["daily", str(day), *as_players(names)]
    else:
        return None
    verb = "Host again, and finish" if "--host" in command else "Finish"
    label = f"{verb} {what}, which {listed(names)} left"
    return Offer("finish", label, "go on from where it was left", lambda: command)


def _new_game() -> Command:
    def read(answer: str) -> str:
        parse_rules(typed := _TABLES.get(squeezed(answer), answer))
        return typed

    prompt = "For chips, classic with no bets, or a casino's rules? [chips]: "
    return ["play", "--rules", ask(prompt, read, help_=_TABLE_HELP)]


def _hosted_game() -> Command:
    return [*_new_game(), "--host"]


def as_players(names: Sequence[str]) -> Command:
    return [word for name in names for word in ("--player", name)]
