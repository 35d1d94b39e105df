"""chesskit course new: a course of one short lesson, to edit."""

from pathlib import Path
from typing import Any

import nbformat

from chesskit.files import replacing, write_files
from chesskit.html import asset
from chesskit.teaching.course.authoring import METADATA
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.wording import InputError, file_label

LESSON = "01_loops"


def new_course(folder: Path) -> None:
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{file_label(folder)} holds other files; name a new or empty folder.")
    parts = asset(__package__, "example/lesson.md").replace("```python", "```").split("```")
    makers: Any = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    cells = [makers[at % 2](text.strip()) for at, text in enumerate(parts) if text.strip()]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    files = {
        Path(FILE): asset(__package__, f"example/{FILE}").encode(),
        Path(f"solutions/{LESSON}.ipynb"): file_bytes(notebook),
        Path(f"checks/{LESSON}.py"): asset(__package__, "example/checks.py").encode(),
    }
    with replacing(folder) as new:
        write_files(new, files)
        (new / "data").mkdir()
