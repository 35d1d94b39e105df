"""This file imports chesskit's private modules, which may change, so it is no example to copy.

It holds the few things that our checks need and that the public names can't do.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

import chesskit as ck
from chesskit.drawing.diagram import diagram_of
from chesskit.rules.pieces import ROOK, Kind, rook_paths
from chesskit.rules.position import Board
from chesskit.rules.squares import square_from_indexes
from chesskit.teaching.checker.judge import compare
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.key import Key
from chesskit.teaching.checker.judge.records import Case, Finding, Mistake, Trial
from chesskit.teaching.chess_feedback.rule_faults import Question

Rows = tuple[str, ...]
# A rook that reports call a tower. ck.invent refuses the name, since chess has that piece.
TOWER = Kind("tower", "T", ROOK.rule, rook_paths)


def show(value: object) -> str:
    """A learner's value as the rest of a report shows it, however large or odd it is."""
    return compare.show(value)


@cache
def _board_of(rows: Rows) -> Board:
    return diagram_of([list(row) for row in rows]).pieces


def move_on_board(board: Rows, r1: int, c1: int, r2: int, c2: int, player: str = "") -> Question:
    """For `move=`, whose public form has only a lone piece."""
    start, target = square_from_indexes(r1, c1), square_from_indexes(r2, c2)
    return Question(_board_of(board).get(start), start, target, board, player)


def open_exercise(
    name: str,
    hints: Sequence[str],
    flaw_in: Callable[[Any], tuple[str, str] | None],
    praise: str,
    unfinished: str,
) -> Exercise:
    """An exercise with no one right answer, so its report shows none. `flaw_in` judges an answer.

    `unfinished` is the id of the flaw for which no line of the learner's code is to blame.
    """

    class OpenExercise(Exercise):
        @cached_property
        def key(self) -> Key:
            return Key([Case(())])

        def accepts(self, case: Case, actual: Any) -> bool:
            return not flaw_in(actual)

        def praise(self) -> str:
            return praise

        def find_fault(self, trials: list[Trial]) -> Finding:
            flaw = flaw_in(trials[0].actual)
            mistake = Mistake(*flaw) if flaw else None
            is_in_the_code = bool(mistake and mistake.id != unfinished)
            return Finding(trials[0], [], mistake, is_in_the_code=is_in_the_code)

    return ck.exercise(name, cases=[()], hints=hints, judge=OpenExercise)
