"""`bj history export` and `bj history import`."""

import codecs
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
from bj.db.transfer.formats import IMPORTABLE_ROWS, DateOrder, ExportFormat
from bj.game.errors import BadInput, BjError
from bj.game.words import listed, plural

STANDARD_STREAM = Path("-")


def export(
    output: options.Output = None,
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
    bom: Annotated[bool, Option("--bom", help="Mark CSV as UTF-8, which Excel needs.")] = False,
    practice: Annotated[
        bool, Option("--practice", help="A row for each answer in a drill.")
    ] = False,
    night: options.Night = None,
    session: options.Session = None,
    force: options.Force = False,
) -> None:
    """Write every hand, oldest first, as CSV, JSON, JSONL or a workbook.

    Example: bj history export --player alice -o alice.csv
    """
    from bj.cli.ledger import (
        ask_before_replacing,
        ledger_to_write_out,
        note_nothing_found,
        writing_out,
    )
    from bj.db.queries.answers import ANSWER_COLUMNS, answer_rows, count_answered
    from bj.db.queries.filters import select_hands
    from bj.db.queries.history import has_hands, pages
    from bj.db.recording.entries import COLUMNS
    from bj.db.transfer.export import write_export, write_rows
    from bj.db.transfer.own_outputs import is_own_export

    format_ = format_ or ExportFormat.of_file(output)
    if practice and (decisions or dealt or session):
        raise BadInput("--practice has no hands: leave out --decisions, --dealt and --session")
    if bom and format_ is not ExportFormat.CSV:
        raise BadInput(f"--bom is for CSV: leave it out with {format_}")
    if format_ is ExportFormat.XLSX and not output and sys.stdout.isatty():
        raise BadInput("a workbook needs a file: add -o hands.xlsx")
    with ledger_to_write_out(db, output) as ledger:
        selection = select_hands(ledger, player, game, since, until, dealt, night, session)
        if format_ is ExportFormat.XLSX and not practice:
            from bj.db.queries.stats import count_selected

            format_.check_room(count_selected(ledger, selection))
        selected = (count_answered if practice else has_hands)(ledger, selection)
        noun, columns = "hand", COLUMNS
        write = partial(write_export, pages(ledger, selection), format_)
        if decisions:
            from bj.db.queries.decisions import DECISION_COLUMNS, decision_rows

            noun, columns = "decision", DECISION_COLUMNS
            write = partial(write_rows, columns, decision_rows(ledger, selection), format_)
        if practice:
            noun, columns = "answer", ANSWER_COLUMNS
            write = partial(write_rows, columns, answer_rows(ledger, selection), format_)
        is_own = partial(is_own_export, format_=format_, columns=columns)
        ask_before_replacing(output, ledger.location, is_own, force=force)
        with writing_out(output, ledger, noun, empty=not selected) as out:
            out.write(codecs.BOM_UTF8 if bom else b"")
            written = write(out)
        if output:
            note(f"Wrote {plural(written, noun)} to {output}.")
        if format_ is ExportFormat.XLSX and written > IMPORTABLE_ROWS:
            note("A workbook that large may not import again: use CSV to move a ledger.")
        if not written and practice:
            note("No answers match: `bj drill` records them.")
        elif not written:
            note_nothing_found(ledger)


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
                ledger_at(db, writable=True, as_it_is=dry_run) as ledger,
                progress("Checking", path.stat().st_size) as advance,
            ):
                done = import_file(
                    ledger, path, dry_run=dry_run, dates=dates, advance=advance, encoding=encoding
                )
        except (Refused, BadInput) as error:
            source = "standard input" if file == STANDARD_STREAM else file
            raise BjError(f"nothing was imported from {source}: {error}") from error
    if done.mended:
        each = listed(f"{text} as {meant}" for text, meant in done.mended.items())
        note(f"Some text was garbled, so it read {each}. With --encoding, nothing is mended.")
    if done.guessed_encoding:
        names = f" New players: {', '.join(done.new_players)}." if done.new_players else ""
        undo = " If a name is garbled, `bj players rename` mends it." if names else ""
        note(
            f"It is not Unicode, so it was read as {done.guessed_encoding}, which is a guess; "
            f"--encoding chooses another.{names}{undo}"
        )
    if format_ is Format.JSON:
        print_json(asdict(done) | {"dry_run": dry_run})
        return
    added = "Would add" if dry_run else "Added"
    if done.answers_added or done.answers_already_there:
        answers = plural(done.answers_added, "drill answer")
        say(f"{added} {answers}; {done.answers_already_there:,} already there.")
    else:
        new = (
            f"{plural(done.rounds_added, 'new round')}, {plural(done.players_added, 'new player')}"
        )
        hands = plural(done.hands_added, "hand")
        say(f"{added} {hands} ({new}); {done.hands_already_there:,} already there.")
    if done.rounds_continued:
        verb = "Would carry" if dry_run else "Carried"
        say(f"{verb} on {plural(done.rounds_continued, 'unfinished round')}.")
    if done.new_players:
        say(f"New players: {', '.join(done.new_players)}.")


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
