"""`bj challenge`."""

import sys
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from bj.cli import options
from bj.cli.report.tables import ListFormat
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces, grading_progress, note, say
from bj.cli.terminal.wording import as_argument
from bj.game.errors import BadInput
from bj.game.rules import VEGAS

if TYPE_CHECKING:
    from bj.game.challenge.deals import Challenge

_Rules = Annotated[
    str | None, Option("--rules", metavar="RULES", help="Its table. [default: vegas]")
]


def play(
    code: Annotated[str, Argument(metavar="CODE", help="Any word that friends agree on.")],
    player: options.OwnName = None,
    rules: _Rules = None,
    ascii_: options.Ascii = False,
    plain: options.Plain = False,
    db: options.Db = None,
) -> None:
    """Play twenty rounds, with the same cards as anyone who has the code.

    Example: bj challenge play friday --player alice
    """
    from bj.cli.ledger import ledger_at
    from bj.cli.play.challenge import ChallengeHost, show_result
    from bj.cli.play.greeting import name_meant, who_is_playing
    from bj.cli.play.host import Setting
    from bj.cli.report.challenge import play_command, title
    from bj.game.loop import play_sitting

    challenge, faces = _challenge(code, rules), CardFaces.at_the_table(ascii_, plain)
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        name = name_meant(ledger, who_is_playing(ledger, player, may_guess=True))
        command = f"{play_command(challenge)} --player {as_argument(name)}"
        host = ChallengeHost.of(Setting(ledger, faces), challenge, name, command)
        if host.sitting.over:
            say(f"{name} has played the {title(challenge)}, and has only the one attempt.")
        else:
            say(f"The {title(challenge)}: twenty rounds, the same for everyone.")
            say("Only your decisions count, and luck doesn't. q leaves it for later.")
            say(f"The table: {headline(challenge.rules, drawn=True).partition(': ')[2]}")
            with host.leaving_tidily():
                play_sitting(host)
        show_result(host)


def add(
    text: Annotated[
        list[str], Argument(metavar="TEXT", help="A token, a pasted chat, or - for standard input.")
    ],
    db: options.Db = None,
) -> None:
    """Add friends' results, from their tokens.

    Example: bj challenge add TOKEN
    """
    from bj.cli.ledger import ledger_at
    from bj.cli.report.challenge import standing, title
    from bj.db.queries.challenges import load_scorecards
    from bj.db.transfer.tokens import Verdict, add_token
    from bj.game.challenge.token import MOST_TEXT, read_token, tokens_in

    words, added = tokens_in(sys.stdin.read(MOST_TEXT + 1) if text == ["-"] else " ".join(text)), []
    with ledger_at(db, writable=True) as ledger:
        for word in words:
            try:
                added.append(add_token(ledger, read_token(word)))
            except BadInput as error:
                note(f"bj: the token {word[:12]}...{word[12:][-6:]} was not added, because {error}")
        scores = load_scorecards(ledger, grading_progress) if added else {}
    for (challenge, name, _), verdict, near in added:
        opening = {
            Verdict.ADDED: f"Added {name} to the {title(challenge)}",
            Verdict.ALREADY_THERE: f"{name} is already in the {title(challenge)}",
            Verdict.SECOND_ATTEMPT: f"Only {name}'s first attempt at the {title(challenge)} counts",
        }[verdict]
        say(f"{opening}: {standing(name, scores[challenge])}.")
        if near:
            merge = f"bj players merge {as_argument(name)} {as_argument(near)}"
            say(f"{name} is a new name here. If that is {near}: {merge}")
    if len(added) < len(words):
        raise Exit(1)


def results(
    code: Annotated[str | None, Argument(metavar="[CODE]", help="[default: today's daily]")] = None,
    rules: _Rules = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Show who did best at one challenge.

    Example: bj challenge results friday
    """
    from bj.cli.ledger import ledger_at
    from bj.cli.report.challenge import play_command, print_results, title, typed_table
    from bj.db.queries.challenges import load_scorecards
    from bj.game.challenge import scores as scoring

    challenge = _challenge(date.today().isoformat() if code is None else code, rules)
    with ledger_at(db) as ledger:
        scores = load_scorecards(ledger, grading_progress)
    tables = [it for it in scores if it.code == challenge.code]
    if tables and rules is None and challenge not in tables:
        challenge = tables[0]
    if challenge not in scores:
        note(f"Nobody here has played the {title(challenge)}: {play_command(challenge)}")
    elif format_.is_for_people:
        say(f"The {title(challenge)}. The score is out of 100, and luck is no part of it.")
        say()
    print_results(scoring.results(scores.get(challenge, ())), format_)
    for other in tables:
        if other != challenge:
            note(f"It was also played at another table: --rules {as_argument(typed_table(other))}")


def standings(
    since: options.Since = None,
    until: options.Until = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Show who has won most challenges, and everyone's streak.

    Example: bj challenge standings --since 7d
    """
    from bj.cli.ledger import ledger_at
    from bj.cli.report.challenge import print_standings
    from bj.db.queries.challenges import load_scorecards, standings_within
    from bj.db.queries.filters import select_hands

    with ledger_at(db) as ledger:
        selection = select_hands(ledger, None, since=since, until=until)
        rows = standings_within(load_scorecards(ledger, grading_progress), selection)
    if not rows:
        note("No challenge has been finished on those days: start with `bj daily`.")
    print_standings(rows, format_)


def _challenge(code: str, rules: str | None) -> "Challenge":
    """`BJ_RULES` is not read, since friends must all have the same table."""
    from bj.game.challenge.deals import Challenge

    return Challenge.of(code, VEGAS if rules is None else options.blackjack_table(rules))
