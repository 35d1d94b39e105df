"""The input and the output of a misconception detector."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from chesskit.teaching.checker.explain.recording import Step
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Mistake, Trial


class Run(NamedTuple):
    """One failing case, as it was recorded."""

    exercise: Exercise
    trial: Trial
    steps: Sequence[Step]

    @property
    def lacks_an_answer(self) -> bool:
        if self.trial.error or "value" not in self.exercise.key.compares:
            return False
        right, given = self.trial.values
        return given is None and right not in (None, ...)


class Sign(NamedTuple):
    """A misconception, and the place where a run showed it."""

    mistake: Mistake
    step: Step
    node: Any  # the part to blame
    around: Any  # if a fix is found that leaves these lines alone, the sign is dropped


def sign(id: str, sentence: str, step: Step, node: Any = None, around: Any = None) -> Sign:
    return Sign(Mistake(id, sentence), step, node or step.node, around or node or step.node)
