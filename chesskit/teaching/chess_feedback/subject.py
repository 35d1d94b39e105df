"""The chess values and pictures that the checker and its pages use."""

import json
from math import ceil
from string import ascii_letters

from chesskit.drawing import mosaic, tiles
from chesskit.drawing.diagram import board_text, legend
from chesskit.drawing.notebook import address_of
from chesskit.html import asset, render
from chesskit.rules.paths import Move
from chesskit.rules.squares import Square
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.subject import Subject
from chesskit.teaching.chess_feedback.move_rule import MoveRule
from chesskit.teaching.chess_feedback.sketch import sketch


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
    sketch=sketch,
    board=_board,
    progress_picture=_pawn_on_its_way,
    drawn_ahead=_every_tile,
)
