"""Running the failing case once more, on a twin that records it."""

from collections.abc import Sequence
from typing import NamedTuple

from chesskit.teaching.checker.explain.recording import Call, CutShort, Recorder, Step
from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.judge.compare import same
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Trial
from chesskit.teaching.checker.run.budget import Limits, Stopped
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition

MOST_STEPS = 6000
STEPS_OF_AN_ENDLESS_RUN = 600
# Our recording code uses up steps too, so these limits are high. They allow for slow machines.
LIMITS = Limits(steps=5_000_000, seconds=5)
LIMITS_OF_AN_ENDLESS_RUN = LIMITS._replace(seconds=1)


class Run(NamedTuple):
    """A trial with its steps. It has none if the twin behaved unlike the learner's function."""

    exercise: Exercise
    trial: Trial
    steps: Sequence[Step] = ()
    is_whole: bool = False

    @property
    def outer_steps(self) -> list[Step]:
        """The statements that ran in the functions that the checker called itself."""
        return [s for s in self.steps if s.call.caller is None and s.node is not s.call.function]

    @property
    def last_call(self) -> Call:
        """The last call that the checker made itself, as opposed to a call of a helper."""
        return [*dict.fromkeys(step.call for step in self.steps if step.call.caller is None)][-1]


def replay(
    exercise: Exercise, recorder: Recorder, trials: Sequence[Trial], limits: Limits = LIMITS
) -> list[Run]:
    runs = []
    with Runner(limits) as runner:
        for trial in trials:
            twin, steps = recorder.start(runner)
            again = exercise.attempt(runner, twin, trial.case)
            repeats = type(again.error) is type(trial.error) and same(trial.actual, again.actual)
            steps = steps if repeats or isinstance(again.error, CutShort) else []
            runs.append(Run(exercise, trial, steps, is_whole=repeats and bool(steps)))
    return runs


def replay_failure(
    exercise: Exercise, code: Sequence[Definition], trial: Trial, most_steps: int = MOST_STEPS
) -> Run:
    is_endless = isinstance(trial.error, Stopped | RecursionError)
    try:
        recorder = Recorder(code, STEPS_OF_AN_ENDLESS_RUN if is_endless else most_steps)
    except NOT_PYTHON:  # it can't be compiled alone, as with `nonlocal`
        return Run(exercise, trial)
    limits = LIMITS_OF_AN_ENDLESS_RUN if is_endless else LIMITS
    return replay(exercise, recorder, [trial], limits)[0]
