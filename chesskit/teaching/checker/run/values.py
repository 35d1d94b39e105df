"""Copying and showing a learner's values: quickly, since a check does it for every case."""

import marshal
import re
import reprlib
from array import array
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any

from chesskit.teaching.checker.subject import subject
from chesskit.teaching.isolation.scratch import without_scratch
from chesskit.wording import shorten

MOST_ITEMS = 16
ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")  # an address would make two equal reports differ


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = MOST_ITEMS
        self.maxstring = self.maxother = 2000

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dict's own order, where reprlib would sort it."""
        if x and level <= 0:
            return "{...}"
        items = islice(x.items(), self.maxdict)
        shown = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in items]
        return "{" + ", ".join(shown + ["..."] * (len(x) > self.maxdict)) + "}"

    def repr_function(self, x: Any, level: int) -> str:
        return f"<function {x.__name__}>"

    repr_builtin_function_or_method = repr_function

    def repr_TextIOWrapper(self, x: Any, level: int) -> str:
        return f"<file {x.name!r}>"

    def repr_generator(self, x: Any, level: int) -> str:
        return "<generator>"

    def repr_instance(self, x: Any, level: int) -> str:
        # The usual text holds an address, which would make two equal reports differ.
        text = subject().shown_as.get(type(x), repr)(x)
        return f"<{type(x).__name__} object>" if " at 0x" in text else text


_BRIEF = _Brief()


class HoldsArrays(tuple[Any, ...]):
    """Arguments with an array. Being a subclass keeps marshal from copying the array as bytes."""


def as_arguments(case: Any) -> tuple[Any, ...]:
    arguments = case if isinstance(case, tuple) else (case,)
    return HoldsArrays(arguments) if _holds_array(arguments) else arguments


def _holds_array(value: Any) -> bool:
    if type(value) not in (list, tuple, dict):
        return hasattr(value, "__array__") or isinstance(value, bytearray | array)
    items = value.values() if type(value) is dict else value
    return not {int, str}.issuperset(map(type, items)) and any(map(_holds_array, items))


def fresh(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """A deep copy. marshal makes one of plain data many times faster than deepcopy."""
    with suppress(ValueError):
        return marshal.loads(marshal.dumps(arguments))  # type: ignore[no-any-return]
    return tuple([value if type(value) in (int, str) else _deep_copy(value) for value in arguments])


def _deep_copy(value: Any) -> Any:
    copier = getattr(type(value), "__deepcopy__", None)
    return copier(value, {}) if copier else deepcopy(value)


def _is_small_and_plain(value: Any) -> bool:
    try:
        return len(value) <= MOST_ITEMS and len(marshal.dumps(value)) < 600
    except (TypeError, ValueError):
        return False


def short_repr(value: object, limit: int = 160) -> str:
    """Show a value briefly, however large it is and whatever its own __repr__ does."""
    try:
        text = without_scratch(repr(value) if _is_small_and_plain(value) else _BRIEF.repr(value))
        return text if len(text) <= limit and text.isprintable() else shorten(text, limit)
    except Exception:  # a learner's own __repr__ may be unfinished
        return f"<{type(value).__name__} object>"
