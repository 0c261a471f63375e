"""Filling the HTML templates. Escaping is on, so a name is only ever text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from bj.cli.terminal.wording import (
    GAME_NAMES,
    NOTHING,
    chips_and_rebuys,
    percentage,
    signed,
    won_or_lost,
)
from bj.db.recording.notation import read_cards
from bj.game.nights import night_of
from bj.game.words import SHORT_ID, plural


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("bj.cli.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percentage=percentage,
        plural=plural,
        signed=lambda number: NOTHING if number is None else signed(number),
        won_or_lost=won_or_lost,
        chips_and_rebuys=chips_and_rebuys,
        cards=read_cards,
        night=night_of,
        game_name=GAME_NAMES.get,
        short_id=lambda round_id: round_id[:SHORT_ID],
    )
    return environment.get_template(template).render(**values)
