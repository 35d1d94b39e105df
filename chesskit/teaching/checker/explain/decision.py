"""Following an answer back through a recorded run, to the part of the code that decided it."""

import ast
import builtins
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.recording import Call, Step
from chesskit.teaching.checker.explain.syntax import Loop, assigns, changes, is_inside

# Such a function says whether a call may be to blame. A helper that is known to be right isn't.
Suspect = Callable[[Call], bool]


class Decision(NamedTuple):
    step: Step
    part: ast.AST | None = None  # None stands for the whole line
    remark: str = ""  # the words to put beside it
    is_choice: bool = False  # true if it is one of several alternatives, as in `a or b`
    inner: "Decision | None" = None  # for `has_moved and (a or b)`: which of a and b it was

    @property
    def line(self) -> int:
        node: Any = self.part or self.step.node
        return int(node.lineno)

    @property
    def clause(self) -> "Decision":
        return self.inner or self


def decide(call: Call, suspect: Suspect) -> Decision:
    """Find the part of the code that gave a call its result."""
    ran = [step for step in call.steps if step.node is not call.function] or call.steps
    last = ran[-1]
    if isinstance(call.function, ast.Lambda):
        return follow(last, last.node, suspect)
    if isinstance(last.node, ast.Return) and last.node.value:
        return follow(last, last.node.value, suspect)
    return Decision(last)


def follow(step: Step, node: ast.expr, suspect: Suspect) -> Decision:
    """Find the part of the code that gave an expression its value."""
    match node:
        case ast.BoolOp():
            return _follow_operands(step, node, suspect)
        case ast.UnaryOp(ast.Not(), operand) if not isinstance(operand, ast.Compare):
            inner = follow(step, operand, suspect)
            return inner if inner.step is not step else Decision(step, node)
        case ast.IfExp(test, body, orelse):
            branch = body if step.truth_of(test) else orelse
            return follow(step, test if isinstance(branch, ast.Constant) else branch, suspect)
        case ast.Constant() | ast.UnaryOp(_, ast.Constant()) if guard := guard_of(step):
            if getattr(step.node, "value", None) is node:  # it is a constant, so blame the `if`
                test = guard.step.node.test
                inner = follow(guard.step, test, suspect)
                return inner._replace(is_choice=inner.is_choice or bool(guard.step.truth_of(test)))
        case ast.Name(name) if source := _assignment(step, name):
            return follow(*source, suspect)
        case ast.Call(ast.Name("bool"), [argument]):
            return follow(step, argument, suspect)
        case ast.Call() if (callee := callee_of(step, node)) and suspect(callee):
            # In a recursion, the innermost return is seldom the one that is wrong.
            if callee.function is not step.call.function:
                return decide(callee, suspect)
    return Decision(step, node)


def _follow_operands(step: Step, node: ast.BoolOp, suspect: Suspect) -> Decision:
    is_or = isinstance(node.op, ast.Or)
    for operand in node.values:
        if step.truth_of(operand) is is_or:
            inner = follow(step, operand, suspect)
            return inner._replace(is_choice=inner.is_choice or is_or)
    operands = [] if is_or else [follow(step, value, suspect).clause for value in node.values]
    choices = [d for d in operands if d.is_choice and d.step.truth_of(d.part or d.step.node)]
    return Decision(step, node, inner=choices[0] if len(choices) == 1 else None)


def _assignment(step: Step, name: str) -> tuple[Step, ast.expr] | None:
    """Find the assignment that gave a variable its value, if it can't have changed since."""
    kinds = [s.kind for node, s in step.values.items() if getattr(node, "id", None) == name]
    if not kinds or kinds[0] not in (bool, int, float, str, tuple, type(None)):
        return None
    latest = next((earlier for earlier in step.earlier() if assigns(earlier.node, name)), None)
    match latest:
        case Step(node=ast.Assign([ast.Name()], value)) if not changes(latest.node, name):
            return latest, value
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
    """Of the loops that were still going when a run was stopped, the one that repeated most."""
    loops = [
        step.iterations_so_far(loop)
        for step in reversed(steps[-1].stack())
        for loop in step.loops_around()
    ]
    if not loops:
        return None
    # A for loop usually ends by itself, so a while loop is suspected first.
    *_, last = max(loops, key=lambda s: len(s) * (50 if isinstance(s[0].node, ast.While) else 1))
    return Decision(last, getattr(last.node, "test", None), "this loop was still going")


def where_added(steps: Sequence[Step], text: str) -> Decision | None:
    """The last step that put this item into a collection, or this line into a file."""
    for step in reversed(steps):
        match step.node:
            case ast.Expr(ast.Call(ast.Attribute(attr="append" | "add" | "write"), [item])):
                if item in step.values and _bare(step.values[item].text) == _bare(text):
                    return Decision(step, item)
    return None


def _bare(text: str) -> str:
    """Drop brackets and quotes, so that a list matches a tuple and a move matches its name."""
    return re.sub(r"[][()']|\\n", "", text)


def guard_of(step: Step) -> Decision | None:
    """Find the test of the `if` whose branch directly contains this statement."""
    for earlier in step.earlier():
        node = earlier.node
        if isinstance(node, ast.If) and step.node in (*node.body, *node.orelse):
            return Decision(earlier, node.test)
    return None


def where_printed(steps: Sequence[Step], number: int) -> Step | None:
    """The print that began this line of the output, counted from 0."""
    prints = [step for step in steps if getattr(getattr(step.node, "value", None), "func", None)]
    prints = [step for step in prints if ast.unparse(step.node.value.func) == "print"]
    before = [step for step in prints if step.lines_printed <= number]
    if not before or steps[-1].lines_printed <= number:
        return None
    return next(step for step in before if step.lines_printed == before[-1].lines_printed)


def where_built(step: Step, name: str, lacks_some: bool) -> Decision | None:
    """Find the `if` or the loop that chose what went into a variable that was built up."""
    builders = [node for node in ast.walk(step.call.function) if changes(node, name)]
    choosers = [
        earlier
        for earlier in step.earlier()
        if isinstance(earlier.node, ast.If | Loop)
        and any(is_inside(each, earlier.node) for each in builders)
    ]
    breaks = (earlier for earlier in step.earlier() if isinstance(earlier.node, ast.Break))
    if lacks_some and (left := next(breaks, None)):
        return Decision(left)
    ifs = [each for each in choosers if isinstance(each.node, ast.If)]
    telling = [each for each in ifs if each.truth_of(each.node.test) is not lacks_some]
    if chooser := next(iter(telling or [each for each in choosers if each not in ifs]), None):
        return Decision(chooser, getattr(chooser.node, "test", None))
    built = (Decision(earlier) for earlier in step.earlier() if earlier.node in builders)
    return next(built, None)
