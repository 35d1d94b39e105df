"""The checks that every rule set shares. Each returns a refusal, or None if it has no objection.

A check may rely on those that come before it in its rule set: see rule_sets.py.
"""

from chesskit.rules.colors import FORWARD, PAWN_RANK, WHITE
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN
from chesskit.rules.position import Board, Position, is_king_onto_rook
from chesskit.rules.reasons import Reason, Refusal, name_pieces
from chesskit.rules.squares import Square, describe_step, why_off_board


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
    if ways_there(position.board, move):
        return None
    kind = position.board[move.start].kind
    rule = broken_pawn_rule(position.board, move) if kind is PAWN else kind.rule
    return Refusal(Reason.WRONG_SHAPE, f"{rule}; {describe_step(move.start, move.target)}.")


def path_is_clear(position: Position, move: Move) -> Refusal | None:
    return blocked(position.board, move, ways_there(position.board, move))


def blocked(board: Board, move: Move, ways: list[tuple[Square, ...]]) -> Refusal | None:
    blockers = set()
    for passed in ways:
        in_the_way = [square for square in passed if square in board]
        if not in_the_way:
            return None  # one clear way is enough
        blockers.add(in_the_way[0])
    blamed = tuple(sorted(blockers))
    why = (
        f"The {board[move.start].kind} can't jump over {name_pieces(board, blamed)} "
        f"on its way from {move.start} to {move.target}."
    )
    return Refusal(Reason.BLOCKED, why, blamed)


def ways_there(board: Board, move: Move) -> list[tuple[Square, ...]]:
    """For each path that could make this move, the squares it passes on the way."""
    routes = board[move.start].routes[move.start]
    ways = routes.capturing if move.target in board else routes.moving
    return ways.get(move.target, [])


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
