"""Running the failing case once more, on a twin that records it."""

from collections.abc import Sequence
from typing import NamedTuple

from chesskit.teaching.checker.explain.recording import Call, CutShort, Recorder, Step
from chesskit.teaching.checker.explain.twin import NOT_PYTHON
from chesskit.teaching.checker.judge.compare import same
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Case, Trial
from chesskit.teaching.checker.run.budget import Limits, Stopped
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition

MOST_STEPS = 12_000
STEPS_OF_AN_ENDLESS_RUN = 600
# Our recording code uses up steps too, so these limits are high. They allow for slow machines.
LIMITS = Limits(steps=5_000_000, seconds=5)
LIMITS_OF_AN_ENDLESS_RUN = LIMITS._replace(seconds=1)


class Replay(NamedTuple):
    steps: Sequence[Step]
    trial: Trial

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.trial.error, CutShort)

    @property
    def last_call(self) -> Call:
        """The last call that the checker made itself, as opposed to a call of a helper."""
        return [*dict.fromkeys(step.call for step in self.steps if step.call.caller is None)][-1]

    def repeats(self, trial: Trial) -> bool:
        """Tell whether the twin behaved like the learner's function, so its run can be shown."""
        if not self.steps or not self.is_whole:
            return bool(self.steps)
        if trial.error or self.trial.error:
            return type(trial.error) is type(self.trial.error)
        return same(trial.actual, self.trial.actual)


def replay(
    exercise: Exercise, recorder: Recorder, cases: Sequence[Case], limits: Limits = LIMITS
) -> list[Replay]:
    replays = []
    with Runner(limits) as runner:
        for case in cases:
            twin, steps = recorder.start(runner)
            replays.append(Replay(steps, exercise.attempt(runner, twin, case)))
    return replays


def replay_failure(
    exercise: Exercise,
    definitions: Sequence[Definition],
    trial: Trial,
    must_repeat: bool = True,
    most_steps: int = MOST_STEPS,
) -> Replay | None:
    is_endless = isinstance(trial.error, Stopped | RecursionError)
    try:
        recorder = Recorder(definitions, STEPS_OF_AN_ENDLESS_RUN if is_endless else most_steps)
    except NOT_PYTHON:  # it can't be compiled alone, as with `nonlocal`
        return None
    limits = LIMITS_OF_AN_ENDLESS_RUN if is_endless else LIMITS
    [found] = replay(exercise, recorder, [trial.case], limits)
    return found if found.repeats(trial) or not must_repeat else None
