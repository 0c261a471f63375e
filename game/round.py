"""One round of blackjack, from the deal to the payoff.

Live play, replay, import, review and simulation all drive this machine: read `legal`, `apply`
one of them, and repeat until it is `over`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bj.game.cards import ACE, TEN, Card
from bj.game.errors import IllegalAction, OutOfCards
from bj.game.events import (
    CardsDealt,
    CardsRanOut,
    DealerShowed,
    DealerStopped,
    Event,
    HandPassed,
    HandPlayed,
    HandView,
    NoChoice,
    NoNatural,
    OfferAnswered,
    Result,
    RoundEnded,
    Stop,
    TurnBegan,
)
from bj.game.hand import Hand, PlayerHand, waiting_hand
from bj.game.record import HandRecord, RoundRecord, Script, Seat, Situation, Waiting
from bj.game.rules import BLACKJACK, Holding, Rules, SplitAces
from bj.game.terms import HALF, UNIT, Action, Reason
from bj.game.view import RoundView, Turn

HIT = Action.HIT
STAND = Action.STAND
DOUBLE = Action.DOUBLE
SPLIT = Action.SPLIT
SURRENDER = Action.SURRENDER
INSURE = Action.INSURE
DECLINE = Action.DECLINE

_choices = lru_cache(maxsize=20_000)(Rules.choices)  # an import asks it millions of times
_DEEP_STACK = 10  # bets, which is more than four doubled hands and insurance can stake


class Round:
    """One round. `turn` is the hand being asked, and `legal` its choices, or none at the end.

    `events` says what has happened. A round that nobody `watched` spends no time on them.
    """

    def __init__(
        self, rules: Rules, seats: Sequence[Seat], draw: Callable[[], Card], watched: bool = True
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.hands = [PlayerHand(seat) for seat in seats]
        self.dealer = Hand()
        self.cards: list[Card] = []
        self.actions: list[Action] = []
        self.events: list[Event] = []
        self.turn = self.hands[0]
        self.legal: tuple[Action, ...] = ()
        self.dealer_checked = False
        self.abandoned = False
        self._draw = draw
        self._watched = watched

        # Twice round the table. A dealer who peeks takes the first card face down; one who
        # doesn't takes it face up, and the second only after the players.
        for hand in [*self.hands, self.dealer, *self.hands]:
            self._deal(hand)
        if rules.peek:
            self._deal(self.dealer)
        self.upcard = self.dealer.cards[-1]
        if watched:
            hands = tuple(map(self._view_of, self.hands))
            self.events.append(CardsDealt(hands, self.upcard, rules.peek))
        self._offer_surrender(self.hands)

    @property
    def over(self) -> bool:
        return not self.legal

    @property
    def seat(self) -> Seat:
        """The seat being asked."""
        return self.turn.seat

    @property
    def hand_number(self) -> int:
        """Which of its seat's hands is being asked. A later split doesn't change it."""
        return self.hands_of(self.seat).index(self.turn) + 1

    @property
    def held(self) -> list[Card]:
        """The cards of the hand being asked."""
        return self.turn.cards.copy()

    def apply(self, action: Action) -> None:
        """Do `action` for the hand whose turn it is, and move on to the next question."""
        if action not in self.legal:
            raise IllegalAction(self.objection(action))
        action = self.legal[self.legal.index(action)]  # it may have come as its word
        self.actions.append(action)
        if DECLINE in self.legal:
            self._answer_offer(self.turn, action)
            return
        told = len(self.events)
        try:
            self._act(self.turn, action)
        except OutOfCards:  # a stored round may end where the shoe's last card was dealt
            self.events[told:] = [CardsRanOut()]
            self.abandon()

    def abandon(self) -> None:
        """Stop here. Hands already decided keep their result, so a finished round is unchanged."""
        if not self.over:
            self.abandoned = True
            self._end()

    def objection(self, action: Action) -> str | None:
        """Why `action` is not legal now, or None if it is."""
        if action in self.legal:
            return None
        if self.over:
            return "the round is over"
        if DECLINE in self.legal:
            return f"{'insurance' if INSURE in self.legal else 'surrender'} is decided first"
        return self.rules.objection(action, self._holding(self.turn))

    # Before the hands are played

    def _offer_surrender(self, waiting: list[PlayerHand]) -> None:
        if offered := self._offered(SURRENDER, waiting):
            self.turn, self.legal = offered[0], (SURRENDER, DECLINE)
        else:
            self._offer_insurance(self.hands)

    def _offer_insurance(self, waiting: list[PlayerHand]) -> None:
        if offered := self._offered(INSURE, waiting):
            self.turn, self.legal = offered[0], (INSURE, DECLINE)
        else:
            self._begin_play()

    def _offered(self, offer: Action, hands: list[PlayerHand]) -> list[PlayerHand]:
        """Those of these hands that get an offer."""
        if offer is SURRENDER and self.rules.asks_to_surrender(self.upcard.points):
            return [hand for hand in hands if not hand.is_natural]
        if offer is INSURE and self.upcard.points == ACE and self.rules.offers_insurance:
            return [hand for hand in hands if not hand.done and self._covers(hand.seat, HALF)]
        return []

    def _answer_offer(self, hand: PlayerHand, action: Action) -> None:
        offer, later = self.legal[0], self.hands[self.hands.index(hand) + 1 :]
        hand.insured = action is INSURE
        if action is SURRENDER:
            hand.actions.append(action)
            hand.decide(Reason.SURRENDER)
        if self._watched:
            self.events.append(OfferAnswered(self._view_of(hand), offer, action is offer))
        if offer is SURRENDER:
            self._offer_surrender(later)
        else:
            self._offer_insurance(later)

    def _begin_play(self) -> None:
        may_have_natural = self.upcard.points in (ACE, TEN)
        if self.rules.peek or not may_have_natural:
            self._check_for_naturals()
        if all(hand.done for hand in self.hands):
            self._play_dealer()
            return
        if self._watched and self.rules.peek and may_have_natural:
            self.events.append(NoNatural(any(hand.insured for hand in self.hands)))
        self._play_from(0)

    def _check_for_naturals(self) -> None:
        """Decide every hand that was waiting to learn whether the dealer has a natural."""
        self.dealer_checked = True
        dealer_natural = self._dealer_has_natural
        for hand in self.hands:
            if hand.reason:
                continue
            if dealer_natural:
                hand.decide(Reason.BOTH_NATURALS if hand.is_natural else Reason.DEALER_NATURAL)
            elif hand.is_natural:
                hand.decide(Reason.NATURAL)
            elif self._is_charlie(hand):
                hand.decide(Reason.CHARLIE)

    @property
    def _dealer_has_natural(self) -> bool:
        return self.dealer.total == BLACKJACK and len(self.dealer.cards) == 2

    def _is_charlie(self, hand: PlayerHand) -> bool:
        return len(hand.cards) == self.rules.charlie and hand.stake == 1

    # The players' hands

    def _play_from(self, place: int) -> None:
        """Ask the next hand that has a choice. After the last, the dealer plays."""
        for hand in self.hands[place:]:
            if len(hand.cards) == 1:  # a split hand takes its second card when its turn comes
                self._deal(hand)
            asked = self._ask(hand)
            if self._watched:
                self._tell_of_turn(hand)
            if asked:
                return
        self._play_dealer()

    def _ask(self, hand: PlayerHand) -> bool:
        """Make it the hand's turn if it has a choice. Otherwise it is done."""
        choices = () if hand.done else _choices(self.rules, self._holding(hand))
        if choices:
            self.turn, self.legal = hand, choices
        hand.done = not choices
        return not hand.done

    def _act(self, hand: PlayerHand, action: Action) -> None:
        hand.actions.append(action)
        place = self.hands.index(hand)
        if action is SPLIT:
            self._tell_of_action(hand, action)
            self.hands.insert(place + 1, hand.split())
            self._play_from(place)
            return
        if action is STAND:
            hand.done = True
        elif action is SURRENDER:
            hand.decide(Reason.SURRENDER)
        else:
            if action is DOUBLE:
                hand.stake, hand.done = 2, True
            self._deal(hand)
            if hand.total > BLACKJACK:
                hand.decide(Reason.BUST)
            elif self.dealer_checked and self._is_charlie(hand):
                hand.decide(Reason.CHARLIE)
            self._ask(hand)
        self._tell_of_action(hand, action)
        if hand.done:
            self._play_from(place + 1)

    # The dealer's hand

    def _play_dealer(self) -> None:
        dealer = self.dealer
        if self.rules.peek:
            self._show_dealer(turned=True)
        elif any(hand.insured or not hand.reason for hand in self.hands):
            self._deal(dealer)
            self._show_dealer(turned=False)
            self._check_for_naturals()
        standing = [hand for hand in self.hands if hand.reason is None]
        if standing:
            to_beat = max([hand.total for hand in standing])
            while self.rules.dealer_hits(dealer.total, dealer.soft, to_beat):
                self._deal(dealer)
                self._show_dealer(turned=False)
        for hand in standing:
            if dealer.total > BLACKJACK:
                hand.reason = Reason.DEALER_BUST
            elif hand.total == dealer.total:
                hand.reason = Reason.EQUAL
            else:
                hand.reason = Reason.HIGHER if hand.total > dealer.total else Reason.LOWER
        if self._watched:
            self.events.append(DealerStopped(dealer.total, self._why_dealer_stopped(standing)))
        self._end()

    def _why_dealer_stopped(self, standing: list[PlayerHand]) -> Stop:
        dealer = self.dealer
        if self._dealer_has_natural:
            return Stop.NATURAL
        if not standing:
            return Stop.NOTHING_TO_BEAT
        if dealer.total > BLACKJACK:
            return Stop.BUST
        could_hit = self.rules.dealer_hits(dealer.total, dealer.soft, BLACKJACK)
        return Stop.AHEAD if could_hit else Stop.RULE

    def _end(self) -> None:
        self.legal = ()
        if self._watched:
            dealer_total = None if self.abandoned else self.dealer.total
            self.events.append(RoundEnded(self._results(), dealer_total))

    def _results(self) -> tuple[Result, ...]:
        return tuple(
            Result(
                self._view_of(hand),
                hand.seat.winnings(self.hand_payoff(hand)),
                hand.seat.winnings(self.insurance_payoff(hand)),
            )
            for hand in self.hands
        )

    def _deal(self, hand: Hand) -> None:
        card = self._draw()
        self.cards.append(card)
        hand.take(card)

    # What the table sees

    def view(self) -> RoundView:
        asked = [] if self.over else [self.turn]
        if DECLINE in self.legal:
            asked = self._offered(self.legal[0], self.hands[self.hands.index(self.turn) :])
        dealer = self.first_cards if self._face_down else tuple(self.dealer.cards)
        hands = tuple(map(self._view_of, self.hands))
        results = self._results() if self.over else ()
        return RoundView(tuple(map(self._turn_of, asked)), hands, dealer, results)

    @property
    def first_cards(self) -> tuple[Card | None, ...]:
        """The dealer's cards as they were dealt, with None for one that is face down."""
        return (None, self.upcard) if self.rules.peek else (self.upcard,)

    def _turn_of(self, hand: PlayerHand) -> Turn:
        cards, situation = tuple(hand.cards), self.situation(hand)
        return Turn(hand.seat, cards, situation, self._view_of(hand), self._holding(hand))

    def _view_of(self, hand: PlayerHand) -> HandView:
        hands = self.hands_of(hand.seat)
        return HandView(
            hand.seat,
            hands.index(hand) + 1,
            len(hands),
            tuple(hand.cards),
            hand.total,
            hand.soft,
            hand.stake,
            hand.done,
            hand.reason,
            hand.insured,
            self.insurance_payoff(hand) < 0,
        )

    @property
    def shown(self) -> list[Card]:
        """The round's cards that are face up, in the order dealt."""
        if not self._face_down:
            return self.cards.copy()
        face_down = len(self.seats)
        return self.cards[:face_down] + self.cards[face_down + 1 :]

    @property
    def _face_down(self) -> bool:
        return self.rules.peek and (self.abandoned or not self.over)

    def _tell_of_turn(self, hand: PlayerHand) -> None:
        if not hand.done:
            self.events.append(TurnBegan(self._view_of(hand), self.upcard))
        elif hand.is_natural:
            self.events.append(HandPassed(self._view_of(hand), NoChoice.NATURAL))
        elif not hand.reason:
            one_card = hand.is_split_ace and self.rules.hsa is SplitAces.ONE_CARD
            why = NoChoice.SPLIT_ACE if one_card else NoChoice.TWENTY_ONE
            self.events.append(HandPassed(self._view_of(hand), why))

    def _tell_of_action(self, hand: PlayerHand, action: Action) -> None:
        if self._watched:
            self.events.append(HandPlayed(self._view_of(hand), action))

    def _show_dealer(self, *, turned: bool) -> None:
        if self._watched:
            dealer = self.dealer
            self.events.append(DealerShowed(tuple(dealer.cards), dealer.total, dealer.soft, turned))

    def situation(self, hand: PlayerHand | None = None) -> Situation:
        """The decision at hand, as its player sees it. An offer is open to a later `hand` too."""
        hand, splits_left, rival = hand or self.turn, 0, 0
        waiting: tuple[Waiting, ...] = ()
        if SPLIT in self.legal:
            room = range(1, self.rules.hands - len(self.hands_of(hand.seat)) + 1)
            splits_left = sum(self._covers(hand.seat, bets * UNIT) for bets in room)
        if len(self.hands) > 1 and self.rules.dealer_reacts and INSURE not in self.legal:
            others = [
                other for other in self.hands if other is not hand and self._faces_the_dealer(other)
            ]
            rival = max((other.total for other in others if other.done), default=0)
            to_play = (other for other in others if not other.done)
            waiting = tuple(waiting_hand(self.rules, other.values) for other in to_play)
        values = tuple(sorted(hand.values))
        unchecked = self.legal == (SURRENDER, DECLINE)
        return Situation(
            self.rules,
            values,
            self.legal,
            self.upcard.points,
            splits_left,
            rival,
            waiting,
            unchecked,
            last_bet=SPLIT in self.legal and not self._covers(hand.seat, 2 * UNIT),
        )

    def _faces_the_dealer(self, hand: PlayerHand) -> bool:
        return not (hand.reason or hand.is_natural or self._is_charlie(hand))

    # The money

    def hands_of(self, seat: Seat) -> list[PlayerHand]:
        return [hand for hand in self.hands if hand.seat is seat]

    def _holding(self, hand: PlayerHand) -> Holding:
        hands = len(self.hands_of(hand.seat)) if hand.from_split else 1
        covered = self._covers(hand.seat, UNIT)
        return Holding(hand.values, hand.total, hand.soft, hands, covered, self.upcard.points)

    def _covers(self, seat: Seat, more: int) -> bool:
        """Whether the seat can put up `more` tenths of its bet, beyond what it has on the table."""
        if seat.bet is None or seat.stack is None or seat.stack >= _DEEP_STACK * seat.bet:
            return True
        staked = sum(hand.stake * UNIT + hand.insured * HALF for hand in self.hands_of(seat))
        return (staked + more) * seat.bet <= seat.stack * UNIT

    def at_stake(self, seat: Seat) -> int:
        """What a seat has put up that is not yet won or lost, in tenths of a chip."""
        hands = self.hands_of(seat)
        bets = sum(hand.stake * UNIT for hand in hands if not hand.reason)
        insurance = 0 if self.dealer_checked else sum(HALF for hand in hands if hand.insured)
        return seat.winnings(bets + insurance) or 0

    def hand_payoff(self, hand: PlayerHand) -> int:
        """What the hand won or lost, in tenths of the opening bet."""
        if hand.reason is None:
            return 0
        if hand.reason is Reason.NATURAL:
            return self.rules.natural_payoff
        if hand.reason is Reason.SURRENDER:
            return -HALF
        return hand.reason.outcome.score * hand.stake

    def insurance_payoff(self, hand: PlayerHand) -> int:
        """Insurance costs half the bet and pays 2:1, as soon as the dealer has checked."""
        if not (hand.insured and self.dealer_checked):
            return 0
        return UNIT if self._dealer_has_natural else -HALF

    @property
    def payoff(self) -> int:
        """What all the hands won or lost, in tenths of an opening bet."""
        return sum([self.hand_payoff(hand) + self.insurance_payoff(hand) for hand in self.hands])

    def hand_records(self) -> list[HandRecord]:
        return [
            HandRecord(
                seat=seat,
                number=number,
                cards=tuple(hand.cards),
                total=hand.total,
                actions=tuple(hand.actions),
                reason=hand.reason or Reason.UNFINISHED,
                payoff=(payoff := self.hand_payoff(hand) + self.insurance_payoff(hand)),
                net=seat.winnings(payoff),
                insured=hand.insured,
            )
            for seat in self.seats
            for number, hand in enumerate(self.hands_of(seat), 1)
        ]

    def record(self) -> RoundRecord:
        """The round so far, as if it were abandoned here."""
        hands, dealer = tuple(self.hand_records()), self.dealer
        script = Script(self.rules, tuple(self.seats), tuple(self.cards), tuple(self.actions))
        return RoundRecord(script, hands, tuple(dealer.cards), dealer.total, self.upcard.points)
