"""Running a saved file again as Run All would, but unseen, and one statement at a time."""

import __future__

import ast
import builtins
import os
import random
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.teaching.checker.run.budget import Limits
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.checker.run.scratch import in_a_copy_of, is_in_scratch
from chesskit.teaching.course.notebook_file import Cell

PACKAGE = sys.modules["chesskit"]
# Public functions that only show or save something. On a rerun they do nothing, and give None.
ONLY_SHOW = """
    capture_panel check draw explorer game_panel hint playground predict progress save_program
    star_panel trace validate_panel
""".split()  # noqa: SIM905
STATEMENT = Limits(steps=5_000_000)
ANNOTATIONS = __future__.annotations.compiler_flag


class Ran(NamedTuple):
    """A statement that has just been run."""

    cell: Cell
    statement: ast.stmt
    error: BaseException | None


@contextmanager
def unseen(folder: Path, stand_ins: Mapping[str, Function]) -> Iterator[Path]:
    """Work in a copy of the folder. `stand_ins` take the place of some of chesskit's functions."""
    silent = dict.fromkeys(ONLY_SHOW, lambda *_, **__: None)
    with ExitStack() as exits:
        exits.callback(random.setstate, random.getstate())
        exits.callback(_close_figures, set(_figures()))
        exits.enter_context(rebound(vars(PACKAGE), {**silent, **stand_ins}))
        if not hasattr(builtins, "display"):  # the checker's console takes its place
            exits.enter_context(rebound(vars(builtins), {"display": print}))
            # Outside a notebook, plt.show() would wait for a window to be closed.
            exits.enter_context(rebound(os.environ, {"MPLBACKEND": "agg"}))
        exits.enter_context(rebound(vars(sys), {"dont_write_bytecode": True}))
        yield exits.enter_context(in_a_copy_of(folder))


def _figures() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return list(pyplot.get_fignums()) if pyplot else []


def _close_figures(earlier: set[int]) -> None:
    """A notebook would show them below the cell that is running."""
    for number in set(_figures()) - earlier:
        sys.modules["matplotlib.pyplot"].close(number)


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__", "ck": PACKAGE}


def run_in_order(
    cells: Sequence[Cell],
    namespace: dict[str, Any],
    may_run: Callable[[Cell, ast.stmt], bool] = lambda cell, statement: True,
    without_asserts: bool = False,
) -> Iterator[Ran]:
    """An error, a question or an endless loop ends only its own statement."""
    waiting = [(cell, statement) for cell in cells for statement in cell.statements]
    count, flags = len(waiting), 0
    for number, (cell, statement) in enumerate(waiting):
        error: BaseException | None = None
        if isinstance(statement, ast.Import | ast.ImportFrom):
            _notice_new_files()
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.Module([statement], [])
                code = compile(module, cell.file, "exec", flags, True, without_asserts)
            flags |= code.co_flags & ANNOTATIONS
        except (SyntaxError, RecursionError) as raised:  # such as a stray return
            error = raised
        if not error and not _would_blank(statement, namespace) and may_run(cell, statement):
            with Runner(STATEMENT) as runner:
                _, error = runner.call(exec, (code, namespace))
        if isinstance(error, NameError) and number < count:
            waiting.append((cell, statement))  # the cells may have been run in another order
        yield Ran(cell, statement, error)


def _would_blank(statement: ast.stmt, namespace: dict[str, Any]) -> bool:
    """A second, empty copy of an exercise's cell does not undo the first."""
    match statement:
        case ast.FunctionDef(name, body=[ast.Raise() as last] | [ast.Expr(ast.Constant()), last]):
            return name in namespace and "NotImplementedError" in ast.unparse(last)
    return False


def _notice_new_files() -> None:
    """Python goes by a folder's time, which may not have moved on since a cell wrote a module."""
    for folder in [each for each in sys.path_importer_cache if each and is_in_scratch(each)]:
        del sys.path_importer_cache[folder]
