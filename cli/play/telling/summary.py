"""How a game went, for someone who goes home or when it ends: places, records and what is next."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

from bj.cli.report.season import Race, race_after
from bj.cli.report.standings import night_to_send, print_night, print_to_send
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import as_argument, chips, chips_for_next_time
from bj.db.queries.nights import (
    NightBook,
    NightSummary,
    has_other_sittings,
    summarise_night,
    tallies_of_night,
)
from bj.db.queries.seasons import load_season
from bj.db.queries.selection import Selection
from bj.db.queries.stats import Bests, personal_bests, richest_first
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.cards import Card
from bj.game.days import night_of, year_span
from bj.game.errors import BadInput
from bj.game.hand import situation_name
from bj.game.tally import verdicts
from bj.game.terms import Game
from bj.game.words import listed

_WORTH_A_MENTION = 3  # wins in a row


class Summary(Protocol):
    """How a game went, as data. A terminal is told it, and a page draws it."""

    def say(self, to: Screen) -> None: ...


# Given the names of one screen's seats, it sums the game up for them. Any thread may call it.
Summarise = Callable[[Collection[str]], Summary | None]


class CostliestMistake(NamedTuple):
    cards: list[Card]  # that were held, the last time that it was made
    upcard: Card
    words: str  # like `hard 16 vs 10: best is hit, not stand`
    cost: str  # like `twice, costing 12.5 chips`


class OwnNight(NamedTuple):
    """One person's night or tournament, which only they are told. It is worded already."""

    name: str
    place: int | None  # None if they had no rival
    out_of: int
    result: str  # like `470 chips down after 4 rounds of blackjack`
    parts: dict[str, str]  # what that is made of, like `{"Luck": "-467.9"}`
    mistake: CostliestMistake | None

    def say(self, to: Screen) -> None:
        parts = listed(f"{part.lower()} {amount}" for part, amount in self.parts.items())
        to.say(f"\n{self.name} is {self.result}: {parts}.")
        worst = self.mistake
        to.say(f"Costliest mistake: {worst.words} ({worst.cost})." if worst else "No mistakes.")


@dataclass(frozen=True)
class TableSummary:
    """The night of the people at one table. `own_nights` are for one screen's seats alone.

    `cli/report/standings.py` words the `night`: its `verdict`, `shown_rows` and `night_notes`.
    """

    night: NightSummary
    covers: str  # a heading that says which games are summed up, unless it is only this one
    names: list[str]  # of everyone who sat down
    is_hosted: bool
    is_for_chips: bool
    records: dict[str, str]  # that this game broke, by name
    next_time: dict[str, str]  # everyone's chips, if they last, like `1,450 (1 rebuy)`
    own_nights: list[OwnNight]
    race: Race | None  # of those at the table, from a season's second event on
    to_send: list[str]  # lines for a chat

    def say(self, to: Screen) -> None:
        to.say()
        if self.covers:
            to.say(f"{self.covers}:")
        # At one keyboard, the table of a single game would repeat the tally.
        print_night(self.night, to, with_table=bool(self.covers) or self.is_hosted)
        for name, records in self.records.items():
            to.say(f"A personal record for {name}: {records}.")
        if stacks := [f"{name} {has}" for name, has in self.next_time.items()]:
            gap = "; " if any(", " in stack for stack in stacks) else ", "
            to.say(f"Chips for next time: {gap.join(stacks)}.")
        for own in self.own_nights:
            own.say(to)
        if self.race:
            self.race.say(to)
        self._suggest(to)
        if self.night.is_game_night:
            print_to_send(self.to_send, to)

    def _suggest(self, to: Screen) -> None:
        first, *others = self.names
        again = "bj play --again --host" if self.is_hosted else "bj play --again"
        to.suggest(f"\nSame {'people, same ' if others else ''}table: {again}")
        if not self.is_for_chips:
            to.suggest(f"Or play for chips: {again} --rules vegas")
        elif others:
            to.suggest("Who plays best, luck aside: bj players rank")
        else:
            to.suggest(f"Skill or luck: bj review --player {as_argument(first)}")


@dataclass(frozen=True)
class TableSoFar:
    """A sitting as it stood at one moment, to be summed up later, perhaps on another thread."""

    ledger: Ledger
    sitting: str
    players: tuple[Player, ...]
    hands: Mapping[str, int]  # by name, as the table's tally has them
    rebuys: Mapping[str, int]  # likewise
    last_played_at: int | None  # None if no round was finished, or left with chips on the table
    is_hosted: bool
    is_for_chips: bool
    chips_last: bool

    def summarise(self, own: Collection[str]) -> TableSummary | None:
        if not (self.last_played_at and self.players):
            return None
        day, theirs = night_of(self.last_played_at), Selection(self.players)
        with self.ledger.reading() as connection:
            night = summarise_night(connection, day, theirs)
            if night.alone and len(self.players) == 1:  # their game night was at another table
                night = summarise_night(connection, day, replace(theirs, in_company=False))
            covers, next_time = self._covers(connection, night), self._next_time(connection)
            records = {player.name: self._records(connection, player) for player in self.players}
            race = self._race(connection, night)
        # Grading takes the solver, which only a hosted table has loaded by now.
        graded = [player for player in self.players if player.name in own and self.is_hosted]
        return TableSummary(
            night,
            covers,
            [player.name for player in self.players],
            self.is_hosted,
            self.is_for_chips,
            {name: broken for name, broken in records.items() if broken},
            next_time,
            [found for player in graded if (found := self._own_night(player, night))],
            race,
            [*night_to_send(night), *([race.in_a_line] if race else [])],
        )

    def _race(self, connection: Connection, night: NightSummary) -> Race | None:
        if night.hands.dealt or not night.is_game_night:  # seeded or stacked, it is no event
            return None
        return race_of(connection, night.day, self.players)

    def _covers(self, connection: Connection, night: NightSummary) -> str:
        """After `--again`, the table's tally has the earlier games already."""
        if all(tally.hands == self.hands.get(name) for name, tally in night.blackjack.items()):
            return ""
        if not has_other_sittings(connection, night.hands, self.sitting):
            return ""
        if night.hands.in_company is False:
            return "Over all tonight's play alone, and not just this game"
        everyone = tallies_of_night(connection, night.day, Selection(in_company=True))
        among = ", among those at this table" if everyone.keys() - night.blackjack.keys() else ""
        return f"Over the whole night, and not just this game{among if night.is_game_night else ''}"

    def _next_time(self, connection: Connection) -> dict[str, str]:
        """A rebuy that was taken and not yet bet is in no record, but the table has shown it."""
        found = {}
        for name, purse in richest_first(
            connection, self.players if self.chips_last else ()
        ).items():
            shown = purse.with_rebuys(self.rebuys.get(name, 0))
            unbet = ", which counts once it is bet" if shown.rebuys > purse.rebuys else ""
            found[name] = chips_for_next_time(shown) + unbet
        return found

    def _records(self, connection: Connection, player: Player) -> str:
        before = personal_bests(connection, player, self.sitting)
        broken = _broken(before, personal_bests(connection, player))
        return listed(broken) if broken else ""

    def _own_night(self, player: Player, night: NightSummary) -> OwnNight | None:
        contests = (one.places for one in verdicts(night.blackjack) if player.name in one.places)
        return own_night(self.ledger, player, night.hands, next(contests, {}))


def own_night(
    ledger: Ledger, player: Player, hands: Selection, places: Mapping[str, int]
) -> OwnNight | None:
    """Grade a player's part of these hands. `places` are theirs and their rivals', by name."""
    from bj.cli.coach.review import standing, times_and_cost, worded_parts
    from bj.db.queries.replays import cards_of_mistake  # loads the solver
    from bj.db.queries.reviews import review_player

    theirs, mistake = replace(hands, players=(player,), game=Game.BLACKJACK), None
    try:
        review = review_player(ledger, theirs).review
    except BadInput:  # they finished no hand
        return None
    for leak in review.worst_in_chips[:1]:
        with ledger.reading() as connection:
            cards, upcard = cards_of_mistake(connection, player, leak)
        words = f"{situation_name(leak.situation)}: best is {leak.best}, not {leak.played}"
        mistake = CostliestMistake(cards, upcard, words, times_and_cost(leak, review))
    place = places.get(player.name) if len(places) > 1 else None
    result = review.breakdown(Game.BLACKJACK)
    parts = worded_parts(result)
    return OwnNight(player.name, place, len(places), standing(result), parts, mistake)


def race_of(connection: Connection, night: date, players: Iterable[Player]) -> Race | None:
    """Where these players stand in the season, after that night's events."""
    season = load_season(NightBook(connection), year_span(night.year)).season
    return race_after(season, night, [player.name for player in players])


def _broken(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
