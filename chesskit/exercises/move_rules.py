"""Exercises of the form rule(x1, y1, x2, y2), checked on every pair of squares."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.exercises.answers import yes_or_no
from chesskit.exercises.exercise import Arguments, CaseExercise, Trial
from chesskit.exercises.move_mistakes import diagnose_rule
from chesskit.exercises.sentences import NO_BRANCH
from chesskit.rules.colors import COLORS, WHITE, Color
from chesskit.rules.pieces import PAWN, Kind, PlacedPiece, piece_of
from chesskit.rules.squares import SQUARES, Square

# A mistake shows best in the middle of the board, so those cases count as the simplest.
MIDDLE_FIRST = [(x, y) for x, y in sorted(SQUARES, key=lambda s: abs(s.file - 4) + abs(s.rank - 4))]


@cache
def square_pairs() -> list[Arguments]:
    pairs = [(*start, *target) for start in MIDDLE_FIRST for target in SQUARES]
    return sorted(pairs, key=lambda pair: abs(pair[2] - pair[0]) + abs(pair[3] - pair[1]))


def can_go(kind: Kind, x1: int, y1: int, x2: int, y2: int, color: Color = WHITE) -> bool:
    """The true rule for a lone piece."""
    start, target = Square(x1, y1), Square(x2, y2)
    return start.on_board and target in piece_of(kind, color).routes[start].moving


def comparison(
    pieces: Iterable[PlacedPiece], start: Any, right: Iterable[Any], given: Iterable[Any]
) -> Diagram:
    return Diagram(pieces, marks=comparison_marks(start, set(right), set(only_squares(given))))


def only_squares(items: Any) -> list[tuple[int, int]]:
    """The pairs of whole numbers in a learner's answer, whatever else it holds."""
    pairs = [item for item in items if isinstance(item, tuple)]
    return [pair for pair in pairs if [type(number) for number in pair] == [int, int]]


def rule_picture(kind: Kind, failure: Trial, trials: list[Trial]) -> Diagram:
    start, color = failure.arguments[:2], failure.arguments[4:]
    here = [t for t in trials if t.arguments[:2] == start and t.arguments[4:] == color]
    right = [trial.arguments[2:4] for trial in here if trial.expected]
    given = [trial.arguments[2:4] for trial in here if trial.actual]
    return comparison([kind.at(start, *color)], start, right, given)


def name_the_move(x1: int, y1: int, x2: int, y2: int, *_: object) -> str:
    return f"That is the move from {Square(x1, y1)} to {Square(x2, y2)}."


def rule_exercise(
    kind: Kind, hints: Sequence[str], name: str = "", truth: Callable[..., bool] | None = None
) -> CaseExercise:
    def colored_pairs() -> list[Arguments]:
        return [(*pair, color) for pair in square_pairs() for color in COLORS]

    return CaseExercise(
        name or kind.name,
        "x1, y1, x2, y2, color" if kind is PAWN else "x1, y1, x2, y2",
        hints,
        cases=colored_pairs if kind is PAWN else square_pairs,
        truth=truth or partial(can_go, kind),
        normal=yes_or_no,
        diagnose=partial(diagnose_rule, name or kind.name),
        advice={None: NO_BRANCH} if kind is PAWN else {},
        context=name_the_move,
        picture=partial(rule_picture, kind),
    )
