"""A learner's answers: making them comparable, and showing them in a report."""

import math
from collections.abc import Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from chesskit.teaching.checker.run.values import short_repr
from chesskit.teaching.checker.subject import subject
from chesskit.wording import plural

LONGEST_ANSWER = 160
DEEPEST = 60
ROUNDING = 1e-9
SCALARS = frozenset([type(None), type(...), bool, int, float, str])
OTHER_NUMBERS = frozenset([complex, Decimal, Fraction])
EXACTLY: dict[type, Any] = {int: int.__int__, float: float.__float__, str: str.__str__}


class Unordered(tuple[Any, ...]):
    """A frozen set or dict, which equals only another of its kind."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class SetItems(Unordered):
    pass


class DictItems(Unordered):
    pass


def comparable(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Make a frozen copy of plain values to compare. Lists and tuples become the same."""
    if type(value) in SCALARS or type(value) in OTHER_NUMBERS:
        return value
    if type(value) in (list, tuple) and SCALARS.issuperset(map(type, value)):
        return tuple(value)
    if id(value) in inside or len(inside) > DEEPEST:  # a list can hold itself
        return "..."
    inside = (*inside, id(value))
    if isinstance(value, list | tuple):
        items: Any = [x if type(x) in SCALARS else comparable(x, inside) for x in value]
        return type(value)(items) if type(value) in (SetItems, DictItems) else tuple(items)
    if plainer := subject().compared_as.get(type(value)):
        return plainer(value)
    for base, exactly in EXACTLY.items():  # a subclass could say that it equals anything
        if issubclass(type(value), base):
            return exactly(value)
    if isinstance(value, Mapping | Set):
        kind = DictItems if isinstance(value, Mapping) else SetItems
        items = value.items() if isinstance(value, Mapping) else value
        return kind(sorted(comparable(list(items), inside), key=_sorting_key))
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return comparable(value.tolist(), inside)
    has_repr = any("__repr__" in vars(base) for base in type(value).__mro__[:-1])
    if not has_repr and hasattr(value, "__dict__"):
        return type(value).__name__, comparable(vars(value), inside)
    return short_repr(value, 10_000)


def thawed(value: Any) -> Any:
    """Turn the frozen sets and dicts in a comparable value back into real ones."""
    if not isinstance(value, tuple):
        return value
    kinds: dict[type, Any] = {SetItems: frozenset, DictItems: dict}
    return kinds.get(type(value), tuple)(map(thawed, value))


def _sorting_key(item: Any) -> tuple[int, Any]:
    if isinstance(item, tuple):
        return 2, [_sorting_key(part) for part in item]
    return (0, round(item, 6)) if isinstance(item, int | float) else (1, repr(item))


def in_any_order(value: Any) -> Any:
    items = comparable(value)
    return tuple(sorted(items, key=_sorting_key)) if isinstance(items, tuple) else items


def yes_or_no(value: Any) -> Any:
    if value is True or value is False:
        return value
    value = comparable(value)
    return bool(value) if isinstance(value, int | float) else value


def same(right: Any, given: Any) -> bool:
    """Compare two comparable values, allowing for the rounding of floats."""
    if right == given:
        return True
    if isinstance(right, tuple) and isinstance(given, tuple):
        is_alike = kind_of(right) == kind_of(given) and len(right) == len(given)
        return is_alike and all(map(same, right, given))
    if type(right) is type(given) is float and not math.isfinite(given):
        return math.isnan(right) and math.isnan(given)
    if type(right) is float and type(given) in (int, float) and abs(given) < 1e300:
        return math.isclose(right, given, rel_tol=ROUNDING, abs_tol=ROUNDING / 1000)
    if type(right) is int and type(given) is float:
        return abs(right) < 1e15 and abs(right - given) < ROUNDING
    return False


def show(value: object) -> str:
    plainer = subject().compared_as.get(type(value))
    is_plainer = plainer and type(value) not in subject().shown_as
    return short_repr(plainer(value) if plainer and is_plainer else value, LONGEST_ANSWER)


def is_cut(shown: str) -> bool:
    return len(shown) > LONGEST_ANSWER or shown.endswith((", ...]", ", ...)", ", ...}"))


def difference(right: tuple[Any, ...], given: tuple[Any, ...]) -> str:
    """Finish "It should give ..." for two collections that are too long to compare by eye."""
    lacks = [f" It lacks {show(item)}." for item in right if item not in given]
    strays = [f" It should not hold {show(item)}." for item in given if item not in right]
    sizes = f"{plural(len(right), 'item')}, and yours has {len(given):,}."
    if not lacks and not strays:
        for at, (ours, theirs) in enumerate(zip(right, given, strict=False)):
            if ours != theirs and len(right) == len(given):
                return f"{show(ours)} at index {at}, and yours has {show(theirs)} there."
    return "".join([sizes, *lacks[:1], *strays[:1]])


def kind_of(value: object) -> str | None:
    """What sort of comparable value this is, in a learner's words."""
    kinds: dict[type, str] = {bool: "True or False", Real: "a number", str: "text"}
    kinds |= {SetItems: "a set", DictItems: "a dict", tuple: "a list or tuple"}
    return next((words for kind, words in kinds.items() if isinstance(value, kind)), None)
