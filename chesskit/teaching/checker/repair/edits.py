"""The edits that a teacher might make inside a line."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.syntax import is_literal
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.checker.repair import reasons
from chesskit.teaching.checker.repair.vocabulary import Vocabulary
from chesskit.teaching.checker.run.source import Definition

# An operator in the first list of a row may become any other in either list of that row.
OPERATORS = [
    (["and", "or"], []),
    (["==", "!=", "<", "<=", ">", ">="], ["in", "not in"]),
    (["in", "not in"], ["==", "!="]),
    (["is", "is not"], ["==", "!="]),
    (["+", "-", "*", "//", "/", "%"], []),
    (["&", "|", "^", "**"], ["and", "or", "*"]),
    (["=", "+=", "-=", "*="], []),
]
OPERATOR = re.compile(r"not in|is not|and|or|in|is|[-+*/%&|^<>=!]+")
WRAPPERS = ["int({})", "list({})", "{}.copy()", "{}.lower()", "{}.strip()"]
ALIKE = [("upper", "lower"), ("isupper", "islower"), ("append", "extend"), ("min", "max")]
ALIKE += [("any", "all"), ("add", "append"), ("keys", "values")]
Simple = ast.Name | ast.Call | ast.Subscript | ast.Attribute


class Edit(NamedTuple):
    start: int
    end: int
    new: str
    why: Mistake | None = None  # what was wrong, if this edit turns out to fix it
    kind: str = ""  # edits of one kind count as the same edit, though their texts differ


class Site(NamedTuple):
    """A node that may be edited."""

    code: Definition
    words: Vocabulary
    node: Any
    parent: Any

    @property
    def text(self) -> str:
        return self.code.text_of(self.node)

    @property
    def is_called(self) -> bool:
        return getattr(self.parent, "func", None) is self.node

    @property
    def is_value(self) -> bool:
        is_read = isinstance(getattr(self.node, "ctx", ast.Load()), ast.Load)
        return isinstance(self.node, ast.expr) and is_read and not self.is_called

    @property
    def is_condition(self) -> bool:
        return type(self.parent) is ast.BoolOp or self.node is getattr(self.parent, "test", None)

    def becomes(self, new: str, why: Mistake | None = None, kind: str = "") -> Edit:
        return Edit(*self.code.span(self.node), new, why, kind)

    def wrapped(self, template: str, why: Mistake | None = None) -> Edit:
        return self.becomes(template.format(self.text), why, template + type(self.node).__name__)


def bare_values(site: Site) -> Iterator[Edit]:
    """Rewrite `x == 1 or 2` as `x == 1 or x == 2`."""
    match site.node:
        case ast.BoolOp(op, [ast.Compare(left, [ast.Eq() | ast.NotEq() as test]) as first, *rest]):
            asks = f"{site.code.text_of(left)} {'==' if isinstance(test, ast.Eq) else '!='} "
            parts = [site.code.text_of(first)]
            for part in rest:
                is_bare = not isinstance(part, ast.Compare | ast.BoolOp)
                parts.append(asks * is_bare + bracketed(site.code, part))
            joint = " or " if isinstance(op, ast.Or) else " and "
            if any(is_literal(part) or isinstance(part, ast.Name) for part in rest):
                yield site.becomes(joint.join(parts), reasons.BARE_VALUE, "compare")


def unknown_names(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Name) and isinstance(site.node.ctx, ast.Store):
        # Assign to an undefined or outer name that the code reads.
        yield from map(site.becomes, site.words.undefined + site.words.outer)
    elif isinstance(site.node, ast.Name) and (name := site.node.id) in site.words.unknown:
        for meant in site.words.meant_by(name):
            yield site.becomes(meant, reasons.misspelling(name, meant))
        if name in site.words.constants:
            yield site.becomes(_literal(name))
        if name in site.words.attributes:
            yield site.becomes(f"self.{name}", kind="self")


def operators(site: Site) -> Iterator[Edit]:
    code = site.code
    # A difference that is used as a condition was meant as a comparison.
    choices = [*OPERATORS, (["-"], ["=="])] if site.is_condition else OPERATORS
    for left, right in pairwise(_operands(site.node)):
        if found := OPERATOR.search(code.text, code.span(left)[1], code.span(right)[0]):
            for new in (new for near, far in choices if found[0] in near for new in near + far):
                is_tight = new[0].isalpha() and code.text[found.end()] != " "
                why = reasons.of_operator(found[0], new)
                if _is_natural(site, new, left, right):
                    yield Edit(*found.span(), f" {new} " if is_tight else new, why)


def _is_natural(site: Site, operator: str, left: Any, right: Any) -> bool:
    """Reject operators that would pass only by luck, as in `text < " "` or `worth * 1`."""
    if operator[0] in "<>":
        return not any(type(getattr(side, "value", 0)) is str for side in (left, right))
    if operator.endswith("in") and isinstance(right, ast.Constant):
        return len(str(right.value)) > 1
    is_scaling = operator[0] in "*/%"
    return not is_scaling or (site.words.is_known(operator[0]) and ast.unparse(right) != "1")


def signs(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.Call(ast.Name("abs"), [inner]):
            yield site.becomes(site.code.text_of(inner), reasons.SIGN_MATTERS, "no abs")
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            if not isinstance(site.parent, ast.Slice):
                yield site.becomes("-" * isinstance(sign, ast.UAdd) + site.code.text_of(operand))
        case ast.Name() | ast.Call() | ast.BinOp() if "abs(" not in site.text:
            is_difference = isinstance(getattr(site.node, "op", None), ast.Sub)
            is_used = isinstance(site.parent, ast.Compare | ast.Return)
            if (is_difference or is_used) and not is_literal(site.node):
                yield site.wrapped("abs({})", reasons.NEGATIVE)


def groupings(site: Site) -> Iterator[Edit]:
    """Add parentheses that change the grouping, as in `(a or b) and c`, or that widen a `not`."""
    if not isinstance(site.node, ast.BoolOp | ast.BinOp):
        return
    for left, right in combinations(_operands(site.node), 2):
        firsts, lasts = (_operands(e) if type(e) is type(site.node) else [] for e in (left, right))
        firsts = [left.operand] if isinstance(left, ast.UnaryOp) else firsts[1:]
        for first, last in product([left, *firsts], [right, *lasts[:-1]]):
            start, end = site.code.span(first)[0], site.code.span(last)[1]
            if (text := site.code.text[start:end]).count("(") == text.count(")"):
                yield Edit(start, end, f"({text})", reasons.PRECEDENCE)


def constants(site: Site) -> Iterator[Edit]:
    if not isinstance(site.node, ast.Constant) or isinstance(site.parent, ast.JoinedStr):
        return
    value, words = site.node.value, site.words
    others: list[Any] = [other for other in words.constants if type(other) is type(value)]
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int):
        others = [value + 1, value - 1, *[-value] * words.is_known(f"-{value}"), *others]
    elif isinstance(value, str):
        is_compared = isinstance(site.parent, ast.Compare | ast.Dict | ast.List) and len(value) > 1
        why = reasons.EXACT_TEXT if is_compared else None
        for tidy in (tidy for tidy in (str.lower, str.upper, str.strip) if tidy(value) != value):
            yield site.becomes(_literal(tidy(value)), why, tidy.__name__)
        if value in (*words.variables, "True", "False", "None") or value.isdigit():
            yield site.becomes(value, reasons.NEEDLESS_QUOTES, "no quotes")
        if "{" in value:
            yield site.wrapped("f{}", reasons.NOT_AN_F_STRING)
    # Nobody would write x + 0, x * 1 or --1.
    match getattr(site.parent, "op", None):
        case ast.Add() | ast.Sub() | ast.USub() if type(value) is int:
            others = [other for other in others if other > 0]
        case ast.Mult() | ast.Div() | ast.FloorDiv():
            others = [other for other in others if other not in (0, 1)]
    yield from map(site.becomes, map(_literal, others))


def names(site: Site) -> Iterator[Edit]:
    node, words = site.node, site.words
    if isinstance(node, ast.Attribute):
        stem = site.text.removesuffix(node.attr)
        yield from (site.becomes(stem + name) for name in _alike(node.attr) + words.attributes)
    elif isinstance(node, ast.Name) and site.is_called:
        own = [name for name in words.functions if not hasattr(builtins, name)]
        yield from map(site.becomes, _alike(node.id) + own)
    elif isinstance(node, ast.Name) and site.is_value and not words.is_in_place(node, site.parent):
        why = reasons.OUTER_VARIABLE if node.id in words.outer else None
        yield from (site.becomes(name, why) for name in words.variables)


def targets(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.Name) and isinstance(site.node.ctx, ast.Store):
        yield from map(site.becomes, site.words.assigned)


def additions(site: Site) -> Iterator[Edit]:
    node, parent, text = site.node, site.parent, site.text
    if not site.is_value or is_literal(node):
        return
    if isinstance(node, ast.Attribute):
        yield site.wrapped("{}()")
    if isinstance(node, ast.Call) and len(node.args) == 2:
        yield site.becomes(text.replace("(", "((", 1) + ")", reasons.LOOSE_PAIR, "pair")
    if site.is_condition:
        if isinstance(node, Simple | ast.BoolOp):
            yield site.becomes(f"not {bracketed(site.code, node)}")
    elif isinstance(node, Simple) and not isinstance(parent, ast.Expr | ast.Attribute):
        wrappers = [each for each in WRAPPERS if each.strip("{})") not in text]
        wrappers = [each for each in wrappers if site.words.is_known(each.strip("{})"))]
        yield from (site.becomes(each.format(text)) for each in wrappers)
    is_whole = isinstance(parent, ast.Return | ast.Assign | ast.Call | ast.Tuple)
    if is_whole and isinstance(node, Simple | ast.BinOp) and not re.search(r"[-+] ?\d+$", text):
        yield from map(site.wrapped, ["{} + 1", "{} - 1"])


def swaps(site: Site) -> Iterator[Edit]:
    match site.node:
        case (
            ast.Subscript(ast.Subscript(_, first), second)
            | ast.Tuple([first, second], ast.Load())
            | ast.Call(_, [first, second])
            | ast.BinOp(first, _, second)
        ):
            if site.text in site.words.solution:
                return  # the solution has this order, so a swap could only hide another mistake
            (a, b), (c, d), text = site.code.span(first), site.code.span(second), site.code.text
            yield Edit(a, d, text[c:d] + text[b:c] + text[a:b])


def _operands(node: Any) -> list[ast.expr]:
    match node:
        case ast.BoolOp(_, values):
            return values
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right) | ast.Assign([left], right):
            return [left, right]
        case ast.Compare(left, _, comparators):
            return [left, *comparators]
    return []


def _alike(word: str) -> list[str]:
    return [other for pair in ALIKE if word in pair for other in pair]


def _literal(value: Any) -> str:
    text = repr(value)
    return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in text and "\\'" not in text else text


def bracketed(code: Definition, node: ast.expr) -> str:
    text = code.text_of(node)
    is_loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr) or "\n" in text
    return f"({text})" if is_loose else text
