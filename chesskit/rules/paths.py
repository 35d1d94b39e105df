"""Paths: the one description of how a piece moves. Every other rule is derived from them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from chesskit.rules.squares import Square, step

Direction = tuple[int, int]
# Where a piece stands, a square that it could capture on, and the squares between the two.
Aim = tuple[Square, Square, frozenset[Square]]


class Move(str):
    """A move is its text in UCI notation: e2e4, or a7a8q with the letter of a promotion.

    Being a string, it finds "e2e4" in a set or a dict, and is quick to compare and to sort.
    """

    __slots__ = ("promotion", "start", "target")
    start: Square
    target: Square
    promotion: str

    def __new__(cls, start: Square, target: Square, promotion: str = "") -> "Move":
        move = super().__new__(cls, f"{start}{target}{promotion}")
        move.start, move.target, move.promotion = start, target, promotion
        return move

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.start, self.target, self.promotion)

    def __repr__(self) -> str:
        return str(self)

    @property
    def squares(self) -> tuple[Square, Square]:
        return self.start, self.target


class Path(NamedTuple):
    """Squares in the order a piece passes them. The first piece on a path ends it."""

    squares: tuple[Square, ...]
    can_move: bool = True
    can_capture: bool = True


def all_directions(a: int, b: int) -> list[Direction]:
    """Every way to go `a` squares along one axis and `b` along the other."""
    return sorted({(x, y) for p, q in [(a, b), (b, a)] for x in (p, -p) for y in (q, -q)})


def line(start: Square, direction: Direction, most: int = 7) -> tuple[Square, ...]:
    """Repeat a step, at most `most` times, until the edge of the board."""
    right, up = direction
    squares = [step(start, right * count, up * count) for count in range(1, most + 1)]
    return tuple(square for square in squares if square.on_board)


def leaps(start: Square, directions: Iterable[Direction]) -> list[Path]:
    return [Path(line(start, direction, most=1)) for direction in directions]


def rides(start: Square, directions: Iterable[Direction]) -> list[Path]:
    return [Path(line(start, direction)) for direction in directions]


class Routes:
    """One piece's paths from one square, arranged in advance for the questions asked most."""

    def __init__(self, start: Square, paths: list[Path]) -> None:
        self.start_name, self.paths = str(start), paths
        # For judging a move: the squares passed on the way to each target, for each path there.
        self.moving: dict[Square, list[tuple[Square, ...]]] = {}
        self.capturing: dict[Square, list[tuple[Square, ...]]] = {}
        # For finding checks and pins: the same as `capturing`, in the form that attacks.py needs.
        self.aims: dict[Square, list[Aim]] = {}
        # For listing moves: each path as ready-made moves. Nothing can block those of one step.
        self.leaps: list[Move] = []
        self.strikes: list[Move] = []  # leaps that must capture
        self.walks: list[tuple[list[Move], bool]] = []  # and whether each may end in a capture
        for squares, can_move, can_capture in paths:
            for count, target in enumerate(squares):
                passed = squares[:count]
                if can_move:
                    self.moving.setdefault(target, []).append(passed)
                if can_capture:
                    self.capturing.setdefault(target, []).append(passed)
                    self.aims.setdefault(target, []).append((start, target, frozenset(passed)))
            moves = [Move(start, target) for target in squares]
            if len(moves) == 1 and can_capture:
                (self.leaps if can_move else self.strikes).extend(moves)
            elif moves:
                self.walks.append((moves, can_capture))
        self.aims_at = frozenset(self.capturing)
        self.reach = self.aims_at.union(self.moving)
        self.paths_cross = any(len(ways) > 1 for ways in self.moving.values())


class RouteTable(dict[Square, Routes]):
    """Works out a piece's routes from a square when first asked, and keeps them."""

    def __init__(self, paths_from: Callable[[Square], list[Path]]) -> None:
        self.paths_from = paths_from

    def __missing__(self, start: Square) -> Routes:
        self[start] = Routes(start, self.paths_from(start))
        return self[start]
