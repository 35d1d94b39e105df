"""The process that holds the course's source. It judges values, and runs no student's code.

It is a confined child too, because a course that lies in a student's folder is their code.
"""

import io
import re
from dataclasses import replace
from pathlib import Path
from types import FunctionType
from typing import Any

import cloudpickle

from chesskit.teaching.building.handout import HOOKS, handout_of, secrets_at_risk
from chesskit.teaching.checker.judge.compare import DictItems, SetItems, same
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Case, Effects, Raised
from chesskit.teaching.checker.judge.symptoms import answers_of
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.checker.run.values import short_repr
from chesskit.teaching.course.notebook_file import fingerprint
from chesskit.teaching.grading.course_files import MARKER, readable_cells
from chesskit.teaching.grading.marks import Facts, Task
from chesskit.teaching.grading.rubric import own_exercises
from chesskit.teaching.isolation import plain
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.workspace.folder import is_a_source, open_course
from chesskit.wording import InputError

TUPLES = DictItems, Effects, Raised, SetItems


class HoldsASolution(InputError):
    pass


class Examiner:
    def __init__(self, _: Parent, task: Task, names: list[str]) -> None:
        self._course = open_course(task.course)
        self._course.add_data(Path.cwd())
        self._own = {name: own_exercises(file)[name] for name, file in task.own.items()}
        self._exercises = {name: self._own.get(name) or self._course.find(name) for name in names}
        self._every = self._exercises | self._own
        for exercise in self._exercises.values():
            exercise.require_something_to_compare()
            exercise.hidden  # noqa: B018  (working it out runs the solution)

    def facts(self, name: str) -> Facts:
        exercise, blind_key = self._exercises[name], None
        if hidden := exercise.hidden:
            blind_key = self._pickled(hidden.key._replace(cases=hidden.blind_cases), name)
        visible, further = len(exercise.key.cases), len(exercise.hidden_cases)
        return Facts(visible, further, exercise.praise(), self._offered(name), blind_key)

    def _offered(self, name: str) -> list[str]:
        """List the ck names that the lesson's solutions use, which answers may use too."""
        lesson = None if name in self._own else self._course.lesson_of(name)
        solutions = map(self._course.solution_of, lesson.exercises if lesson else ())
        texts = [part.text for solution in solutions for part in definitions_of(solution)]
        return re.findall(r"\bck\.(\w+)", "\n".join(texts))

    def secrets(self) -> tuple[set[str], set[str]]:
        """The names of the solutions, and a digest of each file or cell that holds one."""
        solutions = [each.given_solution for each in self._every.values()]
        codes = [each.__code__ for each in solutions if isinstance(each, FunctionType)]
        files = {Path(code.co_filename) for code in codes}
        texts = [cell.source for file in files for cell in readable_cells(file)]
        solved = (cell["source"] for each in self._course.lessons for cell in each.solved["cells"])
        texts += [source for source in solved if MARKER in source]
        return {*self._every, *(code.co_name for code in codes)}, set(map(fingerprint, texts))

    def handout(self) -> dict[Path, bytes] | None:
        """Rebuild the handout up to the last graded lesson, unless the course is a handout."""
        if not is_a_source(self._course):
            return None
        marked = filter(None, map(self._course.lesson_of, self._exercises.keys() - self._own))
        last = max((lesson.number for lesson in marked), default="99z")
        lessons = [each for each in self._course.own_lessons if each.number <= last]
        for fault in (fault for each in lessons for fault in secrets_at_risk(each)):
            raise InputError(fault)
        return handout_of(self._course, lessons)

    def own(self) -> dict[str, bytes]:
        """Pickle each exercise that is in no course, without its solution and hidden cases."""
        return {n: self._handed_out(e) for n, e in self._exercises.items() if n in self._own}

    def _handed_out(self, exercise: Exercise) -> bytes:
        wrong = exercise.mistakes.items()
        answers = {words: answers_of(exercise, f) if callable(f) else f for words, f in wrong}
        bare = replace(
            exercise, given_solution=None, hidden_cases=(), make_cases=list, mistakes=answers
        )
        cases = [case._replace(shown=exercise.right_answer(case)) for case in exercise.key.cases]
        bare.key, bare.parameters = exercise.key._replace(cases=cases), exercise.parameters
        can_explain = True
        for hook in (hook for hook in HOOKS if hook != "call"):
            try:
                self._pickled(getattr(exercise, hook, None), exercise.name)
            except HoldsASolution:
                setattr(bare, hook, bool)  # a dummy, as no report will be written
                can_explain = False
        return self._pickled((bare, can_explain), exercise.name)

    def _pickled(self, value: object, name: str) -> bytes:
        secret = (each.given_solution for each in self._every.values() if each.is_secret)
        solutions = {id(each) for each in secret if definitions_of(each)}

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def persistent_id(self, part: object) -> None:
                if id(part) in solutions:
                    raise HoldsASolution(
                        f"The cases or the call= of {name} use a solution, which a student's code "
                        "could then read. Give them a function of their own."
                    )

        Pickler(content := io.BytesIO()).dump(value)
        return content.getvalue()

    def passes(self, name: str, observed: str) -> int:
        """Count the visible cases that an answer passes, given what it did on each."""
        return sum(_verdicts(self._exercises[name], plain.loads(observed, TUPLES)))

    def passes_hidden(self, name: str, observed: str) -> tuple[int, str]:
        """Count the hidden cases that it passes, and describe its first failure for the staff."""
        hidden, values = self._exercises[name].hidden, plain.loads(observed, TUPLES)
        assert hidden
        verdicts = _verdicts(hidden, values)
        if sum(verdicts) == len(hidden.key.cases):
            return sum(verdicts), ""
        at = [*verdicts, False].index(False)  # an answer that was stopped has too few values
        case = hidden.key.cases[at]
        setting = " ".join(filter(None, hidden.setting_of(case)))
        failure = f"{hidden.call_of(case)} should {_contrast(case, values[at : at + 1])}. {setting}"
        return sum(verdicts), failure.strip()


def _verdicts(exercise: Exercise, values: list[Any]) -> list[bool]:
    pairs = zip(exercise.key.cases, values, strict=False)
    return [bool(exercise.accepts(case, value)) for case, value in pairs]


def _contrast(case: Case, given: list[Any]) -> str:
    """Finish the sentence "It should ...". `given` holds the answer's value, or is empty."""
    right, theirs, verb = case.expected, given[0] if given else None, "give"
    if isinstance(right, Effects):
        theirs = theirs if isinstance(theirs, Effects) else Effects(theirs, None, None)
        parts = zip(["give", "print", "leave its arguments as"], right, theirs, strict=True)
        verb, right, theirs = max(parts, key=lambda part: not same(*part[1:]))
    should = f"raise {case.raises}" if case.raises else f"{verb} {short_repr(right, 500)}"
    if isinstance(theirs, Raised):
        return f"{should}, but raised {theirs.names[0]}"
    return f"{should}, but gave {short_repr(theirs, 500) if given else 'no answer'}"
