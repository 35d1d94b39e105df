"""The guard: an audit hook that keeps running code from changing anything but its scratch folder.

Python announces each use of a file, a process or a socket before it happens, so this works on
every system and in the browser. It can't see what a library does in C; confinement covers that.
"""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial, wraps
from typing import Any
from weakref import WeakKeyDictionary

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class Refused(PermissionError):
    """The guard blocked an action. `attempt` completes the sentence "The code tried to ..."."""

    def __init__(self, verb: str, path: str = "") -> None:
        self.attempt, self.path = f"{verb} {path}".strip(), path
        super().__init__(errno.EACCES, f"chesskit does not let checked code {self.attempt}")

    def __str__(self) -> str:
        return str(self.strerror)


class Guard:
    """Lets code write only in `writable`. If `readable` is given, reading is limited too."""

    def __init__(self, writable: Iterable[str], readable: Iterable[str] | None = None) -> None:
        self.writable = [_as_folder(folder) for folder in writable]
        self.readable = None if readable is None else [*self.writable, *map(_as_folder, readable)]
        self.refusals: list[Refused] = []  # kept because the code may catch the errors

    def prepare(self, path: str) -> None:
        """Get ready for a path to be used. A Scratch makes its folder here, when first needed."""

    def before_change(self, path: str) -> None:
        """Note that an allowed change is coming. A Scratch backs the file up here."""

    def require(self, path: Any, verb: str, is_a_change: bool = True) -> None:
        if isinstance(path, int) and verb == "change":
            self.refuse("change a file by its number")  # the kernel itself may be using it
        if isinstance(path, int) or (verb == "read" and path is None):
            return  # a file that is open already
        if (name := os.fsdecode(path)) == os.devnull and verb in ("read", "write to"):
            return
        self.prepare(name)
        if verb == "delete" and os.path.isabs(name) and not os.path.lexists(name):
            return  # as when Python tidies up an earlier check's temporary file
        allowed = self.readable if verb == "read" else self.writable
        if allowed is not None and not _as_folder(name).startswith(tuple(allowed)):
            self.refuse(verb, name)
        if is_a_change and verb != "read":
            self.before_change(name)

    def refuse(self, verb: str, path: str = "") -> None:
        error = Refused(verb, path)
        if len(self.refusals) < 20:
            self.refusals.append(error)
        raise error


def _as_folder(path: str) -> str:
    return os.path.join(os.path.normcase(os.path.realpath(path)), "")


# Guards are per thread, so the kernel's threads stay free. New threads inherit their guard.
_of_thread: WeakKeyDictionary[threading.Thread, Guard | None] = WeakKeyDictionary()
_of_process: list[Guard] = []


def current() -> Guard | None:
    return _of_thread.get(threading.current_thread())


@contextmanager
def guarding(guard: Guard | None) -> Iterator[None]:
    """Turn this thread's guard on for a while, or off with None."""
    _install()
    thread, outer = threading.current_thread(), current()
    _of_thread[thread] = guard
    try:
        yield
    finally:
        _of_thread[thread] = outer


def seal(guard: Guard, may_call_c: Iterable[str] | None = None) -> None:
    """Guard every thread of this process, for the rest of its life.

    With `may_call_c`, only the code in those folders may use ctypes. On Windows, many libraries do.
    """
    if may_call_c is not None:
        import ctypes  # noqa: F401  (importing it calls C)

        folders = tuple(map(_as_folder, may_call_c))
        _RULES.update(dict.fromkeys(CTYPES_EVENTS, partial(_call_c, folders)))
    _of_process.append(guard)
    _install()


@cache
def _install() -> None:
    rules = _RULES

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in rules:
            for guard in filter(None, [current(), *_of_process]):
                rules[event](guard, *arguments)

    @wraps(start_thread := threading.Thread.start)
    def start(self: threading.Thread) -> None:  # Python 3.11 doesn't announce a new thread
        if guard := current():
            _of_thread[self] = guard
        start_thread(self)

    sys.addaudithook(hook)
    threading.Thread.start = start  # type: ignore[method-assign]


def _refuse(attempt: str, guard: Guard, *_: object) -> None:
    guard.refuse(attempt)


def _change(verb: str, count: int, guard: Guard, *arguments: Any) -> None:
    """Check an audit event whose first `count` arguments are paths."""
    for path in arguments[:count]:
        guard.require(path, verb)


def _remove(guard: Guard, path: Any, folder: int | None) -> None:
    # A bare name under a folder descriptor is safe, since _open lets only writable folders open.
    if folder in (None, -1) or os.path.basename(path) != os.fspath(path):
        guard.require(path, "delete")


def _make_folder(guard: Guard, path: Any, *_: object) -> None:
    guard.prepare(os.fsdecode(path))
    if not os.path.isdir(path):  # if it exists, Python raises its own error
        guard.require(path, "make the folder")


def _open(guard: Guard, path: Any, mode: str | None, flags: int) -> None:
    if not isinstance(path, int):
        opens_folder = mode is None and os.path.isdir(path)
        guard.require(path, "write to" if flags & WRITING or opens_folder else "read")
        return
    # open(7) would take over one of this process's file descriptors, and later close it.
    caller = sys._getframe(2).f_globals.get("__name__", "")
    if caller.partition(".")[0] not in sys.stdlib_module_names:
        raise TypeError(f"open() needs the name of a file here, but got the number {path}")


def _enter(guard: Guard, path: Any) -> None:
    guard.prepare(os.curdir)
    guard.require(path, "move into the folder", is_a_change=False)


def _open_database(guard: Guard, path: Any) -> None:
    name = os.fsdecode(path)
    if name.startswith("file:"):
        from urllib.parse import unquote, urlsplit

        name = "" if "mode=memory" in name else unquote(urlsplit(name).path)
    if name not in ("", ":memory:"):
        guard.require(name, "open the database")


def _make_socket(guard: Guard, _: object, family: int, *__: object) -> None:
    # asyncio needs a pair of local sockets, which reach nothing until they connect.
    if family != getattr(sys.modules.get("socket"), "AF_UNIX", None):
        guard.refuse("use the network")


def _call_c(folders: tuple[str, ...], guard: Guard, *_: object) -> None:
    caller = sys._getframe(2)
    while caller.f_back and caller.f_globals.get("__package__") == "ctypes":
        caller = caller.f_back
    if not _as_folder(caller.f_code.co_filename).startswith(folders):
        guard.refuse("call code in C")


CTYPES_EVENTS = ["ctypes.dlopen", "ctypes.dlsym", "ctypes.dlsym/handle", "ctypes.call_function"]
_NEVER = {
    "start another program": """
        os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system
        subprocess.Popen _winapi.CreateProcess _posixsubprocess.fork_exec webbrowser.open""",
    "stop a program": "os.kill os.killpg _winapi.TerminateProcess",
    "use the network": """
        socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname
        socket.getnameinfo socket.sendmsg socket.sendto""",
    "change the registry": "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue",
}
# For each of Python's audit events, what to do with its arguments.
_RULES: dict[str, Callable[..., None]] = {
    "open": _open,
    "os.chdir": _enter,
    "os.mkdir": _make_folder,
    "os.remove": _remove,
    "os.rmdir": _remove,
    "shutil.rmtree": partial(_change, "delete", 1),
    "os.rename": partial(_change, "move", 2),
    "sqlite3.connect": _open_database,
    "socket.__new__": _make_socket,
    "_winapi.CopyFile2": lambda guard, _, target, *__: guard.require(target, "write to"),
    **dict.fromkeys(["os.listdir", "os.scandir"], partial(_change, "read", 1)),
    **dict.fromkeys(
        ["os.link", "os.symlink", "_winapi.CreateJunction"], partial(_change, "make a link to", 2)
    ),
    **dict.fromkeys(
        [f"os.{name}" for name in ("chflags", "chmod", "chown", "truncate", "utime")]
        + ["os.removexattr", "os.setxattr", "_winapi.CreateFile"],
        partial(_change, "change", 1),
    ),
    **{
        event: partial(_refuse, attempt)
        for attempt, events in _NEVER.items()
        for event in events.split()
    },
}
