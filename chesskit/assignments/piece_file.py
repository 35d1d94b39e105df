"""A file of pieces: rows such as `King, black, a, 1`."""

import os
import re
import unicodedata
import warnings
from dataclasses import dataclass, field

from chesskit.assignments.piece_header import Header, read_header
from chesskit.assignments.piece_rows import (
    EXAMPLE,
    Row,
    ends_in_a_square,
    looks_like_a_piece,
    names_a_piece,
    read_row,
    words_of,
)
from chesskit.rules.pieces import PlacedPiece
from chesskit.text_file import decode, read_bytes
from chesskit.wording import InputError, file_label, plural, quote

MOST_COMPLAINTS = 10
COUNTS_FROM_ZERO = "has a 0, but columns and rows start at 1: a1 is column 1, row 1."

_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b-\u200f\u2060\x1a]")
# "#1" is a number and "#N/A" a spreadsheet's error: a row that has one must not vanish.
_COMMENT = re.compile(r"#(?![0-9]|N/A|[A-Z/0]{3,5}[!?])|//|^\s*(?:%|--)")


@dataclass
class Complaints:
    """Keeps the first few complaints and counts the rest, however bad the file is."""

    noun: str
    first: list[str] = field(default_factory=list)
    count: int = 0

    @property
    def is_full(self) -> bool:
        return self.count >= MOST_COMPLAINTS

    def add(self, line_number: int, complaint: str) -> None:
        if not self.is_full:
            self.first.append(f"Line {line_number}: {complaint}")
        self.count += 1

    def lines(self) -> list[str]:
        more = self.count - len(self.first)
        return (
            [*self.first, f"... and {plural(more, f'more {self.noun}')}."] if more else self.first
        )


@dataclass
class PieceFile:
    """What a file held: its pieces, the rows that are wrong, and what deserves a warning."""

    pieces: list[PlacedPiece] = field(default_factory=list)
    errors: Complaints = field(default_factory=lambda: Complaints("bad row"))
    warnings: Complaints = field(default_factory=lambda: Complaints("warning"))
    warned_about_zero: bool = False

    def add(self, line_number: int, row: Row) -> None:
        self.pieces.append(row.placed)
        square = row.placed.square
        if 0 in square and not self.warned_about_zero:
            self.warned_about_zero = True
            self.warnings.add(line_number, f"the square {COUNTS_FROM_ZERO}")
        if row.square_in_name not in (None, square):
            self.warnings.add(
                line_number,
                f"the name says {row.square_in_name} but the row says {square}; using {square}.",
            )


def read_pieces(path: str | os.PathLike[str]) -> list[PlacedPiece]:
    """The pieces of a file, in order. Each has a name, a color and a square.

    If any row is wrong, InputError lists the rows to fix.
    """
    found = load(path)
    if found.errors.count:
        heading = f"{file_label(path)} has {plural(found.errors.count, 'bad row')}."
        raise InputError("\n".join([heading, *found.errors.lines()]))
    for warning in found.warnings.lines():
        warnings.warn(warning, stacklevel=2)
    return list(found.pieces)


def load(path: object) -> PieceFile:
    return parse(read_bytes(path), file_label(path))


def parse(data: bytes, name: str) -> PieceFile:
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", decode(data, name)))
    if not text.strip():
        raise InputError(f"{name} is empty; {EXAMPLE}.")
    found = PieceFile()
    header: Header | None = None
    for number, whole_line in enumerate(_join_quoted_lines(_LINE_END.split(text)), start=1):
        if new_header := read_header(whole_line):
            header = new_header
        elif words := words_of(line := _without_comment(whole_line, header)):
            _take_line(found, number, line, words, header)
    if not found.pieces and not found.errors.count:
        raise InputError(f"{name} has no pieces in it; {EXAMPLE}.")
    return found


def _take_line(
    found: PieceFile, number: int, line: str, words: list[str], header: Header | None
) -> None:
    started = bool(header or found.pieces or found.errors.count)

    def is_meant_as_a_row() -> bool:
        return looks_like_a_piece(line, words) or (started and _has_fields(line))

    problem = ""
    # Finding a suggestion is slow, so skip a hopeless row once its complaint wouldn't be shown.
    if names_a_piece(words) or (not found.errors.is_full and is_meant_as_a_row()):
        try:
            found.add(number, read_row(line, words, header))
            return
        except InputError as error:
            problem = str(error)
    if is_meant_as_a_row():
        found.errors.add(number, problem)
    elif started or ends_in_a_square(words):  # anything else is a title
        found.warnings.add(number, f"skipped {quote(line.strip())}, which is not a piece.")


def _without_comment(line: str, header: Header | None) -> str:
    """Cut a comment off, unless the # sits inside a column that the header knows about."""
    comment = _COMMENT.search(line)
    if comment is None:
        return line
    before = line[: comment.start()]
    if header is None or header.separator is None or not words_of(before):
        return before
    return line if before.count(header.separator) < max(header.places.values()) else before


def _has_fields(line: str) -> bool:
    return sum(bool(field.strip()) for field in re.split("[,;|\t]", line)) >= 4


def _join_quoted_lines(lines: list[str]) -> list[str]:
    """A spreadsheet cell with a line break in it spans two lines. Keep the line numbers true."""
    for index in range(len(lines) - 1):
        line, following = lines[index], lines[index + 1]
        quote_spans_both = line.count('"') % 2 and following.count('"') % 2
        if quote_spans_both and not looks_like_a_piece(following, words_of(following)):
            lines[index], lines[index + 1] = f"{line} {following}", ""
    return lines
