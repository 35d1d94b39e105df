"""Rules to hand to a learner's function. They are plain functions, as the learner's own are."""

from chesskit.rules.pieces import BISHOP, KING, KNIGHT, PAWN, ROOK

from shared.moves import can_go


def king(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(KING, x1, y1, x2, y2)


def rook(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(ROOK, x1, y1, x2, y2)


def bishop(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(BISHOP, x1, y1, x2, y2)


def knight(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(KNIGHT, x1, y1, x2, y2)


def white_pawn(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go(PAWN, x1, y1, x2, y2)
