"""Misconceptions about names: parameters, attributes, and variables that hide functions."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

from chesskit.teaching.checker.explain.decision import callee_of
from chesskit.teaching.checker.explain.recording import Step
from chesskit.teaching.checker.explain.replay import Run
from chesskit.teaching.checker.explain.syntax import (
    assigns,
    changes,
    header_of,
    names_in,
    statements_in,
)
from chesskit.teaching.checker.judge.compare import comparable, same
from chesskit.teaching.checker.judge.records import Effects
from chesskit.teaching.checker.misconceptions.sign import Sign
from chesskit.teaching.checker.run.values import fresh
from chesskit.wording import listing


def _arguments(run: Run, step: Step) -> Iterator[tuple[str, bool, bool]]:
    """Give each parameter's name, whether its value should change, and whether it did."""
    right, given = run.trial.expected, run.trial.actual
    if not step.call.caller and isinstance(given, Effects) and given.arguments:
        before = map(comparable, fresh(run.trial.arguments))
        states = zip(step.call.arguments, before, right.arguments, given.arguments, strict=False)
        for name, was, should, left in states:
            yield name, not same(was, should), not same(was, left)


def parameter_rebound(run: Run, step: Step) -> Iterator[Sign]:
    """Detect `row = [...]` or `piece = "Q"`, where the caller's list was meant to change."""
    for owner, should_change, has_changed in _arguments(run, step):
        items = [
            each.node.targets[0]
            for each in step.earlier()
            if isinstance(each.node, ast.Assign)
            and ast.unparse(each.node.value).startswith(f"{owner}[")
        ]
        names = {owner} | names_in(*items, use=ast.Store)
        for name in sorted(names) if should_change and not has_changed else ():
            if assigns(step.node, name):
                sentence = (
                    f"{name} = ... only makes the name stand for something new. The {owner} that "
                    f"the caller gave is not changed by that. That takes {owner}[...] = ..."
                )
                yield Sign("parameter_rebound", sentence, step, around=step.call.function)


def replaced_unread(run: Run, step: Step) -> Iterator[Sign]:
    """Detect a value overwritten before it is read, as when a loop reuses a parameter's name."""
    if not isinstance(step.node, ast.Assign | ast.For) or isinstance(run.trial.error, NameError):
        return
    node, function = step.node, cast(Any, step.call.function)
    above = [each for each in statements_in(function.body) if each.lineno < node.lineno]
    source = node.iter if isinstance(node, ast.For) else node.value
    for name in sorted(names_in(node, use=ast.Store) - names_in(source, *map(header_of, above))):
        setters = [each for each in above if each in function.body and assigns(each, name)]
        is_built_on = any(changes(each, name) for each in statements_in(getattr(node, "body", [])))
        has_a_value = any(is_built_on or names_in(each) for each in setters)
        is_certain = node in function.body or isinstance(node, ast.For)  # not just one branch
        if assigns(node, name) and is_certain and (has_a_value or name in step.call.arguments):
            sentence = (
                f"This line gives {name} a new value before its earlier one has been used, so that "
                "one is lost. If both are needed, they need two names."
            )
            yield Sign("replaced_unread", sentence, step, around=function)


def alias_for_a_copy(run: Run, step: Step) -> Iterator[Sign]:
    match step.node:
        case ast.Assign([ast.Name(alias)], ast.Name() | ast.Subscript() as value):
            kind, name = step.type_of(value), step.code_of(value)
        case _:
            return
    rest = [later.node for later in islice(step.later(), 50)]
    if kind not in (list, dict, set) or not any(changes(each, alias) for each in rest):
        return
    # If the alias is then stored somewhere else, the learner took it for a copy.
    stores = [ast.unparse(each).partition(" = ") for each in rest if isinstance(each, ast.Assign)]
    is_stored = any(new == alias and "[" in place != name for place, _, new in stores)
    if is_stored or (name, False, True) in _arguments(run, step):
        sentence = (
            f"{alias} = {name} makes no copy. Both stand for one {kind.__name__}, "
            f"so a change to {alias} is a change to {name}."
        )
        yield Sign("alias", sentence, step, around=step.call.function)


def changed_between_ifs(run: Run, step: Step) -> Iterator[Sign]:
    """Detect two ifs that both run, as when one turns "on" to "off" and the next turns it back."""
    first = next((s for s in step.earlier() if isinstance(s.node, ast.If)), None)
    ifs = [each for each in (first, step) if each and isinstance(each.node, ast.If)]
    if len(ifs) < 2 or not all(each.truth_of(each.node.test) for each in ifs):
        return
    above, node = ifs[0].node, step.node
    if above.col_offset != node.col_offset or above.end_lineno >= node.lineno:
        return
    for name in sorted(names_in(above.test) & names_in(node.test)):
        is_equality = all(ast.unparse(e.test).startswith(f"{name} == ") for e in (above, node))
        if is_equality and all(assigns(each.body[-1], name) for each in (above, node)):
            sentence = (
                f"One if changes {name}, and the next if sees the new value, so both branches run. "
                "With elif or else, only one of them does."
            )
            yield Sign("both_branches", sentence, step)


def missing_self(run: Run, step: Step) -> Iterator[Sign]:
    error, call = run.trial.error, step.call
    if not isinstance(error, AttributeError | NameError) or not error.name:
        return
    if call.name != "__init__" or step is not call.steps[0] or call is run.steps[-1].call:
        return
    name, body = error.name, statements_in(getattr(call.function, "body", []))
    stored = [ast.unparse(target) for each in body for target in getattr(each, "targets", [])]
    sets = [each for each in call.steps if assigns(each.node, name)]
    if f"self.{name}" not in stored and (sets or name in call.arguments):
        sentence = (
            f"In __init__, {name} is a variable that ends with the call. "
            f"Only self.{name} = ... stays on the object."
        )
        uses = [each for each in call.steps[:-1] if name in names_in(each.node)]
        yield Sign("missing_self", sentence, [*sets, *uses, step][0], around=call.function)


def stored_on_the_class(run: Run, step: Step) -> Iterator[Sign]:
    match step.node:
        case ast.Assign([ast.Attribute(ast.Name(owner), name)], value):
            is_shared = step.call.name == "__init__" and owner == step.call.definition.name
            runs = (each for each in run.steps if each.node is step.node)
            if is_shared and len({each.value_of(value) for each in runs}) > 1:
                sentence = (
                    f"There is one {owner}.{name} for all the objects, and each new object "
                    f"replaces it. self.{name} is one object's own."
                )
                yield Sign("stored_on_class", sentence, step)


def function_hidden(run: Run, step: Step) -> Iterator[Sign]:
    """Detect a variable that hides a function, as in `gap = gap(x1, x2)`."""
    error, last = run.trial.error, run.steps[-1]
    is_hidden = isinstance(error, UnboundLocalError) or "is not callable" in repr(error)
    if not is_hidden or step.call is not last.call:
        return
    nodes = ast.walk(getattr(last.node, "test", None) or last.node)
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for name in {function.id for function in called if isinstance(function, ast.Name)}:
        if assigns(step.node, name):
            sentence = (
                f"Because this line assigns to {name}, that name is a variable throughout "
                f"{step.call.name}, and hides the function. Give the variable another name."
            )
            yield Sign("hidden_function", sentence, step, around=step.call.function)


def wrong_order(run: Run, step: Step) -> Iterator[Sign]:
    fact = "Arguments go by their place, not their name"
    own, wanted = list(step.call.arguments), run.exercise.parameters
    if step is run.steps[0] and own != wanted and sorted(own) == sorted(wanted):
        sentence = f"{fact}, and these come as {', '.join(wanted)}."
        yield Sign("parameter_order", sentence, step, step.call.function.args.args[0])
    for part in (part for part in step.values if isinstance(part, ast.Call)):
        given, callee = [step.code_of(each) for each in part.args], callee_of(step, part)
        # Skip calls with two arguments and recursive calls, which often swap them on purpose.
        if callee and len(given) > 2 and callee.function is not step.call.function:
            taken = list(callee.arguments)
            if given != taken and sorted(given) == sorted(taken):
                sentence = f"{fact}: {callee.name} takes {listing(taken)}, in that order."
                yield Sign("parameter_order", sentence, step, part)
