"""What a kernel on the site does before its notebook asks for anything. It runs only in Pyodide."""

import sys
from importlib import import_module
from types import ModuleType

# These are imported ahead of time, in the order in which a lesson needs them.
MODULES = [
    "chesskit.panels",
    "chesskit.teaching.workspace.check",
    "chesskit.teaching.chess_feedback.subject",
    "chesskit.teaching.chess_feedback.predict",
    "chesskit.teaching.workspace.mine",
    "chesskit.teaching.workspace.progress",
]


async def _no_install(*_: object, **__: object) -> None:
    print("This site can't install libraries. It has Python's own, ipywidgets and chesskit.")


def start_kernel() -> None:
    # JupyterLite imports its installer at each start. That is slow and useless here, so fake it.
    piplite = ModuleType("piplite")
    vars(piplite).update(piplite=piplite, install=_no_install, cli=piplite)
    vars(piplite).update(get_transformed_code=_instead_of_pip)
    sys.modules.update(dict.fromkeys(["piplite", "piplite.piplite", "piplite.cli"], piplite))
    # Fake this module too, or IPython would load all of its terminal support.
    sys.modules["IPython.terminal.embed"] = terminal = ModuleType("embed")
    vars(terminal).update(embed=None)
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # it is large, and IPython completes names without it
    shell.extension_manager.load_extension("chesskit.teaching.workspace.extension")


async def _instead_of_pip(words: list[str]) -> str:
    return "await __import__('piplite').install()"
