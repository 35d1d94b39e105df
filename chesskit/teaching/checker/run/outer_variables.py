"""The variables that a learner's code can reach outside itself, and putting them back afterward."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from functools import partial
from operator import is_
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any, NamedTuple, Self

from chesskit.teaching.checker.run.source import is_library

_UNSET = object()
_CANNOT_CHANGE = frozenset([type(None), bool, int, float, str, bytes, range])


class _Held(NamedTuple):
    name: str  # the variable through which the learner's code reaches this value
    read: Callable[[], list[Any]]
    write: Callable[[list[Any]], object]
    contents: list[Any]

    def has_changed(self) -> bool:
        now = self.read()
        return len(now) != len(self.contents) or not all(map(is_, now, self.contents))


class OuterVariables:
    """Leaving the `with` block undoes a function's changes to outer variables.

    Their names are then in `changed`. They are restored in place, so two names for one list still
    share it.
    """

    def __init__(self, function: object) -> None:
        self.changed: list[str] = []
        self._held: list[_Held] = []
        self._seen: set[int] = set()
        waiting = [("", function)]
        for name, value in waiting:
            if type(value) not in _CANNOT_CHANGE and id(value) not in self._seen:
                self._seen.add(id(value))
                waiting += self._look_into(name, value)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        changed = [held for held in self._held if held.has_changed()]
        for held in changed:
            held.write(held.contents)
        self.changed = list(dict.fromkeys(held.name for held in changed if held.name))

    def has_changed(self) -> bool:
        return any(held.has_changed() for held in self._held)

    def _hold(self, name: str, read: Any, write: Any) -> list[tuple[str, Any]]:
        self._held.append(held := _Held(name, read, write, read()))
        return [(name, item) for item in held.contents if type(item) not in _CANNOT_CHANGE]

    def _look_into(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        """Snapshot the value's contents, and yield the values that can be reached from it."""
        match value:
            case dict():
                yield from self._hold(name, partial(_flat, value), partial(_refill_dict, value))
            case list() | deque() | set():
                yield from self._hold(name, partial(list, value), partial(_refill, value))
            case tuple():
                yield from ((name, item) for item in value)
            case CellType():
                with suppress(ValueError):  # not assigned yet
                    yield from self._hold(
                        name,
                        lambda: [value.cell_contents],
                        lambda old: setattr(value, "cell_contents", *old),
                    )
            case MethodType():
                yield from [(name, value.__self__), (name, value.__func__)]
            case partial():
                yield name, (value.func, value.args, value.keywords)
            case FunctionType():
                yield from self._look_into_function(value)
            case type() if _is_learners(value):
                for attribute in [key for key in vars(value) if _is_settable(value, key)]:
                    yield from self._hold(
                        f"{value.__name__}.{attribute}",
                        lambda key=attribute: [vars(value).get(key)],
                        lambda old, key=attribute: setattr(value, key, *old),
                    )
            case _ if _is_learners(type(value)):
                yield from [(name, type(value)), (name, getattr(value, "__dict__", None))]

    def _look_into_function(self, function: FunctionType) -> Iterator[tuple[str, Any]]:
        code, namespace = function.__code__, function.__globals__
        if is_library(code.co_filename):
            yield "", getattr(function, "__wrapped__", None)
            return
        for name in dict.fromkeys(lookups_in(code)):
            yield from self._hold(
                name, lambda key=name: [namespace.get(key, _UNSET)], partial(_bind, namespace, name)
            )
        yield from zip(code.co_freevars, function.__closure__ or (), strict=True)
        parameters = reversed(code.co_varnames[: code.co_argcount])
        yield from zip(parameters, reversed(function.__defaults__ or ()), strict=False)


def lookups_in(code: CodeType) -> Iterator[str]:
    """Give every global name or attribute that the code, or a function inside it, may look up."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from lookups_in(inner)


def _is_learners(kind: type) -> bool:
    functions = [member for member in vars(kind).values() if isinstance(member, FunctionType)]
    is_written = any(not is_library(each.__code__.co_filename) for each in functions)
    return is_written or kind.__module__ == "__main__"


def _is_settable(kind: type, attribute: str) -> bool:
    return not attribute.startswith("_") or isinstance(vars(kind)[attribute], FunctionType)


def _flat(mapping: dict[Any, Any]) -> list[Any]:
    return [*mapping, *mapping.values()]


def _refill_dict(mapping: dict[Any, Any], flat: list[Any]) -> None:
    mapping.clear()
    for key, value in zip(flat, flat[len(flat) // 2 :], strict=False):
        mapping[key] = value


def _refill(collection: Any, items: list[Any]) -> None:
    collection.clear()
    (collection.update if isinstance(collection, set) else collection.extend)(items)


def _bind(namespace: MutableMapping[str, Any], name: str, old: list[Any]) -> None:
    if old[0] is _UNSET:
        namespace.pop(name, None)
    else:
        [namespace[name]] = old


@contextmanager
def rebound(namespace: MutableMapping[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Give some names other values for a while."""
    before = {name: namespace.get(name, _UNSET) for name in values}
    namespace.update(values)
    try:
        yield
    finally:
        for name, old in before.items():
            _bind(namespace, name, [old])
