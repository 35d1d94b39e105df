"""Asking and complaining. Only results go to stdout, so it can be saved or piped."""

import sys
from collections.abc import Callable
from typing import TypeVar

from chesskit.rules.errors import InputError

Answer = TypeVar("Answer")


def complain(message: str) -> None:
    sys.stdout.flush()  # keeps results and complaints in order when both go to one place
    print(message, file=sys.stderr)


def ask(prompt: str, read: Callable[[str], Answer]) -> Answer:
    """Ask until `read` accepts the answer. The end of input raises EOFError."""
    while True:
        sys.stdout.flush()
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            print(file=sys.stderr)  # no Enter key has ended the prompt's line
        if not line:
            raise EOFError
        try:
            return read(line.lstrip("\ufeff").strip())
        except InputError as error:
            complain(str(error))
