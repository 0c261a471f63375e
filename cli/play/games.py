"""Each game's narrator, and the line that opens one of its stored rounds."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bj.cli.play.drawn_narrator import DrawnNarrator
from bj.cli.play.kindof_narrator import KindOfNarrator
from bj.cli.play.narrator import Narrator
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces
from bj.game.terms import Game

AnyNarrator = Narrator | KindOfNarrator


class _Telling(NamedTuple):
    narrator: Callable[[Any, Mapping[int, str], CardFaces], AnyNarrator]
    title: Callable[[Any, Mapping[int, str]], str]
    command: str


TELLINGS = {
    Game.BLACKJACK: _Telling(
        lambda round_, names, faces: (DrawnNarrator if faces.drawn else Narrator)(
            round_, names, faces
        ),
        lambda rules, _: headline(rules),
        "bj play",
    ),
    Game.KINDOF: _Telling(
        lambda round_, _, faces: KindOfNarrator(round_, faces),
        lambda _, names: f"{names[1]} at Blackjack - Kind Of.",
        "bj kindof",
    ),
}
