"""Nights: which hands are theirs, who came first, and each one's best hand.

A night's hands are the randomly dealt ones that were finished at a table. One that has none of
those goes by its seeded hands, or else by its stacked ones. Those of challenges and
tournaments never count. If any of them are from sittings of two or more people, it is a game
night: those hands alone decide it, and solo play is shown apart.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from operator import itemgetter
from typing import TypedDict

from sqlalchemy import ColumnElement, Connection, exists, func, select

from bj.db.models import HAND_ORDER, IS_A_TOURNAMENT, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.history import find_round
from bj.db.queries.selection import HAS_A_FINISHED_HAND, Selection, dealt_only
from bj.db.queries.standings import Standing, standings
from bj.db.queries.terms import By, NightResult
from bj.db.queries.tournaments import Honours, finished_tournaments, honours, honours_in
from bj.db.recording.entries import Entry
from bj.db.recording.tournaments import StoredTournament
from bj.game.days import night_of, night_span
from bj.game.games import caught_up, deal_again
from bj.game.round import Round
from bj.game.tally import Tally, ahead_by, for_chips, tally_fields, verdicts
from bj.game.terms import Dealt, Game, Outcome, as_number

FAIREST_FIRST = (Dealt.RANDOM, Dealt.SEEDED, Dealt.STACKED)
_WAITING = (
    select(RoundRow.uuid, HandRow.seat, PlayerRow.name)
    .join_from(RoundRow, SessionRow)
    .join_from(RoundRow, HandRow)
    .join(PlayerRow)
    .where(
        RoundRow.id.in_(select(RoundRow.id).where(RoundRow.undealt.is_not(None)).correlate(None))
    )
    .where(RoundRow.must_be_finished, HandRow.number == 1, HandRow.bet.is_not(None))
)


def what_decides(connection: Connection, selection: Selection) -> Dealt:
    """The fairest way that anyone's hands were dealt within its times, unless it names one."""
    played = (dealt for dealt in FAIREST_FIRST if _was_played(connection, selection, dealt))
    return selection.dealt or next(played, Dealt.RANDOM)


def _was_played(connection: Connection, times: Selection, dealt: Dealt) -> bool:
    its_sitting = SessionRow.id == RoundRow.session_id
    how = select(SessionRow.dealt).where(its_sitting, ~IS_A_TOURNAMENT).scalar_subquery()
    is_on_record = exists().where(SessionRow.dealt == dealt)  # if not, no round is read
    rounds = select(RoundRow.id).where(
        is_on_record, how == dealt, HAS_A_FINISHED_HAND, *times.times_of(RoundRow.played_at)
    )
    return connection.execute(rounds.limit(1)).first() is not None


def nights_hands(connection: Connection, selection: Selection) -> Selection:
    """Narrow a selection to its nights' hands, in company and alone."""
    return dealt_only(selection, what_decides(connection, selection))


class NightPlayer(TypedDict):
    player: str
    game: Game
    hands: int
    wins: int
    losses: int
    pushes: int
    net: float | None
    on_the_table: float


def night_rows(tallies: Mapping[str, Tally], game: Game = Game.BLACKJACK) -> list[NightPlayer]:
    return [
        NightPlayer(
            player=name,
            game=game,
            hands=tally.hands,
            wins=tally.wins,
            losses=tally.losses,
            pushes=tally.pushes,
            net=tally_fields(tally)["net"],
            on_the_table=as_number(tally.on_the_table),
        )
        for name, tally in tallies.items()
    ]


@dataclass(frozen=True)
class NightSummary:
    """A night's tallies, by name and best first, its best hand and its tournaments."""

    day: date
    hands: Selection  # that decide it
    blackjack: dict[str, Tally]
    alone: dict[str, Tally]  # solo play on a game night
    kindof: dict[str, Tally]
    best_hand: Entry | None
    tournaments: dict[str, Honours]

    @property
    def is_game_night(self) -> bool:
        return bool(self.hands.in_company) and any(one.first for one in verdicts(self.blackjack))

    @property
    def is_stacked(self) -> bool:
        return self.hands.dealt is Dealt.STACKED and bool(self.blackjack or self.kindof)

    @property
    def has_anything(self) -> bool:
        return bool(self.blackjack or self.kindof or self.tournaments)


def summarise_night(connection: Connection, night: date, selection: Selection) -> NightSummary:
    that_night = selection.within(*night_span(night))
    hands = nights_hands(connection, that_night)
    blackjack, alone = _tallies(connection, hands, Game.BLACKJACK), {}
    kindof = _tallies(connection, hands, Game.KINDOF)
    in_company = replace(hands, in_company=True)
    if hands.in_company is None and (together := _tallies(connection, in_company, Game.BLACKJACK)):
        alone = _tallies(connection, replace(hands, in_company=False), Game.BLACKJACK)
        hands, blackjack = in_company, together
    best, tournaments = best_hand(connection, hands), honours(connection, that_night)
    return NightSummary(
        night, hands, _best_first(blackjack), _best_first(alone), kindof, best, tournaments
    )


def tallies_of_night(connection: Connection, night: date, selection: Selection) -> dict[str, Tally]:
    """Everyone's blackjack that night, in company and alone."""
    hands = nights_hands(connection, selection.within(*night_span(night)))
    return _tallies(connection, hands, Game.BLACKJACK)


def has_other_sittings(connection: Connection, hands: Selection, sitting: str) -> bool:
    """Whether any of these hands of blackjack is from another sitting."""
    others = select(HandRow.seat).where(
        *replace(hands, game=Game.BLACKJACK).of_hands(), HandRow.sitting != sitting
    )
    return connection.execute(others.limit(1)).first() is not None


def _tallies(connection: Connection, selection: Selection, game: Game) -> dict[str, Tally]:
    rows = _with_a_result(connection, replace(selection, game=game))
    return {row.player: row.tally for row in rows}


def _best_first(tallies: dict[str, Tally]) -> dict[str, Tally]:
    return {name: tallies[name] for name in ahead_by(tallies)} | tallies


def best_hand(
    connection: Connection, selection: Selection, *which: ColumnElement[bool]
) -> Entry | None:
    """The biggest win at blackjack. Of equals, the highest total, and then the longest hand."""
    cards = func.length(HandRow.cards) - func.length(func.replace(HandRow.cards, " ", ""))
    size = (func.coalesce(HandRow.net, 0).desc(), HandRow.total.desc(), cards.desc())
    outcome = HandRow.outcome + ""  # which keeps SQLite off an index that knows no times
    wins = select(HandRow.round_id, HandRow.seat, HandRow.number).where(
        *which, *replace(selection, game=Game.BLACKJACK).of_hands(), outcome == Outcome.WIN
    )
    best = connection.execute(wins.order_by(*size, *HAND_ORDER, HandRow.seat).limit(1)).first()
    if not best:
        return None
    round_id = connection.execute(select(RoundRow.uuid).where(RoundRow.id == best[0])).scalar_one()
    return next(
        entry for entry in find_round(connection, round_id) if (entry.seat, entry.hand) == best[1:]
    )


Nights = dict[str, dict[str, Tally]]  # everyone's tally, by night


@dataclass
class NightBook:
    """Tallies by night, and tournaments. It remembers them, since a page asks for each twice."""

    connection: Connection
    _known: dict[Selection, Nights] = field(default_factory=dict)
    _finished: dict[Selection, list[StoredTournament]] = field(default_factory=dict)

    def tournaments(self, selection: Selection) -> list[StoredTournament]:
        """The finished ones, the latest first."""
        if (every := self._finished.get(_at_any_time(selection))) is not None:
            return [one for one in every if selection.spans(one.began)]
        if selection not in self._finished:
            self._finished[selection] = [*finished_tournaments(self.connection, selection)]
        return self._finished[selection]

    def honours(self, selection: Selection) -> dict[str, Honours]:
        """Only randomly dealt tournaments give any, and a season has asked for just those."""
        game, dealt = selection.game or Game.BLACKJACK, selection.dealt or Dealt.TOURNAMENT
        return honours_in(self.tournaments(replace(selection, game=game, dealt=dealt)), selection)

    def by_night(self, selection: Selection) -> Nights:
        """The tallies of just these hands, which are of one game."""
        if selection not in self._known:
            nights: Nights = defaultdict(dict)
            for row in _with_a_result(self.connection, selection, By.NIGHT):
                nights[str(row.group)][row.player] = row.tally
            self._known[selection] = dict(nights)
        return self._known[selection]

    def by_whole_night(self, selection: Selection) -> Nights:
        """The same, for times that cut no night in two. Those may be among the nights it has."""
        if (every := self._known.get(_at_any_time(selection))) is None:
            return self.by_night(selection)
        starts = {night: night_span(date.fromisoformat(night))[0] for night in every}
        return {night: every[night] for night in every if selection.spans(starts[night])}

    def as_fairly_dealt(self, selection: Selection) -> Nights:
        """The tallies of each night's own hands: those that were dealt in its fairest way."""
        on_record = set(self.connection.scalars(select(SessionRow.dealt).distinct()))
        ways = [dealt for dealt in FAIREST_FIRST if dealt in on_record]
        nights: Nights = {}
        for place, dealt in enumerate([selection.dealt] if selection.dealt else ways):
            for night, tallies in self.by_night(dealt_only(selection, dealt)).items():
                # The fairest way on record decides every night that has it.
                if not place or _what_decides_night(self.connection, night) is dealt:
                    nights[night] = tallies
        return dict(sorted(nights.items(), reverse=True))

    def deciding(self, selection: Selection) -> Nights:
        """The same, but without solo play on a game night."""
        alone, together = (
            self.as_fairly_dealt(replace(selection, in_company=so)) for so in (False, True)
        )
        return dict(sorted((alone | together).items(), reverse=True))


def _at_any_time(selection: Selection) -> Selection:
    return replace(selection, since=None, before=None)


def _what_decides_night(connection: Connection, night: str) -> Dealt:
    return what_decides(connection, Selection().within(*night_span(date.fromisoformat(night))))


def _with_a_result(
    connection: Connection, selection: Selection, by: By | None = None
) -> list[Standing]:
    """Standings, with any stakes that wait. A hand that was abandoned for good is no result."""
    stakes = Counter[tuple[str | None, str]]()
    for round_id, seat, name in connection.execute(selection.along_rounds(_WAITING)):
        first, *_ = find_round(connection, round_id)
        round_ = caught_up(first.script, deal_again(first.script, watched=False))
        if selection.spans(first.played_at) and isinstance(round_, Round):
            night = night_of(first.played_at).isoformat() if by else None
            stakes[night, name] += sum(round_.at_stake(s) for s in round_.seats if s.number == seat)
    rows = [
        replace(row, tally=row.tally + Tally(on_the_table=staked))
        if row.game is Game.BLACKJACK and (staked := stakes[row.group, row.player])
        else row
        for row in standings(connection, selection, by)
    ]
    return [row for row in rows if row.tally.has_a_result or row.tally.on_the_table]


def best_and_worst_night(
    connection: Connection, selection: Selection, only_for_chips: bool
) -> dict[str, NightResult | int | None]:
    """One player's best and worst night at one game. A best night is one that was up."""
    name = selection.players[0].name
    by_night = NightBook(connection).as_fairly_dealt(selection)
    own = {night: tallies[name] for night, tallies in by_night.items()}
    counted = {
        night: tally for night, tally in own.items() if for_chips([tally.net]) == only_for_chips
    }
    nights = [NightResult(night=night, net=net) for night, net in ahead_by(counted).items()]
    return {
        "best_night": next((night for night in nights if night["net"] > 0), None),
        "worst_night": min(nights, key=itemgetter("net"), default=None),
        "nights": len(nights),
    }
