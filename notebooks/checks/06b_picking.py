"""Lesson 6b: list comprehensions."""

import chesskit as ck

from shared.armies import ARMIES, NAMES

EXERCISES = [
    ck.exercise(
        "squares_of",
        cases=lambda: [(army, name) for army in ARMIES for name in reversed(NAMES)],
        hints=[
            "Keep the square; look in pieces; the condition is that its value equals name.",
            "[square for square in pieces if ...] needs only the condition. Use pieces[square].",
        ],
        any_order=True,
        compare="value",
    ),
    ck.exercise(
        "print_captures",
        cases=lambda: [
            (list(army)[:count], army) for army in ARMIES for count in (1, 0, 2, len(army))
        ],
        hints=[
            "A square is printed with its letter, and column_letter gives that.",
            "For an empty list, the lines inside the loop never run. Move the if out of it.",
        ],
        compare="printed",
    ),
]

WARM_UPS = [
    ck.exercise(
        "seen_from_black",
        cases=[([1, 7],), ([4, 4, 2],), ([],)],
        hints=["Look at one_higher. Only the part before for has to change."],
        compare="value",
    ),
]
