"""One line of a piece file: splitting it, telling what it is, and reading the piece in it."""

import csv
import re
from typing import NamedTuple

from chesskit.rules.colors import COLOR_WORDS, COLORS, parse_color
from chesskit.rules.errors import InputError, quote
from chesskit.rules.names import KIND_WORDS, parse_kind
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import NUMBER, Square, parse_square

EXAMPLE = "a row looks like King, black, a, 1"
SEPARATORS = "\t;,|"
# The words that a header may use for each column, the most telling first.
COLUMN_NAMES = {
    "piece": ["piecename", "piecetype", "piece", "pieces", "type", "kind", "figure", "name"],
    "color": ["color", "colour", "piececolor", "piececolour", "side", "player", "team"],
    "column": ["posx", "xpos", "positionx", "xposition", "x", "file", "column", "col", "letter"],
    "row": ["posy", "ypos", "positiony", "yposition", "y", "rank", "row"],
    "square": ["square", "position", "pos", "location"],
}
HEADER_WORDS = {name for names in COLUMN_NAMES.values() for name in names}

_WORD = re.compile(r"""[^\s,;|:="'`()\[\]{}\u2018\u2019\u201c\u201d\u201e«»]+""")
_WHOLE_DECIMAL = re.compile(rf"({NUMBER})(?:\.0*)?(?:[Ee]\+00)?")
# A name may carry its square or a number: Rooka1, Rook_a1, Pawn2.
_NAME = re.compile(rf"({'|'.join(KIND_WORDS)})[_-]?(?:([a-z][0-9]{{1,2}})|[0-9]*)", re.IGNORECASE)
_NUMBER = re.compile(NUMBER)
_SQUARE = re.compile(rf"[A-Za-z]{NUMBER}")
_PLACE = re.compile(rf"(?:[A-Za-z] ?|{NUMBER} ){NUMBER}\b")
_COORDINATE = re.compile(rf"[A-Za-z]|[A-Za-z]?{NUMBER}")


class Header(NamedTuple):
    separator: str | None  # None stands for spaces
    places: dict[str, int]  # which field holds the piece, the color and so on
    width: int


class Row(NamedTuple):
    placed: PlacedPiece
    square_in_name: Square | None


def words_of(text: str) -> list[str]:
    """The words of a line, whatever separates, quotes or bullets them."""
    words = []
    for word in _WORD.findall(text):
        if not word.isalnum():
            number = _WHOLE_DECIMAL.fullmatch(word)  # programs save 1 as 1.0 or 1.000e+00
            word = number[1] if number else word.rstrip(".")
        if any(map(str.isalnum, word)):
            words.append(word)
    return words


def read_header(line: str) -> Header | None:
    """The header that this line is, if it names the piece column and the square's."""
    separator = max(SEPARATORS, key=line.count) if any(s in line for s in SEPARATORS) else None
    names = [re.sub("[^a-z]", "", field.lower()) for field in _fields(line, separator)]
    if separator is None or sum(map(bool, names)) == 1:
        separator, names = None, _spaced_names(line)
    places = {}
    for role, choices in COLUMN_NAMES.items():
        if found := [name for name in choices if name in names]:
            places[role] = names.index(found[0])
    if {"column", "row"} <= places.keys():
        places.pop("square", None)
    elif "square" in places:
        places = {role: place for role, place in places.items() if role not in ("column", "row")}
    else:
        return None
    return Header(separator, places, len(names)) if {"piece", "color"} <= places.keys() else None


def looks_like_a_piece(words: list[str]) -> bool:
    """True for a row with mistakes in it, false for a title such as "White pieces, lab 1"."""
    names = sum(bool(_NAME.fullmatch(word)) for word in words)
    colors = sum(word.lower() in COLORS for word in words)
    coordinates = sum(bool(_COORDINATE.fullmatch(word)) for word in words)
    for at, word in enumerate(words):
        if word.lower() in COLORS and _PLACE.match(" ".join(words[at + 1 : at + 3])):
            return True
    if names and colors and coordinates >= 2:
        return True
    if names or colors:
        return names + colors + coordinates > len(words) / 2
    has_two_words = len(words) in (3, 4) and words[0].isalpha() and words[1].isalpha()
    return has_two_words and len(words[1]) > 1 and bool(_SQUARE.fullmatch("".join(words[2:])))


def read_row(line: str, words: list[str], header: Header | None) -> Row:
    name, color, *place = _by_header(line, words, header) if header else _by_order(words)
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


def _fields(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return words_of(line)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a field longer than the csv module's limit
        return line.split(separator)


def _spaced_names(line: str) -> list[str]:
    """The names in a header that has only spaces, where "pos X" is one name."""
    names: list[str] = []
    for word in re.findall("[a-z]+", line.lower()):
        if names and names[-1] + word in HEADER_WORDS:
            names[-1] += word
        else:
            names.append(word)
    return names


def _by_header(line: str, words: list[str], header: Header) -> list[str]:
    fields = _fields(line, header.separator)
    if len(fields) == header.width + 1 and _NUMBER.fullmatch("".join(words_of(fields[0]))):
        fields = fields[1:]  # R and pandas number the rows without naming that column
    if len(fields) < header.width and len(fields) < len(words):
        # The row is not separated like the header, so line its words up with the named columns.
        order = sorted(header.places, key=header.places.__getitem__)
        places = {role: order.index(role) for role in header.places}
        return _by_header(line, words, Header(None, places, len(order)))
    _refuse_extras(words_of(" ".join(fields[header.width :])))
    fields += [""] * (header.width - len(fields))
    return [" ".join(words_of(fields[place])) for place in header.places.values()]


def _by_order(words: list[str]) -> list[str]:
    if len(words) > 1 and _NUMBER.fullmatch(words[0]):
        words = words[1:]  # the row's number
    name, color, *place = [*words, ""] if len(words) == 1 else words
    if name.lower() in COLOR_WORDS and _NAME.fullmatch(color):
        name, color = color, name
    length = 1 if place and _SQUARE.fullmatch(place[0]) else 2
    if _NAME.fullmatch(name) and color.lower() in COLOR_WORDS:  # or else that is the mistake
        _refuse_extras(place[length:])
    return [name, color, *place[:length]]


def _refuse_extras(extras: list[str]) -> None:
    """A remark may follow the square. A second piece or square may not: it would be lost."""
    if extras and (all(map(_COORDINATE.fullmatch, extras)) or looks_like_a_piece(extras)):
        raise InputError(
            f"{quote(' '.join(extras))} follows the square; put one piece on each line, "
            "and start a remark with #."
        )


def _read_square(place: list[str]) -> Square:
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
