"""What the door knows of the ledger: whose it is, how they stand, and what can go on."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import Connection

from bj.cli.ledger import ledger_at
from bj.cli.play.seating import who_you_are
from bj.cli.terminal.wording import chips_and_rebuys
from bj.db.queries.challenges import Begun, who_has_begun
from bj.db.queries.chips import purse_of
from bj.db.queries.days import night_span
from bj.db.queries.last_time import LastTime, last_time
from bj.db.queries.night_by_night import each_night
from bj.db.queries.night_hands import find_night
from bj.db.queries.selection import Selection
from bj.db.queries.unfinished import find_unfinished
from bj.db.recording.players import Player, all_players, challengers_here
from bj.db.recording.unfinished import Unfinished
from bj.db.store.location import is_missing, locate
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import streak
from bj.game.money import Purse
from bj.game.names import name_key
from bj.game.nights import Verdict
from bj.game.terms import Dealt, Game
from bj.game.words import listed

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
            if names := [it for it in self.challengers if self.begun[daily].get(it) is False]:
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
    days = streak((it for it in begun if begun[it].get(you.name)), date.today())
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
