"""What only the running notebook knows: the cells as the learner typed them."""

import ast
import linecache
import re
import sys
import warnings
from collections.abc import Sequence
from typing import Any


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def newest_first() -> list[str]:
    history = getattr(_shell(), "history_manager", None)
    return history.input_hist_raw[::-1] if history else []


def is_live(namespace: dict[str, Any]) -> bool:
    """Tell whether these are the running notebook's globals, and not those of a saved file."""
    return _shell() is not None and _shell().user_ns is namespace


def defines(cell: str, name: str, variables_too: bool = False) -> bool:
    """Whether the cell defines the name. It goes by the text, which may have a syntax error.

    An assignment counts only for a constant or a fetched function, unless `variables_too`.
    """
    word = re.escape(name)
    value = "[^=]" if variables_too or name[0].isupper() else r" *ck\.mine\b"
    ways = rf" {{0,3}}(def|class) +{word}\b", rf"(import|from) .*\b{word}\b", rf"{word} *={value}"
    return any(re.search(f"(?m)^{way}", cell) for way in ways)


def renamed(name: str, helpers: Sequence[str] = ()) -> str:
    """Return a message if the running cell checks this name but defines a different function."""
    cell = "".join(newest_first()[:1]).strip()
    own = re.findall(r"(?m)^(?:def|class) +(\w+)", cell)
    is_used = defines(cell, name, variables_too=True) or {*own} & {*helpers}
    if not own or is_used or not cell.endswith(f"\nck.check({name})"):
        return ""
    return f"This cell defines {own[-1]}, but its check needs the name {name}. Change it back."


def lines_skipped(file: str) -> int:
    """Count the blank lines atop a cell, which IPython drops before it numbers the rest."""
    if _shell() and _shell().compile.format_code_name(file):
        ran = "".join(linecache.getlines(file))
        for cell in newest_first():
            if _shell().transform_cell(cell).strip() == ran.strip():
                return _blank_lines_atop(cell) - _blank_lines_atop(ran)
    return 0


def _blank_lines_atop(text: str) -> int:
    return text[: len(text) - len(text.lstrip())].count("\n")


def unfinished_edit(name: str, thing: object) -> SyntaxError | None:
    """Find the syntax error that kept the learner's latest edit of this code from running."""
    if _shell() is None or _shell().user_ns.get(name) is not thing:
        return None
    cell = next((each for each in newest_first() if defines(each, name, variables_too=True)), "")
    code = _shell().transform_cell(cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + _blank_lines_atop(cell) - _blank_lines_atop(code)
        error.text = "".join(cell.split("\n")[error.lineno - 1 : error.lineno])
        return error
    return None
