"""Misconceptions about what a loop does from one iteration to the next."""

import ast
from collections.abc import Iterator
from types import NoneType

from chesskit.teaching.checker.explain.recording import Step
from chesskit.teaching.checker.explain.replay import Run
from chesskit.teaching.checker.explain.syntax import (
    Loop,
    always,
    assigns,
    changes,
    method_called,
    names_in,
    statements_in,
)
from chesskit.teaching.checker.misconceptions.results import path_opened_to_write
from chesskit.teaching.checker.misconceptions.sign import Sign
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.console import NoMoreInput
from chesskit.wording import listing


def _iteration_of(step: Step, loop: Loop) -> int:
    """Count iterations from 1. A for loop has one extra step, in which it starts."""
    return len(step.iterations_so_far(loop)) - isinstance(loop, ast.For)


def _for_loops_around(step: Step) -> list[ast.For]:
    return [loop for loop in step.loops_around() if isinstance(loop, ast.For)]


def return_in_loop(run: Run, step: Step) -> Iterator[Sign]:
    for loop in step.loops_around()[::-1] if isinstance(step.node, ast.Return) else ():
        source = step.iterations_so_far(loop)[0].values.get(getattr(loop, "iter", loop))
        items, number = source and source.size, _iteration_of(step, loop)
        if items is not None and number >= items:
            continue
        inside = list(statements_in(loop.body))
        if always(loop.body, lambda each: isinstance(each, ast.Return)):
            # In `if ...: return a` / `else: return b`, blame the second return for ending early.
            returns = [each for each in inside if isinstance(each, ast.Return)]
            is_early = step.node is max(returns, key=lambda each: each.lineno)
        else:
            name = getattr(step.node.value, "id", "")
            is_collected = any(changes(each, name) for each in inside)
            is_early = bool(items) and is_collected and isinstance(run.trial.expected, tuple)
        if is_early:
            last = f"iteration {number} of {items}" if items else "its first iteration"
            sentence = f"A return ends the whole function, so this loop stops after {last}."
            yield Sign("return_in_loop", sentence, step, around=loop)


def reset_on_each_iteration(run: Run, step: Step) -> Iterator[Sign]:
    """Detect `total = 0` inside a loop, when the code after the loop reads `total`."""
    match step.node:
        case ast.Assign([ast.Name(name)], value) if name not in names_in(value):
            pass
        case _:
            return

    def resets(statement: ast.stmt) -> bool:
        return assigns(statement, name) and not changes(statement, name)

    for loop in _for_loops_around(step):
        inside = list(statements_in(loop.body))
        later = (s.node for s in step.later() if s.node.lineno > (loop.end_lineno or 0))
        first_use = next((each for each in later if name in names_in(each) or resets(each)), None)
        if not first_use or resets(first_use) or _iteration_of(step, loop) < 2:
            continue
        if any(isinstance(each, ast.Break | ast.Return) for each in inside):
            continue
        # If a flag is set in two places, blame the one that sets it back to its starting value.
        starts = [ast.dump(s.node) for s in step.call.steps if s.node.lineno < loop.lineno]
        undoing = [each for each in inside if resets(each) and ast.dump(each) in starts]
        if always(loop.body, resets) and step.node in (undoing or inside):
            fact = f"{name} is set anew in every iteration"
            sentence = f"{fact}, so after the loop only the last iteration counts."
            yield Sign("reset_in_loop", sentence, step, around=loop)


def changed_while_looped_over(run: Run, step: Step) -> Iterator[Sign]:
    owner, method = method_called(step.node)
    if isinstance(step.node, ast.Delete):
        owner, method = ast.unparse(step.node.targets[0]).partition("[")[0], "remove"
    if method not in ("remove", "pop", "insert"):
        return
    if isinstance(next(step.later(), step).node, ast.Break | ast.Return):
        return
    for loop in _for_loops_around(step):
        if ast.unparse(loop.iter) in (owner, f"range(len({owner}))", f"enumerate({owner})"):
            fact = f"{owner} is changed while the loop goes through it"
            yield Sign("changed_in_loop", f"{fact}, so the loop loses its place.", step, None, loop)


def opened_on_each_iteration(run: Run, step: Step) -> Iterator[Sign]:
    path = path_opened_to_write(step)
    if path and path in map(path_opened_to_write, step.earlier()):
        for loop in step.loops_around():
            sentence = (
                'Opening a file with "w" empties it, and this loop opens it on every iteration.'
            )
            yield Sign("opened_in_loop", sentence, step, around=loop)


def parameter_piles_up(run: Run, step: Step) -> Iterator[Sign]:
    """Detect `x = x + dx` in a loop over jumps that should each start from the original x."""
    for name in step.call.arguments:
        is_grown = changes(step.node, name) and assigns(step.node, name)
        for loop in _for_loops_around(step) if is_grown else ():
            others = [each for each in statements_in(loop.body) if each is not step.node]
            is_by_item = names_in(step.node.value) & names_in(loop.target, use=ast.Store)
            is_used = name in names_in(*(getattr(each, "test", each) for each in others))
            is_reset = any(assigns(each, name) for each in others)
            if is_by_item and is_used and not is_reset and _iteration_of(step, loop) > 1:
                sentence = (
                    f"This changes the parameter {name} itself, so each iteration starts from "
                    "what the one before left, and not from what was given."
                )
                yield Sign("piles_up", sentence, step, around=loop)


def loop_variable_set(run: Run, step: Step) -> Iterator[Sign]:
    """Detect `item = item.strip()` in a loop, where the list itself was meant to change."""
    for loop in _for_loops_around(step) if step.node not in step.loops_around() else ():
        name = getattr(loop.target, "id", "")
        rest = [each for each in statements_in(loop.body) if each.lineno > step.node.lineno]
        if assigns(step.node, name) and name not in names_in(*rest):
            sentence = (
                f"{name} = ... changes only the variable {name}, which the next iteration "
                f"sets anew. {step.code_of(loop.iter)} stays as it was."
            )
            yield Sign("loop_variable_set", sentence, step, around=loop)


def index_of_an_equal(run: Run, step: Step) -> Iterator[Sign]:
    for part in step.values:
        for loop in _for_loops_around(step) if method_called(part)[1] == "index" else ():
            item = ast.unparse(loop.target)
            is_its_own = ast.unparse(part) == f"{ast.unparse(loop.iter)}.index({item})"
            if is_its_own and step.value_of(part) != str(_iteration_of(step, loop) - 1):
                fact = f"{step.code_of(part)} finds the first item that equals {item}"
                yield Sign("index_of_first", f"{fact}, which is an earlier one.", step, part, loop)


def condition_never_changes(run: Run, step: Step) -> Iterator[Sign]:
    loop = step.node
    if not isinstance(run.trial.error, Stopped | NoMoreInput) or not isinstance(loop, ast.While):
        return
    names, is_stuck = sorted(names_in(loop.test)), loop in run.steps[-1].loops_around()
    kinds = {step.type_of(part) for part in ast.walk(loop.test) if isinstance(part, ast.Name)}
    is_set = names_in(*loop.body, use=ast.Store) & {*names}
    if is_stuck and names and kinds <= {int, float, str, tuple, bool, NoneType} and not is_set:
        sentence = f"No line inside this loop changes {listing(names, 'or')}, so it never ends."
        yield Sign("endless_loop", sentence, step, loop.test, step.call.function)
