"""One piece on an otherwise empty board: where it can go, and how soon it can collect stars."""

from collections.abc import Iterable
from functools import cache, lru_cache

from chesskit.rules.colors import WHITE
from chesskit.rules.names import PASS_IT, advising, parse_kind
from chesskit.rules.paths import Move
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import MOVEMENT
from chesskit.rules.squares import Square, SquareLike, SquareSet, parse_square
from chesskit.rules.verdict import Verdict, judge
from chesskit.wording import InputError

MOST_STARS = 8  # each star doubles the search


def can_move(
    piece: str | Kind, start: SquareLike, target: SquareLike, color: str = WHITE
) -> Verdict:
    """Can this piece, alone on the board, go from `start` to `target` in one move?"""
    return judge_alone(place(piece, start, color), parse_square(target))


def reachable(piece: str | Kind, start: SquareLike, color: str = WHITE) -> SquareSet:
    """The set of squares that this piece, alone on the board, can go to in one move."""
    try:
        return SquareSet(_remembered_targets(piece, start, color))
    except TypeError:  # a square given as a list can't be a key
        return SquareSet(_targets(piece, start, color))


def _targets(piece: str | Kind, start: SquareLike, color: str) -> list[Square]:
    placed = place(piece, start, color)
    return list(placed.piece.routes[placed.square].moving) if placed.square.on_board else []


_remembered_targets = lru_cache(maxsize=2048)(_targets)  # a search asks the same many times


@advising(PASS_IT)
def place(piece: str | Kind, start: SquareLike, color: str = WHITE) -> PlacedPiece:
    return parse_kind(piece).at(start, color)


def judge_alone(placed: PlacedPiece, target: Square) -> Verdict:
    position = Position({placed.square: placed.piece}, placed.color)
    return judge(MOVEMENT, position, Move(placed.square, target))


def par(placed: PlacedPiece, stars: Iterable[Square]) -> int:
    """The fewest moves that land on every star, found by breadth-first search."""
    wanted = frozenset(stars) - {placed.square}
    if len(wanted) > MOST_STARS:
        raise InputError(f"A puzzle can have at most {MOST_STARS} stars; leave some out.")
    targets = cache(lambda square: reachable(placed.piece.kind, square, placed.color))
    ring = {(placed.square, wanted)}
    seen = set(ring)
    moves = 0
    while all(left for _, left in ring):
        ring = {(target, left - {target}) for square, left in ring for target in targets(square)}
        ring -= seen
        if not ring:
            raise InputError(f"The {placed} can never collect all those stars; move one of them.")
        seen |= ring
        moves += 1
    return moves
