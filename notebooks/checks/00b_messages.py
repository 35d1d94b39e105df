"""Lesson 0b: print against return, and reading errors."""

import chesskit as ck

from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "announce_move",
        cases=[12, 1, 40],
        hints=[
            "Call print twice, once for each line.",
            'The first call takes two arguments: "Move" in quotes, and number without quotes.',
        ],
        mistakes={
            "With quotes, number is just a word. Without them, it is the parameter.": (
                lambda number: print("Move number\nWhite to play")
            ),
            "Your code always prints 12. Print the parameter number instead.": (
                lambda number: print("Move 12\nWhite to play")
            ),
        },
    ),
    ck.exercise(
        "rook_points",
        cases=[2, 1, 0, 3],
        hints=[
            "The function shows its number. Does it hand the number back?",
            "Write return in place of print.",
        ],
    ),
    ck.exercise(
        "pieces_left",
        cases=[3, 0, 15],
        explain=worked_out(lambda captured: f"Of the 16 pieces, {captured} are gone."),
        hints=[
            "Compare the name in the first line with the name in the second, letter by letter.",
            "Two letters are swapped in the line with return.",
        ],
    ),
    ck.exercise(
        "clock_seconds",
        cases=[(5, 0), (3, 10), (1, 30), (0, 7)],
        explain=worked_out(
            lambda minutes, extra: f"Each of the two players has {60 * minutes} + {extra} seconds."
        ),
        hints=[
            "Python needs a sign between two values. A minute is 60 seconds, so multiply.",
            "Each ( needs a ) to close it.",
        ],
        mistakes={
            "Only the minutes count twice, but both players get the extra seconds.": (
                lambda minutes, extra: 120 * minutes + extra
            )
        },
    ),
]
