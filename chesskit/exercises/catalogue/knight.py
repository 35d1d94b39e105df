"""Lesson 3: the knight, lists and loops."""

from typing import Any

from chesskit.assignments.lone_piece import reachable
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.answers import in_any_order
from chesskit.exercises.catalogue.first_rules import BOUNDS, inside
from chesskit.exercises.diagnosis import by_lookalikes, combine, identify
from chesskit.exercises.exercise import CaseExercise, Exercise, Trial
from chesskit.exercises.move_mistakes import is_typo
from chesskit.exercises.move_rules import MIDDLE_FIRST, comparison, only_squares, rule_exercise
from chesskit.exercises.sentences import TYPO
from chesskit.rules.paths import all_directions
from chesskit.rules.pieces import KNIGHT

Pair = tuple[int, int]
JUMPS = all_directions(1, 2)
RETURNS_EARLY = (
    "Your list never gets more than one item. Check the indentation: make the list before the "
    "loop, append inside it, and return after it."
)
IN_THE_LOOP = "Is your return inside the loop? Then it is never reached if the loop doesn't run."
REPEATS = "The right squares are there, but some are listed twice. Add one only if it is new."


def knight_targets(x: int, y: int) -> list[Pair]:
    return [(file, rank) for file, rank in sorted(reachable(KNIGHT, (x, y)))]


def _jump(x: int, y: int, *, jumps: list[Pair], **limits: Any) -> list[Pair]:
    return [(x + right, y + up) for right, up in jumps if inside(x + right, y + up, **limits)]


def _diagnose_moves(trials: list[Trial]) -> list[str]:
    if all(len(trial.actual) <= 1 for trial in trials) and any(t.actual for t in trials):
        return [RETURNS_EARLY]
    if all(set(trial.actual) <= set(JUMPS) for trial in trials) and trials[0].actual:
        return ["Your list holds the jumps themselves. Add each to x and y to get a square."]
    # The first case is in the middle of the board, where the answer shows the learner's offsets.
    x, y = trials[0].arguments
    theirs = [(file - x, rank - y) for file, rank in only_squares(trials[0].actual)]
    jumps = {tuple(JUMPS): None} | ({tuple(theirs): TYPO} if is_typo(set(theirs), (1, 2)) else {})
    return identify(combine(_jump, jumps=jumps, **BOUNDS), trials, in_any_order)


def _squares_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    start = failure.arguments
    return comparison([KNIGHT.at(start)], start, failure.expected, failure.actual)


def _mobility() -> list[tuple[Pair, int]]:
    return [((x, y), len(knight_targets(x, y))) for x, y in sorted(MIDDLE_FIRST)]


def _diagnose_mobility(trials: list[Trial]) -> list[str]:
    [(_, right, theirs)] = trials
    pairs: Any = [item for item in theirs if isinstance(item, tuple) and len(item) == 2]
    squares = set(only_squares(square for square, _ in pairs))
    if theirs and len(squares) == 0:
        return ["Each item must be a square and its count, such as ((1, 1), 2)."]
    for numbers in (range(1, 8), range(8), range(9)):
        if squares == {(x, y) for x in numbers for y in numbers}:
            return ["Your loops cover the wrong squares. range stops just before its last number."]
    if set(theirs) < set(right) and len(theirs) in (1, 8):
        return [
            f"Your list has {len(theirs)} of the 64 squares. Check the indentation: append belongs "
            "inside both loops, and return after both."
        ]
    return []


def _landings(x: int, y: int) -> list[Pair]:
    return [second for first in knight_targets(x, y) for second in knight_targets(*first)]


EXERCISES: list[Exercise] = [
    rule_exercise(
        KNIGHT,
        [
            "Work out the gap across and the gap up or down. Which pairs of gaps make an L?",
            "There are two: 1 and 2, or 2 and 1. You can ask whether a pair is in a list.",
        ],
    ),
    CaseExercise(
        "knight_moves",
        "x, y",
        [
            "Write the eight jumps as a list of pairs. Start with an empty list for the answer.",
            "For each jump, work out where the knight lands, and append that square.",
            "Append it only if both coordinates are from 1 to 8. Return after the loop.",
        ],
        cases=lambda: MIDDLE_FIRST,
        truth=knight_targets,
        normal=in_any_order,
        diagnose=_diagnose_moves,
        picture=_squares_picture,
    ),
    CaseExercise(
        "mobility",
        "",
        [
            "One loop over x, and inside it one over y, visit all 64 squares.",
            "The count is the len of what knight_moves returns. Append ((x, y), count).",
        ],
        cases=lambda: [()],
        truth=_mobility,
        normal=in_any_order,
        diagnose=_diagnose_mobility,
    ),
    CaseExercise(
        "two_jumps",
        "x, y",
        [
            "Loop over the first jumps. From each of those squares, loop over the second jumps.",
            "Two routes can end on one square, so append a square only if it is not in your list.",
        ],
        cases=lambda: sorted(MIDDLE_FIRST),
        truth=lambda x, y: sorted(set(_landings(x, y))),
        normal=in_any_order,
        diagnose=by_lookalikes(
            (_landings, REPEATS),
            (knight_targets, "These are the squares after one jump. Jump again from each."),
            (
                lambda x, y: set(_landings(x, y)) - {(x, y)},
                "Only the starting square is missing: a knight can jump out and back.",
            ),
            (
                lambda x, y: {*_landings(x, y), *knight_targets(x, y)},
                "Your list also holds the squares after one jump. Keep only where it ends up.",
            ),
            normal=in_any_order,
        ),
        picture=_squares_picture,
    ),
]
