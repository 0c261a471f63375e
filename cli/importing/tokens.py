"""Taking in friends' tokens and files: asking whose they are, and saying what became of each."""

import time
from collections.abc import Mapping
from datetime import date
from functools import partial

from bj.cli.names import who_you_are
from bj.cli.report.challenge import standings_in_words, title, way_to_play
from bj.cli.report.week import print_places
from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.interrupts import interrupts_held
from bj.cli.terminal.prompts import Quit, ask
from bj.cli.terminal.screen import grading_progress, note, say, say_verbatim
from bj.cli.terminal.wording import as_argument, local_time, short_session
from bj.db.queries.challenges import Attempt, load_scorecards
from bj.db.recording.identifiers import the_same_person
from bj.db.recording.players import vet_name
from bj.db.store.ledger import Ledger
from bj.db.transfer.tokens import Filed, Filing, Inbox
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Scorecards, finished_by
from bj.game.challenge.token import Token, read_token
from bj.game.challenge.week import Week
from bj.game.errors import BadInput
from bj.game.names import look_of, name_key, parse_name
from bj.game.words import listed, plural

_MOST_SUGGESTED = 3  # challenges to play


def add_tokens(
    ledger: Ledger, words: list[str], as_name: str | None, *, person_present: bool, yes: bool
) -> bool:
    """Add them, and return whether none was refused. With `yes`, a name in use is that player."""
    asks = partial(ask_about_token, ledger) if person_present else None
    inbox = Inbox(ledger, (lambda _token, *question: the_same_person(*question)) if yes else asks)
    tokens, refused = _read(words), 0
    senders = {name_key(one.name): one.name for one in tokens.values() if not inbox.is_own(one)}
    if as_name and len(senders) > 1:
        raise BadInput(f"--as is for one person, not {listed(senders.values())}: paste only theirs")
    try:
        for word, token in tokens.items():
            try:
                inbox.take(token, as_name)
            except BadInput as error:
                _refuse(word, error)
                refused += 1
    except (Quit, KeyboardInterrupt) as stop:
        left = len(tokens) - refused - len(inbox.filed)
        note(f"That leaves {plural(left, 'token')} to add: paste them again.")
        if isinstance(stop, KeyboardInterrupt):
            raise
    finally:
        _store_and_tell(ledger, inbox)
    return not refused and len(tokens) == len(words)


def _store_and_tell(ledger: Ledger, inbox: Inbox) -> None:
    """Whatever is stored is told, even after Ctrl-C."""
    if not inbox.filed:
        return
    with interrupts_held():
        backup = inbox.store()
        cards: Scorecards = {}
        try:
            cards = load_scorecards(ledger, grading_progress)
        finally:
            places = {challenge: standings_in_words(cards[challenge]) for challenge in cards}
            for filed in inbox.filed:
                _tell(filed, places)
            if backup:
                say_verbatim(f"The backup is {backup}")
    _tell_of_the_week(inbox.filed, cards)
    _suggest_playing(ledger, inbox.filed, cards)


def _tell_of_the_week(added: list[Filed], cards: Scorecards) -> None:
    if days := [day for filed in added if (day := filed.attempt.challenge.day)]:
        week = Week.of(cards, max(days), time.time())
        if len(week.scores) > 1:
            print_places(week, [filed.attempt.player for filed in added[-1:]])


def _read(words: list[str]) -> dict[str, Token]:
    tokens = {}
    for word in words:
        try:
            tokens[word] = read_token(word)
        except BadInput as error:
            _refuse(word, error)
    return tokens


def _refuse(word: str, error: BadInput) -> None:
    note(f"bj: the token {word[:12]}...{word[12:][-6:]} was not added, because {error}")


def _tell(filed: Filed, all_places: Mapping[Challenge, Mapping[str, str]]) -> None:
    (challenge, name, sitting), sent_as, verdict, near = filed
    places = all_places.get(challenge, {})
    alias = "" if name_key(sent_as) == name_key(name) else f" (sent as {sent_as})"
    opening = {
        Filing.ALREADY_THERE: f"{name} is already in the {title(challenge)}",
        Filing.SECOND_ATTEMPT: f"Only {name}'s first attempt at the {title(challenge)} counts",
    }.get(verdict, f"Added {name}{alias} to the {title(challenge)}")
    say(f"{opening}: {places[name]}." if name in places else f"{opening}.")
    if verdict is Filing.SECOND_ATTEMPT:
        say(
            f"This later one was not added. If it is another {name}'s, "
            "add it again with `bj challenge add --as NAME`."
        )
    elif verdict is Filing.DISPLACED:
        say(f"It now counts as {name}'s only attempt, in place of a later one.")
        move = f"bj history move {short_session(sitting)} {as_argument(name)} NAME"
        say(f"If it is another {name}'s, `{move}` mends that.")
    # Two who have played the same challenge are two people.
    if near and not any(name in both and near in both for both in all_places.values()):
        merge = f"bj players merge {as_argument(name)} {as_argument(near)}"
        say(f"{name} is a new name here. If that is {near}: {merge}")


def _suggest_playing(ledger: Ledger, added: list[Filed], cards: Scorecards) -> None:
    you = who_you_are(ledger).name
    unplayed = [
        challenge
        for challenge in dict.fromkeys(filed.attempt.challenge for filed in added)
        if challenge not in finished_by(cards, you) and (challenge.day or date.min) <= date.today()
    ]
    unplayed.sort(key=lambda challenge: challenge.day or date.max)
    for challenge in unplayed[-_MOST_SUGGESTED:]:
        say(f"To play the {title(challenge)} yourself: {way_to_play(challenge)}")


def ask_about_token(ledger: Ledger, token: Token, name: str, likely: list[str], free: str) -> str:
    when = local_time(Attempt(token.challenge, name, token.sitting).session.began)
    news = f"Someone called {name} played the {title(token.challenge)} at {when}"
    return _ask_who(ledger, news, name, likely, free)


def ask_about_import(ledger: Ledger, name: str, likely: list[str], free: str) -> str:
    return _ask_who(ledger, f"The file has someone called {name}", name, likely, free)


def _ask_who(ledger: Ledger, news: str, name: str, likely: list[str], free: str) -> str:
    """Ask which of the `likely` players someone is, or else what to call them here."""

    def read_name(answer: str) -> str:
        typed = parse_name(answer or default)
        if not likely[1:] and look_of(typed) == look_of(likely[0]):
            raise BadInput(f"{likely[0]} is taken: type another name")
        with ledger.reading() as connection:
            vet_name(connection, typed)
        return typed

    here = "that name is in use here" if likely == [name] else f"may be {listed(likely, 'or')}"
    say(f"{news}, and {here}.")
    if likely[1:]:
        return ask(f"Type which, or a new name [{(default := likely[0])}]: ", read_name)
    help_ = [f"y: count it as {likely[0]}'s. n: keep the two apart, under another name."]
    if ask("Is it the same person? (y/n): ", read_yes_no, help_):
        return likely[0]
    return ask(f"What shall they be called here? [{(default := free)}]: ", read_name)
