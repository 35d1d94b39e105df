"""Lesson 8: the project that plays Simple Chess."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import chesskit as ck
from chesskit.rules.colors import COLORS, Color
from chesskit.rules.fen import EMPTY
from chesskit.rules.game import Game
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KINDS, PAWN, pieces_by_letter
from chesskit.rules.position import Position
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import SIMPLE, first_refusal
from chesskit.rules.squares import square_from_indexes
from chesskit.teaching.chess_feedback.rule_faults import Question

from shared import dialogues, grids
from shared.aliases import Arguments, Function, Mistake, Trial
from shared.grids import CELLS, Grid
from shared.moves import SOME_STARTS, fewer_pairs

PIECES = pieces_by_letter(KINDS)
POSITIONS = [
    "8/3p4/1n6/8/1P1Q2r1/8/1B1K1N2/R7",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "r1bqk2r/pp3ppp/2n2n2/2bpp3/2B1P3/2NP1N2/PP3PPP/R1BQK2R",
]


def _lone_question(letter: str, r1: int, c1: int, r2: int, c2: int) -> Question:
    return Question(PIECES[letter], square_from_indexes(r1, c1), square_from_indexes(r2, c2))


def _fits_rule(letter: str, r1: int, c1: int, r2: int, c2: int) -> bool:
    piece, start = PIECES[letter], square_from_indexes(r1, c1)
    is_double_step = piece.kind is PAWN and abs(r2 - r1) == 2
    return square_from_indexes(r2, c2) in piece.routes[start].moving and not is_double_step


def _rule_cases() -> list[Arguments]:
    moves = [(8 - y1, x1 - 1, 8 - y2, x2 - 1) for x1, y1, x2, y2 in fewer_pairs()]
    some = [move for move in moves if (move[1] + 1, 8 - move[0]) in SOME_STARTS]
    # Color matters only to the pawn, so for Black's other pieces some moves will do.
    return [(letter, *move) for letter in PIECES for move in (some if letter in "kqrbn" else moves)]


def _refusal(board: Grid, color: Color, *indexes: int) -> Reason:
    move = Move(square_from_indexes(*indexes[:2]), square_from_indexes(*indexes[2:]))
    refusal = first_refusal(SIMPLE, Position(grids.board_of(board), color), move)
    return refusal.reason if refusal else Reason.OK


def _legal_cases() -> Iterator[Arguments]:
    boards = [Grid(map("".join, Game(fen).grid())) for fen in POSITIONS]
    for board, color, start, target in product(boards, COLORS, CELLS, CELLS):
        if board[start[0]][start[1]] != EMPTY or start[0] == 4:
            yield board, color, *start, *target
    for color, (row, column), outside in product(COLORS, CELLS, [-1, 8]):
        for beyond in [(outside, column), (row, outside)]:
            yield boards[0], color, row, column, *beyond
            yield boards[0], color, *beyond, row, column


def _legal_symptom(trial: Trial) -> Mistake:
    board, _, r1, c1, *_ = trial.arguments
    if trial.actual:
        return grids.let_through(_refusal(*trial.arguments))
    refused = f"A legal move of the {PIECES[board[r1][c1]]} is refused."
    return "refuses_legal_move", f"{refused} See which check says no, and what it is given."


def _move_cases() -> list[Arguments]:
    legal = [case for case in _legal_cases() if _refusal(*case) is Reason.OK]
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


def _with_double_step(letter: str, r1: int, c1: int, r2: int, c2: int) -> bool:
    return square_from_indexes(r2, c2) in PIECES[letter].routes[square_from_indexes(r1, c1)].moving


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
        move=_lone_question,
        mistakes=RULE_MISTAKES,
    ),
    ck.exercise(
        "is_legal",
        lambda *case: _refusal(*case) is Reason.OK,
        cases=_legal_cases,
        hints=[
            "Each check is an if that returns False. Check 2 is color_of(board[r1][c1]) != color.",
            "Test the indexes before you look at the board, or an 8 will raise an IndexError.",
            "Walk the path only after fits_rule has said yes, and never for a knight.",
        ],
        move=lambda board, color, r1, c1, r2, c2: grids.grid_question(board, r1, c1, r2, c2, color),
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
