"""Lesson 0a: numbers, variables and first functions."""

import chesskit as ck

from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "squares_in",
        cases=[(8, 8), (3, 2), (10, 8), (5, 1), (4, 7)],
        explain=worked_out(lambda columns, rows: f"Each of the {rows} rows has {columns} squares."),
        hints=[
            "A board with 3 columns and 2 rows has 3 times 2 squares.",
            "Write return, and then the two parameters with * between them.",
        ],
        mistakes={
            "Your code adds the two numbers. Multiply them, with *.": lambda a, b: a + b,
            "Your answer is always 64. "
            "It must depend on the values that the call gives.": lambda a, b: 64,
        },
    ),
    ck.exercise(
        "army_points",
        cases=[(4, 2), (8, 0), (0, 1), (1, 2), (0, 0), (7, 1)],
        explain=worked_out(
            lambda pawns, knights: (
                f"The pawns are worth 1 each, which makes {pawns}. "
                f"The knights are worth 3 each, which makes {3 * knights}."
            )
        ),
        hints=[
            "Two knights are worth 3 * 2 points. What are the pawns worth?",
            "Multiply only the knights by 3, and add the pawns.",
        ],
        mistakes={
            "Your code counts a knight as 1 point. It is worth 3.": lambda a, b: a + b,
            "Your code gives 3 points to each pawn, and 1 to each knight.": lambda a, b: 3 * a + b,
            "Your code multiplies the pawns by 3 as well.": lambda a, b: 3 * (a + b),
        },
    ),
    ck.exercise(
        "trade_gain",
        cases=[(1, 2), (2, 3), (1, 0), (0, 2), (1, 6)],
        explain=worked_out(
            lambda rooks, pawns: f"You win {5 * rooks} points, and you lose {pawns}."
        ),
        hints=[
            "Does losing a pawn make your gain larger or smaller?",
            "The lost pawns have to be subtracted.",
        ],
        mistakes={
            "The lost pawns are added to the gain, and not taken off.": lambda a, b: 5 * a + b
        },
    ),
]
