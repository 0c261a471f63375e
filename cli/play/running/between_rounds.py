"""What comes between two rounds at one keyboard: `play again?`, rebuys, and each bet in turn."""

from collections.abc import Callable

from bj.cli.play.running.person import CommandTyped
from bj.cli.play.running.seats import Seats
from bj.cli.play.telling.questions import rebuy_question
from bj.cli.terminal.answers import COMING_OR_GOING, Command, command_in, read_yes_no
from bj.cli.terminal.prompts import Question
from bj.game.errors import BadInput
from bj.game.sitting import Sitter
from bj.game.words import capitalised

_SEATS_HELP = "join NAME: take a free seat. leave NAME: give yours up, while the others play on."
_AGAIN_HELP = ("y, or Enter: play another round. n: end the game for everyone.", _SEATS_HELP)


class BetweenRounds:
    def __init__(self, seats: Seats) -> None:
        self.seats, self.sitting, self.room = seats, seats.sitting, seats.room

    @property
    def is_over(self) -> bool:
        return self.sitting.over

    def goes_on(self, *, after_a_round: bool) -> bool:
        """Whether there is to be another round. People may come and go meanwhile."""
        if (
            not after_a_round
            or self.sitting.length
            or self.room.skips_play_again(self.sitting.view())
        ):
            return not self.is_over
        question = Question("play again?(y/n): ", self._read_again, _AGAIN_HELP)
        while not self.is_over:
            if (answer := self.room.ask(question)) is not None:
                return answer
        return False

    def _read_again(self, answer: str) -> bool | None:
        """Read a yes or no, or let someone come or go. Enter is a yes, but a script's slip."""
        if not (command := command_in(answer, COMING_OR_GOING)):
            return read_yes_no(answer or ("y" if self.room.person_present else ""))
        self.seats.obey(command, self.room.here)
        return None

    def explain_quitting(self) -> None:
        """One of several at a keyboard may have meant only to leave."""
        if len(self.sitting.people) > 1 and self.seats.takes_newcomers:
            where = "a bet" if self.room.skips_play_again(self.sitting.view()) else "`play again?`"
            self.room.say(f"q ends the game for everyone. To go alone, type leave NAME at {where}.")

    def offer_rebuys(self) -> None:
        self.seats.see_to_the_broke()
        for sitter in self.sitting.broke:
            otherwise = "leave the table, while any others play on"
            question = rebuy_question(
                self.sitting.view_of(sitter), self.seats.bank.buy_in, otherwise
            )
            if self.room.ask(question):
                self.seats.bank.rebuy(sitter)
            else:
                self.room.say(f"{self.seats.labels[sitter]} leaves the table.")
                self.sitting.leave(sitter)

    def take_bets(self) -> None:
        while sitter := self._next_to_bet():
            if self.sitting.bets and not self.sitting.fixed_bet:
                self.seats.recount(sitter)  # those before may have taken their time
                self.offer_rebuys()
            if self.sitting.seat_of(sitter):
                self._ask_for_bet(sitter)
        self.seats.close_the_betting()

    def _ask_for_bet(self, sitter: Sitter) -> None:
        try:
            self.sitting.ask_for_bet(sitter)
        except CommandTyped as typed:
            self._obey(typed.command)

    def _obey(self, command: Command) -> None:
        try:
            self.seats.obey(command, self.room.here)
        except BadInput as error:
            self.room.say(f"{capitalised(str(error))}.")

    def _next_to_bet(self) -> Sitter | None:
        in_order = self.seats.in_betting_order()
        return next((sitter for sitter in in_order if sitter not in self.sitting.bets), None)


# A hosted table has a kind of its own, which takes everyone's bets at once.
KindOfBetweenRounds = Callable[[Seats], BetweenRounds]
