"""`bj db`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import progress, say, say_verbatim
from bj.cli.terminal.wording import as_argument
from bj.db.store.location import LedgerError, Location, hide_passwords, is_missing, locate
from bj.game.errors import BjError
from bj.game.words import plural

MOST_PROBLEMS = 100


def path(format_: options.AnswerFormat = Format.TABLE, db: options.Db = None) -> None:
    """Show where the ledger is.

    Example: bj db path
    """
    location = hide_passwords(str(locate(db)))
    if format_ is Format.JSON:
        print_json({"path": location})
    else:
        say_verbatim(location)


def backup(
    file: Annotated[
        Path, Argument(metavar="FILE", callback=options.path, help="Where to put the copy.")
    ],
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Copy the ledger to a file, and check the copy. It is safe during play.

    Example: bj db backup ledger-copy.db
    """
    from bj.db.store.files import CheckedFile, refuse_the_ledger
    from bj.db.upkeep.check import back_up, count_rows

    location = _existing(db)
    if not isinstance(location, Path):
        raise BjError(
            f"a PostgreSQL ledger is backed up with pg_dump: "
            f"pg_dump -f {as_argument(str(file))} {as_argument(str(location))}"
        )
    refuse_the_ledger(file, location)
    checked = CheckedFile.at(file)
    if checked.state and not (force and file.is_file()):
        way_out = ", or replace it with --force" if file.is_file() else ""
        raise BjError(f"{file} already exists: name a new file{way_out}")
    with ledger_at(db, as_it_is=True) as ledger:
        with ledger.reading() as connection:
            hands = count_rows(connection)["hands"]
        with progress("Checking the copy", hands) as advance:
            back_up(location, checked, advance)
    say(f"Backed up the ledger to {file}.")


def check(format_: options.AnswerFormat = Format.TABLE, db: options.Db = None) -> None:
    """Check the file and its keys, and replay every round.

    Example: bj db check
    """
    from bj.db.upkeep.check import count_rows, problems

    _existing(db)
    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            counts = count_rows(connection)
        with progress("Replaying", counts["hands"]) as advance:
            found = list(islice(problems(ledger, advance), MOST_PROBLEMS))
    if format_ is Format.JSON:
        print_json({"ok": not found, **counts, "problems": found})
    else:
        rounds, hands = plural(counts["rounds"], "round"), plural(counts["hands"], "hand")
        answers = f" Checked {plural(counts['answers'], 'answer')}." if counts["answers"] else ""
        sound = f"OK: the ledger is sound. Replayed {rounds}, {hands}.{answers}"
        say_verbatim("\n".join(found) or sound)
    if found:
        how_many = plural(len(found), "problem")
        if len(found) == MOST_PROBLEMS:
            how_many = f"at least {how_many}"
        raise LedgerError(f"the ledger has {how_many}: keep this file, and restore a backup")


def _existing(db: str | None) -> Location:
    """A mistyped path must not pass for an empty, healthy ledger."""
    location = locate(db)
    if is_missing(location):
        raise LedgerError(f"there is no ledger at {location}: check --db, or start with `bj play`")
    return location
