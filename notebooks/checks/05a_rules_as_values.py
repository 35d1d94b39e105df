"""Lesson 5a: functions as values."""

from collections.abc import Callable

import chesskit as ck

from shared.rules import bishop, king, knight, rook, white_pawn
from shared.words import worked_out

RULES = [king, rook, knight, bishop, white_pawn]


def only_d4_to_d5(x1: int, y1: int, x2: int, y2: int) -> bool:
    return (x1, y1, x2, y2) == (4, 4, 4, 5)


def _targets(rule: Callable[..., bool], x: int, y: int) -> str:
    count = f"{rule.__name__}({x}, {y}, x2, y2)"
    return f"Count 1 each time that {count} is True, with x2 and y2 each from 1 to 8."


EXERCISES = [
    ck.exercise(
        "allows_step_up",
        cases=[(rule,) for rule in [*RULES, only_d4_to_d5]],
        explain=worked_out(
            lambda rule: f"The right answer is what {rule.__name__}(4, 4, 4, 5) gives."
        ),
        hints=[
            "rule is a function, so you can call it: write its name and parentheses.",
            "Give it the four numbers, and return what it answers.",
        ],
        show_call=lambda rule: f"allows_step_up({rule.__name__})",
    ),
    ck.exercise(
        "count_targets",
        cases=[(rule, *start) for start in [(1, 1), (4, 4), (8, 2), (3, 8)] for rule in RULES],
        explain=worked_out(_targets),
        hints=[
            "Two nested loops over range(1, 9) give every target. Don't name their variables x, y.",
            "Call rule with x, y and the target. If it says yes, add 1 to a count.",
        ],
        show_call=lambda rule, x, y: f"count_targets({rule.__name__}, {x}, {y})",
        mistakes={
            "Row 8 and column 8 are never tried. range stops before its second number.": (
                lambda rule, x, y: sum(rule(x, y, a, b) for a in range(1, 8) for b in range(1, 8))
            )
        },
    ),
    ck.exercise(
        "is_reached_by_any",
        cases=[
            (rules, *move)
            for rules in ([king, knight], [rook, bishop], [white_pawn], [])
            for move in [(4, 4, 5, 6), (4, 4, 7, 7), (4, 4, 4, 5), (2, 7, 6, 7), (5, 2, 5, 4)]
        ],
        hints=[
            "A function by itself always counts as true. Is rule ever called?",
            "Call it with the four numbers of the move.",
        ],
        compare="value",
        show_call=lambda rules, *move: (
            f"is_reached_by_any([{', '.join(rule.__name__ for rule in rules)}], {str(move)[1:]}"
        ),
    ),
]
