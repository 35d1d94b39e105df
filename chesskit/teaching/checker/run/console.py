"""Stand-ins for print, input, display, exit and sleep while a learner's code is checked."""

import builtins
import io
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from chesskit.teaching.checker.run.values import short_repr

MOST_CHARACTERS = 200_000


class NoMoreInput(BaseException):
    """The code asked for a line when none was left to type."""


class Console(io.TextIOBase):
    """Supplies the input lines for one call, and records what is printed between them."""

    encoding = "utf-8"

    def __init__(self, halt: Callable[[BaseException], None]) -> None:
        self._halt = halt
        self.errors_stream = _Errors(self)
        self.clear()

    def clear(self, lines: Iterable[str] = ()) -> None:
        self.typed: list[str] = []
        self.prompts: list[str] = []  # one for each time the code asked, answered or not
        self.has_printed, self.lines = False, 0
        self._lines = iter(lines)
        self._printed: list[list[str]] = [[]]
        self._on_stdout: list[str] = []
        self._room = MOST_CHARACTERS
        self._has_ended = False

    @property
    def pages(self) -> list[str]:
        """What was printed before the first typed line, then after each. Prompts are left out."""
        return ["".join(page) for page in self._printed]

    @property
    def stdout(self) -> str:
        """All printed text, without prompts and without stderr, where logs go."""
        return "".join(self._on_stdout)

    def write(self, text: str, is_error: bool = False) -> int:
        if self._room > 0:
            self._printed[-1].append(kept := text[: self._room] + "")
            self._room -= len(text) + 1
            self.has_printed = True
            if not is_error:
                self._on_stdout.append(kept)
                self.lines += text.count("\n")
        return len(text)

    def input(self, prompt: object = "") -> str:
        return self._type(str(prompt), next(self._lines, None))

    def _type(self, prompt: str, line: str | None) -> str:
        self.prompts.append(prompt)
        if line is None:
            error = NoMoreInput()
            self._halt(error)
            raise error
        self.typed.append(line)
        lines, end, unfinished = self.stdout.rpartition("\n")
        if unfinished and not prompt:  # the question was printed with end=""
            self._on_stdout = [lines + end]
        self._printed.append([])
        return line

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        """Return "" once at the end of input, as a file does. A further read stops the code."""
        line = next(self._lines, None)
        if line is None and not self._has_ended:
            self._has_ended = True
            return ""
        return self._type("", line) + "\n"

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))

    def display(self, *things: object, **_: object) -> None:
        for thing in things:
            self.write(short_repr(thing, 2000) + "\n")

    def exit(self, *_: object, **__: object) -> None:
        raise SystemExit  # in a notebook, the real one shuts the kernel down

    def skip(self, *_: object, **__: object) -> None:
        pass

    def close(self) -> None:
        pass

    reconfigure = skip


class _Errors(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, console: Console) -> None:
        self._console = console

    def write(self, text: str) -> int:
        return self._console.write(text, is_error=True)

    close = reconfigure = Console.skip


# A notebook can run a widget's callback in another thread during a check. So a stand-in acts only
# for threads that have a console, and all stand-ins are removed when the last check ends.
_consoles: dict[int, Console] = {}
_replaced: list[tuple[dict[str, Any], str, "_StandIn"]] = []
_lock = threading.RLock()
_MISSING = object()


class _StandIn:
    def __init__(self, original: Any, method: str | None) -> None:
        self._original, self._method = original, method
        self._is_removed = False

    def _target(self) -> Any:
        console = _consoles.get(threading.get_ident())
        if console is None:
            return self._original
        if self._is_removed:
            # A logger may still hold the stream of an earlier check. Its output is thrown away.
            console = Console(console._halt)
        return getattr(console, self._method) if self._method else console

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._target()(*arguments, **options)

    def __iter__(self) -> Any:
        return iter(self._target())


def _places() -> Iterator[tuple[object, str, str | None]]:
    """Yield each thing to replace: its owner, its name, and the Console attribute to use."""
    yield from ((sys, stream, None) for stream in ("stdin", "stdout"))
    yield sys, "stderr", "errors_stream"
    yield from ((builtins, name, name) for name in ("input", "exit", "display"))
    yield builtins, "quit", "exit"
    yield time, "sleep", "skip"
    if ipython := sys.modules.get("IPython"):
        yield sys.modules.get("IPython.display"), "display", "display"
        yield sys.modules.get("IPython.display"), "clear_output", "skip"
        if shell := ipython.get_ipython():
            yield from ((shell.display_pub, name, "skip") for name in ("publish", "clear_output"))


def _replace(namespace: dict[str, Any], name: str, original: Any, method: str | None) -> None:
    if not isinstance(original, _StandIn):
        stand_in = _StandIn(original, method)
        _replaced.append((namespace, name, stand_in))
        namespace[name] = stand_in


def cover(namespace: dict[str, Any]) -> None:
    """Put stand-ins into the learner's globals too, as needed after `from time import sleep`."""
    with _lock:
        methods = {id(stand_in._original): stand_in._method for *_, stand_in in _replaced}
        methods.pop(id(None), None)
        for name, value in list(namespace.items()):
            if id(value) in methods:
                _replace(namespace, name, value, methods[id(value)])
            elif name in ("exit", "quit") and type(value).__module__.startswith("IPython"):
                _replace(namespace, name, value, "exit")


@contextmanager
def attached(console: Console) -> Iterator[None]:
    thread = threading.get_ident()
    outer = _consoles.get(thread)
    try:
        with _lock:
            _consoles[thread] = console
            for owner, name, method in _places():
                if (value := getattr(owner, name, _MISSING)) is not _MISSING:
                    _replace(vars(owner), name, value, method)
        yield
    finally:
        with _lock:
            if outer:
                _consoles[thread] = outer
            else:
                _consoles.pop(thread, None)
            while _replaced and not _consoles:
                namespace, name, stand_in = _replaced.pop()
                stand_in._is_removed = name == "stdout"
                if namespace.get(name) is stand_in or namespace is vars(sys):
                    namespace[name] = stand_in._original
