"""A learner's answers: making them comparable, and showing them in a report."""

from numbers import Real
from typing import Any

from chesskit.rules.errors import plural, shorten
from chesskit.rules.squares import Square
from chesskit.rules.verdict import Verdict

LONGEST_ANSWER = 160
KIND_OF_ANSWER = {bool: "True or False", int: "a number", tuple: "a tuple", list: "a list"}


def comparable(value: Any, depth: int = 4) -> Any:
    """Lists and tuples count as the same, and a learner's odd object can't upset a comparison."""
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list | tuple) and depth:
        return tuple(comparable(item, depth - 1) for item in value)
    if isinstance(value, dict | set | frozenset) and depth:
        items = value.items() if isinstance(value, dict) else value
        return in_any_order([comparable(item, depth - 1) for item in items])
    if isinstance(value, Verdict):
        return bool(value)
    if type(value).__module__ == "numpy":
        return comparable(value.tolist(), depth)
    return safe_repr(value)


def in_any_order(value: Any) -> Any:
    items = comparable(value)
    return tuple(sorted(items, key=repr)) if isinstance(items, tuple) else items


def yes_or_no(value: Any) -> Any:
    value = comparable(value)
    return bool(value) if isinstance(value, int | float) else value


def safe_repr(value: object) -> str:
    """Short, and with squares as the pairs that the exercises use."""
    if type(value) is list:
        value = [tuple(item) if isinstance(item, Square) else item for item in value]
    try:
        return shorten(repr(bool(value) if isinstance(value, Verdict) else value), LONGEST_ANSWER)
    except Exception:  # a learner's own __repr__ may be unfinished
        return f"<{type(value).__name__}>"


def contrast(call: str, right: Any, given: Any) -> str:
    """What a call should give and what it gave. Of long lists, only the first difference."""
    should, gave = safe_repr(right), safe_repr(given)
    if type(right) is type(given) is list and max(len(should), len(gave)) > LONGEST_ANSWER:
        ours, theirs = comparable(right), comparable(given)
        lacks = [f" It lacks {safe_repr(item)}." for item in ours if item not in theirs]
        strays = [f" It should not hold {safe_repr(item)}." for item in theirs if item not in ours]
        sizes = f"a list of {plural(len(right), 'item')}, and yours has {len(given):,}."
        return "".join([f"{call} should give {sizes}", *lacks[:1], *strays[:1]])
    return f"{call} should give {should}, but yours gave {gave}."


def wrong_type(right: object, given: object) -> str | None:
    wanted = next((text for kind, text in KIND_OF_ANSWER.items() if isinstance(right, kind)), None)
    if wanted is None or _family(right) == _family(given):
        return None
    if callable(given):
        return "You return a function without calling it. Add parentheses and its arguments."
    quotes = (
        " Leave the quotes off." if isinstance(given, str) and given in ("True", "False") else ""
    )
    return f"The answer must be {wanted}, and yours is of type {type(given).__name__}.{quotes}"


def _family(value: object) -> object:
    plain = comparable(value)
    return Real if isinstance(plain, Real) else type(plain)
