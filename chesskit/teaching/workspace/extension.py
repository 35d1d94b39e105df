"""The IPython extension for lessons: it limits output, explains NameErrors and shows reports."""

import ast
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import Any

from chesskit.html import as_html
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.source import place_of

MOST_LINES = 5_000
LONG_LINE = 100  # this many characters count as one more line
LINES_OF_A_PICTURE = 10
LINES_KEPT = 12


@cache  # both the kernel and `import chesskit` may ask for it
def load_ipython_extension(shell: Any) -> None:
    limit = OutputLimit(shell)
    shell.events.register("pre_run_cell", limit.begin)
    shell.events.register("post_run_cell", limit.end)
    shell.events.register("post_run_cell", _name_the_unrun_cell)
    shell.ast_transformers.append(_ShowEveryReport())


class _ShowEveryReport(ast.NodeTransformer):
    """Displays every ck.check in a cell. Jupyter would show only the one on the last line."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for statement in cell.body[:-1]:
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name("ck"), "check")) as check):
                    statement.value = ast.Call(ast.Name("display", ast.Load()), [check], [])
        return cell


def _name_the_unrun_cell(result: Any) -> None:
    if result and isinstance(result.error_in_exec, NameError):
        from IPython.display import display

        from chesskit.teaching.workspace.folder import course_at  # deferred for a faster start

        if why := course_at().why_undefined(result.error_in_exec):
            page = f"<p><strong>{as_html(why)}</strong></p>"
            display({"text/html": page, "text/plain": why}, raw=True)


class TooMuchOutput(BaseException):
    """This is a BaseException, so that `except Exception` in a learner's loop can't catch it."""

    def _render_traceback_(self) -> list[str]:
        place = place_of(self)
        where = [f"It was at line {place.line}: {place.text}"] if place else []
        return [
            f"This cell was stopped, because it showed more than {MOST_LINES:,} lines.",
            "More could have frozen this tab. Only the first lines are kept.",
            *where,
            "Is there a loop that never ends? Each iteration must bring its end closer.",
        ]


class OutputLimit:
    """Stops a cell that prints without end. IPython calls `begin` and `end` around each cell."""

    def __init__(self, shell: Any) -> None:
        self._publisher, self._watching = shell.display_pub, ExitStack()

    def begin(self, cell: Any) -> None:
        if not cell.store_history:  # a nested cell, run by a magic, shares the outer count
            return
        self._watching.close()
        self._lines, self._first_text = 0.0, ""
        self._print, self._clear = sys.stdout.write, self._publisher.clear_output
        watched: list[tuple[object, str, Callable[..., Any]]] = [
            (sys.stdout, "write", self._write),
            (sys.stderr, "write", self._write),
            (self._publisher, "publish", self._publish),
            (self._publisher, "clear_output", self._clear_output),
        ]
        for owner, name, method in watched:
            stand_in = partial(method, getattr(owner, name))
            self._watching.enter_context(rebound(vars(owner), {name: stand_in}))

    def end(self, result: Any) -> None:
        if result is None or result.info.store_history:
            self._watching.close()

    def _write(self, write: Callable[[str], int], text: str) -> int:
        if isinstance(text, str):
            self._first_text += text[: max(0, LINES_KEPT * LONG_LINE - len(self._first_text))]
            self._count(text.count("\n") + len(text) / LONG_LINE)
        return write(text)

    def _publish(self, publish: Callable[..., None], *arguments: Any, **options: Any) -> None:
        self._count(0 if options.get("update") else LINES_OF_A_PICTURE)
        publish(*arguments, **options)

    def _clear_output(self, clear: Callable[..., None], *arguments: Any, **options: Any) -> None:
        self._lines, self._first_text = 0, ""
        clear(*arguments, **options)

    def _count(self, lines: float) -> None:
        had_room, self._lines = self._lines <= MOST_LINES, self._lines + lines
        if self._lines <= MOST_LINES:
            return
        if had_room:  # clear the output, or our message would be out of sight below it
            self._clear()
            self._print("\n".join([*self._first_text.splitlines()[:LINES_KEPT], "...\n"]))
        raise TooMuchOutput
