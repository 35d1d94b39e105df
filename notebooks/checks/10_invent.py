"""Lesson 10: invented pieces, classes, and rules as data."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from types import SimpleNamespace
from typing import Any

import chesskit as ck

from shared.aliases import Arguments, Exercise, Function, Mistake, Trial
from shared.insides import show
from shared.moves import (
    SOME_STARTS,
    Pair,
    can_go,
    lone_move,
    only_squares,
    rule_exercise,
    square_pairs,
)

STEPS = [(1, 2), (1, 3), (1, 0), (1, 1), (3, 2), (0, 2)]
ARCHBISHOP = ck.invent("archbishop", leaps=[(1, 2)], rides=[(1, 1)])


@cache
def _kind(rides: bool, a: int, b: int) -> Any:
    return ck.invent("rider", rides=[(a, b)]) if rides else ck.invent("leaper", leaps=[(a, b)])


def _moves_from_some_starts() -> list[Arguments]:
    return [move for move in square_pairs() if move[:2] in SOME_STARTS]


def _class_cases() -> Iterator[Arguments]:
    return ((*step, *move) for step in STEPS for move in _moves_from_some_starts())


def _ask_instance(piece_class: Function, a: int, b: int, *move: int) -> Any:
    piece = piece_class(a, b)
    piece_class(5, 6)  # a second piece must not disturb the first
    return piece.can_move(*move)


class _Wanderer:
    """A rider that begins each direction where the one before ended."""

    def __init__(self, a: int, b: int) -> None:
        signs = list(product([1, -1], repeat=2))
        steps = [(p * right, q * up) for right, up in [(a, b), (b, a)] for p, q in signs]
        self.steps = list(dict.fromkeys(steps))

    def can_move(self, x: int, y: int, x2: int, y2: int) -> bool:
        for (dx, dy), _ in product(self.steps, range(7)):
            x, y = x + dx, y + dy
            if (x, y) == (x2, y2):
                return True
        return False


def _class_exercise(name: str, hints: list[str], rides: bool) -> Exercise:
    shared = (
        f"Your piece moves as {name}(5, 6) does, which the checker made after it. "
        "Each piece must keep its own numbers, on self."
    )
    second = SimpleNamespace(can_move=lambda *move: can_go(_kind(rides, 5, 6), *move))
    mistakes: dict[str, Function] = {shared: lambda a, b: second}
    if rides:
        mistakes["Each direction goes on from where the last one ended, not from x1, y1."] = (
            _Wanderer
        )
    return ck.exercise(
        name,
        cases=_class_cases,
        hints=hints,
        move=lambda a, b, *move: lone_move(_kind(rides, a, b), *move),
        call=_ask_instance,
        show_call=lambda a, b, *move: f"{name}({a}, {b}).can_move{move}",
        mistakes=mistakes,
    )


def _ask_piece(make: Function, *move: Any) -> Any:
    kind = make()
    if kind is not None and not isinstance(kind, type(ARCHBISHOP)):
        raise TypeError(f"{show(kind)} is not a piece; return what ck.invent gives")
    # Each call may invent a new piece, and can_go would remember them all.
    return kind and bool(ck.can_move(kind, move[:2], move[2:]))


def _all_directions(a: int, b: int) -> list[Pair]:
    return sorted({(x, y) for p, q in [(a, b), (b, a)] for x in (p, -p) for y in (q, -q)})


def _directions_symptom(trial: Trial) -> Mistake | None:
    given = only_squares(trial.actual)
    for dx, dy in (pair for pair in trial.expected if pair not in given):
        if given and (abs(dx), abs(dy)) not in [(abs(x), abs(y)) for x, y in given]:
            return "one_order", f"{(dx, dy)} is missing: a and b can change places."
        if given:
            return "one_sign", f"{(dx, dy)} is missing: each number has both signs."
    return None


def _inventing(leaps: list[Pair], rides: list[Pair]) -> Function:
    return cache(lambda: ck.invent("archbishop", leaps=leaps, rides=rides))


EXERCISES = [
    rule_exercise(
        ck.invent("camel", leaps=[(1, 3)]),
        [
            "It is the knight's rule with other numbers.",
            "The two gaps are 1 and 3, in either order.",
        ],
    ),
    ck.exercise(
        "all_directions",
        _all_directions,
        cases=lambda: STEPS,
        hints=[
            "Three loops nest. A name must be made, by an outer loop, before a line can use it.",
            "The if comes innermost, since -0 is 0. The list starts first, and is returned last.",
        ],
        any_order=True,
        explain=_directions_symptom,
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
            "Loop over each dx, dy and each n. Is (x1 + n * dx, y1 + n * dy) the target?",
        ],
        rides=True,
    ),
    ck.exercise(
        "archbishop",
        cases=_moves_from_some_starts,
        hints=[
            "Which of its two parts is a leap, and which is a ride?",
            "The knight's leap is (1, 2). The bishop rides a step of one across and one up.",
        ],
        move=partial(lone_move, ARCHBISHOP),
        call=_ask_piece,
        show_call=lambda *move: f"Asking if your archbishop can go from {move[:2]} to {move[2:]}",
        mistakes={
            "Your leap and your ride are swapped. A leap is made once, and a ride repeats.": (
                _inventing([(1, 1)], [(1, 2)])
            ),
            "Your piece goes only 1 diagonally, as a leap. A bishop rides that step.": (
                _inventing([(1, 2), (1, 1)], [])
            ),
            "Your piece repeats the knight's jump, as a ride. A knight leaps just once.": (
                _inventing([], [(1, 2), (1, 1)])
            ),
            "Your piece rides as a rook does. A bishop's step is 1 across and 1 up.": (
                _inventing([(1, 2)], [(1, 0)])
            ),
        },
    ),
]
