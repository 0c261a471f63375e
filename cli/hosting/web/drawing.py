"""Drawing a guest's view as the parts of the page. The templates work out no figure."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment

from bj.cli.hosting.connection import LONGEST_LINE, GuestView, LastHand, Message, Topic
from bj.cli.hosting.guests import ABSENT, GONE, State
from bj.cli.hosting.web.seats import dealers_total, drawn_hands, drawn_seats
from bj.cli.hosting.web.sheets import drawn_ending, drawn_tally, how_to_play
from bj.cli.play.telling.tournament_places import tournament_terms
from bj.cli.report.html import templates_of
from bj.cli.terminal.answers import HOW_TO_PLAY, MEANINGS
from bj.cli.terminal.prompts import Kind
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import grouped
from bj.game.cards import parse_cards
from bj.game.names import MAX_LENGTH
from bj.game.terms import Action
from bj.game.words import capitalised, listed, some_of

_CHIPS = (10, 25, 50, 100, 250)
_MOST_NEWS, _MOST_REMARKS, _MOST_NAMED = 30, 2, 3


class Told(NamedTuple):
    """What a guest has been told in words, besides talk."""

    news: tuple[Message, ...] = ()  # all of it, as far back as is kept
    latest: tuple[Message, ...] = ()  # for the whole table, which came together
    remarks: tuple[str, ...] = ()  # for them alone, since their last answer
    reply: str = ""  # to what they have just done

    def with_news(self, message: Message) -> "Told":
        remarks = self.remarks
        if message.topic is Topic.PRIVATE:
            remarks = (*remarks, message.text)[-_MOST_REMARKS:]
        elif message.topic is Topic.OWN_HAND:  # in catching up: those were for an earlier round
            remarks = ()
        return self._replace(news=(*self.news, message)[-_MOST_NEWS:], remarks=remarks)


def empty_page(code: str) -> str:
    """The page before its socket has opened. It has nothing of the table."""
    return _templates().get_template("page.html").render(code=code, longest_line=LONGEST_LINE)


def parts_of(view: GuestView, told: Told) -> dict[str, tuple[Any, ...]]:
    """What each part is drawn from. A part's name is its macro's, and its element's id."""
    table, rounds = view.table, view.tournament_rounds
    seats = (table, view.name, view.away, view.have_bet, view.own_bet)
    is_absent = view.state in ABSENT
    fixed_bet = table.fixed_bet if table else None
    computers = {one.name: one.computer for one in table.seats if one.computer} if table else {}
    return {
        "heading": (_heading(view),),
        "dealer": (table.round if table else None, view.rules, rounds),
        "news": (told.latest,),
        "seats": seats,
        "notices": (_notice(view), is_absent, _hand_to_show(view), view.name, told.remarks),
        "status": (_status(view),),
        "clock": (view.seconds_left if _status(view) and not view.is_paused else None,),
        "note": (told.reply, view.question, view.hint, _offer(view)),
        "controls": (view.question, view.hint, is_absent),
        "places": (view.tally, table.places if table else (), view.rules, view.name),
        "history": (told.news,),
        "rules": (view.rules, rounds, fixed_bet, view.clock, computers),
        "ending": (view.ending, _own_name(view), _hand_in_the_ending(view)),
    }


def draw(part: str, *values: object) -> str:
    return str(getattr(_macros(), part)(*values)).strip()


def _heading(view: GuestView) -> str:
    table = view.table
    if not view.is_in_a_game and view.state not in GONE:
        return "Game over"
    if not (table and (table.round or table.length) and view.is_in_a_game):
        return "Blackjack"
    if table.length:
        return f"Round {min(table.number, table.length)} of {table.length}"
    return f"Round {table.number}"


def _own_name(view: GuestView) -> str:
    """Someone who reloads after going home has only the name that is filled in for them."""
    return view.name or (view.question.default if view.question else "")


def _notice(view: GuestView) -> str:
    if view.state not in ABSENT:
        return view.notice
    return f"{view.notice}{' You are away.' if view.is_paused else ''} Any tap brings you back."


def _status(view: GuestView) -> str:
    if view.question:
        is_waiting = view.state is State.WAITING
        return "Wait, or type another name" if is_waiting else view.question.title
    if view.waiting_for and not view.notice:
        return f"Waiting for {listed(some_of(view.waiting_for, _MOST_NAMED))}…"
    return ""


def _hand_to_show(view: GuestView) -> LastHand | None:
    """Their last hand, if the chart played it, or it may have left the table unseen."""
    hand = view.last_hand if view.state is State.WATCHING else view.missed_hand
    if not (hand and view.table) or view.ending:
        return None
    now = view.table.round
    is_on_the_table = (
        now is not None
        and bool(now.results)
        and view.table.number <= hand.view.number + 1
        and view.state is not State.WATCHING
    )
    return hand if hand.was_played_by_the_chart or not is_on_the_table else None


def _hand_in_the_ending(view: GuestView) -> LastHand | None:
    """With nothing to sum up, their last hand is from an earlier game."""
    return view.last_hand if view.ending and view.ending.summary else None


def _offer(view: GuestView) -> Action | None:
    """What their question offers, if it is a yes or no to insurance or early surrender."""
    turns = view.table.turns if view.table and view.question else ()
    return next((turn.legal[0] for turn in turns if turn.is_offer), None)


def _chips_for(limits: Sequence[int]) -> list[int]:
    least, most = limits
    return [amount for amount in _CHIPS if least <= amount < most]


@cache
def _templates() -> Environment:
    environment = templates_of("bj.cli.hosting.web")
    environment.globals.update(
        Kind=Kind,
        AIM=HOW_TO_PLAY[0],
        BLACKJACK=parse_cards("AS KH"),
        MAX_LENGTH=MAX_LENGTH,
        MEANINGS=MEANINGS,
        chips_for=_chips_for,
        dealers_total=dealers_total,
        drawn_ending=drawn_ending,
        drawn_hands=drawn_hands,
        drawn_seats=drawn_seats,
        drawn_tally=drawn_tally,
        how_to_play=how_to_play,
        tournament_terms=tournament_terms,
    )
    environment.filters.update(
        capitalised=capitalised, grouped=grouped, in_words=Screen(plain=True).card
    )
    return environment


@cache
def _macros() -> Any:
    return _templates().get_template("parts.html").module
