"""A course: its lessons, their exercises, and the solutions written in them.

It is read from its author's source or from a handout. The built-in course's folder is both.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.checker.run.source import UNSHOWN, count_as_library, learners_names
from chesskit.teaching.course.authoring import NOT_THE_SOLUTION, WARM_UP, learner_copy, solved_copy
from chesskit.teaching.course.exercise_file import exercises_in
from chesskit.teaching.course.notebook_file import (
    Cell,
    Notebook,
    cells_in,
    fingerprint,
    names_of,
    read_notebook,
)
from chesskit.teaching.course.rerun import as_main, importing_from, run_in_order, unseen
from chesskit.teaching.course.settings import FILE as SETTINGS_FILE
from chesskit.teaching.course.settings import read_settings
from chesskit.teaching.course.unrun_cells import why_undefined
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import file_names, of_file
from chesskit.wording import InputError, did_you_mean, listing, quote

LESSON_FILE = re.compile(r"\d\d[a-z]?_.*\.ipynb")
FETCH = re.compile(r'^(\w+) = ck\.mine\("\w+"\)', re.MULTILINE)
# This global is set when a solved notebook runs, to tell the course's code from a learner's.
IS_SOLUTION = "__is_solution__"
HANDOUT_MB = 200
MADE_FROM_A_NOTEBOOK = "# Made from a notebook."  # the first words of a saved program


@dataclass(frozen=True, eq=False)
class Lesson:
    course: "Course"
    file: str

    @property
    def number(self) -> str:
        return self.file.partition("_")[0]

    @property
    def label(self) -> str:
        """The lesson's number as people write it: "4a" for "04a"."""
        return self.number.removeprefix("0")

    @property
    def checks(self) -> Path:
        return (self.course.folder / "checks" / self.file).with_suffix(".py")

    @cached_property
    def solved(self) -> Notebook:
        """The notebook with its solutions. It is empty in a handout that hides them."""
        path = self.course.folder / "solutions" / self.file
        return solved_copy(read_notebook(path)) if path.exists() else {"cells": []}

    @cached_property
    def notebook(self) -> Notebook:
        """The notebook as a learner gets it."""
        path = self.course.folder / self.file
        return read_notebook(path) if path.exists() else learner_copy(self.solved)

    @cached_property
    def title(self) -> str:
        texts = [cell["source"] for cell in self.notebook["cells"] if "outputs" not in cell]
        heading = re.search(r"(?m)^#+ *(?:Lesson \w+[:,.] *)?(.+)", "\n".join(texts))
        title = heading[1] if heading else Path(self.file).stem.partition("_")[2]
        return title[:1].upper() + title[1:]

    @cached_property
    def exercises(self) -> list[str]:
        ids = [str(cell.get("id")) for cell in self.notebook["cells"]]
        return [id.removeprefix("exercise-") for id in ids if id.startswith("exercise-")]

    @cached_property
    def marked(self) -> list[str]:
        """The exercises that count toward progress and marks: all but the warm-ups."""
        cells = self.notebook["cells"]
        warm_ups = [cell["id"] for cell in cells if WARM_UP in cell["metadata"].get("tags", ())]
        return [name for name in self.exercises if f"exercise-{name}" not in warm_ups]

    def copies_among(self, paths: Iterable[Path]) -> list[Path]:
        """Pick the paths that are copies of this lesson, such as "02_sliders (1).ipynb"."""
        start = f"{self.number}_"
        return [path for path in paths if path.name.startswith(start) and path.suffix == ".ipynb"]


class Course:
    """A course, read from its folder on demand. `base` is the course that it extends."""

    def __init__(self, folder: Path, base: "Course | None" = None) -> None:
        self.folder, self.settings = folder, read_settings(folder)
        self.base = base
        self.is_secret = self.settings.solutions == "hidden"
        self._checks: dict[str, dict[str, Exercise]] = {}
        self._modules: dict[str, ModuleType] = {}  # the modules that its checks import
        self._solutions: dict[tuple[str, bool], Any] = {}

    @cached_property
    def own_lessons(self) -> list[Lesson]:
        paths = [*self.folder.glob("solutions/*.ipynb")] or self.folder.glob("*.ipynb")
        return [
            Lesson(self, path.name) for path in sorted(paths) if LESSON_FILE.fullmatch(path.name)
        ]

    @cached_property
    def lessons(self) -> list[Lesson]:
        every = self.own_lessons + (self.base.lessons if self.base else [])
        return sorted(every, key=lambda lesson: lesson.number)

    @cached_property
    def own_data(self) -> dict[Path, Path]:
        """The course's data files. Each name in a learner's folder maps to the file's path."""
        found: dict[Path, Path] = {}
        for place in (self.folder / "solutions", self.folder):
            # A source's top folder may hold hand-ins and such, so only data/ is taken from it.
            top = Path("data") if place == self.folder and not self.settings.built else Path()
            files = [top / name for name in file_names(place / top)]
            found |= {name: place / name for name in files if self._comes_along(place, name)}
        return dict(sorted(found.items()))

    @property
    def data(self) -> dict[Path, Path]:
        return (self.base.own_data if self.base else {}) | self.own_data

    def _comes_along(self, place: Path, name: Path) -> bool:
        """Outside data/, hand out a source's file only if a cell names it. Others may be secret."""
        top = name.parts[0]
        if top == "data":
            return True
        if name.suffix == ".ipynb" or top in ("checks", "solutions", SETTINGS_FILE):
            return False
        if self.settings.built:
            return True
        header = MADE_FROM_A_NOTEBOOK.encode()
        if name.suffix == ".py" and (place / name).read_bytes().startswith(header):
            return False
        ways = [re.escape(name.as_posix()), rf"(?<=[\"']){re.escape(top)}/?[\"'{{]"]
        ways += [rf"(?:import|from) +{re.escape(Path(top).stem)}\b"] * (name.suffix == ".py")
        return any(re.search(rf"(?<![\w-]){way}", self._text_for_learners) for way in ways)

    @cached_property
    def _text_for_learners(self) -> str:
        cells = (cell for lesson in self.own_lessons for cell in lesson.notebook["cells"])
        return unquote("\n".join(cell["source"] for cell in cells))

    @contextmanager
    def in_a_copy(self) -> Iterator[None]:
        """Work in a scratch copy of the course's folder and data, with nothing displayed."""
        with unseen(self.folder, {}) as folder:
            self.add_data(folder)
            yield

    def add_data(self, folder: Path) -> None:
        """Copy the course's data files into a scratch folder, unless it has them already."""
        missing = [(name, path) for name, path in self.data.items() if not (folder / name).exists()]
        copy((of_file(path, name.parts) for name, path in missing), folder, Room(HANDOUT_MB))

    def files(self, solutions: bool) -> dict[Path, Path]:
        """Map each file's name in a learner's folder to its path in the handout."""
        found = self.base.files(solutions) if self.base else {}
        for place in [Path(), Path("solutions")][: 1 + (solutions and not self.is_secret)]:
            lessons = [place / lesson.file for lesson in self.own_lessons]
            found |= {name: self.folder / name for name in lessons}
            found |= {place / name: path for name, path in self.own_data.items()}
        return found

    @cached_property
    def names(self) -> list[str]:
        """The names of all exercises, in order. Learners' notebooks depend on these names."""
        return [name for lesson in self.lessons for name in lesson.exercises]

    @cached_property
    def _fingerprints(self) -> set[str]:
        stamps = (lesson.notebook["metadata"].get("chesskit", {}) for lesson in self.lessons)
        return {mark for stamp in stamps for mark in stamp.values()}

    def hands_out(self, source: str) -> bool:
        """Tell whether this text is one of the course's cells, just as it was handed out."""
        return fingerprint(source) in self._fingerprints

    def shows(self, code: str) -> bool:
        """Whether a lesson has this very function or class, as an example or as a helper."""
        cells = (cell["source"] for lesson in self.lessons for cell in lesson.notebook["cells"])
        return any(f"\n{code}\n\n" in f"\n{source}\n\n" for source in cells)

    def lesson_of(self, name: str) -> Lesson | None:
        """Find an exercise's lesson. This course wins over its base if both have the name."""
        every = [*self.own_lessons, *self.lessons]
        return next((lesson for lesson in every if name in lesson.exercises), None)

    def name_of(self, function: object) -> str:
        """Find the exercise that a function answers, by its name or by a variable holding it."""
        variables = [name for name, value in learners_names().items() if value is function]
        names = [getattr(function, "__name__", ""), *variables]
        return next((name for name in names if name in self.names), "")

    def why_undefined(self, error: NameError) -> str:
        return why_undefined(error, [lesson.notebook for lesson in self.lessons])

    def find_lesson(self, word: str) -> Lesson:
        for lesson in self.lessons:
            if word.lower() in (lesson.number, lesson.label, lesson.file, Path(lesson.file).stem):
                return lesson
        numbers = listing([lesson.number for lesson in self.lessons], "or")
        raise InputError(f"There is no lesson {quote(word)}; choose {numbers}.")

    def spelling_of(self, word: str, others: Iterable[str] = ()) -> str:
        """Match a word to an exercise's name or to one of `others`, ignoring its case."""
        names = [*self.names, *others]
        fitting = [name for name in names if name.lower() == word.strip().lower()]
        if not fitting:
            cure = did_you_mean(word, names) or "use the name that the lesson gives."
            raise InputError(f"{quote(word)} is not an exercise; {cure}")
        return word if word in fitting else fitting[0]

    def find(self, name: str) -> Exercise:
        lesson = self.lesson_of(name := self.spelling_of(name))
        assert lesson
        if name not in (checks := lesson.course.checks_of(lesson)):
            raise InputError(
                f"The exercise {name} has no check. Add one to EXERCISES in "
                f'checks/{lesson.checks.name}: ck.exercise("{name}", cases=[...]).'
            )
        return checks[name]

    def checks_of(self, lesson: Lesson) -> dict[str, Exercise]:
        if lesson.file not in self._checks:
            count_as_library(lesson.checks.parent)
            found = exercises_in(lesson.checks, self._modules) if lesson.checks.exists() else []
            for exercise in found:
                exercise.course, exercise.is_secret = self, self.is_secret
            self._checks[lesson.file] = {exercise.name: exercise for exercise in found}
        return self._checks[lesson.file]

    def _cells_up_to(self, name: str, prefix: str = "") -> list[Cell]:
        """Return a solved lesson's cells, up to and including the one that defines the name."""
        its_lesson = self.lesson_of(name)
        for lesson in (each for each in self.own_lessons if its_lesson in (each, None)):
            cells = cells_in(lesson.solved, prefix + lesson.file)
            for count, cell in enumerate(cells, start=1):
                sets = (name in names_of(statement)[0] for statement in cell.statements)
                if cell.id == f"exercise-{name}" if its_lesson else any(sets):
                    return cells[:count]
        return []

    def solution_of(self, name: str, is_unshown: bool = False) -> Any:
        """Run the solved lesson that defines this name, and return its value or None."""
        if (name, is_unshown) not in self._solutions:
            cells = self._cells_up_to(name, UNSHOWN * is_unshown)
            mine = partial(self.solution_of, is_unshown=is_unshown)
            value = self._run(cells, mine).get(name) if cells else None
            self._solutions[name, is_unshown] = (
                value if cells or not self.base else self.base.solution_of(name)
            )
        return self._solutions[name, is_unshown]

    def given_helper(self, name: str, mine: Callable[[str], Any]) -> Any:
        """Return a helper that a lesson gives the learner. `mine` fetches the answers it uses."""
        for lesson in self.own_lessons:
            cells = []
            for cell in cells_in(lesson.notebook, UNSHOWN + lesson.file):
                fetch = '{0} = ck.mine("{0}")'.format(cell.id.removeprefix("exercise-"))
                cells.append(
                    replace(cell, source=fetch) if cell.id.startswith("exercise-") else cell
                )
                if any(name in names_of(statement)[0] for statement in cell.statements):
                    return self._run(cells, mine).get(name)
        return self.base and self.base.solution_of(name)

    def _run(self, cells: list[Cell], mine: Callable[[str], Any]) -> dict[str, Any]:
        with uncounted(), unseen(self.folder / "solutions", {"mine": mine}) as folder:
            self.add_data(folder)
            with importing_from([folder], {}), as_main(cells) as namespace:
                namespace[IS_SOLUTION] = True
                list(run_in_order(cells, namespace))
        return namespace

    def source_of(self, name: str) -> str | None:
        """Return a solution's code, with the ck.mine lines that fetch its helpers above it."""
        if not (cells := self._cells_up_to(name)):
            return None
        needs = {need for statement in cells[-1].statements for need in names_of(statement)[1]}
        fetches = FETCH.finditer("\n".join(each.source for each in cells[:-1]))
        needed = "\n".join(fetch[0] for fetch in fetches if fetch[1] in needs)
        return f"{needed}\n\n\n{NOT_THE_SOLUTION.sub('', cells[-1].source).strip()}".lstrip()
