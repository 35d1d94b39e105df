"""Lesson 10: invented pieces, classes, and rules as data."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from chesskit.drawing.diagram import Diagram
from chesskit.exercises import sentences
from chesskit.exercises.answers import in_any_order, yes_or_no
from chesskit.exercises.diagnosis import by_lookalikes
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.move_rules import (
    can_go,
    name_the_move,
    rule_exercise,
    rule_picture,
    square_pairs,
)
from chesskit.exercises.running import Function
from chesskit.rules.invented import invent
from chesskit.rules.paths import all_directions
from chesskit.rules.pieces import Kind

STEPS = [(1, 2), (1, 3), (1, 0), (1, 1), (3, 2), (0, 2)]
ARCHBISHOP = invent("archbishop", leaps=[(1, 2)], rides=[(1, 1)])
ONE_ORDER = "The pair is used in one order only. Either number can be the one that goes across."
NEEDS_SELF = "Check the spelling. What __init__ stores needs self. before it, wherever it is used."
SHARED_STEP = (
    "Making a second piece changed how the first one moves. Keep a and b on self, "
    "not in the class or in a global."
)


@cache
def _kind(rides: bool, a: int, b: int) -> Kind:
    return invent("rider", rides=[(a, b)]) if rides else invent("leaper", leaps=[(a, b)])


def _moves(rides: bool, a: int, b: int, *move: int) -> bool:
    return can_go(_kind(rides, a, b), *move)  # type: ignore[arg-type]


def _class_cases() -> Iterator[Arguments]:
    return ((*step, *move) for step in STEPS for move in square_pairs())


def _ask_instance(piece_class: Function, a: int, b: int, *move: int) -> Any:
    piece = piece_class(a, b)
    piece_class(5, 6)  # a second piece must not disturb the first
    return piece.can_move(*move)


def _class_picture(rides: bool, failure: Trial, trials: list[Trial]) -> Diagram:
    step = failure.arguments[:2]
    own = [Trial(t.arguments[2:], *t[1:]) for t in [failure, *trials] if t.arguments[:2] == step]
    return rule_picture(_kind(rides, *step), own[0], own)


def _class_exercise(name: str, hints: list[str], *known: tuple[Function, str]) -> CaseExercise:
    rides = name == "Rider"
    truth = partial(_moves, rides)
    return CaseExercise(
        name,
        "a, b",
        hints,
        cases=_class_cases,
        truth=truth,
        normal=yes_or_no,
        invoke=_ask_instance,
        advice={
            AttributeError: NEEDS_SELF,
            NameError: NEEDS_SELF,
            TypeError: "Is self the first parameter of each method?",
        },
        call_text=lambda a, b, *move: f"{name}({a}, {b}).can_move{move}",
        context=lambda a, b, *move: name_the_move(*move),
        diagnose=by_lookalikes(
            (lambda a, b, *move: truth(5, 6, *move), SHARED_STEP),
            (
                lambda a, b, *move: truth(1, 2, *move),
                "Every piece moves alike: a and b are unused.",
            ),
            (lambda a, b, *move: truth(a, b, *move) or move[:2] == move[2:], sentences.STAYS_PUT),
            *known,
        ),
        picture=partial(_class_picture, rides),
    )


def _ask_piece(make: Function, *move: int) -> Any:
    kind = make()
    return can_go(kind, *move) if isinstance(kind, Kind) else kind  # type: ignore[arg-type]


def _signed(a: int, b: int) -> list[tuple[int, int]]:
    return [(x, y) for x in (a, -a) for y in (b, -b)]


def _like(**how: Any) -> Function:
    return partial(can_go, invent("archbishop", **how))


EXERCISES: list[Exercise] = [
    rule_exercise(
        invent("camel", leaps=[(1, 3)]),
        [
            "It is the knight's rule with other numbers.",
            "The two gaps are 1 and 3, in either order.",
        ],
    ),
    CaseExercise(
        "all_directions",
        "a, b",
        [
            "There are three choices: the order of the two numbers, and the sign of each.",
            "Use a loop for each choice. Since -0 is 0, append a pair only if it is new.",
        ],
        cases=lambda: STEPS,
        truth=all_directions,
        normal=in_any_order,
        diagnose=by_lookalikes(
            (
                lambda a, b: _signed(a, b) + _signed(b, a),
                "Some directions are listed twice. Try it on paper with a 0, or with a equal to b.",
            ),
            (_signed, ONE_ORDER),
            (lambda a, b: set(_signed(a, b)), ONE_ORDER),
            normal=in_any_order,
        ),
    ),
    _class_exercise(
        "Leaper",
        [
            "In __init__, store what you will need later on self.",
            "can_move asks whether (x2 - x1, y2 - y1) is one of all_directions(a, b).",
        ],
        (lambda a, b, x1, y1, x2, y2: (abs(x2 - x1), abs(y2 - y1)) == (a, b), ONE_ORDER),
        (
            lambda a, b, x1, y1, x2, y2: (x2 - x1, y2 - y1) in [(a, b), (b, a)],
            sentences.MISSING_ABS,
        ),
    ),
    _class_exercise(
        "Rider",
        [
            "A ride is one of the directions, taken from 1 to 7 times.",
            "Loop over the directions and over the counts, and see if any lands on the target.",
        ],
        (partial(_moves, False), "Your rider makes only one leap, but it may repeat it."),
        (
            lambda a, b, *move: (
                _moves(True, a, b, *move)
                and (abs(move[2] - move[0]) < 7 > abs(move[3] - move[1]) or max(a, b) > 1)
            ),
            "Only the longest rides are missing. From edge to edge is seven steps.",
        ),
    ),
    CaseExercise(
        "archbishop",
        "",
        [
            "Which of its two parts is a leap, and which is a ride?",
            "The knight's leap is (1, 2). The bishop rides a step of one across and one up.",
        ],
        cases=square_pairs,
        truth=partial(can_go, ARCHBISHOP),
        normal=yes_or_no,
        invoke=_ask_piece,
        call_text=lambda *move: f"Asking if your archbishop can go from {move[:2]} to {move[2:]}",
        diagnose=by_lookalikes(
            (_like(leaps=[(1, 2), (1, 1)]), "Its diagonal move is one leap, but should be a ride."),
            (_like(rides=[(1, 2), (1, 1)]), "Its knight's move repeats, but should be one leap."),
            (_like(leaps=[(1, 1)], rides=[(1, 2)]), "The leap and the ride are swapped."),
            (_like(leaps=[(1, 2)], rides=[(1, 0)]), "It rides like a rook, not like a bishop."),
            (_like(leaps=[(1, 2)]), "The bishop's part is left out."),
            (_like(rides=[(1, 1)]), "The knight's part is left out."),
        ),
        picture=partial(rule_picture, ARCHBISHOP),
    ),
]
