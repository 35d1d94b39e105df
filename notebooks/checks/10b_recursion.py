"""Lesson 10b: recursion."""

import chesskit as ck

EXERCISES = [
    ck.exercise(
        "count_orders",
        cases=range(1, 9),
        hints=[
            "Look at grains. If pieces is 1, return 1.",
            "Otherwise return pieces times what count_orders gives for one piece fewer.",
        ],
    ),
    ck.exercise(
        "tournament_games",
        cases=range(1, 9),
        hints=[
            "With which number does the function call itself? Does that ever reach 1?",
            "The smaller tournament is that of the others.",
        ],
    ),
    ck.exercise(
        "count_climbs",
        cases=range(9),
        hints=[
            "The base case is a distance of at most 1.",
            "Otherwise call count_climbs twice, with the two smaller distances, and add.",
        ],
    ),
]
