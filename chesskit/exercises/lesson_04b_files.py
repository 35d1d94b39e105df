"""Lesson 4b: writing a file, reading one, and asking the user."""

from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from chesskit.checking.exercise import Exercise, Typed
from chesskit.exercises.shared.files import pieces_in, with_file
from chesskit.rules.colors import COLORS, WHITE
from chesskit.running.runner import Function
from chesskit.running.scratch import scratch_folder

TIDY_FILES = [
    "King, white, e, 1\nRook, black, a, 8\nRook, black, h, 8\n",
    "Pawn, black, d, 7\nQueen, white, d, 1\nPawn, white, a, 2\nKnight, white, f, 3\n",
    "Bishop, black, c, 8\n",
    "",
]
ANSWERS = [["rook", "3"], ["Rook", "3"], ["  king ", "8"], ["PAWN", " 2 "], ["queen", "10"]]


def _print_the_file(function: Function, color: str) -> None:
    """Printed lines are compared one by one, which is how a file is best compared too."""
    with scratch_folder() as folder:
        path = Path(folder, "pawns.txt")
        path.touch()
        with redirect_stdout(StringIO()):
            function(str(path), color)
        print(path.read_text(encoding="utf-8", errors="replace"))


def _print_pawns(color: str) -> None:
    for letter in "abcdefgh":
        print(f"Pawn, {color}, {letter}, {2 if color == WHITE else 7}")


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
        truth=_print_pawns,
        compares=("printed",),
        invoke=_print_the_file,
        call_text=lambda color: f"Printing pawns.txt after write_pawns('pawns.txt', {color!r})",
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
