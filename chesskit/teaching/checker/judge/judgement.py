"""The verdict alone: every case is tried, and nothing is explained yet."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from operator import attrgetter
from typing import Any

from chesskit.teaching.checker.judge.errors import explain_refusal
from chesskit.teaching.checker.judge.exercise import CourseFacts, Exercise
from chesskit.teaching.checker.judge.records import Mistake, Trial
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.live_cells import is_live, renamed, unfinished_edit
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Function, Runner, accepts
from chesskit.teaching.checker.run.source import (
    Definition,
    Place,
    definitions_of,
    learners_names,
    place_of,
)
from chesskit.teaching.isolation.scratch import guarded
from chesskit.wording import InputError, plural, quote, shorten

NOT_ATTEMPTED = Mistake(
    "not_attempted",
    "Not attempted yet. Write your code in the function, and run its cell again.",
)
HIDDEN_CASE = Mistake(
    "hidden_case",
    "It passes every case that you can see, but fails on one that is hidden from you. "
    "Does it do what the task asks for any input, and not only for the examples?",
)
# After one of these errors, the other cases would be slow or fail in the same way, so we stop.
ENDS_THE_CHECK = Stopped, RecursionError, NotImplementedError, OverflowError


class Status(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    ERROR = "error"
    STOPPED = "stopped"
    NOT_ATTEMPTED = "not_attempted"
    UNCLEAR = "unclear"  # only for a whole program that the checker could not follow

    def __repr__(self) -> str:
        return repr(self.value)


class CheckerFault(InputError):
    """The checker itself failed, so there is no verdict."""


@dataclass(eq=False)
class Judgement:
    """The verdict on one function. It is true if every case passed."""

    total: int
    trials: list[Trial]
    obstacle: Mistake | None = None  # why it failed, where there is no failing case to show
    place: Place | None = None  # where in the code the obstacle is
    changed: Sequence[str] = ()  # the outer variables that it changed, which have been put back
    refusal: str = ""  # describes the first action that the guard blocked

    @cached_property
    def failed(self) -> int:
        """The number of cases that did not pass, including those that were never reached."""
        return self.total - sum(map(attrgetter("passed"), self.trials))

    @cached_property
    def status(self) -> Status:
        if self.obstacle == HIDDEN_CASE:
            return Status.WRONG
        if self.obstacle:
            return Status.NOT_ATTEMPTED if self.obstacle == NOT_ATTEMPTED else Status.ERROR
        if isinstance(self.trials[-1].error, Stopped):
            return Status.STOPPED
        if self.failed and any(trial.error for trial in self.trials):
            return Status.ERROR
        return Status.WRONG if self.failed else Status.PASSED

    @property
    def fingerprint(self) -> str:
        """A hash that is the same for any two functions that give the same answers."""
        answers = [t.passed or [t.actual, type(t.error).__name__] for t in self.trials]
        return sha256(ascii([self.status, answers]).encode()).hexdigest()[:16]

    def __bool__(self) -> bool:
        return self.status is Status.PASSED


def judge(exercise: Exercise, function: Any, to_first_failure: bool = False) -> Judgement:
    with our_fault(exercise):
        total = len(exercise.key.cases)
        definitions = definitions_of(function)
        if edit := _unfinished_edit(definitions):
            return Judgement(total, [], *edit)
        if problem := _unusable(function, exercise.name, exercise.parameters):
            return Judgement(total, [], problem)
        with guarded() as guard, OuterVariables(function) as outer:
            guard.refusals.clear()
            trials = try_every_case(exercise, function, to_first_failure)
        if _is_blank(function, definitions, trials):
            return Judgement(total, [], NOT_ATTEMPTED)
        course, error = exercise.course, next(filter(None, map(attrgetter("error"), trials)), None)
        if course and isinstance(error, NameError) and (why := course.why_undefined(error)):
            return Judgement(total, [], Mistake("cell_not_run", why))
        refusal = next((explain_refusal(each) for each in guard.refusals if place_of(each)), "")
        verdict = Judgement(total, trials, changed=outer.changed, refusal=refusal)
        if not verdict or not (hidden := exercise.hidden):
            return verdict
        with OuterVariables(function):
            passed = [trial for trial in try_every_case(hidden, function) if trial.passed]
        count = len(hidden.key.cases)
        obstacle = HIDDEN_CASE if len(passed) < count else None
        return Judgement(total + count, trials + passed, obstacle)


def passes_as_helper(helper: Definition, course: CourseFacts | None) -> bool | None:
    """Whether a helper is right: it passes its exercise, or is a lesson's example.

    None means that the course doesn't know this helper.
    """
    if course is None or helper.name not in course.names:
        return (course and course.shows(helper.text)) or None
    own = course.find(helper.name)
    if not accepts(helper.original, len(own.parameters)):
        return None
    return bool(judge(own, helper.original, to_first_failure=True))


@contextmanager
def our_fault(exercise: Exercise) -> Iterator[None]:
    """Turn any error into a CheckerFault. A learner's errors are caught before they get here."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise CheckerFault(
            f"chesskit itself failed while checking {exercise.name}, so this says nothing about "
            f"your code ({type(error).__name__}: {shorten(str(error), 200)}). Restart the kernel "
            "and try again; if it happens again, tell your instructor."
        ) from error


def try_every_case(
    exercise: Exercise, function: Function, to_first_failure: bool = False
) -> list[Trial]:
    trials, has_raised = [], False
    with Runner(exercise.key.limits) as runner:
        for case in exercise.key.cases:
            trial = exercise.attempt(runner, function, case)
            trials.append(trial)
            if to_first_failure and not trial.passed:
                break
            if trial.error:
                if isinstance(trial.error, ENDS_THE_CHECK):
                    break
                if has_raised:  # only the first error is shown, and tracebacks are large
                    trial.error.__traceback__ = trial.error.__context__ = None
                has_raised = True
    return trials


def observe_every_case(exercise: Exercise, function: Any) -> list[Any]:
    """Collect the function's result on each case without judging it, up to its first error."""
    observed = []
    with our_fault(exercise), OuterVariables(function), Runner(exercise.key.limits) as runner:
        for case in exercise.blind_cases:
            actual, error = exercise.observe(runner, function, case)
            if error:
                break
            observed.append(actual)
    return observed


def _is_blank(function: Any, definitions: list[Definition], trials: list[Trial]) -> bool:
    raised = isinstance(trials[0].error, NotImplementedError)
    if definitions:
        return definitions[0].is_blank() and not all(map(attrgetter("passed"), trials))
    # With no source, only a function of one line that raises is known to be blank.
    code = getattr(function, "__code__", None)
    return raised and (code is None or len({line for *_, line in code.co_lines()}) <= 2)


def _unfinished_edit(definitions: list[Definition]) -> tuple[Mistake, Place | None] | None:
    """Explain why the learner's latest edit is not the function that Python has, if it isn't."""
    if not definitions or not is_live(definitions[0].namespace):
        return None
    if why := renamed(definitions[0].name, [helper.name for helper in definitions[1:]]):
        return Mistake("renamed", why), None
    for definition in definitions:
        if error := unfinished_edit(definition.name, definition.original):
            place = Place(definition.name, error.lineno or 1, (error.text or "").strip())
            at_equals = (error.text or "")[(error.offset or 1) - 1 :].startswith("= ")
            cure = " One = stores a value; it takes == to compare two." if at_equals else ""
            sentence = (
                f"The cell with your newest {definition.name} did not run, so Python still has "
                f"the version before it. {type(error).__name__}: {error.msg.rstrip('.?')}.{cure} "
                "Fix that, run its cell, and then run this one again."
            )
            return Mistake("syntax_error", sentence), place
    return None


def why_not_ready(function: object, name: str, wanted: Sequence[str]) -> str:
    """Tell a panel why it should not call this function. Empty if the function is ready."""
    if problem := _unusable(function, name, wanted):
        return problem.sentence
    is_blank = any(definition.is_blank() for definition in definitions_of(function)[:1])
    return NOT_ATTEMPTED.sentence if is_blank else ""


def _unusable(function: object, name: str, wanted: Sequence[str]) -> Mistake | None:
    """Explain why the function can't be called with these parameters, or return None if it can."""
    if function is None or function is ...:
        return NOT_ATTEMPTED
    parameters = ", ".join(wanted)
    if not callable(function):
        cure = (
            f"Write {name} alone, with no quotes around it and no parentheses after it."
            if callable(learners_names().get(name))
            else f'Write a function that starts "def {name}({parameters}):" and returns the answer.'
        )
        return Mistake("not_a_function", f"You passed {quote(function)}, not a function. {cure}")
    if accepts(function, len(wanted)):
        return None
    if inspect.isclass(function):
        sentence = f"Your class needs def __init__(self, {parameters})"
        has_init = "__init__" in vars(function)
        sentence += "." if has_init else ", with two underscores on each side of init."
    else:
        taken = len(inspect.signature(function).parameters)
        sentence = (
            f"Your function takes {plural(taken, 'argument')}, but it is called with "
            f"{len(wanted)}. Its parameters should be ({parameters})."
        )
    return Mistake("parameters", sentence)
