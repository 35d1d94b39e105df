"""Lesson 2a: if, else and elif."""

import chesskit as ck

from shared.moves import ONE_TO_EIGHT
from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "pawn_worth",
        cases=ONE_TO_EIGHT[1:],
        explain=worked_out(
            lambda y: "On row 8 it is worth 9, and on every other row it is worth 1."
        ),
        hints=[
            "Look at with_bonus: a variable, an if that changes it, and a return.",
            "The condition is y == 8. The return lines up with the if.",
        ],
        mistakes={
            "On row 8 your code adds 9 to the 1. The queen is worth 9 in all.": (
                lambda y: 10 if y == 8 else 1
            )
        },
    ),
    ck.exercise(
        "longest_step",
        cases=[*ONE_TO_EIGHT[1:], 1],
        explain=worked_out(lambda y: "The answer is 2 for row 2, and 1 for every other row."),
        hints=[
            "Ask whether y is 2. Each branch returns one number.",
            "else lines up with if, and ends with a colon.",
        ],
        mistakes={
            "Your code gives the row where the pawn lands. Return the number of squares.": (
                lambda y: y + (2 if y == 2 else 1)
            )
        },
    ),
    ck.exercise(
        "who_leads",
        cases=[(9, 5), (3, 8), (6, 6), (1, 0), (0, 1), (0, 0), (20, 21), (21, 20)],
        explain=worked_out(
            lambda white, black: f"White has {white} points, and Black has {black}."
        ),
        hints=[
            "There are three cases, so you need if, elif and else.",
            'Compare the parameters white and black, and return strings such as "White".',
        ],
        mistakes={
            "With equal points, your code says that White leads.": (
                lambda white, black: "White" if white >= black else "Black"
            ),
            "With equal points, your code says that Black leads.": (
                lambda white, black: "White" if white > black else "Black"
            ),
        },
    ),
    ck.exercise(
        "clock_warning",
        cases=[60, 10, 0, 1, 2, 29, 30, 31],
        explain=worked_out(
            lambda seconds: 'Only 0 is "out of time". 1 to 29 is "hurry", and 30 is already "fine".'
        ),
        hints=[
            "0 is less than 30. Which branch does it take?",
            "Ask about 0 first. Swap the two conditions and their answers.",
        ],
        mistakes={
            "The question about less than 30 is true for 0 too, so ask about 0 before it.": (
                lambda seconds: "hurry" if seconds < 30 else "fine"
            )
        },
    ),
]
