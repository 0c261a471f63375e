"""Names that a spreadsheet or a shell has garbled, as it makes `JosÃ©` of `José`."""

from collections.abc import Collection, Iterable, Iterator

from bj.db.transfer.formats import FREE_TEXT
from bj.db.transfer.rows import Layout, Row
from bj.game.names import name_key


class Mender:
    """A name whose key is among the `known` is left as it is, however it looks."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._meant: dict[str, str] = {}

    @property
    def mended(self) -> dict[str, str]:
        """What each garbled text was taken for."""
        return {text: meant for text, meant in self._meant.items() if text != meant}

    def mend(self, rows: Iterable[Row], layout: Layout) -> Iterator[Row]:
        places = [place for place, column in enumerate(layout.columns) if column in FREE_TEXT]
        for row in rows:
            for place in places:
                if not row.cells[place].isascii():
                    row.cells[place] = self._meaning(row.cells[place])
            yield row

    def _meaning(self, text: str) -> str:
        if text not in self._meant:
            from ftfy import fix_encoding

            self._meant[text] = text if name_key(text) in self._known else fix_encoding(text)
        return self._meant[text]
