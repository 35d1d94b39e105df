"""A position, and the position that follows a move. Nothing here asks if the move is legal."""

from typing import NamedTuple

from chesskit.rules.colors import BLACK, COLORS, FORWARD, OPPONENT, WHITE, Color
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KING, PAWN, PROMOTIONS, ROOK, Piece, piece_of
from chesskit.rules.squares import Square, parse_square, square_at, step

# A plain dict is the fastest board. Once it is in a Position, it is never changed.
Board = dict[Square, Piece]


class Position(NamedTuple):
    board: Board
    turn: Color = WHITE
    unmoved: frozenset[Square] = frozenset()  # the kings and rooks that may still castle
    en_passant: Square | None = None  # the square that a pawn's double step has just skipped
    halfmove_clock: int = 0  # turns since the last capture or pawn move
    move_number: int = 1


class Castling(NamedTuple):
    letter: str  # as in FEN
    color: Color
    king: Move
    rook: Move
    between: tuple[Square, ...]


def _castling(letter: str, color: Color, squares: str) -> Castling:
    king_start, king_target, rook_start, rook_target = map(parse_square, squares.split())
    # The squares between the two are those the rook would pass on its way to the king.
    [between] = piece_of(ROOK, color).routes[rook_start].moving[king_start]
    king, rook = Move(king_start, king_target), Move(rook_start, rook_target)
    return Castling(letter, color, king, rook, between)


CASTLINGS = {
    castling.king: castling
    for castling in [
        _castling("K", WHITE, "e1 g1 h1 f1"),
        _castling("Q", WHITE, "e1 c1 a1 d1"),
        _castling("k", BLACK, "e8 g8 h8 f8"),
        _castling("q", BLACK, "e8 c8 a8 d8"),
    ]
}
CASTLINGS_OF = {color: [c for c in CASTLINGS.values() if c.color == color] for color in COLORS}


def with_turn(position: Position, turn: Color) -> Position:
    return position if turn == position.turn else position._replace(turn=turn, en_passant=None)


def has_own_piece(position: Position, square: Square) -> bool:
    piece = position.board.get(square)
    return piece is not None and piece.color == position.turn


def is_king_onto_rook(position: Position, move: Move) -> bool:
    """Some players try to castle by putting the king on a rook that it could castle with."""
    homes = [(side.king.start, side.rook.start) for side in CASTLINGS_OF[position.turn]]
    return move[:2] in homes and {move.start, move.target} <= position.unmoved


def castling_of(board: Board, move: Move) -> Castling | None:
    """The castling that this move attempts, if it attempts one."""
    piece = board[move.start]
    castling = CASTLINGS.get(move) if piece.kind is KING else None
    return castling if castling and castling.color == piece.color else None


def square_beside(move: Move) -> Square:
    """Where the pawn stands that this move would take en passant."""
    return square_at(move.target.file, move.start.rank)


def is_en_passant(position: Position, move: Move) -> bool:
    piece = position.board[move.start]
    return (
        piece.kind is PAWN
        and move.target == position.en_passant
        and move.target in piece.routes[move.start].capturing
    )


def captured_square(position: Position, move: Move) -> Square | None:
    if move.target in position.board:
        return move.target
    return square_beside(move) if is_en_passant(position, move) else None


def board_after(position: Position, move: Move) -> Board:
    board = position.board.copy()
    piece = board.pop(move.start)
    if piece.kind is PAWN:
        if is_en_passant(position, move):
            del board[square_beside(move)]
        elif move.promotion in PROMOTIONS:
            piece = piece_of(PROMOTIONS[move.promotion], piece.color)
    elif piece.kind is KING and (castling := castling_of(position.board, move)):
        board[castling.rook.target] = board.pop(castling.rook.start)
    board[move.target] = piece
    return board


def after(position: Position, move: Move) -> Position:
    board, turn, unmoved, _, halfmove_clock, move_number = position
    start, target, _ = move
    pawn_moved = board[start].kind is PAWN
    double_step = pawn_moved and abs(target.rank - start.rank) == 2
    if start in unmoved or target in unmoved:
        unmoved = unmoved - {start, target}
    return Position(
        board_after(position, move),
        OPPONENT[turn],
        unmoved,
        step(start, 0, FORWARD[turn]) if double_step else None,
        0 if pawn_moved or target in board else halfmove_clock + 1,
        move_number + 1 if turn == BLACK else move_number,
    )
