"""What edited code may touch. Nobody has read that code, so it must not be able to do harm.

It gets the listed names and plain data, and can write only in a scratch folder. This guards
against accidents; it is no defense against code that was written to get out.
"""

import ast
import builtins
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from types import ModuleType
from typing import Any

from chesskit.teaching.checker.explain.twin import NOT_PYTHON, Twins
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.run.console import original
from chesskit.teaching.checker.run.scratch import is_in_scratch
from chesskit.teaching.checker.run.source import Definition, parse
from chesskit.teaching.checker.subject import SUBJECT

HARMLESS_BUILTINS = """
    __build_class__ abs all any bool callable chr classmethod dict divmod enumerate filter float
    frozenset hasattr hash id int isinstance iter len list map max min next object ord print
    property range repr reversed round set slice sorted staticmethod str sum super tuple type zip
""".split()  # noqa: SIM905
# Each module, and the names that are left out because they may write, or run for ever within C.
HARMLESS_MODULES = {
    "collections": "",
    "copy": "",
    "dataclasses": "",
    "functools": "",
    "heapq": "",
    "itertools": "count cycle repeat",
    "math": "factorial comb perm",
    "operator": "attrgetter methodcaller pow lshift",
    "re": "",
    "string": "",
    "time": "clock_settime clock_settime_ns",
    "typing": "",
}
MOST_ITEMS = 2000  # larger data would take too long to copy for each edit


def _open(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    path = os.path.realpath(file)  # refuses a file's number, which could be the real screen
    if set(mode) - set("rtb") and not is_in_scratch(path):
        raise PermissionError(path)
    return open(path, mode, *rest, **options)


class _Module:
    """The harmless part of a module."""

    def __init__(self, name: str) -> None:
        self._module = importlib.import_module(name)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._module, name)
        left_out = HARMLESS_MODULES.get(self._module.__name__, "").split()
        if name in left_out or isinstance(value, ModuleType) or not is_harmless(original(value)):
            raise AttributeError(name)
        return value

    def __deepcopy__(self, memo: object) -> "_Module":
        return self


def _import(name: str, *_: Any, **__: Any) -> _Module:
    if name not in (*HARMLESS_MODULES, "chesskit"):
        raise ImportError(name)
    return _Module(name)


def _fenced_builtins() -> dict[str, Any]:
    every = vars(builtins)
    errors = {n: v for n, v in every.items() if isinstance(v, type) and issubclass(v, Exception)}
    ours = {"open": _open, "__import__": _import, "input": lambda *words: builtins.input(*words)}
    return {name: every[name] for name in HARMLESS_BUILTINS} | errors | ours


def fenced_twins(definitions: Sequence[Definition]) -> Twins:
    own = {id(definition.original) for definition in definitions}  # these are fenced in turn

    def fenced(uses: dict[str, Any]) -> dict[str, Any]:
        allowed = {}
        for name, value in uses.items():
            if isinstance(value, ModuleType):
                with suppress(ImportError):
                    allowed[name] = _import(value.__name__)
            elif is_harmless(original(value), lambda part: id(part) in own):
                allowed[name] = original(value)
        return allowed

    return Twins(definitions, {"__builtins__": _fenced_builtins()}, fenced)


def is_risky(code: str) -> bool:
    """A large power is one step however long it takes, and `_` leads out of the fence."""
    with suppress(*NOT_PYTHON):
        for node in ast.walk(parse(code)) if re.search(r"\*\*|<<|\._", code) else ():
            match node:
                case ast.BinOp(_, op, power) | ast.AugAssign(_, op, power):
                    is_small = re.fullmatch(r"[\d.]{1,3}", ast.unparse(power))
                    if isinstance(op, ast.Pow | ast.LShift) and not is_small:
                        return True
                case ast.Attribute(owner, name) if name.startswith("_") and name != "__init__":
                    if ast.unparse(owner) != "self":
                        return True
    return False


def has_harmless_cases(exercise: Exercise) -> bool:
    """Whether edited code may be given the arguments. A function is there to be called."""
    cases = exercise.key.cases
    return all(is_harmless(case.arguments, callable) for case in cases[:: len(cases) // 200 + 1])


def may_touch_files(definitions: Sequence[Definition]) -> bool:
    """False only for code that has all it needs within the fence, chesskit aside."""
    own = {id(definition.original) for definition in definitions}
    beyond = vars(builtins).keys() - _fenced_builtins().keys() | {"open", "import", "__import__"}
    return not definitions or not all(
        beyond.isdisjoint(re.findall(r"\w+", definition.text))
        and is_harmless(list(definition.uses().values()), lambda part: id(part) in own)
        for definition in definitions
    )


def is_harmless(
    value: Any, trusted: Callable[[Any], bool] = lambda value: False, depth: int = 6
) -> bool:
    if value is None or isinstance(value, int | float | str | range) or trusted(value):
        return True
    if type(value).__module__.startswith(SUBJECT.harmless_modules):
        return True
    if isinstance(value, dict | list | tuple | set | frozenset):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return (
            depth > 0
            and len(items) < MOST_ITEMS
            and all(is_harmless(item, trusted, depth - 1) for item in items)
        )
    if isinstance(value, type) and hasattr(value, "_make") and value.__bases__ == (tuple,):
        return True  # a namedtuple
    name = getattr(value, "__name__", None) if not isinstance(value, Enum) else None
    home = str(getattr(value if name else type(value), "__module__", "")).lstrip("_")
    if home in HARMLESS_MODULES and name:
        is_its_own = original(getattr(sys.modules.get(home), name, None)) is value
        return is_its_own and name not in HARMLESS_MODULES[home].split()
    return home.startswith(SUBJECT.harmless_modules)
