"""Lesson 4: the pawn, branches and edge cases."""

import chesskit as ck

from shared.moves import COLORS, can_go, rule_exercise
from shared.words import worked_out


def _can_step(x1: int, y1: int, x2: int, y2: int, color: str) -> bool:
    return abs(y2 - y1) == 1 and can_go("pawn", x1, y1, x2, y2, color)


def _can_capture(x1: int, y1: int, x2: int, y2: int, color: str) -> bool:
    return abs(x2 - x1) == 1 and y2 - y1 == (1 if color == "white" else -1)


def _enemy_rows(y: int, color: str) -> str:
    rows = "5 to 8" if color == "white" else "1 to 4"
    return f"For {color}, only rows {rows} count. The other color's question must not be reached."


EXERCISES = [
    ck.exercise(
        "forward",
        cases=lambda: [(color,) for color in COLORS],
        explain=worked_out(
            lambda color: (
                'color is "white" or "black", in small letters. White goes up, and Black goes down.'
            )
        ),
        hints=[
            'Ask whether color == "white". The quotes and the small letters matter.',
            "Return one number in the if branch, and the other in the else branch.",
        ],
    ),
    rule_exercise(
        "pawn",
        [
            "In a step, the column stays the same and the row changes by one.",
            "Compare y2 - y1 with forward(color). Leave abs out: the sign is the point.",
        ],
        "pawn_step",
        _can_step,
    ),
    rule_exercise(
        "pawn",
        [
            "A pawn has two kinds of move, and you have written the first.",
            "Use a branch to find this color's home rank: 2 for white, 7 for black.",
            "The double step needs the home rank, the same column, and twice forward(color).",
        ],
    ),
    rule_exercise(
        "pawn",
        [
            "The row changes just as in a single step. What happens to the column?",
            "The column changes by one, to either side. That is a job for abs; the row is not.",
        ],
        "pawn_capture",
        _can_capture,
    ),
]

WARM_UPS = [
    ck.exercise(
        "in_enemy_half",
        cases=[(y, color) for color in COLORS for y in range(1, 9)],
        explain=worked_out(_enemy_rows),
        hints=[
            'Look at can_promote. If the color is "white", return one comparison.',
            "Below the if, return the comparison for Black.",
        ],
    ),
]
