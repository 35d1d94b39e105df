"""The checks on a move. Each returns a refusal, or None if it has no objection.

A check may rely on those that come before it in its rule set: see rule_sets.py.
Those that only real chess has are in standard.py.
"""

from chesskit.rules.colors import FORWARD, PAWN_RANK, WHITE
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN
from chesskit.rules.position import Board, Position, is_king_onto_rook
from chesskit.rules.reasons import Reason, Refusal, name_pieces
from chesskit.rules.squares import describe_step, step, why_off_board


def squares_are_on_board(position: Position, move: Move) -> Refusal | None:
    for square in (move.start, move.target):
        if not square.on_board:
            return Refusal(Reason.OFF_BOARD, why_off_board(square))
    return None


def own_piece_is_at_start(position: Position, move: Move) -> Refusal | None:
    piece = position.board.get(move.start)
    if piece is None:
        return Refusal(Reason.NO_PIECE, f"There is no piece on {move.start}.", (move.start,))
    if piece.color != position.turn:
        turn = position.turn.title()
        why = f"The {piece.kind} on {move.start} is {piece.color}, and it is {turn}'s turn."
        return Refusal(Reason.WRONG_COLOR, why, (move.start,))
    return None


def piece_leaves_its_square(position: Position, move: Move) -> Refusal | None:
    if move.start != move.target:
        return None
    kind = position.board[move.start].kind
    why = f"The {kind} is already on {move.start}, and staying put is not a move."
    return Refusal(Reason.SAME_SQUARE, why, (move.start,))


def no_own_piece_is_on_target(position: Position, move: Move) -> Refusal | None:
    piece, other = position.board[move.start], position.board.get(move.target)
    if other is None or other.color != piece.color:
        return None
    why = f"Your own {other.kind} is on {move.target}, and you can't capture your own pieces."
    if is_king_onto_rook(position, move):
        why += " To castle, move the king two squares toward the rook."
    return Refusal(Reason.OCCUPIED, why, (move.target,))


def piece_follows_its_rule(position: Position, move: Move) -> Refusal | None:
    piece = position.board[move.start]
    routes = piece.routes[move.start]
    if move.target in (routes.capturing if move.target in position.board else routes.moving):
        return None
    rule = broken_pawn_rule(position.board, move) if piece.kind is PAWN else piece.kind.rule
    return Refusal(Reason.WRONG_SHAPE, f"{rule}; {describe_step(move.start, move.target)}.")


def path_is_clear(position: Position, move: Move) -> Refusal | None:
    board, piece = position.board, position.board[move.start]
    ways = piece.routes[move.start].moving.get(move.target, [])
    in_the_way = [[square for square in passed if square in board] for passed in ways]
    if not ways or not all(in_the_way):
        return None  # one clear way is enough
    blamed = sorted({squares[0] for squares in in_the_way})
    why = (
        f"The {piece.kind} can't jump over {name_pieces(board, blamed)} "
        f"on its way from {move.start} to {move.target}."
    )
    return Refusal(Reason.BLOCKED, why, blamed)


def broken_pawn_rule(board: Board, move: Move) -> str:
    """A pawn has several rules. Put into words the one that this refused move breaks."""
    pawn = board[move.start]
    across = move.target.file - move.start.file
    ahead = (move.target.rank - move.start.rank) * FORWARD[pawn.color]
    if ahead <= 0:
        forward = "up" if pawn.color == WHITE else "down"
        return (
            f"A {pawn} only goes {forward} the board, never {'backward' if ahead else 'sideways'}"
        )
    if move.target in board:
        never = "" if across else ", never straight ahead"
        return f"A pawn captures one square diagonally forward{never}"
    if move.target in pawn.routes[move.start].capturing:
        return f"A pawn goes diagonally only to capture, and {move.target} is empty"
    if across == 0 and ahead == 2:
        return f"A {pawn} may go two squares only from rank {PAWN_RANK[pawn.color]}, its home rank"
    return f"{PAWN.rule}, and stays in its file" if across else PAWN.rule


# Only Simple Chess has the next three.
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
