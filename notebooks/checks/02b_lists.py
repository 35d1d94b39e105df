"""Lesson 2b: lists and pairs."""

import chesskit as ck

from shared.armies import NAMES
from shared.moves import MIDDLE_FIRST
from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "latest_move",
        cases=[(["e4", "e5", "Nf3"],), (["d4"],), (["c4", "e5"],), (["e4", "c5", "c3", "d5"],)],
        explain=worked_out(
            lambda game: f"Its length is {len(game)}, so its last index is {len(game) - 1}."
        ),
        hints=[
            "len(game) is the number of items. The last index is one less.",
            "Put that calculation in square brackets after game.",
        ],
        compare="value",
        mistakes={
            "Your code gives the last index. Use it to get the item: game[...].": (
                lambda game: len(game) - 1
            )
        },
    ),
    ck.exercise(
        "is_slider",
        cases=[*NAMES, "", "roo"],
        explain=worked_out(
            lambda name: (
                'Each of "rook", "bishop" and "queen" is a string of its '
                "own, and name must equal one of them."
            )
        ),
        hints=[
            "Make a list of the three names, each in quotes.",
            "Ask whether name is in that list, and return the answer.",
        ],
    ),
    ck.exercise(
        "is_knight_start",
        cases=MIDDLE_FIRST,
        explain=worked_out(
            lambda x, y: (
                f"The pair is {(x, y)}. The knights start in columns 2 and 7, on rows 1 and 8."
            )
        ),
        hints=[
            "Column b is 2 and column g is 7. So b1 is (2, 1).",
            "Ask whether (x, y) is in a list of the four pairs.",
        ],
        mistakes={
            "Your pairs have the row first. The column comes first: b1 is (2, 1).": (
                lambda x, y: y in (2, 7) and x in (1, 8)
            )
        },
    ),
    ck.exercise(
        "after_step",
        cases=[((4, 4), (1, -2)), ((2, 1), (1, 2)), ((7, 3), (-3, 0)), ((1, 6), (0, 1))],
        explain=worked_out(
            lambda square, step: (
                f"The new x is {square[0]} + {step[0]}, and the new y is {square[1]} + {step[1]}."
            )
        ),
        hints=[
            "x, y = square takes the first pair apart. Do the same for step, with other names.",
            "Return a new pair: the two first halves added, and the two second halves added.",
        ],
        mistakes={
            "+ joins two pairs into a longer tuple. Unpack them, and add the numbers.": (
                lambda square, step: square + step
            )
        },
    ),
]
