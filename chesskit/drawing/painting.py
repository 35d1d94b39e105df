"""Paints the live board's tiles and the stills. It uses no Figure, which would be slower."""

import io

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.transforms import Affine2D
from PIL import Image  # comes with matplotlib, which saves its own PNGs with it

from chesskit.drawing.diagram import Diagram
from chesskit.drawing.shapes import Shape, banner_shapes, board_shapes, tile_shapes
from chesskit.drawing.tiles import BANNER, MARGIN, WIDTH, Tile


def paint_tile(tile: Tile) -> str:
    text = io.StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    renderer = RendererSVG(100, 100, text, metadata=no_metadata)
    _paint(renderer, tile_shapes(tile), Affine2D().translate(0.5, 0.5).scale(100))
    renderer.finalize()
    return " ".join(text.getvalue().split())


def board_png(diagram: Diagram, flip: bool, banner: tuple[str, ...], pixels: int) -> bytes:
    """`pixels` is the size of one square."""
    shapes = board_shapes(diagram, flip) + (banner_shapes(*banner) if banner else [])
    width = round(pixels * WIDTH)
    renderer = RendererAgg(width, width + (round(pixels * BANNER) if banner else 0), dpi=72)
    _paint(renderer, shapes, Affine2D().translate(MARGIN - 0.5, MARGIN - 0.5).scale(pixels))
    picture = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
    png = io.BytesIO()
    # A palette makes the file a third of the size, and notebooks hold many of these.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(png, "png")
    return png.getvalue()


def _paint(renderer: RendererBase, shapes: list[Shape], transform: Affine2D) -> None:
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    for outline, color in shapes:
        renderer.draw_path(pen, outline, transform, to_rgba(color))
