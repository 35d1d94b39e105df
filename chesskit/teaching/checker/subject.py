"""What the checker can be taught about the subject of a course. By itself it knows none."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

# For the stepper's board. Each entry is a square's name, a tile for it, and a word to write on it.
Sketch = list[tuple[str, str, str]]


@dataclass
class Subject:
    compared_as: dict[type, Callable[[Any], Any]] = field(default_factory=dict)
    shown_as: dict[type, Callable[[Any], str]] = field(default_factory=dict)
    # For the pictures that exercises give: an image's address at some size, and its legend.
    image: Callable[[Any, int], str] = lambda drawing, size: ""
    legend: Callable[[Any], str] = lambda drawing: ""
    # For the stepper: what some variables hold, and the images and colors to draw that with.
    sketch: Callable[[dict[str, Any]], Sketch] = lambda variables: []
    tile: Callable[[str], str] = lambda name: ""
    board_style: str = ""


SUBJECT = Subject()
