"""Lesson 0c: comparisons, and, or and not."""

import chesskit as ck

from shared.moves import MIDDLE_FIRST, ONE_TO_EIGHT
from shared.words import listed, worked_out


def _edges(x: int, y: int) -> str:
    edges = [f"column {x}"] * (x in (1, 8)) + [f"row {y}"] * (y in (1, 8))
    return f"The edges are columns 1 and 8, and rows 1 and 8. This square is on: {listed(edges)}."


EXERCISES = [
    ck.exercise(
        "is_pawn_row",
        cases=[2, *(y for y in ONE_TO_EIGHT if y != 2)],
        explain=worked_out(lambda y: f"Only row 2 counts, and y is {y}."),
        hints=["Ask whether y is equal to 2.", "Write return, and then a comparison with ==."],
    ),
    ck.exercise(
        "in_top_right",
        cases=MIDDLE_FIRST,
        explain=worked_out(
            lambda x, y: f"Both x and y must be 5 or more. Here x is {x} and y is {y}."
        ),
        hints=[
            "Ask one question about x and one about y. Both must be true.",
            "Column 5 itself counts, so the question is: at least 5?",
        ],
        mistakes={
            "Column 5 and row 5 belong to the quarter, but your code leaves them out.": (
                lambda x, y: x > 5 and y > 5
            ),
            "Your code says yes if just one of x and y is large enough. Both must be.": (
                lambda x, y: x >= 5 or y >= 5
            ),
        },
    ),
    ck.exercise(
        "is_on_rim",
        cases=MIDDLE_FIRST,
        explain=worked_out(_edges),
        hints=[
            "There are four edges: two columns and two rows. One of them is enough.",
            "Write four whole comparisons, with or between them.",
        ],
        mistakes={
            "Your code finds only the corners. Touching one edge is enough.": (
                lambda x, y: x in (1, 8) and y in (1, 8)
            ),
            "Your code finds the two sides, but not rows 1 and 8.": lambda x, y: x in (1, 8),
            "Your code finds column 1 and row 1, but not column 8 and row 8.": (
                lambda x, y: 1 in (x, y)
            ),
        },
    ),
    ck.exercise(
        "is_inside_rim",
        cases=MIDDLE_FIRST,
        explain=worked_out(_edges),
        hints=[
            "A square is inside exactly when it is not on the rim.",
            "Call is_on_rim with x and y in parentheses, and put not before the call.",
        ],
    ),
]
