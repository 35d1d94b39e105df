"""Squares: a1 is (1, 1) and h8 is (8, 8)."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from chesskit.rules.equality import EqualsItsText
from chesskit.wording import InputError, quote

SIZE = 8
LETTERS = "abcdefghijklmnopqrstuvwxyz"


class _Pair(NamedTuple):
    file: int
    rank: int


class Square(EqualsItsText, _Pair):
    """A file (column) and a rank (row). It may lie off the board, so that we can say so.

    It equals both its name and its pair. A value has only one hash, and a square's is the pair's,
    because the lessons use pairs as the keys of their dicts.
    """

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        column = file_name(self.file)
        return f"{column}{self.rank}" if column.isalpha() else f"({column}, {self.rank})"

    @property
    def on_board(self) -> bool:
        return 1 <= self.file <= SIZE and 1 <= self.rank <= SIZE


SQUARES = tuple(Square(file, rank) for file in range(1, SIZE + 1) for rank in range(1, SIZE + 1))
# A dict finds a key sooner when given the very object it stores, so moves share these 64.
_SHARED = {(file, rank): square for square in SQUARES for file, rank in [square]}

SquareLike = Square | tuple[int, int] | str


def _reading_names(method: Callable[..., Any]) -> Callable[..., Any]:
    """A method of set, which now takes {"b3"} for the set of that square, as its result will."""

    def with_squares(squares: set[Square], *others: Any) -> Any:
        result = method(squares, *map(_as_squares, others))
        holds_squares = type(result) is set and {*map(type, result)} <= {Square}
        return SquareSet(result) if holds_squares else result

    return with_squares


def _as_squares(items: Any) -> Any:
    if type(items) not in (set, frozenset, list, tuple) or str not in map(type, items):
        return items
    return type(items)(map(_as_square, items))


def _as_square(item: object) -> object:
    try:
        return parse_square(item)
    except InputError:
        return item


class SquareSet(set[Square]):
    """A set of squares that prints in order, and understands names: `"c6" in squares`."""

    def __contains__(self, square: object) -> bool:
        return super().__contains__(parse_square(square) if isinstance(square, str) else square)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(str, sorted(self))) + "}"


_OPERATORS = "eq ne lt le gt ge and rand or ror sub rsub xor rxor isub iand"
_METHODS = "issubset issuperset isdisjoint intersection difference symmetric_difference union copy"
for _name in [*(f"__{operator}__" for operator in _OPERATORS.split()), *_METHODS.split()]:
    setattr(SquareSet, _name, _reading_names(getattr(set, _name)))


def file_name(file: int) -> str:
    return LETTERS[file - 1] if 1 <= file <= len(LETTERS) else str(file)


def square_at(file: int, rank: int) -> Square:
    return _SHARED.get((file, rank)) or Square(file, rank)


def square_from_indexes(row: int, column: int) -> Square:
    """The square at grid[row][column], where row 0 is rank 8."""
    return square_at(column + 1, SIZE - row)


def indexes_of(square: Square) -> tuple[int, int]:
    return SIZE - square.rank, square.file - 1


GRID = tuple(tuple(square_from_indexes(row, col) for col in range(SIZE)) for row in range(SIZE))


def step(square: Square, right: int, up: int) -> Square:
    return square_at(square.file + right, square.rank + up)


def is_dark(square: Square) -> bool:
    return (square.file + square.rank) % 2 == 0


def describe_step(start: Square, target: Square) -> str:
    """For example "d1 to e3 is 1 across and 2 up"."""
    across, up = abs(target.file - start.file), target.rank - start.rank
    parts = [f"{across} across"] if across else []
    if up:
        parts.append(f"{abs(up)} {'up' if up > 0 else 'down'}")
    return f"{start} to {target} is {' and '.join(parts)}"


def why_off_board(square: Square) -> str:
    sentence = f"{square} is off the board: columns run from a to h and rows from 1 to 8."
    if 0 in square:
        sentence += " Columns and rows start at 1, not at 0."
    return sentence


NUMBER = r"-?[0-9]{1,9}"
_SQUARE = re.compile(rf"(?:([a-z]) ?[,;]? ?|({NUMBER})(?: ?[,;] ?| ))({NUMBER})")


def tidy(text: str) -> str:
    """Undo what keyboards and word processors do: wide letters, odd and repeated spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def parse_square(value: object) -> Square:
    """Read "d1", "D1", "D, 1", "d 1", "4, 1" or (4, 1)."""
    match value:
        case (int(file), int(rank)):
            return square_at(file, rank)
        case str(text) if found := _SQUARE.fullmatch(tidy(text).lower().strip("()[]\"'. ")):
            letter, number, row = found.groups()
            return square_at(LETTERS.index(letter) + 1 if letter else int(number), int(row))
    raise InputError(
        f"{quote(value)} is not a square; type a column letter, then a row number, such as d4."
    )


def parse_board_square(value: object) -> Square:
    """Read a square that has to be on the board."""
    square = parse_square(value)
    if not square.on_board:
        raise InputError(why_off_board(square))
    return square
