"""The learner's code as a report shows it: the lines that ran, with their values under them."""

import ast
from collections.abc import Container, Iterator, Mapping
from itertools import filterfalse, takewhile
from typing import Any

from chesskit.teaching.checker.explain.decision import Decision
from chesskit.teaching.checker.explain.recording import Call, Step
from chesskit.teaching.checker.explain.syntax import Loop, is_inside, is_literal, own_lines
from chesskit.teaching.checker.report.parts import Line, Listing, Note
from chesskit.teaching.checker.run.source import Definition
from chesskit.wording import shorten

LONGEST_FILLING = 26  # a longer value isn't filled in: `board[4][5]` reads better than all its rows
LONGEST_VALUE = 48


def list_call(focus: Step, decision: Decision | None, repairs: Mapping[int, str]) -> Listing:
    """List the call that `focus` is in, showing each loop's iteration nearest to `focus`."""
    call, definition, function = focus.call, focus.call.definition, focus.call.function
    shown = _steps_to_show(focus)
    decided = decision if decision and decision.step.call is call else None
    if decided and decided.step.node is not function:
        shown[decided.step.node] = decided.step
    notes: dict[int, list[Note]] = {}
    for step in filterfalse(_repeats_the_answer, shown.values()):
        part = decided.part if decided and decided.step is step else None
        for number, note in notes_of(step, part):
            notes.setdefault(number, []).append(note)
    ran = _lines_that_ran(call, shown, repairs)
    iterations = {
        node.lineno: _iterations(step) for node, step in shown.items() if isinstance(node, Loop)
    }
    remarks = {decided.line: decided.remark} if decided else {}
    if decided and isinstance(decided.part, ast.BoolOp):
        remarks[decided.line] = decided.remark.replace("this", "together these", 1)
    numbers = range(function.lineno, (function.end_lineno or 0) + 1)
    written = [n for n in numbers if definition.lines[n - 1].strip()[:1] not in ("", "#")]
    lines = [
        Line(
            definition.first_line + number - 1,
            definition.lines[number - 1],
            number in ran,
            sorted(notes.get(number, [])),
            iterations.get(number, ""),
            remarks.get(number, ""),
            repairs.get(number, ""),
        )
        for number in written
    ]
    title = _title(call) if call.caller else ""
    return Listing(title, lines, definition.first_line + focus.node.lineno - 1)


def _repeats_the_answer(step: Step) -> bool:
    """Tell whether this step only returns the final answer, which the report already shows."""
    value = step.node.value if isinstance(step.node, ast.Return) else None
    is_plain = isinstance(value, ast.Name | ast.JoinedStr | ast.ListComp)
    return is_plain and step.call.caller is None


def list_source(definition: Definition, repairs: Mapping[int, str]) -> Listing:
    """List code without values, for when it has no recorded run."""
    lines = [
        Line(definition.first_line + number - 1, text, repair=repairs.get(number, ""))
        for number, text in enumerate(definition.lines, start=1)
        if text.strip()
    ]
    return Listing("", lines, lines[0].number)


def _title(call: Call) -> str:
    arguments = [
        text if len(text) <= LONGEST_FILLING else name
        for name, text in call.arguments.items()
        if name != "self"
    ]
    gave = f" gave {shorten(call.result.text, LONGEST_VALUE)}" if call.result else ""
    return f"{call.name}({', '.join(arguments)}){gave}"


def _steps_to_show(focus: Step) -> dict[ast.AST, Step]:
    """Pick one run of each statement, all from the same iteration of each loop."""
    around = focus.loops_around()
    shown: dict[ast.AST, Step] = {}
    finished: list[Loop] = []
    for step in focus.call.steps:
        node = step.node
        if step.number > focus.number and node in around:
            finished.append(node)
        if node is focus.call.function or any(is_inside(node, loop) for loop in finished):
            continue
        is_last_test = isinstance(node, ast.While) and step.truth_of(node.test) is False
        if is_last_test and node in shown and step is not focus:
            continue
        if isinstance(node, Loop):
            shown = {other: s for other, s in shown.items() if not is_inside(other, node)}
        shown[node] = step
    return shown


def _lines_that_ran(call: Call, shown: Mapping[Any, Step], marked: Container[int]) -> set[int]:
    ran = {call.function.lineno}.union(*map(own_lines, shown))
    # `else:` and `except:` have no steps of their own, so they count as run if the next line did.
    for number, text in enumerate(call.definition.lines, start=1):
        is_above_a_shown_line = number + 1 in ran or number + 1 in marked
        if text.strip().startswith(("else", "except", "finally")) and is_above_a_shown_line:
            ran.add(number)
    return ran


def _iterations(step: Step) -> str:
    loop, so_far = step.node, step.iterations_so_far(step.node)
    later = list(step.later())
    rest = list(takewhile(lambda each: is_inside(each.node, loop), later))
    every = so_far + [s for s in rest if s.node is loop]
    count = len(every) - (isinstance(loop, ast.For) or every[-1].truth_of(loop.test) is False)
    number = len(so_far) - isinstance(loop, ast.For)
    if count == 0:
        return "no iterations"
    if number > count:
        return f"it ends here, after iteration {count:,}"
    is_left_early = isinstance([step, *rest][-1].node, ast.Return | ast.Break)
    is_cut_off = is_left_early or (step.call.result is None and len(rest) == len(later))
    words = f"iteration {number:,}" if is_cut_off else f"iteration {number:,} of {count:,}"
    if isinstance(loop, ast.While) and number > 3 and not isinstance(loop.test, ast.Constant):
        firsts = dict.fromkeys(_fill(each, loop.test) for each in every[:3])
        if len(firsts) == 3 and len(tests := "; ".join(firsts)) < 90:
            return f"{words}; the first tests were {tests}"
    return words if number else ""


def notes_of(step: Step, decided: ast.AST | None = None) -> Iterator[tuple[int, Note]]:
    definition = step.call.definition
    marked = set(ast.walk(decided)) if decided else set()
    for part, is_condition in _parts(step):
        seen = step.values.get(part)
        if seen is None and isinstance(part, ast.Constant):
            is_odd = is_condition and not isinstance(part.value, bool) and part in marked
            if not is_odd:
                continue
        elif seen is None and not any(inner in step.values for inner in ast.walk(part)):
            continue
        written, filled = definition.text_of(part), _fill(step, part)
        value = shorten(seen.text, LONGEST_VALUE) if seen else ""
        truth = step.truth_of(part)
        if is_condition and truth is not None and value not in ("True", "False"):
            value = f"{value or written}, which counts as {str(truth).lower()}"
        elif seen and (value == written.replace('"', "'") or _says_nothing(step, part, value)):
            value = ""
        filled = "" if filled in (written, seen and seen.text) or "\n" in filled else filled
        if isinstance(step.node, ast.AugAssign) and part is step.node.target and value:
            value = f"now {value}"
        filled = "" if f"({filled})" == value else filled
        if filled or value:
            start, end = (at - definition.offset(part.lineno) for at in definition.span(part))
            end = min(end, len(definition.lines[part.lineno - 1]))
            is_yes_or_no = is_condition or (seen is not None and seen.kind is bool)
            is_decided = part in marked or decided in set(ast.walk(part))
            note = Note(start, end, filled, value, truth if is_yes_or_no else None, is_decided)
            yield part.lineno, note


def _says_nothing(step: Step, part: ast.expr, value: str) -> bool:
    is_collection = isinstance(part, ast.List | ast.Dict | ast.Tuple | ast.Set)
    is_for_effect = value == "None" or ".write(" in ast.unparse(part)
    is_written_out = is_literal(part) and is_collection
    return is_written_out or (isinstance(step.node, ast.Expr) and is_for_effect)


def _parts(step: Step) -> Iterator[tuple[Any, bool]]:
    """The expressions of a statement that get a note, and whether each is used as a condition."""
    match step.node:
        case ast.If(test) | ast.While(test) | ast.Assert(test):
            yield from _conditions(test, True)
        case ast.For(target, source):
            yield target if target in step.values else source, False
        case ast.AugAssign(target, _, value):
            yield from [(target, False), (value, False)]
        case ast.Assign(targets, value):
            yield from ((target, False) for target in targets if isinstance(target, ast.Subscript))
            yield from _conditions(value, False)
        case ast.Expr(ast.Call(ast.Attribute(attr="append" | "add"), [item])):
            yield item, False
        case ast.Return(ast.expr() as value) | ast.Expr(value) | (ast.expr() as value):
            yield from _conditions(value, False)


def _conditions(node: ast.expr, is_condition: bool) -> Iterator[tuple[ast.expr, bool]]:
    match node:
        case ast.BoolOp(_, values):
            for value in values:
                yield from _conditions(value, True)
        case ast.UnaryOp(ast.Not(), ast.BoolOp() as operand):
            yield from _conditions(operand, True)
        case ast.IfExp(test, body, orelse):
            yield from _conditions(body, is_condition)
            yield from _conditions(test, True)
            yield from _conditions(orelse, is_condition)
        case _:
            yield node, is_condition


def _fill(step: Step, part: ast.expr) -> str:
    """Write the expression with its values filled in, such as `4 == 2` for `x1 == x2`."""
    definition = step.call.definition
    start, end = definition.span(part)
    text, done = "", start
    for node in sorted(_fillings(step, part, True), key=definition.span):
        begins, ends = definition.span(node)
        if done <= begins and ends <= end:
            text, value = text + definition.text[done:begins], step.values[node].text
            is_doubled = text.endswith("-") and value.startswith("-")
            text, done = text + (f"({value})" if is_doubled else value), ends
    return text + definition.text[done:end]


def _fillings(step: Step, node: ast.AST, is_top: bool = False) -> Iterator[ast.AST]:
    seen = step.values.get(node)
    is_operation = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Tuple | ast.List | ast.Compare)
    is_short = seen and len(seen.text) <= LONGEST_FILLING and not seen.text.startswith("<")
    if isinstance(node, ast.JoinedStr) or is_literal(node):
        return
    if is_short and not is_top and not is_operation:
        yield node
    else:
        match node:
            case ast.UnaryOp(ast.Not(), ast.Call() as call) if is_top:  # fill in its arguments
                yield from _fillings(step, call, True)
            case ast.Subscript(ast.Name(), index, ast.Store()):  # don't fill in the target
                yield from _fillings(step, index)
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from _fillings(step, child)
