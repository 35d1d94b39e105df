"""Lesson 6: 2D lists, and pieces in the way."""

from collections.abc import Iterator
from itertools import product

import chesskit as ck

from shared import grids
from shared.aliases import Arguments, Mistake, Trial
from shared.grids import CELLS, EMPTY, PIECES, Cell, Grid, cell_of, square_of
from shared.insides import move_on_board
from shared.moves import between, can_go, comparison, only_squares, placed, square_pairs


def squares_between(r1: int, c1: int, r2: int, c2: int) -> list[Cell]:
    return between((r1, c1), (r2, c2))


def _lines() -> list[Arguments]:
    moves = [move for move in square_pairs() if can_go("queen", *move)]
    return [(*cell_of(x1, y1), *cell_of(x2, y2)) for x1, y1, x2, y2 in moves]


def _between_symptom(trial: Trial) -> Mistake | None:
    ends = {"start": trial.arguments[:2], "target": trial.arguments[2:]}
    for name, end in ends.items():
        if end in only_squares(trial.actual):
            return f"with_{name}", f"{end} is the {name} itself, so it is not between."
    given = only_squares(trial.actual)
    if sorted(given) == sorted(trial.expected):
        return None
    if given and [cell[::-1] for cell in given] == list(trial.expected):
        return "swapped", "Your pairs are (column, row), and must be (row, column)."
    r1, c1, r2, c2 = trial.arguments
    walk = f"On this walk the row number {_trend(r1, r2)} and the column number {_trend(c1, c2)}."
    if len(given) < len(trial.expected):
        return "walk_too_short", f"{walk} Your list lacks some of its squares."
    return "off_the_line", f"{walk} Each square is one such step from the one before."


def _trend(first: int, last: int) -> str:
    return "stays the same" if first == last else "grows" if first < last else "shrinks"


def _between_picture(failure: Trial) -> ck.Diagram:
    start = square_of(*failure.arguments[:2])
    right, given = (
        tuple(square_of(*cell) for cell in only_squares(cells))
        for cells in (failure.expected, failure.actual)
    )
    return comparison([placed("queen", start)], start, right, given)


def _obstructed_lines() -> Iterator[Arguments]:
    """Each line: empty, with a piece on each square of it in turn, and with all else full."""
    for line in _lines():
        queen, passed = {line[:2]: "Q"}, squares_between(*line)
        yield Grid.holding(queen), *line
        for number, cell in enumerate([*passed, line[2:]]):
            yield Grid.holding(queen | {cell: "pP"[(number + line[0]) % 2]}), *line
    for line in _lines()[::7]:
        crowd = dict.fromkeys(CELLS, "p")
        lane = dict.fromkeys([*squares_between(*line), line[2:]], EMPTY)
        yield Grid.holding(crowd | lane | {line[:2]: "Q"}), *line


def _clear_symptom(trial: Trial) -> Mistake:
    board, r1, c1, r2, c2 = trial.arguments
    if trial.actual:
        r, c = next((r, c) for r, c in squares_between(r1, c1, r2, c2) if board[r][c] != EMPTY)
        return "blocked", f"The {board[r][c]!r} at [{r}][{c}] is in the way, and is missed."
    if board[r2][c2] != EMPTY:
        return "with_target", "The piece on the target is not between the two squares."
    return (
        "refuses_clear_path",
        "Nothing stands between the two squares; the piece on the start is not in its own way.",
    )


def _pawn_boards() -> Iterator[Arguments]:
    for blocked_at, letter, row, column in product(
        [0, 1, 2], "Pp", [6, 1, 5, 4, 3, 2, 7, 0], range(8)
    ):
        blocker = row + (blocked_at if letter == "p" else -blocked_at), column
        if blocker[0] in range(8):
            board = Grid.holding({blocker: "nN"[column % 2], (row, column): letter})
            yield from ((board, row, column, *target) for target in CELLS)


def _advance_refusal(board: Grid, r1: int, c1: int, r2: int, c2: int) -> ck.Reason:
    if c1 != c2:
        return ck.Reason.WRONG_SHAPE
    if r1 != r2 and board[r2][c2] != EMPTY:
        return ck.Reason.OCCUPIED
    color, name = PIECES[board[r1][c1]]
    alone = ck.can_move(name, square_of(r1, c1), square_of(r2, c2), color)
    if alone and any(board[r][c] != EMPTY for r, c in squares_between(r1, c1, r2, c2)):
        return ck.Reason.BLOCKED
    return alone.reason


def _advance_symptom(trial: Trial) -> Mistake:
    board, r1, c1, r2, c2 = trial.arguments
    color, home, ahead = ("white", 6, r1 - r2) if board[r1][c1] == "P" else ("black", 1, r2 - r1)
    way = f"A {color} pawn starts on row {home}, and its row number {_trend(home, 4)}."
    if not trial.actual:
        step = "double" if ahead == 2 else "single"
        return f"refuses_{step}_step", f"A {step} step is refused. {way}"
    if c1 != c2:
        return "leaves_column", "A pawn can leave its column, but that takes a capture."
    if ahead < 0:
        return "backward", f"Your pawn can go backward. {way}"
    if ahead > 2:
        return "too_far", "Your pawn can go more than two squares."
    if ahead == 2 and r1 != home:
        return "not_from_home", f"A double step from row {r1} gets through. {way}"
    return grids.let_through(_advance_refusal(*trial.arguments))


def _direction_symptom(trial: Trial) -> Mistake:
    sentences = {
        1: "When b is larger than a, the step is 1, however far away b is.",
        -1: "When b is smaller than a, the step is -1, however far away b is.",
        0: "When a and b are equal, the step is 0. That is a third case.",
    }
    return "wrong_step" if trial.expected else "equal", sentences[trial.expected]


EXERCISES = [
    grids.new_board_exercise(
        "empty_board",
        [
            'One row is ["."] * 8. You need eight rows, each a list of its own.',
            "Start with an empty list. In a loop that runs 8 times, append a newly made row.",
        ],
    ),
    ck.exercise(
        "direction",
        cases=lambda: CELLS,
        hints=[
            "There are three cases: b is larger, b is smaller, or the two are equal.",
            "Give each case a branch with its own return: 1, -1 and 0.",
        ],
        explain=_direction_symptom,
    ),
    ck.exercise(
        "squares_between",
        squares_between,
        cases=_lines,
        hints=[
            "direction gives you the step for the row and the step for the column.",
            "Take one step. While you are not on the target, note the square and step again.",
            "Compare whole squares, (row, col) != (r2, c2): on a straight line one never changes.",
        ],
        compare="value",
        explain=_between_symptom,
        picture=_between_picture,
    ),
    ck.exercise(
        "path_is_clear",
        lambda board, *line: all(board[r][c] == EMPTY for r, c in squares_between(*line)),
        cases=_obstructed_lines,
        hints=[
            "A return ends the loop at once. One empty square says nothing about the next.",
            'Return False at the first square that is not ".". Return True after the loop.',
        ],
        move=move_on_board,
        explain=_clear_symptom,
        setting=grids.describe_board,
        mistakes={
            "Your answers fit board[column][row], but the row comes first.": (
                lambda board, *line: all(board[c][r] == EMPTY for r, c in squares_between(*line))
            ),
            "One empty square is enough for you to say yes, but all must be empty.": (
                lambda board, *line: any(board[r][c] == EMPTY for r, c in squares_between(*line))
            ),
        },
    ),
    ck.exercise(
        "pawn_can_advance",
        lambda *case: _advance_refusal(*case) is ck.Reason.OK,
        cases=_pawn_boards,
        hints=[
            'board[r1][c1] tells the color. A "P" starts on row 6 and goes toward row 0.',
            "Refuse first if the column changes or the target is not empty.",
            "The double step needs the home row and a clear path.",
        ],
        move=move_on_board,
        explain=_advance_symptom,
        setting=grids.describe_board,
    ),
]
