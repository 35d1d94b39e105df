"""What the solution can lend to a repair: its words, its conditions and its statements."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from inspect import ismodule
from itertools import permutations
from typing import Any, TypeGuard

from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.repair.edits import Edit, Vocabulary, bracketed
from chesskit.teaching.checker.repair.line_edits import (
    blocks_of,
    indent_of,
    indented,
    line_span,
    openings,
)
from chesskit.teaching.checker.run.source import Definition, parse

TOKEN = re.compile(r"""\w+|"[^"\n]*"|'[^'\n]*'|[<>=!+*/-]=|//|\*\*|\S""")
JUMP = re.compile(r"\s*(return|break|continue)\b")
MOST_RENAMINGS = 12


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
        code, model = self._code, self._model
        conditions = [new for node in _conditions(model.node) for new in self._versions(node)]
        for node in _conditions(self._function):
            (start, end), old = code.span(node), bracketed(code, node)
            joints = ("and", "or") if _is_whole_condition(self._function, node) else ()
            for new, cost in conditions:
                yield Edit(start, end, new, cost + _size(old, new))
                added = f"({new})" if " or " in new or " and " in new else new
                for joint in joints:
                    yield Edit(start, end, f"{old} {joint} {added}", cost + 0.3 + _size("", new))
        values = [new for node in _values(model.node) for new in self._versions(node)]
        for node in _values(self._function):
            (start, end), old = code.span(node), code.text_of(node)
            yield from (Edit(start, end, new, cost + _size(old, new)) for new, cost in values)
        if isinstance(self._function, ast.FunctionDef):
            yield from self._statement_edits()

    def _statement_edits(self) -> Iterator[Edit]:
        code = self._code
        # A whole loop of the solution's would be a rewrite, and would blame lines that are right.
        theirs = [s for _, block in blocks_of(self._model.node) for s in block if _is_short(s)]
        statements = [new for statement in theirs for new in self._versions(statement)]
        # A jump anywhere but at the end of a block would leave the learner's own lines dead.
        others = [(new, cost) for new, cost in statements if not JUMP.match(new)]
        for at, indent, is_last in openings(code, self._function):
            for new, cost in statements if is_last else others:
                yield Edit(at, at, "\n" + indented(new, indent), cost + _size("", new))
        for _, block in blocks_of(self._function):
            for statement in (s for s in block if not hasattr(s, "body")):
                for new, cost in statements if statement is block[-1] else others:
                    text = indented(new, indent_of(code, statement))
                    size = _size(code.text_of(statement), new)
                    yield Edit(*line_span(code, statement), text, cost + 0.3 + size)

    def _versions(self, node: Any) -> Iterator[tuple[str, float]]:
        """A piece of the solution, in each way that the learner's variables could fill it."""
        model = self._model
        is_statement = isinstance(node, ast.stmt)
        text = model.text[slice(*line_span(model, node))] if is_statement else model.text_of(node)
        names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own = set(variables_of(model.node))
        if any(name.id not in own and self._outside(name.id) is None for name in names):
            return  # it needs a helper that the learner's function doesn't use
        is_compound = is_statement and hasattr(node, "body")
        foreign = own & {name.id for name in names} - {
            *self._variables,
            *(stored if is_compound else ()),
        }
        if foreign and foreign <= self._shorthands.keys():
            yield _rename(text, self._shorthands), 2.6
        spare = [name for name in self._variables if name not in own]
        for chosen in list(permutations(spare, min(len(foreign), 3)))[:MOST_RENAMINGS]:
            if len(chosen) == len(foreign):
                renamed = _rename(text, dict(zip(sorted(foreign), chosen, strict=True)))
                yield renamed, 2.6 + 0.3 * len(foreign)


def _is_short(statement: ast.stmt) -> bool:
    inner = [node for node in ast.walk(statement) if isinstance(node, ast.stmt)]
    return len(inner) == 1 or (
        isinstance(statement, ast.If) and not statement.orelse and len(inner) <= 3
    )


def _has_fixed_index(node: ast.AST) -> TypeGuard[ast.Subscript]:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant)


def _size(old: str, new: str) -> float:
    before, after = tokens(old), tokens(new)
    return 0.12 * (len({*before} ^ {*after}) + abs(len(before) - len(after)))


def _conditions(function: Any) -> list[ast.expr]:
    tests = [node.test for node in ast.walk(function) if hasattr(node, "test")]
    found = [node for node in ast.walk(function) if isinstance(node, ast.Compare | ast.BoolOp)]
    return list(dict.fromkeys([*tests, *found]))


def _is_whole_condition(function: Any, condition: ast.expr) -> bool:
    joined = (node.values for node in ast.walk(function) if isinstance(node, ast.BoolOp))
    return not any(condition in values for values in joined)


def _values(function: Any) -> list[ast.expr]:
    """Expressions that are given, stored, looped over or compared."""
    found: list[Any] = []
    for node in ast.walk(function):
        if isinstance(node, ast.Return | ast.Assign | ast.AugAssign | ast.For):
            found.append(getattr(node, "iter", None) or node.value)  # type: ignore[union-attr]
        elif isinstance(node, ast.Compare):
            found += [node.left, *node.comparators]
        elif isinstance(node, ast.Call):
            found += node.args
    return [node for node in found if node is not None and not isinstance(node, ast.Starred)]
