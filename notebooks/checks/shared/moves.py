"""Squares as pairs (x, y), and rules of the form rule(x1, y1, x2, y2)."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

import chesskit as ck

from shared.aliases import Arguments, Exercise, Mistake, Trial

Pair = tuple[int, int]
COLORS = ("white", "black")
ONE_TO_EIGHT = range(1, 9)
SQUARES = list(product(ONE_TO_EIGHT, ONE_TO_EIGHT))
# A mistake shows best in the middle of the board, so those cases count as the simplest.
MIDDLE_FIRST = sorted(SQUARES, key=lambda square: abs(square[0] - 4) + abs(square[1] - 4))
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


def on_board(x: int, y: int) -> bool:
    return 1 <= x <= 8 and 1 <= y <= 8


def square_name(x: int, y: int) -> str:
    return f"{'abcdefgh'[x - 1]}{y}"


@cache
def targets(piece: Any, x: int, y: int, color: str = "white") -> frozenset[Pair]:
    """Where a lone piece can go, as plain pairs. `piece` is a name, or what ck.invent gives."""
    # A learner's code may call one of our rules with 4.0 for 4.
    squares = ck.reachable(piece, (int(x), int(y)), color) if on_board(x, y) else ()
    return frozenset((file, rank) for file, rank in squares)


def can_go(piece: Any, x1: int, y1: int, x2: int, y2: int, color: str = "white") -> bool:
    """The true rule for a lone piece. Over thousands of cases it is quicker than ck.can_move."""
    return (x2, y2) in targets(piece, x1, y1, color)


def between(start: Pair, target: Pair) -> list[Pair]:
    """The squares that a straight or diagonal move passes, in order. Other moves pass none."""
    (x, y), right, up = start, target[0] - start[0], target[1] - start[1]
    if right and up and abs(right) != abs(up):
        return []
    steps = max(abs(right), abs(up))
    return [(x + n * right // steps, y + n * up // steps) for n in range(1, steps)]


def placed(piece: Any, square: Pair, color: str = "white") -> Any:
    """A piece on a square, as ck.Diagram and `move=` take it."""
    if isinstance(piece, str):
        return f"{color} {piece} {square[0]} {square[1]}"
    return piece.at(square, color)


def lone_move(
    piece: Any, x1: int, y1: int, x2: int, y2: int, color: str = "white"
) -> tuple[Any, Pair]:
    """For `move=`: the placed piece and its target."""
    return placed(piece, (x1, y1), color), (x2, y2)


def rule_exercise(
    piece: Any, hints: Sequence[str], name: str = "", truth: Callable[..., bool] | None = None
) -> Exercise:
    def colored_pairs() -> list[Arguments]:
        return [(*pair, color) for pair in square_pairs() for color in COLORS]

    return ck.exercise(
        name or str(piece),
        truth or partial(can_go, piece),
        cases=colored_pairs if piece == "pawn" else square_pairs,
        hints=hints,
        move=partial(lone_move, piece),
    )


@cache
def knight_targets(x: int, y: int) -> list[Pair]:
    return sorted(targets("knight", x, y))


def only_squares(items: Any) -> list[Pair]:
    """The pairs of whole numbers in a learner's answer, whatever else it holds."""
    pairs = [item for item in items if isinstance(item, tuple)] if isinstance(items, tuple) else []
    return [pair for pair in pairs if [type(number) for number in pair] == [int, int]]


def comparison(pieces: Iterable[Any], start: Pair, expected: Any, actual: Any) -> ck.Diagram:
    """A learner's squares, marked as right, wrongly allowed or missed."""
    right, given = set(expected), set(only_squares(actual))
    marks = {
        "selected": {start},
        "reachable": right & given,
        "extra": given - right,
        "missed": right - given,
    }
    return ck.Diagram(pieces, marks=marks)


def square_off_the_board(trial: Trial) -> Mistake | None:
    for square in only_squares(trial.actual):
        if not on_board(*square):
            return "off_board", f"Your answer holds {square}, which is off the board."
    return None
