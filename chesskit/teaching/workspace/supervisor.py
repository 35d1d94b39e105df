"""The hooks that let grading run saved work differently from the way a learner's kernel does."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status, judge
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import Cell


class Supervisor:
    """The default hooks. They ask `may` before each step, so a child can skip one that hung."""

    nobodys_answer: object = object()  # a placeholder that never counts as the learner's answer

    def __init__(self, may: Callable[[str, str], bool] = lambda step, exercise: True) -> None:
        self._may = may

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Wrap the running of the files. Grading overrides this to hide parts of chesskit."""
        yield

    def edit(self, statement: ast.stmt) -> ast.stmt:
        return statement

    def may_run(self, cell: Cell, statement: ast.stmt) -> bool:
        return self._may(f"{cell}, line {statement.lineno}", "")

    def may_try(self, name: str, cell: Cell, statement: ast.stmt) -> bool:
        return self._may(f"{name} in {cell}, line {statement.lineno}", name)

    def try_answer(self, exercise: Exercise, function: Any) -> tuple[Status, int]:
        """Return an answer's status, and how many cases it passed before its first failure."""
        verdict = judge(exercise, function, to_first_failure=True)
        return verdict.status, verdict.total - verdict.failed

    def lend(self, course: Course, name: str) -> Any:
        return course.lend(name)
