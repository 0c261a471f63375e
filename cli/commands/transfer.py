"""`bj history export` and `bj history import`."""

import re
import shutil
import sys
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import note, progress, say
from bj.db.store.location import is_missing, locate
from bj.db.transfer.formats import DateOrder, ExportFormat
from bj.game.errors import BadInput, BjError
from bj.game.words import plural

STANDARD_STREAM = Path("-")

_EMPTY_EXPORT = re.compile(rb"(\xef\xbb\xbf)?(\[\]|\w+_id,[\w,]+)?\s*")


def export(
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=options.path,
            help="Write here, not to standard output.",
        ),
    ] = None,
    format_: Annotated[
        ExportFormat | None,
        Option("--format", help="[default: by the file's extension, else csv]"),
    ] = None,
    player: options.Players = None,
    game: options.OnlyGame = None,
    since: options.Since = None,
    until: options.Until = None,
    dealt: options.OnlyDealt = None,
    db: options.Db = None,
    decisions: Annotated[
        bool, Option("--decisions", help="A row for each decision, beside the best one.")
    ] = False,
) -> None:
    """Write every hand, oldest first, as CSV, JSON or JSONL.

    Example: bj history export --player alice -o alice.csv
    """
    from bj.cli.ledger import ledger_at, note_nothing_found
    from bj.db.queries.history import pages
    from bj.db.queries.selection import select_hands
    from bj.db.store.check import has_records
    from bj.db.store.files import is_stream, output_file
    from bj.db.transfer.export import write_export, write_rows

    format_ = format_ or ExportFormat.of_file(output)
    if output in (STANDARD_STREAM, Path("/dev/stdout")):
        output = None
    at_risk = output and not is_stream(output) and _has_rows(output)
    if at_risk and is_missing(locate(db)):
        raise BadInput(f"there is no ledger at {locate(db)}, so {output} was kept: check --db")
    with ledger_at(db) as ledger:
        if at_risk and not has_records(ledger):
            raise BadInput(f"{ledger.location} has no hands, so {output} was kept: check --db")
        selection = select_hands(ledger, player, game, since, until, dealt)
        noun, write = "hand", partial(write_export, pages(ledger, selection), format_)
        if decisions:
            from bj.db.queries.decisions import DECISION_COLUMNS, decision_rows

            rows = decision_rows(ledger, selection)
            noun, write = "decision", partial(write_rows, DECISION_COLUMNS, rows, format_)
        if output is None:
            written = write(sys.stdout.buffer)
        else:
            with output_file(output, ledger.location) as out:
                written = write(out)
            note(f"Wrote {plural(written, noun)} to {output}.")
        if not written:
            note_nothing_found(ledger)


def _has_rows(file: Path) -> bool:
    """Is there more in it than an empty ledger's export?"""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return not _EMPTY_EXPORT.fullmatch(opened.read(4096))


def import_(
    file: Annotated[
        Path,
        Argument(metavar="FILE", callback=options.path, help="An export, or - for standard input."),
    ],
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check and count, but change nothing.")
    ] = False,
    dates: Annotated[
        DateOrder | None, Option(help="Whether 01/02/2025 has the day or the month first.")
    ] = None,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The file's encoding, like cp1251, if it is not Unicode."),
    ] = None,
) -> None:
    """Merge an export into the ledger: all of it, or nothing.

    Example: bj history import alice.csv --dry-run
    """
    from bj.cli.ledger import ledger_at
    from bj.db.transfer.merge import import_file
    from bj.db.transfer.rows import Refused

    with TemporaryDirectory() as scratch:
        path = _on_disk(file, Path(scratch, "piped"))
        if dry_run and is_missing(locate(db)):  # a dry run doesn't even create the ledger
            db = str(Path(scratch, "empty.db"))
        try:
            with (
                ledger_at(db, writable=True) as ledger,
                progress("Checking", path.stat().st_size) as advance,
            ):
                done = import_file(
                    ledger, path, dry_run=dry_run, dates=dates, advance=advance, encoding=encoding
                )
        except (Refused, BadInput) as error:
            source = "standard input" if file == STANDARD_STREAM else file
            raise BjError(f"nothing was imported from {source}: {error}") from error
    if done.guessed_encoding:
        names = f" New players: {', '.join(done.new_players)}." if done.new_players else ""
        note(
            f"It is not Unicode, so it was read as {done.guessed_encoding}, which is a guess; "
            f"--encoding chooses another.{names}"
        )
    if format_ is Format.JSON:
        print_json(asdict(done) | {"dry_run": dry_run})
        return
    say(
        f"{'Would add' if dry_run else 'Added'} {plural(done.hands_added, 'hand')} "
        f"({plural(done.rounds_added, 'new round')}, {plural(done.players_added, 'new player')}); "
        f"{done.hands_already_there:,} already there."
    )
    if done.rounds_continued:
        verb = "Would carry" if dry_run else "Carried"
        say(f"{verb} on {plural(done.rounds_continued, 'unfinished round')}.")


def _on_disk(file: Path, copy: Path) -> Path:
    """A file is read more than once, so a pipe is first saved as `copy`."""
    if file != STANDARD_STREAM:
        if file.is_file():
            return file
        if file.is_dir() or not file.exists():
            raise BadInput(f"there is no file {file}: name an export, or - for standard input")
    opened = nullcontext(sys.stdin.buffer) if file == STANDARD_STREAM else file.open("rb")
    with opened as pipe, copy.open("wb") as target:
        shutil.copyfileobj(pipe, target)
    return copy
