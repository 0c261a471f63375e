"""Starting `bj tournament`: from its options to its dealer."""

from dataclasses import dataclass
from typing import cast

from bj.cli.names import given_names, meant_names, who_is_playing
from bj.cli.play.running.tournament_dealer import TournamentDealer
from bj.cli.play.telling.greeting import introduce, teach
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.answers import WHAT_TO_TYPE
from bj.cli.terminal.screen import Screen, Style, styled
from bj.cli.terminal.wording import headline
from bj.db.recording.players import all_players, as_spelled, player_called
from bj.db.recording.tournaments import StoredTournament, ladder_of, left_tournaments
from bj.game.computers import check_room_for, company_of, computer_sitter, sitters_for
from bj.game.errors import BadInput
from bj.game.rules import VEGAS, Rules
from bj.game.sitting import Sitter, set_up_dealing
from bj.game.terms import UNIT, Dealt, Game
from bj.game.tournament import (
    LEAST_BET,
    MOST_BET,
    RIVALS,
    STARTING_CHIPS,
    TOP_RUNG,
    USUAL_ROUNDS,
    TournamentSitting,
)
from bj.game.words import plural

_USUAL_RIVALS = 2  # for someone alone, off the ladder


@dataclass(frozen=True)
class TournamentOptions:
    """What `bj tournament` was asked for. None is a flag that was not given."""

    names: list[str]
    computers: int | None
    rounds: int | None
    rules: Rules | None
    seed: int | None
    cards: str | None
    is_hosted: bool
    has_no_seat: bool
    resume: bool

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


def start_tournament(setup: GameSetup, wanted: TournamentOptions) -> TournamentDealer:
    ledger, names = setup.ledger, _names(setup, wanted)
    with ledger.reading() as connection:
        known = all_players(connection)
        players = [player for name in names if (player := player_called(known, name))]
        waiting = left_tournaments(connection, *players) if players or not names else ()
        left = next((one for one in waiting if wanted.goes_on_with(one, names)), None)
        rung = (
            ladder_of(connection, next(iter(players), None)).rung
            if wanted.is_for_the_ladder
            else None
        )
    if wanted.resume and not left:
        raise BadInput("there is no tournament to go on with: leave out --resume to start one")
    dealer = _going_on(setup, left, names) if left else _starting(setup, wanted, names, rung)
    for name in names if setup.room.plays_quickly else ():
        teach(setup.room.here, ledger, name)
    return dealer


def _names(setup: GameSetup, wanted: TournamentOptions) -> list[str]:
    if wanted.has_no_seat or (wanted.resume and not (wanted.names or wanted.is_hosted)):
        return []
    names = given_names(wanted.names, None, wanted.table.max_seats)
    if names and setup.room.here_is_a_person:
        return meant_names(setup.ledger, names)
    names = names or [
        who_is_playing(setup.ledger, None, person_present=setup.room.here_is_a_person)
    ]
    with setup.ledger.reading() as connection:
        return [as_spelled(connection, name) for name in names]


def _starting(
    setup: GameSetup, wanted: TournamentOptions, names: list[str], rung: int | None
) -> TournamentDealer:
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, wanted.seed, wanted.cards, wanted.table)
    rivals = [computer_sitter(one, names) for one in (RIVALS[rung] if rung else wanted.company)]
    seated = dict(enumerate([*map(Sitter, names), *rivals], 1))
    rounds = wanted.rounds or USUAL_ROUNDS
    _announce(setup.room.here, wanted.table, rounds, rung, rivals)
    sitting = TournamentSitting(wanted.table, shoe, seated, rounds)
    dealt = Dealt.TOURNAMENT if dealt is Dealt.RANDOM else dealt
    return TournamentDealer(setup, sitting, dealt, rung, None)


def _going_on(
    setup: GameSetup, left: StoredTournament, at_the_keyboard: list[str]
) -> TournamentDealer:
    rules, (rounds, rung, seats) = cast(Rules, left.script.table), left.tournament
    were_dealt_in = (seat for seat in seats if seat.computer or seat.number in left.names)
    people, seated = left.names.values(), sitters_for(were_dealt_in, left.names)
    for last in left.script.seats:
        seated[last.number].last_bet = (last.bet or 0) // UNIT
    setup.room.expect([name for name in people if name not in at_the_keyboard])
    _announce(setup.room.here, rules, rounds, rung, list(seated.values()))
    setup.room.here.say("It goes on from where it was left.")
    _, shoe, _ = set_up_dealing(Game.BLACKJACK, None, None, rules)
    sitting = TournamentSitting(rules, shoe, seated, rounds)
    return TournamentDealer(setup, sitting, Dealt(left.last.dealt), rung, left)


def _announce(
    to: Screen, rules: Rules, rounds: int, rung: int | None, sitters: list[Sitter]
) -> None:
    title = f"The ladder, rung {rung} of {TOP_RUNG}." if rung else "A tournament."
    to.say(
        f"{styled(title, Style.BOLD)} Everyone has {STARTING_CHIPS:,} chips, and bets {LEAST_BET} "
        f"to {MOST_BET}. The most chips after {plural(rounds, 'round')} wins."
    )
    to.say(headline(rules, drawn=to.draws))
    to.say(WHAT_TO_TYPE)
    introduce(to, sitters)
