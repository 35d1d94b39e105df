"""Tiles as SVG, and a still laid out from them.

A course's website has no matplotlib, so its tiles are drawn when it is built.
"""

import json
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import quote

from chesskit.drawing import tiles
from chesskit.drawing.diagram import Diagram
from chesskit.drawing.tiles import BANNER, BLUE, INK, MARGIN, PAPER, WIDTH, Tile
from chesskit.rules.squares import SIZE, SQUARES

DRAWN_AHEAD = Path(__file__).with_name("tiles.json")
SQUARE = 100  # browsers don't set text well in units as small as a square


@cache
def drawn_ahead() -> dict[Tile, str]:
    return json.loads(DRAWN_AHEAD.read_bytes()) if DRAWN_AHEAD.exists() else {}


@cache
def tile_svg(tile: Tile) -> str:
    if drawn_ahead():
        return drawn_ahead()[tile]
    from chesskit.drawing.painting import paint_tile  # matplotlib loads only when it is wanted

    return paint_tile(tile)


def svg_address(svg: str) -> str:
    return f"data:image/svg+xml,{quote(svg, safe=' /:=,')}"


def board_svg(diagram: Diagram, flip: bool, banner: tuple[str, ...] = ()) -> str:
    top = BANNER if banner else 0
    ids: dict[Tile, str] = {}
    parts = [_image(tiles.BOARDS[flip], WIDTH, f'y="{top * SQUARE}"')]
    heat = tiles.heat_colors(diagram)
    for square in SQUARES:
        x = MARGIN + tiles.place(square.file, flip) - 1
        y = top + MARGIN + SIZE - tiles.place(square.rank, flip)
        parts += [_box(x, y, 1, 1, heat[square])] if square in heat else []
        for tile in tiles.tiles_on(diagram, square):
            id = ids.setdefault(tile, f"tile{len(ids)}")
            parts.append(f'<use href="#{id}" x="{x * SQUARE:g}" y="{y * SQUARE:g}"/>')
        if square in diagram.labels:
            text = tiles.label_text(diagram.labels[square])
            if square in diagram.pieces:
                parts += [_box(x + 0.62, y + 0.62, 0.36, 0.36, INK)]
                parts += [_text(text, x + 0.8, y + 0.8, 0.25, 0.3, PAPER)]
            else:
                parts += [_text(text, x + 0.5, y + 0.5, 0.42, 0.9, INK)]
    if banner:
        parts += [_box(0, top, WIDTH, WIDTH, PAPER + "55"), _box(0, 0, WIDTH, top, BLUE)]
        lines = zip(banner, (0.35, 0.82), strict=True)
        parts += [_text(line, WIDTH / 2, y, 0.35, SIZE, PAPER) for line, y in lines]
    used = "".join(_image(tile, 1, f'id="{id}"') for tile, id in ids.items())
    size = f"0 0 {WIDTH * SQUARE:g} {(WIDTH + top) * SQUARE:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" font-family="sans-serif" '
        f'font-weight="bold" text-anchor="middle"><defs>{used}</defs>{"".join(parts)}</svg>'
    )


def _image(tile: Tile, size: float, more: str) -> str:
    side = f"{size * SQUARE:g}"
    return f'<image {more} width="{side}" height="{side}" href="{svg_address(tile_svg(tile))}"/>'


def _box(x: float, y: float, width: float, height: float, color: str) -> str:
    x, y, width, height = (round(number * SQUARE) for number in (x, y, width, height))
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'


def _text(text: str, x: float, y: float, size: float, widest: float, color: str) -> str:
    size = min(size, 1.7 * widest / (len(text) or 1))  # a letter is about 0.6 of its size wide
    x, y, size = (round(number * SQUARE) for number in (x, y + size / 3, size))
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{color}">{escape(text)}</text>'
