"""Lesson 11: breadth-first search."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import Any

import chesskit as ck

from shared.aliases import Arguments, Function, Mistake, Trial
from shared.moves import (
    MIDDLE_FIRST,
    SOME_STARTS,
    Pair,
    comparison,
    knight_targets,
    only_squares,
    placed,
)
from shared.words import worked_out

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
WHOLE_ROUTE = "A new square's route is the whole route to the square before it, and one more."
DETOUR = (
    "Your route gets there, but not by the shortest way. A route is the shortest only if the "
    "oldest square leaves the queue first, and no square's route is replaced later."
)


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


def _ring_picture(failure: Trial) -> ck.Diagram:
    ring, _ = failure.arguments
    knights = [placed("knight", square) for square in ring]
    return comparison(knights, ring[0], failure.expected, failure.actual)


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
        (trial.actual, "not_shortest", DETOUR),
        (trial.actual[::-1], "backward", "Your route runs from the target to the start."),
        ((start, *trial.actual), "without_start", "The start is missing from your route."),
        ((*trial.actual, target), "without_target", "The target is missing from your route."),
    ]
    fitting = ((id, words) for route, id, words in readings if _is_route(route, start, target))
    if found := next(fitting, None):
        return found
    if list(trial.actual) != only_squares(trial.actual):
        return "not_a_route", "A route is one flat list, and each item is a square (x, y)."
    for one, other in pairwise(trial.actual):
        if other not in knight_targets(*one):
            fact = f"Your route goes from {one} to {other}, which is no jump"
            return "not_a_route", f"{fact}. Each square needs a route of its own."
    return (
        "not_a_route",
        f"Your route must go all the way from {start} to {target}. {WHOLE_ROUTE}",
    )


def _trip_picture(failure: Trial) -> ck.Diagram:
    start, stars = failure.arguments
    return ck.Diagram([placed("knight", start)], marks={"star": stars})


def _ring_symptom(trial: Trial) -> Mistake | None:
    (ring, seen), given = trial.arguments, trial.actual
    if not isinstance(given, tuple):
        return None
    if list(given) != only_squares(given):
        return "not_squares", "Your answer must be one flat list of squares (x, y)."
    for square in (square for square in given if square not in trial.expected):
        why = "is in seen" if square in seen else "is not one jump from any square in ring"
        return "stray_item", f"Your answer holds {square}, which {why}."
    for square in (square for square in trial.expected if square not in given):
        origin = next(each for each in ring if square in knight_targets(*each))
        fact = f"{square} is one jump from {origin} in ring, and is not in seen"
        return "missing_item", f"{fact}, but your answer lacks it."
    return None


def _distance_symptom(trial: Trial) -> Mistake:
    start, target = trial.arguments
    if start == target:
        return "no_jump", "The knight is on the target already, so it needs no jump."
    route = " to ".join(map(str, _routes_from(start)[target]))
    return "wrong_count", f"A shortest way is {route}. Count one jump for each new ring."


def _length(*stops: Pair) -> int:
    return sum(_distance(*leg) for leg in pairwise(stops))


def _par(start: Pair, stars: Sequence[Pair]) -> int:
    return min(_length(start, *order) for order in permutations(stars))


def _nearest_first(start: Pair, stars: Sequence[Pair]) -> int:
    if not stars:
        return 0
    nearest = min(stars, key=lambda star: _distance(start, star))
    rest = [star for star in stars if star != nearest]
    return _distance(start, nearest) + _nearest_first(nearest, rest)


def _without_going_back(start: Pair, stars: Sequence[Pair]) -> int:
    orders = list(permutations(stars))
    starts = [start, *(order[-1] for order in orders)]
    return min(_length(first, *order) for first, order in zip(starts, orders, strict=False))


def _par_symptom(trial: Trial) -> Mistake:
    start, stars = trial.arguments
    best = min(permutations(stars), key=lambda order: _length(start, *order))
    legs = " + ".join(str(_distance(*leg)) for leg in pairwise([start, *best]))
    return (
        "wrong_total",
        f"The best trip is {' to '.join(map(str, [start, *best]))}, which takes {legs}.",
    )


PAR_MISTAKES: dict[str, Function] = {
    "Your answer is the way to the nearest star alone. A total counts only after the last star.": (
        lambda start, stars: min(_distance(start, star) for star in stars)
    ),
    "Your answer is always 0. If you keep the best total so far, it can't start at 0.": (
        lambda start, stars: 0
    ),
    "You give the first order's total. Every order needs a total of its own, to compare.": (
        lambda start, stars: _length(start, *stars)
    ),
    "Each order begins where the one before it ended. Every order must begin at start.": (
        _without_going_back
    ),
    "You always go to the nearest star next, which is not always best. Try every order.": (
        _nearest_first
    ),
    "You measure to every star from start, but the knight goes on from the last star.": (
        lambda start, stars: sum(_distance(start, star) for star in stars)
    ),
    "You leave out the first leg, from start to the first star.": (
        lambda start, stars: min(_length(*order) for order in permutations(stars))
    ),
    "You keep the longest total, and par is the shortest.": (
        lambda start, stars: max(_length(start, *order) for order in permutations(stars))
    ),
    "Your answer is the total for the last order, and not the smallest total.": (
        lambda start, stars: _length(start, *stars[::-1])
    ),
}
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
        explain=_ring_symptom,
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
        explain=_distance_symptom,
    ),
    ck.exercise(
        "knight_route",
        lambda start, target: _routes_from(start)[target],
        cases=_pairs,
        hints=[
            "The dict begins as {start: [start]}. It gets a route for each square that you reach.",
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
        _par,
        cases=lambda: PUZZLES,
        hints=[
            "For one order of the stars, add up knight_distance from each stop to the next.",
            "permutations(stars) gives every order. Keep the smallest total.",
        ],
        compare="value",
        picture=_trip_picture,
        explain=_par_symptom,
        mistakes=PAR_MISTAKES,
    ),
]

WARM_UPS = [
    ck.exercise(
        "note_route",
        cases=[
            ({(1, 1): [(1, 1)]}, (1, 1), (2, 3)),
            ({(8, 1): [(8, 1)], (7, 3): [(8, 1), (7, 3)]}, (7, 3), (5, 4)),
        ],
        explain=worked_out(
            lambda known, square, jump: (
                f"The new route is a new list: all of known[{square}], and then {jump}."
            )
        ),
        hints=[
            "known[square] is the route so far. + joins it with a list that holds only jump.",
            "Store that new list under the key jump.",
        ],
        compare="arguments",
    ),
    ck.exercise(
        "explore_one",
        cases=[([(1, 1)],), ([(8, 1), (1, 8)],), ([(1, 2), (4, 4), (8, 8)],)],
        explain=worked_out(
            lambda queue: (
                f"{queue[0]} leaves the front, and each of its jumps "
                "joins the back as an item of its own."
            )
        ),
        hints=[
            "queue.pop(0) takes the first square out, and gives it to you.",
            "Loop over its jumps_from, and append each to queue.",
        ],
        compare="arguments",
    ),
]
