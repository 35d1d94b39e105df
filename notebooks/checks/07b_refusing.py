"""Lesson 7b: raising errors, and catching their messages."""

import chesskit as ck

from shared.armies import NAMES
from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "column_index",
        cases=[5, 1, 8, 9, 0, 2, 7, -3, 20],
        explain=worked_out(lambda x: "Columns 1 to 8 are all fine, and their indexes are 0 to 7."),
        hints=[
            "Look at row_index. First ask whether x is too small or too large.",
            'Under that if, write raise ValueError("..."). Below it, return the index.',
        ],
    ),
    ck.exercise(
        "letter_for",
        cases=["knight", "dragon", *NAMES, ""],
        hints=[
            "The function makes an error, but then hands it back like any other value.",
            "An error is not returned. It is raised.",
        ],
    ),
    ck.exercise(
        "comment_on_row",
        cases=[9, 4, 0, 1, 8, -2],
        explain=worked_out(
            lambda y: (
                'row_index(y) decides: "Good." if it returns, and the '
                "message of its error if it raises."
            )
        ),
        hints=[
            "Call row_index(y) under try. You don't need what it returns.",
            "Under except ValueError as error, return str(error).",
        ],
    ),
]
