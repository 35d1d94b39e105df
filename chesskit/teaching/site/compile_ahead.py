"""Compiles each module that a kernel imports, so that no learner's browser has to.

It runs in Pyodide under Node, since bytecode must come from the same Python that will read it.
/work holds the unpacked standard library and libraries.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

ON_THE_SITE = {
    "/work/stdlib": next(place for place in sys.path if place.endswith(".zip")),
    "/work/libraries": next(place for place in sys.path if place.endswith("site-packages")),
}
USED_LATER = [
    "chesskit.teaching.workspace.work_bar",
    "chesskit.teaching.chess_feedback.opponent_game",
]


def import_all_that_lessons_use() -> None:
    warm_up = import_module("warm_up")
    warm_up.start_kernel()
    for name in [*warm_up.MODULES, *USED_LATER]:
        import_module(name)
    shell = sys.modules["pyodide_kernel"].ipython_shell
    shell.run_cell("import chesskit as ck\nck.explorer()._still()")
    shell.run_cell("def rook(a, b, c, d): return a == c\nck.check(rook)._html()")
    shell.run_cell("1 / 0")  # showing a traceback imports more modules


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append("/work/libraries")
    import_all_that_lessons_use()
    for module in list(sys.modules.values()):
        file = str(getattr(module, "__file__", "")).replace(
            ON_THE_SITE["/work/stdlib"], "/work/stdlib"
        )
        for here, there in ON_THE_SITE.items():
            if file.startswith(here) and file.endswith(".py") and Path(file).exists():
                _compile(file, file.replace(here, there))


def _compile(file: str, name_on_the_site: str) -> None:
    """Compile a module. Only chesskit's source is kept as well, because learners read it."""
    is_ours = "/chesskit/" in file
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    target = None if is_ours else f"{file}c"
    py_compile.compile(file, target, name_on_the_site, doraise=True, invalidation_mode=unchecked)
    if not is_ours:
        Path(file).unlink()


if __name__ == "__main__":
    main()
