"""Exercises that instructors write."""

import inspect
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from chesskit.exercises.diagnosis import by_lookalikes
from chesskit.exercises.exercise import CaseExercise
from chesskit.exercises.running import Function, accepts, on_copies
from chesskit.rules.errors import InputError, quote


@dataclass(frozen=True, kw_only=True, repr=False)
class OwnExercise(CaseExercise):
    solution: Function

    def source(self) -> str | None:
        try:
            return textwrap.dedent(inspect.getsource(self.solution)).strip()
        except (OSError, TypeError):
            return None

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"


def exercise(
    name: str,
    solution: Function,
    cases: Iterable[tuple[Any, ...]],
    *,
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Function] | None = None,
) -> OwnExercise:
    """Make an exercise to pass to check(), hint() and solution().

    `cases` are tuples of arguments, the simplest first. `mistakes` maps a sentence to a wrong
    solution: a learner whose answers all equal that solution's is shown the sentence.
    """
    calls = [case if isinstance(case, tuple) else (case,) for case in cases]
    if not calls:
        raise InputError(f"{name} has no cases, so anything would pass; give at least one.")
    for call in calls:
        if not callable(solution) or not accepts(solution, len(call)):
            raise InputError(
                f"The solution of {name} can't be called with {quote(call)}; "
                "give a function, and cases that are tuples of its arguments."
            )
    wrong = [(partial(on_copies, function), text) for text, function in (mistakes or {}).items()]
    return OwnExercise(
        name,
        ", ".join(list(inspect.signature(solution).parameters)[: len(calls[0])]),
        [hints] if isinstance(hints, str) else hints,
        solution=solution,
        cases=lambda: calls,
        truth=partial(on_copies, solution),
        invoke=on_copies,
        diagnose=by_lookalikes(*wrong),
    )
