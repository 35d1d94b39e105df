"""The conditions for castling."""

from chesskit.rules.attacks import attackers, checkers
from chesskit.rules.pieces import KING, ROOK, piece_of
from chesskit.rules.position import CASTLINGS, Board, Castling, Position
from chesskit.rules.reasons import Reason, Refusal, name_pieces
from chesskit.rules.squares import Square

SENTENCES = {
    Reason.CASTLING_NO_ROOK: "You can't castle on this side without your rook on {rook}.",
    Reason.CASTLING_RIGHT_LOST: (
        "Castling needs a king and a rook that have never moved, "
        "and that is no longer true of {blamed}."
    ),
    Reason.CASTLING_BLOCKED: (
        "Castling needs empty squares between the king and the rook; first clear away {blamed}."
    ),
    Reason.CASTLING_OUT_OF_CHECK: "You can't castle while in check from {blamed}.",
    Reason.CASTLING_THROUGH_CHECK: (
        "You can't castle through check: your king would cross {crossed}, attacked by {blamed}."
    ),
    Reason.CASTLING_INTO_CHECK: (
        "You can't castle into check: your king would land on {landing}, attacked by {blamed}."
    ),
}


def has_right(position: Position, castling: Castling) -> bool:
    return castling.king.start in position.unmoved and castling.rook.start in position.unmoved


def may_try(position: Position, castling: Castling) -> bool:
    """A quick look, which saves asking why not when we only want the legal moves."""
    return castling.between[0] not in position.board and has_right(position, castling)


def at_home(board: Board, letters: str = "KQkq") -> frozenset[Square]:
    """The squares of the kings and rooks that stand ready for these castlings."""
    ready: set[Square] = set()
    for letter, color, king, rook, _ in CASTLINGS.values():
        homes = {king.start: piece_of(KING, color), rook.start: piece_of(ROOK, color)}
        if letter in letters and homes.items() <= board.items():
            ready |= homes.keys()
    return frozenset(ready)


def castling_rights(position: Position) -> str:
    """The rights that remain, as FEN writes them: "KQkq"."""
    return "".join(side.letter for side in CASTLINGS.values() if has_right(position, side))


def castling_obstacle(position: Position, castling: Castling) -> tuple[Reason, list[Square]] | None:
    """The first condition that fails, and the squares to blame."""
    board = position.board
    _, color, king, rook, between = castling
    if not has_right(position, castling):
        if board.get(rook.start) is not piece_of(ROOK, color):
            return Reason.CASTLING_NO_ROOK, [rook.start]
        return Reason.CASTLING_RIGHT_LOST, sorted({king.start, rook.start} - position.unmoved)
    if blamed := board.keys() & between:
        return Reason.CASTLING_BLOCKED, sorted(blamed)
    if not attackers(position, position.kings | {rook.target, king.target}):
        return None
    if checking := checkers(position):
        return Reason.CASTLING_OUT_OF_CHECK, checking
    if crossing := attackers(position, {rook.target}):
        return Reason.CASTLING_THROUGH_CHECK, crossing
    return Reason.CASTLING_INTO_CHECK, attackers(position, {king.target})


def castling_is_allowed(position: Position, castling: Castling) -> Refusal | None:
    obstacle = castling_obstacle(position, castling)
    if obstacle is None:
        return None
    reason, squares = obstacle
    blamed = name_pieces(position.board, [square for square in squares if square in position.board])
    if reason is Reason.CASTLING_RIGHT_LOST:
        blamed = blamed.replace(" and ", " or ")  # a FEN doesn't record which of the two moved
    why = SENTENCES[reason].format(
        blamed=blamed,
        rook=castling.rook.start,
        crossed=castling.rook.target,
        landing=castling.king.target,
    )
    return Refusal(reason, why, tuple(squares))
