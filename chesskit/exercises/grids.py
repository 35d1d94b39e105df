"""Boards as learners hold them: a list of eight rows, each a list of eight strings."""

from collections.abc import Sized
from functools import partial
from typing import Any

from chesskit.drawing.diagram import Diagram, diagram_of
from chesskit.exercises.answers import comparable
from chesskit.exercises.exercise import CaseExercise, Trial
from chesskit.exercises.move_rules import comparison
from chesskit.exercises.running import Function
from chesskit.rules.fen import EMPTY
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import SIZE, square_from_indexes

SHARED_ROWS = (
    "Changing one square changed other rows too, because those rows are one and the same list. "
    "[row] * 8 repeats a list without copying it; build a new list for each row."
)


class Grid(tuple[str, ...]):
    """A board that can't be changed. Each call gets its own lists."""

    @classmethod
    def holding(cls, pieces: dict[tuple[int, int], str]) -> "Grid":
        rows = [EMPTY * SIZE] * SIZE
        for (row, column), letter in pieces.items():
            rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
        return cls(rows)

    def lists(self) -> list[list[str]]:
        return [list(row) for row in self]

    def pieces(self) -> list[PlacedPiece]:
        return [PlacedPiece(p, square) for square, p in diagram_of(self.lists()).pieces.items()]

    def __repr__(self) -> str:
        return "board"


def ask_about(function: Function, board: Grid, *rest: object) -> Any:
    return function(board.lists(), *rest)


def describe_board(board: Grid, *rest: Any) -> str:
    start, target = square_from_indexes(*rest[-4:-2]), square_from_indexes(*rest[-2:])
    held = [
        f"{letter!r} at [{row}][{column}]"
        for row, letters in enumerate(board)
        for column, letter in enumerate(letters)
        if letter != EMPTY
    ]
    contents = ", ".join(held) if len(held) < 5 else f"the rows {' / '.join(board)}"
    move = (
        f"That is the move from {start} to {target}. " if start.on_board and target.on_board else ""
    )
    return f"{move}The board holds {contents}."


def move_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    """The failing board, with every answer given for the same piece on it."""
    here = [trial for trial in trials if trial.arguments[:-2] == failure.arguments[:-2]]
    targets = [(tuple(square_from_indexes(*trial.arguments[-2:])), trial) for trial in here]
    return comparison(
        failure.arguments[0].pieces(),
        square_from_indexes(*failure.arguments[-4:-2]),
        [target for target, trial in targets if trial.expected],
        [target for target, trial in targets if trial.actual],
    )


def _is_grid(value: Any) -> bool:
    rows = comparable(value)
    is_eight = isinstance(rows, tuple) and len(rows) == SIZE
    return is_eight and all(isinstance(row, tuple) and len(row) == SIZE for row in rows)


def as_rows(board: Any) -> Any:
    """A board as eight short strings, which a report can show; anything else as it is."""
    is_board = _is_grid(board) and all(isinstance(row, list) for row in board)
    if is_board and all(isinstance(cell, str) and len(cell) == 1 for row in board for cell in row):
        return Rows("".join(row) for row in board)
    return board


class Rows(list[str]):
    def __repr__(self) -> str:
        return f"the rows {' / '.join(self)}"


class Remark(list[str]):
    """Stands in a report for an answer that is too far off to be worth showing."""

    def __repr__(self) -> str:
        return self[0]


def _build_and_mark(function: Function, marked: bool) -> Any:
    """Putting one piece on a new board reveals rows that are secretly the same list."""
    board = function()
    if isinstance(as_rows(board), Rows):
        if marked:
            board[3][2] = "Q"
        return as_rows(board)
    if not isinstance(board, list):
        return board
    rows = {f"{type(row).__name__} of length {len(row)}" for row in board if isinstance(row, Sized)}
    items = " or a ".join(sorted(rows)) or "single value"
    return Remark([f"a list of length {len(board)}, whose items are each a {items}"])


def new_board_exercise(name: str, truth: Function, hints: list[str]) -> CaseExercise:
    marking = f"board = {name}() and then board[3][2] = 'Q'"
    return CaseExercise(
        name,
        "",
        hints,
        cases=lambda: [(False,), (True,)],
        truth=partial(_build_and_mark, truth),
        invoke=_build_and_mark,
        call_text=lambda marked: marking if marked else f"{name}()",
        diagnose=_diagnose_new_board,
        picture=board_picture,
    )


def _diagnose_new_board(trials: list[Trial]) -> list[str]:
    plain, marked = trials
    if plain.actual == plain.expected:
        return [SHARED_ROWS] if sum(row[2:3] == "Q" for row in marked.actual[2:6]) > 1 else []
    if not is_rows(plain.actual):
        return ["A board is a list of 8 rows, and each row is a list of 8 one-letter strings."]
    if plain.actual[::-1] == plain.expected:
        return ["The colors are swapped. Row 0 is Black's back rank, in small letters."]
    if [sorted(row) for row in plain.actual] == [sorted(row) for row in plain.expected]:
        return ["A back rank is out of order. Both queens stand in column 3, both kings in 4."]
    return []


def is_rows(value: Any) -> bool:
    return len(value) == SIZE and all(isinstance(row, str) and len(row) == SIZE for row in value)


def board_picture(failure: Trial, trials: list[Trial]) -> Diagram | None:
    """The learner's board, with a warning on each square that differs."""
    if not is_rows(failure.actual):
        return None
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    wrong = [(r, c) for r, c in cells if failure.actual[r][c] != failure.expected[r][c]]
    blamed = [square_from_indexes(*cell) for cell in wrong]
    return Diagram(Grid(failure.actual).pieces(), marks={"blame": blamed})
