"""Lesson 4a: taking strings apart and building them."""

from string import ascii_letters

import chesskit as ck
from chesskit.assignments.lone_piece import can_move
from chesskit.rules.pieces import KINDS
from chesskit.teaching.checker.judge.records import Arguments

MOVES = [(4, 1, 4, 4), (8, 8, 4, 4), (6, 3, 5, 5), (2, 2, 3, 3), (1, 2, 7, 6), (26, 4, 4, 10)]


def _verdict_cases() -> list[Arguments]:
    return [
        (kind.name, *move, bool(can_move(kind, move[:2], move[2:])))
        for move in MOVES
        for kind in sorted(KINDS, key=lambda kind: kind.name != "queen")
    ]


EXERCISES = [
    ck.exercise(
        "column_number",
        cases=lambda: [(letter,) for letter in ascii_letters],
        hints=[
            'ord("a") - ord("a") is 0, but column a is number 1.',
            "letter.lower() leaves letter as it is. Keep what it gives, and use that.",
        ],
    ),
    ck.exercise(
        "column_letter",
        cases=lambda: [(x,) for x in range(1, 27)],
        hints=[
            "Column 4 is three letters after a. Work out that letter's code, and give it to chr.",
            'Start from ord("a"). For column 1, nothing may be added to it.',
        ],
    ),
    ck.exercise(
        "verdict_line",
        lambda name, x1, y1, x2, y2, allowed: str(can_move(name, (x1, y1), (x2, y2))),
        cases=_verdict_cases,
        hints=[
            'First choose between "can" and "can NOT" with an if, and keep that in a variable.',
            "column_letter(x1).upper() is the start's capital letter, and name.title() the name.",
            "Return one f-string, with each of these values in braces.",
        ],
    ),
]
