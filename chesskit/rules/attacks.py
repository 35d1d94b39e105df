"""Attacks, check and pins, all read off the pieces' capturing paths."""

from collections.abc import Set

from chesskit.rules.colors import OPPONENT, Color
from chesskit.rules.paths import Aim, Move
from chesskit.rules.position import Army, Board, Position, after, with_turn
from chesskit.rules.squares import SQUARES, Square


def aims(position: Position, targets: Set[Square]) -> list[Aim]:
    """Each path by which an enemy could capture on a target, if nothing were in the way."""
    found = []
    for routes in position.enemies.values():
        if not routes.aims_at.isdisjoint(targets):
            for target in routes.aims_at & targets:
                found += routes.aims[target]
    return found


def attackers(position: Position, targets: Set[Square]) -> list[Square]:
    """Where the enemies stand that could capture on one of the targets."""
    taken, threats = position.board.keys(), aims(position, targets)
    return sorted({enemy for enemy, _, between in threats if taken.isdisjoint(between)})


def checkers(position: Position) -> list[Square]:
    return attackers(position, position.kings)


def checkers_after(position: Position, move: Move) -> list[Square]:
    """Where the enemies stand that would give check after the move. A legal move has none."""
    return checkers(with_turn(after(position, move), position.turn))


def safe_targets(position: Position, pieces: Army) -> dict[Square, Set[Square]]:
    """For each of the pieces that could move into check, the only squares where it doesn't.

    This says for all moves at once what `checkers_after` says for one, en passant aside.
    """
    safe: dict[Square, Set[Square]] = {}
    for king in position.kings:
        alone = {king}
        steps = pieces[king].aims_at.difference(position.friends) if king in pieces else alone
        if not (threats := aims(position, steps | alone)):
            continue
        others = set(position.board)
        others.remove(king)  # a king can't hide behind the square that it has left
        guarded = []
        for enemy, target, between in threats:
            if target not in alone:
                if others.isdisjoint(between):
                    guarded.append(target)
            elif len(shields := others & between) < 2:
                # A pinned piece must stay on the path or capture the enemy. In check, all must.
                line = between | {enemy}
                for square in shields or others.intersection(pieces):
                    safe[square] = safe[square] & line if square in safe else line
        if guarded:
            safe[king] = (safe[king] & steps if king in safe else steps) - {*guarded}
    return safe


def attacked_by(board: Board, color: Color) -> list[Square]:
    """Where this side could capture, if an enemy stood there."""
    position = Position(board, OPPONENT[color])
    return [square for square in SQUARES if attackers(position, {square})]


def blockers_of(board: Board, start: Square, reached: list[Square]) -> list[Square]:
    """The pieces that end a path of the piece on `start`, other than those it can capture."""
    found = set()
    for squares, can_move, _ in board[start].routes[start].paths:
        in_the_way = [square for square in squares if square in board]
        if can_move and in_the_way and in_the_way[0] not in reached:
            found.add(in_the_way[0])
    return sorted(found)
