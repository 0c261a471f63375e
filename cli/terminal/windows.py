"""Making Windows's streams behave as the rest of bj expects."""

import errno
import io
import os
import sys
from typing import Any

from colorama.winterm import enable_vt_processing


class _Redirected(io.FileIO):
    """Windows takes NUL for a terminal, and calls a pipe that has closed an invalid argument."""

    def isatty(self) -> bool:
        return False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, "its reader has gone") from error
            raise


def prepare_streams() -> None:
    """A console gets colours if it can show them, and anything else is in UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):  # not a console
            raw = _Redirected(stream.fileno(), mode, closefd=False)
            buffered: Any = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
            encoding = stream.encoding if "PYTHONIOENCODING" in os.environ else "utf-8"
            _REPLACED.append(stream)
            setattr(sys, name, io.TextIOWrapper(buffered, encoding, stream.errors))
        elif mode == "w" and not enable_vt_processing(stream.fileno()):
            os.environ["NO_COLOR"] = "1"


_REPLACED: list[object] = []  # kept, since one that is collected may close its file
