"""Names for the values that hooks take and give. They serve only as type hints."""

from collections.abc import Callable
from typing import Any

Arguments = tuple[Any, ...]  # one case
Exercise = Any  # what ck.exercise gives
Function = Callable[..., Any]
Mistake = tuple[str, str]  # what explain= gives: an id, and a sentence
Trial = Any  # what a hook is given: it has arguments, expected and actual
