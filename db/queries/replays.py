"""Stored rounds played again, and judged as at the table. Importing this loads the solver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypedDict, cast

from sqlalchemy import Connection, select

from bj.db.models import HandRow, RoundRow
from bj.db.queries.history import ENTRIES, discards_before, read_entries, rounds_of
from bj.db.queries.selection import Selection
from bj.db.queries.stats import count_selected
from bj.db.queries.terms import ProgressBar, in_batches, silently
from bj.db.recording.entries import Entry, iso_time, write_cards
from bj.db.recording.grades import SeatKey, keep_grades
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.cards import Card, points_name
from bj.game.coach.counted import Counting
from bj.game.coach.grades import Graded
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Leak, Review
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.games import deal_again
from bj.game.hand import situation_name
from bj.game.round import Round
from bj.game.rules import Rules


def replay_as_played(
    connection: Connection, entry: Entry, counter: IndexPlay | None = None
) -> Replayed:
    """Replay a round by its sitting's own count, unless another is given or its shoe is unknown."""
    counter = counter or (IndexPlay(Count(entry.count)) if entry.count else None)
    if counter and (discards := known_discards(connection, entry)) is not None:
        return Replayed.of(entry.script, counter, discards)
    return Replayed.of(entry.script)


def known_discards(connection: Connection, entry: Entry) -> list[Card] | None:
    """A table that shuffles before every round has none, whatever the ledger lacks."""
    return discards_before(connection, entry.stamp) if entry.script.table.penetration else []


def review_by_count(
    ledger: Ledger, selection: Selection, counting: Counting, progress: ProgressBar = silently
) -> Review:
    """Review one player, grading each decision against the cards that were then unseen."""
    review = Review()
    with progress(count_selected(ledger, selection)) as advance:
        for entries in rounds_of(ledger, selection):
            with ledger.reading() as connection:
                _add(review, entries[0], _replay_by_count(connection, entries[0], counting))
            advance(len(entries))
    return review


def review_of_rounds(ledger: Ledger, player: Player, round_ids: Iterable[str]) -> Review:
    """Review those of these rounds that a player was in."""
    review, theirs = Review(), ENTRIES.where(HandRow.player_id == player.id, HandRow.number == 1)
    for round_id in round_ids:
        with ledger.reading() as connection:
            for entry in read_entries(connection, theirs.where(RoundRow.uuid == round_id)):
                _add(review, entry, replay_as_played(connection, entry))
    return review


def cards_of_mistake(connection: Connection, player: Player, leak: Leak) -> tuple[list[Card], Card]:
    """The cards that were held when a mistake was last made at blackjack, and the upcard."""
    theirs = ENTRIES.where(RoundRow.uuid == leak.round_id, HandRow.player_id == player.id)
    entry = read_entries(connection, theirs)[0]
    made = next(
        choice
        for choice in Replayed.of(entry.script).choices_of(entry.seat)
        if (choice.situation.values, choice.played) == (leak.situation.values, leak.played)
    )
    return made.held, cast(Round, deal_again(entry.script)).upcard


def _replay_by_count(connection: Connection, entry: Entry, counting: Counting) -> Replayed:
    if not isinstance(table := entry.script.table, Rules):
        return Replayed.of(entry.script)
    round_ = replay_as_played(connection, entry, counting.strategy)
    counting.add(table, known_discards(connection, entry), round_, entry.seat)
    return round_


def _add(review: Review, entry: Entry, round_: Replayed) -> None:
    graded = round_.graded(entry.seat, entry.dealt)
    review.add_round(round_.script.game, graded, entry.round_id, bool(entry.assisted), entry.bet)


def fill_grades(
    ledger: Ledger, rounds: Sequence[int], advance: Callable[[int], None]
) -> dict[SeatKey, Graded]:
    """Grade every seat of these rounds. Returns the grades that the ledger could not keep."""
    unkept: dict[SeatKey, Graded] = {}
    alike: dict[Graded, Graded] = {}  # most rounds grade alike, and can share the memory
    for page in in_batches(rounds):  # each keeps a game waiting for only a moment
        with ledger.reading() as connection:
            graded, as_read = grade_rounds(connection, page)
        if not ledger.write_if_free(partial(keep_grades, graded=graded, as_read=as_read)):
            unkept |= {key: alike.setdefault(grade, grade) for key, grade in graded.items()}
        advance(len(page))
    return unkept


def grade_rounds(
    connection: Connection, rounds: Sequence[int]
) -> tuple[dict[SeatKey, Graded], dict[int, tuple[str, str]]]:
    """The grades, and each round's id and actions as they were read."""
    graded, as_read = {}, {}
    some = RoundRow.id.in_(rounds)
    rows = dict(connection.execute(select(RoundRow.uuid, RoundRow.id).where(some)).all())
    first_hands = read_entries(connection, ENTRIES.where(some, HandRow.number == 1))
    for round_id, entry in {entry.round_id: entry for entry in first_hands}.items():
        replayed = replay_as_played(connection, entry)
        for seat in (seat for seat in replayed.script.seats if not seat.computer):
            graded[rows[round_id], seat.number] = replayed.graded(seat.number, entry.dealt)
        as_read[rows[round_id]] = round_id, entry.round_actions
    return graded, as_read


class DecisionFields(TypedDict):
    round_id: str
    played_at: str
    player: str
    game: str
    rules: str | None
    situation: str
    cards: str
    upcard: str | None
    action: str
    best: str
    cost: float
    seat: int
    hand: int
    assisted: int
    mistake: int


DECISION_COLUMNS = tuple(DecisionFields.__annotations__)


def decision_rows(ledger: Ledger, selection: Selection) -> Iterator[DecisionFields]:
    """Yield every selected decision, oldest first, beside the best one."""
    for entries in rounds_of(ledger, selection):
        seats = {entry.seat: entry for entry in entries}
        for choice in _replayed(ledger, entries[0]).choices:
            if entry := seats.get(choice.seat):
                upcard, judged = choice.situation.upcard, choice.judged
                yield DecisionFields(
                    round_id=entry.round_id,
                    played_at=iso_time(entry.played_at),
                    player=entry.player,
                    game=entry.game,
                    rules=entry.rules,
                    situation=situation_name(choice.situation),
                    cards=write_cards(choice.held),
                    upcard=points_name(upcard) if upcard else None,
                    action=str(choice.played),
                    best=str(judged.advice.best),
                    cost=judged.cost,
                    seat=choice.seat,
                    hand=choice.hand,
                    assisted=entry.assisted,
                    mistake=int(judged.is_mistake),
                )


def _replayed(ledger: Ledger, entry: Entry) -> Replayed:
    if not entry.count:  # which spares nearly every round a transaction
        return Replayed.of(entry.script)
    with ledger.reading() as connection:
        return replay_as_played(connection, entry)
