"""What the solution lends to a repair: its words, and which edits lead toward it. No code."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from inspect import ismodule
from typing import Any, TypeGuard

from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.repair.edits import Edit, Vocabulary
from chesskit.teaching.checker.repair.line_edits import indented
from chesskit.teaching.checker.run.source import Definition, parse

TOKEN = re.compile(r"""\w+|"[^"\n]*"|'[^'\n]*'|[<>=!+*/-]=|//|\*\*|\S""")


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    return tuple(TOKEN.findall(text.replace("'", '"')))


def phrases(words: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))


def parameters_of(function: Any) -> list[str]:
    return [parameter.arg for parameter in function.args.args]


def variables_of(function: Any) -> list[str]:
    stored = [n for n in ast.walk(function) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    inner = [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
    return list(dict.fromkeys([*parameters_of(function), *inner, *(node.id for node in stored)]))


def _rename(text: str, names: dict[str, str]) -> str:
    return TOKEN.sub(lambda word: names.get(word[0], word[0]), text)


@lru_cache(maxsize=64)
def _functions_in(reference: str) -> dict[str, str]:
    try:
        nodes = [node for node in ast.walk(parse(reference)) if isinstance(node, ast.FunctionDef)]
    except NOT_PYTHON:
        return {}
    return {
        n.name: indented(ast.get_source_segment(reference, n, padded=True) or "", "") for n in nodes
    }


class Model:
    """The solution's version of one function, written with the learner's parameter names."""

    def __init__(self, code: Definition, function: Any, reference: str, main_name: str) -> None:
        self._code, self._function = code, function
        functions = _functions_in(reference)
        text = functions.get(getattr(function, "name", "")) or ""
        if not text and main_name and function is code.node:
            text = functions.get(main_name) or next(iter(functions.values()), "")
        text = text or "def nothing(): pass"
        theirs = parameters_of(parse(text).body[0])
        names = dict(zip(theirs, parameters_of(function), strict=False))
        # A variable of the solution must not be taken for a parameter of the learner's.
        names |= {name: f"{name}_" for name in names.values() if name not in theirs}
        text = _rename(text, names)
        self._model = Definition("", text, "", 1, None, {})
        self._variables, self._uses = variables_of(function), code.uses()
        self._wanted = Counter(phrases(tokens(text)))
        self._wanted.subtract(phrases(tokens(code.text_of(function))))

    def neglected_parameters(self) -> list[str]:
        """Those that the solution uses, and the learner's function never does."""
        theirs, ours = (
            {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
            for function in (self._model.node, self._function)
        )
        return [name for name in parameters_of(self._function) if name in theirs - ours]

    def vocabulary(self) -> Vocabulary:
        nodes = [*ast.walk(self._model.node), *ast.walk(self._code.node)]
        called = [
            n.func.id for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)
        ]
        uses = self._uses
        names = dict.fromkeys(n.id for n in ast.walk(self._function) if isinstance(n, ast.Name))
        known = {*self._variables, *uses, *vars(builtins)}
        constants = [
            n.value for n in nodes if isinstance(n, ast.Constant) and len(str(n.value)) < 30
        ]
        return Vocabulary(
            self._variables,
            [name for name in uses if not callable(uses[name]) and not ismodule(uses[name])],
            [name for name in dict.fromkeys([*called, *uses]) if callable(self._outside(name))],
            [name for name in names if name not in known],
            list(dict.fromkeys(node.attr for node in nodes if isinstance(node, ast.Attribute))),
            list({repr(value): value for value in constants}.values()),
            list(dict.fromkeys(ast.unparse(n.slice) for n in nodes if _has_fixed_index(n))),
        )

    def _outside(self, name: str) -> Any:
        return self._uses.get(name, getattr(builtins, name, None))

    def likeness(self, edit: Edit) -> int:
        """How many phrases of the solution the edit supplies, less those that it destroys."""
        text = self._code.text
        before = tokens(text[max(edit.start - 30, 0) : edit.start])[-2:]
        after = tokens(text[edit.end : edit.end + 30])[:2]
        old = set(phrases([*before, *tokens(text[edit.start : edit.end]), *after]))
        new = set(phrases([*before, *tokens(edit.new), *after]))
        supplied = sum(self._wanted.get(phrase, 0) > 0 for phrase in new - old)
        return supplied - sum(self._wanted.get(phrase, -1) >= 0 for phrase in old - new)


def _has_fixed_index(node: ast.AST) -> TypeGuard[ast.Subscript]:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant)
