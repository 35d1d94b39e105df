"""The hooks through which chess plugs into the checker, which knows no chess itself."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

# The module is imported on first use, because it imports the checker itself.
SUBJECT_MODULE = "chesskit.teaching.chess_feedback.subject"
# For the stepper's board. Each entry is a square's name, a tile for it, and a word to write on it.
Sketch = list[tuple[str, str, str]]


class Subject(NamedTuple):
    # These say how to compare the subject's own types with a right answer, and how to show them.
    compared_as: Mapping[type, Callable[[Any], Any]]
    shown_as: Mapping[type, Callable[[Any], str]]
    # The class of an exercise that has a move= hook.
    move_exercise: Callable[..., Any]
    # These turn an exercise's picture into an image URL of a given size, a legend, and plain text.
    image: Callable[[Any, int], str]
    legend: Callable[[Any], str]
    as_text: Callable[[Any], str]
    # For the stepper, `sketch` says what the variables put on its board, and `board` gives the HTML
    # of a board that can draw the given tiles.
    sketch: Callable[[dict[str, Any]], Sketch]
    board: Callable[[set[str]], str]
    # For ck.progress, this takes the solved and total counts and gives a picture as HTML.
    progress_picture: Callable[[int, int], str]
    # The site has no matplotlib, so this gives pre-drawn files by their paths in the package.
    drawn_ahead: Callable[[], dict[str, bytes]]


@cache
def subject() -> Subject:
    found: Subject = import_module(SUBJECT_MODULE).CHESS
    return found
