"""How pieces, marks and the board look. Figures and the live board's tiles both start here.

Everything is a filled outline, never a line, so it keeps its proportions at any size. One unit is
one square, and (0, 0) is the middle of it. Marks differ in shape as well as in color.
"""

import os
from collections.abc import Iterable
from functools import cache, lru_cache

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from chesskit.drawing import tiles
from chesskit.drawing.diagram import Diagram
from chesskit.drawing.tiles import AMBER, BLUE, DARK, FRAME, GREEN, INK, LIGHT, PAPER, RED, YELLOW
from chesskit.rules.squares import SIZE, SQUARES, file_name, is_dark

Shape = tuple[Path, str]  # an outline, and the color that fills it

GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
MIDDLE = (SIZE + 1) / 2  # of the board
# These fonts come with matplotlib, so the pieces look the same on every machine.
FONTS = os.path.join(matplotlib.get_data_path(), "fonts", "ttf")
REGULAR = FontProperties(fname=os.path.join(FONTS, "DejaVuSans.ttf"))
BOLD = FontProperties(fname=os.path.join(FONTS, "DejaVuSans-Bold.ttf"))


def polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


TICK = polygon((-0.18, 0), (-0.12, 0.06), (-0.05, -0.02), (0.12, 0.16), (0.19, 0.1), (-0.05, -0.15))
CROSS = Path.make_compound_path(
    polygon((-0.16, -0.1), (-0.1, -0.16), (0.16, 0.1), (0.1, 0.16)),
    polygon((0.1, -0.16), (0.16, -0.1), (-0.1, 0.16), (-0.16, 0.1)),
)
TRIANGLE = polygon((-0.2, -0.14), (0.2, -0.14), (0, 0.21))
DIAMOND = polygon((0, -0.36), (0.36, 0), (0, 0.36), (-0.36, 0))
STAR = Path.unit_regular_star(5, 0.45)


def box(width: float, height: float | None = None) -> Path:
    x, y = width / 2, (height or width) / 2
    return polygon((-x, -y), (x, -y), (x, y), (-x, y))


def disc(radius: float) -> Path:
    return Path.circle((0, 0), radius)


def moved(outline: Path, x: float, y: float, scale: float = 1) -> Path:
    return outline.transformed(Affine2D().scale(scale).translate(x, y))


def all_moved(shapes: Iterable[Shape], x: float, y: float, scale: float = 1) -> list[Shape]:
    return [(moved(outline, x, y, scale), color) for outline, color in shapes]


def hollow(outline: Path, inner_scale: float) -> Path:
    """Cut a hole in a symmetric outline. A hole must wind the other way, as a mirror image does."""
    hole = outline.transformed(Affine2D().scale(-inner_scale, inner_scale))
    return Path.make_compound_path(outline, hole)


@lru_cache(maxsize=512)
def lettering(text: str, size: float, font: FontProperties = BOLD, widest: float = 0.9) -> Path:
    """Text as an outline around (0, 0). It is never read as math, whatever is in it."""
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    if not len(points):
        return Path(np.empty((0, 2)))
    drawn = np.asarray(points)[np.asarray(codes) != Path.CLOSEPOLY]
    low, high = drawn.min(axis=0), drawn.max(axis=0)
    scale = min(size / text_to_path.FONT_SCALE, widest / (high[0] - low[0]))
    return Path(points, codes).transformed(Affine2D().translate(*-(low + high) / 2).scale(scale))


def silhouette(outline: Path) -> Path:
    """An outline with its holes filled, since a font's chess pieces are see-through."""
    points, codes = np.asarray(outline.vertices), np.asarray(outline.codes)
    starts = np.flatnonzero(codes == Path.MOVETO)[1:]
    contours = list(zip(np.split(points, starts), np.split(codes, starts), strict=True))
    areas = []
    for contour, _ in contours:
        x, y = contour[:-1].T
        areas.append(float(x @ np.roll(y, -1) - y @ np.roll(x, -1)))
    outward = max(areas, key=abs)  # a hole winds against the largest contour
    outer = [Path(*c) for c, area in zip(contours, areas, strict=True) if area * outward > 0]
    return Path.make_compound_path(*outer)


@cache
def tile_shapes(tile: tiles.Tile) -> list[Shape]:
    if tile in tiles.BOARDS:
        shift = -MIDDLE / tiles.WIDTH
        return all_moved(_empty_board(tile != tiles.BOARDS[0]), shift, shift, 1 / tiles.WIDTH)
    if len(tile) == 1:
        return _piece(tile)
    return _mark(tile.removesuffix(tiles.AROUND), around_piece=tile.endswith(tiles.AROUND))


def board_shapes(diagram: Diagram, flip: bool) -> list[Shape]:
    """A whole picture. The middle of a1 is at (1, 1) and that of h8 at (8, 8), unless flipped."""
    shapes = _empty_board(flip).copy()
    heat = tiles.heat_colors(diagram)
    for square in SQUARES:
        layers = [(box(1), heat[square])] if square in heat else []
        layers += [shape for tile in tiles.tiles_on(diagram, square) for shape in tile_shapes(tile)]
        if square in diagram.labels:
            layers += _label(tiles.label_text(diagram.labels[square]), square in diagram.pieces)
        shapes += all_moved(layers, tiles.place(square.file, flip), tiles.place(square.rank, flip))
    return shapes


def banner_shapes(title: str, advice: str) -> list[Shape]:
    """The shapes that make a board pale, and put two lines of text on a band above it."""
    band = MIDDLE + (tiles.WIDTH + tiles.BANNER) / 2
    return [
        (moved(box(tiles.WIDTH), MIDDLE, MIDDLE), PAPER + "55"),
        (moved(box(tiles.WIDTH, tiles.BANNER), MIDDLE, band), BLUE),
        (moved(lettering(title, 0.3, REGULAR, widest=SIZE), MIDDLE, band + 0.25), PAPER),
        (moved(lettering(advice, 0.35, widest=SIZE), MIDDLE, band - 0.22), PAPER),
    ]


@cache
def _empty_board(flip: bool) -> list[Shape]:
    edge = 0.5 - tiles.MARGIN / 2
    dark = [moved(box(1), *square) for square in SQUARES if is_dark(square)]
    names = []
    for number in range(1, SIZE + 1):
        letter = file_name(number)
        # Letters are centered by their ink, so nudge them back onto one baseline.
        lift = 0.027 if letter in "bdfh" else -0.027 if letter == "g" else 0
        names.append(moved(lettering(letter, 0.26), tiles.place(number, flip), edge + lift))
        names.append(moved(lettering(str(number), 0.26), edge, tiles.place(number, flip)))
    return [
        (moved(box(tiles.WIDTH), MIDDLE, MIDDLE), FRAME),
        (moved(box(SIZE), MIDDLE, MIDDLE), LIGHT),
        (Path.make_compound_path(*dark), DARK),
        (Path.make_compound_path(*names), LIGHT),
    ]


def _piece(letter: str) -> list[Shape]:
    if letter in GLYPHS:
        glyph = lettering(GLYPHS[letter], 1.08, REGULAR)
        return [(silhouette(glyph), PAPER), (glyph, INK)]
    face, ink = (PAPER, INK) if letter.isupper() else (INK, PAPER)
    return [
        (disc(0.38), INK),
        (disc(0.345), face),
        (hollow(disc(0.31), 0.94), ink),
        (lettering(letter.upper(), 0.42, widest=0.42), ink),
    ]


def _mark(mark: str, around_piece: bool) -> list[Shape]:
    def badge(*shapes: Shape, side: int = 1) -> list[Shape]:
        x, y, scale = (0.29 * side, 0.29, 0.62) if around_piece or side < 0 else (0, 0, 1)
        return all_moved(shapes, x, y, scale)

    def corner(side: int, color: str, edge: str) -> list[Shape]:
        x = side / 2
        return [
            (polygon((x, -0.5), (x - side * size, -0.5), (x, size - 0.5)), fill)
            for size, fill in [(0.34, edge), (0.29, color)]
        ]

    border = hollow(box(1), 0.87)
    match mark:
        case "last":
            return [(box(1), YELLOW + "80")]
        case "selected":
            return [(box(1), YELLOW), (hollow(box(1), 0.94), FRAME)]
        case "check":
            return [(disc(0.49), RED + "70"), (disc(0.42), RED + "a0")]
        case "white_attack":
            return [(box(1), "#58b4ff88"), *corner(-1, PAPER, INK)]
        case "black_attack":
            return [(box(1), "#ff4f5e66"), *corner(1, INK, PAPER)]
        case "blocks":
            sign = [(disc(0.31), PAPER), (disc(0.27), FRAME), (box(0.34, 0.1), PAPER)]
            return badge(*sign, side=-1)
        case "star":
            return [(moved(STAR, 0, 0, 0.44), INK), (moved(STAR, 0, 0, 0.36), AMBER)]
        case "reachable":
            return [(hollow(disc(0.5), 0.84) if around_piece else disc(0.15), GREEN)]
        case "allowed":
            sign = [(disc(0.31), PAPER), (disc(0.28), GREEN), (TICK, PAPER)]
            return [(border, GREEN), *badge(*sign)]
        case "refused" | "extra":
            sign = badge((box(0.56), PAPER), (box(0.5), RED), (CROSS, PAPER))
            return [(border, RED), *sign] if mark == "refused" else sign
        case "missed":
            diamond = [(moved(DIAMOND, 0, 0, 1.12), PAPER), (DIAMOND, BLUE)]
            return badge(*diamond, (lettering("?", 0.42), PAPER))
        case _:
            sign = [(moved(TRIANGLE, 0, 0, 1.65), INK), (moved(TRIANGLE, 0, 0, 1.3), AMBER)]
            warning = badge(*sign, (lettering("!", 0.34), INK), side=-1)
            return [(hollow(box(0.87), 0.88), AMBER), *warning]


def _label(text: str, on_piece: bool) -> list[Shape]:
    if on_piece:
        return all_moved([(disc(0.19), INK), (lettering(text, 0.25, widest=0.3), PAPER)], 0.3, -0.3)
    return [(lettering(text, 0.42), INK)]
