"""What a misconception detector finds."""

from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.recording import Step


class Sign(NamedTuple):
    """A misconception, and the place where a run showed it."""

    id: str
    sentence: str
    step: Step
    part: Any = None  # the part to blame; by default, the step's whole statement
    around: Any = None  # a fix must touch these lines, or the sign is dropped; by default, `part`
