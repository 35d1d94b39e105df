"""One piece on an otherwise empty board."""

from functools import lru_cache

from chesskit.rules.colors import WHITE
from chesskit.rules.names import PASS_IT, advising, parse_kind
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
    return judge_alone(place(piece, start, color), parse_square(target))


def reachable(piece: str | Kind, start: SquareLike, color: str = WHITE) -> SquareSet:
    """The set of squares that this piece, alone on the board, can go to in one move."""
    try:
        return SquareSet(_remembered_targets(piece, start, color))
    except TypeError:  # a square given as a list can't be a key
        return SquareSet(_targets(piece, start, color))


def _targets(piece: str | Kind, start: SquareLike, color: str) -> list[Square]:
    placed = place(piece, start, color)
    return list(placed.piece.routes[placed.square].moving) if placed.square.on_board else []


_remembered_targets = lru_cache(maxsize=2048)(_targets)  # a search asks the same many times


@advising(PASS_IT)
def place(piece: str | Kind, start: SquareLike, color: str = WHITE) -> PlacedPiece:
    return parse_kind(piece).at(start, color)


def judge_alone(placed: PlacedPiece, target: Square) -> Verdict:
    return judge(MOVEMENT, _alone(placed), Move(placed.square, target))


def _alone(placed: PlacedPiece) -> Position:
    return Position({placed.square: placed.piece}, placed.color)
