"""The process that holds the course's source. It judges values, and runs no student's code.

It is a confined child too, because a course that lies in a student's folder is their code.
"""

import io
import re
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from types import FunctionType
from typing import Any

import cloudpickle

from chesskit.teaching.building.handout import HOOKS, handout_of
from chesskit.teaching.building.secrets import secrets_at_risk
from chesskit.teaching.checker.judge.compare import DictItems, SetItems, same
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Case, Effects, Raised
from chesskit.teaching.checker.judge.symptoms import answers_of
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.checker.run.values import short_repr
from chesskit.teaching.course.notebook_file import fingerprint
from chesskit.teaching.grading.course_files import MARKER, text_digest
from chesskit.teaching.grading.rubric import own_exercises
from chesskit.teaching.isolation import plain
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.workspace.folder import is_a_source, open_course
from chesskit.wording import InputError

TUPLES = DictItems, Effects, Raised, SetItems


class HoldsASolution(InputError):
    pass


class Examiner:
    def __init__(self, _: Parent, course: Path, own_files: list[Path], names: list[str]) -> None:
        self._course = open_course(course)
        self._course.add_data(Path.cwd())
        self._own = {name: e for file in own_files for name, e in own_exercises(file).items()}
        self._exercises = {name: self._own.get(name) or self._course.find(name) for name in names}
        for exercise in self._exercises.values():
            exercise.require_something_to_compare()
            exercise.hidden  # noqa: B018  (working it out runs the solution)

    def facts(self) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "visible": len(exercise.key.cases),
                "hidden": len(exercise.hidden_cases),
                "praise": exercise.praise(),
                "offered": self._offered(name),
                "hidden_key": exercise.hidden and self._pickled(_blind_key(exercise.hidden), name),
            }
            for name, exercise in self._exercises.items()
        }

    def _offered(self, name: str) -> list[str]:
        """What the solutions of its lesson use of chesskit."""
        lesson = None if name in self._own else self._course.lesson_of(name)
        solutions = map(self._course.solution_of, lesson.exercises if lesson else ())
        texts = [part.text for solution in solutions for part in definitions_of(solution)]
        return re.findall(r"\bck\.(\w+)", "\n".join(texts))

    def secrets(self) -> tuple[set[str], set[str]]:
        """The names of the solutions, and a digest of each file or cell that holds one."""
        every = {**self._exercises, **self._own}
        codes = [
            each.truth.__code__ for each in every.values() if isinstance(each.truth, FunctionType)
        ]
        homes = {Path(code.co_filename) for code in codes}
        solved = (cell for each in self._course.lessons for cell in each.solved["cells"])
        cells = {fingerprint(each["source"]) for each in solved if MARKER in each["source"]}
        return {*every, *(code.co_name for code in codes)}, {*map(text_digest, homes), *cells}

    def handout(self) -> dict[Path, bytes] | None:
        """What students were given, up to the last lesson that is marked. None if it is all."""
        if not is_a_source(self._course):
            return None
        marked = filter(None, map(self._course.lesson_of, self._exercises.keys() - self._own))
        last = max((lesson.number for lesson in marked), default="99z")
        lessons = [each for each in self._course.own_lessons if each.number <= last]
        for fault in (fault for each in lessons for fault in secrets_at_risk(each)):
            raise InputError(fault)
        return handout_of(self._course, lessons)

    def own(self) -> dict[str, bytes]:
        """Each exercise of no course, without its solution and its hidden cases."""
        return {
            name: self._handed_out(self._own[name]) for name in self._exercises if name in self._own
        }

    def _handed_out(self, exercise: Exercise) -> bytes:
        wrong = exercise.mistakes.items()
        answers = {words: answers_of(exercise, f) if callable(f) else f for words, f in wrong}
        bare = replace(exercise, truth=None, hidden_cases=(), make_cases=list, mistakes=answers)
        cases = [case._replace(shown=exercise.right_answer(case)) for case in exercise.key.cases]
        bare.key, bare.parameters = exercise.key._replace(cases=cases), exercise.parameters
        can_explain = True
        for hook in (hook for hook in HOOKS if hook != "call"):
            try:
                self._pickled(getattr(exercise, hook, None), exercise.name)
            except HoldsASolution:
                setattr(bare, hook, bool)  # it is never called, since no report is written
                can_explain = False
        return self._pickled((bare, can_explain), exercise.name)

    def _pickled(self, value: object, name: str) -> bytes:
        every = [*self._exercises.values(), *self._own.values()]
        solutions = {
            id(each.truth) for each in every if each.is_secret and definitions_of(each.truth)
        }

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def persistent_id(self, part: object) -> None:
                if id(part) in solutions:
                    raise HoldsASolution(
                        f"The cases or the call= of {name} use a solution, which a student's code "
                        "could then read. Give them a function of their own."
                    )

        Pickler(content := io.BytesIO()).dump(value)
        return content.getvalue()

    def passes(self, name: str, observed: str, on_hidden_cases: bool) -> int:
        """How many cases an answer passes, given what it did on each."""
        exercise = self._exercises[name]
        exercise = exercise.hidden or exercise if on_hidden_cases else exercise
        pairs = zip(exercise.key.cases, plain.loads(observed, TUPLES), strict=False)
        return sum(bool(exercise.accepts(case, value)) for case, value in pairs)

    def hidden_failure(self, name: str, observed: str) -> str:
        """The first hidden case that an answer fails, in words for the staff."""
        hidden, values = self._exercises[name].hidden, plain.loads(observed, TUPLES)
        assert hidden
        for case, given in zip_longest(hidden.key.cases, [[value] for value in values]):
            if not given or not hidden.accepts(case, *given):
                setting = " ".join(filter(None, hidden.setting_of(case)))
                return f"{hidden.call_of(case)} should {_contrast(case, given)}. {setting}".strip()
        return ""


def _contrast(case: Case, given: list[Any] | None) -> str:
    """`given` holds what the answer did, unless it gave none."""
    right, theirs, verb = case.expected, given and given[0], "give"
    if isinstance(right, Effects):
        theirs = theirs if isinstance(theirs, Effects) else Effects(theirs, None, None)
        parts = zip(["give", "print", "leave its arguments as"], right, theirs, strict=True)
        verb, right, theirs = max(parts, key=lambda part: not same(*part[1:]))
    should = f"raise {case.raises}" if case.raises else f"{verb} {short_repr(right, 500)}"
    if isinstance(theirs, Raised):
        return f"{should}, but raised {theirs.names[0]}"
    return f"{should}, but gave {short_repr(theirs, 500) if given else 'no answer'}"


def _blind_key(exercise: Exercise) -> object:
    return exercise.key._replace(cases=exercise.blind_cases)
