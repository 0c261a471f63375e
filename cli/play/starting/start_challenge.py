"""Starting a challenge or the daily: who plays it, in what order, and its ending."""

from collections.abc import Sequence
from datetime import date, timedelta
from threading import Timer

from bj.cli.names import challengers
from bj.cli.play.running.challenge_dealer import TO_SEE_A_RESULT, ChallengeDealer, table_in_words
from bj.cli.play.telling.greeting import teach_at_the_keyboard
from bj.cli.play.telling.room import GameSetup, Room
from bj.cli.report.challenge import play_command, title, way_to_play
from bj.cli.report.ending import print_ending, share_lines
from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.drawing import USUAL_SIZE
from bj.cli.terminal.prompts import ask
from bj.cli.terminal.screen import (
    Screen,
    Style,
    grading_progress,
    styled,
)
from bj.cli.terminal.wording import as_argument, short_session
from bj.db.queries.challenges import (
    Attempt,
    Begun,
    first_attempt,
    left_half_way,
    load_scorecards,
    was_played_here,
    who_finished,
    who_has_begun,
)
from bj.db.queries.selection import tonight
from bj.db.recording.players import Trace, owner_of, trace_of
from bj.db.store.ledger import Ledger
from bj.game.challenge.daily import WEEK
from bj.game.challenge.deals import Challenge
from bj.game.loop import play_sitting

_AFTER_THE_DEAL = 0.05  # seconds, so that the first question is not held up


def play_challenge(setup: GameSetup, challenge: Challenge, given: Sequence[str]) -> None:
    with setup.ledger.reading() as connection:
        begun = who_has_begun(connection, challenge)
    _play_in_turn(setup, challenge, _who_plays(setup, challenge, given, begun), begun)


def play_daily(setup: GameSetup, day: date | None, given: Sequence[str]) -> None:
    """Play that day's daily or, with no `day`, the one that is due."""
    today, yesterday = date.today(), date.today() - timedelta(1)
    kinds = (kind for each in (day or today, yesterday) for kind in Challenge.of_the_day(each))
    with setup.ledger.reading() as connection:
        begun = who_has_begun(connection, *kinds)
    names = _who_plays(setup, Challenge.daily(day or today), given, begun)
    missed = [name for name in names if name not in who_finished(begun, yesterday)]
    if not day and missed and setup.room.person_present and tonight() == yesterday:
        prompt = f"It is past midnight. Play {yesterday:%A}'s daily first? (y/n) [y]: "
        if ask(prompt, lambda answer: read_yes_no(answer or "y")):
            day, names = yesterday, missed
    for name in missed if not day else ():
        if left_half_way(begun, yesterday, name):
            way = way_to_play(Challenge.daily(yesterday))
            setup.room.here.say(f"{name} left yesterday's daily unfinished: {way} finishes it.")
    left = None if names[1:] else left_half_way(begun, day or today, names[0])
    _play_in_turn(setup, left or Challenge.daily(day or today), names, begun)


def _who_plays(
    setup: GameSetup, challenge: Challenge, given: Sequence[str], begun: Begun
) -> list[str]:
    finished = [name for name, has_finished in begun[challenge].items() if has_finished]
    return challengers(setup.ledger, given, finished, person_present=setup.room.person_present)


def _play_in_turn(setup: GameSetup, challenge: Challenge, names: list[str], begun: Begun) -> None:
    """Play each one's attempt. Where several do, no mistake is shown until all have finished."""
    flags = (f"--player {as_argument(name)}" for name in names)
    command = " ".join([play_command(challenge), *flags])
    dealers, anyone_played = [], False
    with setup.ledger.reading() as connection:
        traces = {name: trace_of(connection, name) for name in names}
    for name in names:
        if anyone_played and not begun[challenge].get(name):
            _pass_the_keyboard(setup.room, name)
        name = _name_now(setup, name, traces[name])
        dealers.append(dealer := ChallengeDealer.of(setup, challenge, name, command))
        if dealer.sitting.over:
            _say_it_is_played(setup, dealer.attempt)
            continue
        _introduce(setup.room.here, challenge, name, in_turn=len(names) > 1)
        teach_at_the_keyboard(setup, [name])
        if challenge.deals and len(names) == 1:  # with no pauses, so that each mark comes at once
            dealer.marks_at_once, dealer.pause = True, 0
        if challenge.deals and setup.room.person_present:
            _solve_meanwhile(challenge)
        with dealer.leaving_tidily():
            play_sitting(dealer)
        anyone_played = True
    tokens = [dealer.token() for dealer in dealers]
    cards = load_scorecards(setup.ledger, grading_progress)
    print_ending(tokens, cards, were_marked=dealers[0].marks_at_once)


def _solve_meanwhile(challenge: Challenge) -> None:
    def solve() -> None:
        from bj.cli.coach.marks import solve_ahead

        solve_ahead(challenge)

    worker = Timer(_AFTER_THE_DEAL, solve)
    worker.daemon = True
    worker.start()


def offer_new_lines(ledger: Ledger, name: str) -> None:
    """Give the lines of today's daily again, for someone whose name has just changed."""
    today = Challenge.daily(date.today())
    with ledger.reading() as connection:
        attempt = first_attempt(connection, today, name)
        if not (attempt and was_played_here(connection, attempt.sitting)):
            return
    dealer = ChallengeDealer.of(GameSetup(ledger, Room()), today, name, "")
    if dealer.sitting.over:
        cards = load_scorecards(ledger, grading_progress, week_of=date.today())[today]
        dealer.room.here.say("\nThe lines to send for today's daily are now:\n")
        dealer.room.here.say_verbatim(
            share_lines(dealer.token(), next(card for card in cards if card.player == name))
        )


def _name_now(setup: GameSetup, name: str, trace: Trace | None) -> str:
    """Someone who waits their turn may be renamed in another terminal."""
    with setup.ledger.reading() as connection:
        return player.name if (player := owner_of(connection, trace, name)) else name


def _introduce(to: Screen, challenge: Challenge, name: str, *, in_turn: bool) -> None:
    if challenge.deals and (day := challenge.day):
        to.say(f"{day:%A}'s daily: ten tricky hands. Only your choices count, and luck doesn't.")
        to.say(styled(f"Today: {WEEK[day.weekday()].differs}.", Style.BOLD))
    else:
        to.say(f"The {title(challenge)}: twenty rounds, the same for everyone.")
        to.say("Only your decisions count, and luck doesn't. q leaves it for later.")
        to.say(table_in_words(challenge.rules))
    if in_turn:
        to.say(styled(f"{name} plays now, with the others looking away.", Style.BOLD))


def _pass_the_keyboard(room: Room, name: str) -> None:
    """A person is asked, so that the last one's stray answer is not taken for the next one's."""
    if not room.person_present:
        room.here.say(f"Pass the keyboard to {name}.")
        return
    room.wait(TO_SEE_A_RESULT * room.pause)
    room.here.say_verbatim("\n" * (room.here.size or USUAL_SIZE)[1])
    ask(f"Pass the keyboard to {name}, who presses Enter [ready]: ", str)


def _say_it_is_played(setup: GameSetup, attempt: Attempt) -> None:
    challenge, name, sitting = attempt
    setup.room.here.say(f"{name} has played the {title(challenge)}, and has only the one attempt.")
    with setup.ledger.reading() as connection:
        if not was_played_here(connection, sitting):
            move = f"bj history move {short_session(sitting)} {as_argument(name)} NAME"
            setup.room.here.say(
                f"That one came from elsewhere. If it is another {name}'s, use `{move}`."
            )
