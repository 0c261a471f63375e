"""How a game went, for someone who goes home or when it ends: places, records and what is next."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from bj.cli.report.standings import print_night, verdict
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import as_argument, chips, chips_for_next_time, signed
from bj.db.queries.nights import NightSummary, summarise_night
from bj.db.queries.selection import Selection
from bj.db.queries.stats import Bests, personal_bests, richest_first
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.days import night_of, night_span
from bj.game.errors import BadInput
from bj.game.tally import Purse, Tally, ahead_by
from bj.game.terms import Game
from bj.game.words import listed

_WORTH_A_MENTION = 3  # wins in a row


class Summary(Protocol):
    """How a game went, as data. A terminal is told it, and a page draws it."""

    def say(self, to: Screen) -> None: ...


# Given the names of one screen's seats, it sums the game up for them. Any thread may call it.
Summarise = Callable[[Collection[str]], Summary | None]


@dataclass(frozen=True)
class TableSummary:
    """The night of the people at one table. `own_nights` are for one screen's seats alone."""

    day: date
    night: NightSummary
    has_other_games: bool
    is_hosted: bool
    is_for_chips: bool
    records: dict[str, list[str]]  # that this game broke, by name
    purses: dict[str, Purse]  # if chips last to next time
    own_nights: list[str]

    def say(self, to: Screen) -> None:
        to.say()
        if self.has_other_games:
            to.say("Over the whole night, and not just this game:")
        # At one keyboard, the table of a single game would repeat the tally.
        print_night(self.night, to, with_table=self.has_other_games or self.is_hosted)
        for name, records in self.records.items():
            if records:
                to.say(f"A personal record for {name}: {listed(records)}.")
        if stacks := [f"{name} {chips_for_next_time(one)}" for name, one in self.purses.items()]:
            gap = "; " if any(", " in stack for stack in stacks) else ", "
            to.say(f"Chips for next time: {gap.join(stacks)}.")
        for words in self.own_nights:
            to.say(f"\n{words}")
        if self.night.blackjack:
            to.offer_to_send(_to_send(self.day, self.night.blackjack))
        self._suggest(to)

    def _suggest(self, to: Screen) -> None:
        first, *others = self.records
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
    last_played_at: int | None  # None if no round was finished, or left with chips on the table
    is_hosted: bool
    is_for_chips: bool
    chips_last: bool

    def summarise(self, own: Collection[str]) -> TableSummary | None:
        if not (self.last_played_at and self.players):
            return None
        day = night_of(self.last_played_at)
        with self.ledger.reading() as connection:
            night = summarise_night(connection, day, Selection(self.players))
            purses = richest_first(connection, self.players) if self.chips_last else {}
            records = {
                player.name: _records(
                    personal_bests(connection, player, self.sitting),
                    personal_bests(connection, player),
                )
                for player in self.players
            }
        has_other_games = any(
            tally.hands != self.hands.get(name) for name, tally in night.blackjack.items()
        )
        theirs = [player for player in self.players if player.name in own and self.is_hosted]
        own_nights = [words for player in theirs if (words := self._own_night(player, day))]
        return TableSummary(
            day,
            night,
            has_other_games,
            self.is_hosted,
            self.is_for_chips,
            records,
            purses,
            own_nights,
        )

    def _own_night(self, player: Player, day: date) -> str | None:
        from bj.cli.coach.review import night_in_brief  # these load the solver
        from bj.db.queries.reviews import review_player

        theirs = Selection((player,), Game.BLACKJACK).within(*night_span(day))
        with suppress(BadInput):  # they finished no hand
            return night_in_brief(player.name, review_player(self.ledger, theirs).review)
        return None


def _to_send(day: date, tallies: Mapping[str, Tally]) -> str:
    places = ", ".join(f"{name} {signed(amount)}" for name, amount in ahead_by(tallies).items())
    return f"Blackjack, {day:%A} night. {verdict(tallies)}\n{places}"


def _records(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
