"""`bj history night`: a night's hands, and the challenges that belong to it."""

from typing import NamedTuple, TypedDict

from bj.db.queries.challenges import challenges_within, load_scorecards
from bj.db.queries.nights import NightPlayer, NightSummary, night_rows, summarise_night
from bj.db.queries.selection import Selection, find_night
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.entries import Entry
from bj.db.store.ledger import Ledger
from bj.game.challenge.scores import Scorecards
from bj.game.challenge.scores import winners as challenge_winners
from bj.game.days import night_span
from bj.game.tally import first_of, winners_of
from bj.game.terms import Game, as_number


class BestHand(TypedDict):
    round_id: str
    player: str
    cards: str
    net: float | None
    dealer_cards: str | None


class ChallengeWinners(TypedDict):
    code: str
    winners: list[str]


class NightFields(TypedDict):
    night: str
    winners: list[str]
    players: list[NightPlayer]
    best_hand: BestHand | None
    kindof: list[NightPlayer]
    first: list[str]
    challenges: list[ChallengeWinners]
    alone: list[NightPlayer]


class Night(NamedTuple):
    summary: NightSummary
    challenges: Scorecards


def recall_night(
    ledger: Ledger, text: str, selection: Selection, progress: ProgressBar = silently
) -> Night:
    with ledger.reading() as connection:
        day = find_night(connection, text)
        summary = summarise_night(connection, day, selection)
    cards = load_scorecards(ledger, progress)
    its_own = challenges_within(cards, selection.within(*night_span(day)))
    return Night(summary, {challenge: cards[challenge] for challenge in its_own})


def night_fields(night: Night) -> NightFields:
    """A night as JSON. `players` are those of blackjack, unless only Kind Of was played."""
    summary, challenges = night
    best, kindof = summary.best_hand, night_rows(summary.kindof, Game.KINDOF)
    return NightFields(
        night=summary.day.isoformat(),
        winners=winners_of(summary.blackjack),
        players=night_rows(summary.blackjack) or kindof,
        best_hand=best and _best_hand_fields(best),
        kindof=kindof,
        first=first_of(summary.blackjack),
        challenges=[
            ChallengeWinners(code=challenge.code, winners=challenge_winners(cards))
            for challenge, cards in challenges.items()
        ],
        alone=night_rows(summary.alone),
    )


def _best_hand_fields(best: Entry) -> BestHand:
    return BestHand(
        round_id=best.round_id,
        player=best.player,
        cards=best.cards,
        net=best.net and as_number(best.net),
        dealer_cards=best.dealer_cards,
    )
