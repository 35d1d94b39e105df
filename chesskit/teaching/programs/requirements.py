"""What is known of each requirement: it passed, failed with a replay, or was not tested."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.transcript import CRASHES, NEVER_ENDS, Transcript

PASSED, FAILED, NOT_TESTED = "passed", "failed", "not_tested"
NO_ERRORS = "no_errors"
MOST_HANGS = 2  # each hang costs seconds, so we give up after this many


class Lost(Exception):
    """We can't follow the program. The text says what we were looking for."""


class Failure(NamedTuple):
    fault: Mistake
    transcript: Transcript  # the simplest run that shows it
    behavior: str = ""  # what a rule does over all the runs
    file: str = ""  # what the run was given besides the typed lines
    arguments: Sequence[str] = ()


# A failure; or True if the program did as it should, and False if we can't tell.
Outcome = Failure | bool


def failure_in(run: Transcript, mistake: str, sentence: str) -> Failure:
    """Blame the run's crash or hang if it had one, and otherwise this mistake."""
    return Failure(run.fault or Mistake(mistake, sentence), run)


class Requirements:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = [*names, NO_ERRORS]
        self.failures: dict[str, Failure] = {}
        self._passed: set[str] = set()

    def passes(self, *names: str) -> None:
        """Mark these as passed. A failure overrides that, whether it comes earlier or later."""
        self._passed.update(names)

    def fails(self, name: str, failure: Failure) -> None:
        self.failures.setdefault(name, failure)
        if failure.fault.id in (CRASHES, NEVER_ENDS):
            self.failures.setdefault(NO_ERRORS, failure)
        hangs = {id(each) for each in self.failures.values() if each.fault.id == NEVER_ENDS}
        if len(hangs) >= MOST_HANGS:
            raise Lost("runs that end")

    def record(self, name: str, outcomes: Sequence[Outcome]) -> None:
        for failure in (each for each in outcomes if isinstance(each, Failure)):
            self.fails(name, failure)
        if outcomes and all(outcomes):
            self.passes(name)

    def outcomes(self) -> dict[str, str]:
        known = dict.fromkeys(self._passed, PASSED) | dict.fromkeys(self.failures, FAILED)
        return {name: known.get(name, NOT_TESTED) for name in self.names}
