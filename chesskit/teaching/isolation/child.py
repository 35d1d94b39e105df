"""The parent's side of a child process: it sends requests, and restarts a child that hangs.

Nothing that a child sends is trusted. It is read as plain values, and never as a pickle.
"""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import Any

import psutil

from chesskit.teaching.isolation import confinement, plain
from chesskit.teaching.isolation.scratch import NoRoom, no_room
from chesskit.teaching.isolation.starter import Starter, family_of, kill
from chesskit.wording import InputError

MOST_MB, LONGEST_MESSAGE = 1000, 64 * 2**20
START_SECONDS = 120
MOST_TROUBLES = 25
STEPS_OF_PATIENCE = 60  # a whole request may take this many times the limit for one step
Handlers = Mapping[str, Callable[..., Any]]


class Ended(Exception):
    """The child process died or was killed. `what` completes the sentence "The code ..."."""

    def __init__(self, what: str, was_stopped: bool, about: str) -> None:
        super().__init__(what)
        self.what, self.was_stopped, self.about = what, was_stopped, about


class Failed(Exception):
    """The service in the child raised an unexpected error."""


class CannotStart(InputError):
    pass


class Child(ExitStack):
    """A proxy for an object, the service, that lives in a process started on the first request.

    `service` names a callable that is given a Parent and `arguments`. The child may read only
    Python's own files and `readable` (None means unconfined). Each step may take `seconds`.
    `close` ends the process, and a later request starts another.
    """

    def __init__(
        self,
        starter: Starter,
        service: str,
        arguments: Sequence[object],
        readable: Iterable[Path] | None,
        seconds: float,
        tuples: Sequence[type] = (),
    ) -> None:
        super().__init__()
        self._starter, self._seconds, self._tuples = starter, seconds, tuples
        self._service = service, list(arguments)
        self._readable = None if readable is None else list(map(str, readable))
        self._process: psutil.Process | None = None
        self.troubles: dict[str, Ended] = {}  # the steps that killed a child, and how

    def ask(self, method: str, *arguments: object, handlers: Handlers | None = None) -> Any:
        """Call a method of the service. If a step kills the child, retry without that step.

        `handlers` answer the child's own requests to us. Raises Ended, Failed and InputError.
        """
        while True:
            if self._process is None:
                self._start()
            self._step = self._about = ""
            try:
                return self._exchange([method, list(arguments)], handlers or {})
            except Ended as ended:
                self.require_room()
                self.close()
                if self._step in ("", *self.troubles) or len(self.troubles) == MOST_TROUBLES:
                    raise
                self.troubles[self._step] = ended

    def require_room(self) -> None:
        """Raise NoRoom if the disk is full, since a right answer could then fail."""
        try:
            with TemporaryFile(dir=self._starter.folder) as probe:
                probe.write(bytes(256 * 1024))
        except OSError as error:
            raise no_room(error) from None

    def _start(self) -> None:
        self._why_stopped, self._deadline = "", time.monotonic() + START_SECONDS
        try:
            folder = mkdtemp(dir=self._starter.folder)  # the only one that the child may write in
        except OSError as error:
            raise no_room(error) from None
        self.callback(shutil.rmtree, folder, ignore_errors=True)
        try:
            self._writer, self._reader = self._starter.start()
            self.callback(self._hang_up)
            self._process = psutil.Process(*self._receive())
            threading.Thread(target=self._watch, args=[self._process], daemon=True).start()
            place = folder, self._readable, confinement.is_available()
            self._send([*self._service, list(self.troubles), *place])
            self._receive()
        except (OSError, ValueError, psutil.Error):
            self.close()
            raise CannotStart(
                "chesskit could not start a process to run the code in. Close some programs, "
                "and try again."
            ) from None

    def _exchange(self, request: object, handlers: Handlers) -> Any:
        latest = time.monotonic() + STEPS_OF_PATIENCE * self._seconds
        try:
            self._deadline = time.monotonic() + self._seconds
            self._send(request)
            while True:
                match self._receive():
                    case ["step", str(step), str(about)]:
                        self._step, self._about = step, about
                        self._deadline = min(time.monotonic() + self._seconds, latest)
                    case ["ask", str(name), list(arguments)] if name in handlers:
                        left, self._deadline = self._deadline - time.monotonic(), latest
                        answer = handlers[name](*arguments)
                        # The time that we took doesn't count against the child.
                        self._deadline = min(time.monotonic() + left, latest)
                        self._send(answer)
                    case [str(kind), value]:
                        break
                    case _:
                        raise ValueError
        except InputError:
            self.close()
            raise
        except (OSError, ValueError, TypeError):
            what = self._why_stopped or "shut Python down"
            raise Ended(what, bool(self._why_stopped), self._about) from None
        finally:
            self._deadline = float("inf")
        if kind == "answer":
            return value
        raise {"refusal": InputError, "no room": NoRoom}.get(kind, Failed)(str(value))

    def _send(self, message: object) -> None:
        self._writer.write(plain.dumps(message).encode() + b"\n")
        self._writer.flush()

    def _receive(self) -> Any:
        return plain.loads(self._reader.readline(LONGEST_MESSAGE), self._tuples)

    def _watch(self, process: psutil.Process) -> None:
        """Kill the child if it passes a limit, which also ends our wait for its next message."""
        while self._process is process:
            why = "did not finish in time" if time.monotonic() > self._deadline else ""
            with suppress(psutil.Error):  # it just exited, and may still have answered
                if process.memory_info().rss > MOST_MB * 2**20:
                    why = f"took over {MOST_MB:,} MB"
            if why or self._starter.is_closed:
                self._why_stopped = why
                self._kill(process)
                return
            time.sleep(0.05)

    def _hang_up(self) -> None:
        if self._process:
            self._kill(self._process)
        self._process = None
        for stream in (self._writer, self._reader):
            with suppress(OSError):
                stream.close()

    def _kill(self, process: psutil.Process) -> None:
        may_have_left_its_group = self._readable is None or sys.platform == "win32"
        kill(family_of(process) if may_have_left_its_group else [process])
