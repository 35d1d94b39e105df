"""The chess values and pictures that the checker is told about."""

from chesskit.drawing.mosaic import tile_svg
from chesskit.drawing.notebook import address_of
from chesskit.drawing.text import legend
from chesskit.drawing.tiles import DARK, FRAME, LIGHT
from chesskit.rules.paths import Move
from chesskit.rules.squares import Square
from chesskit.rules.verdict import Verdict
from chesskit.teaching.checker.subject import SUBJECT
from chesskit.teaching.chess_feedback.sketch import sketch


def teach_the_checker() -> None:
    SUBJECT.compared_as[Verdict] = bool
    # Handouts store the right answers, and they hold a move in this form.
    SUBJECT.compared_as[Move] = lambda move: ((*move.start,), (*move.target,), move.promotion)
    SUBJECT.shown_as[Move] = str
    # A report shows a square as the pair that the exercises use, and not as d4.
    SUBJECT.shown_as[Square] = lambda square: str(tuple(square))
    SUBJECT.image, SUBJECT.legend = lambda diagram, size: address_of(diagram, pixels=size), legend
    SUBJECT.sketch, SUBJECT.tile = sketch, tile_svg
    SUBJECT.board_style = f"--light: {LIGHT}; --dark: {DARK}; --frame: {FRAME}"
