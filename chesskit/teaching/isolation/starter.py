"""Starting children from a clean Python, which has never held a secret or anybody's work.

Killing a process with its descendants is here too, and serves whole programs as well.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from chesskit.teaching.isolation import confinement, plain
from chesskit.teaching.isolation.scratch import temporary_folder

# Where there is fork, one server makes the imports once and forks each child. Elsewhere each
# child is a new Python.
HAS_SERVER = hasattr(os, "fork")
START = (
    "import sys; sys.path += [path for path in sys.argv[2:] if path not in sys.path]; "
    "from chesskit.teaching.isolation.in_child import main; main(sys.argv[1])"
)


class Starter:
    """Starts children. `warm_up` is a function's name and arguments, run once before forking."""

    def __init__(self, folder: Path, warm_up: list[object]) -> None:
        self.folder, self._warm_up = folder, warm_up
        self.is_closed = False
        self._control: socket.socket | None = None
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()

    def start(self) -> tuple[IO[bytes], IO[bytes]]:
        """Start a child, and return the streams to it and from it."""
        with self._lock:
            if self.is_closed:
                raise OSError("the command is ending")
            if not HAS_SERVER:
                self._processes = [each for each in self._processes if each.poll() is None]
                child = self._python(None, subprocess.PIPE, subprocess.PIPE)
                assert child.stdin and child.stdout
                return child.stdin, child.stdout
            if self._control is None:
                self._control, theirs = socket.socketpair()
                with theirs:
                    self._python(self._warm_up, theirs.fileno(), subprocess.DEVNULL)
            ours, theirs = socket.socketpair()
            with ours, theirs:
                socket.send_fds(self._control, [b"."], [theirs.fileno()])
                return ours.makefile("wb"), ours.makefile("rb")

    def _python(self, warm_up: object, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
        libraries = [entry for entry in sys.path if entry.endswith("-packages")]
        paths = [*libraries, str(confinement.PACKAGE.parent)]
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, plain.dumps(warm_up), *paths],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
            env=confinement.environment(),
            start_new_session=True,  # so that Ctrl-C reaches only the parent
        )
        self._processes.append(process)
        return process

    def close(self) -> None:
        self.is_closed = True
        if self._control:
            self._control.close()
        for process in self._processes:
            process.kill()
            process.wait()


@contextmanager
def starting_children(*warm_up: object) -> Iterator[Starter]:
    with temporary_folder() as folder, closing(Starter(folder, list(warm_up))) as starter:
        yield starter


def family_of(process: psutil.Process) -> list[psutil.Process]:
    """List a process and its descendants, which are slow to find."""
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return [process]


def kill(family: list[psutil.Process]) -> None:
    """Kill these processes, and the process group that the first one leads."""
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(family[0].pid, signal.SIGKILL)
