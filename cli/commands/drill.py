"""`bj drill`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import is_interactive, note, say, screen
from bj.cli.terminal.wording import CASINOS_DIFFER, as_typed, table_title
from bj.db.store.location import LedgerError, locate
from bj.game.counting import USUAL_INDICES, Count, parse_indices
from bj.game.errors import BadInput
from bj.game.practice.terms import Part, Skill
from bj.game.record import TableChoice
from bj.game.rules import CLASSIC, VEGAS
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.db.store.ledger import Ledger

# What `--help` lists first, in this order.
EVERYDAY = ("player", "rules", "rounds", "only", "count")


def drill(
    player: options.OwnName = None,
    rounds: Annotated[
        int, Option(min=1, max=100_000, metavar="N", help="How many situations.")
    ] = 10,
    game: options.OnlyGame = None,
    rules: options.UsualRules = None,
    seed: options.Seed = None,
    db: options.Db = None,
    only: Annotated[Part | None, Option(help="One part of the chart.")] = None,
    count: options.WhichCount = None,
    skill: Annotated[
        Skill | None, Option(help="What to practise of a count. [default: running]")
    ] = None,
    speed: Annotated[
        float, Option(min=0, max=1000, metavar="N", help="Cards a second, for the running count.")
    ] = 2,
    indices: options.MostIndices = None,
    quick: options.Quick = None,
) -> None:
    """Learn the chart, or a count. It remembers what you find hard.

    Example: bj drill --player alice --rules vegas --rounds 5
    """
    from bj.cli.coach import drills
    from bj.cli.coach.counting import tags_in_words
    from bj.cli.names import named_player, who_is_playing
    from bj.db.queries.practice import usual_table
    from bj.db.recording.players import Player, all_players, near_names, player_called, vet_name
    from bj.game.sitting import chance_from

    options.set_pace(quick)
    skill, count = _what_to_practise(
        skill or (Skill.INDICES if indices else None), count, only, game
    )
    most = parse_indices(indices, count)
    if most == 0 or (most and skill is not Skill.INDICES):
        raise BadInput(
            "--indices is for a drill of index plays: give 1 or more, and no other --skill"
        )
    named, person_present = options.table_if_named(game, rules), is_interactive()
    named_player(player)  # a bad one is refused before anything is opened
    with suppress(Quit), _ledger_to_drill_in(db) as (ledger, is_writable):
        name = who_is_playing(ledger, player, person_present=person_present)
        with ledger.reading() as connection:
            vet_name(connection, name)
            pupil = player_called(players := all_players(connection), name) or Player(0, name)
            usual = usual_table(connection, pupil, game) if pupil.id else None
            table = named or _default_table(usual, count)
        if not (person_present or pupil.id) and (near := near_names(players, name)):
            note(f"Note: {name} is a new player here: did you mean {near[0]}?")
        trainer = drills.Trainer(ledger, pupil.name, table, count, chance_from(seed))
        if not is_writable:
            trainer.book = None
        if not count:
            chosen = drills.chart_drill(trainer, pupil, only, rounds)
        elif skill is Skill.INDICES:
            chosen = drills.index_drill(trainer, pupil, count, most or USUAL_INDICES, rounds)
        elif skill is Skill.TRUE:
            chosen = drills.true_count_drill(trainer, count, rounds)
        else:
            chosen = drills.running_count_drill(trainer, count, rounds, speed * person_present)

        say(table_title(table, options.typed_rules(rules) or as_typed(table)))
        if count:
            say(tags_in_words(count, table.decks))
        elif table.dealer_reacts:
            screen().suggest(CASINOS_DIFFER)
        trainer.run(chosen, options.typed_rules(rules))


@contextmanager
def _ledger_to_drill_in(db: str | None) -> Iterator[tuple["Ledger", bool]]:
    """Open the ledger, and say whether it takes answers. A drill is worth having without."""
    location = locate(db)
    with ExitStack() as cleanup:
        try:
            ledger, is_writable = cleanup.enter_context(ledger_at(db, writable=True)), True
        except LedgerError as error:
            note(f"Note: answers won't be recorded: {error}")
            blank = Path(cleanup.enter_context(TemporaryDirectory()), "blank.db")
            ledger, is_writable = cleanup.enter_context(ledger_at(str(blank))), False
            if isinstance(location, Path) and location.is_file():
                with suppress(LedgerError):
                    ledger = cleanup.enter_context(ledger_at(db))
        yield ledger, is_writable


def _what_to_practise(
    skill: Skill | None, count: Count | None, only: Part | None, game: Game | None
) -> tuple[Skill, Count | None]:
    if skill is Skill.CHART or not (skill or count):
        return Skill.CHART, None
    if only or game is Game.KINDOF:
        raise BadInput("a count is drilled by --skill, at blackjack: leave out --only and --game")
    count = count or Count.HILO
    if skill is Skill.TRUE and not count.is_balanced:
        raise BadInput(f"{count.label} has no true count: drill --skill running or indices")
    return skill or Skill.RUNNING, count


def _default_table(usual: TableChoice | None, count: Count | None) -> TableChoice:
    """Their usual one, or else that of a first game. Counting needs a shoe."""
    table = usual or (VEGAS if screen().at_the_door else CLASSIC)
    return VEGAS if count and not table.penetration else table
