"""Picking out of a saved file the statements that one name needs. Nothing is run here."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from chesskit.course.cells import Cell, Unreadable, code_cells
from chesskit.course.statements import Position, Statement, statements_of
from chesskit.rules.errors import InputError

AT_THE_END: Position = (sys.maxsize,)


class Missing(InputError):
    """Nothing defines the name."""


class Broken(InputError):
    """The name's cell has a syntax error, or its definition fails when it is run."""

    def __init__(self, cell: Cell, line: int, error: BaseException) -> None:
        self.cell, self.line = cell, line
        self.text = "".join(cell.source.split("\n")[line - 1 : line]).strip()
        detail = error.msg if isinstance(error, SyntaxError) else error
        super().__init__(f"{cell}, line {line}, has an error: {type(error).__name__}: {detail}")


@dataclass(frozen=True)
class Answer:
    """One version of a name's definition, and what it needs, in the order of their file."""

    name: str
    definition: Statement
    statements: list[Statement]

    @property
    def source(self) -> str:
        return "\n\n".join(statement.source for statement in self.statements)

    @property
    def is_blank(self) -> bool:
        return self.definition.is_blank


class Work:
    """One notebook or script. As in Jupyter, each file has names of its own."""

    def __init__(self, path: Path) -> None:
        self.with_experiments: list[Statement] = []
        self.broken: list[Broken] = []
        for cell in code_cells(path):
            try:
                self.with_experiments += statements_of(cell)
            except SyntaxError as error:
                self.broken.append(Broken(cell, error.lineno or 1, error))
        self.statements = [each for each in self.with_experiments if not each.is_experiment]

    def answers(self, name: str) -> list[Answer]:
        """Each version that the learner wrote, the last first."""
        own = [each for each in self._binders(name) if not each.borrows]
        if any(each.is_definition and name in each.binds for each in self.statements):
            own = [each for each in own if each.may_be_a_function]
        return [Answer(name, each, self._needed(name, each)) for each in reversed(own)]

    def _binders(self, name: str) -> list[Statement]:
        """What was defined is not undone by a blank copy, or by `gap = 3` in an experiment."""
        binders = [each for each in self.statements if name in each.binds]
        written = [each for each in binders if not each.is_blank]
        return [each for each in written if each.is_definition] or written or binders

    def _makers(self, name: str, moment: Position) -> list[Statement]:
        """The statements that give a name the value it has at that position."""
        binders = self._binders(name)
        if all(each.position >= moment for each in binders):  # cells were run in another order
            moment = AT_THE_END
        return [
            each
            for each in self.statements
            if each.position < moment and (each in binders or name in each.fills)
        ]

    def _needed(self, name: str, definition: Statement) -> list[Statement]:
        filling = [] if definition.is_definition else self._makers(name, AT_THE_END)
        return self.needed_by([definition, *filling], settled=name)

    def needed_by(self, statements: list[Statement], settled: str = "") -> list[Statement]:
        """These and all that they need, but no other version of the `settled` name."""
        stars = [each for each in self.statements if each.source.endswith("import *")]
        waiting = [(each, AT_THE_END) for each in [*statements, *stars]]
        for statement, moment in waiting:
            # A function that another statement calls sees the names as they are at that moment.
            needs = {(need, statement.position) for need in statement.needs_now}
            needs |= {(need, at) for need in statement.needs_later for at in (moment, AT_THE_END)}
            for need, at in needs:
                if need != settled and not statement.borrows:
                    makers = self._makers(need, at)
                    waiting += [(each, at) for each in makers if (each, at) not in waiting]
        return sorted({statement for statement, _ in waiting}, key=lambda each: each.position)


def find_answers(name: str, paths: Iterable[Path]) -> list[Answer]:
    """Each version of the name, the likeliest first. Raises Broken, Unreadable or Missing."""
    answers: list[Answer] = []
    problems: list[InputError] = []
    defines = re.compile(rf"^\s*(def|class)\s+{re.escape(name)}\b", re.MULTILINE)
    for path in paths:
        try:
            work = Work(path)
        except Unreadable as error:
            problems.append(error)
        else:
            answers += work.answers(name)
            problems += [each for each in work.broken[::-1] if defines.search(each.cell.source)]
    if written := [answer for answer in answers if not answer.is_blank]:
        return written
    broken = [problem for problem in problems if isinstance(problem, Broken)]
    if broken or not answers:
        raise [*broken, *problems, Missing(f"Nothing called {name} is defined.")][0]
    return answers[:1]
