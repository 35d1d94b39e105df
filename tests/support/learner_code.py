"""Running code as a learner's cell is run, so that the checker can find its source."""

import linecache
from functools import cache
from itertools import count

import chesskit as ck
from tests.support.first_release import SOLVED, handed_out

# Answers are written against the first release's lessons, which every later one must accept.
RELEASED = {
    file: {
        id.removeprefix("exercise-"): handed_out(source, solved=True) + "\n"
        for id, _, source in cells
        if id.startswith("exercise-")
    }
    for file, cells in SOLVED.items()
}
TOOLS = """
import chesskit as ck
from collections import namedtuple
from itertools import permutations, product
from pathlib import Path
from types import SimpleNamespace
Piece = namedtuple("Piece", "name color x y")
"""
_numbers = count()


@cache
def _compiled(source):
    name = f"<cell {next(_numbers)}>"
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    return compile(source, name, "exec")


def run_cell(source, namespace=None):
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    exec(_compiled(source), namespace)
    return namespace


def released_lesson(name):
    """All that is defined in the lesson that has this exercise, once it is solved."""
    namespace = run_cell(TOOLS)
    for cells in RELEASED.values():
        for source in cells.values() if name in cells else ():
            run_cell(source, namespace)
    return namespace


def released_source(name):
    return next(cells[name] for cells in RELEASED.values() if name in cells)


def answer(name, written=(), helpers=()):
    """An expression, a definition, or (old, new) edits to the solution, run after its lesson."""
    namespace = dict(helpers) | released_lesson(name)
    if isinstance(written, str) and "\n" not in written:
        return run_cell(f"_answer = {written}", namespace)["_answer"]
    source = written if isinstance(written, str) else released_source(name)
    for old, new in () if isinstance(written, str) else written:
        assert old in source
        source = source.replace(old, new)
    return run_cell(source, namespace)[name]


def check(name, written=(), helpers=()):
    result = ck.check(name, answer(name, written, helpers))
    result._repr_mimebundle_()  # showing a report runs the answer again
    return result
