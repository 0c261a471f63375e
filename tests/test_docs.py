"""The docs and the help say only what is true."""

import doctest
import os
import re
import shlex
import subprocess
from datetime import date
from pathlib import Path

import pytest
import typer

from bj.cli.app import app_for
from bj.cli.terminal.screen import SCREEN_FLAGS
from bj.db.recording.entries import COLUMNS
from bj.game.terms import Reason

from support import BJ, ROOT, SAMPLE_TOKEN, WIN, deal, record, record_hands, token_of, unix_only

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ANSWER = re.compile(r"(?:\([a-z/]+\)|\]|y/n): (.*)$", re.MULTILINE)
ROUND_ID = re.compile(r"\b[0-9a-f]{8}\b")


def commands(group=None, path=()):
    for name, command in (group or typer.main.get_command(app_for())).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands())


def transcripts(page):
    """Each `$ command` of a page's console blocks, with the output shown under it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


@unix_only
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(transcripts(page))], ids=lambda page: page.name
)
def test_transcripts_are_real(page, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(BJ).parent), prepend=os.pathsep)
    for line, shown in transcripts(page):
        typed = "".join(f"{answer}\n" for answer in ANSWER.findall(shown))
        ran = subprocess.run(line, shell=True, input=typed, capture_output=True, encoding="utf-8")
        assert (ran.returncode, ran.stderr) == (0, "")
        assert ROUND_ID.sub("ID", ran.stdout) == ROUND_ID.sub("ID", shown)


QUESTIONS = dict(
    re.findall(
        r"^\| (.*\?) \| `bj (.*?)`", (ROOT / "docs" / "questions.md").read_text("utf-8"), re.M
    )
)


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_question_gets_an_answer_about_the_player(bj, question):
    bj("challenge add", SAMPLE_TOKEN, token_of("alice", date.today()))
    for at in (1_750_000_000, 3_000_000_000):
        eights = deal("8S 10C 10D 8H 9S 7C 3S 10H", "p s s s", "vegas", seats=2)
        record([eights], "alice", "bob", at=at)
    ran = bj("", *shlex.split(QUESTIONS[question]))
    assert ran.code == 0
    assert "alice" in (ran.out or next(Path().glob("*.html")).read_text("utf-8"))


def test_the_readmes_pasted_result_is_what_its_token_replays_to(bj):
    readme = PAGES[0].read_text("utf-8")
    pasted = re.search(r"```text\n(Blackjack daily.*?)```", readme, re.DOTALL)[1]
    bj("challenge add", pasted)
    assert bj("daily", re.search(r"daily (.*):", pasted)[1], "--player=alice").out.endswith(pasted)


def test_the_python_examples_run_and_print_what_they_show():
    page = ROOT / "docs" / "python.md"
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    examples = page.read_text("utf-8").replace("```", "\n")
    results = runner.run(doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0))
    assert (results.failed, results.attempted > 5) == (0, True)


def test_the_command_list_and_its_options_are_the_programs():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert sorted(re.findall(r"^### `bj (.*)`$", page, re.MULTILINE)) == sorted(COMMANDS)
    options = {
        name
        for command in COMMANDS.values()
        for param in command.params
        for name in (*param.opts, *param.secondary_opts)
    }
    real = {name for name in options if name.startswith("--")}
    assert set(re.findall(r"--[a-z][a-z-]+", page)) == real | {
        *SCREEN_FLAGS,
        "--version",
        "--install-completion",
    }


def test_the_data_page_has_every_column_in_order_and_every_reason():
    page = (ROOT / "docs" / "data.md").read_text("utf-8")
    table = page[page.index("## The export") : page.index("## Import")]
    headings = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert tuple(re.findall(r"`(\w+)`", headings)) == COLUMNS
    assert [reason for reason in Reason if f"`{reason}`" not in table] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example_that_works(bj, name):
    record([deal("10 10 10 10 8 9", "s s", seats=2)], "alice", "bob")
    record_hands("ali", WIN, at=1_760_000_000)
    bj("history export -o alice.csv")
    example = COMMANDS[name].help.partition("Example: ")[2]
    assert example.startswith(f"bj {name}")
    assert example.split()[:2] == bj(f"{name} --help").out.partition("Example:")[2].split()[:2]
    assert bj("", *shlex.split(example.replace("TOKEN", SAMPLE_TOKEN))[1:]).code == 0


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_shows_no_type_and_no_markup(bj, name):
    assert re.findall(r"<(?:list|str|path)\b|\[\[|\\\[|\{[A-Z]", bj(f"{name} --help").out) == []


def test_help_has_every_command_under_a_heading_with_the_core_ones_first(bj):
    listed = re.findall(r"^  ([a-z]+)  +[A-Z]", bj("--help").out, re.MULTILINE)
    assert listed[:4] == ["play", "kindof", "stats", "history"]
    assert sorted(listed) == sorted(typer.main.get_command(app_for()).commands)
