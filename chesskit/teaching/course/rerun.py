"""Running a saved file again as a kernel would, one statement at a time and displaying nothing."""

import __future__

import ast
import builtins
import inspect
import linecache
import logging
import os
import random
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import zip_longest
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from chesskit.teaching.checker.run.budget import Limits, Stopped, uncounted
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.checker.run.source import is_empty, is_library
from chesskit.teaching.course.notebook_file import Cell, names_of
from chesskit.teaching.isolation.guard import Refused
from chesskit.teaching.isolation.scratch import in_scratch

PACKAGE = sys.modules["chesskit"]
# Public functions that only show or save something. On a rerun they do nothing.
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
    ends_cell: bool
    ends_all: bool  # true at the last cell's end, and again after the postponed definitions


class Unseen:
    """The stand-in for ONLY_SHOW functions and their results. It absorbs calls and attributes."""

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self


UNSEEN = Unseen()


@contextmanager
def unseen(folder: Path, stand_ins: dict[str, Any]) -> Iterator[Path]:
    """Work in a scratch copy, displaying nothing. `stand_ins` replace chesskit functions."""
    with ExitStack() as exits:
        exits.callback(random.setstate, random.getstate())
        exits.callback(_close_figures, set(_figures()))
        exits.callback(logging.root.setLevel, logging.root.level)
        exits.enter_context(rebound(vars(logging.root), {"handlers": []}))
        exits.enter_context(rebound(vars(PACKAGE), dict.fromkeys(ONLY_SHOW, UNSEEN) | stand_ins))
        exits.callback(_set_environment, dict(os.environ))
        if not hasattr(builtins, "display"):  # the console replaces display only if it exists
            exits.enter_context(rebound(vars(builtins), {"display": print}))
            os.environ["MPLBACKEND"] = "agg"  # or plt.show() would wait for a window to be closed
        yield exits.enter_context(in_scratch(folder)).enter()


def _set_environment(variables: dict[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - os.environ.items())


def _figures() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return list(pyplot.get_fignums()) if pyplot else []


def _close_figures(earlier: set[int]) -> None:
    """Close the figures that the rerun opened, or they would appear below the running cell."""
    for number in set(_figures()) - earlier:
        sys.modules["matplotlib.pyplot"].close(number)


@contextmanager
def as_main(cells: Sequence[Cell], script: Path | None = None) -> Iterator[dict[str, Any]]:
    """Yield the globals of a fresh __main__, as a kernel or script has. Use it inside `unseen`."""
    main = ModuleType("__main__")
    with ExitStack() as exits:

        @cache
        def get_ipython() -> Any:  # most notebooks never ask for it, and it is slow to load
            with uncounted():
                from chesskit.teaching.course.shell import put_away, shell_for

                exits.callback(put_away, shell := shell_for(main))
                return shell

        vars(main).update(ck=PACKAGE, get_ipython=get_ipython)
        vars(main).update({"__file__": str(script)} if script else {})
        exits.enter_context(rebound(sys.modules, {"__main__": main}))
        exits.enter_context(rebound(vars(sys), {"argv": [str(script or "")]}))
        if any("IPython" in cell.source for cell in cells):
            get_ipython()
        yield vars(main)


def run_in_order(
    cells: Sequence[Cell],
    namespace: dict[str, Any],
    prepare: Callable[[Cell, ast.stmt], ast.stmt | None] = lambda cell, statement: statement,
) -> Iterator[Ran]:
    """Run each statement. An error ends its cell, whose remaining definitions are run last.

    `prepare` may edit a statement, or give None to skip it.
    """
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def run(cell: Cell, statement: ast.stmt) -> BaseException | None:
        nonlocal flags
        try:
            if _would_blank(statement, namespace) or not (prepared := prepare(cell, statement)):
                return None
            with warnings.catch_warnings(action="ignore"):
                module = ast.Module([prepared], [])
                code = compile(module, cell.file, "exec", flags, dont_inherit=True)
        except (SyntaxError, RecursionError) as error:  # such as a stray return
            return error
        flags |= code.co_flags & ANNOTATIONS
        if isinstance(statement, ast.Import | ast.ImportFrom):
            _notice_new_files()
        # os.system does nothing here, like a ! line. If the guard refused it, an import could fail.
        with rebound(vars(os), {"system": lambda command: 0}):
            if code.co_flags & inspect.CO_COROUTINE:
                return _awaited(eval(code, namespace))
            return _error_of(exec, code, namespace)

    put_off: list[tuple[Cell, ast.stmt]] = []
    cells = [cell for cell in cells if cell.statements]
    for cell in cells:
        for number, statement in enumerate(cell.statements, start=1):
            error, rest = run(cell, statement), cell.statements[number:]
            is_last = not rest or (bool(error) and not _is_of_our_making(error, statement))
            yield Ran(cell, statement, error, is_last, is_last and cell is cells[-1])
            if is_last:
                # Retry a NameError at the end, as the learner may have run cells out of order.
                again = [statement] if isinstance(error, NameError) else []
                put_off += [(cell, each) for each in [*again, *_definitions_among(rest)]]
                break
    for (cell, statement), after in zip_longest(put_off, put_off[1:]):
        yield Ran(cell, statement, run(cell, statement), not after or after[0] != cell, not after)


def _error_of(function: Function, *arguments: object) -> BaseException | None:
    with Runner(STATEMENT) as runner:
        return runner.call(function, arguments)[1]


def _awaited(statement: Any) -> BaseException | None:
    """Run a statement with `await` in a new thread, since the kernel's event loop is busy."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(_error_of, asyncio.run, statement).result()
    except RuntimeError as error:  # a website has no threads
        return error


def _is_of_our_making(error: BaseException | None, statement: ast.stmt) -> bool:
    """Tell whether only a rerun has this error, because of our guard, budget or limited magics."""
    return isinstance(error, Refused | Stopped) or "get_ipython" in names_of(statement)[1]


def _definitions_among(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Pick the statements that set a name, or use a variable just set, like `steps.append(1)`."""
    variables: set[str] = set()
    for statement in statements:
        sets, mentions = names_of(statement)
        is_an_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if sets or is_an_import or mentions & variables:
            variables |= sets if isinstance(statement, ast.Assign | ast.AnnAssign) else set()
            yield statement


def _would_blank(statement: ast.stmt, namespace: dict[str, Any]) -> bool:
    """Tell whether this is an empty function that would replace one that is already defined."""
    is_a_function = isinstance(statement, ast.FunctionDef)
    return is_a_function and getattr(statement, "name", "") in namespace and is_empty(statement)


def _notice_new_files() -> None:
    """Clear Python's cached folder listings, which may miss a module that a cell just wrote."""
    here = os.getcwd()
    for folder in [each for each in sys.path_importer_cache if here.startswith(each)]:
        del sys.path_importer_cache[folder]


@contextmanager
def importing_from(folders: Sequence[Path], loaded: dict[str, ModuleType]) -> Iterator[None]:
    """Make these folders importable. Their modules are kept in `loaded` between uses.

    As in a kernel, they hide any module of the same name outside the standard library.
    """
    places = tuple(os.path.join(folder, "") for folder in folders)
    stems = {name.removesuffix(".py") for place in places for name in os.listdir(place)}
    libraries = [e for e in sys.path if is_library(os.path.join(e, "")) and "-packages" not in e]
    path, sys.path = sys.path, list(dict.fromkeys([*libraries, *places, "", *sys.path]))
    namesakes = [name for name in sys.modules if name.partition(".")[0] in stems - {"__main__"}]
    others = {name: sys.modules.pop(name) for name in namesakes if _is_learners(name)}
    earlier = set(sys.modules)
    sys.modules |= loaded
    try:
        yield
    finally:
        for name in sys.modules.keys() - earlier:
            if (file := _file_of(name)).startswith(places):
                loaded[name] = sys.modules.pop(name)
                # Cache the source, since the checker needs it after the scratch copy is deleted.
                linecache.cache[file] = 0, None, linecache.getlines(file), file
        for place in places:
            sys.path_importer_cache.pop(place, None)
        sys.modules |= others
        sys.path = path


def _file_of(module: str) -> str:
    return getattr(sys.modules[module], "__file__", None) or ""


def _is_learners(module: str) -> bool:
    return bool(file := _file_of(module)) and not is_library(file)
