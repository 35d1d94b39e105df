"""Boards as learners hold them: a list of eight rows, each a list of eight strings."""

from collections.abc import Sequence, Sized
from copy import deepcopy
from itertools import product
from typing import Any, NamedTuple

import chesskit as ck

from shared.aliases import Exercise, Function, Mistake, Trial
from shared.insides import show
from shared.moves import Pair, placed

Cell = tuple[int, int]
SIZE = 8
EMPTY = "."
CELLS = list(product(range(SIZE), range(SIZE)))
WHITE_NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
# The color and the name for each letter.
PIECES = {
    letter: ("white" if letter.isupper() else "black", name)
    for capital, name in WHITE_NAMES.items()
    for letter in (capital, capital.lower())
}
# What it means when a learner's rule allows a move that the true one refuses for this reason.
LET_THROUGH = {
    ck.Reason.OFF_BOARD: "A move with an index outside 0 to 7 gets through.",
    ck.Reason.NO_PIECE: "A move from an empty square gets through.",
    ck.Reason.WRONG_COLOR: "A player can move the other color's pieces.",
    ck.Reason.SAME_SQUARE: (
        "Your rule allows staying put, but a move has to end on a different square."
    ),
    ck.Reason.OCCUPIED: "Your code lets a piece land on another, but the target must be empty.",
    ck.Reason.WRONG_SHAPE: "A move that breaks the piece's own rule gets through.",
    ck.Reason.BLOCKED: "A move gets through although a piece stands in its way.",
}


def let_through(reason: ck.Reason) -> Mistake:
    id = "stays_put" if reason is ck.Reason.SAME_SQUARE else reason.name.lower()
    return id, LET_THROUGH[reason]


def square_of(row: int, column: int) -> Pair:
    return column + 1, SIZE - row


def cell_of(x: int, y: int) -> Cell:
    return SIZE - y, x - 1


class Grid(tuple[str, ...]):
    """A board that can't be changed, and so can be shared by many cases."""

    @classmethod
    def holding(cls, pieces: dict[Cell, str]) -> "Grid":
        rows = [EMPTY * SIZE] * SIZE
        for (row, column), letter in pieces.items():
            rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
        return cls(rows)

    def lists(self) -> list[list[str]]:
        return list(map(list, self))

    def __deepcopy__(self, memo: object) -> list[list[str]]:
        """Each call gets a copy of its arguments, and this is the board that it expects."""
        return self.lists()

    def __repr__(self) -> str:
        return "board"


def describe_board(board: Grid, *rest: object) -> str:
    held = [f"{board[r][c]!r} at [{r}][{c}]" for r, c in CELLS if board[r][c] != EMPTY]
    return f"The board holds {', '.join(held) if len(held) < 5 else _name_rows(board)}."


def _name_rows(board: Sequence[Sequence[str]]) -> str:
    return f"the rows {' / '.join(map(''.join, board))}"


def is_board(value: Any) -> bool:
    def has_eight(items: Any) -> bool:
        return isinstance(items, list | tuple) and len(items) == SIZE

    return has_eight(value) and all(map(has_eight, value))


def first_difference(right: Any, given: Any) -> Mistake | None:
    if not is_board(given):
        return "not_a_board", "A board is a list of 8 rows, each a list of 8 strings."
    for row, column in CELLS:
        ours, theirs = show(right[row][column]), show(given[row][column])
        if ours != theirs:
            sentence = f"At [{row}][{column}] there should be {ours}, and yours has {theirs}."
            return "wrong_square", sentence
    return None


def board_picture(right: Any, given: Any) -> ck.Diagram | None:
    """The learner's board, with a warning on each square that differs."""
    if not is_board(given):
        return None
    pieces, labels = [], {}
    for row, column in CELLS:
        square, held = square_of(row, column), given[row][column]
        if held in PIECES:
            color, name = PIECES[held]
            pieces.append(placed(name, square, color))
        elif held != EMPTY:
            labels[square] = held
    wrong = [square_of(r, c) for r, c in CELLS if given[r][c] != right[r][c]]
    return ck.Diagram(pieces, marks={"blame": wrong}, labels=labels)


class NewBoard(NamedTuple):
    """A board that a function made, and whether its lists are all its own."""

    rows: Any
    flaw: str = ""

    def __repr__(self) -> str:
        if is_board(self.rows) and all(isinstance(c, str) for row in self.rows for c in row):
            return self.flaw or _name_rows(self.rows)
        rows = {f"{type(r).__name__} of length {len(r)}" for r in self.rows if isinstance(r, Sized)}
        items = " or a ".join(sorted(rows)) or "single value"
        return f"a list of length {len(self.rows)}, whose items are each a {items}"


FLAWS = {
    "a board whose rows are not lists": (
        "not_a_board",
        "Each row must be a list, so that its squares can be changed.",
    ),
    "a board with one list in several rows": (
        "shared_rows",
        "Some rows are one and the same list, so a change to one would show in the others. "
        "Build a new list for each row.",
    ),
    "the same lists on every call": (
        "shared_board",
        "Two calls give the very same lists, so a move on one board would show on every other. "
        "Build a new board inside the function.",
    ),
}


def _build_twice(function: Function) -> Any:
    """Lists are told apart by identity, so that the learner's own are never written to."""
    board, again = function(), function()
    if not isinstance(board, list):
        return board
    if not is_board(board) or not is_board(again):
        return NewBoard(deepcopy(board))
    not_lists, repeated, reused = FLAWS
    rows = set(map(id, board))
    flaws = {
        not_lists: not all(isinstance(row, list) for row in board),
        repeated: len(rows) < SIZE,
        reused: not rows.isdisjoint(map(id, again)),
    }
    return NewBoard(board, next((flaw for flaw in flaws if flaws[flaw]), ""))


def _rows_of(answer: Any) -> Any:
    return answer[0] if isinstance(answer, tuple) and len(answer) == 2 else None


def _new_board_symptom(trial: Trial) -> Mistake | None:
    return first_difference(trial.expected[0], _rows_of(trial.actual)) or FLAWS[trial.actual[1]]


def new_board_exercise(name: str, hints: list[str]) -> Exercise:
    return ck.exercise(
        name,
        cases=[()],
        hints=hints,
        call=_build_twice,
        explain=_new_board_symptom,
        picture=lambda trial: board_picture(trial.expected[0], _rows_of(trial.actual)),
    )
