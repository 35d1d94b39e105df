"""Where the course's notebooks are, and the solutions written in them."""

import json
import re
from functools import cache
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"
PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def course_files(solutions: bool) -> dict[Path, Path]:
    """Each file of the course, by its name within the course."""
    folders = [NOTEBOOKS, NOTEBOOKS / "solutions"] if solutions else [NOTEBOOKS]
    paths = [
        path
        for folder in folders
        for pattern in ("[0-9][0-9]*_*.ipynb", "data/*.*")
        for path in sorted(folder.glob(pattern))
    ]
    return {path.relative_to(NOTEBOOKS): path for path in paths}


@cache
def solution_source(exercise: str) -> str | None:
    """The code of the exercise's cell in the solutions, without nbgrader's markers."""
    for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["id"] == f"exercise-{exercise}":
                return re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", "".join(cell["source"])).strip()
    return None
