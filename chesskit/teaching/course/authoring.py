"""From a lesson as its author saves it to the solved notebook, and to the learner's copy."""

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
# nbgrader's markers. One that is nearly right must work too, or it would hand the solution out.
MARKER = re.compile(
    r"(?im)^([ \t]*)(?:[#=]+ *|(?=(?-i:BEGIN|END)))"
    r"(BEGIN|END)[ _]+(SOLUTION|HIDDEN TESTS|MARK SCHEME)\b.*$"
)
SOLUTION = re.compile(r"(?ms)^([ \t]*)### BEGIN SOLUTION\n(?:(?!### BEGIN).)*?### END SOLUTION$")
HIDDEN_TESTS = re.compile(r"(?s)### BEGIN (HIDDEN TESTS|MARK SCHEME)\n.*?### END \1\n?")
# Code to fix or to put in order follows the solution, as comments that nbgrader leaves in place.
STARTER_MARK = re.compile(r"(?m)^([ \t]*)#:(?: |$)")
NOT_THE_SOLUTION = re.compile(r"(?m)^[ \t]*(### (BEGIN|END) SOLUTION|#:( .*)?$)\n?")
BLANK = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"
# Until this line is deleted, the exercise counts as not attempted.
NOT_BEGUN = r"\1raise NotImplementedError()  # Delete this line when you begin."
IMPORT = "import chesskit as ck"


def exercise_in(cell: Cell) -> str | None:
    """The name of the one function or class that holds the cell's markers, if one does."""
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
    """With the ids, the checks and the metadata that nobody can type in JupyterLab."""
    notebook: Notebook = deepcopy(written) | {
        "metadata": dict(METADATA),
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    for cell in notebook["cells"]:
        cell["source"] = MARKER.sub(lambda m: f"{m[1]}### {m[2]} {m[3]}".upper(), cell["source"])
    names = {cell.number: exercise_in(cell) for cell in cells_in(notebook, "")}
    checks = {text for name in names.values() if name for text in (check_source(name), _call(name))}
    cells: list[dict[str, Any]] = []
    for number, cell in enumerate(notebook["cells"], 1):
        id = str(cell.get("id", ""))
        if name := names.get(number):
            if not any(IMPORT in earlier["source"] for earlier in cells if "outputs" in earlier):
                at = int(bool(cells) and cells[0]["cell_type"] == "markdown")
                cells.insert(at, _code_cell("import", IMPORT))
            cells.append(_graded(cell | {"id": f"exercise-{name}"}))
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


def _call(name: str) -> str:
    return f'ck.check("{name}", {name})'


def check_source(name: str) -> str:
    return f"### BEGIN HIDDEN TESTS\nassert {_call(name)}\n### END HIDDEN TESTS\n{_call(name)}"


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
    """It has no outputs: it looks as unrun as it is, and gives no answer away."""
    notebook = deepcopy(solved)
    for cell in notebook["cells"]:
        source = HIDDEN_TESTS.sub("", cell["source"])
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
            source = SOLUTION.sub(NOT_BEGUN if STARTER_MARK.search(source) else BLANK, source)
        if cell["id"].startswith("exercise-"):
            source = STARTER_MARK.sub(r"\1", source)
        cell["source"] = source = SOLUTION.sub("YOUR ANSWER HERE", source)
        if "attachments" in cell:  # a picture that was pasted inside a solution goes with it
            pictures = cell["attachments"].items()
            cell["attachments"] = {
                name: picture
                for name, picture in pictures
                if re.search(rf"attachment:{re.escape(name)}(?![\w.-])", unquote(source))
            }
    notebook["metadata"]["chesskit"] = fingerprints(notebook)
    return notebook
