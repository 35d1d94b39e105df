"""Lesson 1: squares and the king."""

from itertools import product

import chesskit as ck

from shared.aliases import Mistake, Trial
from shared.moves import ONE_TO_EIGHT, Pair, rule_exercise, square_pairs
from shared.words import worked_out


def _near_the_board() -> list[Pair]:
    numbers = [4, 1, 8, 0, 9, 2, 3, 5, 6, 7, -1, 10]
    return sorted(product(numbers, numbers), key=lambda pair: sum(map(numbers.index, pair)))


def _board_symptom(trial: Trial) -> Mistake | None:
    for name, number in zip("xy", trial.arguments, strict=True):
        if number not in ONE_TO_EIGHT:
            side = "less than 1" if number < 1 else "more than 8"
            return "off_board", f"{name} is {side}, and still the square is accepted."
    if {1, 8} & {*trial.arguments}:
        return "refuses_edge", "A square on the edge is refused, but 1 and 8 count too."
    return None


def _same_symptom(trial: Trial) -> Mistake | None:
    x1, _, x2, _ = trial.arguments
    if trial.expected:
        return "refuses_same", "x1 equals x2 and y1 equals y2, so this is one square."
    differs = "x1 differs from x2" if x1 != x2 else "y1 differs from y2"
    return "other_square", f"{differs}, and still the two count as the same square."


EXERCISES = [
    ck.exercise(
        "steps_right",
        cases=lambda: sorted(product(ONE_TO_EIGHT, repeat=2), key=lambda pair: pair != (2, 5)),
        explain=worked_out(
            lambda x1, x2: f"The move starts in column {x1}, and ends in column {x2}."
        ),
        hints=[
            "From column 2 to column 5 is 3 steps. Which calculation turns 2 and 5 into 3?",
            "Subtract. Going from 5 to 2 must give -3, and that decides the order.",
        ],
    ),
    ck.exercise(
        "on_board",
        cases=_near_the_board,
        hints=[
            "Start with x alone. What is the smallest it may be, and what is the largest?",
            "1 <= x <= 8 asks about x. Ask the same about y. Both must be true.",
        ],
        explain=_board_symptom,
    ),
    ck.exercise(
        "same_square",
        cases=square_pairs,
        hints=[
            "Two squares are the same when their columns match and their rows match.",
            "The two columns are x1 and x2, and the two rows y1 and y2. Compare like with like.",
        ],
        compare="value",
        explain=_same_symptom,
    ),
    rule_exercise(
        "king",
        [
            "Work out the steps right and the steps up. Which values may each of them have?",
            "abs(x2 - x1) <= 1 asks about the columns. With the rows too, nine squares are left.",
            "One of those nine is the king's own square. Use not, and your same_square.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "is_next_row",
        cases=list(product([4, 1, 8], ONE_TO_EIGHT)),
        explain=worked_out(
            lambda y1, y2: (
                f"The difference is {y2 - y1}, so the rows are {abs(y2 - y1)} apart. "
                "Exactly 1 counts."
            )
        ),
        hints=[
            "Subtract one row from the other, and put the whole difference inside abs.",
            "Ask whether that is equal to 1.",
        ],
        mistakes={
            "Your code allows a step up, but not a step down. "
            "The whole difference goes inside abs.": lambda a, b: b - a == 1,
            "Your code allows a step down, but not a step up. "
            "The whole difference goes inside abs.": lambda a, b: a - b == 1,
            "Your code also says yes to the same row.": lambda a, b: abs(a - b) <= 1,
        },
    ),
]
