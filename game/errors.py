"""What can go wrong. Each message is one line, written for the person at the keyboard."""


class BjError(Exception):
    """A problem to report in a line, not a bug to trace."""


class BadInput(BjError):
    """Text that doesn't mean anything here: a card, a rule, a name, a date."""


class IllegalAction(BjError):
    """An action that exists, but that the rules don't allow now."""


class Contradiction(BjError):
    """A stored or imported round that cannot have been played as it says."""


class OutOfCards(BjError):
    """Every card of the shoe is on the table."""


class Misdeal(BjError):
    """A deal that doesn't stand. Nobody has seen its cards."""


def quoted(text: str, limit: int = 60) -> str:
    """Somebody's text for a message: on one line, short, and with no live control codes."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


class Refused(BjError):
    """A line of a file that stops the whole of it from being read."""

    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")
