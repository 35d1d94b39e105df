"""ck.mine(): a function from an earlier lesson, as the learner saved it."""

import contextlib
import io
from pathlib import Path
from typing import Any

from chesskit.course.answers import Answer, Broken, Missing, find_answers
from chesskit.course.lessons import lesson_of
from chesskit.exercises.checker import check
from chesskit.exercises.course import NOTEBOOKS
from chesskit.rules.errors import InputError


def mine(name: str) -> Any:
    """Your own function from an earlier lesson: `rook = ck.mine("rook")`."""
    if not isinstance(name, str):
        raise InputError('Give the name in quotes: rook = ck.mine("rook").')
    value, why = borrow(name, Path.cwd())
    if why:
        print(f"Using the course's {name} for now. {why}")
    return value


def borrow(name: str, folder: Path) -> tuple[Any, str]:
    lesson = lesson_of(name)
    paths = lesson.copies_in(folder) if lesson else sorted(folder.glob("*.ipynb"))
    why = "Yours is not written yet, or not saved."
    try:
        for answer in find_answers(name, paths):
            if not answer.is_blank:
                value = load(answer)
                if not lesson or check(name, value):
                    return value, ""
                why = f"Yours, in {answer.definition.cell}, doesn't pass its check yet."
    except Missing:
        pass
    except InputError as error:
        why = str(error)
    solutions = NOTEBOOKS / "solutions"
    paths = lesson.copies_in(solutions) if lesson else sorted(solutions.glob("*.ipynb"))
    return load(find_answers(name, paths)[0]), why


def load(answer: Answer) -> Any:
    namespace: dict[str, Any] = {"__name__": "notebook"}
    for statement in answer.statements:
        if statement.borrows:
            value, _ = borrow(statement.borrows, statement.cell.path.parent)
            namespace |= dict.fromkeys(statement.binds, value)
            continue
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(statement.code, namespace)
        except Exception as error:
            if statement is answer.definition:
                raise Broken(statement.cell, statement.node.lineno, error) from None
    return namespace[answer.name]
