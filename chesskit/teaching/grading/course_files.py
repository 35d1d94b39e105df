"""Telling a student's work from the instructor's own files, which a hand-in may include."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import (
    Cell,
    Unreadable,
    code_cells,
    fingerprint,
    read_notebook,
)
from chesskit.teaching.isolation.members import CODE

# A student who hands in their whole folder includes solutions/ and backups/ too.
COURSE_FOLDER = re.compile(r"(?i)solutions\b.*|backups")
MARKER = "### BEGIN SOLUTION"
MAY_BE_WORK = re.compile(r"(?i).*\.(rar|7z|tar|gz|pdf|docx?|(ipynb|py|java)\.\w+)")


def students_own(files: Sequence[Path], secret: set[str], digests: set[str]) -> list[Path]:
    """Pick the student's notebooks and scripts, and blank the solutions in an instructor's module.

    Such a module stays, since the work may import it. `secret` names the solutions, and `digests`
    identify the files and cells that hold them.
    """
    code = [file for file in files if file.suffix.lower() in (".py", ".ipynb")]
    notebooks = [file for file in code if file.suffix != ".py"]
    solved = [file for file in notebooks if _is_solved(file)]
    if solved == notebooks:  # the student may have written between the markers
        solved = [file for file in solved if _holds_one_of(digests, readable_cells(file))]
    aside = [file for file in notebooks if COURSE_FOLDER.fullmatch(file.parent.name)]
    not_theirs = [*solved, *(file for file in aside if aside != code)]
    own = []
    for file in (file for file in code if file not in not_theirs):
        cells = readable_cells(file) if file.suffix == ".py" else []
        if cells and (_calls_of_exercise(cells[0]) or _holds_one_of(digests, cells)):
            file.write_text(_without(secret, cells[0]), encoding="utf-8")
        else:
            own.append(file)
    return own


def seems_to_define(text: str, name: str) -> bool:
    """Search the raw text, which may be a notebook's JSON, Markdown, or code that doesn't parse."""
    return bool(re.search(rf"\b(def|class) +{re.escape(name)}\b", text))


def _holds_one_of(digests: set[str], cells: list[Cell]) -> bool:
    return any(fingerprint(cell.source) in digests for cell in cells)


def _is_solved(notebook: Path) -> bool:
    return MARKER.encode() in notebook.read_bytes()


def left_out(files: Sequence[Path], own: Sequence[Path], folder: Path, name: str) -> str:
    """Name a file or a cell that may answer this exercise but is not marked, and say why."""
    for file in files:
        label, is_a_notebook = file.relative_to(folder).as_posix(), file.suffix.lower() == ".ipynb"
        if is_a_notebook and file in own:
            try:
                cells = read_notebook(file)["cells"]
            except Unreadable:
                return f"{label} is damaged"
            for number, cell in enumerate(cells, start=1):
                is_a_task = str(cell.get("id")).startswith("task-")
                is_their_text = cell.get("cell_type") != "code" and not is_a_task
                if is_their_text and seems_to_define(cell["source"], name):
                    return f"cell {number} of {label} is text, and not code"
        elif is_a_notebook and _is_solved(file):
            if not own:
                return f"{label} is a solved copy of the lesson"
        elif is_a_notebook and file.parent.name != "backups":
            return f"{label} lies among the solutions"
        elif file.suffix.lower() not in CODE and (
            MAY_BE_WORK.fullmatch(file.name) or seems_to_define(file.read_text("latin-1"), name)
        ):
            return f"{label} is no notebook or script"
    return ""


def changed_data(files: Sequence[Path], course: Course) -> str:
    """Name a data file of the course that the student has changed, if there is one."""
    for name, given in course.own_data.items():
        theirs = [file for file in files if file.parts[-len(name.parts) :] == name.parts]
        if any(file.read_bytes().split() != given.read_bytes().split() for file in theirs):
            return name.as_posix()
    return ""


def readable_cells(file: Path) -> list[Cell]:
    with suppress(Unreadable):
        return code_cells(file)
    return []


def _calls_of_exercise(cell: Cell) -> list[ast.Call]:
    statements = cell.statements if "chesskit" in cell.source else []
    calls = [node for each in statements for node in ast.walk(each) if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == "exercise"]


def _without(secret: set[str], cell: Cell) -> str:
    """Return the module's source with the body of each solution removed."""
    blank = ast.parse("raise NotImplementedError()").body
    for call in _calls_of_exercise(cell):
        given = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "solution")]
        secret = secret | {node.id for node in given if isinstance(node, ast.Name)}
        for node in (node for node in given if isinstance(node, ast.Lambda)):
            node.body = ast.Constant(None)
    for statement in cell.statements:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) if name in secret:
                statement.body = blank if isinstance(statement, ast.FunctionDef) else [ast.Pass()]
            case ast.Assign([ast.Name(name)], ast.Lambda() as function) if name in secret:
                function.body = ast.Constant(None)
    return "\n".join(map(ast.unparse, cell.statements))
