"""Advice on what to do next names the front door's choices there, and commands elsewhere."""

from contextvars import ContextVar

DOORS_FLAGS = {"--plain", "--ascii"}
AT_THE_DOOR = ContextVar("at the door", default=False)


def way_to(choice: str, command: str) -> str:
    """For the middle of a sentence."""
    return f"`{choice if AT_THE_DOOR.get() else command}`"
