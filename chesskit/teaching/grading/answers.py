"""The process that runs one student's code. It holds only what the student was given.

It reports what each answer does, and examiner.py decides whether that is right.
"""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.examine import examine, first_look
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status, judge, observe_every_case
from chesskit.teaching.course.course import MADE_FROM_A_NOTEBOOK, Lesson
from chesskit.teaching.grading.borrowing import Withholding
from chesskit.teaching.grading.course_files import seems_to_define
from chesskit.teaching.grading.lending import stand_in_for
from chesskit.teaching.grading.marks import Job
from chesskit.teaching.grading.portable import portable
from chesskit.teaching.isolation import plain
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.workspace.folder import BUILT_IN, open_course
from chesskit.teaching.workspace.save_program import program_text
from chesskit.teaching.workspace.saved_work import SavedWork
from chesskit.teaching.workspace.versions import Standing, State
from chesskit.wording import InputError

PROGRAM_ARGUMENTS = {"validate": ["pieces.txt"]}
Allowed = dict[str, list[str]]  # the ck names that each exercise's answer may use


class Answers:
    """Runs a student's work. `own` holds the pickled exercises that belong to no course."""

    def __init__(
        self, parent: Parent, handout: Path, job: Job, own: dict[str, bytes], allowed: Allowed
    ) -> None:
        self._parent, self._course = parent, open_course(handout)
        self._job, self._allowed = job, allowed
        loaded = {name: pickle.loads(content) for name, content in own.items()}
        self._own = {name: exercise for name, (exercise, _) in loaded.items()}
        self._unexplained = {name for name, (_, can_explain) in loaded.items() if not can_explain}
        self._course.add_data(Path.cwd())

    def _lesson_of(self, name: str) -> Lesson | None:
        return None if name in self._own else self._course.lesson_of(name)

    def _work(self, *names: str, to_mark: Sequence[str] = ()) -> "_Marker":
        lesson, allowed = self._lesson_of(names[0]), self._allowed[names[0]]
        files = [*self._job.answers, *self._job.others]
        saved = self._course, self._job.folder, files, self._parent.may, self._own
        work = _Marker(self._parent, to_mark, lesson, allowed, *saved)
        for name in names:
            work.exercise(name).key  # noqa: B018  (a key must be made among the course's data)
        return work

    def standings(self, names: list[str]) -> tuple[object, object, object]:
        """Return each exercise's standing, where it borrows, and why any code isn't counted."""
        work, lesson = self._work(*names, to_mark=names), self._lesson_of(names[0])
        copies = lesson.copies_among(self._job.answers) if lesson else []
        found = work.judge(names, copies or self._job.answers)
        not_counted = dict.fromkeys(names, "")
        for name in (name for name in names if found[name].state in (State.MISSING, State.BLANK)):
            if name in work.lent:
                not_counted[name] = f"the {name} in a saved program is the course's own"
            for file in self._job.answers if copies else ():
                if file not in copies and self._has_its_own(file, name):
                    not_counted[name] = f"{file.name} has a {name}, but {copies[0].name} counts"
        return found, work.borrowed(found), not_counted

    def _has_its_own(self, file: Path, name: str) -> bool:
        text = file.read_text("latin-1")
        is_a_lesson = any(lesson.copies_among([file]) for lesson in self._course.lessons)
        is_ours = is_a_lesson or text.startswith(MADE_FROM_A_NOTEBOOK)
        return not is_ours and seems_to_define(text, name)

    def report(self, name: str, standing: Standing, with_images: bool) -> tuple[object, str] | None:
        """Return the report on a failing answer, and a digest of the values that it gives."""
        work = self._work(name)
        if name in self._unexplained:
            return None
        with work.function_of(name, standing) as function:
            if not self._parent.may(f"the answers of {name}", name):
                return None
            verdict = judge(exercise := work.exercise(name), function)
            explain = examine if self._parent.may(f"the report on {name}", name) else first_look
            result = explain(exercise, function, verdict)
        if cause := standing.setback[0]:
            result = replace(result, _report=replace(result._report, first=cause))
        return portable(result, with_images), verdict.fingerprint

    def on_hidden_cases(self, name: str, standing: Standing, key: bytes) -> str:
        work = self._work(name)
        hidden = replace(work.exercise(name))
        hidden.key, hidden.parameters = pickle.loads(key), work.exercise(name).parameters
        with work.function_of(name, standing) as function:
            is_allowed = self._parent.may(f"the hidden cases of {name}", name)
            return plain.dumps(observe_every_case(hidden, function) if is_allowed else [])

    def program(self, job: str) -> str | None:
        """Turn the notebook's function for a whole program into a script, if it was written."""
        name, notebooks = f"{job}_program", [f for f in self._job.answers if f.suffix == ".ipynb"]
        files = [*notebooks, *self._job.others]
        work = SavedWork(open_course(BUILT_IN), self._job.folder, files, self._parent.may)
        standing = work.judge([name], notebooks)[name]
        if standing.state == State.BROKEN:
            raise InputError(standing.problem)
        if not standing.file:
            return None
        with work.function_of(name, standing) as function:
            return program_text(Path(f"{name}.py"), function, PROGRAM_ARGUMENTS.get(job, []))


class _Marker(Withholding):
    """Saved work that asks the parent process for verdicts and for calls to hidden solutions."""

    def __init__(self, parent: Parent, to_mark: Sequence[str], *withholding: Any) -> None:
        super().__init__(*withholding)
        self._parent, self._to_mark = parent, to_mark

    def try_answer(self, exercise: Exercise, function: Any) -> tuple[Status, int]:
        if exercise.name not in self._to_mark:  # ck.mine is fetching it, so judge it here
            return super().try_answer(exercise, function)
        observed = observe_every_case(exercise, function)
        passed, total = self._parent.ask("passes", exercise.name, plain.dumps(observed))
        if passed == total:
            return Status.PASSED, passed
        return Status.WRONG if len(observed) == total else Status.ERROR, passed

    def _solution_to_lend(self, name: str) -> Any:
        course, lesson = self.course, self.course.lesson_of(name)
        if not course.is_secret or (lesson and lesson.course is not course):
            return super()._solution_to_lend(name)
        if lesson is None:
            return course.given_helper(name, self._solution_to_lend)
        self._parent.ask("call", name, "")
        return stand_in_for(name, self._parent)
