"""The conditions for castling."""

from chesskit.rules.attacks import attackers, checkers
from chesskit.rules.pieces import KING, ROOK, piece_of
from chesskit.rules.position import CASTLINGS, Board, Castling, Position
from chesskit.rules.reasons import Reason, Refusal, name_pieces
from chesskit.rules.squares import Square


def has_right(position: Position, castling: Castling) -> bool:
    return castling.king.start in position.unmoved and castling.rook.start in position.unmoved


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


def may_castle(position: Position, castling: Castling) -> bool:
    """The quick answer, for listing moves. `castling_is_allowed` also says why not."""
    return (
        position.board.keys().isdisjoint(castling.between)
        and has_right(position, castling)
        and not attackers(position, position.kings | {castling.rook.target, castling.king.target})
    )


def castling_is_allowed(position: Position, castling: Castling) -> Refusal | None:
    board = position.board
    _, color, king, rook, between = castling
    if board.get(rook.start) is not piece_of(ROOK, color):
        why = f"You can't castle on this side without your rook on {rook.start}."
        return Refusal(Reason.CASTLING_NO_ROOK, why, [rook.start])
    if blamed := sorted({king.start, rook.start} - position.unmoved):
        why = (
            "Castling needs a king and a rook that have never moved, and that is no longer true "
            f"of {name_pieces(board, blamed, 'or')}."  # a FEN doesn't record which of the two moved
        )
        return Refusal(Reason.CASTLING_RIGHT_LOST, why, blamed)
    if blamed := sorted(board.keys() & between):
        reason = Reason.CASTLING_BLOCKED
        why = "Castling needs empty squares between the king and the rook; first clear away"
    elif blamed := checkers(position):
        reason = Reason.CASTLING_OUT_OF_CHECK
        why = "You can't castle while in check from"
    elif blamed := attackers(position, {rook.target}):
        reason = Reason.CASTLING_THROUGH_CHECK
        why = f"You can't castle through check: your king would cross {rook.target}, attacked by"
    elif blamed := attackers(position, {king.target}):
        reason = Reason.CASTLING_INTO_CHECK
        why = f"You can't castle into check: your king would land on {king.target}, attacked by"
    else:
        return None
    return Refusal(reason, f"{why} {name_pieces(board, blamed)}.", blamed)
