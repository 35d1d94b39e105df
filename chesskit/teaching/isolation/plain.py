"""Plain values as JSON text, for messages between processes. Reading one runs no code."""

import json
from base64 import b64decode, b64encode
from collections import namedtuple
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

AS_IT_IS = frozenset([type(None), bool, float, str])
LARGEST_IN_DIGITS = 10**300  # Python refuses to write a much larger number in digits
# For each type that JSON lacks, this holds a function to encode it and one to decode it.
FORMS: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    dict: (lambda value: list(map(list, value.items())), dict),
    set: (list, set),
    frozenset: (list, frozenset),
    int: (hex, lambda text: int(text, 16)),
    bytes: (lambda value: b64encode(value).decode(), b64decode),
    range: (lambda value: [value.start, value.stop, value.step], lambda parts: range(*parts)),
    complex: (repr, complex),
    Decimal: (str, Decimal),
    Fraction: (lambda value: [*value.as_integer_ratio()], lambda parts: Fraction(*parts)),
    type(...): (lambda value: None, lambda _: ...),
    PurePath: (str, Path),
}
# We keep our own encoder, in case a student's code replaces json.dumps.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NotPlain(TypeError):
    pass


def dumps(value: Any) -> str:
    """Write a value as one line of ASCII. Raises NotPlain."""
    return _encode(_packed(value))


def _packed(value: Any) -> Any:
    kind = type(value)
    if kind in AS_IT_IS or (kind is int and abs(value) < LARGEST_IN_DIGITS):
        return value
    if isinstance(value, str):  # such as a member of a StrEnum
        return str.__str__(value)
    if kind is list:
        return [item if type(item) in AS_IT_IS else _packed(item) for item in value]
    if isinstance(value, tuple):
        items = {"items": _packed(list(value))}
        fields = list(getattr(value, "_fields", ()))
        return items if kind is tuple else items | {"tuple": kind.__name__, "fields": fields}
    if (kind := PurePath if isinstance(value, PurePath) else kind) not in FORMS:
        raise NotPlain(f"a {kind.__name__} is no plain value")
    return {"type": kind.__name__, "value": _packed(FORMS[kind][0](value))}


def loads(text: str | bytes, tuples: Iterable[Any] = ()) -> Any:
    """Read a value back. The tuple classes in `tuples` keep their type. Raises ValueError."""
    known = {kind.__name__: kind for kind in tuples}
    makers = {kind.__name__: make for kind, (_, make) in FORMS.items()}

    def unpacked(entry: dict[str, Any]) -> Any:
        if "type" in entry:
            return makers[entry["type"]](entry["value"])
        if "tuple" not in entry:
            return tuple(entry["items"])
        kind = known.get(entry["tuple"]) or _named_tuple(entry["tuple"], *entry["fields"])
        return getattr(kind, "_make", kind)(entry["items"])

    try:
        return json.loads(text, object_hook=unpacked)
    except Exception as error:  # the sender may have written anything
        raise ValueError(f"no plain value: {type(error).__name__}") from None


@lru_cache(maxsize=100)
def _named_tuple(name: str, *fields: str) -> Any:
    return namedtuple(name, fields) if fields else tuple
