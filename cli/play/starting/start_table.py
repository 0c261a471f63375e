"""Starting `bj play`: from its options to a dealer with people in their seats."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bj.cli.names import fill_seats, given_names
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.answers import WHAT_TO_TYPE
from bj.cli.terminal.wording import as_typed, headline
from bj.db.queries.earlier_games import LastTime
from bj.game.computers import check_room_for, company_of, computer_sitter
from bj.game.counting import Count
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.sitting import FIRST_BET, Sitter, Sitting, check_stakes, set_up_dealing
from bj.game.terms import BUY_IN, MAX_CHIPS, Dealt, Game

if TYPE_CHECKING:
    from bj.cli.play.running.between_rounds import KindOfBetweenRounds
    from bj.cli.play.running.blackjack_dealer import BlackjackDealer


@dataclass(frozen=True)
class TableOptions:
    """What `bj play` was asked for. `typed` is the text that named the `rules`."""

    rules: Rules
    typed: str = ""
    names: list[str] = field(default_factory=list)
    players: int | None = None
    rounds: int | None = None
    bet: int | None = None
    chips: int | None = None
    count: Count | None = None
    seed: int | None = None
    cards: str | None = None
    computers: int | None = None
    is_hosted: bool = False
    is_interactive: bool = False  # a person is at this keyboard
    last: LastTime | None = None
    names_are_settled: bool = False  # by an earlier game of a hosted evening

    def again(
        self, last: LastTime, hosts_names: list[str] | None, *, keeps_its_rules: bool
    ) -> "TableOptions":
        """These options, with last time's for any that were not given.

        A restart knows the `hosts_names`, even if those sat out the last round.
        """
        rules = self.rules if keeps_its_rules else last.rules
        coming_back = last.coming_back if self.is_interactive else last.at_the_end
        coming_back = coming_back if hosts_names is None or not last.was_hosted else hosts_names
        only_watched = self.is_hosted and not (coming_back or self.names)
        return replace(
            self,
            rules=rules,
            typed=self.typed if keeps_its_rules else as_typed(rules),
            names=self.names or coming_back[: self.players],
            players=0 if only_watched and self.players is None else self.players,
            bet=self.bet or (last.fixed_bet if rules.bets else None),
            count=self.count or last.count,
            computers=last.computers if self.computers is None else self.computers,
            last=last,
        )

    def checked(self) -> "TableOptions":
        """Refuse what can't be played, before anything is opened or asked."""
        seats = None if self.players == 0 and self.is_hosted and not self.names else self.players
        names = given_names(self.names, seats, self.rules.max_seats)
        check_room_for(self.computers or 0, seats or len(names), self.rules.max_seats)
        check_stakes(self.rules, self.bet, MAX_CHIPS if self.chips_last else self.chips)
        return replace(self, names=names)

    def dealing(self) -> tuple[Shoe, Dealt]:
        return set_up_dealing(Game.BLACKJACK, self.seed, self.cards, self.rules)[1:]

    @property
    def chips_last(self) -> bool:
        """A pipe plays the same game every time, and so takes no chips from earlier ones."""
        is_random = self.dealing()[1] is Dealt.RANDOM
        person_present = self.is_interactive or self.is_hosted
        return is_random and person_present and self.rules.bets and not self.chips


def start_table(
    setup: GameSetup, wanted: TableOptions, between_rounds: "KindOfBetweenRounds | None" = None
) -> "BlackjackDealer":
    """Say what the table is, ask who is playing, and seat them."""
    rules, room, last = wanted.rules, setup.room, wanted.last
    room.here.say(headline(rules, wanted.typed, drawn=room.here.draws))
    room.here.say(WHAT_TO_TYPE)
    company = company_of(wanted.computers or 0)
    given = (
        wanted.names
        if wanted.names_are_settled
        else fill_seats(
            setup.ledger,
            wanted.names,
            wanted.players,
            rules.max_seats - len(company),
            is_hosted=room.is_hosted,
            person_present=wanted.is_interactive,
        )
    )

    # Only now, so that the first prompt comes sooner.
    from bj.cli.play.running.bank import Bank, LastingBank
    from bj.cli.play.running.between_rounds import BetweenRounds
    from bj.cli.play.running.blackjack_dealer import BlackjackDealer
    from bj.cli.play.telling.greeting import greet, introduce, teach_at_the_keyboard

    bank = LastingBank() if wanted.chips_last else Bank(wanted.chips or BUY_IN)
    names = [
        greet(room.here, setup.ledger, one, rules.game, with_chips=bank.lasts) for one in given
    ]
    last_bets = last.last_bets if last else {}
    sitters = [Sitter(name, last_bet=last_bets.get(name) or FIRST_BET) for name in names]
    sitters += [computer_sitter(character, [*names, *room.guests()]) for character in company]
    teach_at_the_keyboard(setup, names)
    introduce(room.here, sitters)
    shoe, dealt = wanted.dealing()
    seated = dict(enumerate(sitters, 1))
    sitting = Sitting(rules, shoe, seated, fixed_bet=wanted.bet, length=wanted.rounds)
    between_rounds = between_rounds or BetweenRounds
    if setup.count:
        from bj.cli.play.running.counting_dealer import CountingDealer

        dealer: BlackjackDealer = CountingDealer(
            setup, sitting, dealt, bank, between_rounds, wanted.seed
        )
    else:
        dealer = BlackjackDealer(setup, sitting, dealt, bank, between_rounds)
    if last and last.is_tonight and room.person_present:
        dealer.seats.carry_on_the_night(last.everyone)
    if last and room.is_hosted:
        dealer.recorder.take_over(last.sitting)
        dealer.seats.keep_for_guests(last.guests_mid_round if last.is_tonight else ())
    if not room.person_present:
        dealer.finish_left_bets()
    return dealer
