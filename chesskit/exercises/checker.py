"""check(), hint() and solution()."""

from dataclasses import replace

from chesskit.exercises.catalogue import CATALOGUE
from chesskit.exercises.course import solution_source
from chesskit.exercises.exercise import Exercise
from chesskit.exercises.own import OwnExercise
from chesskit.exercises.result import Result, not_run
from chesskit.exercises.running import Function, unusable
from chesskit.rules.errors import InputError, nearest, plural, quote


class Text(str):
    """A string that a notebook shows without quotes and escapes."""

    def __repr__(self) -> str:
        return str(self)


def check(exercise: str | Exercise, function: Function) -> Result:
    """Run your function on every case of an exercise: `check("rook", my_rook)`."""
    found = _find(exercise)
    if problem := unusable(function, found.parameters):
        return not_run(found.name, problem)
    result = found.grade(function)
    if result._passed or not isinstance(exercise, str):
        return result
    return replace(
        result, _footnote=f'{result._footnote} For a hint, run ck.hint("{found.name}").'.strip()
    )


def hint(exercise: str | Exercise, number: int = 1) -> str:
    """A hint for an exercise. Higher numbers give more away."""
    found = _find(exercise)
    count = len(found.hints)
    if not isinstance(number, int) or number < 1:
        raise InputError(f"There is no hint {quote(number)}; hints are numbered from 1.")
    name = f'"{found.name}"' if isinstance(exercise, str) else "..."
    if number > count:
        return Text(f"{found.name} has {plural(count, 'hint')}. For more help: ck.solution({name})")
    more = f"ck.hint({name}, {number + 1})" if number < count else f"ck.solution({name})"
    return Text(f"Hint {number} of {count}: {found.hints[number - 1]}\nFor more help: {more}")


def solution(exercise: str | Exercise) -> str:
    """The source code of one solution to an exercise."""
    found = _find(exercise)
    source = found.source() if isinstance(found, OwnExercise) else solution_source(found.name)
    if source is None:
        raise InputError(
            f"The solution of {found.name} is not available here; ask your instructor."
        )
    return Text(source)


def _find(exercise: object) -> Exercise:
    if isinstance(exercise, Exercise):
        return exercise
    if not isinstance(exercise, str):
        raise InputError('Give the exercise\'s name first, in quotes: ck.check("rook", my_rook).')
    if found := CATALOGUE.get(exercise.strip().lower()):
        return found
    match = nearest(exercise, CATALOGUE)
    cure = f"did you mean {match}?" if match else "use the name that the lesson gives."
    raise InputError(f"{quote(exercise)} is not an exercise; {cure}")
