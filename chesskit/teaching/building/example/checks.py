"""One entry for each exercise of the lesson with this name. A case is a tuple of arguments."""

import chesskit as ck

EXERCISES = [
    ck.exercise(
        "total",
        cases=[([1, 2],), ([],), ([4, -6, 10],)],
        hidden=[([5, 7, 9],)],
        hints=["Start at 0, before the loop.", "Add each number, and return after the loop."],
    ),
    ck.exercise(
        "countdown",
        cases=[(3,), (1,), (0,)],
        hidden=[(10,)],
        hints=["range(start, 0, -1) counts down."],
    ),
    ck.exercise(
        "count_above",
        cases=[([5, 1], 2), ([5, 1, 7], 2), ([2, 3], 2), ([], 0)],
        hidden=[([-4, -2, 0, 8], -3)],
        hints=["What happens to count when a second number is above the limit?"],
    ),
]
