"""An exercise: its cases, its solution, and how a learner's function is tried on one case."""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Protocol

from chesskit.teaching.checker.judge.compare import SCALARS, same, show
from chesskit.teaching.checker.judge.errors import Surroundings, explain_error
from chesskit.teaching.checker.judge.key import ONLY_THE_VALUE, Key, SolutionFails, work_out
from chesskit.teaching.checker.judge.records import (
    Arguments,
    Case,
    Clause,
    Effects,
    Finding,
    Picture,
    Raised,
    Trial,
)
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.checker.run.source import Definition, definitions_of, parse, place_of
from chesskit.teaching.checker.run.values import fresh
from chesskit.wording import InputError

Observed = tuple[Any, BaseException | None]  # (a call's comparable result, its error)


class CourseFacts(Protocol):
    """The course that an exercise belongs to."""

    @property
    def names(self) -> Sequence[str]: ...
    def find(self, name: str) -> "Exercise": ...
    def solution_of(self, name: str) -> Any: ...  # None if it is hidden or unknown
    def source_of(self, name: str) -> str | None: ...
    def shows(self, code: str) -> bool: ...
    def why_undefined(self, error: NameError) -> str: ...  # names the cell that has not run


@dataclass(eq=False, repr=False, kw_only=True)
class Exercise:
    """One exercise. ck.exercise makes it and documents the fields; subclasses add feedback."""

    name: str
    make_cases: Callable[[], Iterable[Case]]  # the simplest first
    hidden_cases: Sequence[Case] = ()
    given_solution: Function | None = None  # if None, the course supplies the solution
    hints: Sequence[str] = ()
    # This maps each known mistake's sentence to a wrong solution, or to that solution's answers.
    mistakes: Mapping[str, Function | Arguments] = field(default_factory=dict)
    any_order: bool = False
    compare: tuple[str, ...] = ()
    call: Function | None = None
    show_call: Callable[..., str] | None = None
    setting: Callable[..., str] | None = None
    judge: Callable[[Trial], object] | None = None
    explain: Callable[[Trial], Any] | None = None
    picture: Callable[[Trial], object] | None = None
    course: CourseFacts | None = None
    is_secret: bool = False  # no report may give the solution away
    latest_fix: str | None = None  # the last checked code with its fix, for the last hint

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @cached_property
    def solution(self) -> Function:
        found = self.given_solution or (self.course and self.course.solution_of(self.name))
        if not callable(found):
            cure = "see that its cell runs" if self.course else "give one after its name"
            raise InputError(f"The exercise {self.name} has no solution; {cure}.")
        return found

    @cached_property
    def source(self) -> str | None:
        """The code of the solution, where it may be shown."""
        if self.is_secret:
            return None
        if self.course:
            return self.course.source_of(self.name)
        return "\n\n\n".join(each.text for each in definitions_of(self.given_solution)) or None

    @cached_property
    def parameters(self) -> list[str]:
        """The names of the parameters that an answer must take."""
        nodes = parse(self.course.source_of(self.name) or "").body if self.course else ()
        written = [_parameters_in(node) for node in nodes if getattr(node, "name", "") == self.name]
        if (names := next(iter(written), None)) is None:
            names = list(inspect.signature(self.solution).parameters)
        return names if self.call else names[: self.count_of_arguments]

    @property
    def count_of_arguments(self) -> int:
        return len(self.key.cases[0].arguments)

    @cached_property
    def key(self) -> Key:
        """The right answers. They are worked out on first use, when the solution can run."""
        return self._work_out(self.make_cases(), self.compare, is_hidden=False)

    @cached_property
    def blind_cases(self) -> list[Case]:
        """The cases without their right answers, so that a student's code can't look them up."""
        cases = self.key.cases
        raises = "Exception" if any(case.raises for case in cases) else ""
        return [Case(case.arguments, case.typed, ..., case.is_frozen, "", raises) for case in cases]

    @cached_property
    def hidden(self) -> "Exercise | None":
        """A copy of this exercise that runs the hidden cases, or None if it has none."""
        if not self.hidden_cases:
            return None
        twin = replace(self, hidden_cases=())
        twin.key = self._work_out(self.hidden_cases, self.key.compares, is_hidden=True)
        return twin

    def _work_out(self, cases: Iterable[Case], compares: tuple[str, ...], is_hidden: bool) -> Key:
        solve = partial(self.call, self.solution) if self.call else self.solution
        try:
            return work_out(solve, list(cases), compares, self.any_order, is_hidden)
        except SolutionFails as failure:
            raise self._broken(*failure.args) from failure.args[1]

    def _broken(self, case: Case, error: BaseException) -> InputError:
        what = explain_error(error, case.typed).sentence.replace("Your code", "It")
        cure = "Fix the solution, or leave that case out."
        if isinstance(error, NoMoreInput):
            what = "It asks for more input than it is given."
            cure = "List each case's lines in typed=."
        place = place_of(error)
        where = f" It was at line {place.line}: {place.text}" if place else ""
        return InputError(
            f"The exercise {self.name} is broken, and no answer is to blame: its own solution "
            f"fails on {self.call_of(case)}. {what}{where}\n{cure}"
        )

    def run(self, runner: Runner, function: Function, arguments: Arguments, case: Case) -> Any:
        runner.guard.begin_case()
        if self.call:
            return runner.call(self.call, (function, *arguments), case.typed)
        return runner.call(function, arguments, case.typed)

    def attempt(self, runner: Runner, function: Function, case: Case) -> Trial:
        """Try the learner's function on one case."""
        arguments = case.arguments if case.is_frozen else fresh(case.arguments)
        value, error = self.run(runner, function, arguments, case)
        has_printed = runner.console.has_printed
        if value is case.expected is not ... and not error:
            return Trial(case, value, True, "", object, None, has_printed)
        if case.raises and self.accepts(case, _as_raised(error)):
            return Trial(case, ..., True, has_printed=has_printed)
        actual, error = self._looked_at(runner, value, arguments, error)
        if error:
            return Trial(case, None, False, error=error)
        if accepted := self.accepts(case, actual):
            remark = accepted if isinstance(accepted, str) else ""
            return Trial(case, actual, True, "", type(value), None, has_printed, remark)
        shown = repr(value) if type(value) is bool else runner.call(show, [value])[0]
        return Trial(case, actual, False, shown or "", type(value), None, has_printed)

    # Grading splits `attempt` in two: the student's process observes, and the examiner accepts.

    def observe(self, runner: Runner, function: Function, case: Case) -> Observed:
        arguments = case.arguments if case.is_frozen else fresh(case.arguments)
        value, error = self.run(runner, function, arguments, case)
        if case.raises and isinstance(error, Exception):
            return _as_raised(error), None
        return self._looked_at(runner, value, arguments, error)

    def accepts(self, case: Case, actual: Any) -> object:
        """Give a true value if this is a right answer. A string is a remark for the learner."""
        if case.raises or type(actual) is Raised:
            return type(actual) is Raised and case.raises in actual.names
        if case.expected is not ... and same(case.expected, actual):
            return True
        return self.judge and self.judge(Trial(case, actual, True))

    def _looked_at(
        self, runner: Runner, value: Any, arguments: Arguments, error: BaseException | None
    ) -> Observed:
        """Convert a call's result, output and arguments to the form of `Case.expected`."""
        key, console = self.key, runner.console
        # A program that only prints may end with sys.exit().
        if error and (not isinstance(error, SystemExit) or "value" in key.compares):
            return None, error
        if type(value) in SCALARS and key.compares == ONLY_THE_VALUE:
            return key.form(value), None
        # A judge= hook sees all the output. A plain comparison leaves out prompts and stderr.
        printed = "".join(console.pages) if self.judge or key.counts_prompts else console.stdout
        # Copying a value can run the learner's code and may never end, so it has a budget too.
        actual, error = runner.call(key.observe, (value, arguments, printed))
        if isinstance(error, Exception):
            raise error
        return actual, error and OverflowError("it is too large to compare")

    def right_answer(self, case: Case) -> str:
        """Show the right answer. This may rerun the solution, as the key stores lists as tuples."""
        if case.raises:
            return case.raises
        right = case.expected.value if isinstance(case.expected, Effects) else case.expected
        if self.any_order and isinstance(right, tuple):
            return show(list(right))
        if case.shown or type(right) in SCALARS:
            return case.shown or show(right)
        with Runner(self.key.limits) as runner:
            return show(self.run(runner, self.solution, fresh(case.arguments), case)[0])

    def call_of(self, case: Case) -> str:
        if self.show_call:
            return self.show_call(*case.arguments)
        return f"{self.name}({', '.join(map(show, case.arguments))})"

    def setting_of(self, case: Case) -> list[str]:
        """What a reader needs to know about a case besides the call."""
        typed = " | ".join(line or "(Enter)" for line in case.typed)
        setting = self.setting(*case.arguments) if self.setting else ""
        return [setting, f"The checker types these lines: {typed}" if typed else ""]

    @cached_property
    def surroundings(self) -> Surroundings:
        given = [value for case in self.key.cases[:200] for value in case.arguments]
        texts = {value for value in given if isinstance(value, str)}
        others = set(self.course.names if self.course else ()) - {self.name}
        return Surroundings(texts, self.source or "", others)

    def require_something_to_compare(self) -> None:
        is_open = self.judge or self.key.compares != ONLY_THE_VALUE
        if not is_open and all(case.expected is None for case in self.key.cases):
            raise InputError(
                f"The solution of {self.name} returns nothing and prints nothing, so any answer "
                "would pass. If it writes a file, give a call= that returns the file's text."
            )

    def praise(self) -> str:
        count = len(self.key.cases) + len(self.hidden_cases)
        return {0: "", 1: "", 2: "Both cases pass."}.get(count, f"All {count:,} cases pass.")

    def find_fault(self, trials: list[Trial]) -> Finding | None:
        """Let a subclass diagnose the wrong answers in place of symptoms.py."""
        return None

    def pictures_of(self, trial: Trial, trials: Sequence[Trial]) -> Sequence[Picture]:
        drawing = self.picture(trial) if self.picture else None
        return [Picture(drawing)] if drawing else []

    def remark_on(self, trial: Trial) -> str:
        """The words to put beside the part of the code that gave a wrong yes or no."""
        return "this decided the answer"

    def clauses(
        self, code: Sequence[Definition], trials: Sequence[Trial], lead: Trial, suspect: Function
    ) -> tuple[str, Sequence[Clause]]:
        """Let a subclass describe what each part of the learner's code does, under a title."""
        return "", ()

    def first_refusal(self, parameters: list[str]) -> str | None:
        """Let a subclass offer a condition that a fix may add at the top, to return False early."""
        return None


def _as_raised(error: BaseException | None) -> Raised:
    return Raised(tuple(kind.__name__ for kind in type(error).__mro__))


def _parameters_in(node: Any) -> list[str] | None:
    """Name the parameters of a function or a class. None if the class inherits its __init__."""
    if isinstance(node, ast.FunctionDef):
        return [parameter.arg for parameter in node.args.args]
    inits = [each for each in node.body if getattr(each, "name", "") == "__init__"]
    return [parameter.arg for parameter in inits[0].args.args[1:]] if inits else None
