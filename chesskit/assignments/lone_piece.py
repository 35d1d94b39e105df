"""One piece on an otherwise empty board."""

from chesskit.rules.colors import WHITE
from chesskit.rules.moves import path_moves
from chesskit.rules.names import parse_kind
from chesskit.rules.paths import Move
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import MOVEMENT
from chesskit.rules.squares import Square, SquareLike, SquareSet, parse_square
from chesskit.rules.verdict import Verdict, judge


def can_move(
    piece: str | Kind, start: SquareLike, target: SquareLike, color: str = WHITE
) -> Verdict:
    """Can this piece, alone on the board, go from `start` to `target` in one move?"""
    return judge_alone(parse_kind(piece).at(start, color), parse_square(target))


def reachable(piece: str | Kind, start: SquareLike, color: str = WHITE) -> SquareSet:
    """The set of squares that this piece, alone on the board, can go to in one move."""
    placed = parse_kind(piece).at(start, color)
    board = _alone(placed).board
    moves = path_moves(board, board) if placed.square.on_board else []
    return SquareSet(move.target for move in moves)


def judge_alone(placed: PlacedPiece, target: Square) -> Verdict:
    return judge(MOVEMENT, _alone(placed), Move(placed.square, target))


def _alone(placed: PlacedPiece) -> Position:
    return Position({placed.square: placed.piece}, placed.color)
