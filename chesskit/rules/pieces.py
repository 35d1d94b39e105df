"""The six pieces. Each is one short function that returns its paths from a square."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from chesskit.rules.colors import COLORS, FORWARD, PAWN_RANK, WHITE, Color, parse_color
from chesskit.rules.equality import EqualsItsText
from chesskit.rules.paths import Path, RouteTable, all_directions, leaps, line, rides
from chesskit.rules.squares import Square, SquareLike, parse_square

STRAIGHT = all_directions(1, 0)
DIAGONAL = all_directions(1, 1)


def king_paths(start: Square, color: Color) -> list[Path]:
    return leaps(start, STRAIGHT + DIAGONAL)


def queen_paths(start: Square, color: Color) -> list[Path]:
    return rides(start, STRAIGHT + DIAGONAL)


def rook_paths(start: Square, color: Color) -> list[Path]:
    return rides(start, STRAIGHT)


def bishop_paths(start: Square, color: Color) -> list[Path]:
    return rides(start, DIAGONAL)


def knight_paths(start: Square, color: Color) -> list[Path]:
    return leaps(start, all_directions(1, 2))


def pawn_paths(start: Square, color: Color) -> list[Path]:
    forward = FORWARD[color]
    steps = 2 if start.rank == PAWN_RANK[color] else 1
    return [
        Path(line(start, (0, forward), most=steps), can_capture=False),
        Path(line(start, (-1, forward), most=1), can_move=False),
        Path(line(start, (1, forward), most=1), can_move=False),
    ]


class Kind:
    """A kind of piece, such as the rook: its name, its letter, and its rule in words and paths."""

    def __init__(
        self, name: str, letter: str, rule: str, paths: Callable[[Square, Color], list[Path]]
    ) -> None:
        self.name = name
        self.letter = letter
        self.rule = rule
        self._paths = paths
        self._pieces = {color: Piece(self, color) for color in COLORS}

    def at(self, square: SquareLike, color: str = WHITE) -> "PlacedPiece":
        """A piece of this kind standing on a square."""
        return PlacedPiece(piece_of(self, parse_color(color)), parse_square(square))

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str | tuple[object, ...]:
        # The rules ask `kind is KING`, which must stay true in a copied or pickled game.
        if self in KINDS:
            return self.name.upper()
        return Kind, (self.name, self.letter, self.rule, self._paths)


class Piece:
    """A kind of piece in one color, such as the black rook. Get one from `piece_of`."""

    __slots__ = ("color", "kind", "letter", "routes")

    def __init__(self, kind: Kind, color: Color) -> None:
        self.kind = kind
        self.color = color
        self.letter = kind.letter if color == WHITE else kind.letter.lower()
        self.routes = RouteTable(lambda start: kind._paths(start, color))

    def __repr__(self) -> str:
        return f"{self.color} {self.kind.name}"

    def __reduce__(self) -> tuple[object, ...]:
        return piece_of, (self.kind, self.color)


def piece_of(kind: Kind, color: Color) -> Piece:
    return kind._pieces[color]


def pieces_by_letter(kinds: Iterable[Kind]) -> dict[str, Piece]:
    return {piece.letter: piece for kind in kinds for piece in kind._pieces.values()}


class _PieceAndSquare(NamedTuple):
    piece: Piece
    square: Square


class PlacedPiece(EqualsItsText, _PieceAndSquare):
    """A piece and the square it stands on. It equals "pawn at c6" and "black pawn c6"."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return self.piece.kind.name

    @property
    def color(self) -> Color:
        return self.piece.color

    def __str__(self) -> str:
        return f"{self.name} at {self.square}"

    def __repr__(self) -> str:
        return f"{self.color} {self}"

    def _spellings(self) -> list[str]:
        return [text.replace(" at ", at) for text in (str(self), repr(self)) for at in (" at ", "")]


KING = Kind("king", "K", "A king moves one square in any direction", king_paths)
QUEEN = Kind("queen", "Q", "A queen moves along a rank, file or diagonal", queen_paths)
ROOK = Kind("rook", "R", "A rook moves straight along a rank or file", rook_paths)
BISHOP = Kind(
    "bishop", "B", "A bishop moves along a diagonal, as far across as up or down", bishop_paths
)
KNIGHT = Kind(
    "knight", "N", "A knight jumps in an L, two squares one way and one the other", knight_paths
)
PAWN = Kind("pawn", "P", "A pawn moves one square forward, or two from its home rank", pawn_paths)

KINDS = (KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN)
PROMOTIONS = {kind.letter.lower(): kind for kind in (QUEEN, ROOK, BISHOP, KNIGHT)}
