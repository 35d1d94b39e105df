"""Whether code that passes is also good code.

One test covers dead and useless statements and constant conditions: take the statement out, or fix
the condition at True or False. If the code still passes, that part does nothing.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from inspect import isfunction, signature
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.syntax import Jump, is_literal, statements_in
from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.repair.line_edits import blocks_of
from chesskit.teaching.checker.run.source import Definition, parse

# Given a definition's place among the others and a new text for it: does that change any answer?
Matters = Callable[[int, str], bool]
# These can count without end in C, or wait for ever.
MAY_NOT_RETURN = re.compile(
    r"(?<!\.)\bcount\(|itertools\.count|\b(cycle|repeat|factorial|comb|perm|pow)\("
    r"|[Tt]hread|asyncio|concurrent|Queue|Lock|\.(wait|acquire|result)\("
)


class Part(NamedTuple):
    """A statement or a condition, and the code without it."""

    code: str
    simpler: str
    node: Any
    may_stay: bool = True  # though it is idle


def is_good(
    before: Sequence[Definition],
    after: Sequence[Definition],
    mattered: Matters,
    matters: Matters,
    allows_spares: bool,
    solution: str,
) -> bool:
    """`allows_spares` lets new comparisons be idle. So may what the solution has, once."""
    kinds = ast.Compare | ast.Assign | ast.AugAssign | ast.Expr
    theirs = {ast.dump(node) for node in ast.walk(parse(solution)) if isinstance(node, kinds)}
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        if old.text == new.text:
            continue
        if _is_plainly_bad(new) or _oddities(new) > _oddities(old):
            return False
        earlier, parts = list(_parts(old)), list(_parts(new))
        for part in parts:
            same = [each for each in earlier if each.code == part.code]
            is_single = sum(each.code == part.code for each in parts) == 1
            is_spare = allows_spares and isinstance(part.node, ast.Compare) and not same
            is_theirs = is_single and part.may_stay and ast.dump(part.node) in theirs
            if is_spare or is_theirs or matters(index, part.simpler):
                continue
            # The learner's own needless test may stay, if it was as needless before.
            is_untouched = new.lines[part.node.lineno - 1] in old.lines
            is_a_test = isinstance(part.node, ast.Compare | ast.Call | ast.UnaryOp | Jump)
            if not (part.may_stay and is_a_test and is_untouched):
                return False
            if all(mattered(index, each.simpler) for each in same):
                return False
    return True


def _is_plainly_bad(code: Definition) -> bool:
    is_cut_off = (
        isinstance(each, Jump) for _, block in blocks_of(code.node) for each in block[:-1]
    )
    return any(is_cut_off) or any(map(_is_constant, _conditions(code.node)))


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
    nodes, uses = list(ast.walk(code.node)), code.uses()
    return sum(_is_odd(node) or _is_shuffled(node, uses) for node in nodes)


def _is_shuffled(node: ast.AST, uses: dict[str, Any]) -> bool:
    """As in `rule(x1, y2, x2, y1)`, where one mistake cancels another."""
    match node:
        case ast.Call(ast.Name(name), [_, _, _, *_] as arguments) if isfunction(uses.get(name)):
            taken, given = list(signature(uses[name]).parameters), map(ast.unparse, arguments)
            pairs = zip(given, taken, strict=False)
            return any(one != other and one in taken for one, other in pairs)
    return False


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
        case ast.Call(_, [ast.Constant(None)]) | ast.If(ast.BinOp()):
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
    for node in ast.walk(code.node):
        match node:
            case ast.Call(ast.Name("abs"), [inner]) if isinstance(inner, ast.Name):
                yield without(node, inner.id)._replace(may_stay=False)
    body = getattr(code.node, "body", None)
    for statement in statements_in(body) if isinstance(body, list) else ():
        if not hasattr(statement, "body") and not _may_be_idle(statement, body):
            yield without(statement, "pass")
            if isinstance(statement, Jump):  # a needless one may stay, but not one that never runs
                yield without(statement, "raise SystemError")._replace(may_stay=False)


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


def may_not_stop(code: str) -> bool:
    """Whether an edit could make one step endless. Only whole steps are counted and stopped."""
    with suppress(*NOT_PYTHON):
        for node in ast.walk(parse(code)) if re.search(r"\*\*|<<", code) else ():
            match node:
                case ast.BinOp(_, op, power) | ast.AugAssign(_, op, power):
                    is_small = re.fullmatch(r"[\d.]{1,3}", ast.unparse(power))
                    if isinstance(op, ast.Pow | ast.LShift) and not is_small:
                        return True
    return bool(MAY_NOT_RETURN.search(code))
