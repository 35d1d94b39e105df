"""Explaining an IndexError or a KeyError: what was asked for, and what the collection held."""

import ast

from chesskit.teaching.checker.explain.recording import Seen, Step
from chesskit.teaching.checker.run.values import short_repr
from chesskit.wording import plural, shorten

LONGEST_VALUE = 90


def failed_lookup(step: Step, error: BaseException | None) -> str:
    """Say which lookup failed. Empty unless this step's values show that it did."""
    text_of = step.call.definition.text_of
    for node in ast.walk(step.node):
        if not isinstance(node, ast.Subscript) or not (whole := step.values.get(node.value)):
            continue
        seen = step.values.get(node.slice)
        asked, name = seen.text if seen else ast.unparse(node.slice), text_of(node.value)
        if isinstance(error, KeyError) and [asked] == list(map(short_repr, error.args)):
            has = shorten(whole.text, LONGEST_VALUE)
            keys = f"It holds {has}" if whole.size else "It is empty."
            if whole.kind is dict and node not in step.values:
                return f"{text_of(node)} asks for the key {asked}, which {name} lacks. {keys}"
        elif isinstance(error, IndexError) and _is_beyond(asked, whole):
            return f"{text_of(node)} asks for index {asked}, but {name} {_extent(whole)}."
    return ""


def _is_beyond(index: str, whole: Seen) -> bool:
    if whole.size is None or whole.kind is dict or not index.removeprefix("-").isdecimal():
        return False
    return not -whole.size <= int(index) < whole.size


def _extent(whole: Seen) -> str:
    if not whole.size:
        return "is empty"
    items = plural(whole.size, "character" if whole.kind is str else "item")
    return f"has {items}, at " + (f"indexes 0 to {whole.size - 1}" if whole.size > 1 else "index 0")
