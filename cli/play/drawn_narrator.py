"""Telling a round on a terminal: the table is drawn, folded to fit, and lines say only the rest."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bj.cli.play.narrator import VERDICTS, Narrator
from bj.cli.terminal.drawing import (
    CARD_WIDTH,
    USUAL_SIZE,
    Lines,
    block_width,
    draw_cards,
    fitted_cards,
    flowed,
    shortened,
    side_by_side,
)
from bj.cli.terminal.screen import Style, printable, say, say_verbatim, screen, styled, wrapped
from bj.cli.terminal.wording import chips, total_name, won_or_lost
from bj.game.cards import Card
from bj.game.events import (
    CardsDealt,
    DealerShowed,
    DealerStopped,
    Event,
    HandPassed,
    HandPlayed,
    HandView,
    NoChoice,
    NoNatural,
    Result,
    RoundEnded,
    Stop,
    TurnBegan,
)
from bj.game.rules import BLACKJACK
from bj.game.terms import Action, Reason

_PROMPT_LINES = 4  # to leave for the blank lines and a question that may wrap
_NAME_COLUMNS = 17


class Spot(NamedTuple):
    """A hand on the table, with a `remark` like its bet or its result, and perhaps an `aside`."""

    hand: HandView
    name: str
    remark: str
    active: bool = False
    aside: str = ""


def draw_table(dealer: Sequence[Card | None], spots: Sequence[Spot]) -> str:
    columns, lines = screen().size or USUAL_SIZE
    top = _dealer(dealer, "", columns)
    layouts = ([*top, *hands] for hands in _ever_smaller(spots, columns))
    return _first_to_fit(layouts, lines - _PROMPT_LINES)


def draw_showdown(dealer: Sequence[Card], result: str, spots: Sequence[Spot], reserve: int) -> str:
    """The dealer's hand and every result, with `reserve` lines of the screen left under them."""
    columns, lines = screen().size or USUAL_SIZE
    drawn = _dealer(dealer, result, columns)
    in_words = wrapped(f"Dealer: {_cards(dealer)}  {result}").split("\n")
    each_in_a_line = [_result_in_words(spot) for spot in spots]
    briefly = [[_result_briefly(spot)] for spot in spots]
    layouts = [
        *([*drawn, *hands] for hands in _with_cards(spots, columns)),
        *(
            [*top, *each_in_a_line]
            for top in (drawn, in_words)
            if block_width(each_in_a_line) <= columns
        ),
        *([*top, *flowed(briefly, columns)] for top in (drawn, in_words)),
    ]
    return _first_to_fit(layouts, lines - reserve)


def _first_to_fit(layouts: Iterable[Lines], room: int) -> str:
    for layout in layouts:
        if len(layout) <= room:
            break
    return "\n".join(layout)


def _dealer(cards: Sequence[Card | None], result: str, columns: int) -> Lines:
    label = ["", "Dealer", result]
    return side_by_side([label, fitted_cards(cards, columns - block_width(label) - 3)])


def _with_cards(spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """Layouts of the hands: whole cards in one row, then fans, then fans in several rows."""
    whole, fans = ([_drawn(spot, room, fanned) for spot in spots] for fanned in (False, True))
    # With room kept for a third card, a hit doesn't push the later seats along.
    for most_whole, least_width in ((3, 3 * CARD_WIDTH + 3), (BLACKJACK, 0), (3, 0), (2, 0)):
        blocks = [
            fan if len(spot.hand.cards) > most_whole else unfanned
            for spot, unfanned, fan in zip(spots, whole, fans, strict=True)
        ]
        blocks = [[top.ljust(least_width), *rest] for top, *rest in blocks]
        if block_width(row := side_by_side(blocks)) <= room:
            yield row
    yield flowed(fans, room)


def _ever_smaller(spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """Layouts of the hands, down to one in which only the hand to play is drawn."""
    yield from _with_cards(spots, room)
    active = [line for spot in spots if spot.active for line in _drawn(spot, room, fanned=True)]
    for with_cards in (True, False):
        others = [[_in_words(spot, with_cards)] for spot in spots if not spot.active]
        if all(block_width(other) <= room for other in others):
            yield [*flowed(others, room), *active]


def _drawn(spot: Spot, room: int, fanned: bool) -> Lines:
    cards = draw_cards(spot.hand.cards, fanned=fanned, active=spot.active)
    if block_width(cards) > room:
        cards = fitted_cards(spot.hand.cards, room, active=spot.active)
    title = _title(spot)
    if spot.active:
        title = styled(f"{'>' if screen().in_letters else '▶'} {title} ", Style.REVERSE)
    score = f"{styled(_total(spot), Style.BOLD)}  {spot.remark}".rstrip()
    return [*cards, title, score, *([spot.aside] if spot.aside else [])]


def _in_words(spot: Spot, with_cards: bool) -> str:
    if not with_cards:
        return f"{_title(spot, _NAME_COLUMNS // 2)}: {_total(spot)}"
    return f"{_title(spot)}: {_cards(spot.hand.cards)} ({_total(spot)})"


def _result_in_words(spot: Spot) -> str:
    return ", ".join(filter(None, [f"{_in_words(spot, True)} {spot.remark}", spot.aside]))


def _result_briefly(spot: Spot) -> str:
    title = _title(spot, _NAME_COLUMNS // 3)
    return ", ".join(filter(None, [f"{title}: {spot.hand.total} {spot.remark}", spot.aside]))


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(_name, cards))


def _name(card: Card) -> str:
    return card.code if screen().in_letters else card.name


def _title(spot: Spot, columns: int = _NAME_COLUMNS) -> str:
    hand, name = spot.hand, shortened(printable(spot.name), columns)
    return f"{name} {hand.number}/{hand.of}" if hand.of > 1 else name


def _total(spot: Spot) -> str:
    return total_name(spot.hand.total, spot.hand.soft)


_BLACKJACK = "Blackjack!"
_DECIDED = {
    Reason.BUST: ("bust", Style.RED),
    Reason.NATURAL: (_BLACKJACK, Style.GREEN),
    Reason.CHARLIE: ("Charlie!", Style.GREEN),
    Reason.SURRENDER: ("surrendered", Style.RED),
}


class DrawnNarrator(Narrator):
    """A narrator that draws the table on each screen that can show one."""

    reserve = 1  # lines that must fit on the screen under the showdown

    def _show_table(self) -> None:
        if screen().draws:
            views = [(self.round.view(hand), hand is self.round.turn) for hand in self.round.hands]
            spots = [self._spot(view, _standing(view), active) for view, active in views]
            say_verbatim(draw_table(self.round.dealer_showing, spots) + "\n")

    def _tell(self, event: Event) -> None:
        match event:
            case _ if not screen().draws:
                super()._tell(event)
            case CardsDealt() | TurnBegan() | HandPassed(_, NoChoice.NATURAL):
                pass  # the drawing shows it
            case HandPlayed(hand, action) if (
                action in (Action.STAND, Action.SURRENDER) or not hand.done
            ):
                pass
            case HandPlayed(hand, action):
                drew = "" if action is Action.SPLIT else f" and gets {_name(hand.cards[-1])}"
                say(f"{self._who(hand)} {action}s{drew}: {total_name(hand.total, hand.soft)}")
            case HandPassed(hand, why):
                say(self._passed(hand, why))
            case NoNatural(insurance_lost):
                say(f"Dealer checks: no blackjack{', so insurance is lost' * insurance_lost}.")
            case DealerShowed(cards, total, soft, turned):
                verb, card = ("turns over", cards[0]) if turned else ("draws", cards[-1])
                say(f"Dealer {verb} {_name(card)}: {total_name(total, soft)}")
            case DealerStopped(total, why):
                if why is Stop.AHEAD:  # any other reason shows in the cards
                    say(f"Dealer stands on {total}, already ahead.")
            case RoundEnded(results, dealer_total) if dealer_total:
                dealer, spots = self.round.dealer.cards, list(map(self._result, results))
                result = _dealers_result(dealer_total, len(dealer))
                say_verbatim(draw_showdown(dealer, result, spots, self.reserve))
            case _:
                super()._tell(event)

    def _spot(self, hand: HandView, remark: str, active: bool = False) -> Spot:
        return Spot(hand, self._names[hand.seat.number], remark, active)

    def _result(self, result: Result) -> Spot:
        hand, won, insurance = result
        reason = hand.reason or Reason.UNFINISHED
        verdict = _DECIDED.get(reason) or VERDICTS[reason.outcome]
        amount = f" {won_or_lost(won)}" if won else ""
        aside = f"insurance {won_or_lost(insurance)}" if insurance else ""
        return self._spot(hand, styled(verdict[0] + amount, verdict[1]))._replace(aside=aside)


def _standing(hand: HandView) -> str:
    if hand.reason in _DECIDED:
        return styled(*_DECIDED[hand.reason])
    bet = f"bet {chips(hand.seat.bet * hand.stake)}" if hand.seat.bet else ""
    return f"stands  {bet}" if hand.done else bet


def _dealers_result(total: int, cards: int) -> str:
    if total > BLACKJACK:
        return f"{total} bust"
    return _BLACKJACK if (total, cards) == (BLACKJACK, 2) else str(total)
