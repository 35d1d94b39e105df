"""Lesson 11: breadth-first search."""

from functools import cache
from itertools import pairwise
from typing import Any

from chesskit.assignments.stars import par
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.answers import in_any_order
from chesskit.exercises.catalogue.knight import REPEATS, Pair, knight_targets
from chesskit.exercises.diagnosis import by_lookalikes, by_symptoms
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.move_rules import MIDDLE_FIRST, comparison, only_squares
from chesskit.exercises.running import on_copies
from chesskit.rules.pieces import KNIGHT
from chesskit.rules.squares import Square

PUZZLES = [
    ((1, 1), [(2, 3)]),
    ((1, 1), [(2, 2)]),
    ((1, 1), [(3, 5), (2, 3)]),
    ((4, 4), [(5, 6), (3, 2)]),
    ((2, 1), [(3, 3), (5, 4), (1, 3)]),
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

    starts = sorted(MIDDLE_FIRST)
    return [(within(s, n, n), within(s, 0, n)) for n in range(4) for s in starts]


def _neighbors(ring: list[Pair]) -> list[Pair]:
    return [target for square in ring for target in knight_targets(*square)]


def _ring_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    ring, _ = failure.arguments
    return comparison(map(KNIGHT.at, ring), ring[0], failure.expected, failure.actual)


def _pairs() -> list[Arguments]:
    pairs = [(start, target) for start in MIDDLE_FIRST for target in MIDDLE_FIRST]
    return sorted(pairs, key=lambda pair: _distance(*pair))


def _is_route(squares: Any, start: Pair, target: Pair) -> bool:
    if not isinstance(squares, tuple) or list(squares) != only_squares(squares):
        return False
    jumps = all(b in knight_targets(*a) for a, b in pairwise(squares))
    return squares[:1] == (start,) and squares[-1] == target and jumps


def _is_shortest_route(trial: Trial) -> bool:
    return _is_route(trial.actual, *trial.arguments) and len(trial.actual) == len(trial.expected)


def _route_symptom(trial: Trial) -> str | None:
    start, target = trial.arguments
    if _is_route(trial.actual, start, target):
        return "Your routes get there, but not by the shortest way. Finish a ring before the next."
    if _is_route(trial.actual[::-1], start, target):
        return "Your routes run backward, from the target to the start."
    if _is_route((start, *trial.actual), start, target):
        return "The starting square is missing from the front of your routes."
    if _is_route((*trial.actual, target), start, target):
        return "The target is missing from the end of your routes."
    return None


def _in_order(start: Pair, stars: list[Pair]) -> int:
    return sum(_distance(a, b) for a, b in pairwise([start, *stars]))


def _nearest_first(start: Pair, stars: list[Pair]) -> int:
    if not stars:
        return 0
    nearest = min(stars, key=lambda star: _distance(start, star))
    return _distance(start, nearest) + _nearest_first(nearest, [s for s in stars if s != nearest])


def _trip_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    start, stars = failure.arguments
    return Diagram([KNIGHT.at(start)], marks={"star": stars})


EXERCISES: list[Exercise] = [
    CaseExercise(
        "next_ring",
        "ring, seen",
        [
            "Loop over the squares of the ring, and inside that over each one's ck.reachable.",
            "Keep a square only if it is neither in seen nor in your new list already.",
        ],
        cases=_ring_cases,
        truth=lambda ring, seen: sorted(set(_neighbors(ring)) - set(seen)),
        normal=in_any_order,
        invoke=on_copies,
        diagnose=by_lookalikes(
            (lambda ring, seen: [at for at in _neighbors(ring) if at not in seen], REPEATS),
            *[
                (wrong, "Squares that were seen before come back. Leave out those in seen.")
                for wrong in (lambda r, _: _neighbors(r), lambda r, _: set(_neighbors(r)))
            ],
            normal=in_any_order,
        ),
        picture=_ring_picture,
    ),
    CaseExercise(
        "knight_distance",
        "start, target",
        [
            "Begin with a ring that holds only start, and a count of 0.",
            "While the target is not in the ring: get the next ring, add it to seen, count one.",
        ],
        cases=_pairs,
        truth=_distance,
        diagnose=by_lookalikes(
            (lambda *pair: _distance(*pair) + 1, "Every answer is one too many. Count the jumps."),
            (lambda *pair: _distance(*pair) - 1, "Every answer is one too few."),
            (
                lambda *pair: _distance(*pair) or 2,
                "Only start == target is wrong: a knight that is already there needs no jump.",
            ),
        ),
        picture=_trip_picture,
    ),
    CaseExercise(
        "knight_route",
        "start, target",
        [
            "Keep a dict from each square that you have reached to the route that reached it.",
            "A new square's route is the old square's route plus the new square.",
            "Or use knight_distance: always jump to a square that is one jump nearer the target.",
        ],
        cases=_pairs,
        truth=lambda start, target: _routes_from(start)[target],
        also_right=_is_shortest_route,
        diagnose=by_symptoms(_route_symptom),
        context=lambda *_: "Any other route of that length is right too.",
        picture=_trip_picture,
    ),
    CaseExercise(
        "star_par",
        "start, stars",
        [
            "For one order of the stars, add up knight_distance from each stop to the next.",
            "permutations(stars) gives every order. Keep the smallest total.",
        ],
        cases=lambda: PUZZLES,
        truth=lambda start, stars: par(KNIGHT.at(start), [Square(*star) for star in stars]),
        invoke=on_copies,
        diagnose=by_lookalikes(
            (
                _in_order,
                "Only the first order of the stars counts. Try each, with a total of its own.",
            ),
            (_nearest_first, "You always go to the nearest star, which can cost more later on."),
            (
                lambda start, stars: sum(_distance(start, star) for star in stars),
                "You measure each star from the start, but the knight goes on from the last star.",
            ),
        ),
        picture=_trip_picture,
    ),
]
