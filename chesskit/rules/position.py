"""A position, and the position that follows a move. Nothing here asks if the move is legal."""

from dataclasses import InitVar, dataclass
from typing import NamedTuple

from chesskit.rules.colors import BLACK, COLORS, FORWARD, OPPONENT, WHITE, Color
from chesskit.rules.paths import Move, Routes
from chesskit.rules.pieces import KING, PAWN, PROMOTIONS, ROOK, Piece, piece_of
from chesskit.rules.squares import Square, parse_square, square_at, step

# A plain dict is the fastest board. Once it is in a Position, it is never changed.
Board = dict[Square, Piece]


# The pieces of one side, each by what it can do from where it stands.
Army = dict[Square, Routes]
# A teaching position may have no king, or several.
Kings = frozenset[Square]


@dataclass
class Position:
    """A position never changes: a move makes a new one. `friends` are the side to move."""

    board: Board
    turn: Color = WHITE
    unmoved: frozenset[Square] = frozenset()  # the kings and rooks that may still castle
    en_passant: Square | None = None  # the square that a pawn's double step has just skipped
    halfmove_clock: int = 0  # turns since the last capture or pawn move
    move_number: int = 1
    armies: InitVar[tuple[Army, Kings, Army, Kings] | None] = None  # saves working them out

    def __post_init__(self, armies: tuple[Army, Kings, Army, Kings] | None) -> None:
        armies = armies or (*_army(self.board, self.turn), *_army(self.board, OPPONENT[self.turn]))
        self.friends, self.kings, self.enemies, self.enemy_kings = armies

    def __reduce__(self) -> tuple[object, ...]:
        counts = self.halfmove_clock, self.move_number
        return Position, (self.board, self.turn, self.unmoved, self.en_passant, *counts)


def _army(board: Board, color: Color) -> tuple[Army, Kings]:
    army = {square: piece.routes[square] for square, piece in board.items() if piece.color == color}
    return army, frozenset(square for square in army if board[square].kind is KING)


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
    if turn == position.turn:
        return position
    counts = position.halfmove_clock, position.move_number
    armies = position.enemies, position.enemy_kings, position.friends, position.kings
    return Position(position.board, turn, position.unmoved, None, *counts, armies)


def has_own_piece(position: Position, square: Square) -> bool:
    return square in position.friends


def is_king_onto_rook(position: Position, move: Move) -> bool:
    """Some players try to castle by putting the king on a rook that it could castle with."""
    homes = [(side.king.start, side.rook.start) for side in CASTLINGS_OF[position.turn]]
    return move.squares in homes and {move.start, move.target} <= position.unmoved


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


def after(position: Position, move: Move) -> Position:
    """The armies are changed in step with the board, which is quicker than making them afresh."""
    start, target, turn = move.start, move.target, position.turn
    board, unmoved = position.board.copy(), position.unmoved
    friends, kings, enemies = position.friends.copy(), position.kings, position.enemies
    piece, _ = board.pop(start), friends.pop(start)
    captured = target if target in enemies else None
    skipped, halfmove_clock = None, position.halfmove_clock + 1
    if piece.kind is PAWN:
        halfmove_clock = 0
        if move.promotion in PROMOTIONS:
            piece = piece_of(PROMOTIONS[move.promotion], turn)
        elif abs(target.rank - start.rank) == 2:
            skipped = step(start, 0, FORWARD[turn])
        elif position.en_passant:
            captured = captured_square(position, move)
    elif piece.kind is KING:
        kings = kings ^ {start, target}
        if castling := castling_of(position.board, move):
            corner, landing = castling.rook.squares
            rook, _ = board.pop(corner), friends.pop(corner)
            board[landing], friends[landing] = rook, rook.routes[landing]
    if captured:
        halfmove_clock, enemies = 0, enemies.copy()
        del board[captured], enemies[captured]
    board[target], friends[target] = piece, piece.routes[target]
    if start in unmoved or captured in unmoved:
        unmoved = unmoved - {start, target}
    number = position.move_number + (turn == BLACK)
    armies = enemies, position.enemy_kings, friends, kings
    return Position(board, OPPONENT[turn], unmoved, skipped, halfmove_clock, number, armies)
