"""Lesson 10: invented pieces, classes, and rules as data."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from chesskit.checking.answers import in_any_order, show
from chesskit.checking.exercise import Arguments, Exercise
from chesskit.checking.move_rule import MoveRule
from chesskit.exercises.shared.moves import (
    SOME_STARTS,
    can_go,
    question,
    rule_exercise,
    square_pairs,
)
from chesskit.rules.invented import invent
from chesskit.rules.paths import all_directions
from chesskit.rules.pieces import Kind
from chesskit.running.runner import Function

STEPS = [(1, 2), (1, 3), (1, 0), (1, 1), (3, 2), (0, 2)]
ARCHBISHOP = invent("archbishop", leaps=[(1, 2)], rides=[(1, 1)])


@cache
def _kind(rides: bool, a: int, b: int) -> Kind:
    return invent("rider", rides=[(a, b)]) if rides else invent("leaper", leaps=[(a, b)])


def _moves_from_some_starts() -> list[Arguments]:
    return [move for move in square_pairs() if move[:2] in SOME_STARTS]


def _class_cases() -> Iterator[Arguments]:
    return ((*step, *move) for step in STEPS for move in _moves_from_some_starts())


def _ask_instance(piece_class: Function, a: int, b: int, *move: int) -> Any:
    piece = piece_class(a, b)
    piece_class(5, 6)  # a second piece must not disturb the first
    return piece.can_move(*move)


def _class_exercise(name: str, hints: list[str], rides: bool) -> MoveRule:
    return MoveRule(
        name,
        "a, b",
        hints,
        cases=_class_cases,
        truth=lambda a, b, *move: can_go(_kind(rides, a, b), *move),
        question=lambda a, b, *move: question(_kind(rides, a, b), *move),
        invoke=_ask_instance,
        call_text=lambda a, b, *move: f"{name}({a}, {b}).can_move{move}",
        context=lambda *_: (
            f"A second piece, {name}(5, 6), is made too; it must not affect this one."
        ),
    )


def _ask_piece(make: Function, *move: Any) -> Any:
    kind = make()
    if kind is not None and not isinstance(kind, Kind):
        raise TypeError(f"{show(kind)} is not a piece; return what ck.invent gives")
    return kind and can_go(kind, *move)


EXERCISES = [
    rule_exercise(
        invent("camel", leaps=[(1, 3)]),
        [
            "It is the knight's rule with other numbers.",
            "The two gaps are 1 and 3, in either order.",
        ],
    ),
    Exercise(
        "all_directions",
        "a, b",
        [
            "Three loops nest. A name must be made, by an outer loop, before a line can use it.",
            "The if comes innermost, since -0 is 0. The list starts first, and is returned last.",
        ],
        cases=lambda: STEPS,
        truth=all_directions,
        form=in_any_order,
    ),
    _class_exercise(
        "Leaper",
        [
            "In __init__, store what you will need later: self.steps = all_directions(a, b).",
            "can_move asks whether (x2 - x1, y2 - y1) is in self.steps.",
        ],
        rides=False,
    ),
    _class_exercise(
        "Rider",
        [
            "A ride is one of the directions, taken from 1 to 7 times.",
            "Loop over the directions and over the counts, and see if any lands on the target.",
        ],
        rides=True,
    ),
    MoveRule(
        "archbishop",
        "",
        [
            "Which of its two parts is a leap, and which is a ride?",
            "The knight's leap is (1, 2). The bishop rides a step of one across and one up.",
        ],
        cases=_moves_from_some_starts,
        truth=partial(can_go, ARCHBISHOP),
        question=partial(question, ARCHBISHOP),
        invoke=_ask_piece,
        call_text=lambda *move: f"Asking if your archbishop can go from {move[:2]} to {move[2:]}",
    ),
]
