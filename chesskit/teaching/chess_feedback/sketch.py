"""ck.trace, with a board for the squares and grids that a function's variables hold."""

import re
from collections.abc import Iterator
from typing import Any

from chesskit.drawing.diagram import diagram_of
from chesskit.rules.game import Game
from chesskit.rules.squares import SIZE, Square, square_at, square_from_indexes
from chesskit.teaching.checker.explain.stepper import Stepper, step_through
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.checker.subject import Sketch

# x1 and y1, stop_x and stop_y, r2 and c2, row and col.
FIRST_OF_A_PAIR = re.compile(r"(\w+_|)(x|r|row)(\d?)")
PARTNERS = {"x": ["y"], "r": ["c"], "row": ["col", "column"]}
NOT_SQUARES = re.compile("step|gap|jump|dir|offset|delta|diff|pair|straight|diagonal|both", re.I)


def trace(function: Function, *arguments: Any) -> Stepper:
    """Step through one call of your function: `trace(rook, 4, 4, 4, 7)`."""
    return step_through(function, arguments)


def sketch(variables: dict[str, Any]) -> Sketch:
    pairs = list(_named_pairs(variables))
    has_grid = any(map(_is_grid, variables.values()))
    by_rows = has_grid or any(is_row for _, is_row, _ in pairs)
    found: Sketch = []
    for name, value in variables.items():
        if _is_grid(value) or isinstance(value, Game):
            pieces = diagram_of(value).pieces
            found += [(str(square), piece.letter, "") for square, piece in pieces.items()]
        elif NOT_SQUARES.search(name):
            continue
        elif square := _square(value, by_rows):
            found.append((str(square), "last", name))
        elif isinstance(value, list | tuple | set | dict) and len(value) <= SIZE * SIZE:
            squares = [_square(item, by_rows) for item in value]
            found += [(str(square), "", f"•{name}") for square in squares] if all(squares) else []
    for name, is_row, pair in pairs:
        if square := _square(pair, is_row):
            found.append((str(square), "last", name))
    return found


def _named_pairs(variables: dict[str, Any]) -> Iterator[tuple[str, bool, tuple[Any, Any]]]:
    for name, value in variables.items():
        if parts := FIRST_OF_A_PAIR.fullmatch(name):
            for partner in (f"{parts[1]}{word}{parts[3]}" for word in PARTNERS[parts[2]]):
                if partner in variables and isinstance(value, int):
                    yield f"{name},{partner}", parts[2] != "x", (value, variables[partner])


def _square(value: Any, by_rows: bool) -> Square | None:
    if isinstance(value, tuple) and [type(number) for number in value] == [int, int]:
        is_indexes = by_rows and not isinstance(value, Square)
        square = square_from_indexes(*value) if is_indexes else square_at(*value)
        return square if square.on_board else None
    return None


def _is_grid(value: Any) -> bool:
    def has_eight(items: Any) -> bool:
        return type(items) is list and len(items) == SIZE

    return has_eight(value) and all(map(has_eight, value))
