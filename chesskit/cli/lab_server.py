"""The server of `chesskit lab`: how it opens the browser, and its terminals."""

import os
import platform
import sys
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server_terminals.terminalmanager import TerminalManager
from jupyterlab.labapp import LabApp
from traitlets import default


def start_jupyterlab() -> None:
    LabApp.serverapp_class = LessonServer
    LabApp.launch_instance()


class LessonServer(ServerApp):
    """Passes the token to the browser in a private file, since any user can read command lines."""

    @default("use_redirect_file")
    def _has_a_browser_inside(self) -> bool:
        """Skip that file on WSL and Chromebooks, where the browser can't open our files."""
        is_wsl = sys.platform == "linux" and "microsoft" in platform.release().lower()
        return not is_wsl and not os.path.exists("/dev/.cros_milestone")

    @default("browser_open_file")
    def _default_browser_open_file(self) -> str:
        """Use the home folder if the browser can't read Jupyter's, as with Snap or Store Python."""
        is_hidden = os.path.isdir("/var/lib/snapd") or "WindowsApps" in sys.base_prefix
        if is_hidden and os.access(Path.home(), os.W_OK):
            return str(Path.home() / f"chesskit-lab-{os.getpid()}.html")
        return str(Path(self.runtime_dir, f"jpserver-{os.getpid()}-open.html"))

    def write_browser_open_file(self) -> None:
        Path(self.browser_open_file).unlink(missing_ok=True)
        Path(self.browser_open_file).touch(mode=0o600)  # Jupyter would let anybody read it
        super().write_browser_open_file()


class LessonTerminals(TerminalManager):
    """Starts terminals in the lessons' folder, with the PATH that has chesskit on it."""

    def create(self, **options: Any) -> Any:
        server: Any = self.parent
        # Jupyter would use the folder it was started in, which may not be the lessons' folder.
        folder = Path(options.get("cwd") or Path.cwd())
        if folder == Path.cwd() or not folder.is_relative_to(server.root_dir):
            options["cwd"] = server.root_dir
        # Jupyter may add -l, but a login shell would reset PATH and lose chesskit.
        if "shell_command" not in server.terminado_settings:
            options["shell_command"] = [word for word in self.shell_command if word != "-l"]
        return super().create(**options)
