"""bj from Python. This is the one public way in; docs/python.md has examples.

Functions take what the commands take, return what `--format json` prints, raise `BjError`, and
print nothing. Any thread may call them.
"""

from bj.api.bots import Decision, play
from bj.api.coach import chart, edge, hint, risk, simulate
from bj.api.records import decisions, hands, night, progress, rank, review, season, stats, week
from bj.api.trips import trip
from bj.game.cards import Card
from bj.game.errors import BjError
from bj.game.terms import Action

__all__ = [
    "Action",
    "BjError",
    "Card",
    "Decision",
    "chart",
    "decisions",
    "edge",
    "hands",
    "hint",
    "night",
    "play",
    "progress",
    "rank",
    "review",
    "risk",
    "season",
    "simulate",
    "stats",
    "trip",
    "week",
]
