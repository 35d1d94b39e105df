"""Where code uses chesskit, under whatever name it was imported. Nothing is run here."""

import ast
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from chesskit.course.statements import Statement

PUBLIC = set(sys.modules["chesskit"].__all__)  # importing it would reach up to the widgets
HARMLESS = {"Diagram", "InputError", "draw", "hint"}
IMPORT_IN_TEXT = re.compile(r"^chesskit(\.[\w.]+)?$|\b(from|import) chesskit\b")


class Use(NamedTuple):
    name: str  # what follows "ck."; empty where that can't be told
    about: object  # the "rook" of ck.mine("rook"), if it is spelled out
    statement: Statement
    line: int

    def __str__(self) -> str:
        cell = self.statement.cell
        text = cell.source.split("\n")[self.line - 1].strip()
        return f"{cell}, line {self.line}: {text[:120]}"


def uses(statements: list[Statement], answer: str = "", prints_count: bool = True) -> Iterator[Use]:
    """Each use of chesskit that can reach the result."""
    imported = _imported(statements)

    def within(node: ast.AST, statement: Statement) -> Iterator[Use]:
        name: str | None = None
        about: object = None
        match node:
            case ast.Assert() | ast.Expr(ast.Constant()):
                return
            case ast.Expr(ast.Call(ast.Name("print"))) if not prints_count:
                return
            case ast.Expr(ast.Call(called)) if _inside(called, imported) in PUBLIC:
                return  # its value is thrown away
            case ast.Call(called, [ast.Constant(value)]):
                name, about = _inside(called, imported), value
            case ast.Constant(str(text)) if IMPORT_IN_TEXT.search(text):
                name = ""
            case ast.alias(real, new) if (new or real) == answer and answer in imported:
                name = ""  # the import itself is the answer
            case ast.alias("*") if "chesskit." in statement.source:
                name = ""
            case ast.Name() | ast.Attribute():
                name = _inside(node, imported)
        if name is None:
            for child in ast.iter_child_nodes(node):
                yield from within(child, statement)
        elif name not in HARMLESS:
            yield Use(name, about, statement, getattr(node, "lineno", 1))

    for statement in statements:
        yield from within(statement.node, statement)


def _imported(statements: list[Statement]) -> dict[str, list[str]]:
    """The path within chesskit that each imported name stands for."""
    nodes = [node for statement in statements for node in ast.walk(statement.node)]
    own = {name for statement in statements for name in statement.binds}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    paths = {} if "ck" in own else {"ck": "chesskit"}
    for node in [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]:
        for alias in node.names:
            if isinstance(node, ast.Import):
                first = alias.name.partition(".")[0]
                paths[alias.asname or first] = alias.name if alias.asname else first
            elif alias.name != "*":
                paths[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            elif node.module == "chesskit":
                paths |= {name: f"chesskit.{name}" for name in PUBLIC - own}
    split = {name: path.split(".") for name, path in paths.items()}
    return {name: path[1:] for name, path in split.items() if path[0] == "chesskit"}


def _inside(node: ast.AST, imported: dict[str, list[str]]) -> str | None:
    """Gives "Game" for ck.Game.play, "" for ck itself, and None for what is not chesskit's."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name) and node.id in imported:
        return [*imported[node.id], *attributes, ""][0]
    return None
