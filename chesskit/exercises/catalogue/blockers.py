"""Lesson 6: 2D lists, and pieces in the way."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from chesskit.drawing.diagram import Diagram
from chesskit.exercises import grids, sentences
from chesskit.exercises.answers import yes_or_no
from chesskit.exercises.catalogue.knight import IN_THE_LOOP
from chesskit.exercises.diagnosis import (
    Suspect,
    by_lookalikes,
    by_suspects,
    by_symptoms,
    combine,
    identify,
)
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.grids import Grid
from chesskit.exercises.move_rules import comparison, only_squares, square_pairs
from chesskit.exercises.watchdog import Stopped
from chesskit.rules.colors import WHITE
from chesskit.rules.fen import EMPTY
from chesskit.rules.paths import Move
from chesskit.rules.pieces import QUEEN, piece_of
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import MOVEMENT, first_refusal
from chesskit.rules.squares import Square, square_from_indexes

Cell = tuple[int, int]
WITH_START = "The starting square counts as in the way. Take one step before you begin to look."
WITH_TARGET = "The target counts as in the way, but the squares between stop just before it."
STOPS_SHORT = "The last square before the target is skipped."
SKIPS_FIRST = "The first square after the start is skipped."
ONLY_FIRST = (
    "Only the first square on the way decides. You can say no at the first piece you meet, "
    "but you can say yes only after the loop has ended."
)
ONLY_LAST = (
    "Only the last square on the way decides: each pass of the loop overwrites the one before."
)
THROUGH_BLOCKERS = "A piece in the way makes no difference to your function, but it should."
NEVER_EMPTY = 'Every square on the way counts as occupied. An empty board[row][col] holds ".".'
ENDS_EARLY = (
    "Your loop ends at once for some directions. It must go on while the row or the column "
    "still differs from the target's, whichever way it walks."
)
ONLY_LINES = "Walk a path only between squares that share a line, so test the column first."
TOP_IS_BLACK = "Both pawns go the wrong way. Row 0 is at the top, where Black starts."
ROW_FIRST = "Row and column are mixed up. The row comes first: board[row][col]."
OVER_A_PIECE = "Your pawn's double step jumps over a piece. The square it passes must be empty too."


def _cell(square: Square) -> Cell:
    return 8 - square.rank, square.file - 1


def squares_between(r1: int, c1: int, r2: int, c2: int) -> list[Cell]:
    routes = piece_of(QUEEN, WHITE).routes[square_from_indexes(r1, c1)]
    return [_cell(square) for square in routes.moving[square_from_indexes(r2, c2)][0]]


def _lines() -> list[Arguments]:
    routes = piece_of(QUEEN, WHITE).routes
    pairs = [(Square(x1, y1), Square(x2, y2)) for x1, y1, x2, y2 in square_pairs()]
    return [(*_cell(a), *_cell(b)) for a, b in pairs if b in routes[a].moving]


def _walk(*line: int, start: str, end: str, swap: bool) -> list[Cell]:
    cells = squares_between(*line)
    cells = {"right": cells, "early": [(line[0], line[1]), *cells], "late": cells[1:]}[start]
    cells = {"right": cells, "late": [*cells, (line[2], line[3])], "early": cells[:-1]}[end]
    return [(column, row) for row, column in cells] if swap else cells


WALK_CHOICES: dict[str, dict[object, str | None]] = {
    "start": {"right": None, "early": WITH_START, "late": SKIPS_FIRST},
    "end": {"right": None, "late": WITH_TARGET, "early": STOPS_SHORT},
    "swap": {False: None, True: ROW_FIRST},
}


def _diagnose_walk(trials: list[Trial]) -> list[str]:
    right_or_empty = all(trial.actual in (trial.expected, ()) for trial in trials)
    if right_or_empty and any(trial.actual for trial in trials):
        return [ENDS_EARLY]
    return identify(combine(_walk, **WALK_CHOICES), trials)


def _clear(board: Grid, *line: int, look_at: str, start: str, end: str, swap: bool) -> bool:
    cells = _walk(*line, start=start, end=end, swap=swap)
    cells = {"all": cells, "first": cells[:1], "last": cells[-1:]}[look_at]
    return all(board[row][column] == EMPTY for row, column in cells)


def _clear_suspects() -> list[Suspect]:
    look_at = {"all": None, "first": ONLY_FIRST, "last": ONLY_LAST}
    blind = Suspect((THROUGH_BLOCKERS,), lambda *_: True)
    wary = Suspect((NEVER_EMPTY,), lambda board, *line: not squares_between(*line))
    return [blind, wary, *combine(_clear, look_at=look_at, **WALK_CHOICES)]


def _obstructed_lines() -> Iterator[Arguments]:
    """Each line: empty, with a piece on each square of it in turn, and with all else full."""
    for line in _lines():
        queen, between = {line[:2]: "Q"}, squares_between(*line)
        yield Grid.holding(queen), *line
        for number, cell in enumerate([*between, line[2:]]):
            yield Grid.holding(queen | {cell: "pP"[(number + line[0]) % 2]}), *line
    for line in _lines()[::7]:
        crowd = dict.fromkeys(product(range(8), range(8)), "p")
        lane = dict.fromkeys([*squares_between(*line), line[2:]], EMPTY)
        yield Grid.holding(crowd | lane | {line[:2]: "Q"}), *line


def _between_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    start = square_from_indexes(*failure.arguments[:2])
    right, given = (
        [tuple(square_from_indexes(*cell)) for cell in only_squares(cells)]
        for cells in (failure.expected, failure.actual)
    )
    return comparison([QUEEN.at(start)], start, right, given)


def _pawn_boards() -> Iterator[Arguments]:
    for blocked_at, letter, row, column in product(
        [0, 1, 2], "Pp", [6, 1, 5, 4, 3, 2, 7, 0], range(8)
    ):
        blocker = row + (blocked_at if letter == "p" else -blocked_at), column
        if blocker[0] in range(8):
            board = Grid.holding({blocker: "nN"[column % 2], (row, column): letter})
            yield from ((board, row, column, *target) for target in product(range(8), range(8)))


def _can_advance(board: Grid, r1: int, c1: int, r2: int, c2: int) -> bool:
    if board[r2][c2] != EMPTY or c1 != c2:
        return False
    position = Position({square: piece for piece, square in board.pieces()})
    move = Move(square_from_indexes(r1, c1), square_from_indexes(r2, c2))
    return first_refusal(MOVEMENT, position, move) is None


def _diagnose_advance(trials: list[Trial]) -> Sequence[str]:
    allowed = [trial.arguments for trial in trials if trial.actual]
    if {(board[r1][c1], r2 > r1) for board, r1, c1, r2, _ in allowed} == {
        ("P", True),
        ("p", False),
    }:
        return [TOP_IS_BLACK]
    found = by_symptoms(_advance_symptom)(trials)
    if {*found} == {sentences.NO_DOUBLE_STEP, sentences.DOUBLE_ANYWHERE}:
        return ["The double step starts from the wrong row. Rows count from 0 at the top."]
    return found


def _advance_symptom(trial: Trial) -> str | None:
    board, r1, c1, r2, c2 = trial.arguments
    ahead = r1 - r2 if board[r1][c1] == "P" else r2 - r1
    at_home = r1 == (6 if board[r1][c1] == "P" else 1)
    if not trial.actual:
        return sentences.NO_DOUBLE_STEP if ahead == 2 else None
    if c1 != c2:
        return "Your pawn can leave its column." if ahead in (1, 2) else None
    if ahead in (-1, -2):
        return sentences.BACKWARD
    if ahead == 2 and not at_home:
        return sentences.DOUBLE_ANYWHERE
    if ahead in (1, 2) and board[r2][c2] != EMPTY:
        return "Your pawn lands on another piece. The target must be empty."
    return OVER_A_PIECE if ahead == 2 else None


EXERCISES: list[Exercise] = [
    grids.new_board_exercise(
        "empty_board",
        Grid.holding({}).lists,
        [
            'One row is ["."] * 8. You need eight rows, each a list of its own.',
            "Start with an empty list. In a loop that runs 8 times, append a freshly made row.",
        ],
    ),
    CaseExercise(
        "direction",
        "a, b",
        [
            "There are three cases: b is larger, b is smaller, or the two are equal.",
            "Give each case a branch with its own return: 1, -1 and 0.",
        ],
        cases=lambda: product(range(8), repeat=2),
        truth=lambda a, b: (b > a) - (b < a),
        diagnose=by_lookalikes(
            (lambda a, b: (b < a) - (b > a), "The signs are reversed: 1 means that b is larger."),
            (lambda a, b: b - a, "That is the whole distance. Only one step is wanted."),
            (lambda a, b: 1 if b > a else -1, "There is a third case: a and b can be equal."),
            (lambda a, b: -1 if b < a else 1, "There is a third case: a and b can be equal."),
        ),
    ),
    CaseExercise(
        "squares_between",
        "r1, c1, r2, c2",
        [
            "direction gives you the step for the row and the step for the column.",
            "Take one step. While you are not on the target, note the square and step again.",
            "Compare whole squares, (row, col) != (r2, c2): on a straight line one never changes.",
        ],
        cases=_lines,
        truth=squares_between,
        diagnose=_diagnose_walk,
        advice={None: IN_THE_LOOP},
        picture=_between_picture,
    ),
    CaseExercise(
        "path_is_clear",
        "board, r1, c1, r2, c2",
        [
            "Loop over squares_between, and look at board[row][col] for each.",
            'Return False at the first square that is not ".". Return True after the loop.',
        ],
        cases=_obstructed_lines,
        truth=partial(_clear, look_at="all", start="right", end="right", swap=False),
        normal=yes_or_no,
        invoke=grids.ask_about,
        diagnose=by_suspects(_clear_suspects),
        advice={None: IN_THE_LOOP},
        context=grids.describe_board,
        picture=grids.move_picture,
    ),
    CaseExercise(
        "pawn_can_advance",
        "board, r1, c1, r2, c2",
        [
            'board[r1][c1] tells the color. A "P" starts on row 6 and goes toward row 0.',
            "Refuse first if the column changes or the target is not empty.",
            "The double step needs the home row and a clear path.",
        ],
        cases=_pawn_boards,
        truth=_can_advance,
        normal=yes_or_no,
        invoke=grids.ask_about,
        diagnose=_diagnose_advance,
        advice={Stopped: ONLY_LINES, IndexError: f"Is the pawn on the last row? {ONLY_LINES}"},
        context=grids.describe_board,
        picture=grids.move_picture,
    ),
]
