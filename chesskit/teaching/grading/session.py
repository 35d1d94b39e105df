"""What all the students of one run share: the examiner, the handout, and the starter."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from chesskit.files import write_files
from chesskit.teaching.grading.marks import Facts, Task
from chesskit.teaching.grading.portable import TUPLES
from chesskit.teaching.isolation.child import Child, Ended, Failed
from chesskit.teaching.isolation.starter import Starter, starting_children
from chesskit.teaching.programs.check import JOBS
from chesskit.teaching.workspace.folder import BUILT_IN, open_course
from chesskit.teaching.workspace.versions import Standing
from chesskit.wording import InputError

SECONDS_TO_EXAMINE = 300
PACKAGE = "chesskit.teaching.grading"


class Session:
    """One grading run. It loads the checks first, so that a broken one stops it at once."""

    def __init__(self, task: Task, starter: Starter, exits: ExitStack) -> None:
        self.task, self.starter, self.course = task, starter, open_course(task.course)
        functions = [name for name in task.exercises if name in task.own or name not in JOBS]
        sources = [task.course, BUILT_IN, *(file.parent for file in task.own.values())]
        arguments = task, functions
        examiner = self.child("examiner:Examiner", arguments, sources, SECONDS_TO_EXAMINE)
        self._examiner, self._lock = exits.enter_context(examiner), threading.Lock()
        try:
            self.secret_names, self.secret_digests = self.ask("secrets")
            self.facts = {name: Facts(*self.ask("facts", name)) for name in functions}
            self.own: dict[str, bytes] = self.ask("own")
            files = self.ask("handout")
        except (Ended, Failed) as error:
            raise InputError(f"The course's checks could not be loaded ({error}).") from None
        self.handout = task.course if files is None else starter.folder / "handout"
        if any(name.is_absolute() or ".." in name.parts for name in files or ()):
            raise InputError("The course names a file outside its own folder.")
        write_files(self.handout, files or {})

    def child(
        self, service: str, arguments: Sequence[object], readable: list[Path] | None, seconds: float
    ) -> Child:
        """Make a Child for a service of this package, named as in "lending:Lender"."""
        tuples = [*TUPLES, Standing]
        return Child(self.starter, f"{PACKAGE}.{service}", arguments, readable, seconds, tuples)

    def ask(self, method: str, *arguments: object) -> Any:
        """Call a method of the examiner, which all the students' threads share."""
        with self._lock:
            try:
                return self._examiner.ask(method, *arguments)
            except Ended as error:  # no student's code ran there, so no student is to blame
                raise Failed(f"the check {error.what}") from None


@contextmanager
def marking_session(task: Task) -> Iterator[Session]:
    warm_up = f"{PACKAGE}.warm_up:warm_up", task.exercises, bool(task.reports)
    with starting_children(*warm_up) as starter, ExitStack() as exits:
        yield Session(task, starter, exits)
