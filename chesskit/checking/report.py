"""What a report shows, as plain values, and the same facts as plain text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chesskit.checking.exercise import Picture
from chesskit.drawing.diagram import Diagram

MARGIN = " " * 7  # as wide as a line's number
ROWS_OF_TEXT = 50


class Note(NamedTuple):
    """What one part of a line came to: `x1 == x2` is filled in as `4 == 2`, and is False."""

    start: int
    end: int
    filled: str
    value: str
    truth: bool | None = None  # only for a condition
    decided: bool = False


class Line(NamedTuple):
    number: int
    text: str
    has_run: bool = True
    notes: Sequence[Note] = ()
    passes: str = ""  # which pass of a loop is shown
    remark: str = ""  # what this line decided
    repair: str = ""  # that a change here would mend it


class Listing(NamedTuple):
    """One call of one of the learner's functions."""

    title: str
    lines: Sequence[Line]
    focus: int = 0  # the number of the line that the call is shown for


class Clause(NamedTuple):
    """One part of a move rule, and the squares that it decides."""

    code: str
    line: int | None
    summary: str
    diagram: Diagram
    is_wrong: bool


@dataclass(frozen=True)
class Report:
    headline: str
    first: str = ""  # what to see to before anything else
    example: Sequence[str] = ()
    behavior: str = ""
    aside: str = ""
    pictures: Sequence[Picture] = ()
    listings: Sequence[Listing] = ()
    clauses_title: str = ""
    clauses: Sequence[Clause] = ()
    hints: Sequence[str] = ()
    more_help: str = ""  # how to ask for a hint where none can be opened
    footnote: str = ""
    stepper: Callable[[], str] | None = None  # makes the HTML of the failing call, step by step


def shortened(listings: Sequence[Listing], rows: int) -> list[Listing]:
    """Keeps first lines and marked ones, then those nearest to them that ran, while they fit."""
    ranked = []
    for index, (_, lines, focus) in enumerate(listings):
        marked = [line.number for line in lines if line.remark or line.repair] or [focus]
        for line in lines:
            distance = min(abs(line.number - number) for number in marked)
            is_needed = line is lines[0] or not distance
            ranked.append((not is_needed, not line.has_run, distance, index, line))
    kept = set()
    for is_spare, *_, index, line in sorted(ranked, key=lambda entry: entry[:4]):
        below = max((bool(note.filled) + bool(note.value) for note in line.notes), default=0)
        rows -= 1 + below + bool(line.remark or line.repair) + len(line.text) // 70
        if rows >= 0 or not is_spare:
            kept.add((index, line.number))
    return [
        listing._replace(lines=[line for line in listing.lines if (index, line.number) in kept])
        for index, listing in enumerate(listings)
    ]


def as_text(report: Report, diagnosis: str | None) -> str:
    listings = shortened(report.listings, ROWS_OF_TEXT)
    words = [report.headline, report.first, *report.example, report.behavior, diagnosis]
    blocks = ["\n".join(filter(None, words)), *map(listing_text, listings)]
    if report.clauses:
        rows = [f"  {_label(clause)}: {clause.summary}" for clause in report.clauses]
        blocks.append("\n".join([report.clauses_title, *rows]))
    ending = "\n".join(filter(None, [report.aside, report.footnote, report.more_help]))
    return ("\n\n" if len(blocks) > 1 else "\n").join(filter(None, [*blocks, ending]))


def _label(clause: Clause) -> str:
    return f"line {clause.line}, {clause.code}" if clause.line else clause.code


def listing_text(listing: Listing) -> str:
    rows = [listing.title] if listing.title else []
    for line in listing.lines:
        if line.has_run or line.repair:
            rows.append(f"{line.number:>4}   {line.text}")
            rows += [MARGIN + row for row in _rows_below(line)]
    return "\n".join(row.rstrip() for row in rows)


def _rows_below(line: Line) -> Iterator[str]:
    indent = " " * (len(line.text) - len(line.text.lstrip()))
    if line.passes:
        yield f"{indent}({line.passes})"
    rows: list[str] = []
    remark_row = -1
    for note in line.notes:
        # A note that would run into the one before it starts a pair of rows of its own.
        if not rows or max(map(len, rows[-2:])) >= note.start > 0:
            rows += ["", ""]
        rows[-2] = rows[-2].ljust(note.start) + note.filled
        rows[-1] = rows[-1].ljust(note.start) + note.value
        remark_row = len(rows) - 1 if note.decided else remark_row
    rows = rows or [indent]
    if line.remark:
        row = remark_row - (not rows[remark_row].strip() and len(rows) > 1)
        rows[row] += f"   <- {line.remark}" if rows[row].strip() else f"^ {line.remark}"
    yield from filter(str.strip, rows)
    if line.repair:
        yield f"{indent}^ {line.repair}"
