"""Lesson 5: the project that validates a file of pieces."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import chesskit as ck

from shared import dialogues
from shared.aliases import Arguments, Mistake, Trial
from shared.armies import NAMES
from shared.files import FILES, with_file
from shared.insides import TOWER, show
from shared.moves import (
    SOME_STARTS,
    SQUARES,
    can_go,
    fewer_pairs,
    lone_move,
    on_board,
    square_name,
    square_pairs,
)
from shared.pieces import Piece, as_piece

LAST_BRANCH = (
    'The six names are right, but a "tower" moves like a pawn. Give it the rule of the rook, '
    'or else test for "pawn" too, and return False for any other name.'
)


def _read_with(function: Any, text: str) -> Any:
    pieces = with_file(function, text)
    return [as_piece(piece) for piece in pieces] if isinstance(pieces, list) else pieces


def _reach_cases() -> Iterator[Arguments]:
    ring = [(x, y) for x in range(10) for y in range(10) if not on_board(x, y)]
    beyond = [
        (*s, *t) for s in SQUARES for t in ring if max(abs(s[0] - t[0]), abs(s[1] - t[1])) < 3
    ]
    some = [pair for pair in square_pairs() if pair[:2] in SOME_STARTS]
    for pairs in (fewer_pairs(), beyond, [(*pair[2:], *pair[:2]) for pair in beyond]):
        for name in NAMES:
            yield from ((name, "white", *pair) for pair in pairs)
        yield from (("pawn", "black", *pair) for pair in pairs)
    # Color matters to no other piece, so some of their moves will do.
    yield from ((name, "black", *pair) for name in NAMES if name != "pawn" for pair in some)
    yield from (("tower", "white", *pair) for pair in some)


def _reach(function: Any, name: str, *move: Any) -> Any:
    """An answer need not know the tower."""
    if name == "tower":
        try:
            knows = any(function(name, "white", 4, 4, *to) for to in [(4, 5), (5, 5), (5, 6)])
        except Exception:
            knows = False
        if not knows:
            return can_go("rook", *move[1:])
    return function(name, *move)


def _reach_move(name: str, color: str, x1: int, y1: int, x2: int, y2: int) -> Any:
    return lone_move(TOWER if name == "tower" else name, x1, y1, x2, y2, color)


def _square_symptom(trial: Trial) -> Mistake | None:
    [text], (x, y) = trial.arguments, trial.expected
    if trial.actual in [(x, int(digit)) for digit in text[1:]]:
        return "one_digit", f"{y} has two digits, and only one of them is read."
    if text[0].isupper() and trial.actual == (x - 32, y):
        return "capital", "A capital must give the same column as its small letter."
    if trial.actual in [(x - 1, y), (x + 1, y)]:
        return "wrong_column", "Your column is off by one: a is 1, and b is 2."
    return None


def _row_symptom(trial: Trial) -> Mistake | None:
    if not isinstance(trial.actual, tuple) or len(trial.actual) != len(Piece._fields):
        return None
    for name, right, given in zip(Piece._fields, trial.expected, trial.actual, strict=True):
        if right != given and name in "xy":
            source = "the column's letter" if name == "x" else "the line's last part"
            fact = f"{name} must be the number {right}, made from {source}"
            return "wrong_number", f"{fact}, and yours is {show(given)}."
    return None


def _reading_symptom(trial: Trial) -> Mistake | None:
    right, given = trial.expected, trial.actual
    if not isinstance(given, tuple):
        return None
    if any(isinstance(item, str) for item in given):
        return "not_parsed", "Your list holds text. parse_row turns a row into a Piece."
    for kept, lost in [(right[-1:], "only the last"), (right[:1], "only the first")]:
        if given == kept:
            return "rows_lost", f"Of the file's {len(right)} pieces, you keep {lost}."
    for name, *_ in (piece for piece in right if piece not in given and len(given) < len(right)):
        return "rows_lost", f"Your list lacks the file's {name}."
    return None


def _tower_as_pawn(name: str, color: str, x1: int, y1: int, x2: int, y2: int) -> bool:
    return can_go("pawn" if name == "tower" else name, x1, y1, x2, y2, color)


EXERCISES = [
    ck.exercise(
        "parse_square",
        cases=lambda: [
            (t,)
            for t in ["c6", *starmap(square_name, SQUARES), "D1", "H8", "z4", "a10", "B12", "c0"]
        ],
        hints=[
            "text[0] is the letter and text[1:] is all the rest.",
            "column_number turns the letter into x, and int turns the rest into y.",
        ],
        explain=_square_symptom,
    ),
    ck.exercise(
        "parse_row",
        cases=lambda: [(row,) for text in FILES for row in text.splitlines(True) if row.strip()],
        hints=[
            'line.lower().split(",") gives four parts, which you can unpack into four names.',
            "Strip each part. Then column_number gives x, and int gives y.",
        ],
        call=lambda function, line: as_piece(function(line)),
        explain=_row_symptom,
    ),
    ck.exercise(
        "read_file",
        cases=lambda: [(text,) for text in FILES],
        hints=[
            "The list must be started once, before the loop over the file's lines.",
            'A blank line still holds its end-of-line mark. Strip it before you compare with "".',
        ],
        call=_read_with,
        show_call=lambda text: "read_file('pieces.txt')",
        setting=lambda text: f"The file holds {text!r}.",
        explain=_reading_symptom,
    ),
    ck.exercise(
        "can_reach",
        lambda name, color, x1, y1, x2, y2: can_go(name, x1, y1, x2, y2, color),
        cases=_reach_cases,
        hints=[
            "Refuse first what no piece may do: start or land off the board. Ask on_board.",
            "Then give each name one branch, which returns the rule from your earlier lesson.",
        ],
        call=_reach,
        move=_reach_move,
        mistakes={LAST_BRANCH: _tower_as_pawn},
    ),
    dialogues.validate_program(
        [
            "Ask for the target once and parse it. Then loop over what read_file gives.",
            "For each piece, ask can_reach with piece.name, piece.color, piece.x and piece.y.",
            "Print what verdict_line(name, x1, y1, x2, y2, allowed) returns.",
        ]
    ),
]
