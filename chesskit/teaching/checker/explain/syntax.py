"""Questions about a piece of the learner's code."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

Loop = ast.For | ast.While
Jump = ast.Return | ast.Break | ast.Continue | ast.Raise


def names_in(*nodes: Any, use: type = ast.Load) -> set[str]:
    found = (inner for node in nodes for inner in ast.walk(node))
    return {node.id for node in found if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [parameter.arg for parameter in function.args.args]


def header_of(statement: Any) -> Any:
    """Return an `if` or `while` test, a `for` loop's iterable, or else the statement itself."""
    return getattr(statement, "test", None) or getattr(statement, "iter", statement)


def own_lines(node: Any) -> range:
    """The numbers of a statement's lines, without those of its indented body."""
    body = getattr(node, "body", None)
    last = max(node.lineno, body[0].lineno - 1) if isinstance(body, list) else node.end_lineno
    return range(node.lineno, last + 1)


def is_inside(node: Any, outer: Any) -> bool:
    return bool(outer.lineno <= node.lineno and node.end_lineno <= outer.end_lineno)


def is_literal(node: ast.AST) -> bool:
    return not any(isinstance(inner, ast.Name) for inner in ast.walk(node))


def statements_in(block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    return (node for top in block for node in ast.walk(top) if isinstance(node, ast.stmt))


def always(block: Sequence[ast.stmt], does: Any) -> bool:
    """Tell whether every path through the block reaches a statement for which `does` is true."""
    for statement in block:
        if does(statement):
            return True
        if isinstance(statement, ast.If) and all(
            always(way, does) for way in (statement.body, statement.orelse)
        ):
            return True
        if any(isinstance(inner, ast.Continue) for inner in ast.walk(statement)):
            return False
    return False


def method_called(node: ast.AST) -> tuple[str, str]:
    """Give ("items", "append") for `items.append(x)`, or else two empty strings."""
    match getattr(node, "value", None) if isinstance(node, ast.stmt) else node:
        case ast.Call(ast.Attribute(owner, method)):
            return ast.unparse(owner), method
    return "", ""


def assigns(statement: ast.AST, name: str) -> bool:
    """Whether it gives the variable a value, as `=`, `+=` and a for loop's first line do."""
    targets = getattr(statement, "targets", [getattr(statement, "target", ast.Pass())])
    return name in names_in(*targets, use=ast.Store)


def changes(statement: ast.AST, name: str) -> bool:
    """Whether it builds on what the variable holds, as `total += 1` and `found.append(x)` do."""
    match statement:
        case ast.AugAssign(target) | ast.Assign([ast.Subscript() as target]):
            return ast.unparse(target).partition("[")[0] == name
        case ast.Assign([ast.Name(target)], value):
            return target == name and name in names_in(value)
    return isinstance(statement, ast.Expr) and method_called(statement)[0] == name


def blocks_of(node: ast.AST, nested: bool = False) -> Iterator[list[Any]]:
    """Give a node's indented blocks of statements. With `nested`, give the inner ones too."""
    for owner in ast.walk(node) if nested else [node]:
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(owner, name, None), list) and block:
                yield block
