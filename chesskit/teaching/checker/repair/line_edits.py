"""Edits of whole lines: indentation, order, and statements that are missing or needless."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from chesskit.teaching.checker.explain.syntax import Loop, blocks_of, names_in
from chesskit.teaching.checker.repair import reasons
from chesskit.teaching.checker.repair.edits import Edit, Site, bracketed
from chesskit.teaching.checker.run.source import Definition

KEYWORDS = {"break": "continue", "continue": "break", "elif": "if", "if": "elif"}


def rewordings(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            returns = "return " * site.words.is_known("return")
            yield site.becomes(returns + site.code.text_of(value), kind="return")
        case ast.Expr(value):
            yield site.becomes(site.text.replace("==", "=", 1), kind="one sign")
            yield site.wrapped("return {}")
            for name in sorted(names_in(value) & {*site.words.variables}):
                yield site.becomes(f"{name} = {site.text}", kind="store")
        case ast.Assign() if re.search(r"=[-+]", site.text):
            turned = re.sub(r"=([-+])", r"\1=", site.text, count=1)
            yield site.becomes(turned, reasons.SIGN_AFTER_EQUALS, "sign first")
        case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(owner))) as call):
            if name == owner:  # a method such as sort changes its list, and gives None
                yield site.becomes(site.code.text_of(call), kind="in place")
    if isinstance(site.node, ast.stmt) and (word := re.split(r"\W", site.text)[0]) in KEYWORDS:
        start = site.code.span(site.node)[0]
        why = reasons.SEPARATE_IF if word == "if" else None
        yield Edit(start, start + len(word), KEYWORDS[word], why)


def moves(site: Site) -> Iterator[Edit]:
    code, node, owner = site.code, site.node, site.parent
    block = next((each for each in blocks_of(owner) if node in each), None)
    if not block:
        return
    start, end = _lines(code, node)
    if isinstance(owner, Loop) and len(block) > 1:  # move it above the loop
        top = code.offset(owner.lineno)
        yield Edit(top, end, f"{_moved(code, node, node, owner)}\n{code.text[top : start - 1]}")
    match owner, node:
        case ast.For() | ast.While(), ast.If(_, body, [ast.Return() as giving_up]):
            after = _moved(code, giving_up, giving_up, owner)
            yield Edit(_lines(code, body[-1])[1], end, f"\n{after}")
        case _, ast.If(_, body, [_]):  # remove its else
            yield Edit(_lines(code, body[-1])[1], end, "")
    if node is block[0]:
        return
    above = block[block.index(node) - 1]
    for outer in ast.walk(code.node):  # dedent it, with the rest of its block
        if outer is not code.node and block in blocks_of(outer, nested=True):
            yield Edit(*_lines(code, node, block[-1]), _moved(code, node, block[-1], outer))
    for inner in blocks_of(above, nested=True):  # indent it into a block that ends above it
        if inner[-1].end_lineno == above.end_lineno:
            why = reasons.AFTER_THE_LOOP if isinstance(above, Loop) else None
            yield Edit(start, end, _moved(code, node, node, inner[-1]), why)
    top = code.offset(above.lineno)
    yield Edit(top, end, f"{code.text[start:end]}\n{code.text[top : start - 1]}")
    match above, node:
        case ast.Return(ast.expr() as first), ast.Return(ast.expr() as second):
            for joint in ("and", "or"):
                both = f"return {bracketed(code, first)} {joint} {bracketed(code, second)}"
                yield Edit(code.span(above)[0], end, both, reasons.AFTER_RETURN)


def removals(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.stmt) and not hasattr(site.node, "body"):
        start, end = _lines(site.code, site.node)
        yield Edit(start - 1, end, "")


def endings(site: Site) -> Iterator[Edit]:
    """Add a return or a break as the last line of a function or a branch."""
    owner = site.parent
    if isinstance(owner, ast.FunctionDef | ast.If) and site.node is owner.body[-1]:
        returns = [f"return {answer}" for answer in ("False", "True", *site.words.assigned)]
        end, indent = _lines(site.code, site.node)[1], _indent(site.code, site.node)
        ways_out = ["break"] if site.words.is_known("break") else [*returns[2:], "break"]
        for line in ways_out if isinstance(owner, ast.If) else returns:
            yield Edit(end, end, f"\n{indent}{line}")


def new_guard(code: Definition, function: ast.FunctionDef, test: str) -> Edit:
    last = function.body[-1]
    has_branches = any(isinstance(node, ast.If | Loop) for node in ast.walk(function))
    # The learner may not know `if` yet, so code without branches gets an `and` instead.
    if isinstance(last, ast.Return) and last.value and not has_branches:
        return Edit(*code.span(last.value), f"not ({test}) and {bracketed(code, last.value)}")
    first = function.body[ast.get_docstring(function) is not None and len(function.body) > 1]
    top, indent = code.offset(first.lineno) - 1, _indent(code, first)
    step = indent.removeprefix(_indent(code, function))
    return Edit(top, top, f"\n{indent}if {test}:\n{indent}{step}return False")


def _lines(code: Definition, first: Any, last: Any = None) -> tuple[int, int]:
    """Return the span of these statements' whole lines, without the final line break."""
    return code.offset(first.lineno), code.offset((last or first).end_lineno + 1) - 1


def _indent(code: Definition, node: Any) -> str:
    line: str = code.lines[getattr(node, "pattern", node).lineno - 1]  # `case` has no line
    return line[: len(line) - len(line.lstrip())]


def _moved(code: Definition, first: Any, last: Any, beside: Any) -> str:
    """Return the statements from `first` to `last`, indented to match `beside`."""
    text = code.text[slice(*_lines(code, first, last))]
    return textwrap.indent(textwrap.dedent(text), _indent(code, beside))
