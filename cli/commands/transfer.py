"""`bj history export` and `bj history import`."""

import codecs
import re
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bj.cli import options
from bj.cli.ledger import (
    ask_before_replacing,
    ask_where_to_save,
    ledger_at,
    note_nothing_found,
    selected,
    writing_out,
)
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import is_interactive, note, progress, say
from bj.db.queries.terms import Filters
from bj.db.store.location import is_missing, locate
from bj.db.transfer.formats import DateOrder, ExportFormat
from bj.game.errors import BadInput, BjError
from bj.game.words import listed, plural, some_of

if TYPE_CHECKING:
    from bj.db.transfer.importing import Imported

STANDARD_STREAM = Path("-")

_PIECE = 2**22  # bytes

SamePerson = Annotated[
    bool, Option("--yes", "-y", help="Take a name that is in use here for the same person.")
]


@options.filtered()
def export(
    filters: Filters,
    output: options.Output = None,
    format_: Annotated[
        ExportFormat | None,
        Option("--format", help="[default: by the file's extension, else csv]"),
    ] = None,
    db: options.Db = None,
    decisions: Annotated[
        bool, Option("--decisions", help="A row for each decision, beside the best one.")
    ] = False,
    bom: Annotated[bool, Option("--bom", help="Mark CSV as UTF-8, which Excel needs.")] = False,
    practice: Annotated[
        bool, Option("--practice", help="A row for each answer in a drill.")
    ] = False,
    force: options.Force = False,
) -> None:
    """Write every hand, oldest first, as CSV, JSON, JSONL or a workbook.

    Example: bj history export --player alice -o alice.csv
    """
    from bj.db.queries.answers import ANSWER_COLUMNS, answer_rows, count_answered
    from bj.db.queries.history import pages, recent_hands
    from bj.db.recording.entries import COLUMNS
    from bj.db.transfer.export import write_export, write_rows
    from bj.db.transfer.own_outputs import objection_to_export

    if practice and (decisions or filters.dealt or filters.session):
        raise BadInput("--practice has no hands: leave out --decisions, --dealt and --session")
    noun = "answer" if practice else "decision" if decisions else "hand"
    usual = _format_for(output, format_, bom=bom)
    with selected(db, filters, output) as (ledger, selection):
        with ledger.reading() as connection:
            has_any = bool(recent_hands(connection, selection, 1))
        if practice:
            has_any = bool(count_answered(ledger, selection))
        if has_any and not output and is_interactive():
            output = ask_where_to_save(f"{noun}s.{usual}", may_print=usual is not ExportFormat.XLSX)
        format_ = _format_for(output, format_, bom=bom)
        if format_ is ExportFormat.XLSX and not output and sys.stdout.isatty():
            raise BadInput("a workbook needs a file: add -o hands.xlsx")
        if format_ is ExportFormat.XLSX and not practice:
            from bj.db.queries.stats import count_selected

            format_.check_room(count_selected(ledger, selection))
        columns, write = COLUMNS, partial(write_export, pages(ledger, selection), format_)
        if decisions:
            from bj.db.queries.replays import DECISION_COLUMNS, decision_rows

            columns = DECISION_COLUMNS
            write = partial(write_rows, columns, decision_rows(ledger, selection), format_)
        if practice:
            columns = ANSWER_COLUMNS
            write = partial(write_rows, columns, answer_rows(ledger, selection), format_)
        objection = partial(objection_to_export, format_=format_, columns=columns, ledger=ledger)
        # With nothing to write, any file is kept, so there is nothing to ask.
        file = ask_before_replacing(output, ledger.location, objection, force=force or not has_any)
        with writing_out(file, ledger, noun, empty=not has_any) as out:
            out.write(codecs.BOM_UTF8 if bom else b"")
            written = write(out)
        if output:
            note(f"Wrote {plural(written, noun)} to {output}.")
        if not written and practice:
            note("No answers match: `bj drill` records them.")
        elif not written:
            note_nothing_found(ledger)


def _format_for(output: Path | None, chosen: ExportFormat | None, *, bom: bool) -> ExportFormat:
    format_ = chosen or ExportFormat.of_file(output)
    if bom and format_ is not ExportFormat.CSV:
        raise BadInput(f"--bom is for CSV: leave it out with {format_}")
    return format_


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
    yes: SamePerson = False,
) -> None:
    """Merge an export into the ledger: all of it, or nothing.

    Example: bj history import alice.csv --dry-run
    """
    from bj.cli.importing.tokens import ask_about_import
    from bj.db.recording.identifiers import the_same_person
    from bj.db.transfer.importing import import_file
    from bj.game.errors import Refused

    source = "standard input" if file == STANDARD_STREAM else file
    with TemporaryDirectory() as scratch:
        if dry_run and is_missing(locate(db)):  # a dry run doesn't even create the ledger
            db = str(Path(scratch, "empty.db"))
        try:
            path = _on_disk(file, Path(scratch, "piped"), encoding)
            with ledger_at(db, writable=not dry_run, as_it_is=dry_run) as ledger:
                asks = partial(ask_about_import, ledger) if is_interactive() else None
                done = import_file(
                    ledger,
                    path,
                    dry_run=dry_run,
                    dates=dates,
                    encoding=encoding,
                    progress=partial(progress, "Checking"),
                    ask=the_same_person if yes else asks,
                )
        except (Refused, BadInput, Quit) as error:
            why = f": {error}" if str(error) else ""
            raise BjError(f"nothing was imported from {source}{why}") from error
    if mended := done.source.respelled:
        each = listed(some_of((f"{text} as {meant}" for text, meant in mended.items()), 5))
        note(f"Names go by `spelling`, so it read {each}. To rename someone, empty that column.")
    if format_ is Format.JSON:
        about_the_file = {"guessed_encoding": done.source.guessed_encoding, "mended": mended}
        people = {"players_added": len(done.new_players), "new_players": done.new_players}
        print_json(
            done.merged._asdict()
            | people
            | about_the_file
            | {"grew": done.grew, "dry_run": dry_run}
        )
    else:
        _print_import(done, dry_run)


def _print_import(done: "Imported", dry_run: bool) -> None:
    merged, added = done.merged, "Would add" if dry_run else "Added"
    if merged.answers_added or merged.answers_already_there:
        answers = plural(merged.answers_added, "drill answer")
        say(f"{added} {answers}; {merged.answers_already_there:,} already there.")
    else:
        hands, rounds = plural(merged.hands_added, "hand"), plural(merged.rounds_added, "new round")
        players = plural(len(done.new_players), "new player")
        say(f"{added} {hands} ({rounds}, {players}); {merged.hands_already_there:,} already there.")
    if merged.rounds_continued:
        verb = "Would carry" if dry_run else "Carried"
        say(f"{verb} on {plural(merged.rounds_continued, 'unfinished round')}.")
    if left := merged.unfinished_tournaments:
        say(
            f"{plural(left, 'unfinished tournament')} can't be finished here: "
            "play on in the ledger that dealt the cards, and export again."
        )
    if done.new_players:
        say(f"New players: {', '.join(done.new_players)}.")
    for growth in done.grew:
        more = plural(
            growth["answers"] or growth["hands"], "answer" if growth["answers"] else "hand"
        )
        say(
            f"{growth['player']}'s record {'would grow' if dry_run else 'grew'} by {more}; "
            f"chips {growth['chips_before']:,} before, {growth['chips_after']:,} after."
        )


def _on_disk(file: Path, copy: Path, encoding: str | None) -> Path:
    """A file is read more than once, so a pipe is first saved as `copy`."""
    from bj.db.transfer.read_workbook import is_workbook
    from bj.db.transfer.source import Source

    if file != STANDARD_STREAM:
        if file.is_file():
            return file
        if file.is_dir() or not file.exists():
            raise BjError(f"there is no file {file}: name an export, or - for standard input")
    opened = nullcontext(sys.stdin.buffer) if file == STANDARD_STREAM else file.open("rb")
    with opened as pipe, copy.open("wb", buffering=0) as target:
        # What can't be an export may never end, so it is refused by its start, or an endless row.
        if target.write(pipe.read(_PIECE)) == _PIECE and not is_workbook(copy):
            Source(copy, encoding)
        while target.write(piece := pipe.read(_PIECE)) and re.search(rb"[\n\r}]", piece):
            pass
    return copy
