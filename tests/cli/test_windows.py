"""What Windows does in its own way. These run everywhere, and `.ci/windows` runs them there."""

import os
import subprocess
from pathlib import Path

import pytest

from support import BJ, WIN, record_hands, sql


@pytest.mark.parametrize("line", ["play", "kindof", "stats", "history export", ""])
def test_output_to_the_null_device_is_silence(line):
    record_hands("al", WIN)
    with Path(os.devnull).open("r+") as nowhere:
        for streams in ({"input": b"q\n"}, {"stdin": nowhere}):
            ran = subprocess.run(
                [BJ, *line.split()], stdout=nowhere, stderr=subprocess.PIPE, **streams
            )
            assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_backup_is_made_with_its_messages_thrown_away():
    record_hands("al", WIN)
    subprocess.run(
        [BJ, "db", "backup", "b.db"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True
    )
    assert sql("SELECT count(*) FROM hands", db="b.db") == [(1,)]


@pytest.mark.parametrize("seconds", [10**11 * 9, 2**61])
def test_a_damaged_time_points_to_the_check(bj, seconds):
    record_hands("al", WIN)
    sql(f"UPDATE rounds SET played_at = {seconds}")
    assert "db check" in bj("history list").refusal
