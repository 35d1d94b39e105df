"""The instructor's own files in a hand-in, which are never the student's work."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.course.notebook_file import Cell, Unreadable, code_cells

# A whole lessons folder holds the solutions, and old copies, beside the student's work.
COURSE_FOLDERS = {"solutions", "backups"}


def students_own(files: Sequence[Path], exercises: Sequence[Exercise]) -> list[Path]:
    """Their notebooks and scripts. A module of exercises stays to be imported, but is emptied."""
    codes = [each.truth.__code__ for each in exercises if isinstance(each.truth, FunctionType)]
    secret = {each.name for each in exercises} | {code.co_name for code in codes}
    homes = {Path(code.co_filename) for code in codes}
    texts = {cell.source.strip() for home in homes for cell in _cells(home)}
    code = [file for file in files if file.suffix.lower() in (".py", ".ipynb")]
    copies = [file for file in code if file.suffix != ".py" and file.parent.name in COURSE_FOLDERS]
    own = []
    for file in code:
        cells = _cells(file) if file.suffix == ".py" or file in copies else []
        if file in copies:
            is_solved = any("### BEGIN SOLUTION" in cell.source for cell in cells)
            own += [file] if copies == code and not is_solved else []
        elif any(_calls_of_exercise(cell) or cell.source.strip() in texts for cell in cells):
            file.write_text(_without(secret, cells[0]), encoding="utf-8")
        else:
            own.append(file)
    return own


def _cells(file: Path) -> list[Cell]:
    with suppress(Unreadable):
        return code_cells(file)
    return []


def _calls_of_exercise(cell: Cell) -> list[ast.Call]:
    nodes = (node for statement in cell.statements for node in ast.walk(statement))
    calls = [node for node in nodes if isinstance(node, ast.Call) and "chesskit" in cell.source]
    return [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == "exercise"]


def _without(secret: set[str], cell: Cell) -> str:
    """The module with its solutions blank."""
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
