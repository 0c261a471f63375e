"""Starting `bj tournament`: from its options to its dealer."""

from dataclasses import dataclass, field
from typing import cast

from bj.cli.names import given_names, meant_names, who_is_playing
from bj.cli.play.running.between_rounds import BetweenRounds, KindOfBetweenRounds
from bj.cli.play.running.tournament_dealer import TournamentDealer
from bj.cli.play.telling.greeting import introduce, teach_at_the_keyboard
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.answers import WHAT_TO_TYPE
from bj.db.recording.players import all_players, as_spelled, player_called
from bj.db.recording.tournaments import StoredTournament, ladder_of, left_tournaments
from bj.game.computers import check_room_for, company_of, computer_sitter, sitters_for
from bj.game.errors import BadInput
from bj.game.rules import VEGAS, Rules
from bj.game.sitting import Sitter, set_up_dealing
from bj.game.terms import UNIT, Dealt, Game
from bj.game.tournament import (
    RIVALS,
    USUAL_ROUNDS,
    TournamentSitting,
)

_USUAL_RIVALS = 2  # for someone alone, off the ladder


@dataclass(frozen=True)
class TournamentOptions:
    """What `bj tournament` was asked for. None is a flag that was not given."""

    names: list[str] = field(default_factory=list)
    computers: int | None = None
    rounds: int | None = None
    rules: Rules | None = None
    seed: int | None = None
    cards: str | None = None
    is_hosted: bool = False
    has_no_seat: bool = False
    resume: bool = False
    names_are_settled: bool = False  # by an earlier game of a hosted evening

    @property
    def table(self) -> Rules:
        return self.rules or VEGAS

    @property
    def is_for_the_ladder(self) -> bool:
        flags = (self.computers, self.rounds, self.rules, self.seed, self.cards)
        return all(flag is None for flag in flags) and not (self.is_hosted or self.names[1:])

    @property
    def company(self) -> tuple[str, ...]:
        usual = 0 if self.is_hosted or self.names[1:] else _USUAL_RIVALS
        return company_of(usual if self.computers is None else self.computers)

    def check(self) -> None:
        """Refuse what can't be played, before anything is opened or asked."""
        table, people = self.table, 0 if self.has_no_seat else max(len(self.names), 1)
        if not table.bets:
            raise BadInput(
                "a tournament is played for chips: add bets=yes to --rules, or leave it out"
            )
        if self.has_no_seat and (self.names or not self.is_hosted):
            raise BadInput(
                "--players 0 is for a host who takes no seat: add --host, and no --player"
            )
        given_names(self.names, None, table.max_seats)
        check_room_for(self.computers or 0, people, table.max_seats)
        if people + len(self.company) < 2 and not self.is_hosted:
            raise BadInput("a tournament takes two seats: add --computers 1, or another --player")
        set_up_dealing(Game.BLACKJACK, self.seed, self.cards, table)

    def goes_on_with(self, left: StoredTournament, names: list[str]) -> bool:
        """A randomly dealt tournament is not started again while the same one waits."""
        rounds, rung, _ = left.tournament
        if self.resume or self.is_for_the_ladder:
            return self.resume or bool(rung)
        is_random = left.last.dealt == Dealt.TOURNAMENT and self.seed is None and not self.cards
        company = left.tournament.rivals
        is_alike = (rounds, rung, company) == (self.rounds or USUAL_ROUNDS, None, self.company)
        has_them = set(names) == set(left.names.values()) and not self.is_hosted
        return is_random and is_alike and has_them and left.script.table == self.table


def start_tournament(
    setup: GameSetup, wanted: TournamentOptions, between_rounds: KindOfBetweenRounds = BetweenRounds
) -> TournamentDealer:
    """Go on with the one that was left, or else start a new one, and say what it is."""
    ledger, here = setup.ledger, setup.room.here
    names = _names(setup, wanted)
    with ledger.reading() as connection:
        known = all_players(connection)
        players = [player for name in names if (player := player_called(known, name))]
        waiting = left_tournaments(connection, *players) if players or not names else ()
        left = next((one for one in waiting if wanted.goes_on_with(one, names)), None)
        ladder = wanted.is_for_the_ladder and ladder_of(connection, next(iter(players), None))
    if wanted.resume and not left:
        raise BadInput("there is no tournament to go on with: leave out --resume to start one")
    if left:
        names = names or ([] if wanted.has_no_seat else _at_the_keyboard(setup, left))
        setup.room.expect([name for name in left.names.values() if name not in names])
        dealer = _going_on(setup, left, between_rounds)
    else:
        dealer = _starting(setup, wanted, names, ladder.rung if ladder else None, between_rounds)
    dealer.describe(here)
    here.say(WHAT_TO_TYPE)
    introduce(here, dealer.sitting.sitters)
    if left:
        here.say("It goes on from where it was left.")
    teach_at_the_keyboard(setup, names)
    return dealer


def _names(setup: GameSetup, wanted: TournamentOptions) -> list[str]:
    """Who plays at this keyboard. A tournament that goes on knows that itself."""
    if wanted.names_are_settled or wanted.has_no_seat or (wanted.resume and not wanted.names):
        return wanted.names
    names = given_names(wanted.names, None, wanted.table.max_seats)
    if names and setup.room.here_is_a_person:
        return meant_names(setup.ledger, names)
    return _as_spelled(setup, names)


def _as_spelled(setup: GameSetup, names: list[str]) -> list[str]:
    """These names or, if there are none, that of whoever is at the keyboard."""
    is_a_person = setup.room.here_is_a_person
    names = names or [who_is_playing(setup.ledger, None, person_present=is_a_person)]
    with setup.ledger.reading() as connection:
        return [as_spelled(connection, name) for name in names]


def _at_the_keyboard(setup: GameSetup, left: StoredTournament) -> list[str]:
    """If it is now hosted for the first time, all but one of its people become guests."""
    if setup.room.is_hosted and not left.was_hosted and left.at_the_keyboard[1:]:
        return _as_spelled(setup, [])
    return list(left.at_the_keyboard)


def _starting(
    setup: GameSetup,
    wanted: TournamentOptions,
    names: list[str],
    rung: int | None,
    between_rounds: KindOfBetweenRounds,
) -> TournamentDealer:
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, wanted.seed, wanted.cards, wanted.table)
    people = [*names, *setup.room.guests()]
    rivals = [computer_sitter(one, people) for one in (RIVALS[rung] if rung else wanted.company)]
    seated = dict(enumerate([*map(Sitter, names), *rivals], 1))
    sitting = TournamentSitting(wanted.table, shoe, seated, wanted.rounds or USUAL_ROUNDS)
    dealt = Dealt.TOURNAMENT if dealt is Dealt.RANDOM else dealt
    return TournamentDealer(setup, sitting, dealt, rung, None, between_rounds)


def _going_on(
    setup: GameSetup, left: StoredTournament, between_rounds: KindOfBetweenRounds
) -> TournamentDealer:
    rules, (rounds, rung, seats) = cast(Rules, left.script.table), left.tournament
    were_dealt_in = (seat for seat in seats if seat.computer or seat.number in left.names)
    seated = sitters_for(were_dealt_in, left.names)
    for last in left.script.seats:
        seated[last.number].last_bet = (last.bet or 0) // UNIT
    _, shoe, _ = set_up_dealing(Game.BLACKJACK, None, None, rules)
    sitting = TournamentSitting(rules, shoe, seated, rounds)
    return TournamentDealer(setup, sitting, Dealt(left.last.dealt), rung, left, between_rounds)
