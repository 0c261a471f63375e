"""Rows from a JSON list or from JSON lines, one object at a time, whatever the file's size."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from bj.db.transfer.rows import (
    MAX_NESTING,
    MAX_ROW_LENGTH,
    OF_HANDS,
    Layout,
    Refused,
    Row,
    find_columns,
    too_long,
)

# Between rows: space and commas, and the comments and code fences that pasted text brings.
_GAP = r"[\s,]++|//.*+|```.*+"
_BETWEEN_ROWS = re.compile(_GAP)
STARTS_LIKE_JSON = re.compile(rf"(?:{_GAP})*+(?:\{{|\[\s*+(?:[\[\]{{]|//|\Z))")

# Numbers stay text, to be read exactly like a CSV cell. Objects stay pairs, to show a repeated key.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
)
_TOO_DEEP = f"it is nested past the limit of {MAX_NESTING} levels"


def json_rows(file: TextIO, layout: Layout = OF_HANDS) -> Iterator[Row]:
    known_keys: list[str] | None = None
    places: list[int] = []
    for line, pairs in _objects(file):
        keys = [key for key, _ in pairs]
        if keys != known_keys:
            known_keys, places = keys, find_columns(line, keys, layout)
        cells = []
        for column, place in zip(layout.columns, places, strict=True):
            value = pairs[place][1] if place < len(pairs) else None
            if not (value is None or isinstance(value, str)):
                raise Refused(line, f"{column} must be text, a number or null")
            cells.append(value.strip() if value else "")
        yield Row(line, cells)


def _objects(file: TextIO) -> Iterator[tuple[int, tuple[tuple[str, Any], ...]]]:
    text, at, line, in_list = "", 0, 1, False
    while True:
        if len(text) - at <= MAX_ROW_LENGTH and (more := file.read(4 * MAX_ROW_LENGTH)):
            text, at = text[at:] + more, 0
        if at == len(text):
            break
        if gap := _BETWEEN_ROWS.match(text, at):
            end = gap.end()
        elif text[at] == "{":
            pairs, end = _decode(text, at, line)
            yield line, pairs
        elif text[at] == ("]" if in_list else "["):
            in_list, end = not in_list, at + 1
        elif text[at] == "[":
            raise Refused(line, "a list is nested in the list; an export is one list of objects")
        else:
            raise Refused(line, f"{text[at]!r} starts no JSON object; an export has one per hand")
        line += text.count("\n", at, end)
        at = end
    if in_list:
        raise Refused(line, "the list is never closed, so the file is cut short; export it again")


def _decode(text: str, at: int, line: int) -> tuple[tuple[tuple[str, Any], ...], int]:
    try:
        pairs, end = _DECODER.raw_decode(text, at)
    except RecursionError:
        raise Refused(line, _TOO_DEEP) from None
    except json.JSONDecodeError as error:
        reached = len(text) if error.msg.startswith("Unterminated") else error.pos
        if reached - at > MAX_ROW_LENGTH:
            raise too_long(line) from None
        line += text.count("\n", at, error.pos)
        raise Refused(line, f"it is not valid JSON ({error.msg.removesuffix(' at')})") from None
    if end - at > MAX_ROW_LENGTH:
        raise too_long(line)
    if _depth(pairs) > MAX_NESTING:
        raise Refused(line, _TOO_DEEP)
    return pairs, end


def _depth(pairs: tuple[tuple[str, Any], ...]) -> int:
    depth, level = 0, [pairs]
    while level:
        depth += 1
        inside: list[Any] = []
        for holder in level:
            inside += holder if isinstance(holder, list) else [value for _, value in holder]
        level = [value for value in inside if type(value) in (list, tuple)]
    return depth
