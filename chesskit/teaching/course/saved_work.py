"""The one judge of saved work, for ck.progress, ck.mine, chesskit check and chesskit grade.

An answer that passes under Run All passes here: the file is run in order, and a function is tried
whenever it, or anything that it uses, has changed. All that happens in a copy of the folder.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status, judge
from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import (
    Cell,
    Unreadable,
    code_cells,
    names_of,
    read_notebook,
)
from chesskit.teaching.course.own_modules import importing_from
from chesskit.teaching.course.rerun import Ran, new_namespace, run_in_order, unseen
from chesskit.wording import InputError, did_you_mean, quote


class State(StrEnum):
    """Of an answer's versions, the one whose state comes last here counts."""

    MISSING = "missing"
    UNREADABLE = "unreadable"
    BLANK = "blank"
    BROKEN = "broken"  # its cell does not run
    FAILS = "fails"
    PASSES = "passes"


class Standing(NamedTuple):
    """How one answer stands. One that could be tried is in `file`, after `moment` statements."""

    state: str = State.MISSING
    problem: str = ""
    file: str = ""
    moment: int = 0
    calls: Sequence[str] = ()  # if it fails, the exercises of its lesson that it names

    @property
    def rank(self) -> int:
        return list(State).index(State(self.state))


class Moment(NamedTuple):
    number: int
    ran: Ran
    answers: dict[str, Any]  # the notebook's names, and what the statement gave to ck.check
    is_checked: set[str]


@dataclass
class _Watch:
    """One exercise, while one file runs."""

    standing: Standing
    function: Any = None
    uses: OuterVariables | None = None  # as they were when it was last tried
    nearness: tuple[int, bool] = (-1, False)  # how far this version has got at its best


class SavedWork:
    """`files` lie in the folder, the likeliest first. Each is read at most once."""

    def __init__(self, course: Course, folder: Path, files: Sequence[Path]) -> None:
        self.course, self.folder = course, folder.absolute()
        self.files = [file.absolute() for file in files]
        self._cells: dict[Path, list[Cell] | Unreadable] = {}
        self._notebooks: dict[Path, dict[str, Any]] = {}
        self._copy: Path | None = None
        self._busy: list[str] = []  # the names being judged. Asking for one gives the course's.
        self._borrowed: dict[str, tuple[Any, str]] = {}
        self._lent: list[Any] = []
        self._checked: dict[str, Any] = {}

    def notebook_of(self, file: Path) -> dict[str, Any]:
        """Raises Unreadable."""
        if (file := file.absolute()) not in self._notebooks:
            self._notebooks[file] = read_notebook(file)
        return self._notebooks[file]

    def cells_of(self, file: Path) -> list[Cell] | Unreadable:
        if file not in self._cells:
            try:
                self._cells[file] = code_cells(file, self.notebook_of)
            except Unreadable as error:
                self._cells[file] = error
        return self._cells[file]

    def homes_of(self, name: str) -> list[Path]:
        """Where to look for a name: an exercise in its own lesson, and anything else everywhere."""
        lesson = self.course.lesson_of(name)
        return lesson.copies_among(self.files) if lesson else self.files

    def standings(self, names: Sequence[str]) -> dict[str, Standing]:
        """For some exercises of one lesson, going by that lesson's copies."""
        return self.judge([self.course.find(name) for name in names], self.homes_of(names[0]))

    def judge(self, exercises: Sequence[Exercise], files: Sequence[Path]) -> dict[str, Standing]:
        best = {exercise.name: Standing() for exercise in exercises}
        for file in files:
            waiting = [each for each in exercises if best[each.name].state != State.PASSES]
            for name, standing in self._judge_file(waiting, file.absolute()).items():
                best[name] = max(best[name], standing, key=lambda each: each.rank)
        return best

    def _judge_file(self, exercises: list[Exercise], file: Path) -> dict[str, Standing]:
        cells = self.cells_of(file)
        if isinstance(cells, Unreadable):
            return {each.name: Standing(State.UNREADABLE, str(cells)) for each in exercises}
        written = [cell for cell in cells if not self.course.hands_out(cell.source)]
        watches = {each: _Watch(_at_a_glance(each.name, cells, written)) for each in exercises}
        waiting = [each for each in exercises if _may_define(written, each.name)]
        with self._busy_with([each.name for each in waiting]), self._running(file) as moments:
            while waiting and (moment := next(moments, None)):
                for exercise in waiting:
                    self._look(
                        exercise, watches[exercise], file, moment, moment.ran.cell in written
                    )
                waiting = [e for e in waiting if watches[e].standing.state != State.PASSES]
        return {exercise.name: watch.standing for exercise, watch in watches.items()}

    def _look(
        self, exercise: Exercise, watch: _Watch, file: Path, moment: Moment, is_written: bool
    ) -> None:
        name, (cell, statement, error) = exercise.name, moment.ran
        function = moment.answers.get(name)
        if error and getattr(statement, "name", "") == name and watch.standing.state != State.FAILS:
            watch.standing = _broken(cell, statement.lineno, error)
        if function is not watch.function:
            is_own = is_written and callable(function) and not self._is_borrowed(function)
            watch.function, watch.nearness = function, (-1, False)
            watch.uses = OuterVariables(function) if is_own else None
        elif watch.uses and not watch.uses.has_changed() and name not in moment.is_checked:
            return
        if not watch.uses or not self.may_try(f"{name} in {cell}, line {statement.lineno}", name):
            return
        verdict = judge(exercise, function, to_first_failure=True)
        watch.uses = OuterVariables(function)
        nearness = len(verdict.trials), verdict.status is Status.WRONG
        if verdict.status is Status.NOT_ATTEMPTED:
            watch.standing = max(watch.standing, Standing(State.BLANK), key=lambda each: each.rank)
        elif verdict or nearness > watch.nearness:
            state, place = State.PASSES if verdict else State.FAILS, file.relative_to(self.folder)
            watch.standing = Standing(
                state, "", str(place), moment.number, self._called_by(name, function)
            )
            watch.nearness = nearness

    def _called_by(self, name: str, function: Any) -> list[str]:
        lesson, code = self.course.lesson_of(name), [each.text for each in definitions_of(function)]
        earlier = lesson.exercises[: lesson.exercises.index(name)] if lesson else []
        return [each for each in earlier if re.search(rf"\b{each}\(", "".join(code))]

    @contextmanager
    def function_of(self, name: str, standing: Standing) -> Iterator[Any]:
        """The answer as it was at its moment. Within the block it runs as it did then."""
        with self._busy_with([name]), self._running(self.folder / standing.file) as moments:
            found = (each.answers.get(name) for each in moments if each.number == standing.moment)
            yield next(found, None)

    def borrow(self, name: str) -> tuple[Any, str]:
        """The learner's if it passes, or else the course's and a sentence that says why."""
        if name in self._busy:
            return self._lend(name, Standing())
        if name not in self._borrowed:
            is_exercise = name in self.course.names
            standing = self.standings([name])[name] if is_exercise else self._last_version(name)
            if standing.state != State.PASSES:
                self._borrowed[name] = self._lend(name, standing)
            else:
                with self.function_of(name, standing) as value:
                    self._borrowed[name] = value, ""
        return self._borrowed[name]

    def _last_version(self, name: str) -> Standing:
        """Of a name that has no check. What was defined is not undone by a blank, or a number."""
        for file in self.homes_of(name):
            cells, best, last = self.cells_of(file), Standing(), None
            if isinstance(cells, Unreadable) or not _may_define(cells, name):
                continue
            with self._busy_with([name]), self._running(file) as moments:
                for moment in moments:
                    value = moment.answers.get(name)
                    is_blank = any(each.is_blank() for each in definitions_of(value)[:1])
                    is_own = name in moment.answers and not self._is_borrowed(value)
                    is_touched = value is not last or name in names_of(moment.ran.statement)[1]
                    if is_own and is_touched and not is_blank and callable(value) >= callable(last):
                        place = str(file.relative_to(self.folder))
                        best, last = Standing(State.PASSES, "", place, moment.number), value
            if best.file:
                return best
        return Standing()

    def _lend(self, name: str, standing: Standing) -> tuple[Any, str]:
        lesson, solution = self.course.lesson_of(name), self.course.lend(name)
        why = (
            standing.problem
            or f"You have not saved one in {lesson.file if lesson else 'this folder'}."
        )
        if standing.state == State.FAILS:
            why = (
                f"Yours in {standing.file} fails its check. If you have mended it, "
                "save that lesson (Ctrl+S) and run this again."
            )
        helpers = self.standings(standing.calls) if standing.calls else {}
        if broken := [each for each in helpers if helpers[each].state != State.PASSES]:
            why = (
                f"Yours in {standing.file} fails its check, and so does the {broken[0]} that it "
                f"calls. Mend {broken[0]} first, save that lesson (Ctrl+S), and run this again."
            )
        if solution is None and lesson:
            raise InputError(f"This needs your own {name}, as the course lends no solutions. {why}")
        if solution is None:
            cure = did_you_mean(name, self.course.names) or "check the name, and save with Ctrl+S."
            raise InputError(f"No notebook in this folder defines {quote(name)}; {cure}")
        self._lent.append(solution)
        return solution, f"Using the course's {name}. {why}"

    def _is_borrowed(self, value: Any) -> bool:
        borrowed = [*self._lent, *(each for each, _ in self._borrowed.values())]
        return any(value is each for each in borrowed)

    @contextmanager
    def _busy_with(self, names: list[str]) -> Iterator[None]:
        outer, self._busy = self._busy, [*self._busy, *names]
        try:
            yield
        finally:
            self._busy = outer

    @contextmanager
    def _running(self, file: Path) -> Iterator[Iterator[Moment]]:
        """Nothing is copied or run before the first moment is asked for."""

        def moments() -> Iterator[Moment]:
            if self._copy is None:
                self._copy = exits.enter_context(unseen(self.folder, self.stand_ins()))
                exits.callback(setattr, self, "_copy", None)
            homes = [
                self._copy / each.parent.relative_to(self.folder) for each in [file, *self.files]
            ]
            for home in (homes := list(dict.fromkeys(homes))):
                home.mkdir(parents=True, exist_ok=True)
            exits.enter_context(chdir(homes[0]))
            exits.enter_context(importing_from(homes, {}))
            cells, namespace = self.cells_of(file), new_namespace()
            for number, ran in enumerate(
                self.run(cells if isinstance(cells, list) else [], namespace)
            ):
                checked, self._checked = self._checked, {}
                yield Moment(number, ran, namespace | checked, set(checked))

        with ExitStack() as exits:
            yield moments()

    # Grading replaces the three methods below, to watch and to limit what runs.

    def stand_ins(self) -> dict[str, Function]:
        def mine(name: str) -> Any:
            with uncounted():
                return self.borrow(name)[0]

        def check(exercise: Any, function: Any) -> None:
            self._checked[getattr(exercise, "name", exercise)] = function

        return {"mine": mine, "check": check}

    def run(self, cells: list[Cell], namespace: dict[str, Any]) -> Iterator[Ran]:
        return run_in_order(cells, namespace)

    def may_try(self, step: str, name: str) -> bool:
        return True


def _may_define(cells: Sequence[Cell], name: str) -> bool:
    return any(re.search(rf"\b{re.escape(name)}\b|import\s*\*|%run", c.source) for c in cells)


def _at_a_glance(name: str, cells: list[Cell], written: list[Cell]) -> Standing:
    """What is known before anything runs."""
    defines = re.compile(rf"^\s*(def|class)\s+{re.escape(name)}\b", re.MULTILINE)
    for cell in reversed(written):
        if cell.error and defines.search(cell.source):
            return _broken(cell, cell.error.lineno or 1, cell.error)
    is_there = any(defines.search(cell.source) for cell in cells if cell not in written)
    return Standing(State.BLANK if is_there else State.MISSING)


def _broken(cell: Cell, line: int, error: BaseException) -> Standing:
    detail = error.msg if isinstance(error, SyntaxError) else error
    sentence = f"{cell}, line {line}, has an error: {type(error).__name__}: {detail}"
    return Standing(State.BROKEN, f"{sentence}\n{cell.line(line)}")
