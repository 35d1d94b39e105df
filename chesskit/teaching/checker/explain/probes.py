"""Rewriting a definition so that it reports each statement and each value as it runs."""

import ast
from copy import deepcopy
from typing import Any

from chesskit.teaching.checker.run.source import Definition, parse

HOOKS = STEP, SEE, GIVES = "__step__", "__see__", "__gives__"
# These run in a scope of their own, so only their result is reported.
OPAQUE = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def with_probes(definition: Definition, nodes: list[tuple[Definition, Any, Any]]) -> ast.Module:
    """Give the definition's tree with a probe at each statement and expression.

    Each probe adds its (definition, node, function) to `nodes`, and passes that index when it runs.
    """
    tree = parse(definition.text)
    top: Any = tree.body[0]
    top = top.value if isinstance(top, ast.Expr) else top
    originals = dict(zip(ast.walk(top), ast.walk(definition.node), strict=True))
    _Prober(definition, originals, nodes).define(top)
    return ast.fix_missing_locations(tree)


class _Prober:
    def __init__(self, definition: Definition, originals: dict[Any, Any], nodes: list[Any]) -> None:
        self._definition, self._originals, self._nodes = definition, originals, nodes
        self._function: Any = None

    def _probe(self, hook: str, node: Any, *value: ast.expr) -> ast.expr:
        originals = self._originals
        self._nodes.append((self._definition, originals[node], originals[self._function]))
        index = ast.Constant(len(self._nodes) - 1)
        return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), [index, *value], []), node)

    def _after_step(self, node: Any, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [self._probe(STEP, node), value])  # the probe returns None

    def define(self, node: Any) -> None:
        outer, self._function = self._function, node
        if isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    self.define(method)
        elif isinstance(node, ast.Lambda):
            body = self._after_step(node.body, self._expression(node.body))
            node.body = self._probe(GIVES, node, body)
        else:
            ending = ast.Return(self._probe(GIVES, node, ast.Constant(None)))
            has_docstring = ast.get_docstring(node) is not None
            node.body = [*self._block(node.body[has_docstring:]), ending]
        self._function = outer

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [probed for statement in statements for probed in self._statement(statement)]

    def _statement(self, node: Any) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            self.define(node)
            return [node]
        targets = [node.target] if isinstance(node, ast.For | ast.AugAssign) else []
        # No expression yields the new `x` of `x += 1` or `for x in ...`, so add a read of it.
        reads = [ast.Expr(self._probe(SEE, t, _as_read(t))) for t in targets if _is_names(t)]
        step = ast.Expr(self._probe(STEP, node))
        self._children(node)
        if isinstance(node, ast.While):
            node.test = self._after_step(node, node.test)
            return [node]
        if isinstance(node, ast.For):
            node.body = [deepcopy(step), *reads, *node.body]
            return [step, node]
        if isinstance(node, ast.Return):
            node.value = self._probe(GIVES, self._function, node.value or ast.Constant(None))
        return [step, node, *reads]

    def _children(self, node: Any) -> None:
        for name, child in ast.iter_fields(node):
            if name in ("annotation", "pattern", "format_spec"):
                continue
            if isinstance(node, ast.Call) and name == "func":
                self._children(child)  # `super()` and the like must stay as they are written
            elif isinstance(child, list) and child and isinstance(child[0], ast.stmt):
                setattr(node, name, self._block(child))
            elif isinstance(child, list):
                setattr(node, name, [self._expression(item) for item in child])
            else:
                setattr(node, name, self._expression(child))

    def _expression(self, node: Any) -> Any:
        if not isinstance(node, ast.AST):
            return node
        if not isinstance(node, OPAQUE):
            self._children(node)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_part = isinstance(node, ast.Constant | ast.Starred | ast.Slice | ast.FormattedValue)
        if isinstance(node, ast.expr) and is_read and not is_part:
            return self._probe(SEE, node, node)
        return node


def _is_names(target: ast.expr) -> bool:
    return all(isinstance(n, ast.Name | ast.Tuple | ast.expr_context) for n in ast.walk(target))


def _as_read(target: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(target), mode="eval").body
