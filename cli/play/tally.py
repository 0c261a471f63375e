"""How everyone stands: the tally after each round of blackjack, and the farewell after the last."""

from collections.abc import Mapping
from functools import partial

from bj.cli.play.host import TerminalHost
from bj.cli.report.standings import print_night
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.drawing import shortened
from bj.cli.terminal.screen import on_each_screen, printable, say, suggest, terminal_width
from bj.cli.terminal.wording import as_argument, chips, chips_for_next_time
from bj.db.queries.nights import summarise_night
from bj.db.queries.selection import Selection
from bj.db.queries.stats import Bests, personal_bests, richest_first
from bj.db.transfer.formats import AnyRow
from bj.game.days import night_of
from bj.game.names import HOUSE
from bj.game.sitting import Sitter, Sitting
from bj.game.tally import tally_fields
from bj.game.terms import Dealt
from bj.game.words import listed

_FIGURES = len(" Wins Losses Pushes  -1000  1000.5")  # columns that a narrow tally must keep
_SHORTEST_NAME = 6


def show_tally(sitting: Sitting, labels: Mapping[Sitter, str]) -> None:
    """Show it as one table. A narrow terminal loses the percentages, and long names are cut."""
    rows: list[AnyRow] = [
        {
            "player": labels[sitter],
            "chips": sitter.stack,
            "rebuys": sitter.rebuys or None,
            **tally_fields(sitter.tally),
        }
        for sitter in sitting.sitters
    ]
    rows.append({"player": HOUSE, **tally_fields(sitting.house)})
    columns = [PLAYER, *TALLY_COLUMNS]
    if sitting.table.bets or sitting.house.net is not None:
        columns.append(NET._replace(if_any=False))
    if sitting.table.bets:
        columns.append(Column("chips", "Chips", chips))
    if rebought := sitting.table.bets and any(sitter.rebuys for sitter in sitting.sitters):
        columns.append(Column("rebuys", "Rebuys"))
    if width := terminal_width():
        room = max(width - _FIGURES - len(" Rebuys") * rebought, _SHORTEST_NAME)
        columns[0] = PLAYER._replace(show=lambda name: shortened(printable(name), room))
        columns = [column._replace(spare=column.key.endswith("_pct")) for column in columns]
    say()
    print_rows(rows, columns)
    say()


def tally_lines(sitting: Sitting) -> int:
    """How many lines the tally takes, with its headings and a blank line either side."""
    return len(sitting.sitters) + 5


_WORTH_A_MENTION = 3  # wins in a row


def say_farewell(host: TerminalHost) -> None:
    """Sum up a sitting, unless no round of it was finished or left with chips on the table."""
    stakes_count = host.sitting.table.bets and host.dealt is Dealt.RANDOM
    finished = [round_.at for round_ in host.played.values() if round_.finished or stakes_count]
    if not finished:
        return
    table, sitting = host.sitting.table, host.recorder.sitting.id
    if not (players := tuple(host.recorder.players(host.sitting.everyone))):
        return  # they were deleted meanwhile
    with host.setting.ledger.reading() as connection:
        night = summarise_night(connection, night_of(max(finished)), Selection(players))
        purses = richest_first(connection, players)
        broken = {
            player.name: _records(
                personal_bests(connection, player, sitting), personal_bests(connection, player)
            )
            for player in players
        }
    say()
    sat_down = {sitter.name: sitter.tally.hands for sitter in host.sitting.sitters}
    is_more = any(tally.hands != sat_down.get(name) for name, tally in night.blackjack.items())
    if is_more:
        say("Over the whole night, and not just this game:")
    on_each_screen(partial(print_night, night, with_table=is_more))  # or it repeats the tally
    for name, records in broken.items():
        if records:
            say(f"A personal record for {name}: {listed(records)}.")
    if stakes_count:
        stacks = [f"{name} {chips_for_next_time(purse)}" for name, purse in purses.items()]
        gap = "; " if any(", " in stack for stack in stacks) else ", "
        say(f"Chips for next time: {gap.join(stacks)}.")
    again = "bj play --again" + " --host" * host.setting.room.is_hosted
    suggest(f"\nSame {'people, same ' if len(players) > 1 else ''}table: {again}")
    if not table.bets:
        suggest(f"Or play for chips: {again} --rules vegas")
    elif len(players) > 1:
        suggest("Who plays best, luck aside: bj players rank")
    else:
        suggest(f"Skill or luck: bj review --player {as_argument(players[0].name)}")


def _records(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
