"""Every reason for which a move can be refused."""

from collections.abc import Sequence
from enum import auto
from typing import NamedTuple

from chesskit.rules.equality import NamedEnum
from chesskit.rules.position import Board
from chesskit.rules.squares import Square
from chesskit.wording import listing


class Reason(NamedEnum):
    OK = auto()
    OFF_BOARD = auto()
    SAME_SQUARE = auto()
    NO_PIECE = auto()
    WRONG_COLOR = auto()
    OCCUPIED = auto()
    WRONG_SHAPE = auto()
    BLOCKED = auto()
    KING_IN_CHECK = auto()
    MOVES_INTO_CHECK = auto()
    PINNED = auto()
    PAWN_TAKES_STRAIGHT = auto()
    NOTHING_TO_CAPTURE = auto()
    EN_PASSANT_TOO_LATE = auto()
    PROMOTION_MISSING = auto()
    PROMOTION_NOT_ALLOWED = auto()
    CASTLING_NO_ROOK = auto()
    CASTLING_RIGHT_LOST = auto()
    CASTLING_BLOCKED = auto()
    CASTLING_OUT_OF_CHECK = auto()
    CASTLING_THROUGH_CHECK = auto()
    CASTLING_INTO_CHECK = auto()
    AMBIGUOUS = auto()
    GAME_OVER = auto()


class Refusal(NamedTuple):
    reason: Reason
    why: str
    squares: Sequence[Square] = ()  # the squares to blame


def name_pieces(board: Board, squares: Sequence[Square], last_word: str = "and") -> str:
    """For example "the bishop on b4 and the rook on e8"."""
    return listing([f"the {board[square].kind} on {square}" for square in squares], last_word)
