"""Geometry for shapes.py. One unit is one square, and (0, 0) is the middle of it."""

import math
import os
from functools import cache, lru_cache

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D


def polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def box(width: float, height: float | None = None) -> Path:
    x, y = width / 2, (height or width) / 2
    return polygon((-x, -y), (x, -y), (x, y), (-x, y))


def disc(radius: float) -> Path:
    return Path.circle((0, 0), radius)


def hollow(outline: Path, inner_scale: float) -> Path:
    """A symmetric outline with a hole of the same shape. The mirror image winds the other way."""
    hole = outline.transformed(Affine2D().scale(-inner_scale, inner_scale))
    return Path.make_compound_path(outline, hole)


def star(radius: float) -> Path:
    angles = [math.pi * point / 5 for point in range(10)]
    radii = [radius, radius * 0.45] * 5
    return polygon(
        *[(r * math.sin(a), r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]
    )


def moved(outline: Path, x: float, y: float, scale: float = 1) -> Path:
    return outline.transformed(Affine2D().scale(scale).translate(x, y))


@lru_cache(maxsize=512)
def lettering(text: str, size: float, *, bold: bool = True, widest: float = 0.9) -> Path:
    """Text as an outline around (0, 0). It is never read as math, whatever is in it."""
    points, codes = text_to_path.get_text_path(_font(bold), text, ismath=False)
    if not len(points):
        return Path(np.empty((0, 2)))
    outline = Path(np.asarray(points, dtype=float), codes)
    drawn = np.asarray(points)[np.asarray(codes) != Path.CLOSEPOLY]
    low, high = drawn.min(axis=0), drawn.max(axis=0)
    scale = min(size / text_to_path.FONT_SCALE, widest / (high[0] - low[0]))
    return outline.transformed(Affine2D().translate(*-(low + high) / 2).scale(scale))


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
def _font(bold: bool) -> FontProperties:
    # matplotlib's own copy, so the pieces look the same on every machine.
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return FontProperties(fname=os.path.join(matplotlib.get_data_path(), "fonts", "ttf", name))
