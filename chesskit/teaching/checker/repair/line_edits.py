"""Edits of whole lines: indentation, order, and statements that are missing or needless."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from chesskit.teaching.checker.explain.syntax import Jump
from chesskit.teaching.checker.repair import reasons
from chesskit.teaching.checker.repair.edits import Edit, Vocabulary, bracketed
from chesskit.teaching.checker.run.source import Definition


def blocks_of(function: Any) -> Iterator[tuple[Any, list[ast.stmt]]]:
    """Each indented run of statements, with the statement that it belongs to."""
    for node in ast.walk(function):
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, name, None), list) and block:
                yield node, block


def line_span(code: Definition, first: Any, last: Any = None) -> tuple[int, int]:
    """Whole lines, up to the line break after them."""
    return code.offset(first.lineno), code.offset((last or first).end_lineno + 1) - 1


def indent_of(code: Definition, node: Any) -> str:
    line: str = code.lines[getattr(node, "pattern", node).lineno - 1]  # `case` has no line
    return line[: len(line) - len(line.lstrip())]


def indented(text: str, indent: str) -> str:
    return textwrap.indent(textwrap.dedent(text), indent)


def openings(code: Definition, function: Any) -> Iterator[tuple[int, str, bool]]:
    """Where a statement can be put: the end of a line, the indent, and if it ends a block."""
    for _, block in blocks_of(function):
        indent = indent_of(code, block[0])
        yield code.offset(block[0].lineno) - 1, indent, False
        for statement in block:
            if not isinstance(statement, Jump):
                yield line_span(code, statement)[1], indent, statement is block[-1]


def top_of(code: Definition, function: Any) -> tuple[int, str]:
    """The opening before a function's first statement, and its indent."""
    first = function.body[ast.get_docstring(function) is not None and len(function.body) > 1]
    return code.offset(first.lineno) - 1, indent_of(code, first)


def new_guard(code: Definition, function: Any, test: str, answer: str, cost: float) -> Edit:
    at, indent = top_of(code, function)
    step = indent.removeprefix(indent_of(code, function))
    return Edit(at, at, f"\n{indent}if {test}:\n{indent}{step}return {answer}", cost)


def line_edits(code: Definition, function: Any, words: Vocabulary) -> Iterator[Edit]:
    for owner, block in blocks_of(function):
        for index, statement in enumerate(block):
            yield from _moves(code, owner, block, index)
            yield from _rewordings(code, statement, len(block) == 1)
    top, margin = top_of(code, function)
    for name in words.unknown:
        yield from (Edit(top, top, f"\n{margin}{name} = {start}", 1.3) for start in ("[]", "0"))
    for at, indent, is_last in openings(code, function):
        is_the_end = is_last and at == len(code.text)
        answers = ["False", "True", *words.variables] if is_last else []
        for line in [f"return {answer}" for answer in answers] + ["break", "continue"] * is_last:
            yield Edit(at, at, f"\n{indent}{line}", 1.2 if is_the_end or line == "break" else 2.4)


def _moves(code: Definition, owner: Any, block: list[ast.stmt], index: int) -> Iterator[Edit]:
    statement = block[index]
    start, end = line_span(code, statement)
    text, indent = code.text[start:end], indent_of(code, statement)
    in_loop = isinstance(owner, ast.For | ast.While)
    if not isinstance(owner, ast.FunctionDef):
        outer = indent_of(code, owner)
        rest = slice(*line_span(code, statement, block[-1]))
        if index:
            yield Edit(rest.start, rest.stop, indented(code.text[rest], outer), 1)
        if len(block) > 1 and in_loop:
            top = code.offset(owner.lineno)
            hoisted = f"{indented(text, outer)}\n{code.text[top : start - 1]}"
            yield Edit(top, end, hoisted, 1.8)
    if in_loop and isinstance(statement, ast.If) and statement is block[-1]:
        match statement.orelse:
            case [ast.Return() as giving_up]:
                after = f"\n{indent_of(code, owner)}{code.text_of(giving_up)}"
                yield Edit(line_span(code, statement.body[-1])[1], end, after, 1)
    if index:
        before = block[index - 1]
        above = slice(*line_span(code, before))
        yield Edit(above.start, end, f"{text}\n{code.text[above]}", 1.9)
        match before, statement:
            case ast.Return(ast.expr() as first), ast.Return(ast.expr() as second):
                for joint in ("and", "or"):
                    both = (
                        f"{indent}return {bracketed(code, first)} {joint} {bracketed(code, second)}"
                    )
                    yield Edit(above.start, end, both, 0.8, reasons.AFTER_RETURN)
        for _, inner in blocks_of(before):
            if inner[-1].end_lineno == before.end_lineno:
                for last in block[index : index + 4]:
                    lines = line_span(code, statement, last)
                    moved = indented(code.text[slice(*lines)], indent_of(code, inner[-1]))
                    yield Edit(*lines, moved, 1.2 if last is statement else 1.5)
    if isinstance(statement, ast.If) and len(statement.orelse) == 1:
        yield Edit(line_span(code, statement.body[-1])[1], end, "", 1.5)  # without its else
    if isinstance(statement, ast.If):
        body = code.text[slice(*line_span(code, statement.body[0], statement.body[-1]))]
        yield Edit(start, end, indented(body, indent), 3)


def _rewordings(code: Definition, statement: ast.stmt, is_alone: bool) -> Iterator[Edit]:
    start, end = code.span(statement)
    text = code.text[start:end]
    is_placeholder = isinstance(statement, ast.Raise)
    cost = 0.1 if is_placeholder else 1.7 + 0.6 * text.count("\n")
    if not is_alone:
        first, last = line_span(code, statement)
        yield Edit(first - 1, last, "", cost)
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield Edit(start, end, f"return {code.text_of(value)}", 1)
        case ast.Expr(ast.Compare(_, [ast.Eq()])):
            yield Edit(start, end, text.replace("==", "=", 1), 0.5)
        case ast.Expr(value):
            yield Edit(start, start, "return ", 1)
            for name in {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}:
                yield Edit(start, start, f"{name} = ", 1)
        case ast.Return(ast.Call(ast.Attribute(ast.Name(name))) as value) | ast.Assign(
            [ast.Name()], ast.Call(ast.Attribute(ast.Name(name))) as value
        ):
            # A method such as sort changes its list, and gives None.
            rest = text.replace(code.text_of(value), name)
            rest = "" if rest == f"{name} = {name}" else f"\n{indent_of(code, statement)}{rest}"
            yield Edit(start, end, code.text_of(value) + rest, 1.2)
        case ast.Assign([target], value):
            yield Edit(start, end, f"{code.text_of(value)} = {code.text_of(target)}", 1.5)
            yield Edit(
                start, end, re.sub(r"=\s*\+", "= ", text, count=1).replace("=", "+=", 1), 1.6
            )
    for old, new in [("break", "continue"), ("continue", "break"), ("elif", "if"), ("if", "elif"),
                     ("if", "while"), ("while", "if")]:  # fmt: skip
        if re.match(rf"{old}\b", text):
            yield Edit(start, start + len(old), new, 1.6)
