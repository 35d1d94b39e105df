"""Collect the stars: visit every star with one piece, in as few moves as can be."""

from collections.abc import Iterable
from functools import cache

from chesskit.assignments.lone_piece import reachable
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import Square
from chesskit.wording import InputError

MOST_STARS = 8  # each star doubles the search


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
