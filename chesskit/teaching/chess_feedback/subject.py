"""The chess values and pictures that the checker and its pages use."""

import json
import re
from collections.abc import Iterator
from math import ceil
from string import ascii_letters
from typing import Any

from chesskit.drawing import mosaic, tiles
from chesskit.drawing.diagram import board_text, diagram_of, legend
from chesskit.drawing.notebook import address_of
from chesskit.html import asset, render
from chesskit.rules.game import Game
from chesskit.rules.paths import Move
from chesskit.rules.squares import SIZE, Square, square_at, square_from_indexes
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.subject import Sketch, Subject
from chesskit.teaching.chess_feedback.move_rule import MoveRule

# x1 and y1, stop_x and stop_y, r2 and c2, row and col.
FIRST_OF_A_PAIR = re.compile(r"(\w+_|)(x|r|row)(\d?)")
PARTNERS = {"x": ["y"], "r": ["c"], "row": ["col", "column"]}
NOT_SQUARES = re.compile("step|gap|jump|dir|offset|delta|diff|pair|straight|diagonal|both", re.I)


def _sketch(variables: dict[str, Any]) -> Sketch:
    """Find the squares and grids that a function's variables hold, for the stepper's board."""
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


def _board(used: set[str]) -> str:
    images = json.dumps({tile: mosaic.tile_svg(tile) for tile in sorted(used)})
    script = asset(__package__, "templates/sketch.js")
    return render(__package__, "sketch.html", images=images, colors=tiles, script=script)


def _pawn_on_its_way(solved: int, total: int) -> str:
    """It crosses the board as the course goes on, and becomes a queen at the end."""
    place = 7 if solved == total else ceil(6 * solved / total)
    return render(__package__, "pawn.html", place=place)


def _every_tile() -> dict[str, bytes]:
    every = [*tiles.BOARDS, *tiles.TILED_MARKS, *ascii_letters]
    drawn = json.dumps({tile: mosaic.tile_svg(tile) for tile in every})
    return {f"drawing/{mosaic.DRAWN_AHEAD.name}": drawn.encode()}


CHESS = Subject(
    # Handouts store their right answers, and they hold a move as two pairs and a letter.
    compared_as={Verdict: bool, Move: lambda move: (*map(tuple, move.squares), move.promotion)},
    # A report shows a square as the pair that the exercises use, and not as d4.
    shown_as={Square: lambda square: str(tuple(square)), Move: str},
    move_exercise=MoveRule,
    image=lambda diagram, size: address_of(diagram, pixels=size),
    legend=legend,
    as_text=board_text,
    sketch=_sketch,
    board=_board,
    progress_picture=_pawn_on_its_way,
    drawn_ahead=_every_tile,
)
