"""Pieces as learners hold them: objects with a name, a color, an x and a y."""

from typing import Any, NamedTuple


class Piece(NamedTuple):
    name: str
    color: str
    x: int
    y: int


def as_piece(piece: Any) -> Any:
    """Any object with the four attributes will do. A plain tuple would fail the learner later."""
    if all(hasattr(piece, name) for name in Piece._fields):
        return Piece(*(getattr(piece, name) for name in Piece._fields))
    if isinstance(piece, tuple | list):
        raise TypeError(f"{piece!r:.80} is a plain {type(piece).__name__}, and not a Piece")
    return piece
