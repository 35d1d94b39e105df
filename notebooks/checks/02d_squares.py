"""Lesson 2d: loops over pairs, and nested loops."""

import chesskit as ck

from shared.words import listed, worked_out

EXERCISES = [
    ck.exercise(
        "diagonal_neighbors",
        cases=[(4, 4), (2, 7), (6, 3)],
        explain=worked_out(
            lambda x, y: (
                f"All four steps start from {(x, y)}. Each changes both x and y, by 1 or by -1."
            )
        ),
        hints=[
            "The steps are (1, 1), (1, -1), (-1, 1) and (-1, -1).",
            "It is neighbors with other steps, and without the if.",
        ],
        any_order=True,
    ),
    ck.exercise(
        "camp_squares",
        cases=[()],
        explain=worked_out(
            lambda: "Each pair is (x, y), where x goes from 1 to 8, and y is 1 or 2."
        ),
        hints=[
            "One loop counts x from 1 to 8. Inside it, another counts y from 1 to 2.",
            "range stops before its second number. Append (x, y) in the inner loop.",
        ],
        any_order=True,
    ),
    ck.exercise(
        "columns_in_use",
        cases=[
            ([(5, 2), (3, 1), (5, 7)],),
            ([(1, 4), (2, 4)],),
            ([(8, 1), (8, 2), (8, 3)],),
            ([],),
        ],
        explain=worked_out(
            lambda squares: (
                f"The column is the first half of each pair: {listed(x for x, _ in squares)}."
            )
        ),
        hints=[
            "Unpack each square into x and y, in the for line.",
            "Append x only if it is not in your list yet.",
        ],
        any_order=True,
        compare="value",
    ),
]
