"""Listing moves: walk each piece's paths, then add and remove what the rule set says."""

from collections.abc import Set
from functools import cache

from chesskit.rules.attacks import checkers_after, safe_targets
from chesskit.rules.castling import may_castle
from chesskit.rules.checks import pawn_takes_one_step
from chesskit.rules.colors import FORWARD, LAST_RANK, Color
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, PROMOTIONS, piece_of
from chesskit.rules.position import CASTLINGS_OF, Army, Position, after
from chesskit.rules.squares import SQUARES, Square, step

# Every move of a pawn on one of these squares is a promotion.
NEARLY_PROMOTED = {
    color: {square for square in SQUARES if square.rank + FORWARD[color] == last}
    for color, last in LAST_RANK.items()
}


def path_moves(position: Position, pieces: Army, spared: Set[Square] = frozenset()) -> list[Move]:
    """Every move of these pieces along a path. None captures a piece that is `spared`."""
    board, friends, enemies = position.board, position.friends, position.enemies
    moves = []
    for routes in pieces.values():
        if routes.leaps:
            for move in routes.leaps:
                if move.target not in friends and move.target not in spared:
                    moves.append(move)
        if routes.strikes:
            for move in routes.strikes:
                if move.target in enemies and move.target not in spared:
                    moves.append(move)
        for walk, can_capture in routes.walks:
            for move in walk:
                if move.target in board:
                    if can_capture and move.target in enemies and move.target not in spared:
                        moves.append(move)
                    break
                moves.append(move)
        if routes.paths_cross:  # two paths of an invented piece may reach one square
            moves = list(dict.fromkeys(moves))
    return moves


def simple_moves(position: Position, pieces: Army) -> list[Move]:
    moves = path_moves(position, pieces, spared=position.enemies.keys())
    return [move for move in moves if not pawn_takes_one_step(position, move)]


def standard_moves(position: Position, pieces: Army) -> list[Move]:
    """The moves of these pieces that STANDARD accepts, without running every check on each."""
    free, bound, spared = pieces, {}, position.enemy_kings
    if safe := safe_targets(position, pieces):
        free = pieces.copy()
        for square, targets in safe.items():
            if square in free and not free.pop(square).reach.isdisjoint(targets):
                bound[square] = pieces[square]
    moves = path_moves(position, free, spared) if free else []
    for move in path_moves(position, bound, spared) if bound else ():
        if move.target in safe[move.start]:
            moves.append(move)
    if far_up := NEARLY_PROMOTED[position.turn].intersection(pieces):
        for move in [move for move in moves if move.start in far_up]:
            if position.board[move.start].kind is PAWN:
                moves.remove(move)
                moves += _promotions(move)
    if position.en_passant:
        moves += [move for move in en_passant_moves(position) if move.start in pieces]
    if not position.unmoved.isdisjoint(position.kings):
        for castling in CASTLINGS_OF[position.turn]:
            if castling.king.start in pieces and may_castle(position, castling):
                moves.append(castling.king)
    return moves


def en_passant_moves(position: Position) -> list[Move]:
    pawn, moves = piece_of(PAWN, position.turn), []
    for move in _pawn_captures(position.en_passant, position.turn) if position.en_passant else []:
        if position.board.get(move.start) is pawn and not checkers_after(position, move):
            moves.append(move)
    return moves


@cache
def _pawn_captures(target: Square, color: Color) -> list[Move]:
    return [Move(step(target, side, -FORWARD[color]), target) for side in (-1, 1)]


@cache
def _promotions(move: Move) -> list[Move]:
    return [Move(move.start, move.target, letter) for letter in PROMOTIONS]


def count_sequences(position: Position, depth: int) -> int:
    if depth == 0:
        return 1
    moves = standard_moves(position, position.friends)
    if depth == 1:
        return len(moves)
    return sum([count_sequences(after(position, move), depth - 1) for move in moves])
