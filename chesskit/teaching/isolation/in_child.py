"""The child's side of a child process: it confines itself, and then answers requests."""

import gc
import os
import random
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import IO, Any, NoReturn

import psutil

from chesskit.teaching.isolation import confinement, guard, plain
from chesskit.teaching.isolation.scratch import NoRoom
from chesskit.wording import InputError


class Parent:
    """The child's connection to the process that started it."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader, self._writer = reader, writer
        self._lock = threading.Lock()
        self.troubles: list[str] = []
        self.is_confined = False  # whether this system can confine a process

    def send(self, *message: object) -> None:
        self._writer.write(plain.dumps(list(message)).encode() + b"\n")
        self._writer.flush()

    def receive(self) -> Any:
        if not (line := self._reader.readline()):
            os._exit(0)
        return plain.loads(line)

    def ask(self, name: str, *arguments: object) -> Any:
        with self._lock:
            self.send("ask", name, list(arguments))
            return self.receive()

    def may(self, step: str, about: str = "") -> bool:
        """Announce a step. Return False if it must be skipped, as it killed an earlier child."""
        self.send("step", step, about)
        return step not in self.troubles


def main(argument: str) -> None:
    if (warm_up := plain.loads(argument)) is None:
        _serve(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    confinement.is_available(), confinement.runtime()
    with suppress(Exception):  # warming up only saves time, so it may fail
        for function in warm_up[:1]:
            resolve_name(function)(*warm_up[1:])
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system then reaps exited children
    control = socket.socket(fileno=os.dup(0))
    while ends := socket.recv_fds(control, 1, 1)[1]:
        if not os.fork():
            control.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()
            _serve(os.fdopen(os.dup(ends[0]), "rb"), os.fdopen(ends[0], "wb"))
        os.close(ends[0])
    # The control socket has closed, so the parent is gone. Kill any children that it left.
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()


def _serve(reader: IO[bytes], writer: IO[bytes]) -> NoReturn:
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        parent = Parent(reader, writer)
        parent.send(os.getpid())
        service, arguments, parent.troubles, folder, readable, parent.is_confined = parent.receive()
        make = resolve_name(service)
        _settle_in(folder, readable, parent.is_confined)
        parent.send("ready")
        made = None
        while True:
            method, words = parent.receive()
            try:
                made = made or make(parent, *arguments)
                parent.send("answer", getattr(made, method)(*words))
            except InputError as error:
                parent.send("no room" if isinstance(error, NoRoom) else "refusal", str(error))
            except Exception as error:
                parent.send("failure", f"{type(error).__name__}: {error}"[:300])
    finally:
        os._exit(1)


def _settle_in(folder: str, readable: list[str] | None, is_confined: bool) -> None:
    """Confine and guard this process, unless `readable` is None because it runs only our code."""
    os.chdir(folder)
    tempfile.tempdir, sys.argv = folder, [""]
    if readable is None:
        return
    sys.dont_write_bytecode = True
    os.environ.update(confinement.environment(folder))
    _fix_chance()
    if is_confined:
        confinement.confine(readable, folder)
    may_read = [*confinement.runtime(), *readable, "/proc/self"]
    guard.seal(guard.Guard([folder], may_read), None if is_confined else confinement.runtime())


def _fix_chance() -> None:
    """Seed every source of randomness, so that the same work always gets the same mark."""
    source, seed = random.Random(0), random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, source.getrandbits(64) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign]
    random.seed = partial(seeded, random.random.__self__)  # type: ignore[attr-defined]
    os.urandom = random._urandom = source.randbytes  # type: ignore[attr-defined]
    random.seed()
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(0)
