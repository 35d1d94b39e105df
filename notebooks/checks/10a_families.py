"""Lesson 10a: inheritance."""

from functools import partial
from typing import Any

import chesskit as ck

from shared.moves import SOME_STARTS, square_pairs
from shared.words import worked_out

MOVES = [move for move in square_pairs() if move[:2] in SOME_STARTS]
# Each is a method and its arguments, or an attribute.
QUESTIONS = [*(("can_move", move) for move in MOVES), ("count_moves", (4, 4)), ("color", None)]


def _ask(piece_class: Any, made_with: tuple[Any, ...], name: str, arguments: Any) -> Any:
    piece = piece_class(*made_with)
    try:
        found = getattr(piece, name)
    except AttributeError as error:
        error.add_note(
            "The parent's __init__ stores that. Yours must call super().__init__(color)."
        )
        raise
    return found(*arguments) if arguments else found


def _question(piece: str, made_with: tuple[Any, ...], name: str, arguments: Any) -> str:
    return f"{piece}({', '.join(map(repr, made_with))}).{name}{arguments or ''}"


def _move_in_words(rule: str, made_with: tuple[Any, ...], name: str, move: Any) -> str:
    if name != "can_move":
        return ""
    x1, y1, x2, y2 = move
    return f"That move goes {abs(x2 - x1)} across and {abs(y2 - y1)} up or down. {rule}"


def _piece_exercise(name: str, rule: str, hints: list[str], limits: tuple[int, ...] = ()) -> Any:
    ways: list[tuple[Any, ...]] = [("white", limit) for limit in limits] or [("white",)]
    return ck.exercise(
        name,
        cases=[(way, *question) for way in ways for question in QUESTIONS],
        hints=hints,
        compare="value",
        call=_ask,
        explain=worked_out(partial(_move_in_words, rule)),
        show_call=partial(_question, name),
    )


EXERCISES = [
    _piece_exercise(
        "PalaceGuard",
        "For a guard, one of those must be 1 and the other 0.",
        [
            "Work out the gap across and the gap up or down, with abs.",
            "One gap must be 1 and the other 0. So what is their sum?",
        ],
    ),
    _piece_exercise(
        "DragonKing",
        "Either exactly one of those is 0, as for a Castle, or both are 1.",
        [
            "super().can_move(x1, y1, x2, y2) says whether a Castle can make the move.",
            "In a diagonal step, both gaps are 1. Either kind of move is enough.",
        ],
    ),
    _piece_exercise(
        "ShortCastle",
        "One of those must be 0, and the other from 1 to the limit, in any direction.",
        [
            "In __init__, hand color to super().__init__, and store limit on self.",
            "can_move needs a yes from super(), and neither gap may be more than self.limit.",
        ],
        limits=(2, 4),
    ),
]
