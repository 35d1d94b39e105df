"""How pieces, marks and the board look. Figures and the live board's tiles both start here.

Everything is a filled outline, never a line, so it keeps its proportions at any size.
Marks differ in shape as well as in color.
"""

from functools import cache
from typing import NamedTuple

from matplotlib.path import Path

from chesskit.drawing.diagram import Diagram
from chesskit.drawing.outlines import box, disc, hollow, lettering, moved, polygon, silhouette, star
from chesskit.drawing.tiles import (
    AMBER,
    AROUND,
    BANNER,
    BLUE,
    BOARDS,
    DARK,
    FRAME,
    GREEN,
    INK,
    LIGHT,
    MARGIN,
    PAPER,
    RED,
    YELLOW,
    Tile,
    heat_colors,
    label_text,
    place,
    tiles_on,
)
from chesskit.rules.pieces import Piece
from chesskit.rules.squares import SIZE, SQUARES, file_name, is_dark

GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
TICK = polygon((-0.18, 0), (-0.12, 0.06), (-0.05, -0.02), (0.12, 0.16), (0.19, 0.1), (-0.05, -0.15))
CROSS = Path.make_compound_path(
    polygon((-0.16, -0.1), (-0.1, -0.16), (0.16, 0.1), (0.1, 0.16)),
    polygon((0.1, -0.16), (0.16, -0.1), (-0.1, 0.16), (-0.16, 0.1)),
)
TRIANGLE = polygon((-0.2, -0.14), (0.2, -0.14), (0, 0.21))
DIAMOND = polygon((0, -0.36), (0.36, 0), (0, 0.36), (-0.36, 0))


class Shape(NamedTuple):
    outline: Path
    color: str


@cache
def tile_shapes(tile: Tile) -> list[Shape]:
    if tile in BOARDS:
        scale = 1 / (SIZE + 2 * MARGIN)
        shift, board = -scale * (SIZE + 1) / 2, _empty_board(tile != BOARDS[0])
        return [Shape(moved(outline, shift, shift, scale), color) for outline, color in board]
    if len(tile) == 1:
        return _piece(tile)
    return _mark(tile.removesuffix(AROUND), around_piece=tile.endswith(AROUND))


def board_shapes(diagram: Diagram, flip: bool = False) -> list[Shape]:
    """A whole picture. The middle of a1 is at (1, 1) and that of h8 at (8, 8), unless flipped."""
    shapes = _empty_board(flip).copy()
    heat = heat_colors(diagram)
    for square in SQUARES:
        layers = [Shape(box(1), heat[square])] if square in heat else []
        layers += [shape for tile in tiles_on(diagram, square) for shape in tile_shapes(tile)]
        if square in diagram.labels:
            layers += _label(diagram.labels[square], diagram.pieces.get(square))
        x, y = place(square.file, flip), place(square.rank, flip)
        shapes += [Shape(moved(outline, x, y), color) for outline, color in layers]
    return shapes


def banner_shapes(title: str, advice: str) -> list[Shape]:
    """Pales a board, and writes two lines on a band above it."""
    middle, width = (SIZE + 1) / 2, SIZE + 2 * MARGIN
    band = middle + (width + BANNER) / 2
    return [
        Shape(moved(box(width), middle, middle), PAPER + "55"),
        Shape(moved(box(width, BANNER), middle, band), BLUE),
        Shape(moved(lettering(title, 0.3, bold=False, widest=SIZE), middle, band + 0.25), PAPER),
        Shape(moved(lettering(advice, 0.35, widest=SIZE), middle, band - 0.22), PAPER),
    ]


@cache
def _empty_board(flip: bool) -> list[Shape]:
    middle, edge = (SIZE + 1) / 2, 0.5 - MARGIN / 2
    dark = [moved(box(1), *square) for square in SQUARES if is_dark(square)]
    names = []
    for number in range(1, SIZE + 1):
        letter = file_name(number)
        # Letters are centered by their ink, so nudge them back onto one baseline.
        lift = 0.027 if letter in "bdfh" else -0.027 if letter == "g" else 0
        names.append(moved(lettering(letter, 0.26), place(number, flip), edge + lift))
        names.append(moved(lettering(str(number), 0.26), edge, place(number, flip)))
    return [
        Shape(moved(box(SIZE + 2 * MARGIN), middle, middle), FRAME),
        Shape(moved(box(SIZE), middle, middle), LIGHT),
        Shape(Path.make_compound_path(*dark), DARK),
        Shape(Path.make_compound_path(*names), LIGHT),
    ]


def _piece(letter: str) -> list[Shape]:
    if letter in GLYPHS:
        glyph = lettering(GLYPHS[letter], 1.08, bold=False)
        return [Shape(silhouette(glyph), PAPER), Shape(glyph, INK)]
    face, ink = (PAPER, INK) if letter.isupper() else (INK, PAPER)
    return [
        Shape(disc(0.38), INK),
        Shape(disc(0.345), face),
        Shape(hollow(disc(0.31), 0.94), ink),
        Shape(lettering(letter.upper(), 0.42, widest=0.42), ink),
    ]


def _mark(mark: str, around_piece: bool) -> list[Shape]:
    def badge(*shapes: Shape, side: int = 1) -> list[Shape]:
        x, y, scale = (0.29 * side, 0.29, 0.62) if around_piece or side < 0 else (0, 0, 1)
        return [Shape(moved(outline, x, y, scale), color) for outline, color in shapes]

    def border(color: str) -> Shape:
        return Shape(hollow(box(1), 0.87), color)

    def corner(side: int, color: str, edge: str) -> list[Shape]:
        x = side / 2
        return [
            Shape(polygon((x, -0.5), (x - side * size, -0.5), (x, size - 0.5)), fill)
            for size, fill in [(0.34, edge), (0.29, color)]
        ]

    match mark:
        case "last":
            return [Shape(box(1), YELLOW + "80")]
        case "selected":
            return [Shape(box(1), YELLOW), Shape(hollow(box(1), 0.94), FRAME)]
        case "check":
            return [Shape(disc(0.49), RED + "70"), Shape(disc(0.42), RED + "a0")]
        case "white_attack":
            return [Shape(box(1), "#58b4ff88"), *corner(-1, PAPER, INK)]
        case "black_attack":
            return [Shape(box(1), "#ff4f5e66"), *corner(1, INK, PAPER)]
        case "blocks":
            return badge(
                Shape(disc(0.31), PAPER),
                Shape(disc(0.27), FRAME),
                Shape(box(0.34, 0.1), PAPER),
                side=-1,
            )
        case "star":
            return [Shape(star(0.44), INK), Shape(star(0.36), AMBER)]
        case "reachable":
            return [Shape(hollow(disc(0.5), 0.84) if around_piece else disc(0.15), GREEN)]
        case "allowed":
            sign = [Shape(disc(0.31), PAPER), Shape(disc(0.28), GREEN), Shape(TICK, PAPER)]
            return [border(GREEN), *badge(*sign)]
        case "refused" | "extra":
            sign = badge(Shape(box(0.56), PAPER), Shape(box(0.5), RED), Shape(CROSS, PAPER))
            return [border(RED), *sign] if mark == "refused" else sign
        case "missed":
            diamond = [Shape(moved(DIAMOND, 0, 0, 1.12), PAPER), Shape(DIAMOND, BLUE)]
            return badge(*diamond, Shape(lettering("?", 0.42), PAPER))
        case _:
            sign = [
                Shape(moved(TRIANGLE, 0, 0, 1.65), INK),
                Shape(moved(TRIANGLE, 0, 0, 1.3), AMBER),
            ]
            warning = badge(*sign, Shape(lettering("!", 0.34), INK), side=-1)
            return [Shape(hollow(box(0.87), 0.88), AMBER), *warning]


def _label(value: object, piece: Piece | None) -> list[Shape]:
    text = label_text(value)
    if piece is None:
        return [Shape(lettering(text, 0.42), INK)]
    corner = [Shape(disc(0.19), INK), Shape(lettering(text, 0.25, widest=0.3), PAPER)]
    return [Shape(moved(outline, 0.3, -0.3), color) for outline, color in corner]
