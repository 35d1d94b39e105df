"""Misconceptions about what an expression's value is."""

import ast
from collections.abc import Iterator, Sequence

from chesskit.teaching.checker.explain.recording import Step
from chesskit.teaching.checker.explain.replay import Run
from chesskit.teaching.checker.explain.syntax import assigns, is_literal, names_in
from chesskit.teaching.checker.misconceptions.sign import Sign

KINDS: dict[type | None, str] = {int: "a number", float: "a number", str: "text"}
KINDS |= {tuple: "a pair or tuple", list: "a list", set: "a set"}


def bare_value(run: Run, step: Step) -> Iterator[Sign]:
    """Detect a value that is never compared, like the 2 in `x == 1 or 2`."""
    for part in (part for part in step.values if isinstance(part, ast.BoolOp)):
        compared = [value for value in part.values if isinstance(value, ast.Compare)]
        is_or = isinstance(part.op, ast.Or)
        for value in part.values if compared else ():
            # A test for emptiness is fine, as in `text and text[0] == "a"`.
            is_a_guard = names_in(value) & names_in(*compared) or (
                value is part.values[0] and step.type_of(value) is str
            )
            if _is_plain(step, value) and not is_a_guard:
                sentence = (
                    f'Each side of "{"or" if is_or else "and"}" is a question of its own. '
                    f"{step.code_of(value)} is not compared with anything: "
                    f"it just counts as {str(step.truth_of(value)).lower()}."
                )
                yield Sign("bare_value", sentence, step, value, part)
            if step.truth_of(value) in (is_or, None):
                break  # Python short-circuited here


def several_values_as_one(run: Run, step: Step) -> Iterator[Sign]:
    """Detect `x == (1 or 2)`, where the `or` is worked out before the comparison."""
    for part in step.values:
        match part:
            case ast.Compare(left, _, rights):
                sides = [left, *rights]
            case ast.Call(_, given):
                sides = [each for each in given if is_literal(each)]
            case _:
                continue
        for side in (side for side in sides if isinstance(side, ast.BoolOp)):
            if side in step.values and _is_plain(step, side.values[0]):
                sentence = (
                    f"{step.code_of(side)} is worked out first, and is just "
                    f"{step.value_of(side)}. Ask about each value by itself."
                )
                yield Sign("bare_value", sentence, step, side, part)


def _is_plain(step: Step, node: ast.expr) -> bool:
    is_simple = is_literal(node) or isinstance(node, ast.Name)
    return is_simple and step.type_of(node) in (int, float, str)


def never_called(run: Run, step: Step) -> Iterator[Sign]:
    for part in ast.walk(step.node) if run.trial.error else step.parts():
        if isinstance(part, ast.Return) and step.call.caller:
            continue  # a helper may pick a function for its caller
        for node in _used_as_values(part):
            kind = step.type_of(node) if isinstance(node, ast.Name | ast.Attribute) else None
            if kind and "__call__" in dir(kind) and not issubclass(kind, type):
                fact = f"{step.code_of(node)} without parentheses is the function itself"
                text = f'"{step.code_of(node)}"'
                if isinstance(part, ast.Compare) and text in (run.exercise.source or ""):
                    yield Sign("missing_quotes", f"{fact}. Text needs quotes: {text}.", step, node)
                yield Sign("not_called", f"{fact}: it is never called.", step, node)


def _used_as_values(node: ast.AST) -> Sequence[ast.expr]:
    match node:
        case ast.If(test) | ast.While(test) | ast.UnaryOp(_, test) | ast.For(_, test):
            return [test]
        case ast.BoolOp(_, values):
            return values
        case ast.Compare(left, _, rights):
            return [left, *rights]
        case ast.Attribute(value) | ast.Subscript(value) | ast.FormattedValue(value):
            return [value]
        case ast.Expr(value) | ast.Return(ast.expr() as value):
            return [value]
        case ast.Assign(_, ast.Attribute() as method):
            return [method]
    return []


def text_for_number(run: Run, step: Step) -> Iterator[Sign]:
    header = getattr(step.node, "test", None) or getattr(step.node, "value", step.node)
    for part in ast.walk(header) if isinstance(header, ast.AST) else ():
        if not isinstance(part, ast.Compare) or isinstance(part.ops[0], ast.In | ast.NotIn):
            continue
        sides = {step.type_of(side): side for side in (part.left, *part.comparators)}
        if str not in sides:
            continue
        text = step.code_of(sides[str])
        if number := sides.get(int) or sides.get(float):
            sentence = (
                f"{text} is text and {step.code_of(number)} is a number. Text never equals a "
                "number, and neither is larger than the other: int turns digits into a number."
            )
            yield Sign("text_for_number", sentence, step, part)
        elif bool in sides and is_literal(sides[str]):
            sentence = f"With its quotes, {text} is text, and text never equals True or False."
            yield Sign("needless_quotes", sentence, step, part)


def other_kind(run: Run, step: Step) -> Iterator[Sign]:
    """Detect comparing types that are never equal: `{1, 2} == [1, 2]` or `(x, y) in ["b1"]`."""
    for part in step.values:
        match part:
            case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.List(items)]):
                theirs, other = {step.type_of(item) for item in items}, "each item of the list"
            case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.Call(ast.Name("range"))]):
                theirs, other = {int}, "each item of a range"
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                theirs, other = {step.type_of(right)}, step.code_of(right)
            case _:
                continue
        own, others = KINDS.get(step.type_of(left)), {KINDS.get(kind) for kind in theirs}
        if own and len(others) == 1 and not others & {own, None}:
            fact = f"{step.code_of(left)} is {own}, and {other} is {others.pop()}"
            yield Sign("other_kind", f"{fact}. Those two are never equal.", step, part)


def one_list_as_rows(run: Run, step: Step) -> Iterator[Sign]:
    for part in step.parts():
        if (row := _repeated_item(step, part)) and step.type_of(row) is list:
            sentence = (
                f"{step.code_of(row)} is one list, put in several times, so a change to one row "
                "shows in the others. Build a new list for each."
            )
            yield Sign("shared_rows", sentence, step, part, step.call.function)


def _repeated_item(step: Step, node: ast.AST) -> ast.expr | None:
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List([item])):
            return item if (step.values[node].size or 0) > 1 else None
        case ast.List(items):
            names = [getattr(item, "id", None) for item in items]
            return next((items[at] for at, n in enumerate(names) if n and names.count(n) > 1), None)
        case ast.Expr(ast.Call(ast.Attribute(attr="append"), [ast.Name(name) as item])):
            earlier = (each.node for each in step.earlier())
            latest = next((each for each in earlier if each is node or assigns(each, name)), None)
            return item if latest is node else None
    return None
