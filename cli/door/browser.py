"""Writing the report's page, and opening it in a browser."""

import webbrowser
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_documents_path

from bj.cli.terminal.screen import say


def open_page(run: Callable[[list[str]], int]) -> None:
    """Write the page where a browser may read it: one from a snap can't see hidden folders."""
    documents = user_documents_path()
    page = (documents if documents.is_dir() else Path.home()) / "bj-report.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.touch(0o600)  # for its owner alone, as the ledger is
    if not run(["report", "-o", str(page)]) and not webbrowser.open(page.as_uri()):
        say("No browser would start, so open that file yourself.")
