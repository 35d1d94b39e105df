"""The plain values that a check is made of: cases, trials of them, and what they show."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

Arguments = tuple[Any, ...]
# The id of words that only say how the right answer comes about. A known cause replaces them.
WORKED_OUT = "worked_out"


class Effects(NamedTuple):
    """All that a call did, in comparable form. What is not compared is None."""

    value: Any
    printed: tuple[str, ...] | None
    arguments: Arguments | None


class Case(NamedTuple):
    arguments: Arguments
    typed: Sequence[str] = ()  # the lines that input() gives
    # The right answer in comparable form. It is Effects if more than the value is compared, and ...
    # if only a judge can tell.
    expected: Any = ...
    is_frozen: bool = False  # nothing in the arguments can be changed, so they need no copy
    shown: str = ""  # the right value as a report shows it, where no solution is at hand
    raises: str = ""  # the name of the exception that is the right answer, if one is


class Raised(NamedTuple):
    """What a call gave in place of a value: the names of its exception's class and its bases."""

    names: tuple[str, ...]


class Trial(NamedTuple):
    """One case, tried."""

    case: Case
    actual: Any  # in the form of case.expected
    passed: bool
    shown: str = ""  # the value as it was at the time; kept only if it is wrong
    value_type: type = object
    error: BaseException | None = None
    has_printed: bool = False
    remark: str = ""  # on an answer that passes, but could be better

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
    drawing: Any  # Drawn, or of the kind that the subject can draw
    caption: str = ""


class Mistake(NamedTuple):
    id: str  # stable, for programs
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
