"""`bj challenge`."""

import sys
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from bj.cli import options
from bj.cli.commands.transfer import SamePerson
from bj.cli.ledger import ledger_at, selected
from bj.cli.report.tables import ListFormat
from bj.cli.terminal.keyboard import read_paste
from bj.cli.terminal.prompts import QUITTING, Quit
from bj.cli.terminal.screen import grading_progress, is_interactive, note, say, screen
from bj.cli.terminal.wording import as_argument
from bj.db.queries.terms import Filters
from bj.game.names import parse_name
from bj.game.rules import VEGAS
from bj.game.words import squeezed

if TYPE_CHECKING:
    from bj.game.challenge.deals import Challenge

_MOST_BYTES = 4  # of one character
_Rules = Annotated[
    list[str] | None, Option("--rules", metavar="RULES", help="Its table. [default: vegas]")
]


def play(
    code: Annotated[str, Argument(metavar="CODE", help="Any word that friends agree on.")],
    player: options.Challengers = None,
    rules: _Rules = None,
    db: options.Db = None,
    quick: options.Quick = None,
) -> None:
    """Play twenty rounds, with the same cards as anyone who has the code.

    Example: bj challenge play friday --player alice
    """
    from bj.cli.play.starting.start_challenge import play_challenge
    from bj.cli.play.telling.room import GameSetup, Room
    from bj.db.queries.challenges import challenge_meant
    from bj.game.days import read_past_day

    options.set_pace(quick)
    challenge = _challenge(code, rules)
    if challenge.deals:
        read_past_day(str(challenge.day), date.today())  # which refuses a day to come
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        challenge = challenge_meant(ledger, challenge)
        play_challenge(GameSetup(ledger, Room()), challenge, player or [])


def add(
    text: Annotated[
        list[str] | None,
        Argument(metavar="TEXT", help="A token or a chat. [default: ask, or read the input]"),
    ] = None,
    db: options.Db = None,
    as_: Annotated[
        str | None, Option("--as", metavar="NAME", help="File them under another name.")
    ] = None,
    yes: SamePerson = False,
) -> None:
    """Add friends' results, from their tokens.

    Example: bj challenge add TOKEN
    """
    from bj.cli.importing.tokens import add_tokens
    from bj.game.challenge.token import MOST_TEXT, tokens_in

    name = None if as_ is None else parse_name(as_)
    if text and text != ["-"]:
        chat: str | None = " ".join(text)
    elif not is_interactive():
        chat = sys.stdin.buffer.read(_MOST_BYTES * (MOST_TEXT + 1)).decode(errors="replace")
    else:
        to_the_end = bool(text) or not screen().draws
        prompt = f"Paste friends' results, and press {'Ctrl-D' if to_the_end else 'Enter'}: "
        chat = read_paste(prompt, to_the_end=to_the_end)
    if chat is None or (is_interactive() and squeezed(chat) in QUITTING):
        return
    words = tokens_in(chat)
    with ledger_at(db, writable=True) as ledger:
        if not add_tokens(ledger, words, name, person_present=is_interactive(), yes=yes):
            raise Exit(1)


def results(
    code: Annotated[
        str | None, Argument(metavar="CODE", help="Or a day, for its daily. [default: today]")
    ] = None,
    rules: _Rules = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Show who did best at one challenge.

    Example: bj challenge results friday
    """
    from bj.cli.report.challenge import play_command, print_results, title, typed_table
    from bj.db.queries.challenges import challenge_meant, load_scorecards
    from bj.game.challenge.scores import results as results_of

    with ledger_at(db) as ledger:
        named = challenge_meant(ledger, _challenge("today" if code is None else code, rules))
        cards = load_scorecards(ledger, grading_progress)
    tables = [] if code is None else [played for played in cards if played.code == named.code]
    meant = _dailies_meant(named) if named.day or not (rules or tables) else [named]
    shown = [challenge for challenge in meant if challenge in cards] or tables[: not rules]
    if not shown:
        note(f"Nobody here has played the {title(meant[0])}: {play_command(meant[0])}")
    for challenge in shown if format_.is_for_people else ():
        gap = "" if challenge is shown[0] else "\n"
        say(f"{gap}The {title(challenge)}. The score is out of 100, and luck is no part of it.\n")
        print_results(results_of(cards[challenge]), format_)
    if not format_.is_for_people:
        print_results([row for played in shown for row in results_of(cards[played])], format_)
    for other in (table for table in tables if table not in shown):
        note(f"It was also played at another table: --rules {as_argument(typed_table(other))}")


def _dailies_meant(named: "Challenge") -> list["Challenge"]:
    """Both kinds of a day's daily, if the code names a day."""
    ago = {"today": 0, "yesterday": 1}.get(named.code)
    day = named.day if ago is None else date.today() - timedelta(ago)
    return list(named.of_the_day(day)) if day and not named.deals else [named]


def week(
    day: Annotated[
        str | None, Argument(metavar="DAY", help="Any day of the week, or last. [default: today]")
    ] = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Show the daily's points from Monday to Sunday, and its champion.

    Example: bj challenge week
    """
    from bj.cli.report.week import print_week
    from bj.db.queries.challenges import load_week
    from bj.game.days import read_week

    chosen = read_week(day, date.today())
    with ledger_at(db) as ledger:
        found = load_week(ledger, chosen, grading_progress)
    if not found.scores:
        before = "" if day else " `bj challenge week last` shows the one before."
        note(
            f"Nobody has finished a daily in the week of {found.monday}: "
            f"start with `bj daily`.{before}"
        )
    print_week(found, format_)


@options.filtered("since", "until")
def standings(
    filters: Filters, format_: options.RowsFormat = ListFormat.TABLE, db: options.Db = None
) -> None:
    """Show who has won most challenges, and everyone's streak.

    Example: bj challenge standings --since 7d
    """
    from bj.cli.report.challenge import print_standings
    from bj.db.queries.challenges import load_scorecards, standings_within

    with selected(db, filters) as (ledger, selection):
        rows = standings_within(load_scorecards(ledger, grading_progress), selection)
    if not rows:
        note("No challenge has been finished on those days: start with `bj daily`.")
    print_standings(rows, format_)


def _challenge(code: str, rules: list[str] | None) -> "Challenge":
    """The challenge that was typed. `BJ_RULES` is not read, since friends need one table."""
    from bj.game.challenge.deals import Challenge

    return Challenge.of(code, options.blackjack_table(rules) if rules else VEGAS)
