"""A report as plain text."""

from collections.abc import Iterator

from chesskit.teaching.checker.judge.records import Clause
from chesskit.teaching.checker.report.parts import Line, Listing, Report, shortened

MARGIN = " " * 7  # as wide as a line's number
ROWS_OF_TEXT = 50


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
