"""The dealer of a tournament, and its seats, which nobody joins, leaves or buys back into."""

import time
from collections.abc import Collection
from typing import cast

from bj.cli.names import label_of
from bj.cli.play.running.bank import Bank
from bj.cli.play.running.between_rounds import KindOfBetweenRounds
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.running.seats import Seats
from bj.cli.play.telling.room import GameSetup
from bj.cli.play.telling.summary import Summarise, own_night, race_of
from bj.cli.play.telling.tournament_places import (
    TournamentSummary,
    last_round_words,
    places_line,
    tournament_terms,
)
from bj.cli.terminal.screen import Screen, Style, door_or_shell, styled
from bj.db.queries.earlier_games import load_unfinished
from bj.db.queries.selection import Selection
from bj.db.recording.entries import Session, timed_id, write_tournament
from bj.db.recording.tournaments import StoredTournament
from bj.game.days import night_of
from bj.game.errors import BadInput
from bj.game.games import AnyRound
from bj.game.loop import play_round
from bj.game.record import Seat
from bj.game.rules import Rules
from bj.game.sitting import Sitter
from bj.game.terms import Dealt
from bj.game.tournament import (
    FIRST_BET,
    LEAST_BET,
    STARTING_CHIPS,
    TOP_RUNG,
    Tournament,
    TournamentSitting,
)
from bj.game.words import listed

_BEFORE_THE_FINISH = 3  # pauses


class TournamentSeats(Seats):
    sitting: TournamentSitting

    def begin(self) -> None:
        """The seats are settled from here on."""
        if self.takes_newcomers and not (self.sitting.people and len(self.sitting.seated) > 1):
            raise BadInput("a tournament takes two seats, and a person in one: wait for a friend")
        self.takes_newcomers = False

    def come_or_go(self, word: str, name: str) -> None:
        if not self.takes_newcomers:
            raise BadInput(
                f"nobody can {word} a tournament once it has begun: q leaves it for later"
            )
        super().come_or_go(word, name)

    def remove(self, name: str) -> None:
        if self.takes_newcomers:
            self.leave(name)
        elif sitter := self.sitting.sitter_called(name):
            self.sitting.withdraw(sitter)
            self.room.say(styled(f"{self.labels[sitter]} is out of the tournament.", Style.RED))

    def sit_down(self, sitter: Sitter, seat: int) -> None:
        sitter.last_bet = FIRST_BET if sitter.stack is None else sitter.last_bet
        super().sit_down(sitter, seat)

    def see_to_the_broke(self) -> None:
        for sitter in self.sitting.broke:
            self.room.say(styled(f"{self.labels[sitter]} is out.", Style.RED))
            self.sitting.leave(sitter)

    def in_betting_order(self) -> list[Sitter]:
        """At one keyboard a bet can't be hidden, so the leader shows theirs first."""
        return sorted(super().in_betting_order(), key=lambda sitter: -(sitter.stack or 0))

    def tell_of_bet(self, sitter: Sitter) -> None:
        self.room.say(f"{self.labels[sitter]} has bet.")

    def close_the_betting(self) -> None:
        super().close_the_betting()
        for sitter in self.in_betting_order():
            self.sitting.bets.setdefault(sitter, LEAST_BET)
        bets = (
            f"{self.labels[one]} {self.sitting.bets[one]}" for one in self.sitting.seated.values()
        )
        self.room.narrate(f"Bets: {', '.join(bets)}.")

    def show_standing(self) -> None:
        """The places come with the next round's heading."""


class TournamentDealer(BlackjackDealer):
    """The dealer of a new tournament, or of one that was `left`."""

    sitting: TournamentSitting
    seats: TournamentSeats
    kind_of_seats = TournamentSeats
    finishes_only_its_own_rounds = True

    def __init__(
        self,
        setup: GameSetup,
        sitting: TournamentSitting,
        dealt: Dealt,
        rung: int | None,
        left: StoredTournament | None,
        between_rounds: KindOfBetweenRounds,
    ) -> None:
        self._rung, self._left_round, session = rung, None, None
        self._leaders: list[str] = []
        if left:
            session = Session(left.last.session_id, dealt, tournament=left.last.tournament)
            with setup.ledger.reading() as connection:
                if left.is_mid_round:
                    self._left_round = load_unfinished(connection, left.last.round_id)
        bank = Bank(STARTING_CHIPS)
        super().__init__(setup, sitting, dealt, bank, between_rounds, self._left_round, session)
        if left:
            self.seats.takes_newcomers = False
            self.seats.labels = {
                sitter: label_of(sitter.name, seat) for seat, sitter in sitting.seated.items()
            }
            self.recorder.rounds = left.last.round
            sitting.resume(left.last.round - left.is_mid_round, left.entrants)
            sitting.shoe.shuffles = left.last.shoe or 0

    def describe(self, to: Screen) -> None:
        title = f"The ladder, rung {self._rung} of {TOP_RUNG}." if self._rung else "A tournament."
        to.say(f"{styled(title, Style.BOLD)} {tournament_terms(self.sitting.length or 0)}")
        super().describe(to)

    def finish_a_waiting_round(self) -> bool:
        """Only its own comes first. The rest of that shoe is not kept, so a new one follows."""
        if not (left := self._left_round):
            return False
        sitting, new_shoe, self._left_round = self.sitting, self.sitting.shoe, None
        round_, sitting.shoe = left.deal_again()
        self.begin_round(shuffled=False)
        play_round(round_, self)
        sitting.settle(round_.record())
        sitting.shoe = new_shoe
        self.end_round(round_)
        return True

    def round_title(self) -> str:
        number, length = self.sitting.rounds + 1, self.sitting.length
        return f"Round {number} of {length}{': the last' if number == length else ''}"

    def begin_round(self, shuffled: bool) -> None:
        if not self.recorder.sitting.tournament:
            self._settle_the_start()
        super().begin_round(shuffled)
        places = self.sitting.places
        for terminal in self.room.terminals if self.sitting.rounds else ():
            terminal.say_verbatim(places_line(terminal, places))
        if self.sitting.rounds + 1 == self.sitting.length:
            for name in self.sitting.people.values():
                words = last_round_words(name, places, cast(Rules, self.sitting.table))
                self.room.tell(name, styled(words, Style.YELLOW))

    def _settle_the_start(self) -> None:
        self.seats.begin()
        seats = (Seat(seat, computer=one.character) for seat, one in self.sitting.seated.items())
        text = write_tournament(Tournament(self.sitting.length or 0, self._rung, tuple(seats)))
        self.recorder.sitting = Session(timed_id(time.time()), self.dealt, tournament=text)

    def end_round(self, round_: AnyRound) -> None:
        self.seats.see_to_the_broke()
        leaders = [place.name for place in self.sitting.places if place.is_winning]
        if self.sitting.over:
            self.room.wait(_BEFORE_THE_FINISH * self.pause)
            self.room.discard_typed_ahead()  # or a habitual Enter starts the next, over the finish
        elif leaders != self._leaders and not leaders[1:]:
            self.room.say(styled(f"{listed(leaders)} takes the lead.", Style.BOLD))
        self._leaders = leaders

    def way_back(self) -> str:
        command = "bj tournament" if self._rung else self.room.command("bj tournament --resume")
        return (
            f"`{door_or_shell('tournament', command) if self._rung else command}` goes on from here"
        )

    def summariser(self) -> Summarise:
        summary = TournamentSummary(self.sitting.places, self._rung, self.sitting.is_finished)
        if not self.recorder.rounds:
            return lambda own: None
        people = self.recorder.players(self.sitting.everyone)
        # Grading takes the solver, which only a hosted tournament has loaded by now.
        to_grade = people if self.room.is_hosted else []
        is_an_event = summary.is_over and self.dealt is Dealt.TOURNAMENT and len(people) > 1
        night = night_of(min((one.at for one in self.played.values()), default=0))
        ledger, hands = self.setup.ledger, Selection(session=self.recorder.sitting.id)
        places = {one.name: one.place for one in summary.places}

        def summarise(own: Collection[str]) -> TournamentSummary:
            graded = (own_night(ledger, one, hands, places) for one in to_grade if one.name in own)
            with ledger.reading() as connection:
                race = race_of(connection, night, people) if is_an_event else None
            return summary._replace(own_nights=list(filter(None, graded)), race=race)

        return summarise

    def say_goodbye(self) -> None:
        super().say_goodbye()
        if self.recorder.rounds and not (self.sitting.is_finished or self.room.retell):
            self.room.here.say(f"The tournament waits: {self.way_back()}.")
