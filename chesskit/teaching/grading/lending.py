"""Letting ck.mine lend an earlier lesson's solution during grading, even if it is hidden.

The student's process gets only a stand-in, which forwards each call to a Lender in another one.
"""

import builtins
import inspect
import sys
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.run.budget import uncounted
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.teaching.isolation import confinement, plain
from chesskit.teaching.isolation.in_child import Parent
from chesskit.teaching.isolation.scratch import in_scratch
from chesskit.teaching.workspace.folder import open_course


class Lender:
    """Calls solutions for a student's process. A call that can't be sent back gives None."""

    def __init__(self, _: Parent, course: Path) -> None:
        self._course = open_course(course)
        self._course.add_data(Path.cwd())

    def call(self, name: str, given: str | None) -> str | None:
        """Call a solution. With "" for its arguments, only see whether it is a function."""
        if not inspect.isfunction(solution := self._course.solution_of(name)):
            return None
        if not given:
            return given
        arguments, options = plain.loads(given)
        # Limit reading, so that a path in the arguments can't expose the course's source.
        with in_scratch(readable=confinement.runtime()) as scratch, Runner() as runner:
            value, error = runner.call(lambda: solution(*arguments, **options))
        is_ordinary = isinstance(error, Exception) and not isinstance(error, OSError)
        if scratch.has_written or (error and not is_ordinary):
            return None
        raised = error and (type(error).__name__, str(error))
        try:
            return plain.dumps([value, raised, runner.console.stdout, arguments, options])
        except (plain.NotPlain, RecursionError):
            return None


def stand_in_for(name: str, parent: Parent) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        with uncounted():
            try:
                given = plain.dumps([arguments, options])
            except plain.NotPlain:
                given = None
            if (answer := parent.ask("call", name, given)) is None:
                raise RuntimeError(f"The course's {name} can't be called in this way in marking.")
            value, raised, printed, after, options_after = plain.loads(answer)
        if printed:
            sys.stdout.write(printed)
        pairs = zip([*arguments, *options.values()], [*after, *options_after.values()], strict=True)
        for mine, changed in pairs:
            _update(mine, changed)
        if raised:
            raise getattr(builtins, raised[0], Exception)(raised[1])
        return value

    call.__name__ = call.__qualname__ = name
    return call


def _update(mine: Any, changed: Any) -> None:
    """Change an argument in place as the solution changed its copy, keeping nested lists."""
    if mine == changed:
        return
    if isinstance(mine, list):
        for at, (old, new) in enumerate(zip(mine, changed, strict=False)):
            if len(mine) == len(changed) and type(old) is type(new) is list:
                _update(old, new)
                changed[at] = old
        mine[:] = changed
    elif isinstance(mine, dict | set):
        mine.clear()
        mine.update(changed)
