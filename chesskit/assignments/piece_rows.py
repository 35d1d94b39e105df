"""One line of a piece file: splitting it, telling what it is, and reading the piece in it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from chesskit.assignments.piece_header import Header, split_fields
from chesskit.rules.colors import COLOR_WORDS, COLORS, parse_color
from chesskit.rules.names import KIND_WORDS, parse_kind
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import NUMBER, Square, parse_square
from chesskit.wording import InputError, nearest, quote

EXAMPLE = "a row looks like King, black, a, 1"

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


class Row(NamedTuple):
    placed: PlacedPiece
    square_in_name: Square | None


def words_of(text: str) -> list[str]:
    """The words of a line, whatever separates, quotes or bullets them."""
    words = []
    found = _WORD.findall(text)
    for word in re.split("[-/._]", found[0]) if _is_glued(found) else found:
        if not word.isalnum():
            number = _WHOLE_DECIMAL.fullmatch(word)  # programs save 1 as 1.0 or 1.000e+00
            word = number[1] if number else word.strip(".#")
        if any(map(str.isalnum, word)):
            words.append(word)
    return words


def _is_glued(words: list[str]) -> bool:
    """As in King-black-a-1."""
    return len(words) == 1 and len(re.findall("[-/._]", words[0])) >= 3


def names_a_piece(words: list[str]) -> bool:
    return any(map(_NAME.fullmatch, words))


def looks_like_a_piece(line: str, words: list[str]) -> bool:
    """True for a row with mistakes in it, false for a title such as "White pieces, lab 1"."""
    shape = _shape(words).lstrip("d")  # the row may be numbered
    fields = sum(bool(field.strip()) for field in re.split("[,;|\t]", line))
    is_split_into_fields = fields > 1 and len(words) <= fields + 1
    if is_split_into_fields and re.search(f"[NC]|^[dS]*[wL].*{_PLACE}$", shape):
        return True
    if _BAD_ROW.search(shape):
        return True
    if re.fullmatch(f"w{_PLACE}", shape):
        return nearest(words[0], KIND_WORDS) is not None
    return "N" in shape and "w" not in shape


def ends_in_a_square(words: list[str]) -> bool:
    return bool(words) and bool(re.fullmatch("[a-h][1-8]", words[-1], re.IGNORECASE))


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
    return Row(kind.at(square, side), square_in_name)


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
