"""Finding the source of a learner's function or class, and of the helpers that it uses."""

import ast
import builtins
import inspect
import linecache
import os
import re
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from chesskit.teaching.checker.run.live_cells import lines_skipped

Defining = ast.FunctionDef | ast.ClassDef | ast.Lambda
_LIBRARY_FOLDERS = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
_LIBRARY_FOLDERS += [os.path.dirname(os.__file__), str(Path(__file__).parents[3])]
# Code whose file name starts with this counts as a library: it costs no steps and is never shown.
UNSHOWN = "unshown/"
_libraries = {"<frozen", f"<{UNSHOWN}", *(os.path.join(each, "") for each in _LIBRARY_FOLDERS)}
# In lessons from earlier releases, this line stands above an exercise's starter code.
NOT_BEGUN = re.compile(r"^ +raise NotImplementedError\(\) +# Delete this line", re.MULTILINE)


def is_library(file: str) -> bool:
    return file.startswith(tuple(_libraries)) or "site-packages" in file


def count_as_library(folder: Path, counts: bool = True) -> None:
    """Treat a folder, such as a course's checks, as library code: not counted and not shown."""
    (_libraries.add if counts else _libraries.discard)(os.path.join(folder, ""))


def learners_names() -> dict[str, Any]:
    """Get the global names of the cell or file that called chesskit."""
    frame = sys._getframe()
    while frame.f_back and is_library(frame.f_code.co_filename):
        frame = frame.f_back
    return frame.f_globals


class Place(NamedTuple):
    """A line of a learner's code. `line` counts from 1 in its cell or file."""

    function: str
    line: int
    text: str


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # the learner has seen these warnings
        return ast.parse(text)


@dataclass(frozen=True, eq=False)
class Definition:
    """One function or class. Its `text` stands alone, with no indentation before it."""

    name: str
    text: str
    file: str
    first_line: int
    original: Any = field(repr=False)
    namespace: dict[str, Any] = field(repr=False)

    @cached_property
    def node(self) -> Defining:
        [statement] = parse(self.text).body
        node: Any = statement.value if isinstance(statement, ast.Expr) else statement
        return node  # type: ignore[no-any-return]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    def offset(self, line: int, column: int = 0) -> int:
        """Convert a node's line and column to an index in `text`. ast counts columns in bytes."""
        before = "".join(self.lines[line - 1 : line]).encode()[:column]
        return self._line_starts[line - 1] + len(before.decode(errors="ignore"))

    def span(self, node: Any) -> tuple[int, int]:
        start = self.offset(node.lineno, node.col_offset)
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def text_of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def place(self, line: int) -> Place:
        """Convert a line number within `text` to a Place in the learner's cell or file."""
        name = self.name
        for node in ast.walk(self.node):
            if isinstance(node, ast.FunctionDef) and node.lineno <= line <= (node.end_lineno or 0):
                name = node.name
        return Place(name, self.first_line + line - 1, self.lines[line - 1].strip())

    def uses(self) -> dict[str, Any]:
        """Map each name that it takes from outside itself to that name's value."""
        outside = self.namespace
        function = inspect.unwrap(self.original)
        if isinstance(function, FunctionType) and function.__closure__:
            outside = dict(outside)
            for name, cell in zip(function.__code__.co_freevars, function.__closure__, strict=True):
                with suppress(ValueError):  # not assigned yet
                    outside[name] = cell.cell_contents
        names = {node.id for node in ast.walk(self.node) if isinstance(node, ast.Name)}
        names -= set(function.__code__.co_varnames) if isinstance(function, FunctionType) else set()
        used = {name: outside[name] for name in sorted(names) if name in outside}
        return {name: value for name, value in used.items() if not _is_builtin(name, value)}

    def is_blank(self) -> bool:
        """Tell whether the body is empty, or still has an old starter's placeholder line."""
        return is_empty(self.node) or bool(NOT_BEGUN.search(self.text))


def _is_builtin(name: str, value: object) -> bool:
    """Whether it is a built-in that a notebook has wrapped, as IPython does with `open`."""
    is_wrapper = isinstance(value, FunctionType) and is_library(value.__code__.co_filename)
    return is_wrapper and getattr(value, "__wrapped__", value) is vars(builtins).get(name)


def is_empty(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(is_empty, body))
        case ast.Raise(exc=ast.expr() as error):
            return ast.unparse(error).startswith("NotImplementedError")
        case ast.Expr(ast.Constant(value)):
            return value is ... or isinstance(value, str)
    return isinstance(node, ast.Pass)


def definitions_of(thing: object, *passed_to_it: object) -> list[Definition]:
    """Find the definition of a function or class, then its helpers'. Empty if it has no source."""
    found: dict[int, Definition] = {}
    waiting = [thing, *callables(passed_to_it)] if _definition_of(thing) else []
    for candidate in waiting:
        if id(candidate) not in found and (definition := _definition_of(candidate)):
            found[id(candidate)] = definition
            waiting += [part for value in definition.uses().values() for part in callables(value)]
    return list(found.values())


def callables(value: object, depth: int = 2) -> Iterator[object]:
    """Give the value if it can be called, or else the callables in it, as in a dict of rules."""
    if callable(value):
        yield value
    elif depth and isinstance(value, dict | list | tuple) and len(value) <= 100:
        for item in value.values() if isinstance(value, dict) else value:
            yield from callables(item, depth - 1)


def _definition_of(thing: Any) -> Definition | None:
    members = vars(thing).values() if inspect.isclass(thing) else [thing]
    for member in members:
        function = inspect.unwrap(member) if inspect.isroutine(member) else None
        if isinstance(function, FunctionType) and not is_library(function.__code__.co_filename):
            file = function.__code__.co_filename
            source = "".join(linecache.getlines(file, function.__globals__))
            if not inspect.ismethod(thing) and (node := _find(source, function.__code__, thing)):
                first, text = _cut_out(source, node)
                name = getattr(node, "name", "lambda")
                line = first + lines_skipped(file)
                return Definition(name, text, file, line, thing, function.__globals__)
    return None


@lru_cache(maxsize=32)
def _defining_nodes(source: str) -> list[Defining]:
    try:
        return [node for node in ast.walk(parse(source)) if isinstance(node, Defining)]
    except (SyntaxError, ValueError):  # the file has changed since it ran
        return []


def _find(source: str, code: CodeType, thing: object) -> Defining | None:
    """The node that this code was compiled from, or the class around it."""
    fitting = []
    for node in _defining_nodes(source):
        if inspect.isclass(thing):
            fits = isinstance(node, ast.ClassDef) and node.name == thing.__name__
            fits = fits and node.lineno <= code.co_firstlineno <= (node.end_lineno or 0)
        else:
            fits = _first_line(node) == code.co_firstlineno
            fits = fits and getattr(node, "name", "<lambda>") == code.co_name
        if fits and (not isinstance(node, ast.Lambda) or _surrounds(node.body, code)):
            fitting.append(node)
    return fitting[-1] if fitting else None


def _surrounds(body: ast.expr, code: CodeType) -> bool:
    """Whether the code lies within this body. That tells apart lambdas that share a line."""
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places: list[Any] = [place for place in code.co_positions() if place[3]]
    return all(start <= (a, c) and (b, d) <= end for a, b, c, d in places)


def _first_line(node: Defining) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _cut_out(source: str, node: Defining) -> tuple[int, str]:
    if isinstance(node, ast.Lambda):
        text = ast.get_source_segment(source, node) or ""
        return node.lineno, f"({text})" if "\n" in text else text
    lines = source.split("\n")[_first_line(node) - 1 : node.end_lineno]
    margin = lines[0][: node.col_offset]
    return _first_line(node), "\n".join(line.removeprefix(margin).rstrip("\r") for line in lines)


def places_of(error: BaseException) -> Iterator[Place]:
    """The lines of an error that are the learner's own and not a library's, the innermost first."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if not is_library(file) and number:
            text = linecache.getline(file, number).strip()
            yield Place(frame.f_code.co_name, number + lines_skipped(file), text)


def place_of(error: BaseException) -> Place | None:
    return next(places_of(error), None)
