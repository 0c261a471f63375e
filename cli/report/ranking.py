"""`bj players rank`, as people read it."""

from collections.abc import Sequence

from bj.cli.report.tables import NET, PLAYER, Column, ListFormat, print_report
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import GAME_NAMES, UNITS, percentage, share
from bj.db.transfer.formats import AnyRow
from bj.game.coach.ranking import RankFields
from bj.game.terms import Game
from bj.game.words import plural


def with_places(ranking: Sequence[RankFields]) -> list[AnyRow]:
    return [
        {**row, "place": place if row["ranked"] else None} for place, row in enumerate(ranking, 1)
    ]


def print_ranking(
    ranking: Sequence[RankFields], game: Game, min_hands: int, format_: ListFormat
) -> None:
    if not format_.is_for_people or not ranking:
        print_report(format_, ranking, (), list(RankFields.__annotations__))
        return
    columns = [
        Column("place", "#", label=True),
        PLAYER,
        Column("mistakes_per_100", "Mistakes", "{:.2f}".format),
        Column("right_pct", "Right %", percentage),
        Column("luck", "Luck", share),
        Column("rounds", "Rounds"),
        Column("win_pct", "Win %", percentage),
    ]
    if any(row["net"] is not None for row in ranking):
        columns.append(NET)
    if any(row["assisted"] for row in ranking):
        columns.append(Column("assisted", "Assisted"))
    print_report(format_, with_places(ranking), columns)
    say()
    unit = UNITS[game]
    say(
        f"Mistakes are {unit}s thrown away in 100 rounds of {GAME_NAMES[game]}. Luck is in {unit}s."
    )
    if any(row["assisted"] for row in ranking):
        say("Assisted rounds had advice, or were played by the chart, and show no skill.")
    if not all(row["ranked"] for row in ranking):
        say(f"It takes {plural(min_hands, 'hand')} to be ranked; --min-hands changes that.")
