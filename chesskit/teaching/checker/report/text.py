"""A report as plain text."""

from collections.abc import Iterator

from chesskit.teaching.checker.report.parts import HERE, Line, Listing, Report, shortened

MARGIN = " " * 7  # as wide as a line's number
ROWS_OF_TEXT, WIDTH = 26, 90


def as_text(report: Report, diagnosis: str | None) -> str:
    call, *setting = report.example or [""]
    if not any("\n" in words for words in report.example):
        call, setting = " ".join(filter(None, report.example)), []
    said = " ".join(filter(None, [report.behavior, diagnosis]))
    blocks = ["\n".join(filter(None, [report.headline, report.first, call, *setting, said]))]
    blocks += map(listing_text, shortened(report.listings, ROWS_OF_TEXT))
    # List the wrong clauses only if there are several, and no line is marked with a fix.
    wrong = [clause for clause in report.clauses if clause.is_wrong and clause.line]
    if len(wrong) > 1 and not any(line.repair for each in report.listings for line in each.lines):
        rows = [f"  line {clause.line}, {clause.code}: {clause.summary}" for clause in wrong]
        blocks.append("\n".join([report.clauses_title, *rows]))
    return "\n".join(
        filter(None, ["\n\n".join(blocks), report.aside, report.footnote, report.more_help])
    )


def listing_text(listing: Listing) -> str:
    rows = [listing.title] if listing.title else []
    for line in listing.lines:
        if line.has_run or line.repair:
            rows.append(f"{line.number:>4}   {line.text}")
            rows += [MARGIN + row for row in _rows_below(line)]
    return "\n".join(row.rstrip() for row in rows)


def _rows_below(line: Line) -> Iterator[str]:
    indent = " " * (len(line.text) - len(line.text.lstrip()))
    rows: list[str] = []
    remark_row = -1
    for note in line.notes:
        # A note that would overlap the previous one starts a new pair of rows.
        if not rows or max(map(len, rows[-2:])) >= note.start > 0:
            rows += ["", ""]
        if len(line.notes) == 1:
            rows[-1] = " " * note.start + "  ->  ".join(filter(None, [note.filled, note.value]))
        else:
            rows[-2] = rows[-2].ljust(note.start) + note.filled
            rows[-1] = rows[-1].ljust(note.start) + note.value
        remark_row = len(rows) - 1 if note.decided else remark_row
    rows = rows or [indent]
    if line.iteration:
        rows[-1] += f"   ({line.iteration})" if rows[-1].strip() else f"({line.iteration})"
    remarks = [line.remark] if line.remark != HERE or not line.repair else []
    if words := "; ".join(filter(None, [*remarks, line.repair])):
        row = remark_row - (not rows[remark_row].strip() and len(rows) > 1)
        if not rows[row].strip():
            rows[row] = f"{rows[row] or indent}^ {words}"
        elif len(rows[row] + words) > WIDTH and line.repair:
            rows[row] += f"   <- {line.remark}" * any(remarks)
            rows.append(f"{indent}^ {line.repair}")
        else:
            rows[row] += f"   <- {words}"
    yield from filter(str.strip, rows)
