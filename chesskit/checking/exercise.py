"""An exercise: cases, the right answer to each, and how a learner's function is tried on one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from chesskit.checking.answers import SCALARS, comparable, same, show
from chesskit.drawing.diagram import Diagram
from chesskit.running.budget import Limits
from chesskit.running.runner import Function, Runner
from chesskit.running.values import fresh

Arguments = tuple[Any, ...]
MUTABLE = frozenset([list, dict, set])
Aspect = Literal["value", "printed", "arguments"]


class Typed(NamedTuple):
    """A case in which lines are typed at the function."""

    arguments: Arguments
    lines: Sequence[str]


class Effects(NamedTuple):
    """All that a call did, in comparable form. What is not compared is None."""

    value: Any
    printed: tuple[str, ...] | None
    arguments: Arguments | None


class Case(NamedTuple):
    arguments: Arguments
    typed: Sequence[str]
    expected: Any  # comparable; Effects if more than the value is compared; ... if open-ended
    is_frozen: bool = False  # nothing in the arguments can be changed, so they need no copy


class Trial(NamedTuple):
    """One case, tried."""

    case: Case
    actual: Any  # in the form of case.expected
    passed: bool
    shown: str = ""  # the value as it was at the time; kept only if it is wrong
    value_type: type = object
    error: BaseException | None = None
    has_printed: bool = False

    @property
    def arguments(self) -> Arguments:
        return self.case.arguments

    @property
    def expected(self) -> Any:
        return self.case.expected

    @property
    def values(self) -> tuple[Any, Any]:
        """The right value and the learner's, without what was printed or changed."""
        if isinstance(self.expected, Effects):
            return self.expected.value, self.actual.value
        return self.expected, self.actual


class Mistake(NamedTuple):
    id: str  # stable, for programs
    sentence: str


class Picture(NamedTuple):
    diagram: Diagram
    caption: str = ""


class Finding(NamedTuple):
    """What the answers alone show: the one case to talk about, and what is wrong with it."""

    trial: Trial
    example: Sequence[str]
    mistake: Mistake | None = None
    pictures: Sequence[Picture] = ()
    behavior: str = ""  # what the code does over all the cases
    aside: str = ""  # a smaller fault, which comes last


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    name: str
    parameters: str
    hints: Sequence[str]
    cases: Callable[[], Iterable[Arguments | Typed]]  # the simplest first
    truth: Function  # a right answer; it may print, read input and change its arguments
    # How the value is made comparable: comparable, in_any_order or yes_or_no.
    form: Callable[[Any], Any] = comparable
    compares: Sequence[Aspect] = ("value",)
    # invoke(function, *arguments), if the function is not simply called with them.
    invoke: Function | None = None
    # Where there is more than one right answer: is this one of them?
    also_right: Callable[[Trial], bool] | None = None
    # What is wrong with one answer. It may state only what that answer shows, never guess why.
    symptom: Callable[[Trial], Mistake | None] = lambda trial: None
    call_text: Callable[..., str] | None = None
    context: Callable[..., str] = lambda *arguments: ""
    picture: Callable[[Trial], Diagram | None] = lambda trial: None
    limits: Limits = field(default_factory=Limits)
    # The catalogue fills in these two: the source of a solution, and the exercises around it.
    reference: Callable[[], str | None] = lambda: None
    relatives: Mapping[str, "Exercise"] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    @cached_property
    def key(self) -> list[Case]:
        """Every case with its right answer."""
        if self.compares == ("value",):
            return [self._solve(case) for case in self.cases()]
        with Runner(Limits(steps=self.limits.steps_in_all)) as runner:
            return [self._solve(case, runner) for case in self.cases()]

    def _solve(self, given: Arguments | Typed, runner: Runner | None = None) -> Case:
        arguments, typed = given if isinstance(given, Typed) else (given, ())
        is_frozen = SCALARS.issuperset(map(type, arguments))
        if runner is None and not typed:
            return Case(arguments, typed, self.form(self.right_value(arguments)), is_frozen)
        if runner is None:
            with Runner(self.limits) as own_runner:
                return self._solve(given, own_runner)
        copies = fresh(arguments)
        value, error = runner.call(self.truth, copies, typed)
        if error:
            raise error
        return Case(arguments, typed, self._observe(value, copies, runner.console.pages), is_frozen)

    def right_value(self, arguments: Arguments) -> Any:
        """The truth may change a list that it is given, and the case must outlast that."""
        can_change = self.compares != ("value",) or not MUTABLE.isdisjoint(map(type, arguments))
        return self.truth(*(fresh(arguments) if can_change else arguments))

    def attempt(self, runner: Runner, function: Function, case: Case) -> Trial:
        """Try the learner's function on one case."""
        arguments = case.arguments if case.is_frozen else fresh(case.arguments)
        if self.invoke:
            value, error = runner.call(self.invoke, (function, *arguments), case.typed)
        else:
            value, error = runner.call(function, arguments, case.typed)
        if error:
            return Trial(case, None, False, error=error)
        if value is case.expected:
            return Trial(case, value, True, has_printed=runner.console.has_printed)
        return self._compare(runner, case, value, arguments)

    def _compare(self, runner: Runner, case: Case, value: Any, arguments: Arguments) -> Trial:
        has_printed, pages = runner.console.has_printed, runner.console.pages
        if type(value) in SCALARS and self.compares == ("value",):
            actual = self.form(value)
        else:  # looking at a value can run the learner's code, and can take without end
            actual, error = runner.call(self._observe, (value, arguments, pages))
            if isinstance(error, Exception):
                raise error
            if error:
                return Trial(case, None, False, error=OverflowError("it is too large to compare"))
        trial = Trial(case, actual, True, has_printed=has_printed)
        if same(case.expected, actual) or (self.also_right and self.also_right(trial)):
            return trial
        shown = repr(value) if type(value) is bool else runner.call(show, [value])[0]
        return Trial(case, actual, False, shown or "", type(value), None, has_printed)

    def _observe(self, value: Any, arguments: Arguments, pages: list[str]) -> Any:
        if self.compares == ("value",):
            return self.form(value)
        lines = tuple(line.rstrip() for line in "".join(pages).rstrip().splitlines())
        return Effects(
            self.form(value) if "value" in self.compares else None,
            lines if "printed" in self.compares else None,
            comparable(arguments) if "arguments" in self.compares else None,
        )

    def call_of(self, case: Case) -> str:
        if self.call_text:
            return self.call_text(*case.arguments)
        return f"{self.name}({', '.join(map(show, case.arguments))})"

    def setting_of(self, case: Case) -> list[str]:
        """What a reader needs to know about a case besides the call."""
        typed = " | ".join(line or "(Enter)" for line in case.typed)
        return [self.context(*case.arguments), f"The checker types: {typed}" if typed else ""]

    def has_harmless_cases(self) -> bool:
        """Whether edited code may be given the arguments. The course's own are plain data."""
        return True

    def praise(self) -> str:
        return f"All {len(self.key):,} cases pass." if len(self.key) > 1 else ""

    def find_fault(self, trials: list[Trial]) -> Finding | None:
        """A kind of exercise can say more about wrong answers than symptoms.py does."""
        return None
