"""Choosing which version of an answer counts, the latest that is not blank, and why it broke."""

import ast
import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.notebook_file import Cell, names_of
from chesskit.teaching.course.rerun import Ran
from chesskit.teaching.isolation.guard import Refused
from chesskit.wording import shorten

# Such a function tries an answer at a Moment, and returns its status and the cases it passed.
Trying = Callable[[Any, "Moment"], tuple[Status, int]]


class Setback(NamedTuple):
    sentence: str = ""
    lacks_a_library: bool = False


def _trouble_at(cell: Cell, line: int, error: BaseException) -> str:
    match error:
        case NoMoreInput():
            what = "waits for input(), and nobody types when saved work is read"
        case Refused():
            what = f"was stopped when it tried to {error.attempt}"
            what += ", outside its own folder" if error.path else ""
        case Stopped():
            what = "did not finish"
        case _:
            detail = error.msg if isinstance(error, SyntaxError) else error
            what = f"has an error: {type(error).__name__}: {detail}"
    return f"{cell}, line {line}, {shorten(what, 300)}"


class Setbacks:
    """Records why a file never set a name: the statement that sets it raised an error."""

    def __init__(self) -> None:
        self._causes: dict[str, Setback] = {}

    def follow(self, ran: Ran) -> None:
        if error := ran.error:
            sentence = _trouble_at(ran.cell, ran.statement.lineno, error)
            cause = Setback(sentence, isinstance(error, ModuleNotFoundError))
            if isinstance(error, NameError):  # an earlier error may be the real cause
                cause = self._causes.get(error.name or "", cause)
            self._causes |= dict.fromkeys(names_of(ran.statement)[0], cause)

    def of(self, function: Any) -> Setback:
        """Explain why a name that the function needs was never set, if we know."""
        for code in definitions_of(function) if self._causes else ():
            own = getattr(getattr(code.original, "__code__", None), "co_varnames", ())
            for name in (node.id for node in ast.walk(code.node) if isinstance(node, ast.Name)):
                if name in self._causes and name not in code.namespace and name not in own:
                    sentence = f"{name} was never set, as {self._causes[name].sentence}."
                    return self._causes[name]._replace(sentence=sentence)
        return Setback()


class State(StrEnum):
    """An answer's state, from worst to best. From BROKEN on, the learner has written something."""

    MISSING = "missing"
    UNREADABLE = "unreadable"
    BLANK = "blank"
    BROKEN = "broken"  # its cell does not run
    FAILS = "fails"
    PASSES = "passes"


class Standing(NamedTuple):
    """The state of a learner's answer to one exercise, and where to find that answer.

    `defined` and `moment` number statements as they ran in `file`. The answer exists after the
    first of these, and passed the most cases after the second.
    """

    state: str = State.MISSING
    problem: str = ""
    file: str = ""
    defined: int = 0
    moment: int = 0
    calls: Sequence[str] = ()  # the earlier exercises of its lesson that it calls
    earlier_passes: bool = False  # it doesn't pass, but a version before it does
    is_outdated: bool = False  # it passes, but not with the latest version of a helper
    setback: Sequence[Any] = Setback()

    @property
    def rank(self) -> int:
        return list(State).index(State(self.state))

    def over(self, older: "Standing") -> "Standing":
        """Combine this with the standing in an older file. The newer real attempt wins."""
        if self.state not in (State.BROKEN, State.FAILS, State.PASSES):
            return max(self, older, key=lambda each: each.rank)
        was_right = older.state == State.PASSES or older.earlier_passes or self.earlier_passes
        return self._replace(earlier_passes=was_right and self.state != State.PASSES)


class Moment(NamedTuple):
    """The time just after one statement of a file has run."""

    number: int
    ran: Ran
    names: dict[str, Any]
    checked: dict[str, Any]  # what the statement gave to ck.check, for each exercise

    def answer_to(self, name: str) -> Any:
        return self.checked.get(name, self.names.get(name))


class Versions:
    """Tracks the versions of one exercise's answer while a file runs.

    A version is tried where it is defined, at the end of that cell, at each check, and at the end
    of the file. A helper or a constant that it uses may be right at only one of those times.
    """

    def __init__(
        self,
        name: str,
        cells: Sequence[Cell],
        written: Sequence[Cell],
        is_own: Callable[[Any], bool],
        trying: Trying,
    ) -> None:
        self.name, self.function = name, None
        self._written, self._is_own, self._trying = written, is_own, trying
        self._defines = re.compile(rf"^\s*(def|class)\s+{re.escape(name)}\b", re.MULTILINE)
        is_handed_out = any(self._defines.search(c.source) for c in cells if c not in written)
        self._standing = Standing(State.BLANK if is_handed_out else State.MISSING)
        self._bound: Any = None  # the name's value after the previous statement
        self._place = -1, 0  # the cell and line of the latest version
        self._uses: OuterVariables | None = None  # its outer variables at the last try
        self._helpers: list[str] = []  # its helpers' code when it passed
        self._nearness = -1, False  # its best try: cases passed, and whether it ran without error

    @property
    def standing(self) -> Standing:
        for cell in self._written:  # a cell with a syntax error never runs, so look for it here
            if cell.number > self._place[0] and cell.error and self._defines.search(cell.source):
                self._break(cell, cell.error.lineno or 1, cell.error)
        return self._standing

    def follow(self, moment: Moment) -> None:
        cell, statement, error, ends_cell, ends_all = moment.ran
        value, bound = moment.answer_to(self.name), moment.names.get(self.name)
        is_new = value is not self.function and (value is not bound or bound is not self._bound)
        self._bound = bound
        if cell in self._written and (cell.number, statement.lineno) >= self._place:
            if error and _defines(statement, self.name, is_first=self.function is None):
                self._break(cell, statement.lineno, error)
            elif is_new and self._is_own(value):
                self._consider(value, moment)
                if value is self.function:
                    return
        if self.function is None:
            return
        if self._standing.state == State.PASSES:
            if ends_all and self._helpers != _helpers_of(self.function):
                fails_now = self._trying(self.function, moment)[0] is not Status.PASSED
                self._standing = self._standing._replace(is_outdated=fails_now)
            return
        ends_its_cell = ends_cell and cell.number == self._place[0]
        has_changed = ends_its_cell and (self._uses is None or self._uses.has_changed())
        if ends_all or has_changed or moment.checked.get(self.name) is self.function:
            self._note(moment, *self._trying(self.function, moment))

    def _consider(self, function: Any, moment: Moment) -> None:
        status, passed = self._trying(function, moment)
        is_blank = any(each.is_blank() for each in definitions_of(function)[:1])
        if status is Status.NOT_ATTEMPTED or (is_blank and status is not Status.PASSED):
            self._standing = max(self._standing, Standing(State.BLANK), key=lambda s: s.rank)
            return
        place = moment.ran.cell.number, moment.ran.statement.lineno
        self._begin(function, place, Standing(State.FAILS, defined=moment.number))
        self._note(moment, status, passed)

    def _begin(self, function: Any, place: tuple[int, int], standing: Standing) -> None:
        was_right = self._standing.state == State.PASSES or self._standing.earlier_passes
        self.function, self._place, self._nearness = function, place, (-1, False)
        self._standing = standing._replace(earlier_passes=was_right)

    def _break(self, cell: Cell, line: int, error: BaseException) -> None:
        problem = f"{_trouble_at(cell, line, error)}\n{cell.line(line)}"
        self._begin(None, (cell.number, line), Standing(State.BROKEN, problem))

    def _note(self, moment: Moment, status: Status, passed: int) -> None:
        self._uses, nearness = OuterVariables(self.function), (passed, status is Status.WRONG)
        if status is Status.PASSED:
            self._helpers = _helpers_of(self.function)
            self._standing = self._standing._replace(state=State.PASSES, earlier_passes=False)
        if status is Status.PASSED or nearness > self._nearness:
            self._standing, self._nearness = self._standing._replace(moment=moment.number), nearness


def _helpers_of(function: Any) -> list[str]:
    return [helper.text for helper in definitions_of(function)[1:]]


def _defines(statement: ast.stmt, name: str, is_first: bool) -> bool:
    """Tell whether a statement defines the name. An import counts only for the first version."""
    if isinstance(statement, ast.ImportFrom):
        return is_first and name in names_of(statement)[0]
    return getattr(statement, "name", "") == name
