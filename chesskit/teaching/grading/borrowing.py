"""Whether an answer takes more from chesskit's rules and solutions than its lesson offers.

The work is run with each such use noted. If there was one, it is run again with chesskit holding
all that back, and an answer that then fails was borrowed.
"""

import ast
import builtins
import linecache
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, Protocol

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.checker.run.source import is_library
from chesskit.teaching.course.course import IS_SOLUTION, Course, Lesson
from chesskit.teaching.course.notebook_file import Cell, Unreadable, code_cells
from chesskit.teaching.course.rerun import PACKAGE, Ran, run_in_order
from chesskit.teaching.course.saved_work import SavedWork
from chesskit.teaching.course.versions import Standing, State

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
INSIDE = re.compile(rf"^[^#]*(\b(ck|chesskit)\.|chesskit import )({'|'.join(INSIDES)})\b")


class Marker(Protocol):
    """What marking does in place of a learner's own kernel."""

    def may(self, step: str, about: str) -> bool: ...
    def try_answer(self, exercise: Exercise, function: Any) -> tuple[Status, int] | None: ...
    def lend(self, name: str) -> Any: ...


class Use(NamedTuple):
    place: str  # with its line of code
    is_written: bool  # by the student, and not by the lesson
    about: str = ""  # the "rook" of ck.mine("rook")


class WatchedWork(SavedWork):
    """Saved work on one lesson's exercises, or on exercises of no lesson."""

    def __init__(
        self,
        course: Course,
        folder: Path,
        files: Sequence[Path],
        own: Mapping[str, Exercise],
        lesson: Lesson | None,
        allowed: Sequence[str],
        marker: Marker,
        withholds: bool = False,
    ) -> None:
        super().__init__(course, folder, files, own)
        self._lesson, self._allowed = lesson, allowed
        self._marker, self._withholds = marker, withholds
        self._uses: list[Use] = []
        self._uses_before: dict[str, int] = {}  # for each exercise, as of its latest try
        self._latest: tuple[Cell, int] | None = None
        self._trying = ""

    def borrowed(self, found: dict[str, Standing]) -> dict[str, str]:
        """After `judge`: for each exercise that leans on chesskit, the line where it does."""
        fetched = {use.about: use.place for use in self._uses if use.is_written}
        places = {
            name: fetched[name]
            for name, standing in found.items()
            if name in fetched and standing.state in (State.MISSING, State.BLANK)
        }
        inside = self._uses_of_the_insides()
        uses = {name: inside + self._uses[:count] for name, count in self._uses_before.items()}
        suspects = [name for name in found if found[name].state == State.PASSES and uses[name]]
        if not suspects:
            return places
        settings = self.course, self.folder, self.files, self.own, self._lesson, self._allowed
        with ExitStack() as exits:
            exits.enter_context(rebound(vars(PACKAGE), dict.fromkeys(INSIDES)))
            importing = partial(_import_no_insides, builtins.__import__)
            exits.enter_context(rebound(vars(builtins), {"__import__": importing}))
            files = [self.folder / found[name].file for name in suspects]
            again = WatchedWork(*settings, self._marker, withholds=True).judge(
                suspects, [*dict.fromkeys(files + self.files)]
            )
        for name in (name for name in again if again[name].state != State.PASSES):
            places[name] = max(reversed(uses[name]), key=lambda use: use.is_written).place
        return places

    def _uses_of_the_insides(self) -> list[Use]:
        cells = [c for f in self.files if isinstance(read := self.cells_of(f), list) for c in read]
        return [
            Use(_place(str(cell), number, line), True)
            for cell in cells
            for number, line in enumerate(cell.source.split("\n"), start=1)
            if INSIDE.match(line)
        ]

    def stand_ins(self) -> dict[str, Function]:
        usual = super().stand_ins()
        names = ANSWERING - {*self._allowed}

        def watched(real: Function, *arguments: Any, **options: Any) -> Any:
            return None if self._is_withheld(sys._getframe(1)) else real(*arguments, **options)

        def mine(name: str) -> Any:
            home = self.course.lesson_of(name)
            is_later = home and self._lesson and home.number >= self._lesson.number
            is_withheld = is_later and self._is_withheld(sys._getframe(1), name)
            return None if is_withheld else usual["mine"](name)

        return usual | {"mine": mine} | {n: partial(watched, getattr(PACKAGE, n)) for n in names}

    def _is_withheld(self, caller: FrameType, about: str = "") -> bool:
        """Note a use, unless it is by the course's own solutions or checks."""
        file, line = caller.f_code.co_filename, caller.f_lineno
        is_ours = caller.f_globals.get("__name__", "").startswith("chesskit.")
        if IS_SOLUTION in caller.f_globals or (is_library(file) and not is_ours):
            return False
        if is_ours and self._latest:  # the answer is one of chesskit's functions itself
            file, line = self._latest[0].file, self._latest[1]
        is_written = not self.course.hands_out("".join(linecache.getlines(file)))
        where = re.sub(r"^<(.*) #\w+>$", r"\1", Path(file).name)
        use = Use(_place(where, line, linecache.getline(file, line)), is_written, about)
        # A lesson's examples use chesskit freely, but not on behalf of an answer.
        if (is_written or self._trying) and self._uses[-1:] != [use]:
            self._uses.append(use)
            self._uses_before |= {self._trying: len(self._uses)}
        return self._withholds

    def run(self, cells: list[Cell], namespace: dict[str, Any]) -> Iterator[Ran]:
        def may_run(cell: Cell, statement: ast.stmt) -> bool:
            self._latest, self._trying = (cell, statement.lineno), ""
            return self._marker.may(f"{cell}, line {statement.lineno}", "")

        # An answer may compare itself with chesskit in an assert, which then must not fail it.
        return run_in_order(cells, namespace, may_run, without_asserts=self._withholds)

    def may_try(self, step: str, name: str) -> bool:
        self._trying, self._uses_before[name] = name, len(self._uses)
        return self._marker.may(step, name)

    def try_answer(self, exercise: Exercise, function: Any) -> tuple[Status, int]:
        return self._marker.try_answer(exercise, function) or super().try_answer(exercise, function)

    def lend(self, name: str) -> Any:
        return self._marker.lend(name)


def _import_no_insides(real: Function, name: str, *rest: Any, **options: Any) -> Any:
    if name.startswith("chesskit.") and not is_library(sys._getframe(1).f_code.co_filename):
        raise ImportError(name)
    return real(name, *rest, **options)


def _place(where: str, number: int, line: str) -> str:
    return f"{where}, line {number}: {line.strip()[:120]}"


def in_programs(files: Sequence[Path], allowed: Sequence[str]) -> dict[Path, str]:
    """For each Python file that imports chesskit, the first line that takes an answer from it."""
    places, words = dict[Path, str](), {*ANSWERING, *INSIDES, "mine", "*"} - {*allowed}
    for file in (file for file in files if file.suffix == ".py"):
        with suppress(Unreadable):
            [cell] = code_cells(file)
            if line := min(
                (at for at, name in _taken_from_chesskit(cell) if name in words), default=0
            ):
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
