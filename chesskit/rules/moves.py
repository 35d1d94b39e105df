"""Listing moves: walk each piece's paths, then add and remove what real chess says."""

from collections.abc import Callable

from chesskit.rules.attacks import Threats
from chesskit.rules.castling import castling_obstacle, has_right
from chesskit.rules.colors import FORWARD, LAST_RANK
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, PROMOTIONS, piece_of
from chesskit.rules.position import CASTLINGS_OF, Board, Position, after
from chesskit.rules.squares import SQUARES, step
from chesskit.rules.standard import must_promote, no_king_is_captured

# Unless a pawn stands on one of these squares, no move needs a look for promotion.
NEARLY_PROMOTED = {
    color: [square for square in SQUARES if square.rank + FORWARD[color] == last]
    for color, last in LAST_RANK.items()
}


def path_moves(board: Board, pieces: Board) -> list[Move]:
    """Every move of these pieces along a path, up to the first piece in the way on `board`."""
    moves = []
    paths_cross = False
    for start, piece in pieces.items():
        routes = piece.routes[start]
        if routes.paths_cross:
            paths_cross = True
        for steps, can_move, can_capture in routes.walks:
            for target, move in steps:
                if target in board:
                    if can_capture and board[target].color != piece.color:
                        moves.append(move)
                    break
                if can_move:
                    moves.append(move)
    # Two paths of an invented piece may reach one square, and that is still one move.
    return list(dict.fromkeys(moves)) if paths_cross else moves


def en_passant_moves(position: Position) -> list[Move]:
    target = position.en_passant
    if target is None:
        return []
    pawn = piece_of(PAWN, position.turn)
    starts = [step(target, side, -FORWARD[position.turn]) for side in (-1, 1)]
    moves = [Move(start, target) for start in starts if position.board.get(start) is pawn]
    return [move for move in moves if not Threats(position).checkers_after(move)]


def with_promotions(position: Position, moves: list[Move]) -> list[Move]:
    """Replace each move that promotes by its four choices."""
    board, turn = position.board, position.turn
    if piece_of(PAWN, turn) not in map(board.get, NEARLY_PROMOTED[turn]):
        return moves
    return [
        Move(move.start, move.target, letter)
        for move in moves
        for letter in (PROMOTIONS if must_promote(board, move) else [""])
    ]


def standard_moves(position: Position) -> list[Move]:
    """The moves that STANDARD accepts after a legal move, without running every check on each."""
    threats = Threats(position)
    free, risky = threats.friends.copy(), {}
    for square in threats.risky_squares():
        if square in free:
            risky[square] = free.pop(square)
    moves = path_moves(position.board, free)
    for move in path_moves(position.board, risky):
        if not threats.checkers_after(move):
            moves.append(move)
    for castling in CASTLINGS_OF[position.turn]:
        if has_right(position, castling) and not castling_obstacle(threats, castling):
            moves.append(castling.king)
    return with_promotions(position, moves) + en_passant_moves(position)


def playable_moves(position: Position) -> list[Move]:
    """The standard moves of any position, even one that was set up with a king open to capture."""
    return [move for move in standard_moves(position) if not no_king_is_captured(position, move)]


def count_sequences(
    position: Position, depth: int, first_moves: Callable[[Position], list[Move]] = standard_moves
) -> int:
    if depth == 0:
        return 1
    moves = first_moves(position)
    if depth == 1:
        return len(moves)
    return sum(count_sequences(after(position, move), depth - 1) for move in moves)
