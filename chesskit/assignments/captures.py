"""Which black pieces can one white piece take?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from chesskit.rules.colors import BLACK, WHITE, Color
from chesskit.rules.invented import with_invented
from chesskit.rules.moves import path_moves
from chesskit.rules.names import LIST_IT, advising, parse_placed
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KINDS, Kind, PlacedPiece
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import MOVEMENT
from chesskit.rules.squares import Square, parse_board_square
from chesskit.rules.verdict import Verdict, judge
from chesskit.wording import InputError, quote

MOST_BLACK_PIECES = 16
NO_BLACK_PIECES = "Add at least one black piece first, such as pawn c6."


class SquareInUse(InputError):
    def __init__(self, occupant: PlacedPiece) -> None:
        super().__init__(occupant)
        self.square = occupant.square

    def __str__(self) -> str:
        return f"{self.square} is taken by the {self.args[0].piece}; choose an empty square."


@dataclass(frozen=True)
class Setup:
    """One white piece and up to 16 black ones. A change returns a new setup or raises."""

    white: PlacedPiece
    black: tuple[PlacedPiece, ...] = ()
    kinds: Sequence[Kind] = KINDS

    @classmethod
    def start(cls, white: object, kinds: Sequence[Kind] = KINDS) -> "Setup":
        return cls(_read_entry(white, WHITE, kinds, ()), (), kinds)

    @property
    def is_full(self) -> bool:
        return len(self.black) == MOST_BLACK_PIECES

    @property
    def position(self) -> Position:
        return Position({square: piece for piece, square in (self.white, *self.black)})

    def with_white(self, entry: object) -> "Setup":
        return replace(self, white=_read_entry(entry, WHITE, self.kinds, self.black))

    def with_black(self, entry: object) -> "Setup":
        if self.is_full:
            raise InputError(f"Black can have at most {MOST_BLACK_PIECES} pieces; leave one out.")
        black = _read_entry(entry, BLACK, self.kinds, (self.white, *self.black))
        return replace(self, black=(*self.black, black))

    def without(self, square: Square) -> "Setup":
        kept = tuple(black for black in self.black if black.square != square)
        if kept == self.black:
            raise InputError(f"There is no black piece on {square}; pick one to remove.")
        return replace(self, black=kept)

    def judge(self, square: Square) -> Verdict:
        return judge(MOVEMENT, self.position, Move(self.white.square, square))

    def capturable(self) -> list[PlacedPiece]:
        position = self.position
        targets = {move.target for move in path_moves(position, position.friends)}
        return [black for black in self.black if black.square in targets]

    def headline(self) -> str:
        if self.capturable():
            return f"The {self.white!r} can capture:"
        return f"The {self.white!r} can capture none of the black pieces."


@advising(LIST_IT)
def captures(
    white: str | PlacedPiece,
    black: Iterable[str | PlacedPiece],
    *,
    invented: Kind | Iterable[Kind] = (),
) -> list[PlacedPiece]:
    """The black pieces that the white one can take: `captures("knight d4", ["pawn c6"])`."""
    setup = set_up(white, black, invented)
    if not setup.black:
        raise InputError(NO_BLACK_PIECES)
    return setup.capturable()


def set_up(white: object, black: object, invented: Kind | Iterable[Kind]) -> Setup:
    entries = [black] if isinstance(black, str | PlacedPiece) else black
    if not isinstance(entries, Iterable):
        raise InputError(f'{quote(black)} is not a list of black pieces, such as ["pawn c6"].')
    setup = Setup.start(white, with_invented(invented))
    for entry in entries:
        setup = setup.with_black(entry)
    return setup


def _read_entry(
    entry: object, color: Color, kinds: Sequence[Kind], others: Iterable[PlacedPiece]
) -> PlacedPiece:
    placed = parse_placed(entry, color, kinds)
    parse_board_square(placed.square)
    if placed.color != color:
        raise InputError(f"The {placed} is {placed.color}; give a {color} piece here.")
    for other in others:
        if other.square == placed.square:
            raise SquareInUse(other)
    return placed
