"""A board as tiles: its measures and colors, and which tiles lie on each square."""

import math
from numbers import Real

from chesskit.drawing.diagram import MARKS, Diagram, marks_on
from chesskit.rules.squares import SIZE, Square
from chesskit.wording import shorten

LIGHT, DARK, FRAME = "#f0dcb8", "#b78b63", "#4a3728"
INK, PAPER = "#14110f", "#ffffff"
GREEN, RED, BLUE, AMBER, YELLOW = "#17603a", "#b71c1c", "#1456b8", "#ffb020", "#f7e36b"
MARGIN, BANNER = 0.4, 1.2  # in squares
WIDTH = SIZE + 2 * MARGIN
SQUARE_PIXELS = 90
BOARD_PIXELS = round(SQUARE_PIXELS * WIDTH)
SHOWN_WIDTH = BOARD_PIXELS // 2  # shown at half its size, it is sharp on HiDPI screens
COLDEST, HOTTEST = (237, 244, 252), (74, 152, 201)

# A tile is a square picture. Its name is a mark's name, a piece's letter, or one of the BOARDS.
Tile = str
BOARDS = "board", "board+flip"
BEHIND_PIECES = ("last", "selected", "check", "white_attack", "black_attack", "star", "reachable")
AROUND = "+piece"  # the form of a mark that leaves room for a piece
TILED_MARKS = [*MARKS, *(mark + AROUND for mark in MARKS)]


def tiles_on(diagram: Diagram, square: Square) -> list[Tile]:
    """The tiles that lie on a square, from the bottom up."""
    marks = marks_on(diagram, square)
    piece = diagram.pieces.get(square)
    if piece is None:
        return marks
    behind = [mark + AROUND for mark in marks if mark in BEHIND_PIECES]
    return [*behind, piece.letter, *(mark + AROUND for mark in marks if mark not in BEHIND_PIECES)]


def place(number: int, flip: bool) -> int:
    """Where a file is drawn, counted from the left, or a rank, counted from the bottom."""
    return SIZE + 1 - number if flip else number


def label_text(value: object) -> str:
    return shorten(f"{value:g}" if isinstance(value, float) else str(value), limit=12)


def heat_colors(diagram: Diagram) -> dict[Square, str]:
    """Labels that are numbers shade their squares: the larger, the darker."""
    numbers = {s: float(value) for s, value in diagram.labels.items() if isinstance(value, Real)}
    numbers = {square: number for square, number in numbers.items() if math.isfinite(number)}
    low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)
    return {square: _shade((n - low) / (high - low or 1)) for square, n in numbers.items()}


def _shade(heat: float) -> str:
    parts = (cold + (hot - cold) * heat for cold, hot in zip(COLDEST, HOTTEST, strict=True))
    return "#" + bytes(map(round, parts)).hex()
