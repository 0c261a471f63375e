"""Filling the HTML templates. Escaping is on, so a name is only ever text."""

from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined

from bj.cli.terminal.wording import NOTHING, percentage, share, signed, won_or_lost
from bj.game.words import plural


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
        share=share,
        plural=plural,
        signed=lambda number: NOTHING if number is None else signed(number),
        won_or_lost=won_or_lost,
        day=lambda seconds: date.fromtimestamp(seconds).isoformat(),
    )
    return environment.get_template(template).render(**values)
