"""Lesson 6a: an army as a dict from squares to names."""

from collections.abc import Iterator
from math import dist, isclose

from chesskit.assignments.lone_piece import reachable
from chesskit.checking.answers import yes_or_no
from chesskit.checking.exercise import Arguments, Exercise
from chesskit.exercises.shared.armies import ARMIES, Army, placing_exercise
from chesskit.exercises.shared.moves import Pair
from chesskit.rules.pieces import QUEEN

POINTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}


def _line_cases() -> Iterator[Arguments]:
    """An empty board, a piece on each end, and one piece on any line."""
    for start in [(4, 5), (1, 1)]:
        lines = [(x, y) for x, y in sorted(reachable(QUEEN, start))]
        for x, y in lines:
            ends = {start: "queen", (x, y): "rook"}
            yield from ((start, (x, y), pieces) for pieces in [{}, ends])
            yield from ((start, (x, y), {at: "pawn"}) for at in lines)


def _nothing_between(start: Pair, target: Pair, pieces: Army) -> bool:
    """A square lies between two others if going by way of it is no detour."""
    others = pieces.keys() - {start, target}
    return not any(
        isclose(dist(start, at) + dist(at, target), dist(start, target)) for at in others
    )


EXERCISES = [
    Exercise(
        "material",
        "pieces",
        [
            "Start a total at 0, and loop over the names: they are the dict's values.",
            "POINTS[name] is what one piece is worth. Add it to the total.",
        ],
        cases=lambda: [(army,) for army in ARMIES],
        truth=lambda pieces: sum(POINTS[name] for name in pieces.values()),
    ),
    placing_exercise(
        "place_black",
        "black, white_square, name, square",
        [
            "Write one if for each reason to refuse. Each prints why and returns False.",
            "The square may be white_square, or in black. len(black) counts the pieces.",
            "If nothing refuses it, store the name under its square and return True.",
        ],
        entries=[
            ("pawn", (3, 6)),
            ("rook", (1, 1)),
            ("queen", (4, 4)),
            ("king", (5, 3)),
            ("pawn", (4, 5)),
        ],
        read=lambda name, square: (name, square),
    ),
    Exercise(
        "nothing_between",
        "start, target, pieces",
        [
            "Unpack the two squares before the loop that needs their numbers.",
            "One piece is enough to return False. True has to wait until the loop is over.",
        ],
        cases=_line_cases,
        truth=_nothing_between,
        form=yes_or_no,
    ),
]
