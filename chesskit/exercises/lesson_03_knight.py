"""Lesson 3: the knight, lists and loops."""

from chesskit.checking.answers import in_any_order
from chesskit.checking.exercise import Exercise, Trial
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.shared.moves import (
    MIDDLE_FIRST,
    Pair,
    comparison,
    knight_targets,
    rule_exercise,
    square_off_the_board,
)
from chesskit.rules.pieces import KNIGHT


def _squares_picture(failure: Trial) -> Diagram:
    start = failure.arguments
    return comparison([KNIGHT.at(start)], start, failure.expected, failure.actual)


def _two_jumps(x: int, y: int) -> list[Pair]:
    return sorted({second for first in knight_targets(x, y) for second in knight_targets(*first)})


EXERCISES = [
    rule_exercise(
        KNIGHT,
        [
            "Work out the gap across and the gap up or down. Which pairs of gaps make an L?",
            "There are two: 1 and 2, or 2 and 1. You can ask whether a pair is in a list.",
        ],
    ),
    Exercise(
        "knight_moves",
        "x, y",
        [
            "Write the eight jumps as a list of pairs. Start with an empty list for the answer.",
            "For each jump, work out where the knight lands, and append that square.",
            "Append it only if both coordinates are from 1 to 8. Return after the loop.",
        ],
        cases=lambda: MIDDLE_FIRST,
        truth=knight_targets,
        form=in_any_order,
        symptom=square_off_the_board,
        picture=_squares_picture,
    ),
    Exercise(
        "mobility",
        "",
        [
            "One loop over x, with one over y inside it, visits all 64 squares. Append in there.",
            "The list starts before both loops. return comes last, lined up with the first for.",
        ],
        cases=lambda: [()],
        truth=lambda: [(square, len(knight_targets(*square))) for square in sorted(MIDDLE_FIRST)],
        form=in_any_order,
    ),
    Exercise(
        "two_jumps",
        "x, y",
        [
            "Loop over the first jumps. From each of those squares, loop over the second jumps.",
            "Two routes can end on one square, so append a square only if it is not in your list.",
        ],
        cases=lambda: sorted(MIDDLE_FIRST),
        truth=_two_jumps,
        form=in_any_order,
        symptom=square_off_the_board,
        picture=_squares_picture,
    ),
]
