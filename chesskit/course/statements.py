"""What one statement of a cell gives to the others, and what it needs from them."""

import ast
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType
from typing import NamedTuple

from chesskit.course.cells import Cell
from chesskit.running.source import is_blank

Position = tuple[int, ...]
FILLING_METHODS = {"add", "append", "extend", "insert", "remove", "setdefault", "sort", "update"}


class Names(NamedTuple):
    binds: set[str]
    now: set[str]  # read when the code is run
    later: set[str]  # read in the bodies of its functions, at each call


@dataclass(frozen=True, eq=False)
class Statement:
    cell: Cell
    node: ast.stmt
    code: CodeType
    binds: set[str]
    needs_now: set[str]
    needs_later: set[str]

    @cached_property
    def position(self) -> Position:
        return self.cell.number, self.node.lineno, self.node.col_offset

    @cached_property
    def source(self) -> str:
        first = min(part.lineno for part in [self.node, *getattr(self.node, "decorator_list", [])])
        return "\n".join(self.cell.source.split("\n")[first - 1 : self.node.end_lineno])

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def may_be_a_function(self) -> bool:
        value = self.node.value if isinstance(self.node, ast.Assign) else None
        return self.is_definition or isinstance(value, ast.Lambda | ast.Name)

    @cached_property
    def is_blank(self) -> bool:
        return self.is_definition and is_blank(self.node, self.cell.source)

    @cached_property
    def fills(self) -> set[str]:
        """The lists and dicts that it changes in place, as in `RULES["K"] = king`."""
        found = set()
        for node in [] if self.is_definition else ast.walk(self.node):
            match node:
                case ast.Subscript(value, ctx=ast.Store()) | ast.Attribute(value, ctx=ast.Store()):
                    found.add(value)
                case ast.Call(ast.Attribute(value, method)) if method in FILLING_METHODS:
                    found.add(value)
        return {ast.unparse(value).partition("[")[0] for value in found}

    @property
    def borrows(self) -> str | None:
        """The "rook" of `rook = ck.mine("rook")`."""
        match self.node:
            case ast.Assign(
                [ast.Name()],
                ast.Call(ast.Attribute(attr="mine") | ast.Name("mine"), [ast.Constant(str(name))]),
            ):
                return name
        return None

    @property
    def is_experiment(self) -> bool:
        return bool({"input", "__name__"} & self.needs_now) and not self.is_definition


@lru_cache(maxsize=1024)
def statements_of(cell: Cell) -> list[Statement]:
    """Raises SyntaxError, also for what only the compiler sees, such as a stray `return`."""
    file = cell.file
    with warnings.catch_warnings(action="ignore"):
        return [
            Statement(cell, node, compile(ast.Module([node], []), file, "exec"), *_names_in([node]))
            for node in cell.parse()
        ]


def _names_in(code: Iterable[ast.AST]) -> Names:
    """By Python's rules of scope: what a function or a comprehension assigns is its own."""
    binds, now, later, not_own = set[str](), set[str](), set[str](), set[str]()
    waiting = list(code)
    for node in waiting:
        inside: list[ast.AST] = []
        match node:
            case ast.Name(name, use):
                (binds if isinstance(use, ast.Store) else now).add(name)
            case ast.AugAssign(ast.Name(name)):
                now.add(name)
            case ast.alias(name, new_name) if name != "*":
                binds.add(new_name or name.partition(".")[0])
            case ast.Global(names):
                not_own.update(names)
            case ast.ClassDef(body=body):
                inside += body
                own = _names_in(inside)
                later |= own.now | own.later
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                inside += node.body if isinstance(node.body, list) else [node.body]
                own = _names_in(inside)
                parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
                later |= (own.now | own.later) - own.binds - parameters
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inside += ast.iter_child_nodes(node)
                own = _names_in(inside)
                now |= own.now - own.binds
                later |= own.later - own.binds
                waiting.append(node.generators[0].iter)
        if isinstance(defined := getattr(node, "name", None), str) and type(node) is not ast.alias:
            binds.add(defined)  # by def, class, except or case
        waiting += [child for child in ast.iter_child_nodes(node) if child not in inside]
    return Names(binds - not_own, now, later)
