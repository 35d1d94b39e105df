"""Lesson 10b: recursion."""

import chesskit as ck

from shared.words import worked_out

EXERCISES = [
    ck.exercise(
        "count_orders",
        cases=range(1, 9),
        explain=worked_out(
            lambda pieces: (
                f"The right answer is {pieces} times the answer of count_orders({pieces - 1})."
                if pieces > 1
                else "One piece is the base case, with 1 order."
            )
        ),
        hints=[
            "Look at grains. If pieces is 1, return 1.",
            "Otherwise return pieces times what count_orders gives for one piece fewer.",
        ],
    ),
    ck.exercise(
        "tournament_games",
        cases=range(1, 9),
        explain=worked_out(
            lambda players: (
                f"The right answer is {players - 1} plus the answer of a call of "
                f"tournament_games({players - 1})."
                if players > 1
                else "One player alone plays no game."
            )
        ),
        hints=[
            "With which number does the function call itself? Does that ever reach 1?",
            "The smaller tournament is that of the others.",
        ],
    ),
    ck.exercise(
        "count_climbs",
        cases=range(9),
        explain=worked_out(
            lambda far: (
                f"The right answer is the sum of two calls: count_climbs({far - 1}) "
                f"and count_climbs({far - 2})."
                if far > 1
                else "For a distance of 0 or 1 there is one way."
            )
        ),
        hints=[
            "The base case is a distance of at most 1.",
            "Otherwise call count_climbs twice, with the two smaller distances, and add.",
        ],
    ),
]
