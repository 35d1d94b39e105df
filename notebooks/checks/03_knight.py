"""Lesson 3: the knight, lists and loops."""

import chesskit as ck

from shared.aliases import Mistake, Trial
from shared.moves import (
    MIDDLE_FIRST,
    comparison,
    knight_targets,
    only_squares,
    placed,
    rule_exercise,
    square_off_the_board,
)
from shared.words import worked_out


def _squares_picture(failure: Trial) -> ck.Diagram:
    start = failure.arguments
    return comparison([placed("knight", start)], start, failure.expected, failure.actual)


def _two_jumps_symptom(trial: Trial) -> Mistake | None:
    start, given = trial.arguments, only_squares(trial.actual)
    for square in (square for square in given if square in knight_targets(*start)):
        return "one_jump", f"{square} is one jump away. Only a second jump's end counts."
    if {*trial.expected} - {*given} == {start}:
        return "no_way_back", f"{start} is missing: the knight can jump there and back."
    return square_off_the_board(trial)


EXERCISES = [
    rule_exercise(
        "knight",
        [
            "Work out the gap across and the gap up or down. Which pairs of gaps make an L?",
            "There are two: 1 and 2, or 2 and 1. You can ask whether a pair is in a list.",
        ],
    ),
    ck.exercise(
        "knight_moves",
        knight_targets,
        cases=lambda: MIDDLE_FIRST,
        hints=[
            "Write the eight jumps as a list of pairs. Start with an empty list for the answer.",
            "For each jump, work out where the knight lands, and append that square.",
            "Append it only if its x and its y are both from 1 to 8. Return after the loop.",
        ],
        any_order=True,
        explain=square_off_the_board,
        picture=_squares_picture,
    ),
    ck.exercise(
        "mobility",
        cases=lambda: [()],
        explain=worked_out(
            lambda: (
                "The list needs one item for each of the 64 squares, so append belongs "
                "inside both loops, and return after both."
            )
        ),
        hints=[
            "One loop over x, with one over y inside it, visits all 64 squares. Append in there.",
            "The list starts before both loops. return comes last, lined up with the first for.",
        ],
        any_order=True,
    ),
    ck.exercise(
        "two_jumps",
        cases=lambda: sorted(MIDDLE_FIRST),
        hints=[
            "Loop over the first jumps. From each of those squares, loop over the second jumps.",
            "Two routes can end on one square, so append a square only if it is not in your list.",
        ],
        any_order=True,
        explain=_two_jumps_symptom,
        picture=_squares_picture,
    ),
]
