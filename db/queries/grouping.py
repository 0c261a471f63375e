"""How a report can be broken down and sorted. Apart, so that naming one loads no SQL code."""

from enum import StrEnum

ENOUGH_TO_RANK = 30  # hands


class By(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    SESSION = "session"
    RULES = "rules"
    UPCARD = "upcard"
    NIGHT = "night"
    HAND = "hand"


class HandOrder(StrEnum):
    NEWEST = "newest"
    BIGGEST_WIN = "biggest-win"
    BIGGEST_LOSS = "biggest-loss"


class Sort(StrEnum):
    PLAYER = "player"
    HANDS = "hands"
    WINS = "wins"
    LOSSES = "losses"
    PUSHES = "pushes"
    WIN_PCT = "win_pct"
    LOSS_PCT = "loss_pct"
    PUSH_PCT = "push_pct"
    NET = "net"
