"""Making one-token mistakes (slips) in a right function, to test the cases and the reports."""

import ast
import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from chesskit.teaching.checker.explain.twin import NOT_PYTHON, Twins, compile_copy
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition, definitions_of

CONFUSED = [
    ["==", "!=", "<", "<=", ">", ">="],
    ["+", "-", "*"],
    ["//", "%", "/"],
    ["+=", "-=", "="],
    ["and", "or"],
    ["True", "False"],
    ["break", "continue"],
    ["lower", "upper"],
    ["islower", "isupper"],
    ["min", "max"],
    ["abs", ""],
    ["not", ""],
]


class Slip(NamedTuple):
    source: str
    line: int


def slips_in(definition: Definition) -> list[Slip]:
    """Make every slip. Each holds the whole source, without its comments and empty lines."""
    lines = [f"{line}\n" for line in definition.lines if line.strip()[:1] not in ("", "#")]
    nodes = list(ast.walk(definition.node))
    variables = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    variables |= {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self"}
    slips = []
    for token in tokenize.generate_tokens(io.StringIO("".join(lines)).readline):
        (line, start), (last_line, end) = token.start, token.end
        if line == last_line and not token.line.lstrip().startswith(("def ", "class ")):
            for new in _mistypings(token, sorted(variables)):
                changed = token.line[:start] + new + token.line[end:]
                with suppress(*NOT_PYTHON):
                    source = "".join([*lines[: line - 1], changed, *lines[line:]])
                    compile_copy(definition, source)
                    slips.append(Slip(source, line))
    return sorted(slips)


def _mistypings(token: tokenize.TokenInfo, variables: list[str]) -> Iterator[str]:
    old = token.string
    for group in CONFUSED:
        yield from (new for new in group if old and old in group and new != old)
    if old in variables:
        others = [name for name in variables if name != old]
        yield from Random(str(token.start)).sample(others, min(2, len(others)))
    if old.isdigit():
        yield from (str(int(old) + 1), str(abs(int(old) - 1)))
    if token.type == tokenize.STRING and old[0] == '"' and old[1:-1].isalnum() and len(old) > 3:
        yield from {old.swapcase(), old[:-3] + old[-2] + old[-3] + '"'} - {old}


def unnoticed_slips(exercise: Exercise, solution: object) -> Iterator[Slip]:
    """Give the slips in the solution that pass every case, hidden ones too."""
    definitions = definitions_of(solution)
    twins, helpers = Twins(definitions, {}), list(map(compile_copy, definitions[1:]))
    # Interleave the cases, so that a slip fails sooner.
    trials = [
        (part, case)
        for part in filter(None, [exercise, exercise.hidden])
        for start in range(61)
        for case in part.key.cases[start::61]
    ]
    limits = max(part.key.limits for part, _ in trials[:1] + trials[-1:])

    def passes(slip: Slip) -> bool:
        with Runner(limits._replace(steps=limits.steps // 4)) as runner:
            twin, _ = runner.call(
                lambda: twins.make([compile_copy(definitions[0], slip.source), *helpers])
            )
            return all(part.attempt(runner, twin, case).passed for part, case in trials)

    slips = slips_in(definitions[0]) if definitions else []
    return filter(passes, Random(0).sample(slips, len(slips)))
