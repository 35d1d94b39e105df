"""IPython's own shell, for the magics in a saved notebook. It shows nothing and starts nothing."""

import atexit
import tempfile
from types import ModuleType
from typing import Any

from IPython.core.builtin_trap import BuiltinTrap
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config


class UnseenShell(InteractiveShell):
    def _do_nothing(self, *_: Any, **__: Any) -> Any:
        pass

    # These would change the whole process, which may be a learner's kernel with its own shell.
    init_io = init_prompts = init_virtualenv = enable_gui = _do_nothing
    system = showtraceback = showsyntaxerror = _do_nothing

    def init_builtins(self) -> None:
        self.builtin_trap = BuiltinTrap(shell=self)

    def getoutput(self, *_: Any, **__: Any) -> SList:
        return SList()

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "agg"


def shell_for(main: ModuleType) -> UnseenShell:
    """Make a shell for a rerun. It becomes IPython's global shell only if there is none yet."""
    make: Any = UnseenShell if InteractiveShell.initialized() else UnseenShell.instance
    settings = Config({"HistoryManager": {"enabled": False}})
    shell: UnseenShell = make(user_module=main, config=settings, ipython_dir=tempfile.mkdtemp())
    atexit.unregister(shell.atexit_operations)
    return shell


def put_away(shell: UnseenShell) -> None:
    if InteractiveShell.instance() is shell:
        UnseenShell.clear_instance()
