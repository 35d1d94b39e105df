"""Attacks, check and pins, all read off the pieces' capturing paths."""

from chesskit.rules.colors import OPPONENT, Color
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KING
from chesskit.rules.position import Board, Position, board_after
from chesskit.rules.squares import SQUARES, Square


class Threats:
    """What the other side aims at, gathered once and then asked about many moves."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.kings: list[Square] = []  # a teaching position may have no king, or several
        self.friends: Board = {}
        self.enemies: list[tuple[Square, dict[Square, list[tuple[Square, ...]]]]] = []
        turn = position.turn
        for square, piece in position.board.items():
            if piece.color != turn:
                self.enemies.append((square, piece.routes[square].capturing))
            else:
                self.friends[square] = piece
                if piece.kind is KING:
                    self.kings.append(square)

    def attackers(self, target: Square, board: Board) -> list[Square]:
        """Where the enemies stand that could capture on `target`, given the blockers on `board`."""
        found = []
        for square, capturing in self.enemies:
            if target in capturing and any(map(board.keys().isdisjoint, capturing[target])):
                found.append(square)
        return found

    def checkers(self) -> list[Square]:
        """Where the enemies stand that give check now."""
        found = []
        for king in self.kings:
            found += self.attackers(king, self.position.board)
        return found

    def checkers_after(self, move: Move) -> list[Square]:
        """Where the enemies stand that would give check after the move. A legal move has none."""
        board = board_after(self.position, move)
        found = []
        for king in self.kings:
            for square in self.attackers(move.target if king == move.start else king, board):
                if square != move.target and square in board:  # or else the move captured it
                    found.append(square)
        return found

    def risky_squares(self) -> set[Square]:
        """Where a move must start to have any chance of ending in check.

        That is the king's square and those of pinned pieces, or anywhere if it is check already.
        """
        board = self.position.board
        risky = set(self.kings)
        for king in self.kings:
            for _, capturing in self.enemies:
                if king in capturing:
                    for passed in capturing[king]:
                        shields = board.keys() & passed
                        if not shields:
                            return set(board)
                        if len(shields) == 1:
                            risky |= shields
        return risky


def checkers(position: Position) -> list[Square]:
    return Threats(position).checkers()


def attacked_by(board: Board, color: Color) -> list[Square]:
    """Where this side could capture, if an enemy stood there."""
    threats = Threats(Position(board, OPPONENT[color]))
    return [square for square in SQUARES if threats.attackers(square, board)]


def blockers_of(board: Board, start: Square, reached: list[Square]) -> list[Square]:
    """The pieces that end a path of the piece on `start`, other than those it can capture."""
    found = set()
    for steps, can_move, _ in board[start].routes[start].walks:
        in_the_way = [square for square, _ in steps if square in board]
        if can_move and in_the_way and in_the_way[0] not in reached:
            found.add(in_the_way[0])
    return sorted(found)
