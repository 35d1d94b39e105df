"""Squares as pairs (x, y), and rules of the form rule(x1, y1, x2, y2)."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

import chesskit as ck
from chesskit.assignments.lone_piece import reachable
from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.rules.colors import BLACK, WHITE, Color
from chesskit.rules.pieces import KNIGHT, PAWN, Kind, PlacedPiece, piece_of
from chesskit.rules.squares import SQUARES, Square, square_at
from chesskit.teaching.chess_feedback.rule_faults import Question

from shared.aliases import Arguments, Exercise, Mistake, Trial

Pair = tuple[int, int]
ONE_TO_EIGHT = range(1, 9)
# A mistake shows best in the middle of the board, so those cases count as the simplest.
MIDDLE_FIRST = [(x, y) for x, y in sorted(SQUARES, key=lambda s: abs(s.file - 4) + abs(s.rank - 4))]
# Where every start would take too long: the middle, the corners and two edges.
SOME_STARTS = [(4, 4), (1, 1), (8, 8), (1, 8), (8, 1), (2, 7), (6, 1)]


@cache
def square_pairs() -> list[Arguments]:
    pairs = [(*start, *target) for start in MIDDLE_FIRST for target in SQUARES]
    # Real moves from the middle come first, so that a report has the whole picture to show.
    return sorted(pairs, key=lambda m: (m[:2] != (4, 4), abs(m[2] - m[0]) + abs(m[3] - m[1]) or 99))


def fewer_pairs() -> list[Arguments]:
    """For rules that have had their own check: a start on each rank and file, and the corners."""
    return [move for move in square_pairs() if move[:2] in SOME_STARTS or move[0] == move[1]]


def can_go(kind: Kind, x1: int, y1: int, x2: int, y2: int, color: Color = WHITE) -> bool:
    """The true rule for a lone piece."""
    start = square_at(x1, y1)
    return start.on_board and (x2, y2) in piece_of(kind, color).routes[start].moving


def question(kind: Kind, x1: int, y1: int, x2: int, y2: int, color: Color = WHITE) -> Question:
    return Question(piece_of(kind, color), square_at(x1, y1), square_at(x2, y2))


def rule_exercise(
    kind: Kind, hints: Sequence[str], name: str = "", truth: Callable[..., bool] | None = None
) -> Exercise:
    def colored_pairs() -> list[Arguments]:
        return [(*pair, color) for pair in square_pairs() for color in (WHITE, BLACK)]

    return ck.exercise(
        name or kind.name,
        truth or partial(can_go, kind),
        cases=colored_pairs if kind is PAWN else square_pairs,
        hints=hints,
        move=partial(question, kind),
    )


@cache
def knight_targets(x: int, y: int) -> list[Pair]:
    return [(file, rank) for file, rank in sorted(reachable(KNIGHT, (x, y)))]


def only_squares(items: Any) -> list[Pair]:
    """The pairs of whole numbers in a learner's answer, whatever else it holds."""
    pairs = [item for item in items if isinstance(item, tuple)] if isinstance(items, tuple) else []
    return [pair for pair in pairs if [type(number) for number in pair] == [int, int]]


def comparison(pieces: Iterable[PlacedPiece], start: Any, right: Any, given: Any) -> Diagram:
    return Diagram(pieces, marks=comparison_marks(start, set(right), set(only_squares(given))))


def square_off_the_board(trial: Trial) -> Mistake | None:
    for square in only_squares(trial.actual):
        if not Square(*square).on_board:
            return "off_board", f"Your answer holds {square}, which is off the board."
    return None
