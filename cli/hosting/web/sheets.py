"""What the page lays over the table, as data: the tally, the rules and a game's ending."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bj.cli.hosting.connection import Ending
from bj.cli.play.telling.summary import OwnNight, TableSummary
from bj.cli.play.telling.tally import CHIPS, REBUYS, TallyRow
from bj.cli.play.telling.tournament_places import ON_MISTAKES, TournamentSummary
from bj.cli.report.season import RACE_COLUMNS, Race
from bj.cli.report.standings import NIGHT_COLUMNS, how_it_won, night_notes, shown_rows, verdict
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column
from bj.cli.terminal.answers import HOW_TO_PLAY, MEANINGS
from bj.cli.terminal.wording import chips, sentences
from bj.db.recording.entries import read_cards
from bj.db.transfer.formats import AnyRow
from bj.game.cards import Card
from bj.game.computers import CHARACTERS
from bj.game.rules import Doubling, Rules
from bj.game.tally import ahead_by, verdicts
from bj.game.terms import Action
from bj.game.view import Place
from bj.game.words import ordinal, plural

_COUNTS = TALLY_COLUMNS[::2]  # wins, losses and pushes, without their percentages
_PLACE = Column("place", "#", label=True)


class Table(NamedTuple):
    """Cells as text. Each row has the name of its player."""

    columns: list[Column]
    rows: list[tuple[str, list[str]]]

    @classmethod
    def of(cls, rows: Sequence[AnyRow], columns: Sequence[Column]) -> "Table":
        """It leaves out any column that is empty."""
        kept = [one for one in columns if any(row.get(one.key) is not None for row in rows)]

        def cells(row: AnyRow) -> list[str]:
            return ["" if row.get(one.key) is None else one.show(row[one.key]) for one in kept]

        return cls(kept, [(row["player"], cells(row)) for row in rows])


def drawn_tally(tally: Sequence[TallyRow], places: Sequence[Place], rules: Rules) -> Table:
    """The leader is first, and chips come before the counts of hands."""
    *players, house = tally
    if places:
        counts = {row.name: row.fields() for row in players}
        rows = [{**counts.get(one.name, {}), **_place_row(one)} for one in places]
        return Table.of(rows, [_PLACE, PLAYER, CHIPS, *_COUNTS])
    order = list(ahead_by({row.name: row.tally for row in players}))
    players.sort(key=lambda row: order.index(row.name) if row.name in order else len(order))
    columns = [PLAYER, CHIPS, NET, *_COUNTS, REBUYS] if rules.bets else [PLAYER, *_COUNTS]
    return Table.of([row.fields() for row in (*players, house)], columns)


def _place_row(place: Place) -> AnyRow:
    return {"place": place.place, "player": place.name, "chips": place.stack}


class HowToPlay(NamedTuple):
    basics: list[str]
    meanings: dict[Action, str]  # of the choices that this table has
    this_table: list[str]


def how_to_play(
    rules: Rules, fixed_bet: int | None, clock: int, computers: Mapping[str, str]
) -> HowToPlay:
    """`computers` are the characters of the computer players, by name."""
    is_offered = {
        Action.DOUBLE: rules.double is not Doubling.NO,
        Action.SPLIT: rules.splits,
        Action.SURRENDER: bool(rules.surrender),
        Action.INSURE: rules.offers_insurance,
    }
    *basics, on_bets = HOW_TO_PLAY
    return HowToPlay(
        [*basics, on_bets] if rules.bets else basics,
        {action: words for action, words in MEANINGS.items() if is_offered.get(action, True)},
        [
            _on_the_clock(clock),
            *([f"Every round's bet is {plural(fixed_bet, 'chip')}."] if fixed_bet else []),
            *sentences(rules),
            *(f"{name} {CHARACTERS[character].about}." for name, character in computers.items()),
        ],
    )


def _on_the_clock(clock: int) -> str:
    if not clock:
        return "There is no clock, so take as long as you need."
    return (
        f"While others wait, you have {plural(clock, 'second')} to answer. After that you are "
        "away, and your hand is played for you, by the chart."
    )


class DrawnEnding(NamedTuple):
    """Any part may be missing, as it is for someone who only watched."""

    place: str = ""
    result: str = ""
    verdict: str = ""
    covers: str = ""
    own: OwnNight | None = None
    on_mistakes: str = ""
    to_send: Sequence[str] = ()
    places: Table | None = None
    race: tuple[str, Table] | None = None  # the season's, with its heading
    notes: Sequence[str] = ()
    best_hand: tuple[Sequence[Card], str] | None = None  # its cards, and how it won
    next_time: Sequence[tuple[str, str]] = ()  # each name, with its chips


def drawn_ending(ending: Ending, name: str) -> DrawnEnding:
    match ending.summary:
        case TableSummary() as night:
            return _night(night)
        case TournamentSummary() as tournament:
            return _tournament(tournament, name)
    return DrawnEnding()


def _night(summary: TableSummary) -> DrawnEnding:
    tallies, own = summary.night.blackjack, next(iter(summary.own_nights), None)
    best = summary.night.best_hand
    counts = [one for one in NIGHT_COLUMNS if one not in (PLAYER, NET) and not one.spare]
    places = next((one.places for one in verdicts(tallies) if own and own.name in one.places), {})
    notes = [f"A personal record for {name}: {what}." for name, what in summary.records.items()]
    return DrawnEnding(
        place=f"You came {_place_among(own.place, places.values())}" if own and own.place else "",
        result=f"You are {own.result}" if own else "",
        verdict=verdict(tallies) if tallies else "",
        covers=summary.covers,
        own=own,
        to_send=summary.to_send,
        places=Table.of(shown_rows(tallies), [PLAYER, NET, *counts]) if tallies else None,
        race=_race(summary.race),
        notes=[*notes, *night_notes(summary.night)],
        best_hand=(read_cards(best.cards), f"{best.player}'s hand {how_it_won(best)}.")
        if best
        else None,
        next_time=list(summary.next_time.items()),
    )


def _tournament(summary: TournamentSummary, name: str) -> DrawnEnding:
    places = summary.places
    ending = DrawnEnding(
        verdict=summary.verdict if summary.is_over else "The tournament is not finished.",
        own=next(iter(summary.own_nights), None),
        on_mistakes=ON_MISTAKES,
        to_send=summary.to_send,
        places=Table.of([_place_row(one) for one in places], [_PLACE, PLAYER, CHIPS]),
        race=_race(summary.race),
    )
    if not (own := next((one for one in places if one.name == name), None)):
        return ending
    verb = "came" if summary.is_over else "are"
    return ending._replace(
        place=f"You {verb} {_place_among(own.place, [one.place for one in places])}",
        result="You are out" if own.is_out else f"You have {chips(own.stack)} chips",
    )


def _race(race: Race | None) -> tuple[str, Table] | None:
    return (race.heading, Table.of(race.rows, RACE_COLUMNS)) if race else None


def _place_among(place: int, places: Collection[int]) -> str:
    """Like `joint 2nd of 5`."""
    is_shared = list(places).count(place) > 1
    return f"{'joint ' if is_shared else ''}{ordinal(place)} of {len(places)}"
