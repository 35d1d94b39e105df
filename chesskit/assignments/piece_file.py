"""A file of pieces: rows such as `King, black, a, 1`."""

import os
import re
import unicodedata
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import dropwhile

from chesskit.assignments.piece_header import Header, read_header, split_fields
from chesskit.rules.colors import COLOR_WORDS, COLORS, parse_color
from chesskit.rules.names import KIND_WORDS, parse_kind
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import NUMBER, Square, parse_square
from chesskit.text_file import decode, read_bytes
from chesskit.wording import InputError, file_label, nearest, plural, quote

MOST_COMPLAINTS = 10
EXAMPLE = "a row looks like King, black, a, 1"
COUNTS_FROM_ZERO = "has a 0, but columns and rows start at 1: a1 is column 1, row 1."

_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b-\u200f\u2060\x1a]")
# "#1" is a number and "#N/A" a spreadsheet's error: a row that has one must not vanish.
_COMMENT = re.compile(r"#(?![0-9]|N/A|[A-Z/0]{3,5}[!?])|//|^\s*(?:%|--)")
_WORD = re.compile(r"""[^\s,;|:="'`()\[\]{}\u2018\u2019\u201c\u201d\u201e«»]+""")
_WHOLE_DECIMAL = re.compile(rf"({NUMBER})(?:\.0*)?(?:[Ee]\+00)?")
# A name may carry its square or a number: Rooka1, Rook_a1, Pawn2.
_NAME = re.compile(rf"({'|'.join(KIND_WORDS)})[ _-]?(?:([a-z][0-9]{{1,2}})|[0-9]*)", re.IGNORECASE)
_NUMBER = re.compile(NUMBER)
_SQUARE = re.compile(rf"[A-Za-z]{NUMBER}")
_SHAPES = {
    "N": _NAME,
    "C": re.compile("|".join(COLORS), re.IGNORECASE),
    "S": _SQUARE,
    "L": re.compile("[A-Za-z]"),
    "d": re.compile("-?[0-9]{1,3}"),
}
_PLACE = "(?:S|[Ld]d)"  # in a line's shape: a square, or a column and a row
_BAD_ROW = re.compile(
    rf"""C{_PLACE}           # Night white f 3
    | ^N.?{_PLACE} | ^NwL$   # Rook green h 8, Rook green h
    | ^.C[LSd]+$             # Night white f
    | ^ww[Ld]d$              # Dragon green h 8
    """,
    re.VERBOSE,
)
_COORDINATE = re.compile(rf"[A-Za-z]|[A-Za-z]?{NUMBER}")

# A piece, and the square in its name if it has one.
Row = tuple[PlacedPiece, Square | None]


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
        placed, named = row
        self.pieces.append(placed)
        if 0 in placed.square and not self.warned_about_zero:
            self.warned_about_zero = True
            self.warnings.add(line_number, f"the square {COUNTS_FROM_ZERO}")
        if named not in (None, placed.square):
            conflict = f"the name says {named} but the row says {placed.square}"
            self.warnings.add(line_number, f"{conflict}; using {placed.square}.")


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
    return found.pieces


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
        return looks_like_a_piece(line, words) or (started and count_fields(line) >= 4)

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
    elif started or re.fullmatch("[a-hA-H][1-8]", words[-1]):  # anything else is a title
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


def _join_quoted_lines(lines: list[str]) -> list[str]:
    """A spreadsheet cell with a line break in it spans two lines. Keep the line numbers true."""
    for index in range(len(lines) - 1):
        line, following = lines[index], lines[index + 1]
        quote_spans_both = line.count('"') % 2 and following.count('"') % 2
        if quote_spans_both and not looks_like_a_piece(following, words_of(following)):
            lines[index], lines[index + 1] = f"{line} {following}", ""
    return lines


def words_of(text: str) -> list[str]:
    """The words of a line, whatever separates, quotes or bullets them."""
    words = []
    found = _WORD.findall(text)
    if len(found) == 1 and len(parts := re.split("[-/._]", found[0])) >= 4:
        found = parts  # as in King-black-a-1
    for word in found:
        if not word.isalnum():
            number = _WHOLE_DECIMAL.fullmatch(word)  # programs save 1 as 1.0 or 1.000e+00
            word = number[1] if number else word.strip(".#")
        if any(map(str.isalnum, word)):
            words.append(word)
    return words


def count_fields(line: str) -> int:
    return sum(bool(field.strip()) for field in re.split("[,;|\t]", line))


def names_a_piece(words: list[str]) -> bool:
    return any(map(_NAME.fullmatch, words))


def looks_like_a_piece(line: str, words: list[str]) -> bool:
    """True for a row with mistakes in it, false for a title such as "White pieces, lab 1"."""
    shape = _shape(words).lstrip("d")  # the row may be numbered
    fields = count_fields(line)
    is_split_into_fields = fields > 1 and len(words) <= fields + 1
    if is_split_into_fields and re.search(f"[NC]|^[dS]*[wL].*{_PLACE}$", shape):
        return True
    if _BAD_ROW.search(shape):
        return True
    if re.fullmatch(f"w{_PLACE}", shape):
        return nearest(words[0], KIND_WORDS) is not None
    return "N" in shape and "w" not in shape


def _shape(words: list[str]) -> str:
    """One letter for each word: Name, Color, Square, Letter, digits, or any other word."""
    return "".join(map(_shape_of_word, words))


@lru_cache(maxsize=1024)
def _shape_of_word(word: str) -> str:
    return next((letter for letter, pattern in _SHAPES.items() if pattern.fullmatch(word)), "w")


def read_row(line: str, words: list[str], header: Header | None) -> Row:
    if header is None:
        return _read_parts(*_by_order(words))
    try:
        return _read_parts(*_by_header(line, words, header))
    except InputError:
        # A row that ignores the header is still clear if its column is a letter.
        if re.search("Ld|S", _shape(words)) and names_a_piece(words):
            with suppress(InputError):
                return _read_parts(*_by_order(words))
        raise


def _read_parts(name: str, color: str, *place: str) -> Row:
    if not name or name.lower() in COLORS:
        raise InputError(f"the piece's name is missing; {EXAMPLE}.")
    found = _NAME.fullmatch(name)
    kind = parse_kind(found[1] if found else name)
    square_in_name = parse_square(found[2]) if found and found[2] else None
    if not color:
        raise InputError(f"the color is missing; {EXAMPLE}.")
    if _COORDINATE.fullmatch(color) and len(place) < 2 and not _SQUARE.fullmatch("".join(place)):
        raise InputError(f"the color or part of the square is missing; {EXAMPLE}.")
    side = parse_color(color)
    square = square_in_name if square_in_name and not any(place) else _read_square(place)
    return kind.at(square, side), square_in_name


def _by_header(line: str, words: list[str], header: Header) -> list[str]:
    fields = split_fields(line, header.separator) if header.separator else words.copy()
    if len(fields) == header.width + 1 and _NUMBER.fullmatch("".join(words_of(fields[0]))):
        fields = fields[1:]  # R and pandas number the rows without naming that column
    if len(fields) < header.width and len(fields) < len(words):
        # The row is not separated like the header, so line its words up with the named columns.
        order = sorted(header.places, key=header.places.__getitem__)
        places = {role: order.index(role) for role in header.places}
        return _by_header(line, words, Header(None, places, len(order)))
    _refuse_extras(words_of(" ".join(fields[header.width :])))
    return [" ".join(words_of("".join(fields[at : at + 1]))) for at in header.places.values()]


def _by_order(words: list[str]) -> list[str]:
    words = list(dropwhile(_NUMBER.fullmatch, words)) or words  # the row may be numbered
    if len(words) > 2 and words[2].lower() in COLORS and _shape(words[:2]) in ("Nd", "NS"):
        words = [words[0] + words[1], *words[2:]]  # Pawn 2 or Rook a1 is one name
    name, color, *place = [*words, ""] if len(words) == 1 else words
    if name.lower() in COLOR_WORDS and _NAME.fullmatch(color):
        name, color = color, name
    length = 1 if place and _SQUARE.fullmatch(place[0]) else 2
    if _NAME.fullmatch(name) and color.lower() in COLOR_WORDS:  # or else that is the mistake
        _refuse_extras(place[length:])
    return [name, color, *place[:length]]


def _refuse_extras(extras: list[str]) -> None:
    """A remark may follow the square. A second piece or square may not: it would be lost."""
    if extras and (all(map(_COORDINATE.fullmatch, extras)) or looks_like_a_piece("", extras)):
        raise InputError(
            f"{quote(' '.join(extras))} follows the square; put one piece on each line, "
            "and start a remark with #."
        )


def _read_square(place: Sequence[str]) -> Square:
    if len(place) == 1 and _SQUARE.fullmatch(place[0].replace(" ", "")):
        return parse_square(place[0])
    column, row, *_ = [*place, "", ""]
    if not column:
        raise InputError(f"the column is missing; {EXAMPLE}.")
    if not re.fullmatch(rf"[A-Za-z]|{NUMBER}", column):
        raise InputError(f"{quote(column)} is not a column; use a letter from a to h.")
    if not row:
        raise InputError(f"the row number is missing; {EXAMPLE}.")
    if not _NUMBER.fullmatch(row):
        raise InputError(f"{quote(row)} is not a row; use a number from 1 to 8, after the column.")
    return parse_square(f"{column} {row}")
