"""ck.mine(): a function from an earlier lesson, as the learner saved it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.course.answers import Answer, Broken, Missing, find_answers
from chesskit.course.lessons import homes, lesson_of, lessons
from chesskit.course.memory import contents, kept_in, recall
from chesskit.course.statements import Statement
from chesskit.exercises.notebooks import NOTEBOOKS
from chesskit.rules.errors import InputError, did_you_mean, quote
from chesskit.running.runner import Runner

SOLUTIONS = NOTEBOOKS / "solutions"
# The answers being run just now. One that asks for itself gets the course's.
_running: ContextVar[tuple[str, ...]] = ContextVar("running", default=())


class Attempt(NamedTuple):
    """With neither an answer nor a problem, it has not been started."""

    answer: Answer | None = None
    problem: str = ""


def mine(name: str) -> Any:
    """Your own function from an earlier lesson: `rook = ck.mine("rook")`."""
    if not isinstance(name, str):
        raise InputError('Give the name in quotes: rook = ck.mine("rook").')
    with kept_in(Path.cwd()):
        value, notice = _borrow(name, Path.cwd())
    if notice:
        print(notice)
    return value


def _borrow(name: str, folder: Path) -> tuple[Any, str]:
    """The learner's if it passes, or else the course's and a sentence that says why."""
    own = Attempt() if name in _running.get() or folder == SOLUTIONS else attempt(name, folder)
    if own.answer:
        return load(own.answer), ""
    lesson = lesson_of(name)
    where = lesson.file if lesson else "this folder"
    why = own.problem or f"You have not saved one in {where}."
    try:
        lent = find_answers(name, homes(name, SOLUTIONS))[0]
    except Missing:
        if lesson or own.problem:
            raise InputError(f"The course has no {name} to lend here. {why}") from None
        known = [each for lesson in lessons() for each in lesson.exercises]
        cure = did_you_mean(name, known) or "check the name, and save with Ctrl+S."
        raise InputError(f"No notebook in this folder defines {quote(name)}; {cure}") from None
    notice = "" if folder == SOLUTIONS else f"Using the course's {name}. {why}"
    return load(lent), notice


def attempt(name: str, folder: Path) -> Attempt:
    """The first of the learner's saved versions that passes, or what is wrong with the latest."""
    try:
        answers = [each for each in find_answers(name, homes(name, folder)) if not each.is_blank]
        problems = []
        for answer in answers:
            problems.append(recall(_code_behind(answer), partial(_problem_with, answer)))
            if not problems[-1]:
                return Attempt(answer)
    except Missing:
        return Attempt()
    except InputError as error:
        return Attempt(problem=str(error))
    return Attempt(problem=problems[0] if problems else "")


def _problem_with(answer: Answer) -> str:
    # Slow to load, and verdicts that are already known need neither.
    from chesskit.checking.judge import judge
    from chesskit.exercises.catalogue import find

    try:
        value = load(answer)
    except Broken as error:
        return str(error)
    with _busy_with(answer):
        if not lesson_of(answer.name) or judge(find(answer.name), value):
            return ""
    return (
        f"Yours in {answer.definition.cell.path.name} fails its check. If you have mended it, "
        "save that lesson (Ctrl+S) and run this again."
    )


def _code_behind(answer: Answer, seen: tuple[str, ...] = ()) -> list[object]:
    """All that its verdict depends on, also through ck.mine and the learner's own modules."""
    path, source = answer.definition.cell.path, answer.source
    code: list[object] = [answer.name, path.name, source]
    code += [module for module in contents(path.parent, "*.py") if module[0] in source]
    for name in (each.borrows for each in answer.statements):
        if name and name not in seen:
            with suppress(InputError):
                borrowed = find_answers(name, homes(name, path.parent))
                code += [_code_behind(each, (*seen, name)) for each in borrowed]
    return code


@contextmanager
def _busy_with(answer: Answer) -> Iterator[None]:
    outer = _running.set((*_running.get(), answer.name))
    try:
        yield
    finally:
        _running.reset(outer)


def load(answer: Answer) -> Any:
    """Run its statements in silence. Raises Broken if that doesn't define the name."""
    namespace: dict[str, Any] = {"__name__": "notebook"}
    waiting = list(answer.statements)
    for statement in waiting:
        with _busy_with(answer):
            error = _run(statement, namespace)
        if isinstance(error, NameError) and waiting.count(statement) == 1:
            waiting.append(statement)  # its cells may have been run in another order
        elif error and statement is answer.definition:
            raise Broken(statement.cell, statement.node.lineno, error)
    if answer.name not in namespace:
        error = NameError(f"{answer.name} is not defined when this is run")
        raise Broken(answer.definition.cell, answer.definition.node.lineno, error)
    return namespace[answer.name]


def _run(statement: Statement, namespace: dict[str, Any]) -> BaseException | None:
    folder = statement.cell.path.parent
    if statement.borrows:
        with suppress(InputError):  # using the name will say that it is missing
            value, _ = _borrow(statement.borrows, folder)
            namespace |= dict.fromkeys(statement.binds, value)
        return None
    # The learner's own modules come last, so that they hide no other.
    imports, sys.path = sys.path, [*sys.path, str(folder.absolute())]
    try:
        with Runner() as runner:
            return runner.call(exec, (statement.code, namespace))[1]
    finally:
        sys.path = imports
