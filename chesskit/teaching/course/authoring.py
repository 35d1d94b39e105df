"""Turning the notebook that an author saves into the solved lesson and the learner's copy."""

import ast
import re
from copy import deepcopy
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

from chesskit.teaching.course.notebook_file import Cell, Notebook, cells_in, fingerprints

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# These are nbgrader's markers. We accept near misses, or a typo would hand out the solution.
MARKER = re.compile(
    r"(?im)^([ \t]*)(?:[#=]+ *|(?=(?-i:BEGIN|END)))"
    r"(BEGIN|END)[ _]+(SOLUTION|HIDDEN TESTS|MARK SCHEME)\b.*$"
)
SOLUTION = re.compile(r"(?ms)^([ \t]*)### BEGIN SOLUTION\n(?:(?!### BEGIN).)*?### END SOLUTION$")
HIDDEN_TESTS = re.compile(r"(?s)### BEGIN (HIDDEN TESTS|MARK SCHEME)\n.*?### END \1\n?")
# Starter code follows the solution as "#:" comments, which nbgrader leaves in place.
STARTER_MARK = re.compile(r"(?m)^([ \t]*)#:(?: |$)")
NOT_THE_SOLUTION = re.compile(r"(?m)^[ \t]*(### (BEGIN|END) SOLUTION|#:( .*)?$)\n?")
BEFORE_CODE = re.compile(SOLUTION.pattern + r"\n(?=(?:[ \t]*#:[^\n]*\n)*?[ \t]*#: +[^#\s])")
DOTS = r"\1..."  # the "..." lets the cell run, and does no harm if it is left in
BLANK = rf"\1# YOUR CODE HERE\n{DOTS}"
IMPORT = "import chesskit as ck"
WARM_UP = "chesskit-warm-up"  # the tag of an exercise that counts for neither progress nor marks


def exercise_in(cell: Cell) -> str | None:
    """Name the function or class that holds all the cell's solution markers, if there is one."""
    lines = [n for n, line in enumerate(cell.source.split("\n"), 1) if "### BEGIN SOLUTION" in line]
    owners = {
        max((s for s in cell.statements if s.lineno < line), key=lambda s: s.lineno, default=None)
        if cell.source.split("\n")[line - 1][0].isspace()
        else None
        for line in lines
    }
    match list(owners):
        case [ast.FunctionDef(name) | ast.ClassDef(name)]:
            return name
    return None


def solved_copy(written: Notebook) -> Notebook:
    """Add the cell ids, check cells and metadata that an author can't type in JupyterLab."""
    notebook = deepcopy(written)
    notebook.update(metadata=dict(METADATA), nbformat=4, nbformat_minor=5)
    for cell in notebook["cells"]:
        cell["source"] = MARKER.sub(lambda m: f"{m[1]}### {m[2]} {m[3]}".upper(), cell["source"])
    names = {cell.number: exercise_in(cell) for cell in cells_in(notebook, "")}
    checks = {text for name in names.values() if name for text in _checks_of(name)}
    cells: list[dict[str, Any]] = []
    for number, cell in enumerate(notebook["cells"], 1):
        id = str(cell.get("id", ""))
        if name := names.get(number):
            if not any(IMPORT in earlier["source"] for earlier in cells if "outputs" in earlier):
                at = int(bool(cells) and cells[0]["cell_type"] == "markdown")
                cells.insert(at, _code_cell("import", IMPORT))
            cells.append(_graded(cell | {"id": f"exercise-{name}"}))
            if WARM_UP in cell["metadata"].get("tags", ()):
                cells.append(_code_cell(f"check-{name}", f"ck.check({name})"))
            else:
                cells.append(_graded(_code_cell(f"check-{name}", check_source(name))))
        elif not _is_check(cell) and cell["source"].strip() not in checks:
            cell["metadata"].pop("nbgrader", None)
            cells.append(cell | {"id": "" if id.startswith("exercise-") else id})
    ids: set[str] = set()
    for cell in cells:
        while not cell["id"] or cell["id"] in ids:
            cell["id"] = sha256(ascii([cell["id"], cell["source"]]).encode()).hexdigest()[:8]
        ids.add(cell["id"])
    return notebook | {"cells": cells}


def check_source(name: str) -> str:
    """Write nbgrader's test cell. It names the exercise, so no other function can pass for it."""
    call = f'ck.check("{name}", {name})'
    return f"### BEGIN HIDDEN TESTS\nassert {call}\n### END HIDDEN TESTS\n{call}"


def _checks_of(name: str) -> list[str]:
    return [check_source(name), f'ck.check("{name}", {name})', f"ck.check({name})"]


def with_check(source: str, name: str) -> str:
    """Add the ck.check line to the end of an exercise's cell, unless it has one."""
    if re.search(rf"""(?m)^ck\.check\(["']?{name}\b""", source):
        return source
    return f"{source.rstrip()}\n\n\nck.check({name})"


def _code_cell(id: str, source: str) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "metadata": {}, "outputs": []}
    return {"cell_type": "code", "id": id, "source": source, **unrun}


def _is_check(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and str(cell.get("id")).startswith("check-")


def _graded(cell: dict[str, Any]) -> dict[str, Any]:
    is_check = _is_check(cell)
    roles = {"grade": is_check, "locked": is_check, "solution": not is_check, "task": False}
    points = {"points": 1} if is_check else {}
    cell["metadata"]["nbgrader"] = {"grade_id": cell["id"], "schema_version": 3, **roles, **points}
    return cell


def learner_copy(solved: Notebook) -> Notebook:
    """Make the notebook that a learner gets, without solutions, hidden tests or outputs."""
    notebook = deepcopy(solved)
    tests = [c for c in notebook["cells"] if _is_check(c) and "nbgrader" in c["metadata"]]
    lesson = [cell for cell in notebook["cells"] if not _is_check(cell)]
    notebook["cells"] = [*lesson, *map(_place_for, tests)]
    for cell in notebook["cells"]:
        source = HIDDEN_TESTS.sub("", cell["source"])
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
            source = _to_start_from(source)
        if cell["id"].startswith("exercise-"):
            source = with_check(STARTER_MARK.sub(r"\1", source), cell["id"].partition("-")[2])
        cell["source"] = source = SOLUTION.sub("YOUR ANSWER HERE", source)
        if "attachments" in cell:  # drop the pictures that only a solution showed
            pictures = cell["attachments"].items()
            cell["attachments"] = {
                name: picture
                for name, picture in pictures
                if re.search(rf"attachment:{re.escape(name)}(?![\w.-])", unquote(source))
            }
    notebook["metadata"]["chesskit"] = fingerprints(notebook)
    return notebook


def _place_for(test: dict[str, Any]) -> dict[str, Any]:
    """Make an invisible cell that nbgrader swaps for its test. Without one, it gives 0 points."""
    name = test["id"].removeprefix("check-")
    source = f"<!-- If your course uses nbgrader, it puts its test of {name} here. -->"
    place = {"cell_type": "markdown", "id": f"nbgrader-{name}", "source": source}
    return place | {"metadata": test["metadata"]}


def _to_start_from(source: str) -> str:
    """Replace each solution with the starter code in its "#:" comments, or else with a blank."""
    source = BEFORE_CODE.sub("", source)
    return SOLUTION.sub(DOTS if STARTER_MARK.search(source) else BLANK, source)
