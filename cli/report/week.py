"""The daily's week as people read it: the places, what is left to play for, and the champion."""

from datetime import datetime

from bj.cli.report.tables import PLAYER, Column, ListFormat, print_report
from bj.cli.terminal.screen import door_or_shell, say, say_verbatim
from bj.cli.terminal.wording import harmless
from bj.game.challenge.week import DAYS_THAT_COUNT, PlaceFields, Week, closing_of, days_of_week
from bj.game.coach.grades import FLAWLESS
from bj.game.words import listed, plural

_MOST_PLACES = 3


def champion_in_words(week: Week) -> str:
    """Nothing, until the week is over."""
    if not (best := week.champions()):
        return ""
    names, just_ended = listed(row["player"] for row in best), week.days_to_come >= -7
    crown = "are joint champions" if best[1:] else "is the champion"
    when = "last week" if just_ended else f"the week of {week.monday}"
    return f"{names} {crown} of {when}, with {best[0]['points']} points."


def print_places(week: Week, names: list[str]) -> None:
    """Show the leaders, and these players wherever they stand."""
    rows = week.rows()
    shown = rows[:_MOST_PLACES] + [row for row in rows[_MOST_PLACES:] if row["player"] in names]
    places = ", ".join(f"{row['place']}. {row['player']} {row['points']}" for row in shown)
    if week.monday <= week.today <= week.sunday:
        say(f"This week: {places}.")
    else:
        say(f"The week of {week.monday}: {places}.")


def left_to_play_for(week: Week, name: str) -> str:
    """What one player can still gain, and how."""
    if week.days_to_come < 0:
        return time_left(week)
    counted, to_come = week.counted(name), week.days_to_come
    days = f"{to_come} more {'daily' if to_come == 1 else 'dailies'}"
    if not to_come:
        prospect = _when_it_closes(week)
    elif len(counted) < DAYS_THAT_COUNT:
        prospect = f"{days} to come, and your best five count."
    elif counted[-1] < FLAWLESS:
        prospect = f"{days} to come: beat your {counted[-1]} to gain."
    else:
        prospect = "Nobody can do better than your five."
    return " ".join(filter(None, [_gap(week, name), prospect, _catching_up(week, name)]))


def time_left(week: Week) -> str:
    if week.days_to_come >= 0:
        return f"{plural(week.days_to_come, 'day')} to go after today."
    return champion_in_words(week) or _when_it_closes(week)


def _when_it_closes(week: Week) -> str:
    return (
        f"The champion is named on {datetime.fromtimestamp(closing_of(week.monday)):%A at %H:%M}."
    )


def _gap(week: Week, name: str) -> str:
    points = {row["player"]: row["points"] for row in week.rows()}
    own = points.pop(name, 0)
    if not points:
        return ""
    rival, theirs = next(iter(points.items()))
    is_a_day_behind = week.today in week.scores.get(name, {}).keys() - week.scores[rival].keys()
    so_far = ", without their result for today" if is_a_day_behind else ""
    if own == theirs:
        return f"You are level with {rival}{so_far}."
    if own > theirs:
        return f"You lead {rival} by {own - theirs:.1f}{so_far}."
    return f"You trail {rival} by {theirs - own:.1f}."


def _catching_up(week: Week, name: str) -> str:
    """Point to a daily that they missed, if it is today's or they need it to have five."""
    played, today = week.scores.get(name, {}), week.today
    missed = [day for day in days_of_week(today) if day <= today and day not in played]
    if today in missed:
        return f"Today's is ready: `{door_or_shell('daily', 'bj daily')}`."
    if missed and len(played) + week.days_to_come < DAYS_THAT_COUNT:
        day = f"{missed[-1]:%A}"
        return f"You can still play {day}'s: `{door_or_shell('', 'bj ')}daily {day.lower()}`."
    return ""


def print_week(week: Week, format_: ListFormat) -> None:
    """Show everyone's scores, day by day, and then the lines to send to friends."""
    rows = week.rows()
    if not (rows and format_.is_for_people):
        print_report(format_, rows, (), list(PlaceFields.__annotations__))
        return
    days = [Column(str(day), f"{day:%a}") for day in days_of_week(week.monday)]
    columns = [Column("place", "#", label=True), PLAYER, *days, Column("points", "Points")]
    scores = (
        {str(day): score for day, score in week.scores[row["player"]].items()} for row in rows
    )
    say(f"The week of Monday {week.monday}. Points are the sum of your five best dailies.")
    say()
    print_report(format_, [{**row, **own} for row, own in zip(rows, scores, strict=True)], columns)
    if champion := champion_in_words(week):
        say(f"\n{champion}")
    say("\nPaste this to friends:\n")
    so_far = "" if champion else " so far"
    say_verbatim(f"#blackjack week of {week.monday}{so_far}")  # to a shell, these are comments
    for row in rows:
        line = f"{row['player']} {row['points']} from {plural(row['days'], 'day')}"
        say_verbatim(f"#{row['place']} {harmless(line)}")
