"""Tests that reject a fix which passes by accident, or which would be unsafe to run."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chesskit.teaching.checker.explain.syntax import Jump, blocks_of, is_literal
from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.run.source import Definition, parse

# These can run or wait forever, beyond the budget's reach. An edited os call could hit our files.
RISKY = re.compile(
    r"(?<!\.)\bcount\(|itertools\.count|\b(cycle|repeat|factorial|comb|perm|pow)\("
    r"|[Tt]hread|asyncio|concurrent|Queue|Lock|\.(wait|acquire|result)\(|\bos\.(?!path)"
)


def has_dead_code(code: Definition) -> bool:
    """Whether it has a constant condition, or a line that can't be reached."""
    inner = (each for block in blocks_of(code.node, nested=True) for each in block[:-1])
    is_cut_off = any(isinstance(each, Jump) for each in inner)
    return is_cut_off or any(map(is_literal, _conditions(code.node)))


def without_each_part(code: Definition) -> Iterator[tuple[Any, str, str]]:
    """Disable each condition and assignment in turn. Yield (node, replacement, new code)."""
    nodes, conditions = list(ast.walk(code.node)), list(_conditions(code.node))
    # Learners often end with an `elif` where `else` would do, so that test may be redundant.
    ifs = [node for node in nodes if isinstance(node, ast.If)]
    last_tests = [b.test for a in ifs for b in ifs if _is_below(b, a) and not b.orelse]
    parts: list[tuple[ast.AST, str]] = [(each, "False") for each in conditions]
    parts += [(each, "True") for each in conditions if each not in last_tests]
    parts += [(node, "pass") for node in nodes if isinstance(node, ast.Assign | ast.AugAssign)]
    for node, new in parts:
        start, end = code.span(node)
        yield node, new, code.text[:start] + new + code.text[end:]


def _conditions(function: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp):
            yield from node.values
        elif isinstance(node, ast.If | ast.IfExp):
            yield node.test
        elif isinstance(node, ast.comprehension):
            yield from node.ifs


def _is_below(lower: ast.If, upper: ast.If) -> bool:
    return upper.lineno < lower.lineno and upper.col_offset == lower.col_offset


def is_risky(code: str) -> bool:
    """Tell whether editing this code could do harm, or make one endless step that we can't stop."""
    with suppress(*NOT_PYTHON):
        for node in ast.walk(parse(code)) if re.search(r"\*\*|<<", code) else ():
            match node:
                case ast.BinOp(_, op, power) | ast.AugAssign(_, op, power):
                    is_small = re.fullmatch(r"[\d.]{1,3}", ast.unparse(power))
                    if isinstance(op, ast.Pow | ast.LShift) and not is_small:
                        return True
    return bool(RISKY.search(code))
