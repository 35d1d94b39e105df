"""The terminals of `chesskit lab`. Jupyter imports this by name."""

from pathlib import Path
from typing import Any

from jupyter_server_terminals.terminalmanager import TerminalManager


class LessonTerminals(TerminalManager):
    """They start among the lessons, and keep the PATH that has chesskit on it."""

    def create(self, **options: Any) -> Any:
        server: Any = self.parent
        # Jupyter takes the top of its file list for the folder that it was started in.
        folder = Path(options.get("cwd") or Path.cwd())
        if folder == Path.cwd() or not folder.is_relative_to(server.root_dir):
            options["cwd"] = server.root_dir
        # Jupyter adds -l if its output is no terminal, and a login shell sets PATH afresh.
        if "shell_command" not in server.terminado_settings:
            options["shell_command"] = [word for word in self.shell_command if word != "-l"]
        return super().create(**options)
