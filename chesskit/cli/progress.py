"""chesskit progress: what has been solved, and what is next."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from chesskit.cli.lessons import add_folder
from chesskit.teaching.workspace.folder import BUILT_IN, course_at
from chesskit.teaching.workspace.memory import Known, RememberedWork
from chesskit.teaching.workspace.progress import progress_of
from chesskit.teaching.workspace.versions import Standing, State
from chesskit.wording import InputError

SERVICE = "chesskit.teaching.workspace.memory:in_a_child"
SECONDS = 60  # for one statement, or one answer


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def run(arguments: Namespace) -> int:
    with ExitStack() as exits:
        print(progress_of(_ConfinedWork(arguments.folder, exits), arguments.folder))
    return 0


class _ConfinedWork(RememberedWork):
    """Runs the saved work in a confined child, which sends back only verdicts."""

    def __init__(self, folder: Path, exits: ExitStack) -> None:
        super().__init__(course_at(folder), folder)
        self._exits = exits

    @cached_property
    def _child(self) -> Any:
        from chesskit.teaching.isolation.child import Child  # slow to load, and often not needed
        from chesskit.teaching.isolation.starter import starting_children

        starter = self._exits.enter_context(starting_children())
        places = [self.course.folder, self.folder.resolve()]
        child = Child(starter, SERVICE, places, [*places, BUILT_IN], SECONDS, [Standing])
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
            why = f"chesskit itself failed while checking {names[0]} ({error})."
            raise InputError(why) from None
        return {name: found[name] for name in names}
