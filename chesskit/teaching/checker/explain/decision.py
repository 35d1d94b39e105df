"""Following an answer back through a recorded run, to the part of the code that decided it."""

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.recording import Call, Step

Loop = ast.For | ast.While
# Whether to look inside a call. A helper that is known to be right is never to blame.
Suspect = Callable[[Call], bool]


class Decision(NamedTuple):
    step: Step
    part: ast.AST | None = None  # None stands for the whole line
    is_choice: bool = False  # the part is one of several that each could have decided
    inner: "Decision | None" = None  # for `has_moved and (a or b)`: which of a and b it was

    @property
    def clause(self) -> "Decision":
        return self.inner or self


def decide(call: Call, suspect: Suspect) -> Decision:
    """What gave a call its result."""
    ran = [step for step in call.steps if step.node is not call.function] or call.steps
    last = ran[-1]
    if isinstance(call.function, ast.Lambda):
        return _follow(last, last.node, suspect)
    if isinstance(last.node, ast.Return) and last.node.value:
        return _follow(last, last.node.value, suspect)
    return Decision(last)


def _follow(step: Step, node: ast.expr, suspect: Suspect) -> Decision:
    match node:
        case ast.BoolOp():
            return _follow_operands(step, node, suspect)
        case ast.UnaryOp(ast.Not(), operand) if not isinstance(operand, ast.Compare):
            inner = _follow(step, operand, suspect)
            return inner if inner.step is not step else Decision(step, node)
        case ast.IfExp(test, body, orelse):
            branch = body if truth_of(step, test) else orelse
            return _follow(step, test if isinstance(branch, ast.Constant) else branch, suspect)
        case ast.Constant() | ast.UnaryOp(_, ast.Constant()) if guard := _guard(step, node):
            inner = _follow(guard, guard.node.test, suspect)
            return inner._replace(
                is_choice=inner.is_choice or bool(truth_of(guard, guard.node.test))
            )
        case ast.Name(name) if source := _assignment(step, name):
            return _follow(*source, suspect)
        case ast.Call(ast.Name("bool"), [argument]):
            return _follow(step, argument, suspect)
        case ast.Call() if (callee := callee_of(step, node)) and suspect(callee):
            # In a recursion, the innermost return is seldom the one that is wrong.
            if callee.function is not step.call.function:
                return decide(callee, suspect)
    return Decision(step, node)


def _follow_operands(step: Step, node: ast.BoolOp, suspect: Suspect) -> Decision:
    is_or = isinstance(node.op, ast.Or)
    for operand in node.values:
        if truth_of(step, operand) is is_or:
            inner = _follow(step, operand, suspect)
            return inner._replace(is_choice=inner.is_choice or is_or)
    operands = [] if is_or else [_follow(step, value, suspect).clause for value in node.values]
    choices = [d for d in operands if d.is_choice and truth_of(d.step, d.part or d.step.node)]
    return Decision(step, node, inner=choices[0] if len(choices) == 1 else None)


def truth_of(step: Step, node: ast.AST) -> bool | None:
    if isinstance(node, ast.Constant):
        return bool(node.value)
    return step.values[node].truth if node in step.values else None


def _guard(step: Step, value: ast.expr) -> Step | None:
    """The `if` that chose this fixed value, by having its statement directly in a branch."""
    for earlier in _before(step) if getattr(step.node, "value", None) is value else ():
        node = earlier.node
        if isinstance(node, ast.If) and step.node in (*node.body, *node.orelse):
            return earlier
    return None


def _before(step: Step) -> Iterator[Step]:
    return (earlier for earlier in reversed(step.call.steps) if earlier.number < step.number)


def _assignment(step: Step, name: str) -> tuple[Step, ast.expr] | None:
    """Where a variable got the value that it has in this step, unless it was changed since."""
    kinds = [s.kind for node, s in step.values.items() if getattr(node, "id", None) == name]
    if not kinds or kinds[0] not in (bool, int, float, str, tuple, type(None)):
        return None
    for earlier in _before(step):
        node = earlier.node
        targets: Any = getattr(node, "targets", [getattr(node, "target", ast.Pass())])
        if any(getattr(part, "id", None) == name for t in targets for part in ast.walk(t)):
            match node:
                case ast.Assign([ast.Name()], value):
                    return earlier, value
            return None
    return None


def callee_of(step: Step, node: ast.Call) -> Call | None:
    """The call of the learner's own function that this expression made."""
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    if node not in step.values or (name and hasattr(builtins, name)):
        return None
    given = [step.values[a].text if a in step.values else None for a in node.args]
    fitting = [
        call
        for call in step.calls
        if call.result == step.values[node]
        and all(text in (None, *call.arguments.values()) for text in given)
        and (call.name == name or len(step.calls) == 1)
    ]
    return fitting[-1] if fitting else None


def busiest_loop(steps: Sequence[Step]) -> Decision | None:
    """Of the loops that were still going when a run was stopped, the one with the most passes."""
    found: list[tuple[int, Step]] = []
    step: Step | None = steps[-1]
    while step:
        for loop in loops_around(step):
            passes = passes_up_to(step, loop)
            # A for loop has an end of its own, so a while loop is suspected first.
            found += [(len(passes) * (50 if isinstance(loop, ast.While) else 1), passes[-1])]
        step = step.call.caller
    if not found:
        return None
    busiest = max(found, key=lambda pair: pair[0])[1]
    return Decision(busiest, getattr(busiest.node, "test", None))


def loops_around(step: Step) -> list[Loop]:
    loops = [node for node in ast.walk(step.call.function) if isinstance(node, Loop)]
    ran = {earlier.node for earlier in step.call.steps}
    return [loop for loop in loops if loop in ran and is_inside(step.node, loop)]


def is_inside(node: Any, outer: Any) -> bool:
    return bool(outer.lineno <= node.lineno and node.end_lineno <= outer.end_lineno)


def passes_up_to(step: Step, loop: Loop) -> list[Step]:
    """The steps on a loop's first line, since it was last begun and up to this step."""
    passes = []
    for earlier in [step, *_before(step)]:
        if not is_inside(earlier.node, loop):
            break
        if earlier.node is loop:
            passes.append(earlier)
    return passes[::-1]


def where_added(steps: Sequence[Step], text: str) -> Decision | None:
    """The last step that put this item into a collection."""
    for step in reversed(steps):
        match step.node:
            case ast.Expr(ast.Call(ast.Attribute(attr="append" | "add"), [item])):
                if item in step.values and step.values[item].text == text:
                    return Decision(step, item)
    return None
