"""Lesson 5c: while, break and continue."""

import chesskit as ck

from shared.words import listed, worked_out

ROWS = [(list(row),) for row in ["..p.", "R..k", "...", ".n.Q..", "pp", ""]]

EXERCISES = [
    ck.exercise(
        "moves_in_time",
        cases=[(10, 3), (9, 3), (2, 5), (60, 7), (4, 4), (0, 1)],
        explain=worked_out(
            lambda seconds, cost: (
                "A move is made with this many seconds left: "
                f"{listed(range(seconds, cost - 1, -cost))}. Count those moves."
            )
        ),
        hints=[
            "Start a count at 0. The loop goes on while seconds is at least cost.",
            "In the loop, make seconds smaller and the count larger. Return after it.",
        ],
        mistakes={
            "With exactly cost seconds left there is time for one more move.": (
                lambda seconds, cost: max(seconds - 1, 0) // cost
            ),
            "Your loop goes on while any time is left, even if it is less than cost.": (
                lambda seconds, cost: -(-seconds // cost)
            ),
        },
    ),
    ck.exercise(
        "diagonal_to_edge",
        cases=[(7, 3), (2, 6), (8, 8), (1, 1), (4, 5)],
        explain=worked_out(
            lambda x, y: (
                f"The list starts with {(x, y)}. "
                "Each step adds 1 to both numbers, until either is past 8."
            )
        ),
        hints=[
            "Which lines are inside the loop? Does any of them change x or y?",
            "Indent the two lines with +=, so that they run in each iteration.",
        ],
    ),
    ck.exercise(
        "free_squares",
        cases=ROWS,
        explain=worked_out(
            lambda path: (
                "Count 1 for each dot from the start, and stop for good at the first piece."
            )
        ),
        hints=[
            'Loop over path. At the first item that is not ".", break.',
            "Otherwise add 1 to a count. Return the count after the loop.",
        ],
        compare="value",
        mistakes={
            "Your code also counts the empty squares behind a piece. Stop at the first piece.": (
                lambda path: path.count(".")
            )
        },
    ),
    ck.exercise(
        "pieces_in_row",
        cases=[ROWS[1], ROWS[0], *ROWS[2:]],
        hints=[
            "What should happen at an empty square: stop, or go on with the next one?",
            "One word has to change.",
        ],
        compare="value",
    ),
]
