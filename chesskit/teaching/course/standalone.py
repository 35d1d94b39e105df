"""Writing out a learner's function, and all that it uses, as code that runs without chesskit."""

import ast
import builtins
import itertools
import linecache
import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from numbers import Number
from types import EllipsisType, ModuleType, NoneType
from typing import Any, NamedTuple

from chesskit.teaching.checker.run.source import Definition, definitions_of, is_library, parse
from chesskit.teaching.course.authoring import NOT_THE_SOLUTION
from chesskit.wording import InputError

_ABSENT = object()


class Import(NamedTuple):
    module: str
    attribute: str = ""

    def line(self, name: str) -> str:
        """Write the import statement that binds this import to `name`."""
        if self.attribute:
            start, usual = f"from {self.module} import {self.attribute}", self.attribute
        else:
            start, usual = f"import {self.module}", self.module
        return start if name == usual else f"{start} as {name}"


def _own_imports() -> Iterator[tuple[str, Import]]:
    """Yield each standard-library import in the learner's code so far, with the name it binds.

    A value's own `__module__` won't do: `os.path.join` says posixpath, which is wrong on Windows.
    """
    for file in [file for file in linecache.cache if not is_library(file)]:
        source = "".join(linecache.getlines(file))
        with suppress(SyntaxError, ValueError):
            found = _imports_in(parse(source)) if "import" in source else ()
            yield from ((name, each) for name, each in found if _is_standard(each.module))


def _imports_in(tree: ast.AST) -> Iterator[tuple[str, Import]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                yield from ((a.asname or a.name, Import(a.name)) for a in aliases)
            case ast.ImportFrom(module, aliases):
                yield from ((a.asname or a.name, Import(module or "", a.name)) for a in aliases)


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


class Standalone:
    """Collects a program's imports and definitions, each placed after those that it needs.

    Two lessons may use one name for different things. The second then gets a number, as in gap_2.
    """

    def __init__(self, may_import_anything: bool = False) -> None:
        self._may_import_anything = may_import_anything
        self.imports: set[str] = set()
        self.parts: list[str] = []
        self._names: dict[object, str] = {}
        self._own_imports = list(_own_imports())

    def name_for(self, value: Any, name: str) -> str:
        """Put the value into the program, and return what it is called there."""
        found = definitions_of(value)[:1] if callable(value) else []
        if found:
            return self._define(found[0])
        if imported := self._own_import_of(value, name) or _import_of(value, name):
            return self._import(imported, name)
        text = self._tuple_type(value) if callable(value) else self.expression(value, name)
        if (name, text) not in self._names:
            self.parts.append(f"{self._reserve((name, text), name)} = {text}")
        return self._names[name, text]

    def _own_import_of(self, value: Any, name: str) -> Import | None:
        for bound, (module, attribute) in self._own_imports:
            if bound in (name, "*"):
                attribute = name if bound == "*" else attribute
                imported = sys.modules.get(module, _ABSENT)
                if (getattr(imported, attribute, _ABSENT) if attribute else imported) is value:
                    return Import(module, attribute)
        return None

    def expression(self, value: Any, name: str) -> str:
        """Write code that rebuilds the value. `name` is what the learner calls it."""
        kind = type(value)
        if kind.__module__ == "numpy" and self._may_import_anything and hasattr(value, "dtype"):
            self.imports.add("import numpy")
            made = f"numpy.array({self.expression(value.tolist(), name)}, {str(value.dtype)!r})"
            return f"{made}.reshape({value.shape})" + "[()]" * (not value.shape)
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if kind in (NoneType, EllipsisType, bool, int, float, complex, str, bytes, range):
            return repr(value)
        if isinstance(value, Number) and _is_standard(kind.__module__):  # such as a Fraction
            return f"{self.expression(kind, name)}({str(value)!r})"
        if callable(value):
            return self.name_for(value, getattr(value, "__name__", name))
        if isinstance(value, os.PathLike):
            return repr(os.fspath(value))
        if kind is dict:
            pairs = [[self.expression(part, name) for part in pair] for pair in value.items()]
            return "{" + ", ".join(map(": ".join, pairs)) + "}"
        if isinstance(value, list | tuple | set | frozenset):
            items = ", ".join(self.expression(item, name) for item in value)
            if hasattr(value, "_fields"):
                return f"{self.expression(kind, name)}({items})"
            if isinstance(value, tuple):
                return f"({items},)" if len(value) == 1 else f"({items})"
            if isinstance(value, list):
                return f"[{items}]"
            return f"{'set' if isinstance(value, set) else 'frozenset'}([{items}])"
        raise InputError(
            f"Your code uses {name}, a {kind.__name__} made outside it, which can't be "
            f"written to a file. Make {name} inside the function that uses it."
        )

    def _reserve(self, key: object, name: str) -> str:
        numbered = (f"{name}_{number}" for number in itertools.count(2))
        # Avoid built-in names too, since code from another lesson may need the real built-in.
        taken = {*self._names.values(), *vars(builtins)}
        self._names[key] = next(n for n in itertools.chain([name], numbered) if n not in taken)
        return self._names[key]

    def _define(self, definition: Definition) -> str:
        key = definition.file, definition.first_line, definition.text
        if key in self._names:
            return self._names[key]
        if definition.is_blank():
            raise InputError(f"{definition.name} is not written yet. Finish it, and save again.")
        for _, (module, _) in _imports_in(definition.node):
            self._require_standard(module, module)
        is_lambda = isinstance(definition.node, ast.Lambda)
        own = self._reserve(key, "function" if is_lambda else definition.name)
        uses = {n: v for n, v in definition.uses().items() if not _is_jupyters(n, v)}
        text = _renamed(definition, {n: self.name_for(value, n) for n, value in uses.items()})
        if "### BEGIN SOLUTION" in text:  # this is a solution that ck.mine lent
            text = NOT_THE_SOLUTION.sub("", text).rstrip()
        first_line = rf"(?m)^(def|class)\s+{definition.name}\b"
        text = f"{own} = {text}" if is_lambda else re.sub(first_line, rf"\1 {own}", text)
        self.parts.append(text)
        return own

    def _import(self, imported: Import, name: str) -> str:
        self._require_standard(imported.module, name)
        if imported not in self._names:
            self.imports.add(imported.line(self._reserve(imported, name)))
        if not imported.attribute and self._names[imported] == imported.module:
            start = f"{imported.module}."  # `import urllib.parse` binds only urllib
            self.imports |= {f"import {n}" for n, _ in self._own_imports if n.startswith(start)}
        return self._names[imported]

    def _require_standard(self, module: str, name: str) -> None:
        if not _is_standard(module) and not (module and self._may_import_anything):
            raise InputError(
                f"Your code uses {name}, which is neither yours nor a part of Python, so the "
                "program would not run by itself. Write that step without it."
            )

    def _tuple_type(self, kind: Any) -> str:
        self.imports.add("from collections import namedtuple")
        return f"namedtuple({kind.__name__!r}, {list(kind._fields)!r})"


def _import_of(value: Any, name: str) -> Import | None:
    """Guess the import of a module or a library function when no import statement was found."""
    if isinstance(value, ModuleType):
        return Import(value.__name__)
    if callable(value) and not hasattr(value, "_fields"):
        module, there = getattr(value, "__module__", None) or "", getattr(value, "__name__", name)
        if module.startswith("chesskit."):  # private modules may move between releases
            module = "chesskit"
        is_there = getattr(sys.modules.get(module), there, None) is value
        return Import(module if is_there else "", there)
    return None


def _is_jupyters(name: str, value: object) -> bool:
    """Tell whether this is Jupyter's own version of the built-in exit, quit or open."""
    return name in ("exit", "quit", "open") and callable(value) and not definitions_of(value)


def _renamed(definition: Definition, names: dict[str, str]) -> str:
    nodes = [node for node in ast.walk(definition.node) if isinstance(node, ast.Name)]
    text = definition.text
    for node in sorted(nodes, key=definition.span, reverse=True):
        if names.get(node.id, node.id) != node.id:
            start, end = definition.span(node)
            text = text[:start] + names[node.id] + text[end:]
    return text
