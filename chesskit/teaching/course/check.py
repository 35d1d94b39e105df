"""check(), hint() and solution()."""

from dataclasses import replace

from chesskit.teaching.checker.examine import examine
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.course.folder import course_at
from chesskit.wording import InputError, plural, quote


class Text(str):
    """A string that a notebook shows without quotes and escapes."""

    def __repr__(self) -> str:
        return str(self)


def _find(exercise: object, example: str = 'ck.check("rook", rook)') -> Exercise:
    if isinstance(exercise, Exercise):
        return exercise
    if isinstance(exercise, str):
        return course_at().find(exercise)
    name = getattr(exercise, "__name__", "")
    example = example.replace("rook", name) if name in course_at().names else example
    raise InputError(f"Give the exercise's name first, in quotes: {example}")


def check(exercise: str | Exercise, function: Function) -> Result:
    """Run your function on every case of an exercise: `check("rook", my_rook)`."""
    found = _find(exercise)
    result = examine(found, function)
    found.latest_fix = result.fix
    if (
        result.status in (Status.PASSED, Status.NOT_ATTEMPTED)
        or not isinstance(exercise, str)
        or not (found.hints or result.fix)
    ):
        return result
    report = replace(result._report, more_help=f'For a hint, run ck.hint("{found.name}").')
    return replace(result, _report=report)


def hint(exercise: str | Exercise, number: int = 1) -> str:
    """A hint for an exercise. Higher numbers give more away."""
    found = _find(exercise, 'ck.hint("rook")')
    hints = list(found.hints)
    if fix := found.latest_fix:
        hints.append(f"Here is the code that you last checked, fixed.\n\n{fix}\n")
    count = len(hints)
    if not isinstance(number, int) or number < 1:
        raise InputError(f"There is no hint {quote(number)}; hints are numbered from 1.")
    name = f'"{found.name}"' if isinstance(exercise, str) else "..."
    last = f"ck.solution({name})" if found.source else "ask your instructor."
    if number > count:
        return Text(f"{found.name} has {plural(count, 'hint')}. For more help: {last}")
    more = f"ck.hint({name}, {number + 1})" if number < count else last
    return Text(f"Hint {number} of {count}: {hints[number - 1]}\nFor more help: {more}")


def solution(exercise: str | Exercise) -> str:
    """The source code of one solution to an exercise."""
    found = _find(exercise, 'ck.solution("rook")')
    if found.source is None:
        raise InputError(
            f"The solution of {found.name} is not available here; ask your instructor."
        )
    return Text(found.source)
