"""Judging saved work, for ck.progress, ck.mine, chesskit check and chesskit grade.

Each file is run in order in a copy of its folder, so an answer that passes in a kernel passes here.
It runs one statement at a time, with a `Moment` after each. A later cell may replace a helper or a
variable, so an answer has to be tried while it still works.
Grading makes a subclass, so that a mark and ck.progress can never disagree on which answer counts.
"""

import ast
import linecache
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status, judge
from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.checker.run.source import Definition, definitions_of, is_empty
from chesskit.teaching.course.course import MADE_FROM_A_NOTEBOOK, Course
from chesskit.teaching.course.notebook_file import (
    Cell,
    Unreadable,
    code_cells,
    names_of,
    read_notebook,
)
from chesskit.teaching.course.rerun import UNSEEN, as_main, importing_from, run_in_order, unseen
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import of_file
from chesskit.teaching.isolation.scratch import no_room
from chesskit.teaching.workspace.versions import Moment, Setbacks, Standing, State, Versions
from chesskit.wording import InputError, did_you_mean, quote


class SavedWork:
    """The answers in a folder's `files`, which are listed newest first and read at most once.

    `own` holds an instructor's exercises that belong to no course. `may` is asked before each
    step, so that a child process can skip one that hung.
    """

    def __init__(
        self,
        course: Course,
        folder: Path,
        files: Sequence[Path],
        may: Callable[[str, str], bool] = lambda step, exercise: True,
        own: Mapping[str, Exercise] | None = None,
    ) -> None:
        self.course, self.folder, self.own = course, folder.absolute(), own or {}
        self.files, self._may = [file.absolute() for file in files], may
        self._cells: dict[Path, list[Cell]] = {}
        self._damage: dict[Path, str] = {}  # why a file can't be read
        self._notebooks: dict[Path, dict[str, Any]] = {}
        self._copy: Path | None = None
        self._busy: list[str] = []  # names being judged, for which ck.mine gives the solution
        self._borrowed: dict[str, tuple[Any, str]] = {}
        self._lent: list[Any] = []
        self._checked: dict[str, Any] = {}
        self.lent: set[str] = set()  # exercises whose solution we found in a saved program

    def notebook_of(self, file: Path) -> dict[str, Any]:
        """Read a notebook, only once. Raises Unreadable."""
        if (file := file.absolute()) not in self._notebooks:
            self._notebooks[file] = read_notebook(file)
        return self._notebooks[file]

    def cells_of(self, file: Path) -> list[Cell]:
        if file not in self._cells:
            try:
                self._cells[file] = code_cells(file, self.notebook_of)
            except Unreadable as error:
                self._cells[file], self._damage[file] = [], str(error)
        return self._cells[file]

    def files_for(self, name: str) -> list[Path]:
        """List the files that may define a name: for an exercise, only its lesson's copies."""
        lesson = self.course.lesson_of(name)
        return lesson.copies_among(self.files) if lesson else self.files

    def standings(self, names: Sequence[str]) -> dict[str, Standing]:
        """Judge exercises that all belong to one lesson, using the copies of that lesson."""
        return self.judge(names, self.files_for(names[0]))

    def exercise(self, name: str) -> Exercise:
        return self.own.get(name) or self.course.find(name)

    def has_work_on(self, names: Sequence[str]) -> bool:
        """Whether the learner has written anything that could answer one of these."""
        written = [cell for file in self.files_for(names[0]) for cell in self._written_in(file)]
        return any(_may_define(written, name) for name in names)

    def _written_in(self, file: Path) -> list[Cell]:
        return [cell for cell in self.cells_of(file) if not self.course.hands_out(cell.source)]

    def judge(self, names: Sequence[str], files: Sequence[Path]) -> dict[str, Standing]:
        best = dict.fromkeys(names, Standing())
        for file in files:
            waiting = [name for name in names if best[name].state != State.PASSES]
            for name, standing in self._judge_file(waiting, file.absolute()).items():
                best[name] = best[name].over(standing)
        return best

    def _judge_file(self, names: list[str], file: Path) -> dict[str, Standing]:
        cells, written = self.cells_of(file), self._written_in(file)
        if file in self._damage:
            return dict.fromkeys(names, Standing(State.UNREADABLE, self._damage[file]))
        every = [
            Versions(name, cells, written, self._is_own, partial(self._try, name)) for name in names
        ]
        setbacks = Setbacks()
        if waiting := [each for each in every if _may_define(written, each.name)]:
            with self._busy_with([each.name for each in waiting]), self._running(file) as moments:
                for moment in moments:
                    setbacks.follow(moment.ran)
                    for versions in waiting:
                        versions.follow(moment)
        found = {versions.name: versions.standing for versions in every}
        place = str(file.relative_to(self.folder))
        for name, function in ((each.name, each.function) for each in every):
            if function is not None:
                calls, setback = self._called_by(name, function), setbacks.of(function)
                found[name] = found[name]._replace(file=place, calls=calls, setback=setback)
        return found

    def _is_own(self, value: Any) -> bool:
        return callable(value) and not self._is_borrowed(value) and not self._was_lent(value)

    def _was_lent(self, value: Any) -> bool:
        """Tell whether this is a course solution that ck.save_program copied into a program."""
        for code in definitions_of(value)[:1]:
            program = "".join(linecache.getlines(code.file))
            lesson = self.course.lesson_of(code.name)
            if lesson and program.startswith(MADE_FROM_A_NOTEBOOK):
                main = self.course.lesson_of(program.rpartition("\n    ")[2].partition("(")[0])
                solution = definitions_of(self.course.solution_of(code.name))[:1]
                if lesson is not main and _shape(code) in map(_shape, solution):
                    self.lent.add(code.name)
                    return True
        return False

    def _try(self, name: str, function: Any, moment: Moment) -> tuple[Status, int]:
        if not self._may(f"{name} in {moment.ran.cell}, line {moment.ran.statement.lineno}", name):
            return Status.STOPPED, 0
        return self.try_answer(self.exercise(name), function)

    def try_answer(self, exercise: Exercise, function: Any) -> tuple[Status, int]:
        """Return an answer's status, and how many cases it passed before its first failure."""
        verdict = judge(exercise, function, to_first_failure=True)
        return verdict.status, verdict.total - verdict.failed

    def _called_by(self, name: str, function: Any) -> list[str]:
        lesson, code = self.course.lesson_of(name), [each.text for each in definitions_of(function)]
        earlier = lesson.exercises[: lesson.exercises.index(name)] if lesson else []
        return [each for each in earlier if re.search(rf"\b{each}\(", "".join(code))]

    @contextmanager
    def function_of(self, name: str, standing: Standing) -> Iterator[Any]:
        """Yield the answer, after rerunning its file to where it passed the most cases."""
        function = None
        with self._busy_with([name]), self._running(self.folder / standing.file) as moments:
            for moment in moments:
                function = moment.answer_to(name) if moment.number == standing.defined else function
                if moment.number == standing.moment:
                    break
            yield function

    def borrow(self, name: str) -> tuple[Any, str]:
        """Give the learner's function if it passes. Otherwise give the course's, and say why."""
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
        """Find the last real definition of a helper that is not an exercise."""
        for file in self.files_for(name):
            if not _may_define(self.cells_of(file), name):
                continue
            best, last, place = Standing(), None, str(file.relative_to(self.folder))
            with self._busy_with([name]), self._running(file) as moments:
                for moment in moments:
                    value = moment.names.get(name)
                    is_blank = any(each.is_blank() for each in definitions_of(value)[:1])
                    is_own = name in moment.names and not self._is_borrowed(value)
                    is_touched = value is not last or name in names_of(moment.ran.statement)[1]
                    if is_own and is_touched and not is_blank and callable(value) >= callable(last):
                        best = Standing(State.PASSES, "", place, moment.number, moment.number)
                        last = value
            if best.file:
                return best
        return Standing()

    def _solution_to_lend(self, name: str) -> Any:
        """Get a solution for the learner's code to call. Reports never show a hidden one."""
        return self.course.solution_of(name, is_unshown=self.course.is_secret)

    def _lend(self, name: str, standing: Standing) -> tuple[Any, str]:
        lesson, solution = self.course.lesson_of(name), self._solution_to_lend(name)
        place = lesson.file if lesson else "this folder"
        why = standing.problem or f"You have not saved one in {place}."
        if standing.state == State.FAILS:
            why = (
                f"Yours in {standing.file} fails its check. If you have fixed it, "
                "save that lesson (Ctrl+S) and run this again."
            )
        helpers = self.standings(standing.calls) if standing.calls else {}
        if broken := [each for each in helpers if helpers[each].state != State.PASSES]:
            why = (
                f"Yours in {standing.file} fails its check, and so does the {broken[0]} that it "
                f"calls. Fix {broken[0]} first, save that lesson (Ctrl+S), and run this again."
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
        cells = self.cells_of(file)
        with ExitStack() as exits:
            if self._copy is None:
                self._copy = exits.enter_context(self._unseen())
                exits.callback(setattr, self, "_copy", None)
            there = self._copy / file.relative_to(self.folder)
            others = [self._copy / each.parent.relative_to(self.folder) for each in self.files]
            for folder in (folders := list(dict.fromkeys([there.parent, *others]))):
                folder.mkdir(parents=True, exist_ok=True)
            self._furnish(file, cells, there.parent)
            exits.enter_context(chdir(there.parent))
            exits.enter_context(importing_from(folders, {}))
            is_a_script = file.suffix.lower() != ".ipynb"
            namespace = exits.enter_context(as_main(cells, there if is_a_script else None))
            yield self._moments(cells, namespace)

    def _furnish(self, file: Path, cells: list[Cell], folder: Path) -> None:
        """Copy in the course's data, and any notebook that the file names, as %run does."""
        text = "".join(cell.source for cell in cells)
        named = [each for each in self.files if each.parent == file.parent and each.name in text]
        missing = [each for each in named if not (folder / each.name).exists()]
        try:
            copy((of_file(each, (each.name,)) for each in missing), folder, Room())
            self.course.add_data(folder)
        except OSError as error:
            raise no_room(error) from None

    def _moments(self, cells: list[Cell], namespace: dict[str, Any]) -> Iterator[Moment]:
        answers: dict[str, Any] = {}
        for number, ran in enumerate(run_in_order(cells, namespace, self._prepare)):
            if (name := getattr(ran.statement, "name", "")) in self.course.names and not ran.error:
                if name in answers and is_empty(ran.statement):  # keep the earlier answer
                    namespace[name] = answers[name]
                answers[name] = namespace.get(name)
            checked, self._checked = self._checked, {}
            yield Moment(number, ran, namespace, checked)

    def _prepare(self, cell: Cell, statement: ast.stmt) -> ast.stmt | None:
        return statement if self._may(f"{cell}, line {statement.lineno}", "") else None

    def _unseen(self) -> AbstractContextManager[Path]:
        def mine(name: str) -> Any:
            with uncounted():
                return self.borrow(name)[0]

        def check(exercise: Any, function: Any = None) -> object:
            if function is None and callable(exercise):
                exercise, function = self.course.name_of(exercise), exercise
            name, its_name = getattr(exercise, "name", exercise), getattr(function, "__name__", "")
            # ck.check("rook", bishop) is only an experiment, so it doesn't replace their rook.
            if its_name == name or its_name not in self.course.names:
                self._checked[name] = function
            return UNSEEN

        return unseen(self.folder, {"mine": mine, "check": check})


def _may_define(cells: Sequence[Cell], name: str) -> bool:
    return any(re.search(rf"\b{re.escape(name)}\b|import\s*\*|\brun\b", c.source) for c in cells)


def _shape(code: Definition) -> str:
    """Dump the syntax tree for comparing, without the _2 that a saved program adds to names."""
    return re.sub(r"_\d+\b", "", ast.dump(code.node))
