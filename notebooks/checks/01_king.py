"""Lesson 1: squares and the king."""

from itertools import product

import chesskit as ck
from chesskit.rules.pieces import KING

from shared.moves import ONE_TO_EIGHT, Pair, rule_exercise, square_pairs


def _near_the_board() -> list[Pair]:
    numbers = [4, 1, 8, 0, 9, 2, 3, 5, 6, 7, -1, 10]
    return sorted(product(numbers, numbers), key=lambda pair: sum(map(numbers.index, pair)))


EXERCISES = [
    ck.exercise(
        "steps_right",
        cases=lambda: sorted(product(ONE_TO_EIGHT, repeat=2), key=lambda pair: pair != (2, 5)),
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
            "1 <= x <= 8 tests one coordinate. The square needs two such tests to be true.",
        ],
    ),
    ck.exercise(
        "same_square",
        cases=square_pairs,
        hints=[
            "Two squares are the same when their columns match and their rows match.",
            "The two columns are x1 and x2, and the two rows y1 and y2. Compare like with like.",
        ],
        compare="value",
    ),
    rule_exercise(
        KING,
        [
            "Work out the steps right and the steps up. Which values may each of them have?",
            "Each of the two must lie between -1 and 1. That lets nine squares through.",
            "One of those nine is the king's own square. Rule it out with not.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "is_next_row",
        cases=list(product([4, 1, 8], ONE_TO_EIGHT)),
        hints=[
            "Subtract one row from the other, and put the whole difference inside abs.",
            "Ask whether that is equal to 1.",
        ],
        mistakes={
            "Your code allows a step up, but not a step down. Use abs.": lambda a, b: b - a == 1,
            "Your code allows a step down, but not a step up. Use abs.": lambda a, b: a - b == 1,
            "Your code also says yes to the same row.": lambda a, b: abs(a - b) <= 1,
        },
    ),
]
