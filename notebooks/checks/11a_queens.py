"""Lesson 11a: recursion, and the eight queens."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import chesskit as ck

from shared.aliases import Arguments, Mistake, Trial
from shared.moves import ONE_TO_EIGHT, Pair, on_board, only_squares, placed, targets
from shared.words import worked_out

Queens = list[Pair]
STARTS = [[(1, 1)], [], [(1, 2), (2, 5)], [(1, 4), (2, 1), (3, 8)]]


def _is_safe(queens: Queens, x: int, y: int) -> bool:
    return not any((x, y) in targets("queen", *square) for square in queens)


def _safety_cases() -> Iterator[Arguments]:
    for queens, x, y in product(STARTS, ONE_TO_EIGHT, ONE_TO_EIGHT):
        if (x, y) not in queens:
            yield queens, x, y


def _safety_picture(failure: Trial) -> ck.Diagram:
    queens, x, y = failure.arguments
    mark = "missed" if failure.expected else "extra"
    return ck.Diagram([placed("queen", square) for square in queens], marks={mark: [(x, y)]})


def _ways_to_fill(queens: Queens) -> Iterator[Queens]:
    x = len(queens) + 1
    if x not in ONE_TO_EIGHT:
        yield queens
    else:
        for y in ONE_TO_EIGHT:
            if _is_safe(queens, x, y):
                yield from _ways_to_fill([*queens, (x, y)])


def watch(queens: Queens) -> None:
    """The checker has no need to look on."""


def _filling_cases() -> list[Arguments]:
    """Nearly full boards first: the base case, one step from it, and dead ends."""
    full = next(_ways_to_fill([]))
    dead_ends = [list(enumerate(rows, 1)) for rows in [(1, 3, 5, 7, 2, 4, 6), (1, 3, 5), (1, 4)]]
    first_steps = [[(1, y)] for y in (2, 4, 8)]
    starts = [*(full[:count] for count in (8, 7, 6, 4)), *dead_ends, *first_steps, []]
    return [(queens, watch) for queens in starts]


@cache
def _every_way(*queens: Pair) -> list[Queens]:
    return list(_ways_to_fill(list(queens)))


def _is_another_way(trial: Trial) -> bool:
    return any(tuple(sorted(way)) == trial.actual for way in _every_way(*trial.arguments[0]))


def _filling_picture(failure: Trial) -> ck.Diagram:
    queens = only_squares(failure.actual) or failure.arguments[0]
    return ck.Diagram([placed("queen", square) for square in queens if on_board(*square)])


def _routes_symptom(trial: Trial) -> Mistake:
    right, up = trial.arguments
    if not (right and up):  # one id, so that the simplest wrong case is the one shown
        return "wrong_count", "When either number is 0, exactly one route is left."
    both = f"count_routes({right - 1}, {up}) and count_routes({right}, {up - 1})"
    return "wrong_count", f"The first step is right or up, so this is the sum of {both}."


def _attack(one: Pair, other: Pair) -> str:
    line = "column" if one[0] == other[0] else "row" if one[1] == other[1] else "diagonal"
    return f"The queen on {one} attacks {other} along a {line}."


def _safety_symptom(trial: Trial) -> Mistake:
    queens, x, y = trial.arguments
    for square in (square for square in queens if (x, y) in targets("queen", *square)):
        return "attacked", f"{_attack(square, (x, y))} One attacker makes it unsafe."
    return "refuses_safe", f"No queen attacks {(x, y)}, so it is safe."


def _filling_symptom(trial: Trial) -> Mistake | None:
    queens, given = trial.arguments[0], only_squares(trial.actual)
    if trial.actual is None:
        if len(queens) == 8:
            return "base_case", "There are eight queens already, so return them."
        square = next(_ways_to_fill(queens))[len(queens)]
        return (
            "gives_up",
            f"There is a way, which goes on with {square}. When a row is a dead end, the next "
            "must be tried, up to row 8, and the dead end's queen must not stay in the list.",
        )
    if not given or len(given) != len(trial.actual):
        return "not_queens", "Return a list of squares (x, y), or None if there is no way."
    for square in (square for square in given if not on_board(*square)):
        return "off_board", f"{square} is off the board. Columns and rows go from 1 to 8."
    for one, other in combinations(given, 2):
        if other in targets("queen", *one):
            return "attacked", _attack(one, other)
    if len(given) != 8:
        sentence = f"Your list has {len(given)} queens. Only a list of eight is an answer"
        return "not_eight", f"{sentence}, and a dead end gives None."
    return None


EXERCISES = [
    ck.exercise(
        "count_routes",
        cases=lambda: sorted(product(range(7), repeat=2), key=sum),
        hints=[
            "Follow count_routes(1, 0) by hand. Does its second call ever reach the base case?",
            "The calls must stop as soon as either number is 0.",
        ],
        explain=_routes_symptom,
    ),
    ck.exercise(
        "is_safe",
        cases=_safety_cases,
        hints=[
            "Loop over the queens, and ask your queen function about each one and the square.",
            "One attacker is enough to return False. True has to wait until the loop is over.",
        ],
        compare="value",
        picture=_safety_picture,
        explain=_safety_symptom,
    ),
    ck.exercise(
        "add_queens",
        lambda queens, watch: next(_ways_to_fill(queens), None),
        cases=_filling_cases,
        hints=[
            "Begin with the base case. Then loop over the rows 1 to 8, and ask is_safe about each.",
            "Keep what add_queens(queens + [(x, y)], watch) gives in a variable.",
            "Return that only if it is not None. Return None yourself only after the loop.",
        ],
        any_order=True,
        compare="value",
        judge=_is_another_way,
        show_call=lambda queens, watch: f"add_queens({queens}, watch)",
        picture=_filling_picture,
        explain=_filling_symptom,
    ),
]

WARM_UPS = [
    ck.exercise(
        "fill_steps",
        cases=[([], goal) for goal in (3, 4, 1, 5, 7, 2)],
        explain=worked_out(
            lambda steps, goal: (
                "If the call with one size gives None, the loop must go on to the next size."
            )
        ),
        hints=["Return way only if it is not None. Otherwise let the loop go on."],
        compare="value",
    ),
]
