"""Who plays best, as people read it in the terminal and on the page."""

from bj.cli.report.tables import (
    NET,
    PLAYER,
    SCORE,
    Column,
    ListFormat,
    print_report,
)
from bj.cli.terminal.screen import say
from bj.cli.terminal.wording import (
    GAME_NAMES,
    UNITS,
    grouped,
    luck_in_chips,
    percentage,
    share,
)
from bj.db.queries.reviews import Leaderboard
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import FLAWLESS
from bj.game.coach.review import MOST_ASSISTED, RankFields
from bj.game.tally import for_chips
from bj.game.terms import Dealt
from bj.game.words import plural

_DEALS = {Dealt.RANDOM: "randomly dealt"}
_COLUMNS = (
    Column("place", "#", label=True),
    PLAYER,
    SCORE._replace(key="shown"),
    Column("right_pct", "Right %", percentage, spare=True),
    Column("luck", "Luck"),
    Column("rounds", "Rounds", grouped),
    Column("win_pct", "Win %", percentage, spare=True),
    NET,
    Column("assisted", "Assisted", if_any=True),
)


def with_places(ranking: Leaderboard) -> list[AnyRow]:
    """The ranking's rows, with places for those who are not provisional, if there are several."""
    return [
        row
        | {"assisted": row["assisted"] or None}
        | ({"place": place} if row["ranked"] and ranking.has_places else {})
        | ({} if row["score"] is None else {"shown": shown_score(row)})
        for place, row in enumerate(map(dict, ranking.rows), 1)
    ]


def shown_score(row: AnyRow) -> str:
    return f"{row['score']}{'' if row['ranked'] else '*'}"


def provisional_note(min_rounds: int) -> str:
    return (
        f"* Provisional: it takes {plural(min_rounds, 'round')} to be ranked, "
        f"with help in at most {float(MOST_ASSISTED):.0%} of rounds."
    )


def notes_on(ranking: Leaderboard) -> list[str]:
    deals, game = _DEALS.get(ranking.dealt, ranking.dealt), GAME_NAMES[ranking.game]
    notes = [f"It counts {deals} rounds of {game}. A score of {FLAWLESS} is flawless play."]
    if not all(row["ranked"] for row in ranking.rows):
        notes.append(provisional_note(ranking.min_rounds))
    if any(row["assisted"] for row in ranking.rows):
        notes.append("Assisted rounds had advice, or were played by the chart, and earn no score.")
    return notes


def print_ranking(ranking: Leaderboard, format_: ListFormat) -> None:
    if not format_.is_for_people or not ranking.rows:
        print_report(format_, ranking.rows, (), list(RankFields.__annotations__))
        return
    in_chips = for_chips(row["luck_chips"] for row in ranking.rows)
    key, show = ("luck_chips", luck_in_chips) if in_chips else ("luck", share)
    columns = [Column(key, "Luck", show) if one.key == "luck" else one for one in _COLUMNS]
    print_report(format_, with_places(ranking), columns)
    say()
    unit = "chip" if in_chips else UNITS[ranking.game]
    for line in (*notes_on(ranking), f"Luck is what the cards gave or took, in {unit}s."):
        say(line)
