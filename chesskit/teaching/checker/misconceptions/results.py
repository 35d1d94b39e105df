"""Misconceptions about what becomes of a result."""

import ast
from collections.abc import Iterator
from types import NoneType

from chesskit.teaching.checker.explain.decision import callee_of
from chesskit.teaching.checker.explain.recording import Call, Step
from chesskit.teaching.checker.explain.replay import Run
from chesskit.teaching.checker.explain.syntax import is_inside, method_called, names_in
from chesskit.teaching.checker.misconceptions.sign import Sign

ONLY_GIVE = "abs float int len list max min reversed round set sorted str sum".split()  # noqa: SIM905
IN_PLACE = "add append clear extend insert remove reverse sort update".split()  # noqa: SIM905
CHANGEABLE = list, dict, set


def result_thrown_away(run: Run, step: Step) -> Iterator[Sign]:
    if not isinstance(step.node, ast.Expr) or step.type_of(step.node.value) in (None, NoneType):
        return
    tries = (node for node in ast.walk(step.call.function) if isinstance(node, ast.Try))
    if any(is_inside(step.node, each) for each in tries):
        return  # it may be there to see whether it raises
    value, more = step.node.value, ""
    match value:
        case _ if step.is_last() and _lacks_an_answer(run):
            more = "Only return hands it back."
        case ast.Compare(_, [ast.Eq()]) if not step.is_last():
            yield Sign("compares_only", "Two equals signs only ask a question; one = stores.", step)
        case ast.Call(ast.Attribute(owner)) if step.type_of(owner) is str:
            is_other = step.value_of(value) != step.value_of(owner)
            more = "A string's method never changes the string." if is_other else ""
        case ast.Call(ast.Name(name), [given, *_]) if name in ONLY_GIVE:
            stays = f"{step.code_of(given)} itself stays as it was."
            more = "Only return hands it back." if step.is_last() else stays
        case ast.Call() if callee := callee_of(step, value):
            is_again = callee.function is step.call.function
            if is_again and step.type_of(value) not in CHANGEABLE:
                more = "Each call has its own variables, and only return passes a value on."
            elif _only_gives(callee):
                more = "To use a result, store it, print it or return it."
        case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.Compare() if not step.calls:
            more = (
                "Only return hands it back." if step.is_last() else "To keep it, store it with =."
            )
    if more:
        lost = f"{step.code_of(value)} gives {step.value_of(value)}, but nothing keeps that."
        yield Sign("result_unused", f"{lost} {more}", step)


def _lacks_an_answer(run: Run) -> bool:
    if run.trial.error or "value" not in run.exercise.key.compares:
        return False
    right, given = run.trial.values
    return given is None and right not in (None, ...)


def outside_the_try(run: Run, step: Step) -> Iterator[Sign]:
    tries = [node for node in ast.walk(step.call.function) if isinstance(node, ast.Try)]
    caught = names_in(*(each.type for node in tries for each in node.handlers if each.type))
    is_where_it_stopped = step is step.call.steps[-1] and step.call.result is None
    is_covered = any(is_inside(step.node, each) for node in tries for each in node.body)
    if is_where_it_stopped and type(run.trial.error).__name__ in caught and not is_covered:
        sentence = "This line is not under try, so your except can't catch its error."
        yield Sign("outside_try", sentence, step, around=step.call.function)


def _only_gives(call: Call) -> bool:
    """Tell whether a call only returned a value, and changed and printed nothing."""
    nodes = [node for step in call.steps[:-1] for node in ast.walk(step.node)]
    stores = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)]
    return (
        all(isinstance(node, ast.Name) for node in stores)
        and not any(isinstance(step.node, ast.Expr | ast.Global) for step in call.steps)
        and "input" not in names_in(*nodes)
        and all(_only_gives(inner) for step in call.steps for inner in step.calls)
    )


def none_kept(run: Run, step: Step) -> Iterator[Sign]:
    match step.node.value if isinstance(step.node, ast.Assign | ast.Return) else None:
        case ast.Call(ast.Attribute(owner, method)) as call if method in IN_PLACE:
            if step.type_of(owner) in CHANGEABLE and step.type_of(call) is NoneType:
                does = "returns" if isinstance(step.node, ast.Return) else "stores"
                fact = f"{method} changes {step.code_of(owner)} in place and gives None"
                yield Sign("gives_none", f"{fact}, so this line {does} None.", step)
        case ast.Call(ast.Name(name), [ast.Name(given) as first, *_]) as call:
            is_replaced = given in names_in(step.node, use=ast.Store)
            if is_replaced and step.type_of(first) in CHANGEABLE and step.type_of(call) is NoneType:
                sentence = f"{name} gives None, so this line stores None in {given}."
                yield Sign("gives_none", sentence, step)


def print_in_place(run: Run, step: Step) -> Iterator[Sign]:
    match step.node.value if isinstance(step.node, ast.Expr | ast.Return) else None:
        case ast.Call(ast.Name("print"), _, options) if all(o.arg != "file" for o in options):
            writes = any(method_called(each.node)[1].startswith("write") for each in run.steps)
            if not writes and any(map(path_opened_to_write, step.call.steps)):
                fact = "print writes to the screen, even while a file is open."
                yield Sign("prints_to_screen", f"{fact} Use the file's write.", step)
            elif step.is_last() and _is_taken_for_an_answer(run, step):
                sentence = (
                    f"{step.call.name} prints, but returns nothing. print only shows a value to "
                    "a person; return hands it to the code that called."
                )
                yield Sign("prints_answer", sentence, step)


def _is_taken_for_an_answer(run: Run, step: Step) -> bool:
    if (caller := step.call.caller) is None:
        return _lacks_an_answer(run) and "printed" not in run.exercise.key.compares
    returns = {node for node in ast.walk(step.call.function) if isinstance(node, ast.Return)}
    return returns <= {step.node} and isinstance(caller.node, ast.If | ast.Assign | ast.Return)


def no_line_break(run: Run, step: Step) -> Iterator[Sign]:
    right = run.trial.expected
    if method_called(step.node)[1] == "write" and isinstance(right, tuple) and len(right) > 1:
        writes = [each for each in run.steps if method_called(each.node)[1] == "write"]
        texts = [each.value_of(given) for each in writes for given in each.node.value.args]
        if len(texts) > 1 and not any("\\n" in text or text.endswith("...") for text in texts):
            sentence = "Unlike print, write starts no new line: all of this text runs together."
            yield Sign("no_line_break", sentence, step, around=step.call.function)


def path_opened_to_write(step: Step) -> str:
    for part in step.parts():
        match part:
            case ast.Call(ast.Name("open"), [path, ast.Constant("w" | "wt" | "w+"), *_]):
                return step.value_of(path)
    return ""
