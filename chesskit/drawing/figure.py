"""A board as a matplotlib figure. pyplot never hears of it, so nothing leaks."""

import io
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from chesskit.drawing.diagram import Diagram
from chesskit.drawing.shapes import board_shapes
from chesskit.drawing.tiles import BOARD_PIXELS, MARGIN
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


def draw_on(diagram: Diagram, ax: Axes | None, flip: bool) -> Figure | Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {quote(ax)}; or leave it out.")
    outlines, colors = zip(*board_shapes(diagram, flip), strict=True)
    axes = ax or BoardFigure(figsize=(BOARD_PIXELS / DPI,) * 2, dpi=DPI).add_axes((0, 0, 1, 1))
    board = PathCollection(outlines, facecolors=colors, edgecolors="none", linewidths=0, snap=False)
    axes.add_collection(board, autolim=False)
    limits = (0.5 - MARGIN, SIZE + 0.5 + MARGIN)
    axes.set(xlim=limits, ylim=limits, aspect="equal")
    axes.set_axis_off()
    return ax or cast(Figure, axes.figure)
