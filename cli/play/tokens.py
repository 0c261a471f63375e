"""Adding the tokens of a pasted chat, and saying what became of each."""

from datetime import date

from bj.cli.report.challenge import standing, title, way_to_play
from bj.cli.terminal.prompts import Quit, ask, read_yes_no
from bj.cli.terminal.screen import grading_progress, is_interactive, note, say
from bj.cli.terminal.wording import as_argument, local_time, short_session
from bj.db.queries.challenges import Attempt, load_scorecards, was_played_here
from bj.db.recording.notation import iso_time
from bj.db.recording.players import own_players, vet_name
from bj.db.store.ledger import Ledger
from bj.db.transfer.tokens import Added, Verdict, add_token
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Scorecards
from bj.game.challenge.token import Token, read_token
from bj.game.errors import BadInput
from bj.game.names import MAX_LENGTH, name_key, parse_name
from bj.game.words import listed, plural

_MOST_SUGGESTED = 3  # challenges to play


def add_tokens(ledger: Ledger, words: list[str], as_name: str | None) -> bool:
    """Returns whether none was refused."""
    tokens, added, refused = _read(words), [], 0
    if as_name:
        _check_one_sender(ledger, list(tokens.values()))
    who_is_it = _Namesakes(ledger).ask if is_interactive() else None
    for place, (word, token) in enumerate(tokens.items()):
        try:
            added.append((token, add_token(ledger, token, as_name, who_is_it)))
        except BadInput as error:
            _refuse(word, error)
            refused += 1
        except Quit:
            note(f"That leaves {plural(len(tokens) - place, 'token')} to add: paste them again.")
            break
    cards = load_scorecards(ledger, grading_progress) if added else {}
    for token, outcome in added:
        _tell(token, outcome, cards)
    _suggest_playing(ledger, [outcome for _, outcome in added], cards)
    return not refused and len(tokens) == len(words)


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


def _check_one_sender(ledger: Ledger, tokens: list[Token]) -> None:
    with ledger.reading() as connection:
        sent = [it for it in tokens if not was_played_here(connection, it.sitting)]
    if len(names := {name_key(it.name): it.name for it in sent}) > 1:
        raise BadInput(f"--as is for one person, not {listed(names.values())}: paste only theirs")


class _Namesakes:
    """Each name is asked about once, unless it comes twice for one challenge."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._answers: dict[str, str] = {}
        self._asked: set[tuple[str, Challenge]] = set()

    def ask(self, attempt: Attempt, called_before: str | None) -> str:
        challenge, name, _ = attempt
        if name not in self._answers or (name, challenge) in self._asked:
            say(
                f"Someone called {name} played the {title(challenge)} at "
                f"{local_time(iso_time(attempt.session.began))}, and that name is in use here."
            )
            help_ = [f"y: count it as {name}'s. n: keep the two apart, under another name."]
            same = ask("Is it the same person? (y/n): ", read_yes_no, help_=help_)
            default = called_before or f"{name[: MAX_LENGTH - 2]} 2"
            self._answers[name] = name if same else self._other_name(name, default)
        self._asked.add((name, challenge))
        return self._answers[name]

    def _other_name(self, name: str, default: str) -> str:
        def read(answer: str) -> str:
            if name_key(other := parse_name(answer or default)) == name_key(name):
                raise BadInput(f"{name} is taken: type another name")
            with self._ledger.reading() as connection:
                vet_name(connection, other)
            return other

        return ask(f"What shall they be called here? [{default}]: ", read)


def _tell(token: Token, added: Added, cards: Scorecards) -> None:
    (challenge, name, sitting), verdict, near = added
    sent_as = "" if name_key(token.name) == name_key(name) else f" (sent as {token.name})"
    opening = {
        Verdict.ALREADY_THERE: f"{name} is already in the {title(challenge)}",
        Verdict.SECOND_ATTEMPT: f"Only {name}'s first attempt at the {title(challenge)} counts",
    }.get(verdict, f"Added {name}{sent_as} to the {title(challenge)}")
    say(f"{opening}: {standing(name, cards[challenge])}.")
    file_apart = "add it again with `bj challenge add --as NAME`"
    if verdict is Verdict.SECOND_ATTEMPT:
        say(f"This later one was not added. If it is another {name}'s, {file_apart}.")
    elif verdict in (Verdict.DISPLACED, Verdict.AS_OWN):
        whose = "in place of a later one" if verdict is Verdict.DISPLACED else "and they play here"
        say(f"It now counts as {name}'s only attempt, {whose}.")
        say(
            f"If it is another {name}'s, {file_apart}. "
            f"`bj history delete {short_session(sitting)}` undoes it."
        )
    if near:
        merge = f"bj players merge {as_argument(name)} {as_argument(near)}"
        say(f"{name} is a new name here. If that is {near}: {merge}")


def _suggest_playing(ledger: Ledger, added: list[Added], cards: Scorecards) -> None:
    with ledger.reading() as connection:
        own = own_players(connection)[:1]
    unplayed = [
        challenge
        for challenge in dict.fromkeys(it.attempt.challenge for it in added)
        if not any(card.player in own and card.finished for card in cards[challenge])
    ]
    for challenge in sorted(unplayed, key=lambda it: it.day or date.max)[-_MOST_SUGGESTED:]:
        say(f"To play the {title(challenge)} yourself: {way_to_play(challenge)}")
