"""Lesson 3b: floats, sum, max and min."""

import chesskit as ck

from shared.words import worked_out

COUNTS = [([2, 3, 4, 4],), ([4, 2, 8, 6],), ([14],), ([7, 13, 9],), ([8, 3, 5, 5, 1],)]

EXERCISES = [
    ck.exercise(
        "percent_of_board",
        cases=[16, 27, 64, 1, 0],
        explain=worked_out(
            lambda count: (
                f"The share is {count} / 64 = {count / 64}, and the percent is 100 times that."
            )
        ),
        hints=["Divide by 64 to get the share. Use /, not //.", "Then multiply by 100."],
        mistakes={
            "Yours is the share out of 1. Multiply by 100 for the percent.": lambda n: n / 64,
            "// drops the part after the point. Divide with /.": lambda n: n * 100 // 64,
            "// gives 0 for anything less than 64. Divide with /.": lambda n: n // 64 * 100,
        },
    ),
    ck.exercise(
        "points_per_game",
        cases=[(1, 2, 0), (3, 0, 1), (0, 1, 0), (2, 1, 4), (0, 0, 5), (5, 3, 1)],
        explain=worked_out(
            lambda wins, draws, losses: (
                f"The right answer is {wins + draws / 2} points from {wins + draws + losses} "
                "games, rounded to 2 digits."
            )
        ),
        hints=[
            "Work out the points in one variable, and the number of games in another.",
            "Divide the points by the games, and hand that to round, with 2 as the digits.",
        ],
        mistakes={
            "The number is right, but not rounded to 2 digits.": (
                lambda wins, draws, losses: (wins + draws / 2) / (wins + draws + losses)
            ),
            "Yours is rounded to a whole number. Give round a second argument: the digits.": (
                lambda wins, draws, losses: round((wins + draws / 2) / (wins + draws + losses))
            ),
        },
    ),
    ck.exercise(
        "average_moves",
        cases=COUNTS,
        explain=worked_out(
            lambda counts: f"The total is {sum(counts)}, and it is divided once, by {len(counts)}."
        ),
        hints=["sum gives the total, and len the number of items.", "Divide them with /."],
        compare="value",
        mistakes={
            "// drops the part after the point. Divide with /.": lambda c: sum(c) // len(c),
            "Your code always divides by 4. Use len for the number of items.": lambda c: sum(c) / 4,
        },
    ),
    ck.exercise(
        "move_spread",
        cases=[COUNTS[1], *COUNTS[2:], COUNTS[0]],
        explain=worked_out(
            lambda counts: f"The largest is {max(counts)}, and the smallest is {min(counts)}."
        ),
        hints=["max gives the largest item, and min the smallest.", "Subtract one from the other."],
        compare="value",
    ),
]
