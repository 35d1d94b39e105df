"""Lesson 5: the project that validates a file of pieces."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chesskit.checking.answers import show
from chesskit.checking.exercise import Arguments, Exercise
from chesskit.checking.move_rule import MoveRule
from chesskit.exercises.shared import dialogues
from chesskit.exercises.shared.files import FILES, pieces_in, with_file
from chesskit.exercises.shared.moves import can_go, question, square_pairs
from chesskit.rules.colors import COLORS
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.pieces import KINDS
from chesskit.rules.squares import SQUARES, Square, parse_square


class Piece(NamedTuple):
    name: str
    color: str
    x: int
    y: int


def _fields_in(text: str) -> list[Piece]:
    return [Piece(placed.name, placed.color, *placed.square) for placed in pieces_in(text)]


def _as_piece(piece: Any) -> Any:
    """Any object with the four attributes will do. A plain tuple would fail the learner later."""
    if all(hasattr(piece, name) for name in Piece._fields):
        return Piece(*(getattr(piece, name) for name in Piece._fields))
    if isinstance(piece, tuple | list):
        raise TypeError(f"{show(piece)} is a plain {type(piece).__name__}, and not a Piece")
    return piece


def _read_with(function: Any, text: str) -> Any:
    pieces = with_file(function, text)
    return [_as_piece(piece) for piece in pieces] if isinstance(pieces, list) else pieces


def _reach_cases() -> Iterator[Arguments]:
    ring = [(x, y) for x in range(10) for y in range(10) if not Square(x, y).on_board]
    beyond = [
        (*s, *t) for s in SQUARES for t in ring if max(abs(s[0] - t[0]), abs(s[1] - t[1])) < 3
    ]
    for pairs in (square_pairs(), beyond, [(*pair[2:], *pair[:2]) for pair in beyond]):
        for kind in KINDS:
            yield from ((kind.name, color, *pair) for color in COLORS for pair in pairs)


EXERCISES = [
    Exercise(
        "parse_square",
        "text",
        [
            "text[0] is the letter and text[1:] is all the rest.",
            'ord(letter) - ord("a") is 0 for a, but you need 1. Use lower() before, and int().',
        ],
        cases=lambda: [
            (t,) for t in ["c6", *map(str, SQUARES), "D1", "H8", "z4", "a10", "B12", "c0"]
        ],
        truth=lambda text: tuple(parse_square(text)),
    ),
    Exercise(
        "parse_row",
        "line",
        [
            'line.lower().split(",") gives four parts, which you can unpack into four names.',
            "Strip each part. The last two joined together are a square for parse_square.",
        ],
        cases=lambda: [(row,) for text in FILES for row in text.splitlines(True) if row.strip()],
        truth=lambda line: _fields_in(line)[0],
        invoke=lambda function, line: _as_piece(function(line)),
    ),
    Exercise(
        "read_file",
        "path",
        [
            "Start with an empty list, open the file using with, and loop over its lines.",
            'Append parse_row(line), but only if line.strip() != "".',
        ],
        cases=lambda: [(text,) for text in FILES],
        truth=_fields_in,
        invoke=_read_with,
        call_text=lambda text: "read_file('pieces.txt')",
        context=lambda text: f"The file holds {text!r}.",
    ),
    MoveRule(
        "can_reach",
        "name, color, x1, y1, x2, y2",
        [
            "Refuse first what no piece may do: a square off the board, or staying put.",
            "Then give each name one branch, which returns the rule from your earlier lesson.",
        ],
        cases=_reach_cases,
        truth=lambda name, color, x1, y1, x2, y2: can_go(KIND_WORDS[name], x1, y1, x2, y2, color),
        question=lambda name, color, x1, y1, x2, y2: question(
            KIND_WORDS[name], x1, y1, x2, y2, color
        ),
    ),
    dialogues.validate_program(
        [
            "Read the file, ask for the target once, then loop over the pieces.",
            'Choose between "can" and "can NOT" with an if, then print one f-string.',
            'chr(ord("A") + x - 1) turns a column number back into a capital letter.',
        ]
    ),
]
