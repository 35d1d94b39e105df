"""The answer key. Running the solution gives the right answers, and shows what to compare."""

from collections.abc import Callable, Sequence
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

ASPECTS = Effects._fields
ONLY_THE_VALUE = ASPECTS[:1]
MUTABLE = frozenset([list, dict, set])
GENEROUS = Limits(steps=30_000_000, steps_in_all=300_000_000, memory=2**30, seconds=30)
SLOWER = 20  # how many times the solution's steps an answer may take


class Key(NamedTuple):
    cases: list[Case]  # each with its right answer
    compares: tuple[str, ...] = ONLY_THE_VALUE
    form: Callable[[Any], Any] = comparable  # how a value is made comparable
    limits: Limits = Limits()

    def observe(self, value: Any, arguments: Any, printed: str) -> Any:
        """What a call did, in the form of a case's right answer."""
        if self.compares == ONLY_THE_VALUE:
            return self.form(value)
        lines = tuple(line.rstrip() for line in printed.rstrip().splitlines())
        return Effects(
            self.form(value) if "value" in self.compares else None,
            lines if "printed" in self.compares else None,
            comparable(arguments) if "arguments" in self.compares else None,
        )


class SolutionFails(Exception):
    def __init__(self, case: Case, error: BaseException) -> None:
        self.case, self.error = case, error


class _Run(NamedTuple):
    value: Any
    arguments: Any  # as it left them
    printed: str


def work_out(
    solve: Function, cases: list[Case], compares: tuple[str, ...], any_order: bool, is_light: bool
) -> Key:
    """With no `compares`, they are learned; so are the limits, unless it `is_light` work."""
    if is_light and not any(case.typed for case in cases):
        values = _run_unwatched(solve, cases)
        key = Key([], compares, _form_of(values, any_order))
        answers = list(map(key.form, values))
    else:
        runs, limits = _run_watched(solve, cases)
        form = _form_of([run.value for run in runs], any_order)
        key = Key([], compares or _what_matters(cases, runs), form, limits)
        answers = [key.observe(*run) for run in runs]
    for (arguments, typed, _, _, _), answer in zip(cases, answers, strict=True):
        key.cases.append(Case(arguments, typed, answer, SCALARS.issuperset(map(type, arguments))))
    return key


def _form_of(values: list[Any], any_order: bool) -> Callable[[Any], Any]:
    return (
        in_any_order if any_order else yes_or_no if {*map(type, values)} == {bool} else comparable
    )


def _run_unwatched(solve: Function, cases: list[Case]) -> list[Any]:
    """Many times quicker, for when there is nothing to learn."""
    values = []
    with Runner():  # keeps its prints off the screen
        for case in cases:
            can_change = not MUTABLE.isdisjoint(map(type, case.arguments))
            try:
                value = solve(*(fresh(case.arguments) if can_change else case.arguments))
            except Exception as error:
                raise SolutionFails(case, error) from None
            values.append(value if type(value) is bool else comparable(value))
    return values


def _run_watched(solve: Function, cases: list[Case]) -> tuple[list[_Run], Limits]:
    runs, most_steps = [], 0
    with Runner(GENEROUS) as runner:
        budget = runner.budget
        for case in cases:
            copies, spent = fresh(case.arguments), budget.spent
            value, error = runner.call(solve, copies, case.typed)
            if error:
                raise SolutionFails(case, error)
            most_steps = max(most_steps, budget.spent - spent)
            runs.append(_Run(comparable(value), copies, runner.console.stdout))
    usual = Limits()
    steps = max(usual.steps, SLOWER * most_steps)
    return runs, Limits(
        steps,
        max(usual.steps_in_all, SLOWER * budget.spent),
        usual.memory + 4 * budget.growth,
        usual.seconds * steps / usual.steps,
    )


def _what_matters(cases: list[Case], runs: Sequence[_Run]) -> tuple[str, ...]:
    returns = any(run.value is not None for run in runs)
    prints = any(run.printed for run in runs)
    changeable = [
        (before, after)
        for case, run in zip(cases, runs, strict=True)
        for before, after in zip(fresh(case.arguments), run.arguments, strict=True)
        if _can_change(before)
    ]
    reorders = any(not same(*map(comparable, pair)) for pair in changeable)
    changes = any(not same(*map(in_any_order, pair)) for pair in changeable)
    # A solution that sorts its list on the way to an answer doesn't ask that of everyone.
    is_incidental = returns and reorders and not changes
    wanted = returns or not (prints or reorders), prints, changeable and not is_incidental
    return tuple(aspect for aspect, is_wanted in zip(ASPECTS, wanted, strict=True) if is_wanted)


def _can_change(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_can_change, value))
    return type(value) not in SCALARS and not callable(value)
