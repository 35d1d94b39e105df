"""Lesson 5: the project that validates a file of pieces."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import chesskit as ck
from chesskit.rules.colors import BLACK, WHITE
from chesskit.rules.pieces import KINDS, PAWN, ROOK, Kind, rook_paths
from chesskit.rules.squares import SQUARES, Square
from chesskit.teaching.checker.judge.compare import show
from chesskit.teaching.checker.judge.records import Arguments, Trial

from shared import dialogues
from shared.files import FILES, with_file
from shared.moves import SOME_STARTS, can_go, fewer_pairs, question, square_pairs

TOWER = Kind("tower", "T", ROOK.rule, rook_paths)
NAMED = {kind.name: kind for kind in [*KINDS, TOWER]}


class Piece(NamedTuple):
    name: str
    color: str
    x: int
    y: int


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
    some = [pair for pair in square_pairs() if pair[:2] in SOME_STARTS]
    for pairs in (fewer_pairs(), beyond, [(*pair[2:], *pair[:2]) for pair in beyond]):
        for kind in KINDS:
            yield from ((kind.name, WHITE, *pair) for pair in pairs)
        yield from ((PAWN.name, BLACK, *pair) for pair in pairs)
    # Color matters to no other piece, so some of their moves will do.
    yield from ((kind.name, BLACK, *pair) for kind in KINDS if kind is not PAWN for pair in some)
    yield from ((TOWER.name, WHITE, *pair) for pair in some)


def _reach(function: Any, name: str, *move: Any) -> Any:
    """An answer need not know the tower."""
    if name == TOWER.name:
        try:
            knows = any(function(name, WHITE, 4, 4, *to) for to in [(4, 5), (5, 5), (5, 6)])
        except Exception:
            knows = False
        if not knows:
            return can_go(TOWER, *move[1:])
    return function(name, *move)


EXERCISES = [
    ck.exercise(
        "parse_square",
        cases=lambda: [
            (t,) for t in ["c6", *map(str, SQUARES), "D1", "H8", "z4", "a10", "B12", "c0"]
        ],
        hints=[
            "text[0] is the letter and text[1:] is all the rest.",
            "column_number turns the letter into x, and int turns the rest into y.",
        ],
    ),
    ck.exercise(
        "parse_row",
        cases=lambda: [(row,) for text in FILES for row in text.splitlines(True) if row.strip()],
        hints=[
            'line.lower().split(",") gives four parts, which you can unpack into four names.',
            "Strip each part. Then column_number gives x, and int gives y.",
        ],
        call=lambda function, line: _as_piece(function(line)),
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
    ),
    ck.exercise(
        "can_reach",
        lambda name, color, x1, y1, x2, y2: can_go(NAMED[name], x1, y1, x2, y2, color),
        cases=_reach_cases,
        hints=[
            "Refuse first what no piece may do: start or land off the board. Ask on_board.",
            "Then give each name one branch, which returns the rule from your earlier lesson.",
        ],
        call=_reach,
        move=lambda name, color, x1, y1, x2, y2: question(NAMED[name], x1, y1, x2, y2, color),
    ),
    dialogues.validate_program(
        [
            "Ask for the target once and parse it. Then loop over what read_file gives.",
            "For each piece, ask can_reach with piece.name, piece.color, piece.x and piece.y.",
            "Print what verdict_line(name, x1, y1, x2, y2, allowed) returns.",
        ]
    ),
]
