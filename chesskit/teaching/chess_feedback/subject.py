"""The chess values and pictures that the checker is told about."""

from chesskit.drawing.diagram import Diagram
from chesskit.drawing.notebook import picture
from chesskit.drawing.text import legend
from chesskit.rules.squares import Square
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.subject import SUBJECT
from chesskit.teaching.chess_feedback.sketch import board_style, sketch, tile


def teach_the_checker() -> None:
    SUBJECT.compared_as[Verdict] = bool
    # A report shows a square as the pair that the exercises use, and not as d4.
    SUBJECT.shown_as[Square] = lambda square: str(tuple(square))
    # Whatever else chesskit offers draws, saves or starts something.
    SUBJECT.harmless_modules = "chesskit.rules.", "chesskit.assignments."
    SUBJECT.image, SUBJECT.legend = _image, legend
    SUBJECT.sketch, SUBJECT.tile, SUBJECT.board_style = sketch, tile, board_style


def _image(diagram: Diagram, square_pixels: int) -> str:
    data, _ = picture(diagram, pixels=square_pixels)
    return f"data:image/png;base64,{data['image/png']}"
