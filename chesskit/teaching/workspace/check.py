"""ck.check(), ck.hint() and ck.solution()."""

from dataclasses import replace
from typing import Any

from chesskit.teaching.checker.examine import examine
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.workspace.folder import course_at
from chesskit.wording import InputError, plural, quote

ITSELF: Any = object()  # means "not given"; a learner may pass None by mistake


class Text(str):
    """A string that a notebook shows without quotes and escapes."""

    def __repr__(self) -> str:
        return str(self)


def _find(exercise: object) -> Exercise:
    if isinstance(exercise, Exercise):
        return exercise
    course = course_at()
    if not (name := exercise if isinstance(exercise, str) else course.name_of(exercise)):
        what = getattr(exercise, "__name__", exercise)
        raise InputError(
            f"No exercise is called {quote(what)}. Give your function the name that the lesson "
            'uses, or put that name first, in quotes: ck.check("rook", my_rook)'
        )
    return course.find(name)


def _as_function(given: object) -> Function:
    if callable(given):
        return given
    name = given.name if isinstance(given, Exercise) else given
    example = name if isinstance(name, str) and name in course_at().names else "rook"
    raise InputError(
        f"ck.check needs your function itself, as in ck.check({example}): with no quotes around "
        f"its name, and no parentheses after it. It was given {quote(given)}."
    )


def check(exercise: str | Exercise | Function, function: Function = ITSELF) -> Result:
    """Run your function on every case of its exercise: `check(rook)`.

    If it has another name, give the exercise's name first: `check("rook", my_rook)`.
    """
    if function is ITSELF:
        function = _as_function(exercise)
    elif not isinstance(exercise, str | Exercise):
        raise InputError('Give one function, or a name in quotes first: ck.check("rook", my_rook)')
    found = _find(exercise)
    result = examine(found, function)
    found.latest_fix = result.fix
    is_failing = result.status not in (Status.PASSED, Status.NOT_ATTEMPTED)
    if not is_failing or isinstance(exercise, Exercise) or not (found.hints or result.fix):
        return result
    report = replace(result._report, more_help=f'For a hint, run ck.hint("{found.name}").')
    return replace(result, _report=report)


def hint(exercise: str | Exercise, number: int = 1) -> str:
    """A hint for an exercise. Higher numbers give more away."""
    found = _find(exercise)
    hints = list(found.hints)
    if fix := found.latest_fix:
        hints.append(f"Here is the code that you last checked, fixed.\n\n{fix}\n")
    count = len(hints)
    if not isinstance(number, int) or number < 1:
        raise InputError(f"There is no hint {quote(number)}; hints are numbered from 1.")
    name = f'"{found.name}"' if not isinstance(exercise, Exercise) else "..."
    last = f"ck.solution({name})" if found.source else "ask your instructor."
    if number > count:
        return Text(f"{found.name} has {plural(count, 'hint')}. For more help: {last}")
    more = f"ck.hint({name}, {number + 1})" if number < count else last
    return Text(f"Hint {number} of {count}: {hints[number - 1]}\nFor more help: {more}")


def solution(exercise: str | Exercise) -> str:
    """The source code of one solution to an exercise."""
    found = _find(exercise)
    if found.source is None:
        raise InputError(
            f"The solution of {found.name} is not available here; ask your instructor."
        )
    return Text(found.source)
