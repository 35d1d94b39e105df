"""One mark for one exercise. This runs in the student's own process."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from chesskit.checking.exercise import Exercise
from chesskit.checking.explain import examine
from chesskit.checking.judge import judge
from chesskit.checking.page import report_html
from chesskit.checking.programs.check import JOBS, check_program
from chesskit.checking.result import Result
from chesskit.course.answers import Answer, Broken, Missing, find_answers
from chesskit.course.cells import Unreadable
from chesskit.course.grading import borrowing
from chesskit.course.grading.choice import own_exercises
from chesskit.course.grading.marks import Job, Mark, Task
from chesskit.course.grading.uses import Use
from chesskit.course.lessons import lesson_of
from chesskit.course.mine import load
from chesskit.exercises.catalogue import find
from chesskit.rules.errors import listing
from chesskit.running.source import definitions_of

NOTHING = Mark("not_attempted", "Nothing is written for this exercise.")
NOT_FOUND = Mark("not_attempted", "Your files hold nothing of this name.", flag="not found")
Explain = Callable[[], Mark]


def marks(task: Task, job: Job) -> Iterator[tuple[Mark, bool]]:
    """A mark for each exercise, and whether it is final.

    A verdict comes ahead of its explanation, so that it stands if explaining goes wrong.
    """
    own = {name: each for file in task.own_files for name, each in own_exercises(file).items()}
    # Their folders come last, so that a random.py there hides nothing of ours.
    sys.path += dict.fromkeys(str(file.parent) for file in job.files)
    for name in task.exercises:
        os.chdir(job.folder)
        try:
            if name in JOBS and name not in own:
                mark = _program(task, job, name)
            else:
                mark, explain = _function(task, job, own.get(name) or find(name))
                if explain:
                    yield mark, False
                    with suppress(Exception):
                        mark = explain()
        except Exception as error:
            why = f"chesskit could not check this ({type(error).__name__}: {error})"[:300]
            mark = Mark("unclear", f"{why}.", flag=f"mark by hand, as {why}")
        job.marks[name] = mark
        yield mark, True


def _function(task: Task, job: Job, exercise: Exercise) -> tuple[Mark, Explain | None]:
    """As for the learner at home, any version that passes counts, or else the last is shown."""
    files = [file for file in job.files if file.suffix.lower() in (".py", ".ipynb")]
    helpers, tried = set[str](), []
    try:
        for answer in find_answers(exercise.name, files):
            tried.append(_version(task, job, files, exercise, answer))
            if tried[-1][0].status == "passed":
                return tried[-1]
            helpers |= {name for each in answer.statements for name in each.needs_later}
    except Missing:
        tried.append((NOT_FOUND, None))
    except Unreadable as error:
        tried.append((Mark("error", str(error), flag=str(error)), None))
    except Broken as error:
        tried.append((_broken(error), None))
    use = borrowing.in_place_of(exercise.name, helpers, files)
    return (_borrowed(use), None) if use else tried[0]


def _version(
    task: Task, job: Job, files: list[Path], exercise: Exercise, answer: Answer
) -> tuple[Mark, Explain | None]:
    if answer.is_blank:
        return NOTHING, None
    if use := borrowing.in_answer(answer.name, answer.statements, files, task.allowed):
        return _borrowed(use), None
    try:
        function = load(answer)
    except Broken as error:
        return _broken(error), None
    verdict = judge(exercise, function)
    if verdict:
        return Mark("passed", f"All {verdict.total:,} cases pass."), None
    if verdict.status == "not_attempted":
        return NOTHING, None
    sentence = f"The same {verdict.failed:,} of {verdict.total:,} cases fail."
    mark = Mark(verdict.status, sentence, f"{exercise.name} {verdict.fingerprint}")

    def explain() -> Mark:
        if helpers := _helpers_to_blame(job, exercise, function):
            told = f"It passes every case with a right {listing(helpers)}, so mend yours first."
            return Mark(verdict.status, told)
        lines = [(each.first_line, each.text) for each in definitions_of(function)]
        same = sha256(ascii([mark.group, answer.source, lines]).encode()).hexdigest()
        with suppress(OSError, ValueError):
            return Mark(*json.loads((task.reports / same).read_bytes()))
        explained = _reported(task, mark, examine(exercise, function, verdict))
        (task.reports / same).write_bytes(json.dumps(explained).encode())
        return explained

    return mark, explain


def _helpers_to_blame(job: Job, exercise: Exercise, function: Any) -> list[str]:
    """The earlier answers that are all that is wrong with this."""
    namespace = getattr(function, "__globals__", {})
    failed = [name for name, mark in job.marks.items() if mark.status != "passed"]
    wrong = [name for name in failed if name in namespace and lesson_of(name)]
    with patch.dict(namespace, {name: find(name).truth for name in wrong}):
        return wrong if wrong and judge(exercise, function) else []


def _program(task: Task, job: Job, name: str) -> Mark:
    if not job.files:
        return NOT_FOUND
    borrowed = borrowing.in_programs(job.files, task.allowed)
    # The files that borrow are left out, so that the student's other programs still count.
    with TemporaryDirectory(dir=task.reports, ignore_cleanup_errors=True) as scratch:
        own = Path(copytree(job.folder, Path(scratch, "program")))
        for file in borrowed:
            (own / file.relative_to(job.folder)).unlink()
        result = check_program(name, own)
    if borrowed and result.status not in ("passed", "wrong"):
        return _borrowed(next(iter(borrowed.values())))
    flag = f"mark by hand. {result.diagnosis}" if result.status == "unclear" else ""
    return _reported(task, Mark(result.status, flag=flag), result)


def _reported(task: Task, mark: Mark, result: Result) -> Mark:
    result = replace(result, _report=replace(result._report, stepper=None))  # it is large
    html = report_html(result).encode(errors="replace")
    report = task.reports / f"{sha256(html).hexdigest()}-{os.getpid()}.html"
    report.write_bytes(html)
    sentence = result.diagnosis or result._report.behavior or mark.sentence
    # An instructor's mistakes are numbered anew in each exercise.
    named = result.mistake and result.mistake.replace("own_", f"{result._exercise}_")
    group = "" if mark.flag else named or mark.group
    return mark._replace(sentence=sentence, group=group, report=str(report))


def _borrowed(use: Use) -> Mark:
    sentence = f"This answer takes its result from chesskit, so it earns no point. See {use}"
    return Mark("borrowed", sentence, flag=f"borrowed from chesskit in {use}")


def _broken(error: Broken) -> Mark:
    return Mark("error", f"{error}\n{error.text}", "a_cell_does_not_run")
