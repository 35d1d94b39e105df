"""One-token slips in the course's solutions: wrong answers whose right line is known.

python -m tools.slips [COUNT] prints that many reports, drawn at random from all the lessons.
"""

import linecache
import sys
import warnings
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import chesskit as ck
from chesskit.teaching.checker.repair import slips
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.workspace.folder import course_at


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
    return [Slip(exercise, *slip) for slip in slips.slips_in(definitions_of(solved(exercise))[0])]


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
