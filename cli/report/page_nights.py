"""What the report's page says of the nights: who came first, and the hands to remember."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection

from bj.cli.report.standings import result_in_brief, results_of, verdict
from bj.db.models import HandRow
from bj.db.queries.finding import Search, extreme_nets, find_hands, in_a_round_that_won
from bj.db.queries.nights import NightBook, Nights, best_hand, nights_hands
from bj.db.queries.selection import Selection
from bj.db.queries.stats import richest_first
from bj.db.queries.terms import HandOrder
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player, all_players
from bj.game.games import replay
from bj.game.tally import Purse, Tally, ahead_by
from bj.game.terms import Dealt, Game

_MOST_NIGHTS = 400
MOST_NAMED = 12  # players, for one night and for chips
_BIGGEST_HANDS = 6


class NightRow(NamedTuple):
    date: str
    result: str
    ahead_by: dict[str, float]


class Story(NamedTuple):
    """The nights of blackjack, and the `days` of either game."""

    days: list[date]
    headline: str
    dealt: Dealt | None  # how its hands were, if not at random
    nights: list[NightRow]
    alone: str  # the results of solo play, on a page of one game night
    best_hand: Entry | None
    biggest: list[Entry]
    unturned: set[str]  # rounds that wait, whose face-down card stays a secret
    purses: dict[str, Purse]


def story_of(book: NightBook, selection: Selection, games: Sequence[Game]) -> Story:
    connection, blackjack = book.connection, replace(selection, game=Game.BLACKJACK)
    by_game = {game: book.deciding(replace(selection, game=game)) for game in games}
    nights = by_game.get(Game.BLACKJACK, {})
    overall = _overall(nights)
    everyone = {player.name: player for player in all_players(connection).values()}
    players = [everyone[name] for name in ahead_by(overall) | overall][:MOST_NAMED]
    hands, alone = nights_hands(connection, blackjack), {}
    if book.as_fairly_dealt(replace(blackjack, in_company=True)):
        hands = replace(hands, in_company=True)  # practice alone wins no award among friends
    if hands.in_company and len(nights) == 1:
        alone = _overall(book.as_fairly_dealt(replace(blackjack, in_company=False)))
    best, biggest = _hands_to_remember(connection, hands, players) if nights else (None, [])
    purses = richest_first(connection, players)
    return Story(
        [date.fromisoformat(night) for found in by_game.values() for night in found],
        _headline(list(nights), overall, selection) if nights else "",
        hands.dealt,
        [_night(*night) for night in islice(nights.items(), _MOST_NIGHTS)],
        results_of(alone),
        best,
        biggest,
        {entry.round_id for entry in (best, *biggest) if entry and replay(entry.script).abandoned},
        {name: purse for name, purse in purses.items() if purse != Purse()},
    )


def _overall(nights: Nights) -> dict[str, Tally]:
    each = defaultdict(list)
    for tallies in nights.values():
        for name, tally in tallies.items():
            each[name].append(tally)
    return {name: Tally.of_all(tallies) for name, tallies in each.items()}


def _headline(nights: list[str], overall: Mapping[str, Tally], selection: Selection) -> str:
    """The verdict, and which nights it is of, unless the page is about only that one."""
    if nights[1:]:
        return f"Over {len(nights):,} nights: {verdict(overall, 'overall')}"
    night = date.fromisoformat(nights[0])
    when = "" if selection.days == (night, night) else f"{night:%A} {night}: "
    return when + verdict(overall)


def _night(night: str, tallies: dict[str, Tally]) -> NightRow:
    everyone = dict(islice(ahead_by(tallies).items(), MOST_NAMED))
    return NightRow(night, result_in_brief(tallies), everyone)


def _hands_to_remember(
    connection: Connection, hands: Selection, players: Sequence[Player]
) -> tuple[Entry | None, list[Entry]]:
    """The best hand, and the biggest of everyone's biggest win and biggest loss of chips.

    Knowing the amounts first spares a sort of all the hands for each.
    """
    extremes = extreme_nets(connection, hands)
    top = max((most for most, _ in extremes.values()), default=0)
    everyone = all_players(connection).values()
    holders = tuple(one for one in everyone if top in extremes.get(one.id, ()))
    won_most = HandRow.net == top, in_a_round_that_won(top, holders)
    best = best_hand(connection, hands, *won_most) if top > 0 else None
    best = best or best_hand(connection, hands)
    amounts = [(net, player) for player in players for net in set(extremes.get(player.id, ()))]
    biggest: list[Entry] = []
    for net, player in sorted(amounts, key=lambda amount: (-abs(amount[0]), amount[0])):
        if net and len(biggest) < _BIGGEST_HANDS:
            search = Search(HandOrder.BIGGEST_WIN, net=net)
            found = find_hands(connection, replace(hands, players=(player,)), search, 2).values()
            biggest += [entry for entry in found if entry != best][:1]
    return best, biggest
