"""check(), hint() and solution()."""

from dataclasses import replace

from chesskit.checking.exercise import Exercise
from chesskit.checking.explain import examine
from chesskit.checking.judge import Status
from chesskit.checking.own import OwnExercise
from chesskit.checking.result import Result
from chesskit.exercises.catalogue import find
from chesskit.rules.errors import InputError, plural, quote
from chesskit.running.runner import Function

# The mended code from each exercise's latest check, which is its last hint.
_fixes: dict[Exercise, str | None] = {}


class Text(str):
    """A string that a notebook shows without quotes and escapes."""

    def __repr__(self) -> str:
        return str(self)


def check(exercise: str | OwnExercise, function: Function) -> Result:
    """Run your function on every case of an exercise: `check("rook", my_rook)`."""
    found = find(exercise)
    result = examine(found, function)
    _fixes[found] = result.fix
    if result.status in (Status.PASSED, Status.NOT_ATTEMPTED) or not isinstance(exercise, str):
        return result
    report = replace(result._report, more_help=f'For a hint, run ck.hint("{found.name}").')
    return replace(result, _report=report)


def hint(exercise: str | OwnExercise, number: int = 1) -> str:
    """A hint for an exercise. Higher numbers give more away."""
    found = find(exercise, 'ck.hint("rook")')
    hints = list(found.hints)
    if fix := _fixes.get(found):
        hints.append(f"Here is the code that you last checked, mended.\n\n{fix}\n")
    count = len(hints)
    if not isinstance(number, int) or number < 1:
        raise InputError(f"There is no hint {quote(number)}; hints are numbered from 1.")
    name = f'"{found.name}"' if isinstance(exercise, str) else "..."
    if number > count:
        return Text(f"{found.name} has {plural(count, 'hint')}. For more help: ck.solution({name})")
    more = f"ck.hint({name}, {number + 1})" if number < count else f"ck.solution({name})"
    return Text(f"Hint {number} of {count}: {hints[number - 1]}\nFor more help: {more}")


def solution(exercise: str | OwnExercise) -> str:
    """The source code of one solution to an exercise."""
    found = find(exercise, 'ck.solution("rook")')
    source = found.reference()
    if source is None:
        raise InputError(
            f"The solution of {found.name} is not available here; ask your instructor."
        )
    return Text(source)
