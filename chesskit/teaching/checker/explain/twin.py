"""A working copy of a learner's code, which can be watched or edited without touching theirs."""

import __future__

import ast
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from types import CodeType, ModuleType
from typing import Any

from chesskit.teaching.checker.run.source import Definition, callables

# What compile() raises for text that is not Python.
NOT_PYTHON = SyntaxError, ValueError, RecursionError


def compile_copy(definition: Definition, changed: str | ast.Module | None = None) -> CodeType:
    source: Any = definition.text if changed is None else changed
    is_lambda = isinstance(definition.node, ast.Lambda)
    if is_lambda and isinstance(source, ast.Module):
        source = ast.Expression(source.body[0].value)  # type: ignore[attr-defined]
    with warnings.catch_warnings(action="ignore"):
        mode, flags = "eval" if is_lambda else "exec", __future__.annotations.compiler_flag
        return compile(source, definition.file, mode, flags, dont_inherit=True)  # type: ignore[no-any-return]


class Twins:
    """Makes copies of the first definition, each with its own helpers and its own data.

    `extras` are further global names, and `narrow` may keep back some of those that it uses.
    """

    def __init__(
        self,
        definitions: Sequence[Definition],
        extras: dict[str, Any],
        narrow: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    ) -> None:
        self.definitions, self._extras = definitions, extras
        self._own = {id(definition.original) for definition in definitions}
        self._uses = [narrow(definition.uses()) for definition in definitions]

    def make(self, codes: Sequence[CodeType]) -> Any:
        """Run one compiled copy of each definition. That runs the learner's code."""
        namespaces: dict[int, dict[str, Any]] = {}
        copies: dict[int, Any] = {}  # by the id of the original; it is deepcopy's memo, too
        waiting = []
        for definition, uses, code in reversed(
            list(zip(self.definitions, self._uses, codes, strict=True))
        ):
            start = {"__name__": definition.namespace.get("__name__")}
            namespace = namespaces.setdefault(id(definition.namespace), start | self._extras)
            for name, value in uses.items():
                if any(
                    id(part) in self._own and id(part) not in copies for part in callables(value)
                ):
                    waiting.append((namespace, name, value))  # for a function that comes later
                else:
                    namespace[name] = _copy(value, copies)
            made: dict[str, Any] = {}
            value = eval(code, namespace, made)
            copies[id(definition.original)] = value or made.popitem()[1]
        for namespace, name, value in waiting:
            namespace[name] = _copy(value, copies)
        self._copies = copies
        return copies[id(self.definitions[0].original)]

    def copy_of(self, value: Any) -> Any:
        """A value for the latest twin to be given: the learner's functions become their twins."""
        return _copy(value, self._copies)


def _copy(value: Any, copies: dict[int, Any]) -> Any:
    if id(value) in copies:
        return copies[id(value)]
    if callable(value) or isinstance(value, ModuleType):
        return value
    try:
        return deepcopy(value, copies)
    except Exception:  # such as an open file, which a fenced copy never gets
        return value
