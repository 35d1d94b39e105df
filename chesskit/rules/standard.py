"""The checks that real chess adds: special moves, the king's safety and promotion."""

from chesskit.rules import checks
from chesskit.rules.attacks import checkers, checkers_after
from chesskit.rules.castling import castling_is_allowed
from chesskit.rules.colors import FORWARD, LAST_RANK, OPPONENT, PAWN_RANK
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KING, PAWN, PROMOTIONS, piece_of
from chesskit.rules.position import Board, Position, castling_of, is_en_passant, square_beside
from chesskit.rules.reasons import Reason, Refusal, name_pieces


def piece_can_get_there(position: Position, move: Move) -> Refusal | None:
    if castling := castling_of(position.board, move):
        return castling_is_allowed(position, castling)
    if is_en_passant(position, move):
        return None
    is_pawn = position.board[move.start].kind is PAWN
    return (
        # A pawn meets the nearer of two pieces first, whatever stands on its target.
        (checks.path_is_clear(position, move) if is_pawn else None)
        or checks.no_own_piece_is_on_target(position, move)
        or (pawn_is_not_mixed_up(position, move) if is_pawn else None)
        or checks.piece_follows_its_rule(position, move)
        or checks.path_is_clear(position, move)
    )


def pawn_is_not_mixed_up(position: Position, move: Move) -> Refusal | None:
    """A pawn that captures the way it moves, or moves the way it captures, gets its own reason."""
    board, pawn = position.board, position.board[move.start]
    routes, rule = pawn.routes[move.start], checks.broken_pawn_rule(board, move)
    if move.target in board and move.target in routes.moving:
        why = f"{rule}, so {name_pieces(board, [move.target])} stops it."
        return Refusal(Reason.PAWN_TAKES_STRAIGHT, why, (move.target,))
    if move.target in board or move.target not in routes.capturing:
        return None
    enemy, beside = OPPONENT[pawn.color], square_beside(move)
    double_step_rank = PAWN_RANK[enemy] + 2 * FORWARD[enemy]
    if board.get(beside) is piece_of(PAWN, enemy) and beside.rank == double_step_rank:
        why = (
            "En passant is allowed only right after a pawn's two-square step, "
            f"and the pawn on {beside} did not just make one."
        )
        return Refusal(Reason.EN_PASSANT_TOO_LATE, why, (beside,))
    return Refusal(Reason.NOTHING_TO_CAPTURE, f"{rule}.", (move.target,))


def no_king_is_captured(position: Position, move: Move) -> Refusal | None:
    """Only a position that was set up can leave a king open to capture."""
    other = position.board.get(move.target)
    if other is None or other.kind is not KING:
        return None
    why = f"A king is never captured: the {other} on {move.target} can only be put in check."
    return Refusal(Reason.OCCUPIED, why, (move.target,))


def king_ends_up_safe(position: Position, move: Move) -> Refusal | None:
    blamed = checkers_after(position, move)
    if not blamed:
        return None
    kind, enemies = position.board[move.start].kind, name_pieces(position.board, blamed)
    if kind is KING:
        why = (
            f"Your king can't move into check: on {move.target} it would be attacked by {enemies}."
        )
        return Refusal(Reason.MOVES_INTO_CHECK, why, blamed)
    if still := [square for square in blamed if square in checkers(position)]:
        enemies = name_pieces(position.board, still)
        why = f"Your king is in check from {enemies}, and this move doesn't stop that."
        return Refusal(Reason.KING_IN_CHECK, why, still)
    if is_en_passant(position, move):
        why = f"Your pawn is pinned: capturing en passant would expose your king to {enemies}."
    else:
        why = f"Your {kind} is pinned: moving it would expose your king to {enemies}."
    return Refusal(Reason.PINNED, why, blamed)


def must_promote(board: Board, move: Move) -> bool:
    piece = board[move.start]
    return piece.kind is PAWN and move.target.rank == LAST_RANK[piece.color]


def promoted_if_due(board: Board, move: Move) -> Move:
    """The move, with a queen chosen if it needs a choice and has none."""
    is_due = not move.promotion and must_promote(board, move)
    return Move(move.start, move.target, "q") if is_due else move


def promotion_is_right(position: Position, move: Move) -> Refusal | None:
    plain = f"{move.start}{move.target}"
    if not must_promote(position.board, move):
        why = f"Only a pawn that reaches the last rank is promoted; play just {plain}."
        return Refusal(Reason.PROMOTION_NOT_ALLOWED, why, (move.start,)) if move.promotion else None
    if move.promotion in PROMOTIONS:
        return None
    why = (
        f"A pawn that reaches {move.target} must become a queen, rook, bishop or knight; "
        f"add q, r, b or n, as in {plain}q."
    )
    reason = Reason.PROMOTION_NOT_ALLOWED if move.promotion else Reason.PROMOTION_MISSING
    return Refusal(reason, why, (move.target,))
