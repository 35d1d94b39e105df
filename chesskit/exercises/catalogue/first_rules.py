"""Lessons 1 and 2: squares, the king, and the three sliding pieces."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from chesskit.exercises.answers import yes_or_no
from chesskit.exercises.diagnosis import Suspect, by_lookalikes, by_suspects, combine
from chesskit.exercises.exercise import CaseExercise, Exercise
from chesskit.exercises.move_rules import rule_exercise, square_pairs
from chesskit.exercises.sentences import MIXED_AXES
from chesskit.rules.pieces import BISHOP, KING, QUEEN, ROOK
from chesskit.rules.squares import Square

ONE_TO_EIGHT = range(1, 9)
EDGES = "An edge is in the wrong place. Columns and rows run from 1 to 8, and both 1 and 8 count."
NO_BOUNDS = (
    "A bounds check is missing, so squares beyond the edge get through. "
    "x and y each have a lower and an upper limit."
)
NEGATIVE_GAP = "A gap is never negative. Subtract first, then take abs of the result."
BOTH_NEEDED = "One right coordinate is enough for your function, but both are needed: and, not or."
# What a coordinate is allowed to be, by learners who get it right and who don't.
LIMITS = {
    ONE_TO_EIGHT: None,
    **{range(*ends): EDGES for ends in [(0, 8), (1, 8), (2, 8), (2, 9), (0, 9), (1, 10), (0, 10)]},
    **{range(*ends): NO_BOUNDS for ends in [(-99, 9), (1, 99), (-99, 99)]},
}
BOUNDS: dict[str, Mapping[Any, str | None]] = {
    "xs": LIMITS,
    "ys": LIMITS,
    "both": {True: None, False: BOTH_NEEDED},
}


def inside(x: int, y: int, *, xs: range, ys: range, both: bool) -> bool:
    return (x in xs and y in ys) if both else (x in xs or y in ys)


def _on_board_suspects() -> list[Suspect]:
    return combine(inside, **BOUNDS)


def _near_the_board() -> list[tuple[int, int]]:
    numbers = [4, 1, 8, 0, 9, 2, 3, 5, 6, 7, -1, 10]
    return sorted(product(numbers, numbers), key=lambda pair: sum(map(numbers.index, pair)))


EXERCISES: list[Exercise] = [
    CaseExercise(
        "steps_right",
        "x1, x2",
        [
            "From column 2 to column 5 is 3 steps. Which calculation turns 2 and 5 into 3?",
            "Subtract. Going from 5 to 2 must give -3, and that decides the order.",
        ],
        cases=lambda: product(ONE_TO_EIGHT, repeat=2),
        truth=lambda x1, x2: x2 - x1,
        diagnose=by_lookalikes(
            (lambda x1, x2: x1 - x2, "Every sign is reversed. The order of a subtraction matters."),
            (lambda x1, x2: abs(x2 - x1), "The sign is lost: a move to the left must be negative."),
            (lambda x1, x2: x1 + x2, "You add the columns, but the steps are their difference."),
        ),
    ),
    CaseExercise(
        "on_board",
        "x, y",
        [
            "Start with x alone. What is the smallest it may be, and what is the largest?",
            "1 <= x <= 8 tests one coordinate. The square needs two such tests to be true.",
        ],
        cases=_near_the_board,
        truth=lambda x, y: Square(x, y).on_board,
        normal=yes_or_no,
        diagnose=by_suspects(_on_board_suspects),
    ),
    CaseExercise(
        "same_square",
        "x1, y1, x2, y2",
        [
            "Two squares are the same when their columns match and their rows match.",
            "Compare with ==, two equals signs. Join the two comparisons with and.",
        ],
        cases=square_pairs,
        truth=lambda x1, y1, x2, y2: (x1, y1) == (x2, y2),
        normal=yes_or_no,
        diagnose=by_lookalikes(
            (lambda x1, y1, x2, y2: x1 == x2 or y1 == y2, BOTH_NEEDED),
            (lambda x1, y1, x2, y2: x1 == y1 and x2 == y2, MIXED_AXES),
            (lambda x1, y1, x2, y2: x1 == y2 and y1 == x2, MIXED_AXES),
            (lambda x1, y1, x2, y2: x1 == x2, "You compare the columns, but not the rows."),
            (lambda x1, y1, x2, y2: y1 == y2, "You compare the rows, but not the columns."),
        ),
    ),
    rule_exercise(
        KING,
        [
            "Work out the steps right and the steps up. Which values may each of them have?",
            "Each of the two must lie between -1 and 1. That lets nine squares through.",
            "One of those nine is the king's own square. Rule it out with not.",
        ],
    ),
    CaseExercise(
        "gap",
        "a, b",
        [
            "The gap between 2 and 7 is 5, and so is the gap between 7 and 2.",
            "Subtract, then hand the whole result to abs.",
        ],
        cases=lambda: product(ONE_TO_EIGHT, repeat=2),
        truth=lambda a, b: abs(a - b),
        diagnose=by_lookalikes(
            (lambda a, b: a - b, NEGATIVE_GAP), (lambda a, b: b - a, NEGATIVE_GAP)
        ),
    ),
    rule_exercise(
        ROOK,
        [
            "Move a rook in the explorer. Of x and y, what changes and what stays the same?",
            "It stays in its column, or it stays in its row.",
            "If it stays in both, it has not moved. Exactly one of the two gaps must be 0.",
        ],
    ),
    rule_exercise(
        BISHOP,
        [
            "Write down the gap across and the gap up or down for a few diagonal moves.",
            "On a diagonal the two gaps are equal. They are also equal for staying put.",
        ],
    ),
    rule_exercise(
        QUEEN,
        [
            "Every queen's move is a move of one of two pieces that you have already written.",
            "Call both functions with the same four arguments. One yes is enough.",
        ],
    ),
]
