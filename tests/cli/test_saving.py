"""On a terminal, a command that makes a file offers a name for it."""

from pathlib import Path

import pytest

from support import WIN, Terminal, record_hands


def test_enter_saves_a_bare_report_under_a_free_name():
    record_hands("al", WIN)
    Path("report.html").write_text("mine")
    game = Terminal("report")
    assert game.prompt() == "Save it as? [report-2.html]: "
    assert "Wrote report-2.html" in game.type("").wait()
    assert Path("report.html").read_text() == "mine"
    assert "<bdi>al</bdi>" in Path("report-2.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "file"),
    [("y", "report.html"), ("'our night' ", "our night.html"), ("pages", "pages/report.html")],
)
def test_another_name_may_be_typed(typed, file):
    record_hands("al", WIN)
    Path("pages").mkdir()
    Terminal("report").answer("-", typed).wait()
    assert [path.as_posix() for path in Path().rglob("*.html")] == [file]


@pytest.mark.parametrize("typed", ["q", "n"])
def test_nothing_is_saved_unless_it_is_wanted(typed):
    record_hands("al", WIN)
    assert "nothing was saved" in Terminal("report").answer(typed).wait(1)
    assert not list(Path().glob("*.html"))
