"""The result of a check."""

import dis
import sys
from dataclasses import dataclass
from types import FrameType

from chesskit.drawing.diagram import Diagram
from chesskit.drawing.notebook import Bundle, captioned
from chesskit.exercises.running import NOT_ATTEMPTED


@dataclass(frozen=True, repr=False)
class Result:
    """True if every case passed. `diagnosis` names the mistake, or is None if we can't tell."""

    _passed: bool
    _headline: str
    _example: tuple[str, ...] = ()
    diagnosis: str | None = None
    _diagram: Diagram | None = None
    _footnote: str = ""

    def __bool__(self) -> bool:
        if not self._passed and _is_bare_assert(sys._getframe(1)):
            raise AssertionError(str(self))
        return self._passed

    def __str__(self) -> str:
        return "\n".join([self._headline, *self._lines()])

    def __repr__(self) -> str:
        # pytest shows only the two ends of a long repr, so the story starts at once.
        return " ".join([self._headline, *self._example[:1], self.diagnosis or ""]).strip()

    def _lines(self) -> list[str]:
        return [line for line in (*self._example, self.diagnosis, self._footnote) if line]

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        waiting = self.diagnosis == NOT_ATTEMPTED
        bar = "#2e9e5b" if self._passed else "#9e9e9e" if waiting else "#d93b3b"
        return captioned(self._headline, self._lines(), self._diagram, bar)


def not_run(name: str, why: str) -> Result:
    state = "waiting for your code" if why == NOT_ATTEMPTED else "could not be checked"
    return Result(False, f"{name}: {state}.", diagnosis=why)


def _is_bare_assert(caller: FrameType) -> bool:
    """Whether the caller is `assert result`, which is about to fail with no message.

    nbgrader and otter show a learner only that error, so we raise it ourselves with the report.
    On bytecode that we don't recognize, the assert fails as usual.
    """
    steps = [
        step.opname
        for step in dis.get_instructions(caller.f_code)
        if step.offset >= caller.f_lasti
        and step.opname not in ("TO_BOOL", "EXTENDED_ARG", "NOT_TAKEN")
    ]
    return (
        steps[0].endswith("IF_TRUE")
        and steps[1] in ("LOAD_ASSERTION_ERROR", "LOAD_COMMON_CONSTANT")
        and steps[2] == "RAISE_VARARGS"
    )
