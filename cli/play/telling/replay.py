"""A stored round as it looked at the table, with the coach's marks."""

from bj.cli.coach.remarks import remarks_on
from bj.cli.play.telling.narrators import narrator_for, title_of
from bj.cli.play.telling.questions import answer_for, turn_question
from bj.cli.play.telling.room import Room
from bj.cli.report.tables import print_json
from bj.cli.terminal.wording import local_time
from bj.db.recording.entries import Entry
from bj.db.transfer.export import as_object
from bj.game.coach.grading import Replayed
from bj.game.computers import name_of
from bj.game.games import deal_again, decisions_of
from bj.game.hand import situation_name
from bj.game.record import Script


def retell(entries: list[Entry], replayed: Replayed) -> None:
    room, first = Room(), entries[0]
    script = first.script
    round_, names = deal_again(script), _names(entries, script)
    room.here.say(f"Round {first.round_id}")
    when = local_time(first.played_at)
    room.here.say(f"Played {when}, round {first.round} of a {first.dealt} sitting.")
    narrator = narrator_for(round_, names)
    room.here.say(title_of(round_, names, drawn=room.here.draws))
    room.here.say()
    for played, choice in zip(decisions_of(script, round_), replayed.choices, strict=True):
        if round_.seat.computer:
            continue
        narrator.tell(room)
        turn = round_.view().turns[0]
        room.here.say(
            turn_question(turn, names[turn.seat.number]).prompt + answer_for(turn, played)
        )
        for line in remarks_on(choice.situation, played, choice.counted):
            room.here.say(line)
    round_.abandon()
    narrator.tell(room)


def print_round_json(entries: list[Entry], replayed: Replayed) -> None:
    script = entries[0].script
    names = _names(entries, script)
    computers = [seat.number for seat in script.seats if seat.computer]
    graded = [
        {
            "seat": choice.seat,
            "player": names[choice.seat],
            "situation": situation_name(choice.situation),
            "played": choice.played,
            "best": choice.judged.advice.best,
            "cost": choice.judged.cost,
            "approximate": choice.judged.advice.approximate,
            "mistake": choice.judged.is_mistake,
        }
        for choice in replayed.choices
        if choice.seat not in computers
    ]
    hands = [as_object(entry) for entry in entries]
    about = ("round_id", "session_id", "played_at", "game", "rules", "round", "dealt")
    print_json({key: hands[0][key] for key in about} | {"hands": hands, "decisions": graded})


def _names(entries: list[Entry], script: Script) -> dict[int, str]:
    """A seat whose rows have not been imported has no name yet."""
    people = {entry.seat: entry.player for entry in entries}
    others = {
        seat.number: name_of(seat.computer, people.values())
        if seat.computer
        else f"Seat {seat.number}"
        for seat in script.seats
    }
    return others | people
