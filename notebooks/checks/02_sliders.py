"""Lesson 2: the three sliding pieces."""

from itertools import product

import chesskit as ck

from shared.moves import ONE_TO_EIGHT, rule_exercise
from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "gap",
        cases=lambda: sorted(product(ONE_TO_EIGHT, repeat=2), key=lambda pair: {*pair} != {2, 7}),
        explain=worked_out(lambda a, b: f"The difference is {b - a}, and the gap is its size."),
        hints=[
            "The gap between 2 and 7 is 5, and so is the gap between 7 and 2.",
            "Subtract, then hand the whole result to abs.",
        ],
    ),
    rule_exercise(
        "rook",
        [
            "Move a rook in the explorer. Of x and y, what changes and what stays the same?",
            "It stays in its column, or it stays in its row.",
            "If it stays in both, it has not moved. Exactly one of the two gaps must be 0.",
        ],
    ),
    rule_exercise(
        "bishop",
        [
            "Write down the gap across and the gap up or down for a few diagonal moves.",
            "On a diagonal the two gaps are equal. They are also equal for staying put.",
        ],
    ),
    rule_exercise(
        "queen",
        [
            "Every queen's move is a move of one of two pieces that you have already written.",
            "Call both functions with the same four arguments. One yes is enough.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "is_queen_start",
        cases=list(product(ONE_TO_EIGHT, repeat=2)),
        explain=worked_out(
            lambda x, y: f"x must be 4, and it is {x}. Also, y must be 1 or 8, and it is {y}."
        ),
        hints=["x must be 4, and y may be 1 or 8.", "Put parentheses around the or."],
    ),
]
