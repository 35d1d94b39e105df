"""Lesson 4b: writing a file, reading one, and asking the user."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import chesskit as ck

from shared.aliases import Function
from shared.files import with_file
from shared.moves import COLORS
from shared.words import worked_out

TIDY_FILES = [
    "King, white, e, 1\nRook, black, a, 8\nRook, black, h, 8\n",
    "Pawn, black, d, 7\nQueen, white, d, 1\nPawn, white, a, 2\nKnight, white, f, 3\n",
    "Bishop, black, c, 8\n",
    "",
]
ANSWERS = [["rook", "3"], ["Rook", "3"], ["  king ", "8"], ["PAWN", " 2 "], ["queen", "10"]]


def _lines_written(function: Function, color: str) -> list[str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "pawns.txt")
        path.write_text("An old line\n", encoding="utf-8")
        function(str(path), color)
        text = path.read_text(encoding="utf-8", errors="replace")
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _count_with(function: Function, text: str, color: str) -> Any:
    return with_file(lambda path: function(path, color), text)


EXERCISES = [
    ck.exercise(
        "write_pawns",
        cases=lambda: [(color,) for color in COLORS],
        hints=[
            "Choose the row first, with an if. Then open path (no quotes around it) for writing.",
            'Inside the with, loop over "abcdefgh" and write one f-string for each letter.',
            "End each line with \\n, or all eight run together.",
        ],
        compare="value",
        setting=lambda color: "The file was there before the call.",
        call=_lines_written,
        show_call=lambda color: f"After write_pawns('pawns.txt', {color!r}), reading its lines",
    ),
    ck.exercise(
        "count_color",
        cases=lambda: [(text, color) for text in TIDY_FILES for color in reversed(COLORS)],
        explain=worked_out(
            lambda text, color: (
                "The count starts once, and grows by 1 for each line whose color fits."
            )
        ),
        hints=[
            "The count starts before the file is opened, and is returned after it is closed.",
            "with, for and if each indent what follows them. Split a line before you look at it.",
        ],
        call=_count_with,
        show_call=lambda text, color: f"count_color('pieces.txt', {color!r})",
        setting=lambda text, color: f"The file holds {text!r}.",
    ),
    ck.exercise(
        "ask_piece",
        cases=[()] * len(ANSWERS),
        typed=ANSWERS,
        explain=worked_out(
            lambda: (
                "Keep what each input gives. "
                "The name then needs strip and lower, and the row needs int."
            )
        ),
        hints=[
            "Call input twice, and keep each answer in a variable.",
            "The name needs strip and lower, and the row needs int. Return the two as a pair.",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "write_king",
        cases=[(color,) for color in reversed(COLORS)],
        hints=[
            'Start with: with open(path, "w") as file:',
            "Below it, indented, give file.write one f-string with {color} in it.",
        ],
        compare="value",
        call=_lines_written,
        setting=lambda color: "The file was there before the call.",
        show_call=lambda color: f"After write_king('pawns.txt', {color!r}), reading its lines",
    ),
    ck.exercise(
        "column_in",
        cases=["King, white, e, 1\n", "Pawn,black,d,7", "Rook, black,  h , 8\n"],
        explain=worked_out(
            lambda line: (
                f"The parts are {line.split(',')}. The column is at index 2, without its spaces."
            )
        ),
        hints=[
            "Split the line at its commas. The third part has the index 2.",
            "Then strip that part.",
        ],
    ),
]
