"""`chesskit progress` runs the saved work in a confined child, which sends back only verdicts."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from chesskit.teaching.workspace.folder import BUILT_IN, course_at, open_course
from chesskit.teaching.workspace.memory import Known, RememberedWork
from chesskit.teaching.workspace.progress import Progress, progress_of
from chesskit.teaching.workspace.supervisor import Supervisor
from chesskit.teaching.workspace.versions import Standing, State
from chesskit.wording import InputError

if TYPE_CHECKING:
    from chesskit.teaching.isolation.child import Child
    from chesskit.teaching.isolation.in_child import Parent

SECONDS = 60  # for one statement, or one answer


def confined_progress(folder: Path) -> Progress:
    with ExitStack() as exits:
        return progress_of(_FromOutside(folder, exits), folder)


class _FromOutside(RememberedWork):
    def __init__(self, folder: Path, exits: ExitStack) -> None:
        super().__init__(course_at(folder), folder)
        self._exits = exits

    @cached_property
    def _child(self) -> "Child":
        from chesskit.teaching.isolation.child import Child  # slow to load, and often not needed
        from chesskit.teaching.isolation.starter import starting_children

        starter = self._exits.enter_context(starting_children())
        places = [self.course.folder, self.folder.resolve()]
        child = Child(
            starter, f"{__name__}:in_the_child", places, [*places, BUILT_IN], SECONDS, [Standing]
        )
        return self._exits.enter_context(child)

    def judge_afresh(self, names: Sequence[str]) -> dict[str, Known]:
        if not self.has_work_on(names):
            return super().judge_afresh(names)
        from chesskit.teaching.isolation.child import Ended, Failed

        try:
            found = self._child.ask("judge_afresh", list(names))
        except Ended:  # an empty digest never matches, so this is judged again next time
            return {name: (Standing(State.FAILS), {name: ""}) for name in names}
        except Failed as error:
            raise InputError(
                f"chesskit itself failed while checking {names[0]} ({error})."
            ) from None
        return {name: found[name] for name in names}


def in_the_child(parent: "Parent", course: Path, folder: Path) -> RememberedWork:
    return RememberedWork(open_course(course), folder, Supervisor(parent.may))
