"""What a detector is given, and what it gives."""

import ast
from collections.abc import Iterator, Sequence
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
    """A misconception at work."""

    mistake: Mistake
    step: Step
    node: Any  # to blame
    around: Any  # what a fix of it would change


def sign(id: str, sentence: str, step: Step, node: Any = None, around: Any = None) -> Sign:
    return Sign(Mistake(id, sentence), step, node or step.node, around or node or step.node)


def kind_of(step: Step, node: ast.AST) -> type | None:
    """The type of an expression's value in this step, if it was worked out."""
    if isinstance(node, ast.Constant):
        return type(node.value)
    return step.values[node].kind if node in step.values else None


def parts_of(step: Step) -> Iterator[Any]:
    """The expressions that the step worked out, and its statement."""
    yield from (*step.values, step.node)


def code_of(step: Step, node: ast.AST) -> str:
    return " ".join(step.call.definition.text_of(node).split())


def value_of(step: Step, node: ast.AST) -> str:
    return step.values[node].text if node in step.values else code_of(step, node)


def is_last(step: Step) -> bool:
    """Whether its function ran out of lines right after it."""
    return step.call.steps[-2:-1] == [step] and step.call.result is not None
