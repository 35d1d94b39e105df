"""Whether code that passes is also good code.

One test covers dead and useless statements and constant conditions: take the statement out, or fix
the condition at True or False. If the code still passes, that part does nothing.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.syntax import Jump, is_literal, statements_in
from chesskit.teaching.checker.run.source import Definition

# Given a definition's place among the others and a new text for it: does that change any answer?
Matters = Callable[[int, str], bool]


class Part(NamedTuple):
    """A statement or a condition, and the code without it."""

    code: str
    simpler: str
    node: ast.AST


def is_good(
    before: Sequence[Definition],
    after: Sequence[Definition],
    mattered: Matters,
    matters: Matters,
    allows_spares: bool,
) -> bool:
    """`allows_spares` lets new comparisons be idle."""
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        if old.text == new.text:
            continue
        if any(map(_is_constant, _conditions(new.node))) or _oddities(new) > _oddities(old):
            return False
        earlier = list(_parts(old))
        for part in _parts(new):
            same = [each for each in earlier if each.code == part.code]
            is_spare = allows_spares and isinstance(part.node, ast.Compare) and not same
            if is_spare or matters(index, part.simpler):
                continue
            # The learner's own needless test may stay, if it was as needless before.
            is_a_test = isinstance(part.node, ast.Compare | ast.Call | ast.UnaryOp | Jump)
            if not is_a_test or all(mattered(index, each.simpler) for each in same):
                return False
    return True


def _conditions(function: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp):
            yield from node.values
        elif isinstance(node, ast.If | ast.IfExp):
            yield node.test
        elif isinstance(node, ast.comprehension):
            yield from node.ifs


def _is_constant(condition: ast.expr) -> bool:
    match condition:
        case ast.Compare(left, _, [right]) if ast.dump(left) == ast.dump(right):
            return not any(isinstance(node, ast.Call) for node in ast.walk(left))
    return is_literal(condition)


def _oddities(code: Definition) -> int:
    return sum(map(_is_odd, ast.walk(code.node)))


def _is_odd(node: ast.AST) -> bool:
    """It may work, but nobody would write it."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return isinstance(operand, ast.Compare | ast.UnaryOp)
        case ast.UnaryOp(ast.USub(), ast.UnaryOp() | ast.BinOp(_, ast.Sub())) | ast.Pass():
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(number)):
            return number == 0 or bool(re.search(r" [-+] \d+$", ast.unparse(left)))
        case ast.BinOp(_, _, ast.Constant(0 | 1)):
            return True
        case ast.Call(ast.Name(name), [inner]):
            return f"{name}(" in ast.unparse(inner)
        case ast.Call(_, [ast.Constant(None)]):
            return True
    return False


def _parts(code: Definition) -> Iterator[Part]:
    def without(node: ast.AST, new: str) -> Part:
        start, end = code.span(node)
        return Part(f"{ast.dump(node)} {new}", code.text[:start] + new + code.text[end:], node)

    # The last of several branches is often tested, though nothing else is left.
    ifs = [node for node in ast.walk(code.node) if isinstance(node, ast.If)]
    last_tests = [b.test for a in ifs for b in ifs if _is_below(b, a) and not b.orelse]
    for condition in _conditions(code.node):
        if not isinstance(condition, ast.BoolOp):
            yield without(condition, "False")
            yield from () if condition in last_tests else [without(condition, "True")]
    body = getattr(code.node, "body", None)
    for statement in statements_in(body) if isinstance(body, list) else ():
        if not hasattr(statement, "body") and not _may_be_idle(statement, body):
            yield without(statement, "pass")


def _is_below(lower: ast.If, upper: ast.If) -> bool:
    return upper.lineno < lower.lineno and upper.col_offset == lower.col_offset


def _may_be_idle(statement: ast.stmt, body: Any) -> bool:
    """A docstring, a print, a starting value, or a last resort."""
    match statement:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print") | ast.Attribute(attr="close"))):
            return True
        case ast.Return(None | ast.Constant(None)):
            return True
        case ast.Return(ast.expr() as value):
            return is_literal(value) and statement is body[-1]
        case ast.Assign(_, value):
            return is_literal(value) and statement in body
    return False
