"""Lesson 3a: remainders and whole-number division."""

import chesskit as ck

from shared.aliases import Mistake, Trial
from shared.moves import SQUARES
from shared.words import worked_out

ROW_BY_ROW = sorted(SQUARES, key=lambda square: square[::-1])


def _square_symptom(trial: Trial) -> Mistake | None:
    [number], given = trial.arguments, trial.actual
    if not isinstance(given, tuple) or len(given) != 2:
        return None
    wrong = [name for name, a, b in zip("xy", trial.expected, given, strict=True) if a != b]
    return (
        "wrong_coordinate",
        f"Yours is wrong in {' and in '.join(wrong)}. Before square {number} come {number // 8} "
        f"whole rows and {number % 8} more squares, and x and y both start at 1.",
    )


EXERCISES = [
    ck.exercise(
        "is_light",
        cases=lambda: ROW_BY_ROW,
        explain=worked_out(
            lambda x, y: (
                f"The sum x + y is {x + y}, and a square is light when that whole sum is odd."
            )
        ),
        hints=[
            "In the picture, is x + y even or odd on the light squares?",
            "A number is odd if its remainder after dividing by 2 is 1.",
            "Add first, in parentheses. Then take % 2 of the sum, and compare.",
        ],
        mistakes={
            "Your colors run in stripes: going up a column never changes the color.": lambda x, y: (
                x % 2 == 0
            ),
            "You find only half of the light squares. x may be even "
            "and y odd, or x odd and y even.": lambda x, y: x % 2 == 0 and y % 2 == 1,
        },
    ),
    ck.exercise(
        "square_at",
        cases=lambda: [(number,) for number in sorted(range(64), key=lambda n: n != 19)],
        hints=[
            "Square 19 comes after 2 whole rows and 3 more squares. Which of those tells the row?",
            "// counts the whole rows, and % what is left. Both start at 0, but x and y at 1.",
        ],
        explain=_square_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "clock_face",
        cases=[135, 59, 60, 600, 0],
        explain=worked_out(
            lambda seconds: (
                f"The whole minutes use up {seconds // 60} * 60 seconds, "
                f"and {seconds % 60} are left over."
            )
        ),
        hints=["A minute has 60 seconds. // gives the whole minutes, and % what is left."],
    ),
    ck.exercise(
        "two_right",
        cases=[4, 1, 6],
        explain=worked_out(
            lambda x: (
                f"The first call must get {x}, and the second must "
                f"get {x + 1}, which the first gave."
            )
        ),
        hints=[
            "Each call returns a new number, but nothing keeps it.",
            "Put x = before each call.",
        ],
    ),
]
