"""Twins: working copies of a learner's code, which we can record or edit without touching it."""

import __future__

import ast
import warnings
from collections.abc import Sequence
from copy import deepcopy
from io import IOBase
from types import BuiltinMethodType, CodeType, ModuleType
from typing import Any

from chesskit.teaching.checker.run.console import cover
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

    `extras` are further global names. A value that can't be copied, such as an open file, is shared
    with the learner's code if `may_share` is true. Otherwise making the twin fails.
    """

    def __init__(
        self, definitions: Sequence[Definition], extras: dict[str, Any], may_share: bool = True
    ) -> None:
        self.definitions, self._extras, self._may_share = definitions, extras, may_share
        self._own = {id(definition.original) for definition in definitions}
        self._uses = [definition.uses() for definition in definitions]

    def make(self, codes: Sequence[CodeType]) -> Any:
        """Build a twin from one code object per definition. This runs the learner's code."""
        namespaces: dict[int, dict[str, Any]] = {}
        copies: dict[int, Any] = {}  # keyed by the original's id; also deepcopy's memo
        waiting = []
        parts = list(zip(self.definitions, self._uses, codes, strict=True))
        for definition, uses, code in reversed(parts):
            start = {"__name__": definition.namespace.get("__name__")}
            namespace = namespaces.setdefault(id(definition.namespace), start | self._extras)
            for name, value in uses.items():
                if any(id(f) in self._own and id(f) not in copies for f in callables(value)):
                    waiting.append((namespace, name, value))  # it needs a later twin
                else:
                    namespace[name] = self._copy(value, copies)
            made: dict[str, Any] = {}
            value = eval(code, namespace, made)
            copies[id(definition.original)] = value or made.popitem()[1]
        for namespace, name, value in waiting:
            namespace[name] = self._copy(value, copies)
        for namespace in namespaces.values():
            cover(namespace)  # the copy may hold the real exit or sleep
        self._copies = copies
        return copies[id(self.definitions[0].original)]

    def copy_of(self, value: Any) -> Any:
        """Copy an argument for the latest twin. The learner's functions become their twins."""
        return self._copy(value, self._copies)

    def _copy(self, value: Any, copies: dict[int, Any]) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, BuiltinMethodType) and isinstance(value.__self__, IOBase):
            self._copy(value.__self__, copies)  # as after `save = file.write`
        if callable(value) or isinstance(value, ModuleType):
            return value
        try:
            return deepcopy(value, copies)
        except Exception:
            if self._may_share:
                return value
            raise
