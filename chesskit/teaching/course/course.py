"""A course: its lessons, their exercises, and the solutions written in them."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.checker.run.source import count_as_library
from chesskit.teaching.course.exercise_file import exercises_in
from chesskit.teaching.course.notebook_file import (
    Cell,
    cells_in,
    code_cells,
    names_of,
    read_notebook,
)
from chesskit.teaching.course.own_modules import importing_from
from chesskit.teaching.course.rerun import new_namespace, run_in_order, unseen
from chesskit.wording import InputError, did_you_mean, listing, quote

LESSON_FILES = "[0-9][0-9]*_*.ipynb"
# nbgrader's markers, and the code that a learner starts from.
NOT_THE_SOLUTION = re.compile(r"^ *(### (BEGIN|END) SOLUTION|#: .*)\n?", re.MULTILINE)
FETCH = re.compile(r'^(\w+) = ck\.mine\("\w+"\)', re.MULTILINE)
# In the names of a solved notebook, where it tells the course's code from a learner's.
IS_SOLUTION = "__is_solution__"


class Lesson(NamedTuple):
    file: str
    title: str
    exercises: list[str]
    cells: list[Cell]  # its code, as it is handed out

    @property
    def number(self) -> str:
        return self.file.partition("_")[0]

    @property
    def label(self) -> str:
        """As its title has it: "4a" for "04a"."""
        return self.number.removeprefix("0")

    def copies_among(self, paths: Iterable[Path]) -> list[Path]:
        """The file itself, then any such as "02_sliders (1).ipynb"."""
        start = f"{self.number}_"
        copies = [path for path in paths if path.name.startswith(start) and path.suffix == ".ipynb"]
        return sorted(copies, key=lambda path: (path.name != self.file, path.name))


class Course:
    """Each part is read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._exercises: dict[str, Exercise] = {}
        self._modules: dict[str, ModuleType] = {}  # those that its checks share
        self._solved: dict[str, list[Cell]] = {}
        self._solutions: dict[str, Any] = {}

    def files(self, solutions: bool) -> dict[Path, Path]:
        """Each file that a learner gets, by its name in their folder."""
        folders = [self.folder, self.folder / "solutions"] if solutions else [self.folder]
        patterns = LESSON_FILES, "data/*.*"
        paths = [path for each in folders for to in patterns for path in sorted(each.glob(to))]
        return {path.relative_to(self.folder): path for path in paths}

    @cached_property
    def lessons(self) -> list[Lesson]:
        found = map(_read_lesson, self.folder.glob(LESSON_FILES))
        return sorted(found, key=lambda lesson: lesson.number)

    @cached_property
    def names(self) -> list[str]:
        """Those of its exercises, in order. Learners' notebooks depend on them."""
        return [name for lesson in self.lessons for name in lesson.exercises]

    @cached_property
    def handed_out(self) -> set[str]:
        """The source of each code cell as a learner gets it."""
        return {cell.source.strip() for lesson in self.lessons for cell in lesson.cells}

    def lesson_of(self, name: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if name in lesson.exercises), None)

    def find_lesson(self, word: str) -> Lesson:
        for lesson in self.lessons:
            if word.lower() in (lesson.number, lesson.label, lesson.file, Path(lesson.file).stem):
                return lesson
        numbers = listing([lesson.number for lesson in self.lessons], "or")
        raise InputError(f"There is no lesson {quote(word)}; choose {numbers}.")

    def spelling_of(self, word: str, others: Iterable[str] = ()) -> str:
        """The name of the exercise, or of one of the others, however it was typed."""
        names = [*self.names, *others]
        fitting = [name for name in names if name.lower() == word.strip().lower()]
        if not fitting:
            cure = did_you_mean(word, names) or "use the name that the lesson gives."
            raise InputError(f"{quote(word)} is not an exercise; {cure}")
        return word if word in fitting else fitting[0]

    def find(self, name: str) -> Exercise:
        name = self.spelling_of(name)
        if name not in self._exercises and (lesson := self.lesson_of(name)):
            checks = self.folder / "checks"
            count_as_library(checks)
            file = (checks / lesson.file).with_suffix(".py")
            for exercise in exercises_in(file, self._modules):
                exercise.home, self._exercises[exercise.name] = self, exercise
        return self._exercises[name]

    def _solved_cells(self, lesson: Lesson) -> list[Cell]:
        if lesson.file not in self._solved:
            self._solved[lesson.file] = code_cells(self.folder / "solutions" / lesson.file)
        return self._solved[lesson.file]

    def _cells_up_to(self, name: str) -> list[Cell]:
        """A solved lesson, as far as the cell that defines the name."""
        home = self.lesson_of(name)
        for cells in map(self._solved_cells, [home] if home else self.lessons):
            for count, cell in enumerate(cells, start=1):
                sets = (name in names_of(statement)[0] for statement in cell.statements)
                if cell.id == f"exercise-{name}" if home else any(sets):
                    return cells[:count]
        return []

    def solution_of(self, name: str) -> Any:
        """What the solved lessons call by this name, or None."""
        if name not in self._solutions:
            namespace = new_namespace() | {IS_SOLUTION: True}
            with (
                uncounted(),
                unseen(self.folder / "solutions", {"mine": self.solution_of}) as copy,
                importing_from([copy], {}),
            ):
                list(run_in_order(self._cells_up_to(name), namespace))
            self._solutions[name] = namespace.get(name)
        return self._solutions[name]

    def source_of(self, name: str) -> str | None:
        """The code of an exercise's cell, below the lines that fetch its helpers."""
        *earlier, cell = self._cells_up_to(name)
        needs = {need for statement in cell.statements for need in names_of(statement)[1]}
        fetches = FETCH.finditer("\n".join(each.source for each in earlier))
        needed = "\n".join(fetch[0] for fetch in fetches if fetch[1] in needs)
        return f"{needed}\n\n\n{NOT_THE_SOLUTION.sub('', cell.source).strip()}".lstrip()


def _read_lesson(path: Path) -> Lesson:
    notebook = read_notebook(path)
    heading = notebook["cells"][0]["source"].partition("\n")[0]
    title = re.sub(r"^#+ *(Lesson \w+[:,] *)?", "", heading)
    cells = cells_in(notebook, path.name)
    names = [c.id.removeprefix("exercise-") for c in cells if c.id.startswith("exercise-")]
    return Lesson(path.name, title[:1].upper() + title[1:], names, cells)
