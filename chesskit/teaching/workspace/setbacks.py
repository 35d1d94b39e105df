"""Recording why a saved file never set a name: the statement that sets it raised an error."""

import ast
from typing import Any, NamedTuple

from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.notebook_file import Cell, names_of
from chesskit.teaching.course.rerun import Ran
from chesskit.teaching.isolation.guard import Refused
from chesskit.wording import shorten


class Setback(NamedTuple):
    sentence: str = ""
    lacks_a_library: bool = False


def trouble_at(cell: Cell, line: int, error: BaseException) -> str:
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
    def __init__(self) -> None:
        self._causes: dict[str, Setback] = {}

    def follow(self, ran: Ran) -> None:
        if error := ran.error:
            sentence = trouble_at(ran.cell, ran.statement.lineno, error)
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
