"""What one statement of a cell gives to the others, and what it needs from them."""

import ast
import dis
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType

from chesskit.course.cells import Cell
from chesskit.running.source import is_blank

Position = tuple[int, ...]
FILLING_METHODS = {"add", "append", "extend", "insert", "remove", "setdefault", "sort", "update"}


@dataclass(frozen=True, eq=False)
class Statement:
    cell: Cell
    node: ast.stmt
    code: CodeType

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
    def binds(self) -> set[str]:
        return _names(self.code, "STORE_NAME")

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

    @cached_property
    def needs_now(self) -> set[str]:
        return _names(self.code, "LOAD_NAME")

    @cached_property
    def needs_later(self) -> set[str]:
        """The names in the bodies of its functions, which are looked up at each call."""
        inner = _inner_code(self.code)
        return {name for code in inner for name in _names(code, "LOAD_GLOBAL", "LOAD_NAME")}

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
            Statement(cell, node, compile(ast.Module([node], []), file, "exec"))
            for node in cell.parse()
        ]


def _names(code: CodeType, *operations: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner_code(constant)
