"""The plain values that a check is made of: cases, trials of them, and what they show."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

Arguments = tuple[Any, ...]
# This mistake id marks text that only works out the right answer. A known cause replaces it.
WORKED_OUT = "worked_out"


class Effects(NamedTuple):
    """All that a call did, in comparable form. What is not compared is None."""

    value: Any
    printed: tuple[str, ...] | None
    arguments: Arguments | None


class Case(NamedTuple):
    arguments: Arguments
    typed: Sequence[str] = ()  # the lines that input() gives
    # This is the right answer in comparable form: an Effects if more than the value is compared, or
    # `...` if the case expects an exception or only a judge can tell.
    expected: Any = ...
    is_frozen: bool = False  # nothing in the arguments can be changed, so they need no copy
    shown: str = ""  # the right answer as text, for handouts that have no solution
    raises: str = ""  # the name of the exception that is the right answer, if one is


class Raised(NamedTuple):
    """An exception as a call's result: the names of its class and its base classes."""

    names: tuple[str, ...]


class Trial(NamedTuple):
    """The result of running a function on one case."""

    case: Case
    actual: Any  # in the form of case.expected
    passed: bool
    shown: str = ""  # the returned value as text; kept only if it is wrong
    value_type: type = object
    error: BaseException | None = None
    has_printed: bool = False
    remark: str = ""  # advice on an answer that passes but could be better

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


class Drawn(NamedTuple):
    """A picture that another process has already rendered."""

    image: str  # the src of an img
    legend: str
    text: str  # for a terminal


class Picture(NamedTuple):
    drawing: Any  # a Drawn, or anything that the Subject can draw
    caption: str = ""


class Mistake(NamedTuple):
    id: str  # a stable name, for tools that read results
    sentence: str
    pictures: tuple[Picture, ...] = ()
    step: int = sys.maxsize  # in a dialogue, the step that shows it; by default, the last


class Finding(NamedTuple):
    """What the answers alone show: the one case to talk about, and what is wrong with it."""

    trial: Trial
    example: Sequence[str]
    mistake: Mistake | None = None
    pictures: Sequence[Picture] = ()
    behavior: str = ""  # what the code does over all the cases
    aside: str = ""  # a smaller fault, which comes last
    is_in_the_code: bool = True  # False if the code is right so far, and only lacks something


class Clause(NamedTuple):
    """One part of the learner's code, and the cases that it decides."""

    code: str
    line: int | None
    summary: str
    drawing: Any
    is_wrong: bool
