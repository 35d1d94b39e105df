"""Lesson 10a: inheritance."""

from functools import partial
from typing import Any

import chesskit as ck

from shared.moves import SOME_STARTS, square_pairs

MOVES = [move for move in square_pairs() if move[:2] in SOME_STARTS]
# Each is a method and its arguments, or an attribute.
QUESTIONS = [*(("can_move", move) for move in MOVES), ("count_moves", (4, 4)), ("color", None)]


def _ask(piece_class: Any, made_with: tuple[Any, ...], name: str, arguments: Any) -> Any:
    found = getattr(piece_class(*made_with), name)
    return found(*arguments) if arguments else found


def _question(piece: str, made_with: tuple[Any, ...], name: str, arguments: Any) -> str:
    return f"{piece}({', '.join(map(repr, made_with))}).{name}{arguments or ''}"


def _piece_exercise(name: str, hints: list[str], limits: tuple[int, ...] = ()) -> Any:
    ways: list[tuple[Any, ...]] = [("white", limit) for limit in limits] or [("white",)]
    return ck.exercise(
        name,
        cases=[(way, *question) for way in ways for question in QUESTIONS],
        hints=hints,
        compare="value",
        call=_ask,
        show_call=partial(_question, name),
    )


EXERCISES = [
    _piece_exercise(
        "PalaceGuard",
        [
            "Work out the gap across and the gap up or down, with abs.",
            "One gap must be 1 and the other 0. So what is their sum?",
        ],
    ),
    _piece_exercise(
        "DragonKing",
        [
            "super().can_move(x1, y1, x2, y2) says whether a Castle can make the move.",
            "In a diagonal step, both gaps are 1. Either kind of move is enough.",
        ],
    ),
    _piece_exercise(
        "ShortCastle",
        [
            "In __init__, hand color to super().__init__, and store limit on self.",
            "can_move needs a yes from super(), and neither gap may be more than self.limit.",
        ],
        limits=(2, 4),
    ),
]
