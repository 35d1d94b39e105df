"""The result of a check: a record, from which every form of report is made."""

import dis
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.text import as_text
from chesskit.teaching.checker.run.source import Place


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """True if every case passed.

    `mistake` is a stable id and `diagnosis` its sentence; both are None if we can't tell.
    `blame` is the line to look at, and `fix` the source of the one changed function or class.
    """

    _exercise: str
    status: Status
    failed: int
    total: int
    _report: Report
    mistake: str | None = None
    diagnosis: str | None = None
    blame: Place | None = None
    fix: str | None = None
    _through: Sequence[str] = ()  # the failing helpers, if fixing them would be enough
    requirements: Mapping[str, str] | None = None  # only for a whole program
    _parts: Mapping[str, "Result"] = field(default_factory=dict)  # one per failed requirement

    def to_dict(self) -> dict[str, Any]:
        """The record in plain JSON values."""
        return {
            "exercise": self._exercise,
            "status": self.status.value,
            "failed": self.failed,
            "total": self.total,
            "mistake": self.mistake,
            "diagnosis": self.diagnosis,
            "blame": self.blame._asdict() if self.blame else None,
            "fix": self.fix,
            "report": str(self),
        } | ({"requirements": dict(self.requirements)} if self.requirements else {})

    def _sections(self) -> list["Result"]:
        """Split the result into a summary, and one section for each distinct failed part."""
        if not self._parts:
            return [self]
        parts = {id(part): part for part in self._parts.values()}
        return [replace(self, diagnosis=None, _parts={}), *parts.values()]

    def __bool__(self) -> bool:
        if self.status is not Status.PASSED and _is_bare_assert(sys._getframe(1)):
            raise AssertionError(str(self))
        return self.status is Status.PASSED

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):  # beginners write `result == True`
            return other is (self.status is Status.PASSED)
        return self.to_dict() == other.to_dict() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.status is Status.PASSED)

    def __str__(self) -> str:
        return "\n\n".join(as_text(each._report, each.diagnosis) for each in self._sections())

    def __repr__(self) -> str:
        # pytest shows only the two ends of a long repr, so the failing call comes early.
        report = self._report
        return " ".join([report.headline, *report.example[:1], self.diagnosis or ""]).strip()

    def _html(self) -> str:
        from chesskit.teaching.checker.report.html import report_html  # slow to load

        sections = self._sections()
        return "".join(report_html(s._report, s.status, s.diagnosis, s.fix) for s in sections)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from chesskit.teaching.checker.report.html import style

        return {"text/html": style() + self._html(), "text/plain": str(self)}

    def _ipython_display_(self) -> None:
        if "NBGRADER_EXECUTION" not in os.environ:
            raise NotImplementedError  # IPython then shows the result as usual
        # nbgrader reads a cell's value as points and stderr as failure, so print the result.
        print(self, file=sys.stdout if self.status is Status.PASSED else sys.stderr)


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
