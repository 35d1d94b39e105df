"""Wrong answers, each with its whole report, in reports.txt.

After a change of wording, run this with CHESSKIT_RECORD=1, and read the file's diff.
To add an answer, write its first two parts there, and record.
"""

import os
import re
import sys
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.teaching.checker.run.source import definitions_of
from tests.support.learner_code import run_cell
from tools.slips import solved

pytestmark = pytest.mark.slow

GOLDEN = Path(__file__).with_name("reports.txt")
ENTRY = re.compile(r"^=== (\w+)\n(.*?)\n---\n(.*?)(?=^=== |\Z)", re.MULTILINE | re.DOTALL)
ENTRIES = ENTRY.findall(GOLDEN.read_text(encoding="utf-8"))


def record_of(name, source):
    """The answer runs beside the helpers of today's solved lesson."""
    lesson = dict(definitions_of(solved(name))[0].namespace)
    result = ck.check(name, run_cell(source, lesson)[name])
    blame = result.blame and f"{result.blame.function}, line {result.blame.line}"
    facts = f"status: {result.status}; mistake: {result.mistake}; blame: {blame}"
    fixed = f"\n\nFixed:\n{result.fix}" if result.fix else ""
    return re.sub(" at 0x[0-9a-f]+", "", f"{facts}\n\n{result}{fixed}\n\n")


def verdict_in(record):
    """The status, the headline and the line after it. The rest of a report can depend on a fix."""
    facts, _, *report = record.splitlines()
    return facts.partition(";")[0], report[:2]


if os.environ.get("CHESSKIT_RECORD"):
    ENTRIES = [(name, source, record_of(name, source)) for name, source, _ in ENTRIES]
    GOLDEN.write_text("".join("=== {}\n{}\n---\n{}".format(*entry) for entry in ENTRIES), "utf-8")


@pytest.mark.parametrize(("name", "source", "record"), ENTRIES, ids=[name for name, *_ in ENTRIES])
def test_a_report_reads_as_recorded(name, source, record):
    now = record_of(name, source)
    if sys.version_info >= (3, 12) and ("Fixed:" in now) != ("Fixed:" in record):
        # The record is from 3.11. Later versions count steps differently, so the search for a fix
        # runs out of them at another edit.
        assert verdict_in(now) == verdict_in(record)
    else:
        assert now == record
    assert "chesskit itself" not in now
