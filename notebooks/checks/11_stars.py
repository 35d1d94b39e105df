"""Lesson 11: breadth-first search."""

from functools import cache
from itertools import pairwise
from typing import Any

import chesskit as ck
from chesskit.assignments.stars import par
from chesskit.drawing.diagram import Diagram
from chesskit.rules.pieces import KNIGHT
from chesskit.rules.squares import Square
from chesskit.teaching.checker.judge.records import Arguments, Mistake, Trial

from shared.moves import (
    MIDDLE_FIRST,
    SOME_STARTS,
    Pair,
    comparison,
    knight_targets,
    only_squares,
)

PUZZLES = [
    ((1, 1), [(2, 3)]),
    ((1, 1), [(2, 2)]),
    ((1, 1), [(3, 5), (2, 3)]),
    ((4, 4), [(5, 6), (3, 2)]),
    ((2, 1), [(3, 3), (5, 4), (1, 3)]),
    ((6, 6), [(8, 3), (5, 3), (1, 1)]),  # in these two, the nearest star is a bad first stop
    ((3, 1), [(7, 3), (8, 2), (1, 4)]),
    ((4, 4), [(6, 5), (7, 7), (8, 8), (2, 3)]),
    ((1, 1), [(8, 8), (1, 8), (8, 1)]),
    ((7, 1), [(5, 2), (6, 3), (4, 4), (8, 3)]),
]


@cache
def _routes_from(start: Pair) -> dict[Pair, list[Pair]]:
    routes, queue = {start: [start]}, [start]
    for square in queue:
        for target in knight_targets(*square):
            if target not in routes:
                routes[target] = [*routes[square], target]
                queue.append(target)
    return routes


def _distance(start: Pair, target: Pair) -> int:
    return len(_routes_from(start)[target]) - 1


def _ring_cases() -> list[Arguments]:
    def within(start: Pair, nearest: int, farthest: int) -> list[Pair]:
        return [at for at in _routes_from(start) if nearest <= _distance(start, at) <= farthest]

    starts = sorted(SOME_STARTS)
    rings = [(within(s, n, n), within(s, 0, n)) for n in range(4) for s in starts]
    return [*rings, ([(4, 4)], [(4, 4), (2, 3), (8, 8)])]


def _ring_picture(failure: Trial) -> Diagram:
    ring, _ = failure.arguments
    return comparison(map(KNIGHT.at, ring), ring[0], failure.expected, failure.actual)


def _pairs() -> list[Arguments]:
    pairs = [(start, target) for start in SOME_STARTS for target in MIDDLE_FIRST]
    return sorted(pairs, key=lambda pair: _distance(*pair))


def _is_route(squares: Any, start: Pair, target: Pair) -> bool:
    if not isinstance(squares, tuple) or list(squares) != only_squares(squares):
        return False
    jumps = all(b in knight_targets(*a) for a, b in pairwise(squares))
    return squares[:1] == (start,) and squares[-1] == target and jumps


def _is_shortest_route(trial: Trial) -> bool:
    return _is_route(trial.actual, *trial.arguments) and len(trial.actual) == len(trial.expected)


def _route_symptom(trial: Trial) -> Mistake | None:
    start, target = trial.arguments
    if not isinstance(trial.actual, tuple):
        return None
    readings = [
        (trial.actual, "not_shortest", "Your route gets there, but not by the shortest way."),
        (trial.actual[::-1], "backward", "Your route runs from the target to the start."),
        ((start, *trial.actual), "without_start", "The start is missing from your route."),
        ((*trial.actual, target), "without_target", "The target is missing from your route."),
    ]
    fitting = (
        Mistake(id, words) for route, id, words in readings if _is_route(route, start, target)
    )
    return next(fitting, Mistake("not_a_route", "That is no chain of jumps from start to target."))


def _trip_picture(failure: Trial) -> Diagram:
    start, stars = failure.arguments
    return Diagram([KNIGHT.at(start)], marks={"star": stars})


EXERCISES = [
    ck.exercise(
        "next_ring",
        cases=_ring_cases,
        hints=[
            "Loop over the squares of the ring, and inside that over each one's jumps_from.",
            "Keep a square only if it is neither in seen nor in your new list already.",
        ],
        any_order=True,
        compare="value",
        picture=_ring_picture,
    ),
    ck.exercise(
        "knight_distance",
        _distance,
        cases=_pairs,
        hints=[
            "Begin with a ring that holds only start, and a count of 0.",
            "While the target is not in the ring: get the next ring, add it to seen, count one.",
        ],
        compare="value",
        picture=_trip_picture,
    ),
    ck.exercise(
        "knight_route",
        lambda start, target: _routes_from(start)[target],
        cases=_pairs,
        hints=[
            "Keep a dict from each square that you have reached to the route that reached it.",
            "Pop the front of the queue. A new square's route is that one's, plus the new square.",
            "Append each new square to the queue, and stop when the target is in the dict.",
        ],
        compare="value",
        judge=_is_shortest_route,
        explain=_route_symptom,
        picture=_trip_picture,
    ),
    ck.exercise(
        "star_par",
        lambda start, stars: par(KNIGHT.at(start), [Square(*star) for star in stars]),
        cases=lambda: PUZZLES,
        hints=[
            "For one order of the stars, add up knight_distance from each stop to the next.",
            "permutations(stars) gives every order. Keep the smallest total.",
        ],
        compare="value",
        picture=_trip_picture,
    ),
]
