"""Words on how the right answer to a case comes about. A learner can hold them beside their run."""

from collections.abc import Callable, Iterable
from typing import Any

from shared.aliases import Mistake


def worked_out(words: Callable[..., str]) -> Callable[[Any], Mistake]:
    """For `explain=`. `words` is given the arguments of the case that failed."""
    return lambda trial: ("worked_out", words(*trial.arguments))


def added(numbers: Iterable[object]) -> str:
    return " + ".join(map(str, numbers)) or "0"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"
