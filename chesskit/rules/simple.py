"""The checks that only Simple Chess has, and its list of moves."""

from chesskit.rules.colors import FORWARD
from chesskit.rules.moves import path_moves
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN
from chesskit.rules.position import Army, Position
from chesskit.rules.reasons import Reason, Refusal
from chesskit.rules.squares import describe_step, step


def target_is_empty(position: Position, move: Move) -> Refusal | None:
    other = position.board.get(move.target)
    if other is None:
        return None
    why = f"The destination must be empty, but a {other} is on {move.target}."
    return Refusal(Reason.OCCUPIED, why, (move.target,))


def pawn_takes_one_step(position: Position, move: Move) -> Refusal | None:
    piece = position.board[move.start]
    if piece.kind is not PAWN or move.target == step(move.start, 0, FORWARD[piece.color]):
        return None
    forward = "up" if FORWARD[piece.color] > 0 else "down"
    why = f"A {piece} moves exactly one square {forward}; {describe_step(move.start, move.target)}."
    return Refusal(Reason.WRONG_SHAPE, why)


def nothing_is_promoted(position: Position, move: Move) -> Refusal | None:
    if not move.promotion:
        return None
    why = f"No piece is ever promoted; play {move.start}{move.target} without the last letter."
    return Refusal(Reason.PROMOTION_NOT_ALLOWED, why)


def simple_moves(position: Position, pieces: Army) -> list[Move]:
    moves = path_moves(position, pieces, spared=position.enemies.keys())
    return [move for move in moves if not pawn_takes_one_step(position, move)]
