"""Exercises that instructors write: what to compare is learned by running their solution."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from chesskit.checking.answers import comparable, in_any_order, same, show
from chesskit.checking.exercise import (
    Arguments,
    Aspect,
    Case,
    Exercise,
    Finding,
    Mistake,
    Trial,
    Typed,
)
from chesskit.checking.judge import try_every_case
from chesskit.checking.symptoms import example_of
from chesskit.checking.trouble import explain_error
from chesskit.rules.errors import InputError, plural, quote
from chesskit.running.budget import Limits
from chesskit.running.console import NoMoreInput
from chesskit.running.fence import is_harmless
from chesskit.running.runner import Function, Runner, accepts
from chesskit.running.source import definitions_of, place_of

GENEROUS = Limits(steps=30_000_000, steps_in_all=300_000_000, memory=2**30, seconds=30)
SLOWER = 20  # how many times the solution's steps an answer may take


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithMistakes(Exercise):
    mistakes: Mapping[str, Function] = field(default_factory=dict)

    def right_value(self, arguments: Arguments) -> Any:
        return self.truth(*deepcopy(arguments))

    @cached_property
    def key(self) -> list[Case]:
        with Runner(GENEROUS) as runner:
            return [self._solve(case, runner) for case in self.cases()]

    def has_harmless_cases(self) -> bool:
        return all(is_harmless(case.arguments) for case in self.key)

    def find_fault(self, trials: list[Trial]) -> Finding | None:
        first = next(trial for trial in trials if not trial.passed)
        for number, (sentence, function) in enumerate(self.mistakes.items(), start=1):
            theirs = tuple(t.error or t.actual for t in try_every_case(self, function))
            if same(theirs, tuple(trial.actual for trial in trials)):
                return Finding(first, example_of(self, first), Mistake(f"own_{number}", sentence))
        return None


class OwnExercise:
    """Pass it to check(), hint() and solution() in place of a name."""

    def __init__(self, solution: Function, cases: list[Typed], **settings: Any) -> None:
        self.name: str = settings["name"]
        self._solution, self._cases, self._settings = solution, cases, settings

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @cached_property
    def _exercise(self) -> Exercise:
        """Made on first use, when all that the solution needs has been defined."""
        compares, limits = self._study()
        parameters = list(inspect.signature(self._solution).parameters)
        return WithMistakes(
            parameters=", ".join(parameters[: len(self._cases[0].arguments)]),
            cases=lambda: self._cases,
            truth=self._solution,
            compares=compares,
            limits=limits,
            reference=self._source,
            **self._settings,
        )

    def _study(self) -> tuple[tuple[Aspect, ...], Limits]:
        returns = prints = reorders = changes = False
        most_steps = 0
        with Runner(GENEROUS) as runner:
            for case in self._cases:
                copies, spent = deepcopy(case.arguments), runner.budget.spent
                value, error = runner.call(self._solution, copies, case.lines)
                if error:
                    raise self._explain(case, error) from error
                most_steps = max(most_steps, runner.budget.spent - spent)
                returns |= value is not None
                prints |= runner.console.has_printed
                for before, after in zip(case.arguments, copies, strict=True):
                    reorders |= not same(comparable(before), comparable(after))
                    changes |= not same(in_any_order(before), in_any_order(after))
        # A solution that sorts its list on the way to an answer doesn't ask that of everyone.
        is_incidental = returns and reorders and not changes
        wanted: dict[Aspect, bool] = {
            "value": returns or not (prints or reorders),
            "printed": prints,
            "arguments": not is_incidental and not self._has_only_frozen_arguments(),
        }
        usual = Limits()
        steps = max(usual.steps, SLOWER * most_steps)
        limits = Limits(
            steps,
            max(usual.steps_in_all, SLOWER * runner.budget.spent),
            usual.memory + 4 * runner.budget.growth,
            usual.seconds * steps / usual.steps,
        )
        return tuple(aspect for aspect in wanted if wanted[aspect]), limits

    def _has_only_frozen_arguments(self) -> bool:
        return all(deepcopy(case.arguments) is case.arguments for case in self._cases)

    def _explain(self, case: Typed, error: BaseException) -> InputError:
        call = f"{self.name}({', '.join(map(show, case.arguments))})"
        what = explain_error(error, case.lines).sentence.replace("Your code", "It")
        if isinstance(error, NoMoreInput):
            what = "It asks for more input than it is given; list each case's lines in typed=."
        place = place_of(error)
        where = f" It was at line {place.line}: {place.text}" if place else ""
        return InputError(
            f"The exercise {self.name} is broken, and no answer is to blame: its own solution "
            f"fails on {call}. {what}{where}\nMend the solution, or leave that case out."
        )

    def _source(self) -> str | None:
        return "\n\n\n".join(d.text for d in definitions_of(self._solution)) or None


def exercise(
    name: str,
    solution: Function,
    cases: Iterable[tuple[Any, ...]],
    *,
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Function] | None = None,
    typed: Iterable[Sequence[str] | str] | None = None,
    any_order: bool = False,
) -> OwnExercise:
    """Make an exercise to pass to check(), hint() and solution().

    `cases` are tuples of arguments, the simplest first, and `typed` holds for each case the lines
    that input() gives. An answer must return, print and do to its arguments what `solution` does.
    `any_order` accepts a returned list in any order. `mistakes` maps a sentence to a wrong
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
    scripts = [_lines(lines) for lines in ([()] * len(calls) if typed is None else typed)]
    if len(scripts) != len(calls):
        raise InputError(
            f"{name} has {plural(len(calls), 'case')}, but typed= has {len(scripts)}; "
            "give one list of lines for each case."
        )
    return OwnExercise(
        solution,
        list(map(Typed, calls, scripts)),
        name=name,
        hints=[hints] if isinstance(hints, str) else hints,
        form=in_any_order if any_order else comparable,
        mistakes=mistakes or {},
    )


def _lines(typed: object) -> list[str]:
    if isinstance(typed, list | tuple):
        return [str(line) for line in typed]
    return str(typed).splitlines() or [""]
