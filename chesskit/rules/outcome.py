"""The ways a game can end."""

from chesskit.rules.attacks import checkers
from chesskit.rules.castling import castling_rights
from chesskit.rules.equality import NamedEnum
from chesskit.rules.moves import en_passant_moves
from chesskit.rules.pieces import BISHOP, KING, KNIGHT
from chesskit.rules.position import Position
from chesskit.rules.squares import is_dark

TOO_WEAK = {KING, BISHOP, KNIGHT}  # with any other piece on the board, mate is possible


class Outcome(NamedEnum):
    """Each value is the sentence that announces it."""

    CHECKMATE = "Checkmate: {opponent} wins."
    STALEMATE = "Stalemate: {turn} has no legal move but is not in check, so it is a draw."
    INSUFFICIENT_MATERIAL = "Draw: neither side has the pieces to give checkmate."
    SEVENTY_FIVE_MOVES = "Draw: each side has made 75 moves with no capture or pawn move."
    FIVEFOLD_REPETITION = "Draw: the same position has stood five times."
    FIFTY_MOVES = "Draw by claim: each side has made 50 moves with no capture or pawn move."
    THREEFOLD_REPETITION = "Draw by claim: the same position has stood three times."
    NO_MOVES = "{turn} has no move left, so the game ends."


def is_repeated(position: Position, earlier: Position) -> bool:
    """Whether the two have the same pieces, the same turn and the same possible moves."""
    return (
        position.board == earlier.board
        and position.turn == earlier.turn
        and castling_rights(position) == castling_rights(earlier)
        and en_passant_moves(position) == en_passant_moves(earlier)
    )


def ends_when_stuck(position: Position, stuck: bool, repetitions: int) -> Outcome | None:
    return Outcome.NO_MOVES if stuck else None


def standard_ending(position: Position, stuck: bool, repetitions: int) -> Outcome | None:
    if stuck and checkers(position):
        return Outcome.CHECKMATE
    if mate_is_impossible(position):
        return Outcome.INSUFFICIENT_MATERIAL
    if stuck:
        return Outcome.STALEMATE
    if position.halfmove_clock >= 2 * 75:
        return Outcome.SEVENTY_FIVE_MOVES
    return Outcome.FIVEFOLD_REPETITION if repetitions >= 5 else None


def claimable_draw(position: Position, repetitions: int) -> Outcome | None:
    if repetitions >= 3:
        return Outcome.THREEFOLD_REPETITION
    return Outcome.FIFTY_MOVES if position.halfmove_clock >= 2 * 50 else None


def mate_is_impossible(position: Position) -> bool:
    board = position.board
    for piece in board.values():
        if piece.kind not in TOO_WEAK:
            return False
    if not (position.kings and position.enemy_kings):
        return False  # a teaching position without both kings isn't played for mate
    others = {square: piece.kind for square, piece in board.items() if piece.kind is not KING}
    if list(others.values()) == [KNIGHT]:
        return True
    only_bishops = all(kind is BISHOP for kind in others.values())
    return only_bishops and len({is_dark(square) for square in others}) <= 1
