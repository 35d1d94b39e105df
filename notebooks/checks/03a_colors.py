"""Lesson 3a: remainders and whole-number division."""

import chesskit as ck
from chesskit.rules.squares import SQUARES

ROW_BY_ROW = sorted(((x, y) for x, y in SQUARES), key=lambda square: square[::-1])

EXERCISES = [
    ck.exercise(
        "is_light",
        cases=lambda: ROW_BY_ROW,
        hints=[
            "In the picture, is x + y even or odd on the light squares?",
            "A number is odd if its remainder after dividing by 2 is 1.",
            "Add first, in parentheses. Then take % 2 of the sum, and compare.",
        ],
    ),
    ck.exercise(
        "square_at",
        cases=lambda: [(number,) for number in sorted(range(64), key=lambda n: n != 19)],
        hints=[
            "Square 19 comes after 2 whole rows and 3 more squares. Which of those tells the row?",
            "// counts the whole rows, and % what is left. Both start at 0, but x and y at 1.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "clock_face",
        cases=[135, 59, 60, 600, 0],
        hints=["A minute has 60 seconds. // gives the whole minutes, and % what is left."],
    ),
    ck.exercise(
        "two_right",
        cases=[4, 1, 6],
        hints=[
            "Each call returns a new number, but nothing keeps it.",
            "Put x = before each call.",
        ],
    ),
]
