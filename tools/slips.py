"""One-token slips in the course's solutions: wrong answers whose right line is known.

python -m tools.slips [COUNT] prints that many reports, drawn at random from all the lessons.
"""

import ast
import io
import linecache
import sys
import tokenize
import warnings
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import chesskit as ck
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.folder import course_at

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
    exercise: str
    source: str
    line: int

    def function(self) -> Any:
        """Defined afresh beside the solution's helpers, as if in a cell."""
        file = f"<slip {hash(self)}>"
        linecache.cache[file] = len(self.source), None, self.source.splitlines(True), file
        namespace = dict(definitions_of(solved(self.exercise))[0].namespace)
        with warnings.catch_warnings(action="ignore"):
            exec(compile(self.source, file, "exec"), namespace)
        return namespace[self.exercise]


def solved(exercise: str) -> Any:
    return course_at().solution_of(exercise)


def slips_in(exercise: str) -> list[Slip]:
    lines = definitions_of(solved(exercise))[0].lines
    source = "".join(f"{line}\n" for line in lines if line.strip()[:1] not in ("", "#"))
    tree = ast.parse(source)
    variables = {
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
    }
    variables |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)} - {"self"}
    slips = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        (line, start), (last_line, end) = token.start, token.end
        if line == last_line and not token.line.lstrip().startswith(("def ", "class ")):
            for new in _mistypings(token, sorted(variables)):
                changed = source.splitlines(True)
                changed[line - 1] = token.line[:start] + new + token.line[end:]
                slips.append(Slip(exercise, "".join(changed), line))
    return [slip for slip in slips if _is_python(slip.source)]


def _mistypings(token: tokenize.TokenInfo, variables: list[str]) -> Iterator[str]:
    old = token.string
    for group in CONFUSED:
        yield from (new for new in group if old and old in group and new != old)
    if old in variables:
        others = [name for name in variables if name != old]
        yield from Random(str(token.start)).sample(others, min(2, len(others)))
    if old.isdigit():
        yield from (str(int(old) + 1), str(abs(int(old) - 1)))
    if token.type == tokenize.STRING and old[0] == '"' and old[1:-1].isalnum():
        yield from (
            {old.swapcase(), old[:-3] + old[-2] + old[-3] + '"'} - {old} if len(old) > 3 else ()
        )


def _is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "", "exec")
    except SyntaxError:
        return False
    return True


def drawn_at_random(seed: int, shortest: int = 1) -> Iterator[Slip]:
    """Without end: an exercise whose solution has enough lines, and then one of its slips."""
    random = Random(seed)
    pools = [sorted(slips_in(name)) for name in course_at().names]
    pools = [pool for pool in pools if pool and pool[0].source.count("\n") >= shortest]
    while True:
        yield random.choice(random.choice(pools))


def main() -> None:
    wanted = int(sys.argv[1]) if sys.argv[1:] else 10
    for slip in drawn_at_random(seed=wanted):
        if not (result := ck.check(slip.exercise, slip.function())):
            print(f"=== with a slip on line {slip.line}:\n{slip.source}\n{result}\n")
            if not (wanted := wanted - 1):
                return


if __name__ == "__main__":
    main()
