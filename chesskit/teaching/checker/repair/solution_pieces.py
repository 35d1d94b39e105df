"""What the solution can lend to a repair: its words, and single comparisons."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from inspect import ismodule
from typing import Any, TypeGuard

from chesskit.teaching.checker.explain.syntax import names_in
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
        self._shorthands = self._spell_out_variables()
        self._wanted = Counter(phrases(tokens(text)))
        self._wanted.subtract(phrases(tokens(code.text_of(function))))

    def _spell_out_variables(self) -> dict[str, str]:
        """What each of the solution's variables stands for, if it is set just once."""
        model, meanings = self._model, dict[str, str]()
        names = [node for node in ast.walk(model.node) if isinstance(node, ast.Name)]
        stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        for statement in model.node.body if isinstance(model.node, ast.FunctionDef) else ():
            match statement:
                case ast.Assign([ast.Name(name)], value) if stores[name] == 1:
                    text = _rename(model.text_of(value), meanings)
                    is_loose = isinstance(value, ast.BoolOp | ast.BinOp)
                    meanings[name] = f"({text})" if is_loose else text
        return {name: text for name, text in meanings.items() if name not in self._variables}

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

    def edits(self) -> Iterator[Edit]:
        """A comparison of the solution's, added to a condition of the learner's."""
        pieces = [node for node in ast.walk(self._model.node) if isinstance(node, ast.Compare)]
        texts = [_rename(self._model.text_of(node), self._shorthands) for node in pieces]
        for new in dict.fromkeys(texts):
            if any(
                n not in self._variables and not self._outside(n)
                for n in names_in(parse(f"({new})"))
            ):
                continue
            for node in _whole_conditions(self._function):
                span, old = self._code.span(node), self._code.text_of(node)
                is_or = isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or)
                narrower = f"({old}) and {new}" if is_or else f"{old} and {new}"
                for text in (narrower, f"{old} or {new}"):
                    yield Edit(*span, text, 3, borrows=True)


def _has_fixed_index(node: ast.AST) -> TypeGuard[ast.Subscript]:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant)


def _whole_conditions(function: Any) -> list[ast.expr]:
    tests = [node.test for node in ast.walk(function) if hasattr(node, "test")]
    values = [
        getattr(node, "value", getattr(node, "body", None))
        for node in ast.walk(function)
        if isinstance(node, ast.Return | ast.Assign | ast.Lambda)
    ]
    return tests + [value for value in values if isinstance(value, ast.Compare | ast.BoolOp)]
