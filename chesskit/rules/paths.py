"""Paths: the one description of how a piece moves. Every other rule is derived from them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from chesskit.rules.equality import EqualsItsText
from chesskit.rules.squares import Square, step

Direction = tuple[int, int]


class Move(NamedTuple):
    """A move prints in UCI notation: e2e4, or a7a8q with the letter of a promotion."""

    start: Square
    target: Square
    promotion: str = ""

    def __repr__(self) -> str:
        return f"{self.start}{self.target}{self.promotion}"


class NamedMove(EqualsItsText, Move):
    """A move as learners get it, which equals "e2e4"."""

    __slots__ = ()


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
    """One piece's paths from one square, indexed for the questions that are asked most."""

    __slots__ = ("capturing", "moving", "paths_cross", "walks")

    def __init__(self, start: Square, paths: Iterable[Path]) -> None:
        # Each path as (target, ready-made move) pairs, and its two permissions.
        self.walks: list[tuple[list[tuple[Square, Move]], bool, bool]] = []
        # For each target, the squares passed on the way: one entry per path that gets there.
        self.moving: dict[Square, list[tuple[Square, ...]]] = {}
        self.capturing: dict[Square, list[tuple[Square, ...]]] = {}
        for squares, can_move, can_capture in paths:
            if squares:
                steps = [(target, Move(start, target)) for target in squares]
                self.walks.append((steps, can_move, can_capture))
            for count, target in enumerate(squares):
                if can_move:
                    self.moving.setdefault(target, []).append(squares[:count])
                if can_capture:
                    self.capturing.setdefault(target, []).append(squares[:count])
        self.paths_cross = any(len(ways) > 1 for ways in self.moving.values())


class RouteTable(dict[Square, Routes]):
    """Works out a piece's routes from a square when first asked, and keeps them."""

    def __init__(self, paths_from: Callable[[Square], list[Path]]) -> None:
        self.paths_from = paths_from

    def __missing__(self, start: Square) -> Routes:
        self[start] = Routes(start, self.paths_from(start))
        return self[start]
