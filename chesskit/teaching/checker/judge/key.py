"""The answer key. Running the solution gives the right answers, and shows what to compare."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from traceback import extract_tb
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.compare import (
    SCALARS,
    comparable,
    in_any_order,
    same,
    yes_or_no,
)
from chesskit.teaching.checker.judge.records import Case, Effects
from chesskit.teaching.checker.run.budget import Limits
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.checker.run.values import fresh
from chesskit.teaching.isolation.guard import Refused

ASPECTS = Effects._fields
ONLY_THE_VALUE = ASPECTS[:1]
MUTABLE = frozenset([list, dict, set])
GENEROUS = Limits(steps=30_000_000, steps_in_all=300_000_000, memory=2**30, seconds=30)
# These mean that the solution is broken. Any other exception is the right answer to its case.
SIGNS_OF_A_BUG = NameError, ImportError, NotImplementedError, RecursionError, Refused
SLOWER = 20  # an answer may take this many times as many steps as the solution


class Key(NamedTuple):
    cases: list[Case]  # each with its right answer
    compares: tuple[str, ...] = ONLY_THE_VALUE
    form: Callable[[Any], Any] = comparable  # how a value is made comparable
    limits: Limits = Limits()
    # Handouts of the third release stored prompts and stderr as part of what is printed.
    counts_prompts: bool = False

    def observe(self, value: Any, arguments: Any, printed: str) -> Any:
        """Convert a call's result, arguments and output to the form of `Case.expected`."""
        if self.compares == ONLY_THE_VALUE:
            return self.form(value)
        lines = tuple(line.rstrip() for line in printed.rstrip().splitlines())
        return Effects(
            self.form(value) if "value" in self.compares else None,
            lines if "printed" in self.compares else None,
            comparable(arguments) if "arguments" in self.compares else None,
        )


class SolutionFails(Exception):
    """Its arguments are the case, and the error that the solution raised."""


class _Run(NamedTuple):
    value: Any
    arguments: Any  # as they were after the call
    printed: str
    error: BaseException | None = None


def work_out(
    solve: Function, cases: list[Case], compares: tuple[str, ...], any_order: bool, is_hidden: bool
) -> Key:
    """Run the solution on every case, to learn the right answers.

    If `compares` is empty, we compare whatever the solution returns, prints or changes. The limits
    grow with what the solution needs, unless only values are compared.
    """
    if compares == ONLY_THE_VALUE and not is_hidden and not any(case.typed for case in cases):
        with suppress(Exception, SystemExit):  # the slower path below handles exceptions
            values = _run_unwatched(solve, cases)
            form = _form_of(values, any_order)
            return Key(list(map(_answered, cases, map(form, values))), compares, form)
    runs, limits = _run_watched(solve, cases)
    ended = [(case, run) for case, run in zip(cases, runs, strict=True) if not run.error]
    if not ended and not is_hidden and (error := runs[0].error) and not is_raised_on_purpose(error):
        raise SolutionFails(cases[0], error)
    form = _form_of([run.value for _, run in ended], any_order)
    key = Key([], compares or _what_matters(ended), form, limits)
    for case, run in zip(cases, runs, strict=True):
        raises = type(run.error).__name__ if run.error else ""
        key.cases.append(_answered(case, ... if raises else key.observe(*run[:3]), raises))
    return key


def _answered(case: Case, answer: Any, raises: str = "") -> Case:
    is_frozen = SCALARS.issuperset(map(type, case.arguments))
    return Case(case.arguments, case.typed, answer, is_frozen, "", raises)


def is_raised_on_purpose(error: BaseException) -> bool:
    return bool(re.search(r"\b(raise|assert)\b", extract_tb(error.__traceback__)[-1].line or ""))


def _form_of(values: list[Any], any_order: bool) -> Callable[[Any], Any]:
    if any_order:
        return in_any_order
    return yes_or_no if {*map(type, values)} == {bool} else comparable


def _run_unwatched(solve: Function, cases: list[Case]) -> list[Any]:
    """Run the solution without counting its steps, which is many times quicker."""
    values = []
    with Runner() as runner:  # keeps its prints off the screen
        for case in cases:
            is_mutable = not MUTABLE.isdisjoint(map(type, case.arguments))
            can_change = is_mutable or type(case.arguments) is not tuple
            runner.guard.begin_case()
            value = solve(*(fresh(case.arguments) if can_change else case.arguments))
            values.append(value if type(value) is bool else comparable(value))
    return values


def _run_watched(solve: Function, cases: list[Case]) -> tuple[list[_Run], Limits]:
    runs, most_steps = [], 0
    with Runner(GENEROUS) as runner:
        budget = runner.budget
        for case in cases:
            copies, spent = fresh(case.arguments), budget.spent
            runner.guard.begin_case()
            value, error = runner.call(solve, copies, case.typed)
            error = None if isinstance(error, SystemExit) else error
            if error and (not isinstance(error, Exception) or isinstance(error, SIGNS_OF_A_BUG)):
                raise SolutionFails(case, error)
            most_steps = max(most_steps, budget.spent - spent)
            runs.append(_Run(comparable(value), copies, runner.console.stdout, error))
    usual = Limits()
    steps = max(usual.steps, SLOWER * most_steps)
    return runs, Limits(
        steps,
        max(usual.steps_in_all, SLOWER * budget.spent),
        usual.memory + 4 * budget.growth,
        usual.seconds * steps / usual.steps,
    )


def _what_matters(runs: Sequence[tuple[Case, _Run]]) -> tuple[str, ...]:
    returns = any(run.value is not None for _, run in runs)
    prints = any(run.printed for _, run in runs)
    changeable = [
        (before, after)
        for case, run in runs
        for before, after in zip(fresh(case.arguments), run.arguments, strict=True)
        if _can_change(before)
    ]
    reorders = any(not same(*map(comparable, pair)) for pair in changeable)
    changes = any(not same(*map(in_any_order, pair)) for pair in changeable)
    # If the solution only happens to sort its argument, answers don't have to sort it too.
    is_incidental = returns and reorders and not changes
    wanted = returns or not (prints or reorders), prints, changeable and not is_incidental
    return tuple(aspect for aspect, is_wanted in zip(ASPECTS, wanted, strict=True) if is_wanted)


def _can_change(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_can_change, value))
    return type(value) not in SCALARS and not callable(value)
