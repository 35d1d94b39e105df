"""`chesskit progress` runs the saved work in a confined child, and only keeps its verdicts."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chesskit.teaching.course.notebook_file import Cell
from chesskit.teaching.course.rerun import Ran, run_in_order
from chesskit.teaching.workspace.folder import BUILT_IN, course_at, open_course
from chesskit.teaching.workspace.memory import Known, RememberedWork
from chesskit.teaching.workspace.progress import Progress, progress_of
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
            starter, f"{__name__}:Inside", places, [*places, BUILT_IN], SECONDS, [Standing]
        )
        return self._exits.enter_context(child)

    def judge_afresh(self, names: Sequence[str]) -> dict[str, Known]:
        if not self.has_work_on(names):
            return super().judge_afresh(names)
        from chesskit.teaching.isolation.child import Ended, Failed

        try:
            found = self._child.ask("judge_afresh", list(names))
        except Ended:  # with no digest that fits, it is tried again next time
            return {name: (Standing(State.FAILS), {name: ""}) for name in names}
        except Failed as error:
            raise InputError(
                f"chesskit itself failed while checking {names[0]} ({error})."
            ) from None
        return {name: found[name] for name in names}


class Inside(RememberedWork):
    """The child's service. It announces each step, so that a hang costs only that step."""

    def __init__(self, parent: "Parent", course: Path, folder: Path) -> None:
        super().__init__(open_course(course), folder)
        self._parent = parent

    def run(self, cells: list[Cell], namespace: dict[str, Any]) -> Iterator[Ran]:
        return run_in_order(
            cells, namespace, lambda cell, each: self._parent.may(f"{cell}, line {each.lineno}")
        )

    def may_try(self, step: str, name: str) -> bool:
        return self._parent.may(step)
