"""Lesson 6b: list comprehensions."""

from chesskit.checking.answers import in_any_order
from chesskit.checking.exercise import Exercise
from chesskit.exercises.shared.armies import ARMIES, NAMES, Army
from chesskit.exercises.shared.moves import Pair
from chesskit.rules.squares import Square


def _print_captures(found: list[Pair], black: Army) -> None:
    print("\n".join(f"{black[at]} at {Square(*at)}" for at in found) or "No captures")


EXERCISES = [
    Exercise(
        "squares_of",
        "pieces, name",
        [
            "Keep the square; look in pieces; the condition is that its value equals name.",
            "[square for square in pieces if ...] needs only the condition. Use pieces[square].",
        ],
        cases=lambda: [(army, name) for army in ARMIES for name in reversed(NAMES)],
        truth=lambda pieces, name: [at for at, other in pieces.items() if other == name],
        form=in_any_order,
    ),
    Exercise(
        "print_captures",
        "found, black",
        [
            "A square is printed with its letter, and column_letter gives that.",
            "For an empty list, the lines inside the loop never run. Move the if out of it.",
        ],
        cases=lambda: [
            (list(army)[:count], army) for army in ARMIES for count in (1, 0, 2, len(army))
        ],
        truth=_print_captures,
        compares=("printed",),
    ),
]
