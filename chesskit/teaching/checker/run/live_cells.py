"""What only the running notebook knows: the cells as the learner typed them."""

import ast
import linecache
import re
import sys
import warnings
from typing import Any


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def _cells_newest_first() -> list[str]:
    history = getattr(_shell(), "history_manager", None)
    return history.input_hist_raw[::-1] if history else []


def lines_skipped(file: str) -> int:
    """IPython drops the blank lines at the top of a cell before it numbers the others."""
    if _shell() and _shell().compile.format_code_name(file):
        ran = "".join(linecache.getlines(file))
        for cell in _cells_newest_first():
            if _shell().transform_cell(cell).strip() == ran.strip():
                return _blank_lines_atop(cell) - _blank_lines_atop(ran)
    return 0


def _blank_lines_atop(text: str) -> int:
    return text[: len(text) - len(text.lstrip())].count("\n")


def unfinished_edit(name: str, thing: object) -> SyntaxError | None:
    """The error that kept a newer version of this function or class from replacing it."""
    if _shell() is None or _shell().user_ns.get(name) is not thing:
        return None
    word = re.escape(name)
    defines = re.compile(rf"^(?:\s*(?:def|class)\s+{word}\b|{word}\s*=|from .*\b{word}\b)", re.M)
    cell = next(filter(defines.search, _cells_newest_first()), "")
    code = _shell().transform_cell(cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + _blank_lines_atop(cell) - _blank_lines_atop(code)
        error.text = "".join(cell.split("\n")[error.lineno - 1 : error.lineno])
        return error
    return None
