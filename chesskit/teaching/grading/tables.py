"""CSV files, as an LMS exports them and as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from chesskit.text_file import decode, read_bytes
from chesskit.wording import InputError, file_label

Table = list[list[str]]
MOST_TITLE_ROWS = 10
# A spreadsheet would run these as formulas. A lone dash and a signed number are harmless.
FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.,]*$))")


def read_text(path: Path) -> str:
    if path.is_dir():
        raise InputError(f"{file_label(path)} is a folder; name the CSV file inside it.")
    text = decode(read_bytes(path), file_label(path)).replace("\ufeff", "")
    return re.sub(r'(?i)\A\s*"?sep=."?[,;\t]*\s', "", text)  # Excel's note on the delimiter


def table_in(
    text: str, is_header: Callable[[list[str]], bool], may_be_sorted: bool = False
) -> Table | None:
    """Read the header and the rows below it. Blank rows are dropped, and short ones padded.

    If it `may_be_sorted`, the header can be any row, and those above it count too.
    """
    tables = []
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error:
            continue
        rows = [row for row in rows if any(map(str.strip, row))]
        for at, row in enumerate(rows if may_be_sorted else rows[:MOST_TITLE_ROWS]):
            if is_header(head := [cell.strip() for cell in row]):
                tables.append([head, *rows[: at * may_be_sorted], *rows[at + 1 :]])
    # A title such as "Students" can pass for a header, but is narrower than the real one.
    table = max(tables, key=_fit, default=None)
    return table and [row + [""] * (len(table[0]) - len(row)) for row in table]


def _fit(table: Table) -> tuple[int, int]:
    width = sum(map(bool, table[0]))
    return width, -sum(any(row[len(table[0]) :]) for row in table)


def as_text_cell(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    # Excel needs a byte order mark to read UTF-8. Other programs trip on it, so ASCII gets none.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def number_in(cell: str) -> float | None:
    text = cell.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return float(text) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE]-\d+)?", text) else None


def as_number(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")
