"""draw(): a board as a matplotlib figure. pyplot never hears of it, so nothing leaks."""

import io
import warnings
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from chesskit.drawing.diagram import diagram_of, note_on_left_out
from chesskit.drawing.shapes import MARGIN, board_shapes
from chesskit.drawing.tiles import BOARD_PIXELS
from chesskit.rules.squares import SIZE
from chesskit.wording import InputError, quote

DPI = 200


class BoardFigure(Figure):
    """A figure that shows itself in a notebook, sharp on HiDPI screens."""

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=DPI)
        width = round(self.get_figwidth() * DPI / 2)
        return {"image/png": png.getvalue()}, {"image/png": {"width": width}}

    def __repr__(self) -> str:
        return "<chess board>"


def draw(thing: object, ax: Axes | None = None, *, flip: bool = False) -> Figure | Axes:
    """Draw a game, a verdict, placed pieces, a set of squares, an 8 by 8 grid or a diagram.

    Returns a new Figure, which `savefig` saves as PNG, SVG or PDF, or `ax` if you gave one.
    `flip` shows the board from Black's side.
    """
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {quote(ax)}; or leave it out.")
    diagram = diagram_of(thing)
    if note := note_on_left_out(diagram):
        warnings.warn(note, stacklevel=2)
    outlines, colors = zip(*board_shapes(diagram, flip), strict=True)
    if ax is None:
        figure = BoardFigure(figsize=(BOARD_PIXELS / DPI,) * 2, dpi=DPI)
        axes = figure.add_axes((0, 0, 1, 1))
    else:
        axes = ax
    board = PathCollection(outlines, facecolors=colors, edgecolors="none", linewidths=0, snap=False)
    axes.add_collection(board, autolim=False)
    limits = (0.5 - MARGIN, SIZE + 0.5 + MARGIN)
    axes.set(xlim=limits, ylim=limits, aspect="equal")
    axes.set_axis_off()
    return figure if ax is None else ax
