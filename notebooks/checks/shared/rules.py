"""Rules to hand to a learner's function. They are plain functions, as the learner's own are."""

from shared.moves import can_go


def king(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("king", x1, y1, x2, y2)


def rook(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("rook", x1, y1, x2, y2)


def bishop(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("bishop", x1, y1, x2, y2)


def knight(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("knight", x1, y1, x2, y2)


def white_pawn(x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("pawn", x1, y1, x2, y2)
