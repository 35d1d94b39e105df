"""Lesson 8: the project that plays Simple Chess."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import chesskit as ck

from shared import dialogues, grids
from shared.aliases import Arguments, Function, Mistake, Trial
from shared.grids import CELLS, EMPTY, PIECES, Grid, cell_of, square_of
from shared.insides import move_on_board
from shared.moves import COLORS, SOME_STARTS, can_go, fewer_pairs, lone_move

POSITIONS = [
    "8/3p4/1n6/8/1P1Q2r1/8/1B1K1N2/R7",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "r1bqk2r/pp3ppp/2n2n2/2bpp3/2B1P3/2NP1N2/PP3PPP/R1BQK2R",
]
BOARDS = {Grid(map("".join, ck.Game(fen).grid())): fen for fen in POSITIONS}


def _lone_move(letter: str, r1: int, c1: int, r2: int, c2: int) -> Any:
    color, name = PIECES[letter]
    return lone_move(name, *square_of(r1, c1), *square_of(r2, c2), color)


def _with_double_step(letter: str, r1: int, c1: int, r2: int, c2: int) -> bool:
    color, name = PIECES[letter]
    return can_go(name, *square_of(r1, c1), *square_of(r2, c2), color)


def _fits_rule(letter: str, r1: int, c1: int, r2: int, c2: int) -> bool:
    is_double_step = letter in "Pp" and abs(r2 - r1) == 2
    return _with_double_step(letter, r1, c1, r2, c2) and not is_double_step


def _rule_cases() -> list[Arguments]:
    moves = [(*cell_of(x1, y1), *cell_of(x2, y2)) for x1, y1, x2, y2 in fewer_pairs()]
    some = [move for move in moves if square_of(*move[:2]) in SOME_STARTS]
    # Color matters only to the pawn, so for Black's other pieces some moves will do.
    return [(letter, *move) for letter in PIECES for move in (some if letter in "kqrbn" else moves)]


@cache
def _game(board: Grid, color: str) -> ck.Game:
    return ck.Game(BOARDS[board], rules=ck.SIMPLE, first=color)


@cache
def _legal_moves(board: Grid, color: str) -> set[tuple[int, ...]]:
    moves = _game(board, color).legal_moves()
    return {(*cell_of(*move.start), *cell_of(*move.target)) for move in moves}


def _is_legal(board: Grid, color: str, *indexes: int) -> bool:
    return indexes in _legal_moves(board, color)


def _legal_cases() -> Iterator[Arguments]:
    boards = list(BOARDS)
    for board, color, start, target in product(boards, COLORS, CELLS, CELLS):
        if board[start[0]][start[1]] != EMPTY or start[0] == 4:
            yield board, color, *start, *target
    for color, (row, column), outside in product(COLORS, CELLS, [-1, 8]):
        for beyond in [(outside, column), (row, outside)]:
            yield boards[0], color, row, column, *beyond
            yield boards[0], color, *beyond, row, column


def _legal_symptom(trial: Trial) -> Mistake:
    board, color, r1, c1, r2, c2 = trial.arguments
    if trial.actual:
        return grids.let_through(_game(board, color).judge(f"{r1} {c1} {r2} {c2}").reason)
    _, name = PIECES[board[r1][c1]]
    refused = f"A legal move of the {color} {name} is refused."
    return "refuses_legal_move", f"{refused} See which check says no, and what it is given."


def _move_cases() -> list[Arguments]:
    legal = [case for case in _legal_cases() if _is_legal(*case)]
    return [(board, *indexes) for board, _, *indexes in legal]


def _moving_symptom(trial: Trial) -> Mistake | None:
    before, r1, c1, r2, c2 = trial.arguments
    right, given = _boards(trial)
    if not (found := grids.first_difference(right, given)) or not grids.is_board(given):
        return found
    if "".join(before).count(before[r1][c1]) > sum(row.count(before[r1][c1]) for row in given):
        return "piece_lost", f"The piece from [{r1}][{c1}] is now nowhere on the board."
    if given[r1][c1] == given[r2][c2] != EMPTY:
        return "piece_copied", f"The piece has arrived, but is still on [{r1}][{c1}] too."
    return found


def _boards(trial: Trial) -> tuple[Any, Any]:
    return trial.expected.arguments[0], trial.actual.arguments[0]


def _move_turned(board: list[list[str]], r1: int, c1: int, r2: int, c2: int) -> None:
    board[c2][r2], board[c1][r1] = board[c1][r1], EMPTY


def _sideways(letter: str, r1: int, c1: int, r2: int, c2: int) -> bool:
    return _fits_rule(letter, c1, r1, c2, r2)


RULE_MISTAKES: dict[str, Function] = {
    "Your pawns go backward. A row number grows down the board, but y grows up it.": (
        lambda letter, *move: _fits_rule(letter.swapcase(), *move)
    ),
    "Your pawns go sideways. x comes from the column, and y from the row.": (
        lambda letter, *move: _sideways(letter.swapcase(), *move)
    ),
    "Your pawns go sideways. The row gives y, and the column gives x.": _sideways,
    "Your black pawns move as white ones do. A small letter means Black.": (
        lambda letter, *move: _fits_rule(letter.upper(), *move)
    ),
    'Your white pawns move as black ones do. For them pawn_step needs the word "white".': (
        lambda letter, *move: _fits_rule(letter.lower(), *move)
    ),
    "Your pawns take a double step, which Simple Chess does not have.": _with_double_step,
    "No small letter can move. Black's pieces follow the same rules as White's.": (
        lambda letter, *move: letter.isupper() and _fits_rule(letter, *move)
    ),
}
EXERCISES = [
    grids.new_board_exercise(
        "start_board",
        [
            'list("rnbqkbnr") turns a string into a list of its letters.',
            "Write eight strings, the top row first, and turn each into a list of its own.",
        ],
    ),
    ck.exercise(
        "fits_rule",
        _fits_rule,
        cases=_rule_cases,
        hints=[
            "x1 is c1 + 1 and y1 is 8 - r1, and likewise for the target.",
            "letter.upper() tells the kind. Only the pawn needs color_of(letter).",
            "Look the other five up in a dict from capital letters to your rules, and call one.",
        ],
        move=_lone_move,
        mistakes=RULE_MISTAKES,
    ),
    ck.exercise(
        "is_legal",
        _is_legal,
        cases=_legal_cases,
        hints=[
            "Each check is an if that returns False. Check 2 is color_of(board[r1][c1]) != color.",
            "Test the indexes before you look at the board, or an 8 will raise an IndexError.",
            "Walk the path only after fits_rule has said yes, and never for a knight.",
        ],
        move=lambda board, color, r1, c1, r2, c2: move_on_board(board, r1, c1, r2, c2, color),
        explain=_legal_symptom,
        setting=grids.describe_board,
    ),
    ck.exercise(
        "make_move",
        cases=_move_cases,
        hints=[
            "Two squares change: the one the piece goes to, and the one it leaves.",
            'Copy the piece first. Then put "." where it was.',
        ],
        compare="arguments",
        explain=_moving_symptom,
        picture=lambda trial: grids.board_picture(*_boards(trial)),
        mistakes={"You change board[column][row], but the row comes first.": _move_turned},
    ),
    dialogues.play_program(
        [
            "ask_until gives you the color with parse_color, and four numbers with parse_move.",
            "In a while True loop, ask for a move. If it is not legal, say so and use continue.",
            "After a good move: make it, switch the color, print the board, ask about going on.",
        ]
    ),
]
