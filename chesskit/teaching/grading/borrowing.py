"""Catching answers that borrow their results from chesskit's own rules or solutions.

During grading, those parts of chesskit return a placeholder unless the lesson uses them too. So an
answer that passes is the student's own, and one that fails after asking is told why.
"""

import ast
import builtins
import linecache
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.checker.run.source import definitions_of, is_library
from chesskit.teaching.course.course import IS_SOLUTION, Lesson
from chesskit.teaching.course.notebook_file import Cell, names_of
from chesskit.teaching.course.rerun import PACKAGE, Unseen
from chesskit.teaching.grading.course_files import readable_cells
from chesskit.teaching.workspace.saved_work import SavedWork
from chesskit.teaching.workspace.versions import Moment, Standing, State

ANSWERING = {
    "Game",
    "can_move",
    "captures",
    "invent",
    "perft",
    "reachable",
    "read_pieces",
    "solution",
}
INSIDES = ["assignments", "cli", "rules", "teaching"]
ONLY_LOOKS = re.compile(r"\s*(print|display)\(")


class Withheld(Unseen):
    """A placeholder for a result. It can be printed and passed around, but holds nothing."""

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __len__(self) -> int:
        return 0

    def __getitem__(self, _: object) -> "Withheld":
        return self

    def __format__(self, _: str = "") -> str:
        return "<withheld in marking>"

    __repr__ = __format__


WITHHELD = Withheld()


class Inside(Withheld):
    """A placeholder for a subpackage such as ck.rules. It reports each caller to `note`."""

    def __init__(self, note: Function) -> None:
        self._note = note

    def __call__(self, *_: object, **__: object) -> Any:
        self._note(sys._getframe(1))
        return WITHHELD


class Watched:
    """Wraps a public function or class so that it works only for the course's own code."""

    def __init__(self, real: Any, is_withheld: Callable[..., bool]) -> None:
        self._real, self._is_withheld = real, is_withheld

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        about = arguments[:1] if self._real.__name__ == "solution" else ()
        is_withheld = self._is_withheld(sys._getframe(1), *about)
        return WITHHELD if is_withheld else self._real(*arguments, **options)

    def __mro_entries__(self, _: object) -> tuple[type]:
        """Python calls this for `class Mine(ck.Game)`."""
        return (Withheld if self._is_withheld(sys._getframe(1)) else self._real,)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self._real)


class Withholding(SavedWork):
    """Saved work that gets no results from chesskit. It records who asked for one."""

    def __init__(self, lesson: Lesson | None, allowed: Sequence[str], *work: Any) -> None:
        super().__init__(*work)
        self._lesson, self._allowed = lesson, allowed
        self._lent.append(WITHHELD)  # so that it never counts as the student's answer
        self._latest: tuple[Cell, ast.stmt] | None = None
        self._trying = ""
        # This maps an exercise or a variable to the line where it asked for a withheld result.
        self._asked_at: dict[str, str] = {}

    def borrowed(self, found: dict[str, Standing]) -> dict[str, str]:
        """After `judge`, map each failing exercise that tried to borrow to the line that did."""
        failing = [name for name in found if found[name].state != State.PASSES]
        return {name: self._asked_at[name] for name in failing if name in self._asked_at}

    @contextmanager
    def _unseen(self) -> Iterator[Path]:
        real_import = builtins.__import__

        def mine(name: str) -> Any:
            theirs, ours = self.course.lesson_of(name), self._lesson
            is_later = theirs and ours and theirs.number >= ours.number
            is_withheld = is_later and self._is_withheld(sys._getframe(1), name)
            return WITHHELD if is_withheld else real_mine(name)

        def importing(name: str, *rest: Any, **options: Any) -> Any:
            caller = sys._getframe(1)
            is_inside = name.startswith("chesskit.") and not is_library(caller.f_code.co_filename)
            if is_inside and self._is_withheld(caller):
                return WITHHELD
            return real_import(name, *rest, **options)

        names = ANSWERING - {*self._allowed}
        public = {name: Watched(getattr(PACKAGE, name), self._is_withheld) for name in names}
        stand_ins = {"mine": mine, **public, **dict.fromkeys(INSIDES, Inside(self._is_withheld))}
        with super()._unseen() as folder, rebound(vars(builtins), {"__import__": importing}):
            real_mine = PACKAGE.mine
            with rebound(vars(PACKAGE), stand_ins):
                yield folder

    def _is_withheld(self, caller: FrameType, about: object = None) -> bool:
        """Return True if the caller is student code, and record its line if it uses the result."""
        file, line = caller.f_code.co_filename, caller.f_lineno
        is_ours = caller.f_globals.get("__name__", "").startswith("chesskit.")
        if IS_SOLUTION in caller.f_globals or (is_library(file) and not is_ours):
            return False
        assert self._latest
        cell, statement = self._latest
        if is_ours:  # the answer is one of chesskit's functions itself
            file, line = cell.file, statement.lineno
        if not self._trying and self.course.hands_out(cell.source):
            return False  # a lesson's examples use chesskit freely
        code = linecache.getline(file, line)
        where = re.sub(r"^<(.*) #\w+>$", r"\1", Path(file).name)
        if not ONLY_LOOKS.match(code) and not (about and code.strip().startswith("ck.solution(")):
            names = [self._trying] if self._trying else names_of(statement)[0]
            self._asked_at |= dict.fromkeys([*names, str(about)], _place(where, line, code))
        return True

    def _prepare(self, cell: Cell, statement: ast.stmt) -> ast.stmt | None:
        self._latest, self._trying = (cell, statement), ""
        return super()._prepare(cell, _DropAskingAsserts().visit(statement))

    def _try(self, name: str, function: Any, moment: Moment) -> tuple[Status, int]:
        self._trying = name
        outcome = super()._try(name, function, moment)
        for code in definitions_of(function) if self._asked_at else ():
            for variable in filter(self._asked_at.get, code.uses()):
                self._asked_at.setdefault(name, self._asked_at[variable])
        return outcome


class _DropAskingAsserts(ast.NodeTransformer):
    """Removes asserts that compare with chesskit, which would fail on a withheld result."""

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        words = {getattr(part, "attr", getattr(part, "id", "")) for part in ast.walk(node)}
        return node if ANSWERING.isdisjoint(words) else ast.copy_location(ast.Pass(), node)


def _place(where: str, number: int, line: str) -> str:
    return f"{where}, line {number}: {line.strip()[:120]}"


def in_programs(files: Sequence[Path], allowed: Sequence[str]) -> dict[Path, str]:
    """For each Python file that imports chesskit, the first line that takes an answer from it."""
    places, words = dict[Path, str](), {*ANSWERING, *INSIDES, "mine", "*"} - {*allowed}
    for file in (file for file in files if file.suffix == ".py"):
        for cell in readable_cells(file):
            lines = [at for at, name in _taken_from_chesskit(cell) if name in words]
            if line := min(lines, default=0):
                places[file] = _place(str(cell), line, cell.line(line))
    return places


def _taken_from_chesskit(cell: Cell) -> Iterator[tuple[int, str]]:
    nodes = [node for statement in cell.statements for node in ast.walk(statement)]
    aliases = {"chesskit"}
    for node in nodes:
        match node:
            case ast.alias("chesskit", str(alias)):
                aliases.add(alias)
            case ast.ImportFrom(str(module), names) if module.startswith("chesskit"):
                yield from ((node.lineno, [*module.split(".")[1:], a.name][0]) for a in names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in aliases:
            yield node.lineno, node.attr
