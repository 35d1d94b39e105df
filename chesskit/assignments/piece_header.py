"""The header of a piece file, whose names decide which column holds what."""

import csv
import re
from typing import NamedTuple

SEPARATORS = "\t;,|"
# The names that a header may use for each column, the most telling first.
COLUMN_NAMES = {
    "piece": ["piecename", "piecetype", "piece", "pieces", "type", "kind", "figure", "name"],
    "color": ["color", "colour", "side", "player", "team"],
    "column": ["posx", "xpos", "positionx", "xposition", "x", "file", "column", "col", "letter"],
    "row": ["posy", "ypos", "positiony", "yposition", "y", "rank", "row"],
    "square": ["square", "position", "pos", "location"],
}
KNOWN_NAMES = {name for names in COLUMN_NAMES.values() for name in names}
_NAMES_A_COLOR = re.compile("|".join(COLUMN_NAMES["color"]), re.IGNORECASE)


class Header(NamedTuple):
    separator: str | None  # None stands for spaces
    places: dict[str, int]  # which field holds the piece, the color and so on
    width: int


def split_fields(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a field longer than the csv module's limit
        return line.split(separator)


def read_header(line: str) -> Header | None:
    """The header that this line is, if it names columns for the piece, its color and its square."""
    if len(line) < len("type side pos") or not _NAMES_A_COLOR.search(line):
        return None
    separator: str | None = max(SEPARATORS, key=line.count)
    fields = [_words(field) for field in split_fields(line, separator or ",")]
    if sum(map(bool, fields)) == 1:
        separator, fields = None, _spaced_fields(line)
    places = _places(fields)
    if {"column", "row"} <= places.keys():
        roles = ["piece", "color", "column", "row"]
    else:
        roles = ["piece", "color", "square"]
    is_prose = separator is None and len(fields) > len(roles) + 2
    if is_prose or not places.keys() >= set(roles):
        return None
    return Header(separator, {role: places[role] for role in roles}, len(fields))


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", text)]


def _spaced_fields(line: str) -> list[list[str]]:
    """The names in a header that has only spaces, where "pos X" is one name."""
    fields: list[list[str]] = []
    for word in _words(line):
        if fields and "".join([*fields[-1], word]) in KNOWN_NAMES:
            fields[-1].append(word)
        else:
            fields.append([word])
    return fields


def _places(fields: list[list[str]]) -> dict[str, int]:
    """Whole names count first. Then one word of a name will do, as in "Y coordinate"."""
    places: dict[str, int] = {}
    for candidates in ([["".join(field)] for field in fields], fields):
        for role in ("color", "column", "row", "square", "piece"):
            matches = [
                place
                for name in COLUMN_NAMES[role]
                for place, words in enumerate(candidates)
                if name in words and place not in places.values()
            ]
            if matches:
                places.setdefault(role, matches[0])
    return places
