"""What a course's subject adds to the checker and its pages. They know no chess themselves."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

# The module is imported on first use, because it imports the checker itself.
SUBJECT_MODULE = "chesskit.teaching.chess_feedback.subject"
# For the stepper's board. Each entry is a square's name, a tile for it, and a word to write on it.
Sketch = list[tuple[str, str, str]]


class Subject(NamedTuple):
    # How some of its values are compared with a right answer, and how a report shows them.
    compared_as: Mapping[type, Callable[[Any], Any]]
    shown_as: Mapping[type, Callable[[Any], str]]
    # The class of an exercise that has a move= hook.
    move_exercise: Callable[..., Any]
    # For the pictures that exercises give: an image's address at some size, a legend, and text.
    image: Callable[[Any, int], str]
    legend: Callable[[Any], str]
    as_text: Callable[[Any], str]
    # For the stepper: what some variables put on its board, and the HTML of a board that can draw
    # these tiles.
    sketch: Callable[[dict[str, Any]], Sketch]
    board: Callable[[set[str]], str]
    # For ck.progress: the HTML of a picture of how many exercises are solved, and of how many.
    progress_picture: Callable[[int, int], str]
    # For the website, which can't draw: ready-made files, by their paths inside the package.
    drawn_ahead: Callable[[], dict[str, bytes]]


@cache
def subject() -> Subject:
    found: Subject = import_module(SUBJECT_MODULE).CHESS
    return found
