"""What edited code may touch. Nobody has read that code, so it must not be able to do harm.

It gets the listed names and plain data, and can write only in a scratch folder. This guards
against accidents; it is no defense against code that was written to get out.
"""

import builtins
import importlib
import os
import sys
from enum import Enum
from types import ModuleType
from typing import Any

from chesskit.running.console import original
from chesskit.running.scratch import is_in_scratch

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
# Whatever else chesskit offers draws, saves or starts something.
HARMLESS_PARTS = ("chesskit.rules.", "chesskit.assignments.")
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


def fenced_builtins() -> dict[str, Any]:
    every = vars(builtins)
    errors = {n: v for n, v in every.items() if isinstance(v, type) and issubclass(v, Exception)}
    ours = {"open": _open, "__import__": _import, "input": lambda *words: builtins.input(*words)}
    return {name: every[name] for name in HARMLESS_BUILTINS} | errors | ours


def fence_in(value: Any, own: set[int]) -> Any:
    """The value as edited code may have it. Raises ImportError if it may not have it at all."""
    if isinstance(value, ModuleType):
        return _import(value.__name__)
    if not is_harmless(value, own):
        raise ImportError(type(value).__name__)
    return value


def is_harmless(value: Any, own: set[int] | None = None, depth: int = 6) -> bool:
    """`own` holds the ids of the learner's functions and classes, which are fenced in turn."""
    if value is None or isinstance(value, int | float | str | range) or id(value) in (own or ()):
        return True
    if type(value).__module__.startswith(HARMLESS_PARTS):
        return True
    if isinstance(value, dict | list | tuple | set | frozenset):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return (
            depth > 0
            and len(items) < MOST_ITEMS
            and all(is_harmless(item, own, depth - 1) for item in items)
        )
    if isinstance(value, type) and hasattr(value, "_make") and value.__bases__ == (tuple,):
        return True  # a namedtuple
    name = getattr(value, "__name__", None) if not isinstance(value, Enum) else None
    home = str(getattr(value if name else type(value), "__module__", "")).lstrip("_")
    if home in HARMLESS_MODULES and name:
        is_its_own = original(getattr(sys.modules.get(home), name, None)) is value
        return is_its_own and name not in HARMLESS_MODULES[home].split()
    return home.startswith(HARMLESS_PARTS)
