"""Where the course's notebooks are, and the solutions written in them."""

import ast
import json
import re
from functools import cache
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"
PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
# nbgrader's markers, and the code that a learner starts from.
NOT_THE_SOLUTION = re.compile(r"^ *(### (BEGIN|END) SOLUTION|#: .*)\n?", re.MULTILINE)
FETCH = re.compile(r'^(\w+) = ck\.mine\("\w+"\)', re.MULTILINE)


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
    """The code of the exercise's cell in the solutions, below the lines that fetch its helpers."""
    for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        sources = {cell["id"]: "".join(cell["source"]) for cell in cells}
        if cell := sources.get(f"exercise-{exercise}"):
            code = NOT_THE_SOLUTION.sub("", cell).strip()
            names = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
            fetches = FETCH.finditer("\n".join(sources.values()))
            needed = "\n".join(fetch[0] for fetch in fetches if fetch[1] in names)
            return f"{needed}\n\n\n{code}".lstrip()
    return None
