"""What all the students of one run share: the examiner, the handout, and the starter."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from chesskit.files import write_files
from chesskit.teaching.grading.marks import Task
from chesskit.teaching.isolation.child import Child, Ended, Failed
from chesskit.teaching.isolation.starter import Starter, starting_children
from chesskit.teaching.programs.check import JOBS
from chesskit.teaching.workspace.folder import BUILT_IN, open_course
from chesskit.wording import InputError

SECONDS_TO_EXAMINE = 300
HOME = "chesskit.teaching.grading"


class Facts(NamedTuple):
    """What the command knows of an exercise."""

    visible: int  # how many cases
    hidden: int
    praise: str
    offered: list[str]  # the names of chesskit that its lesson's solutions use
    hidden_key: bytes | None  # the hidden cases without their answers, for a child to load


class Session:
    def __init__(self, task: Task, starter: Starter) -> None:
        self.task, self.starter, self.course = task, starter, open_course(task.course)
        self.functions = [name for name in task.exercises if name in task.own or name not in JOBS]
        sources = [task.course, BUILT_IN, *(file.parent for file in task.own_files)]
        arguments = task.course, task.own_files, self.functions
        self._examiner = Child(
            starter, f"{HOME}.examiner:Examiner", arguments, sources, SECONDS_TO_EXAMINE
        )
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """What is broken in the course is told once, and not as a flag on every student."""
        try:
            self.facts = {name: Facts(**each) for name, each in self._ask("facts").items()}
            self.secret_names, self.secret_files = self._ask("secrets")
            self.own: dict[str, bytes] = self._ask("own")
            files = self._ask("handout")
        except (Ended, Failed) as error:
            raise InputError(f"The course's checks could not be loaded ({error}).") from None
        self.handout = self.task.course if files is None else self.starter.folder / "handout"
        if any(name.is_absolute() or ".." in name.parts for name in files or ()):
            raise InputError("The course names a file outside its own folder.")
        write_files(self.handout, files or {})

    def passes(self, name: str, observed: str, on_hidden_cases: bool = False) -> int:
        return int(self._ask("passes", name, observed, on_hidden_cases))

    def hidden_failure(self, name: str, observed: str) -> str:
        return str(self._ask("hidden_failure", name, observed))

    def _ask(self, method: str, *arguments: object) -> Any:
        with self._lock:
            try:
                return self._examiner.ask(method, *arguments)
            except Ended as error:  # no student's code ran there, so no student is to blame
                raise Failed(f"the check {error.what}") from None

    def close(self) -> None:
        self._examiner.close()


@contextmanager
def marking_session(task: Task) -> Iterator[Session]:
    with starting_children(f"{HOME}.warm_up:warm_up", task.exercises, task.with_images) as starter:
        session = Session(task, starter)
        try:
            session.prepare()
            yield session
        finally:
            session.close()
