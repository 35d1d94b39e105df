"""The positions that a `capture` program is tried on."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from chesskit.assignments.captures import Setup
from chesskit.rules.colors import BLACK
from chesskit.rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.programs.transcript import distance

# Some programs allow no more of a kind than a chess set has.
OFFICERS = [ROOK, KNIGHT, BISHOP, QUEEN, KING, ROOK, KNIGHT, BISHOP]
STARTS = [*map(parse_square, ["d4", "e2", "b7", "a5", "h4", "g6", "e1", "a1", "h8", "d8"])]
MIDDLE = parse_square("d4")
SAFE = [*map(parse_square, ["a2", "b7", "h2", "g8"])]  # few pieces in the middle can reach these


def setup_of(white: PlacedPiece, squares: Sequence[Square], most: int = 15) -> Setup:
    """Put black pieces on up to `most` of the squares. The first four differ in kind."""
    officers = sorted(OFFICERS, key=lambda kind: kind is white.piece.kind)
    pawns, black = [PAWN] * 8, list[PlacedPiece]()
    for square in dict.fromkeys(squares):
        supply = officers if len(black) < 4 or square.rank in (1, 8) or not pawns else pawns
        if supply and square != white.square:
            black.append(supply.pop(0).at(square, BLACK))
    return Setup(white, tuple(black[:most]))


def reach_of(white: PlacedPiece) -> list[Square]:
    return sorted(white.piece.routes[white.square].capturing, key=partial(distance, white.square))


def easy(kind: Kind) -> Setup:
    """The first and the last black piece are safe, and the two between them can be captured."""
    reach = reach_of(kind.at(MIDDLE))
    first, last, *_ = (at for at in [*SAFE, *SQUARES] if at not in [*reach, MIDDLE])
    return setup_of(kind.at(MIDDLE), [first, *reach[:2], last])


def problems(kind: Kind) -> Iterator[Setup]:
    """Yield three setups for each start: far and wrapped-around targets, near misses, blockers."""
    random = Random(7)
    for start in (at for at in STARTS if kind is not PAWN or 1 < at.rank < 8):
        white, (x, y) = kind.at(start), start
        reach, paths = reach_of(white), white.piece.routes[start].paths
        lines = [[at for at in path.squares if at in reach] for path in paths if path.squares]
        misses = sorted((at for at in SQUARES if at not in reach), key=partial(distance, start))
        wraps = [
            Square((x + a - 5) % 8 + 1, (y + b - 5) % 8 + 1) for a, b in reach_of(kind.at(MIDDLE))
        ]
        ends = [at for line in lines for at in line[-1:]]
        pairs = [at for line in lines for at in random.sample(line, min(2, len(line)))]
        yield setup_of(white, [*ends, *(at for at in wraps if at in misses), *misses[15:]])
        yield setup_of(white, misses)
        yield setup_of(white, [*pairs, *random.sample(SQUARES, len(SQUARES))])
