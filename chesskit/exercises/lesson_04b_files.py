"""Lesson 4b: writing a file, reading one, and asking the user."""

from pathlib import Path
from typing import Any

from chesskit.checking.exercise import Exercise, Typed
from chesskit.exercises.shared.files import pieces_in, with_file
from chesskit.rules.colors import COLORS, WHITE
from chesskit.running.fence import scratch_folder
from chesskit.running.runner import Function

TIDY_FILES = [
    "King, white, e, 1\nRook, black, a, 8\nRook, black, h, 8\n",
    "Pawn, black, d, 7\nQueen, white, d, 1\nPawn, white, a, 2\nKnight, white, f, 3\n",
    "Bishop, black, c, 8\n",
    "",
]
ANSWERS = [["rook", "3"], ["Rook", "3"], ["  king ", "8"], ["PAWN", " 2 "], ["queen", "10"]]


def _lines_written(function: Function, color: str) -> list[str]:
    with scratch_folder() as folder:
        path = Path(folder, "pawns.txt")
        path.touch()
        function(str(path), color)
        return path.read_text(encoding="utf-8", errors="replace").splitlines()


def _pawn_lines(color: str) -> list[str]:
    return [f"Pawn, {color}, {letter}, {2 if color == WHITE else 7}" for letter in "abcdefgh"]


def _count_with(function: Function, text: str, color: str) -> Any:
    return with_file(lambda path: function(path, color), text)


EXERCISES = [
    Exercise(
        "write_pawns",
        "path, color",
        [
            "Choose the row first, with an if. Then open path (no quotes around it) for writing.",
            'Inside the with, loop over "abcdefgh" and write one f-string for each letter.',
            "End each line with \\n, or all eight run together.",
        ],
        cases=lambda: [(color,) for color in COLORS],
        truth=_pawn_lines,
        invoke=_lines_written,
        call_text=lambda color: f"Reading pawns.txt after write_pawns('pawns.txt', {color!r})",
    ),
    Exercise(
        "count_color",
        "path, color",
        [
            "The count starts before the file is opened, and is returned after it is closed.",
            "with, for and if each indent what follows them. Split a line before you look at it.",
        ],
        cases=lambda: [(text, color) for text in TIDY_FILES for color in reversed(COLORS)],
        truth=lambda text, color: sum(p.color == color for p in pieces_in(text)) if text else 0,
        invoke=_count_with,
        call_text=lambda text, color: f"count_color('pieces.txt', {color!r})",
        context=lambda text, color: f"The file holds {text!r}.",
    ),
    Exercise(
        "ask_piece",
        "",
        [
            "Call input twice, and keep each answer in a variable.",
            "The name needs strip and lower, and the row needs int. Return the two as a pair.",
        ],
        cases=lambda: [Typed((), lines) for lines in ANSWERS],
        truth=lambda: (input().strip().lower(), int(input())),
    ),
]
