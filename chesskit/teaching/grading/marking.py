"""One student's marks. This runs in the student's own process."""

import json
import os
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from chesskit.teaching.checker.examine import examine, first_look
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Judgement, judge
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.checker.run.values import ADDRESS
from chesskit.teaching.course.folder import open_course
from chesskit.teaching.course.saved_work import SavedWork, Standing, State
from chesskit.teaching.grading.borrowing import BORROWED, Guard, WatchedWork, why_borrowed
from chesskit.teaching.grading.course_files import not_read, students_own
from chesskit.teaching.grading.marks import Job, Mark, Task
from chesskit.teaching.grading.rubric import own_exercises
from chesskit.teaching.grading.whole_programs import check_hand_in
from chesskit.teaching.programs.check import JOBS
from chesskit.teaching.programs.requirements import FAILED, NOT_TESTED
from chesskit.wording import listing

NOTHING = Mark("not_attempted", "Nothing is written for this exercise.")
NOT_FOUND = Mark("not_attempted", "Your files hold nothing of this name.", flag="not found")
# An exercise, its mark, and whether that is final.
Marks = Iterator[tuple[str, Mark, bool]]


def marks(task: Task, job: Job, names: list[str], guard: Guard) -> Marks:
    """A verdict comes ahead of its explanation, so that it stands if explaining goes wrong."""
    course = open_course(task.course)
    own = {name: each for file in task.own_files for name, each in own_exercises(file).items()}
    exercises = [*own.values(), *(course.find(n) for n in names if n in course.names)]
    files = students_own(job.files, exercises)
    by_lesson = defaultdict(list)
    for name in names:
        if name in own or name not in JOBS:
            lesson = None if name in own else course.lesson_of(name)
            by_lesson[lesson and lesson.file].append(own.get(name) or course.find(name))
        elif guard(name, name):
            yield from _or_by_hand([name], _program(task, job, name))
        else:
            yield name, job.troubles[name][1], True
    for file, exercises in by_lesson.items():
        lesson = course.find_lesson(file) if file else None
        work = WatchedWork(course, job.folder, files, lesson, task.allowed, guard)
        found = _or_by_hand([e.name for e in exercises], _functions(task, job, work, exercises))
        for name, mark, is_final in found:
            if (
                mark.status != "passed"
                and not mark.flag
                and (unread := [*not_read(job.files, files)])
            ):
                mark = mark._replace(flag=f"not read: {unread[0].relative_to(job.folder)}")
            yield name, mark, is_final


def _or_by_hand(names: list[str], found: Marks) -> Marks:
    left = set(names)
    try:
        for name, mark, is_final in found:
            left -= {name} if is_final else set()
            yield name, mark, is_final
    except Exception as error:
        why = f"chesskit could not check this ({type(error).__name__}: {error})"[:300]
        mark = Mark("unclear", f"{why}.", flag=f"mark by hand, as {why}")
        yield from ((name, mark, True) for name in left)


def _functions(task: Task, job: Job, work: WatchedWork, exercises: list[Exercise]) -> Marks:
    found = work.judge(exercises, work.files)
    borrowed = work.borrowed(exercises, found)
    troubles = dict(job.troubles.values())
    for exercise in exercises:
        name, standing = exercise.name, found[exercise.name]
        if name in borrowed:
            yield name, _borrowed(borrowed[name]), True
        elif standing.state == State.PASSES:
            yield name, Mark("passed", exercise.praise() or "It passes."), True
        elif name in troubles:
            yield name, job.marks.get(name, troubles[name]), True
        elif standing.state == State.FAILS:
            yield from _failure(task, work, exercise, standing)
        else:
            yield name, _not_tried(standing), True


def _not_tried(standing: Standing) -> Mark:
    if standing.state == State.BROKEN:
        return Mark("error", standing.problem, "a_cell_does_not_run")
    if standing.state == State.UNREADABLE:
        return Mark("error", standing.problem, flag=standing.problem)
    return NOTHING if standing.state == State.BLANK else NOT_FOUND


def _failure(task: Task, work: SavedWork, exercise: Exercise, standing: Standing) -> Marks:
    name = exercise.name
    with work.function_of(name, standing) as function:
        work.may_try(f"the report on {name}", name)
        verdict = judge(exercise, function)
        if verdict:
            raise ValueError("it passes one time, and fails another")
        sentence = f"{verdict.failed:,} of {verdict.total:,} cases fail."
        mark = Mark(verdict.status, sentence, f"{name} {verdict.fingerprint}")
        yield name, mark, False
        with suppress(Exception):
            mark = yield from _explained(task, mark, exercise, function, verdict)
    yield name, mark, True


def _explained(
    task: Task, mark: Mark, exercise: Exercise, function: Any, verdict: Judgement
) -> Generator[tuple[str, Mark, bool], None, Mark]:
    code = [(each.first_line, each.text, each.uses()) for each in definitions_of(function)]
    same = task.reports / sha256(ADDRESS.sub("", ascii([mark.group, code])).encode()).hexdigest()
    with suppress(OSError, ValueError):
        return Mark(*json.loads(same.read_bytes()))
    yield exercise.name, mark._replace(text=str(first_look(exercise, function, verdict))), False
    result = examine(exercise, function, verdict)
    if result._through and set(result._through) <= set(task.exercises):
        told = f"It passes every case with a right {listing(result._through)}, so mend yours first."
        mark = Mark(verdict.status, told)
    else:
        mark = _reported(task, mark, result)
    same.write_bytes(json.dumps(mark).encode())
    return mark


def _program(task: Task, job: Job, name: str) -> Marks:
    if not job.files:
        yield name, NOT_FOUND, True
        return
    result = check_hand_in(name, job.folder, task.settings, task.allowed)
    if isinstance(result, str):
        yield name, _borrowed(result), True
        return
    outcomes = result.requirements or {}
    untested = [step for step, outcome in outcomes.items() if outcome == NOT_TESTED]
    flag = f"{listing(untested)} not tested, to mark by hand" if untested else ""
    if result.mistake in ("not_followed", "cannot_run", "compile_error"):
        flag = f"{result.diagnosis} What is not tested is to mark by hand"
    whole = _reported(task, Mark(result.status, flag=flag), result)
    parts = dict.fromkeys(outcomes, Mark("passed", "It passes."))
    parts |= dict.fromkeys(untested, Mark("unclear", "This was not tested."))
    for step in (step for step, outcome in outcomes.items() if outcome == FAILED):
        part = result._parts.get(step, result)
        parts[step] = _reported(task, Mark(part.status), part)
    yield name, whole._replace(parts=parts), True


def _reported(task: Task, mark: Mark, result: Result) -> Mark:
    shown = replace(result._report, stepper=None, more_help="")  # the stepper is large
    result = replace(result, _report=shown)
    html = result._html().encode(errors="replace")
    report = task.reports / f"{sha256(html).hexdigest()}-{os.getpid()}.html"
    report.write_bytes(html)
    report.with_suffix(".txt").write_bytes(str(result).encode(errors="replace"))
    sentence = result.diagnosis or mark.sentence
    # An instructor's mistakes are numbered anew in each exercise.
    named = result.mistake and result.mistake.replace("own_", f"{result._exercise}_")
    group = "" if result.status == "unclear" else named or mark.group
    return mark._replace(sentence=sentence, group=group, report=str(report))


def _borrowed(place: str) -> Mark:
    return Mark(BORROWED, why_borrowed(place), flag=f"borrowed from chesskit in {place}")
