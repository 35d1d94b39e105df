"""Small edits that a teacher might make. Each has a cost: the lower, the likelier."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.checker.repair import reasons
from chesskit.teaching.checker.run.source import Definition

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
# Operators that are taken for one another. Any may also become one of the last group in its row.
OPERATORS = [
    (["and", "or"], []),
    (COMPARISONS, ["in", "not in", "-"]),
    (["in", "not in"], ["==", "!="]),
    (["is", "is not"], ["==", "!="]),
    (["+", "-", "*", "//", "/", "%"], ["==", "!="]),
    (["&", "|", "^", "**"], ["and", "or", "!=", "*"]),
    (["+=", "-=", "*="], ["="]),
]
OPERATOR = re.compile(r"not\s+in|is\s+not|and|or|in|is|[-+*/%&|^<>=!]+")
WRAPPERS = ["abs({})", "int({})", "str({})", "len({})", "list({})", "{}.lower()", "{}.strip()"]
ALIKE = [("upper", "lower"), ("isupper", "islower"), ("append", "extend"), ("min", "max")]
ALIKE += [("any", "all"), ("add", "append"), ("remove", "pop"), ("sorted", "reversed")]
Simple = ast.Name | ast.Call | ast.Subscript | ast.Attribute


class Edit(NamedTuple):
    start: int
    end: int
    new: str
    cost: float
    why: Mistake | None = None  # what was wrong, if this edit turns out to fix it


class Vocabulary(NamedTuple):
    """What the function and the solution are written with."""

    variables: list[str]
    outer: list[str]  # variables that it reads from outside
    functions: list[str]
    unknown: list[str]  # names that the function uses, and that are defined nowhere
    attributes: list[str]
    constants: list[Any]
    indexes: list[str]  # what stands in square brackets, where that is a fixed number


def expression_edits(code: Definition, function: Any, words: Vocabulary) -> Iterator[Edit]:
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    spans = defaultdict(list)
    for span in sorted({code.span(node) for node in parents if isinstance(node, ast.expr)}):
        spans[code.text[slice(*span)]].append(span)
    for node, parent in parents.items():
        is_text_part = isinstance(node, ast.Constant) and isinstance(parent, ast.JoinedStr)
        if isinstance(node, ast.expr) and not is_text_part and not _is_docstring(node, parent):
            start, end = code.span(node)
            repeats = [span for span in spans[code.text[start:end]] if span[0] >= start]
            for new, cost, *why in _replacements(code, node, parent, words):
                yield Edit(start, end, new, cost, *why)
                if 1 < len(repeats) <= 4 and cost <= 2:  # one slip is often made several times
                    kept = [code.text[a[1] : b[0]] for a, b in pairwise(repeats)]
                    yield Edit(start, repeats[-1][1], new.join(["", *kept, ""]), cost + 1.2, *why)
        if isinstance(node, ast.BoolOp | ast.BinOp | ast.Compare | ast.AugAssign):
            yield from _operator_edits(code, node)
        if isinstance(node, ast.BoolOp | ast.BinOp):
            yield from _regroupings(code, node)
            yield from _wider_nots(code, node)
    yield from _renamings(code, function, words)


def _renamings(code: Definition, function: Any, words: Vocabulary) -> Iterator[Edit]:
    """A name that was never defined is put right everywhere at once."""
    start, end = code.span(function)
    for name in words.unknown:
        for other in [*words.variables, f'"{name}"', name.capitalize(), f"self.{name}"]:
            text = re.sub(rf"(?<![\w.\"']){name}\b", other, code.text[start:end])
            is_near = get_close_matches(name, [other], cutoff=0.6)
            why = reasons.misspelling(name, other) if is_near and other in words.variables else None
            yield Edit(start, end, text, 0.4 if is_near else 0.8, why)


def _is_docstring(node: ast.AST, parent: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(parent, ast.Expr)


def operands_of(node: Any) -> list[ast.expr]:
    match node:
        case ast.BoolOp(_, values):
            return values
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, comparators):
            return [left, *comparators]
    return []


def _operator_edits(code: Definition, node: ast.AST) -> Iterator[Edit]:
    for left, right in pairwise(operands_of(node)):
        found = OPERATOR.search(code.text, code.span(left)[1], code.span(right)[0])
        for near, far in OPERATORS if found else ():
            assert found
            if (old := " ".join(found[0].split())) in near:
                for new in (new for new in near + far if new != old):
                    spaced = (
                        new if code.text[found.end()] == " " or not new.isalpha() else f" {new} "
                    )
                    cost = 1 if new in near else 1.8
                    yield Edit(*found.span(), spaced, cost, reasons.of_operator(old, new))


def _regroupings(code: Definition, node: ast.BoolOp | ast.BinOp) -> Iterator[Edit]:
    """Parentheses around each run of operands, as for `a or b and c`."""

    def flat(part: ast.expr) -> list[ast.expr]:
        is_bracketed = part is not node and code.text[: code.span(part)[0]].rstrip().endswith("(")
        if type(part) is not type(node) or (
            is_bracketed and code.span(part)[0] > code.span(node)[0]
        ):
            return [part]
        return [leaf for operand in operands_of(part) for leaf in flat(operand)]

    leaves = flat(node)
    for first, last in combinations(leaves, 2) if len(leaves) > len(operands_of(node)) else ():
        start, end = code.span(first)[0], code.span(last)[1]
        yield Edit(start, end, f"({code.text[start:end]})", 1.2, reasons.PRECEDENCE)


def _wider_nots(code: Definition, node: ast.BoolOp | ast.BinOp) -> Iterator[Edit]:
    """`not a and b` was meant as `not (a and b)`."""
    operands = operands_of(node)
    for first, last in combinations(operands, 2):
        if isinstance(first, ast.UnaryOp) and isinstance(first.op, ast.Not):
            start, end = code.span(first.operand)[0], code.span(last)[1]
            yield Edit(start, end, f"({code.text[start:end]})", 0.8, reasons.PRECEDENCE)


def _replacements(code: Definition, node: Any, parent: Any, words: Vocabulary) -> Iterator[Any]:
    """Each is the new text, its cost, and perhaps a reason."""
    text = code.text_of(node)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    if isinstance(node, ast.Name):
        yield from _other_names(node.id, is_called, words)
        if isinstance(node.ctx, ast.Store):
            yield from ((name, 1) for name in words.unknown)
    if isinstance(node, ast.Constant):
        yield from _other_constants(node.value, parent, words)
    if isinstance(node, ast.Attribute):
        stem = text.removesuffix(node.attr)
        yield from ((stem + name, 1.4) for name in _alike(node.attr, words.attributes))
    yield from _rearrangements(code, node)
    if is_called or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if isinstance(node, ast.Attribute):
        yield f"{text}()", 1
    if isinstance(node, ast.Name) and node.id in words.functions:
        yield f"{text}({', '.join(words.variables[:4])})", 1.5
    if isinstance(parent, ast.BoolOp) or node is getattr(parent, "test", None):
        yield f"not {bracketed(code, node)}", 1.6
        if isinstance(node, Simple | ast.BinOp):
            yield from ((f"{text} {test}", 1.7) for test in ("== 0", "!= 0", "== 1"))
    elif isinstance(parent, ast.Return | ast.Assign) and isinstance(node, ast.Compare | Simple):
        yield f"not {text}", 2.2
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        yield f"abs({text})", 0.9, reasons.NEGATIVE
    elif isinstance(node, Simple) and not isinstance(parent, ast.Expr):
        for wrapper in WRAPPERS:
            is_abs = wrapper.startswith("abs")
            yield wrapper.format(text), 1.5 if is_abs else 2.6, reasons.NEGATIVE if is_abs else None
        yield f"-{text}", 2
        yield from ((f"{text}[{index}]", 2.4) for index in words.indexes)
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        left, right = map(code.text_of, operands_of(node))
        between = text[text.find(left) + len(left) : text.rfind(right)].strip("()")
        yield f"abs({left}){between}abs({right})", 1.4, reasons.NEGATIVE
        yield from ((f"{left}[{at}]{between}{right}[{at}]", 1.6) for at in words.indexes)
    if isinstance(node, ast.Call) and re.search(
        r"\b(sort|sorted|min|max)$", code.text_of(node.func)
    ):
        opening = text[:-1] + (", " if node.args or node.keywords else "")
        keys = [f"key=lambda item: item[{index}]" for index in words.indexes]
        for options in [*keys, "reverse=True", *(f"{key}, reverse=True" for key in keys)]:
            yield f"{opening}{options})", 1.5 + options.count("=") / 2
    # Beside < or >, the operator or the number is what to change.
    is_ordered = isinstance(parent, ast.Compare) and type(parent.ops[0]) not in (ast.Eq, ast.NotEq)
    is_counted = isinstance(node, Simple | ast.BinOp) and not is_ordered
    if is_counted and not isinstance(parent, ast.Expr | ast.BoolOp):
        for step in ("+ 1", "- 1"):
            is_tight = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute)
            yield f"({text} {step})" if is_tight else f"{text} {step}", 2.8 if is_tight else 2


def _other_names(name: str, is_called: bool, words: Vocabulary) -> Iterator[Any]:
    known = words.functions if is_called else words.variables
    why = reasons.OUTER_VARIABLE if name in words.outer else None
    for other in _alike(name, known if is_called else known + words.outer):
        # x1 and x2 are taken for each other more often than x1 and board.
        yield (
            other,
            1 if get_close_matches(name, [other], cutoff=0.5) else 1.5,
            None if other in words.outer else why,
        )
    if not is_called:
        yield from ((_literal(value), 2.5) for value in words.constants[:6])


def _alike(word: str, known: Iterable[str]) -> list[str]:
    partners = [other for pair in ALIKE if word in pair for other in pair]
    return [other for other in dict.fromkeys([*partners, *known]) if other != word]


def _other_constants(value: Any, parent: Any, words: Vocabulary) -> Iterator[Any]:
    if isinstance(value, bool):
        yield repr(not value), 1
    elif isinstance(value, int):
        yield from ((repr(value + step), 1.1) for step in (1, -1))
        yield from [(repr(-value), 1.2), ("0", 1.6), ("1", 1.6)]
        yield from ((name, 2.6) for name in words.variables)
    elif isinstance(value, str):
        is_compared = isinstance(parent, ast.Compare | ast.Dict | ast.List) and len(value) > 1
        for other in {value.lower(), value.upper(), value.strip()} - {value}:
            yield _literal(other), 1, reasons.EXACT_TEXT if is_compared else None
        if value in (*words.variables, "True", "False", "None") or value.isdigit():
            yield value, 1, reasons.NEEDLESS_QUOTES
        if "{" in value:
            yield f"f{_literal(value)}", 1, reasons.NOT_AN_F_STRING
    for other in words.constants:
        if other != value and (type(other) is type(value) or value is None or other is None):
            yield _literal(other), 1.5


def _literal(value: Any) -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text and "\\'" not in text else text


def _rearrangements(code: Definition, node: Any) -> Iterator[Any]:
    text, start = code.text_of(node), code.span(node)[0]
    parts = operands_of(node) or getattr(node, "args", None) or getattr(node, "elts", None) or []
    match node:
        case ast.Subscript(ast.Subscript(_, first) as whole, second):
            parts = [first, second]
            yield code.text_of(whole), 2
        case ast.Subscript(whole, ast.Slice()) | ast.UnaryOp(_, whole) | ast.List([whole]):
            yield code.text_of(whole), 1.3
        case ast.Subscript(whole, index):
            yield f"{code.text_of(whole)}[{code.text_of(index)}:]", 2
            yield code.text_of(whole), 2
        case ast.Call(ast.Name(name), [whole, *_]):
            yield bracketed(code, whole), 1.4, reasons.SIGN_MATTERS if name == "abs" else None
        case ast.Call(ast.Attribute(whole)):
            yield code.text_of(whole), 1.6
        case ast.BoolOp(op, [ast.Compare(left, [ast.Eq() | ast.NotEq() as test]), *rest]):
            # `x == 1 or 2` was meant as `x == 1 or x == 2`.
            sign = "==" if isinstance(test, ast.Eq) else "!="
            bare = [not isinstance(r, ast.Compare | ast.BoolOp) for r in rest]
            asked = [f"{code.text_of(left)} {sign} " * is_bare + bracketed(code, r)
                     for r, is_bare in zip(rest, bare, strict=True)]  # fmt: skip
            joint = " or " if isinstance(op, ast.Or) else " and "
            if any(bare):
                yield joint.join([code.text_of(node.values[0]), *asked]), 0.2, reasons.BARE_VALUE
    if not isinstance(parts, list):
        return
    if isinstance(node, ast.Call) and len(parts) == 2 and not node.keywords:
        yield (
            f"{code.text_of(node.func)}(({', '.join(map(code.text_of, parts))}))",
            1,
            reasons.LOOSE_PAIR,
        )
    spans = [tuple(at - start for at in code.span(part)) for part in parts]
    if not isinstance(node, ast.BoolOp) and len(parts) <= 6:
        for (a, b), (c, d) in combinations(spans, 2):
            yield text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:], 1.3
    if isinstance(node, ast.BoolOp):
        joint = " or " if isinstance(node.op, ast.Or) else " and "
        for dropped in parts:
            yield joint.join(bracketed(code, p) for p in parts if p is not dropped), 2
        yield joint.join(bracketed(code, p) for p in parts[::-1]), 2.2
    elif isinstance(node, ast.BinOp):
        yield from ((bracketed(code, part), 1.8) for part in parts)
    elif len(parts) > 1 and not isinstance(node, ast.Compare | ast.Subscript):
        yield from ((text[:a] + text[c:], 2.4) for (a, _), (c, _) in pairwise(spans))
        yield text[: spans[-2][1]] + text[spans[-1][1] :], 2.4


def bracketed(code: Definition, node: ast.expr) -> str:
    text = code.text_of(node)
    is_loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr) or "\n" in text
    return f"({text})" if is_loose else text
