"""Explaining a NameError in a lesson: the cell that defines the name has failed or not run."""

import os
import re
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.run import live_cells
from chesskit.teaching.checker.run.live_cells import defines
from chesskit.teaching.course.authoring import IMPORT
from chesskit.teaching.course.notebook_file import Notebook, Unreadable, read_notebook
from chesskit.wording import shorten

Cells = list[dict[str, Any]]


def why_undefined(error: NameError, lessons: Sequence[Notebook]) -> str:
    """Say which cell the learner must run to define the name, or return "" if we can't tell."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    name = error.name if type(error) is NameError and live_cells.is_live(frame.f_globals) else None
    running, *earlier = live_cells.newest_first() or [""]
    # Inside a function, an unknown x is more likely a typo than a variable from another cell.
    variables_too = frame.f_code.co_name == "<module>"
    if not name or defines(running, name, variables_too):
        return ""
    if renamed := live_cells.renamed(name):
        return renamed
    for source in earlier:
        if defines(source, name, variables_too):
            return (
                f"Python does not know {name}, because the cell that defines it stopped with an "
                f"error. Fix that cell first, and run it. It begins: {_first_line(source)}"
            )
    cells = _open_lesson(lessons, [running, *earlier])
    for number, cell in enumerate(cells[: _place_of(running, cells)]):
        if cell.get("cell_type") == "code" and defines(cell["source"], name, variables_too):
            return (
                f"Python does not know {name} yet, because the cell that defines it has not run "
                "since Python started. Choose Run > Run All Cells, or run that cell. "
                f"It is {_where(cells[:number])}, and begins: {_first_line(cell['source'])}"
            )
    return ""


def _where(above: Cells) -> str:
    texts = "\n".join(cell["source"] for cell in above if cell.get("cell_type") == "markdown")
    headings = re.findall(r"(?m)^#+ +(.+)", texts)
    return f'under "{headings[-1]}"' if headings[1:] else "near the top of this notebook"


def _first_line(source: str) -> str:
    return shorten(source.strip().splitlines()[0], 60)


def _open_lesson(lessons: Sequence[Notebook], ran: list[str]) -> Cells:
    """Find the open notebook's cells. If Jupyter doesn't name it, guess from the cells that ran."""
    with suppress(Unreadable):
        return list(read_notebook(Path(os.environ.get("JPY_SESSION_NAME", "")))["cells"])
    for source in ran:
        fitting = [each for each in lessons if _place_of(source, each["cells"])]
        if len(fitting) == 1:
            return list(fitting[0]["cells"])
    return [{"cell_type": "code", "source": IMPORT}]


def _place_of(source: str, cells: Cells) -> int | None:
    """Find a cell's index by its text or, if it was edited, by its first function or class."""
    first = re.search(r"(?m)^(?:def|class) +\w+\b", source)
    for number, cell in enumerate(cells):
        text = cell["source"].strip()
        if text == source.strip() or (first and re.search(rf"(?m)^{first[0]}\b", text)):
            return number
    return None
