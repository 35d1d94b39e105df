"""The IPython extension for lessons: it limits output, explains NameErrors and shows reports."""

import ast
from functools import cache
from typing import Any

from chesskit.html import as_html
from chesskit.teaching.workspace.output_limit import OutputLimit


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
